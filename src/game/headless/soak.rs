//! Long abuse of the real renderer. `scripts/soak` runs it at full length.

use bevy::prelude::*;

use super::{
    OffscreenGame,
    trip::{planet_phase, player},
};
use crate::{
    game::{
        Settings,
        sim::{
            FlightPlan, Intent, LanderRequest, PlanetPhase,
            tests::gauge::{Gauge, has_own_process, length},
        },
        view::{ParticleCount, Quality},
        workbench::{Tool, Workbench, open_tool},
    },
    jobs::Job,
    worldgen::test_recipe,
};

#[test]
fn soak_jumps_among_fire_jets_at_any_size_leave_nothing_behind() {
    if !has_own_process() {
        return;
    }
    let only_jets = ["look.weather.fire_jets=4", "look.weather.density=0", "look.weather.spray=0"];
    let recipe = |seed| test_recipe("cinder", seed, 900, &only_jets);
    let data = tempfile::tempdir().unwrap();
    let settings = Settings {
        given: default(),
        recipe: recipe(0),
        catalogue: default(),
        data: data.path().into(),
        quality: Some(Quality::Low),
        render_scale: Some(0.5),
        debug_view: default(),
    };
    let mut game = OffscreenGame::new(settings, UVec2::new(160, 90)).unwrap();
    let mut gauge = Gauge::default();
    for jump in 0..length(4, 20) {
        game.set_frame_seconds(0.1);
        game.land_on(recipe(jump as u64)).unwrap();
        open_tool(Tool::ShaderLab, game.app.world_mut());
        game.settle(true).unwrap();
        let mut most = 0.0_f32;
        for (tool, side) in [
            (Tool::Profiler, 1),
            (Tool::PlanetEditor, 200),
            (Tool::Brush, 1),
            (Tool::ShaderLab, 1),
            (Tool::Profiler, 160),
        ] {
            game.app.world_mut().resource_mut::<Workbench>().open = Some(tool);
            game.resize(UVec2::new(side, side.min(90)));
            (0..6).for_each(|_| game.step().unwrap());
            most = most.max(game.get::<ParticleCount>().0);
        }
        assert!(most > 20.0, "no fire jet burned: {most}");
        game.send(Intent::TurnBack);
        (0..8).for_each(|_| game.step().unwrap());
        let assets = game.get::<Assets<Mesh>>().len() + game.get::<Assets<Image>>().len();
        gauge.read(&mut game.app, assets);
    }
    gauge.assert_flat();
}

#[test]
fn soak_of_raids_leaves_no_entity_behind() {
    let (recipe, data) = (test_recipe("dune", 1, 1400, &[]), tempfile::tempdir().unwrap());
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    game.send(Intent::Plan(FlightPlan::unattended(Job::Relic)));
    game.land_on(recipe).unwrap();
    game.staging().stops_streaming = true;
    game.set_drawing(false);
    game.set_frame_seconds(0.25);
    let entities = |game: &mut OffscreenGame| {
        game.app.world_mut().query::<()>().iter(game.app.world()).count()
    };
    let counts: Vec<_> = (0..length(3, 50))
        .map(|_| {
            game.step_until(|game| planet_phase(&game.app) == Some(PlanetPhase::Debrief)).unwrap();
            let at_the_end = entities(&mut game);
            game.send(Intent::Retry);
            (0..4).for_each(|_| game.step().unwrap());
            (entities(&mut game), at_the_end)
        })
        .collect();
    assert!(counts.iter().all(|&count| count.0 == counts[0].0 && count.1 != count.0), "{counts:?}");
}

#[test]
fn soak_of_a_flight_across_a_wide_world_keeps_memory_flat() {
    if !has_own_process() {
        return;
    }
    const STRIDE: usize = 100;
    let size = length(3_000, 20_000);
    let (recipe, data) =
        (test_recipe("verdant", 1, size as u32, &[]), tempfile::tempdir().unwrap());
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    let world = game.land_on(recipe).unwrap();
    game.set_frame_seconds(1.0 / 30.0);
    let (lander, mut gauge) = (player(&game.app).unwrap().id(), Gauge::default());
    for metres in (2 * STRIDE..size - STRIDE).step_by(STRIDE) {
        let at = Vec2::new(metres as f32 - size as f32 / 2.0, 0.0);
        let position = Vec3::new(at.x, world.skyline_at(at) + 30.0, at.y);
        game.send(LanderRequest::Teleport { lander, position, velocity: Vec3::ZERO });
        game.settle(true).unwrap();
        assert_eq!(planet_phase(&game.app), Some(PlanetPhase::Flight));
        let meshes = game.get::<Assets<Mesh>>().len();
        gauge.read(&mut game.app, meshes);
    }
    // What stands round the lander differs from place to place.
    gauge.assert_flat_within(25);
}
