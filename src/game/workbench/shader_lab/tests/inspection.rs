//! The probe, the comparison with B, the costs and the clock.

use super::*;
use crate::game::{
    sim::{GeneratedWorld, Intent},
    view::{Inspection, ProbeLabel, ProbeReadings, ShaderClock},
    workbench::{
        Tool, Workbench,
        shader_lab::inspect::{Comparison, MaterialCosts, Shown, Wipe},
    },
};

fn lab_over_river(data: &Path) -> OffscreenGame {
    let mut game = river(data);
    game.send(Intent::Pause(true));
    game.app.insert_resource(Workbench { open: Some(Tool::ShaderLab) });
    game
}

/// A picture ends with frames in which nothing is drawn, and so nothing is seen or probed.
fn draw_on(game: &mut OffscreenGame) {
    (0..3).for_each(|_| game.step().unwrap());
}

#[test]
fn the_probe_gives_the_worlds_own_current_and_the_colour_on_screen() {
    let data = unpacked_folder();
    let mut game = lab_over_river(data.path());
    set(&mut game, "look.shaders.liquid=example_acid");
    game.app.world_mut().resource_mut::<Inspection>().probe = Some(Vec2::new(0.5, 0.75));
    let pixel = reload(&mut game).pop().unwrap()[40 * 96 + 48];
    draw_on(&mut game);
    let readings = game.get::<ProbeReadings>().latest();
    let of = |label| {
        readings.iter().find(|it| it.0 == label).unwrap_or_else(|| panic!("{readings:?}")).1
    };

    let column = game.get::<GeneratedWorld>().column_at(of(ProbeLabel::Position).xz());
    assert!((column.level.unwrap() as f32 - of(ProbeLabel::Position).y - 0.2).abs() < 0.01);
    assert!(of(ProbeLabel::Current).xy().distance(column.flow) < 0.5 && column.flow.length() > 0.1);
    assert!(
        of(ProbeLabel::Depth).x > 0.0
            && (of(ProbeLabel::Phase).xy().element_sum() - 1.0).abs() < 0.01
    );
    assert_eq!(of(ProbeLabel::Custom).w, 0.0);
    let color = Srgba::from(LinearRgba::from_vec4(of(ProbeLabel::Color))).to_u8_array_no_alpha();
    assert!((0..3).all(|it| color[it].abs_diff(pixel[it]) <= 1), "{color:?} {pixel:?}");
}

#[test]
fn b_keeps_the_code_and_the_values_from_before_and_the_wipe_shows_both() {
    let data = unpacked_folder();
    let mut game = lab_over_river(data.path());
    let before = reload(&mut game).pop().unwrap();
    fs::write(shader_path(data.path(), "lighting.wgsl"), flat_lighting("vec3f(1.0, 0.0, 1.0)"))
        .unwrap();
    set(&mut game, "look.exposure=3");
    assert!(is_mostly_after_reload(&mut game, MAGENTA));
    game.app.world_mut().resource_mut::<Comparison>().shown = Shown::B;
    assert!(reload(&mut game).last() == Some(&before));

    game.app.world_mut().resource_mut::<Comparison>().shown = Shown::Wipe;
    game.app.insert_resource(InterfaceShown(true));
    game.resize(UVec2::new(640, 360));
    game.set_frame_seconds(0.1);
    game.step_until(|game| game.get::<Wipe>().is_shown()).unwrap();
    let picture = reload(&mut game).pop().unwrap();
    let magenta_in = |x: usize| (0..360).filter(|y| picture[y * 640 + x] == MAGENTA).count();
    let (left, right) = (magenta_in(300), magenta_in(335));
    assert!(left == 0 && right > 100, "{left} {right}");
}

#[test]
fn each_material_in_view_is_measured_and_the_picture_and_the_clock_are_left_as_they_were() {
    let data = unpacked_folder();
    let mut game = lab_over_river(data.path());
    let before = reload(&mut game).pop().unwrap();
    draw_on(&mut game);
    game.app.world_mut().resource_mut::<MaterialCosts>().is_asked_for = true;
    let is_done = |game: &OffscreenGame| !game.get::<MaterialCosts>().lines().is_empty();
    game.step_until(|it| it.get::<Inspection>().unshaded == Some("water.wgsl") || is_done(it))
        .unwrap();
    draw_on(&mut game);
    let black = game.snap().unwrap().0.cells.into_iter().filter(|&pixel| pixel == [0; 3]);
    assert!(black.count() > before.len() / 10);
    game.step_until(is_done).unwrap();
    let lines = game.get::<MaterialCosts>().lines();
    assert!(
        ["terrain", "water", "sky"]
            .iter()
            .all(|name| lines.iter().any(|line| line.starts_with(name)))
    );
    assert!(!lines.iter().any(|line| line.starts_with("lava")));
    assert!(reload(&mut game).last() == Some(&before));

    game.app.world_mut().resource_mut::<ShaderClock>().speed = 0.0;
    for (open, speed) in [(Some(Tool::ShaderLab), 0.0), (None, 1.0)] {
        game.app.insert_resource(Workbench { open });
        game.step().unwrap();
        assert_eq!(game.get::<ShaderClock>().speed, speed);
    }
}
