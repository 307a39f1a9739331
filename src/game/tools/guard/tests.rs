//! Edits shaders under the real renderer.

use std::{thread, time::Duration};

use super::*;
use crate::{
    formats::unpack::unpack,
    game::{
        sim::Voyage,
        tools::{View, stepper::Stepper, test_flight, views},
        ui::InterfaceShown,
        view::{FixedPose, ParticlesShown, ShaderClock},
    },
    worldgen::test_recipe,
};

/// A still picture of a river, with the shaders of `data`.
fn river(data: &Path) -> Stepper {
    let recipe = test_recipe("verdant", 1, 500, &[]);
    let mut game = Stepper::tiny(recipe.clone(), data);
    game.is_strict = false;
    game.set_pace(0.0);
    game.app.insert_resource(ShaderClock { is_held: true, ..default() });
    game.app.insert_resource(InterfaceShown(false)).insert_resource(ParticlesShown(false));
    let world = test_flight::jump(&mut game.app, recipe).unwrap();
    game.app.insert_resource(FixedPose(views::pose(View::River, &world, &world.sites[0]).unwrap()));
    game.app.world_mut().resource_mut::<NextState<Voyage>>().set(Voyage::Flight);
    game.settle(true).unwrap();
    game
}

/// Lets the game notice the files, and returns every frame until it has dealt with them.
fn frames(game: &mut Stepper) -> Vec<Vec<[u8; 3]>> {
    game.app.world_mut().run_system_cached(read_folder).unwrap();
    let (mut frames, mut calm) = (Vec::new(), 0);
    while calm < 2 {
        frames.push(game.snap().unwrap().0.cells);
        calm = if game.is_compiling() { 0 } else { calm + 1 };
        thread::sleep(Duration::from_millis(20));
    }
    assert!(game.app.should_exit().is_none() && game.get::<PipelineHealth>().fault().is_none());
    frames
}

fn painted(game: &mut Stepper, color: [u8; 3]) -> usize {
    frames(game).last().unwrap().iter().filter(|&&pixel| pixel == color).count()
}

/// Every lit thing in one colour.
fn paint(lighting: &str, color: &str) -> String {
    lighting.replace("tone_map(mix(lit, haze.rgb, haze.a))", color)
}

#[test]
fn a_bad_edit_keeps_the_picture_and_names_its_place_and_the_next_good_edit_takes_effect() {
    let data = tempfile::tempdir().unwrap();
    unpack(data.path()).unwrap();
    let (mut game, originals) = (river(data.path()), shaders::built_in());
    let path = |file: &str| data.path().join("shaders").join(file);
    let picture = frames(&mut game).remove(0);
    // The file, the edit, where the fault is then found, and a part of its message.
    for (file, edit, at, message) in [
        ("water.wgsl", Some(("pixel_size(face.at);", "pixel_size(face.at) @;")), "@;", "expected"),
        (
            "terrain.wgsl",
            Some(("surface_at(at.xz + 0.5 * face.normal.xz)", "surface_at(at)")),
            "surface_at(at)",
            "type",
        ),
        (
            "noise.wgsl",
            Some(("return sloped_noise(at).x;", "return sloped_noise(at).x + mist;")),
            "mist",
            "`mist`",
        ),
        (
            "water.wgsl",
            Some(("flow::waves", "flwo::waves")),
            "flwo",
            "no module `planetfall::flwo`",
        ),
        ("noise.wgsl", Some((&*originals["noise.wgsl"], "")), "", "empty"),
        ("lighting.wgsl", None, "", "gone"),
        ("terrain.wgsl", Some(("fn fragment", "fn paint")), "paint", "entry point"),
        ("surface.wgsl", Some(("@binding(3)", "@binding(9)")), "9)", "binding"),
        ("scene.wgsl", Some(("array<vec4f, 21>", "array<vec4f, 999>")), "999", "size"),
        (
            "noise.wgsl",
            Some(("fn hash(", "#import planetfall::flow\nconst A = flow::LONGEST_PUSH;\nfn hash(")),
            "planetfall::flow",
            "circle",
        ),
        ("sky.wgsl", Some(("@vertex", "// user(0): tilt\n@vertex")), "// user", "declare a slider"),
    ] {
        let text = edit.map(|(from, to)| originals[file].replacen(from, to, 1)).unwrap_or_default();
        if edit.is_some() { fs::write(path(file), &text) } else { fs::remove_file(path(file)) }
            .unwrap();
        assert!(frames(&mut game).iter().all(|frame| *frame == picture), "{file}: {message}");
        let fault = &game.get::<Guard>().faults[0];
        let line = text.split_inclusive('\n').skip(fault.line - 1).collect::<String>();
        assert!(
            fault.file == file
                && fault.message.contains(message)
                && line[fault.column - 1..].starts_with(at),
            "{fault}"
        );

        // By renaming, with a byte-order mark and CRLF, and in a module that many import.
        fs::write(path(file), &originals[file]).unwrap();
        let good = paint(&originals["lighting.wgsl"], "vec3f(1.0, 0.0, 1.0)").replace('\n', "\r\n");
        fs::write(path("saving.tmp"), format!("\u{feff}{good}")).unwrap();
        fs::rename(path("saving.tmp"), path("lighting.wgsl")).unwrap();
        assert!(
            painted(&mut game, [255, 0, 255]) > picture.len() / 2
                && game.get::<Guard>().faults.is_empty()
        );
        fs::write(path("lighting.wgsl"), &originals["lighting.wgsl"]).unwrap();
        assert!(*frames(&mut game).last().unwrap() == picture);
    }
}

#[test]
fn a_shader_broken_at_the_start_falls_back_alone_and_a_comment_makes_a_slider() {
    let data = tempfile::tempdir().unwrap();
    unpack(data.path()).unwrap();
    let lighting =
        paint(&shaders::built_in()["lighting.wgsl"], "vec3f(1.0, planetfall::scene::user(5), 1.0)");
    fs::write(
        data.path().join("shaders/lighting.wgsl"),
        lighting + "// user(5): green = 1 in 0..1",
    )
    .unwrap();
    fs::write(data.path().join("shaders/terrain.wgsl"), "fn (").unwrap();
    let mut game = river(data.path());
    assert!(painted(&mut game, [255; 3]) > 96 * 54 / 2);
    assert!(
        matches!(&game.get::<Guard>().faults[..], [fault] if fault.place() == "shaders/terrain.wgsl:1:4")
    );
    let mut drafts = game.app.world_mut().resource_mut::<crate::game::tools::Drafts>();
    drafts.named("verdant").unwrap().planet.set("look.user.Green=0").unwrap();
    assert!(painted(&mut game, [255, 0, 255]) > 96 * 54 / 2);
}
