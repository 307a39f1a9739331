//! Edits shader files, mostly under the real renderer.

use std::{fs, path::PathBuf, thread, time::Duration};

use super::*;
use crate::{
    game::{
        headless::OffscreenGame,
        ui::InterfaceShown,
        view::CameraOverride,
        workbench::{Drafts, viewpoints::Viewpoint},
    },
    worldgen::test_recipe,
};

/// A frame's pixels.
type Picture = Vec<[u8; 3]>;

const MAGENTA: [u8; 3] = [255, 0, 255];

/// A way to break a shader, and the fault that it should give.
struct BadEdit {
    file: &'static str,
    change: Change,
    /// The text that follows the fault's location.
    at: &'static str,
    /// A part of the fault's message.
    message: &'static str,
}

/// What is done to a built-in file.
enum Change {
    /// The first occurrence of one text becomes the other.
    Replace(&'static str, &'static str),
    Overwrite(&'static str),
    Delete,
}

const BAD_EDITS: [BadEdit; 11] = [
    BadEdit {
        file: "water.wgsl",
        change: Change::Replace("pixel_size(face.at);", "pixel_size(face.at) @;"),
        at: "@;",
        message: "expected",
    },
    BadEdit {
        file: "terrain.wgsl",
        change: Change::Replace("surface_at(at.xz + 0.5 * face.normal.xz)", "surface_at(at)"),
        at: "surface_at(at)",
        message: "type",
    },
    BadEdit {
        file: "noise.wgsl",
        change: Change::Replace("return sloped_noise(at).x;", "return sloped_noise(at).x + mist;"),
        at: "mist",
        message: "`mist`",
    },
    BadEdit {
        file: "water.wgsl",
        change: Change::Replace("flow::waves", "flwo::waves"),
        at: "flwo",
        message: "no module `planetfall::flwo`",
    },
    BadEdit { file: "noise.wgsl", change: Change::Overwrite(""), at: "", message: "empty" },
    BadEdit { file: "lighting.wgsl", change: Change::Delete, at: "", message: "gone" },
    BadEdit {
        file: "terrain.wgsl",
        change: Change::Replace("fn fragment", "fn paint"),
        at: "paint",
        message: "entry point",
    },
    BadEdit {
        file: "surface.wgsl",
        change: Change::Replace("@binding(3)", "@binding(9)"),
        at: "9)",
        message: "binding",
    },
    BadEdit {
        file: "sky.wgsl",
        change: Change::Overwrite(
            "@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> wide: array<vec4f, 999>;\n\
             @vertex fn vertex() -> @builtin(position) vec4f { return wide[0]; }\n\
             @fragment fn fragment() -> @location(0) vec4f { return wide[998]; }\n",
        ),
        at: "@group",
        message: "size",
    },
    BadEdit {
        file: "noise.wgsl",
        change: Change::Replace(
            "fn hash(",
            "#import planetfall::flow\nconst A = flow::LONGEST_PUSH;\nfn hash(",
        ),
        at: "planetfall::flow",
        message: "circle",
    },
    BadEdit {
        file: "sky.wgsl",
        change: Change::Replace("@vertex", "// user(0): tilt\n@vertex"),
        at: "// user",
        message: "declare a slider",
    },
];

/// Declares a field of `scene` that the game does not fill, and uses it.
const UNFILLED_FIELD: BadEdit = BadEdit {
    file: "scene.wgsl",
    change: Change::Replace(
        "fn user(",
        "struct Scene { tide: f32 }\nfn tide_level() -> f32 { return scene.tide; }\nfn user(",
    ),
    at: "tide;",
    message: "`tide`",
};

fn unpacked_folder() -> tempfile::TempDir {
    let data = tempfile::tempdir().unwrap();
    unpack::unpack(data.path()).unwrap();
    data
}

fn shader_path(data: &Path, file: &str) -> PathBuf {
    data.join(unpack::SHADERS_FOLDER).join(file)
}

fn original(file: &str) -> String {
    shader_files::built_in().remove(file).unwrap()
}

fn replaced(file: &str, from: &str, to: &str) -> String {
    let text = original(file);
    assert!(text.contains(from), "{file} no longer has `{from}`");
    text.replacen(from, to, 1)
}

/// A `lighting.wgsl` that gives every lit thing one colour.
fn flat_lighting(color: &str) -> String {
    replaced("lighting.wgsl", "tone_map(mix(lit, haze.rgb, haze.a))", color)
}

/// A game that shows a still picture of a river, with the shaders of `data`.
fn river(data: &Path) -> OffscreenGame {
    let recipe = test_recipe("verdant", 1, 500, &[]);
    let mut game = OffscreenGame::tiny(recipe.clone(), data);
    game.is_strict = false;
    game.set_frame_seconds(0.0);
    game.hold_shader_clock(0.0);
    game.hide_particles();
    game.app.insert_resource(InterfaceShown(false));
    let world = game.land_on(recipe).unwrap();
    let pose = Viewpoint::River.find(&world, &world.sites[0]).unwrap();
    game.app.insert_resource(CameraOverride(pose));
    game.settle(true).unwrap();
    game
}

/// Lets the game notice the files, and returns every frame until it has dealt with them.
fn reload(game: &mut OffscreenGame) -> Vec<Picture> {
    game.app.world_mut().run_system_cached(read_folder).unwrap();
    let (mut frames, mut idle_frames) = (Vec::new(), 0);
    while idle_frames < 2 {
        frames.push(game.snap().unwrap().0.cells);
        idle_frames = if game.is_compiling() { 0 } else { idle_frames + 1 };
        thread::sleep(Duration::from_millis(20));
    }
    assert!(game.app.should_exit().is_none() && game.get::<PipelineHealth>().fault().is_none());
    frames
}

fn is_mostly_after_reload(game: &mut OffscreenGame, color: [u8; 3]) -> bool {
    let picture = reload(game).pop().unwrap();
    picture.iter().filter(|&&pixel| pixel == color).count() > picture.len() / 2
}

/// Makes the edit, checks that no frame changes and that the fault is right, and undoes it on disk.
fn assert_is_refused(edit: &BadEdit, game: &mut OffscreenGame, data: &Path, picture: &Picture) {
    let (&BadEdit { file, at, message, .. }, path) = (edit, shader_path(data, edit.file));
    match edit.change {
        Change::Replace(from, to) => fs::write(&path, replaced(file, from, to)).unwrap(),
        Change::Overwrite(text) => fs::write(&path, text).unwrap(),
        Change::Delete => fs::remove_file(&path).unwrap(),
    }
    assert!(reload(game).iter().all(|frame| frame == picture), "{file}: {message}");
    let fault = &game.get::<ShaderValidator>().faults[0];
    let text = fs::read_to_string(&path).unwrap_or_default();
    let from_line: String = text.split_inclusive('\n').skip(fault.line - 1).collect();
    assert!(fault.file == file && fault.message.contains(message), "{fault}");
    assert!(from_line[fault.column - 1..].starts_with(at), "{fault}");
    fs::write(&path, original(file)).unwrap();
}

/// Saves by renaming, with a byte-order mark and CRLF, and in a module that many import.
fn assert_good_edit_takes_effect(game: &mut OffscreenGame, data: &Path, picture: &Picture) {
    let [temporary, lighting] = ["saving.tmp", "lighting.wgsl"].map(|file| shader_path(data, file));
    let text = flat_lighting("vec3f(1.0, 0.0, 1.0)").replace('\n', "\r\n");
    fs::write(&temporary, format!("\u{feff}{text}")).unwrap();
    fs::rename(&temporary, &lighting).unwrap();
    assert!(is_mostly_after_reload(game, MAGENTA));
    assert!(game.get::<ShaderValidator>().faults.is_empty());
    fs::write(&lighting, original("lighting.wgsl")).unwrap();
    assert!(reload(game).last() == Some(picture));
}

#[test]
fn a_bad_edit_keeps_the_picture_and_names_its_place_and_the_next_good_edit_takes_effect() {
    let data = unpacked_folder();
    let mut game = river(data.path());
    let picture = reload(&mut game).remove(0);
    // A good edit recompiles every pipeline, which is slow, so this shares that of the next case.
    assert_is_refused(&UNFILLED_FIELD, &mut game, data.path(), &picture);
    for edit in &BAD_EDITS {
        assert_is_refused(edit, &mut game, data.path(), &picture);
        assert_good_edit_takes_effect(&mut game, data.path(), &picture);
    }
}

#[test]
fn a_shader_broken_at_the_start_falls_back_alone_and_a_comment_makes_a_slider() {
    let data = unpacked_folder();
    let lighting = flat_lighting("vec3f(1.0, planetfall::scene::user(5), 1.0)")
        + "// user(5): green = 1 in 0..1";
    fs::write(shader_path(data.path(), "lighting.wgsl"), lighting).unwrap();
    fs::write(shader_path(data.path(), "terrain.wgsl"), "fn (").unwrap();
    let mut game = river(data.path());
    assert!(is_mostly_after_reload(&mut game, [255; 3]));
    let faults = game.get::<ShaderValidator>().faults.iter();
    assert_eq!(faults.map(ShaderFault::location).collect::<Vec<_>>(), ["shaders/terrain.wgsl:1:4"]);

    let mut drafts = game.app.world_mut().resource_mut::<Drafts>();
    drafts.named("verdant").unwrap().planet.set("look.user.Green=0").unwrap();
    assert!(is_mostly_after_reload(&mut game, MAGENTA));
}

/// It needs no renderer: a folder that reads the same as the built-in files is never compiled, and
/// has no faults.
#[test]
fn stray_files_among_the_shaders_cause_no_fault_and_change_nothing() {
    let data = unpacked_folder();
    let path = |file| shader_path(data.path(), file);
    let mut validator =
        ShaderValidator { on_disk: read_shaders(data.path()), ..ShaderValidator::default() };
    fs::write(path("lighting.wgsl~"), "fn (").unwrap();
    fs::write(path("._sky.wgsl"), b"\0\x05\x16\x07\xff").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("someone@host.1234", path(".#sky.wgsl")).unwrap();
    validator.record_contents(read_shaders(data.path()));
    assert!(!validator.has_new_edits && validator.is_disk_same_as(&shader_files::built_in()));

    // Under a shader's name, the same text is noticed.
    fs::rename(path("lighting.wgsl~"), path("lighting.wgsl")).unwrap();
    validator.record_contents(read_shaders(data.path()));
    assert!(validator.has_new_edits && !validator.is_disk_same_as(&shader_files::built_in()));
}
