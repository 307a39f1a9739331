//! Long, random abuse. `scripts/soak` runs these at full length.

use std::sync::Arc;

use rand::RngExt;

use super::{
    gauge::{Gauge, has_own_process, length},
    on_foot::PLANETS,
    *,
};
use crate::{
    flight::Mode,
    worldgen::{Grid, Imported, Land, RandomStream},
};

#[test]
fn soak_jumps_with_cancels_retries_and_pauses_leave_nothing_behind() {
    if !has_own_process() {
        return;
    }
    let (mut app, mut rng, mut gauge) =
        (headless_app(()), RandomStream::new(0, "soak").rng(), Gauge::default());
    let mut worlds = Vec::new();
    for jump in 0..length(20, 200) {
        let recipe =
            || test_recipe(PLANETS[jump % 5], jump as u64, length(700, 4096) as u32, &[]).into();
        app.insert_resource(if jump == 0 || rng.random() { autopilot() } else { default() });
        send(&mut app, Intent::Jump(recipe()));
        if jump == 0 || rng.random_bool(0.7) {
            // Bevy keeps an entity for each kind of resource, so the first trip goes to its end.
            run_to(&mut app, Phase::OnPlanet);
            run_until(&mut app, |app| jump > 0 || has_verdict(app));
            worlds.push(Arc::downgrade(app.world().resource::<GeneratedWorld>()));
        }
        for _ in 0..rng.random_range(0..8) {
            let intents = [
                Intent::Retry,
                Intent::Skip,
                Intent::Pause(true),
                Intent::Pause(false),
                Intent::Retry,
                Intent::Rewind,
                Intent::Depart(recipe()),
                Intent::Jump(recipe()),
            ];
            app.world_mut().write_message(intents[rng.random_range(0..intents.len())].clone());
            tick(&mut app, [0, 1, 40, 1500][rng.random_range(0..4)]);
        }
        send(&mut app, Intent::TurnBack);
        gauge.read(&mut app, 0);
    }
    gauge.assert_flat();
    run_until(&mut app, |_| worlds.iter().all(|world| world.strong_count() == 0));
}

#[test]
fn soak_random_input_gives_no_nan_and_no_fall_through_the_ground() {
    let (mut rng, mut touches) = (RandomStream::new(1, "soak").rng(), 0);
    for planet in PLANETS {
        let mut app = jumping_to(planet, 3, &[]);
        run_to(&mut app, Phase::OnPlanet);

        for second in 0..length(60, 720) {
            if second == 0 || (has_verdict(&app) && rng.random_bool(0.2)) {
                touches += 1;
                app.insert_resource(FlightPlan {
                    site: second,
                    start: Start::Drop(rng.random_range(20.0..200.0)),
                    ..default()
                });
                send(&mut app, Intent::Retry);
            }
            let [x, y, yaw, climb, throttle] = [(); 5].map(|()| rng.random_range(-1.2..1.2));
            let mode = [Mode::Assisted, Mode::Stabilised, Mode::Manual][rng.random_range(0..3)];
            lander::<LanderControls>(&mut app).0 =
                Controls { mode, stick: Vec2::new(x, y), yaw, climb, throttle, ..default() };
            tick(&mut app, 64);
            let now = lander::<ActorMotion>(&mut app).current;
            assert!(
                now.position.is_finite()
                    && now.velocity.is_finite()
                    && now.rotation.is_finite()
                    && now.spin.is_finite()
            );
            assert!(
                ![0.0, 1.0, 2.0].into_iter().all(|lift| is_buried(&mut app, lift)),
                "{planet}, second {second}: under the ground at {now:?}"
            );
        }
    }
    assert!(touches > 10, "{touches}");
}

#[test]
fn a_panic_inside_generation_returns_to_the_menu_with_its_message_and_the_seed() {
    let heights = Arc::new(Grid { width: 64, height: 64, cells: Vec::new() });
    let land =
        Land::Imported(Imported { heights, cell: 4.0, is_relative: false, asked_for: Vec::new() });
    let mut app = headless_app(());
    send(&mut app, Intent::Jump(crate::Recipe { land, ..test_recipe("dune", 42, 0, &[]) }.into()));
    run_to(&mut app, Phase::Menu);
    assert!(
        app.world()
            .resource::<FailureNotice>()
            .as_ref()
            .unwrap()
            .starts_with("Seed 42: generation failed: index out of bounds")
    );
}
