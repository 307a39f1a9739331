//! A planet's own shaders, their parameters and textures, and its painted flow.

use bevy::{ecs::system::RunSystemOnce, shader::ValidateShader};
use image::{Rgba, RgbaImage};

use super::*;
use crate::{
    formats::flow_paint::FlowPaint,
    game::{
        sim::{Destination, Intent},
        ui::Toasts,
        view::ShaderRole,
        workbench::shader_lab::{editor::ShaderFolder, shader_choice},
    },
    planet::FlowPlacement,
};

fn errors(game: &OffscreenGame) -> String {
    game.get::<Problems>().errors.iter().map(ToString::to_string).collect()
}

#[test]
fn a_fork_draws_as_its_original_did_and_its_edits_reach_no_other_planet() {
    let data = unpacked_folder();
    let mut game = river(data.path());
    let usual = reload(&mut game).remove(0);
    let fork = |mut drafts: ResMut<Drafts>, mut folder: ShaderFolder| {
        for role in ShaderRole::ALL {
            shader_choice::fork(role, &mut drafts.named("verdant").unwrap().planet, &mut folder)
                .unwrap();
        }
    };
    game.app.world_mut().run_system_once(fork).unwrap();
    let forked = reload(&mut game).pop().unwrap();
    assert!(forked.iter().zip(&usual).all(|(a, b)| (0..3).all(|it| a[it].abs_diff(b[it]) <= 2)));

    let at_river = game.get::<CameraOverride>().0;
    let at_sky = at_river
        .with_translation(at_river.translation + 300.0 * Vec3::Y)
        .looking_to(Vec3::ONE, Vec3::Y);
    for (file, from, to, color) in [
        (
            "liquid",
            "finish(lit, emitted, haze_or_murk(face.at))",
            "vec4f(1.0, 0.0, 1.0, 1.0)",
            MAGENTA,
        ),
        ("terrain", "probed_color(in.clip, color)", "vec4f(0.0, 1.0, 0.0, 1.0)", [0, 255, 0]),
        ("sky", "tone_map(color) * dither + sun", "0.0, 0.0, 1.0", [0, 0, 255]),
    ] {
        game.app.insert_resource(CameraOverride(if file == "sky" { at_sky } else { at_river }));
        let path = shader_path(data.path(), &format!("verdant_{file}.wgsl"));
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
        assert!(
            reload(&mut game).pop().unwrap().contains(&color) && !usual.contains(&color),
            "{file}"
        );
    }
    game.app.insert_resource(CameraOverride(at_river));
    game.settle(true).unwrap();
    assert!(reload(&mut game).pop().unwrap().contains(&MAGENTA));
    let is_checked = |file| {
        let shader = game.get::<Assets<Shader>>().get(&shader_files::handle(file)).unwrap();
        matches!(shader.validate_shader, ValidateShader::Enabled)
    };
    assert!(is_checked("verdant_liquid.wgsl") && !is_checked("water.wgsl"));

    let mut elsewhere = crate::Recipe::clone(game.get::<Destination>());
    elsewhere.planet = crate::Planet::built_in("atoll").unwrap();
    game.send(Intent::Choose(elsewhere.into()));
    assert!(reload(&mut game).iter().all(|frame| !frame.contains(&MAGENTA)));
}

#[test]
fn each_kind_of_parameter_reaches_the_shader_by_name_and_a_stray_name_is_reported() {
    let data = unpacked_folder();
    let mut game = river(data.path());
    let declarations = "// user(tint) = #ff00ff\n// user(gain) = 1 in 0..1\n\
                        // user(extra) = [0, 0, 0] in 0..1\n// user(is_lit) = true";
    write_liquid(
        data.path(),
        declarations,
        "return vec4f(tint() * gain() * f32(is_lit()) + extra(), 1.0);",
    );
    set(&mut game, "look.shaders.liquid=Mines.wgsl");
    reload(&mut game);
    assert!(
        errors(&game).contains("there is none; did you mean `mine.wgsl`?"),
        "{}",
        errors(&game)
    );
    for (setting, color) in [
        ("look.shaders.liquid=shaders/Mine.WGSL", MAGENTA),
        ("look.user.tint=#00ffff", [0, 255, 255]),
        ("look.user.gain=0.5", [0, 188, 188]),
        ("look.user.extra=[1, 0, 0]", [255, 188, 188]),
        ("look.user.is_lit=false", [255, 0, 0]),
        ("look.user.gian=1", [255, 0, 0]),
    ] {
        set(&mut game, setting);
        assert!(shows_after_reload(&mut game, color), "{setting}: {}", errors(&game));
    }
    assert!(game.get::<Problems>().unread_values[0].ends_with("did you mean `gain`?"));
}

#[test]
fn a_texture_repeats_has_mipmaps_and_reloads_and_a_missing_huge_or_corrupt_one_is_named() {
    let data = unpacked_folder();
    let (mut game, path) = (river(data.path()), data.path().join("assets/textures/Scum.png"));
    // So far out that it must repeat, and so fine that only its last mipmap is read.
    write_liquid(
        data.path(),
        "\n// user(scum) = scum.PNG",
        "return scum(face.clip.xy * 3.1 + 50.0);",
    );
    set(&mut game, "look.shaders.liquid=mine");
    reload(&mut game);
    let missing =
        "shaders/mine.wgsl:2:1: cannot use assets/textures/scum.png: there is no such file";
    assert!(errors(&game).starts_with(missing), "{}", errors(&game));

    let mut shows_after = |change: &dyn Fn(), color: [u8; 3]| {
        change();
        // Long enough for the folder to be looked at twice.
        for _ in 0..12 {
            game.set_frame_seconds(0.1);
            game.send(Intent::Pause(true));
            game.step().unwrap();
            thread::sleep(Duration::from_millis(20));
        }
        assert!(shows_after_reload(&mut game, color), "{color:?}");
        errors(&game)
    };
    let stripes = |x: u32, _| Rgba([(x % 2 * 255) as u8, 255, 0, 255]);
    let save = |width: u32| RgbaImage::from_fn(width, 2, stripes).save(&path).unwrap();
    assert_eq!(shows_after(&|| save(8), [180, 255, 0]), "");
    assert!(
        shows_after(&|| save(4097), [180, 255, 0])
            .contains("4097 × 2 pixels, and the limit is 4096")
    );
    assert!(
        shows_after(&|| fs::write(&path, b"\x89PNG\r\n").unwrap(), [180, 255, 0])
            .contains("damaged")
    );
    assert_eq!(shows_after(&|| save(1), [0, 255, 0]), "");
}

#[test]
fn painted_flow_reaches_the_shader_in_its_own_world_alone_and_leaves_that_world_as_it_was() {
    let data = unpacked_folder();
    let mut game = river(data.path());
    let body = "let flow = surface_at(face.at.xz).flow; return vec4f(flow.x - 5.0, -flow.y - 5.0, 1.0, 1.0);";
    write_liquid(data.path(), "", body);
    set(&mut game, "look.shaders.liquid=mine");
    let mut drafts = game.app.world_mut().resource_mut::<Drafts>();
    let draft = drafts.named("verdant").unwrap();
    draft.flow.paint =
        Some(FlowPaint(RgbaImage::from_pixel(2, 2, Rgba([255, 255, 0, 255])).into()));
    draft.planet.config.look.flow_map = FlowPlacement::around(Vec2::ZERO, 4000.0, 1, [500; 2]);
    assert!(draft.planet.makes_same_world(&draft.saved));
    assert!(shows_after_reload(&mut game, [255; 3]) && game.get::<Toasts>().is_empty());

    set(&mut game, "look.flow_map.seed=2");
    assert!(shows_after_reload(&mut game, [0, 0, 255]));
    assert!(
        game.get::<Toasts>()
            .texts()
            .contains("painted for seed 2 at 500 × 500 m, so it is ignored")
    );
}
