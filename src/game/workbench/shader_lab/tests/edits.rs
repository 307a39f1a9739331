//! Good and bad edits to the built-in shaders.

use super::*;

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
        change: Change::Replace("at.xz + 0.5 * face.normal.xz", "surface_at(at).flow"),
        at: "surface_at(at)",
        message: "must be `vec2<f32>`, not `at: vec3<f32>`",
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
        message: "no module `planetfall::flwo` to import; did you mean `planetfall::flow`?",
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
