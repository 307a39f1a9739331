use std::sync::Arc;

use super::*;

#[test]
fn a_whole_trip_runs_from_the_menu_to_a_safe_touchdown() {
    let mut app = headless_app(());
    app.insert_resource(autopilot()).update();
    app.world_mut().write_message(Intent::Jump(test_recipe("verdant", 3, 1400, &[]).into()));
    use Phase::*;
    assert_eq!(run_to(&mut app, OnPlanet), [Menu, Hyperspace, Entry, Breakout, OnPlanet]);
    assert_eq!(planet_phase(&app), Some(PlanetPhase::Flight));
    let verdict = verdict(&mut app);
    assert!(
        verdict.outcome == Outcome::Landed && verdict.miss_m < 5.0 && verdict.score > 0,
        "{verdict:?}"
    );
}

#[test]
fn the_autopilot_lands_at_every_kind_of_site_on_every_planet() {
    for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
        let mut app = jumping_to(planet, u64::MAX, &[]);
        app.insert_resource(autopilot());
        for site in 1..=3 {
            assert_eq!(
                verdict(&mut app).outcome,
                Outcome::Landed,
                "{planet} {:?}",
                verdict(&mut app)
            );
            app.insert_resource(FlightPlan { site, ..autopilot() });
            send(&mut app, Intent::Retry);
        }
    }
}

#[test]
fn an_empty_tank_gives_no_thrust_and_the_crash_names_the_limit() {
    let mut app = jumping_to("cinder", 0, &["flight.air=0"]);
    app.insert_resource(FlightPlan { start: Start::Drop(100.0), ..autopilot() });
    run_to(&mut app, Phase::OnPlanet);
    lander::<Engine>(&mut app).tank.left = 0.0;
    let verdict = verdict(&mut app);
    assert!(
        verdict.outcome == Outcome::Crashed && verdict.reason.starts_with("vertical speed"),
        "{verdict:?}"
    );
    // A free fall of 100 m at 0.9 g.
    assert!((verdict.vertical_speed - 42.0).abs() < 0.3 && verdict.score == 0, "{verdict:?}");
}

#[test]
fn a_retry_flies_the_same_flight_in_the_same_world() {
    let mut app = jumping_to("dune", 0, &[]);
    app.insert_resource(autopilot());
    let first = verdict(&mut app);
    let world = app.world().resource::<GeneratedWorld>().clone();
    send(&mut app, Intent::Retry);
    assert_eq!(planet_phase(&app), Some(PlanetPhase::Flight));
    assert!(Arc::ptr_eq(&world, app.world().resource::<GeneratedWorld>()));
    let second = verdict(&mut app);
    assert_eq!((first.vertical_speed, first.delta_v), (second.vertical_speed, second.delta_v));
}

#[test]
fn leaving_a_planet_is_a_climb_that_ends_in_the_jump_and_can_be_skipped() {
    for is_skipped in [false, true] {
        let mut app = jumping_to("dune", 0, &[]);
        app.insert_resource(FlightPlan { start: Start::Drop(5.0), ..autopilot() });
        verdict(&mut app);
        send(&mut app, Intent::Depart(test_recipe("rime", 0, 400, &[]).into()));
        tick(&mut app, 64 * 4);
        assert_eq!(planet_phase(&app), Some(PlanetPhase::Departure));
        assert!(lander::<Instruments>(&mut app).altitude > 100.0);
        if is_skipped {
            send(&mut app, Intent::Skip)
        } else {
            tick(&mut app, 40)
        }
        assert_eq!(phase(&app), Phase::Hyperspace);
        assert_eq!(app.world().resource::<Destination>().planet.name(), "rime");
    }
}

#[test]
fn entry_holds_and_skipping_is_refused_until_the_scenery_is_ready() {
    let mut app = jumping_to("dune", 0, &[]);
    app.world_mut().write_message(SceneryReport { is_ready: false });
    run_to(&mut app, Phase::Entry);
    tick(&mut app, 1000);
    send(&mut app, Intent::Skip);
    assert_eq!(phase(&app), Phase::Entry);
    app.world_mut().write_message(SceneryReport { is_ready: true });
    assert_eq!(run_to(&mut app, Phase::Breakout).len(), 2);
    send(&mut app, Intent::Skip);
    assert_eq!(planet_phase(&app), Some(PlanetPhase::Flight));
}

#[test]
fn turning_back_cancels_the_work() {
    let mut app = headless_app(());
    send(&mut app, Intent::Jump(test_recipe("verdant", 0, 8192, &[]).into()));
    let progress = app.world().resource::<Generation>().progress.clone();
    assert!(!progress.is_cancelled());
    send(&mut app, Intent::TurnBack);
    assert!(progress.is_cancelled() && phase(&app) == Phase::Menu);
    assert!(!app.world().contains_resource::<GeneratedWorld>());
}

#[test]
fn a_failed_generation_returns_to_the_menu_with_its_message() {
    let mut app = headless_app(());
    send(&mut app, Intent::Jump(test_recipe("dune", 42, 5, &[]).into()));
    run_to(&mut app, Phase::Menu);
    assert!(
        app.world()
            .resource::<FailureNotice>()
            .as_ref()
            .unwrap()
            .starts_with("Seed 42: a world's sides")
    );
}

#[test]
fn nothing_moves_while_paused() {
    let mut app = jumping_to("dune", 0, &[]);
    run_to(&mut app, Phase::OnPlanet);
    send(&mut app, Intent::Pause(true));
    let before = (*lander::<Transform>(&mut app), lander::<Engine>(&mut app).tank.left);
    tick(&mut app, 50);
    assert_eq!((*lander::<Transform>(&mut app), lander::<Engine>(&mut app).tank.left), before);
    send(&mut app, Intent::Pause(false));
    assert_ne!(*lander::<Transform>(&mut app), before.0);
}

#[test]
fn the_attract_mode_lands_behind_the_menu_and_a_jump_ends_it() {
    let (mut app, recipe) = (headless_app(attract::plugin), test_recipe("rime", 1, 900, &[]));
    app.insert_resource(Destination(recipe.clone()));
    run_until(&mut app, |app| count::<Verdict>(app) == 1);
    tick(&mut app, 10);
    assert_eq!((lander::<Verdict>(&mut app).outcome, phase(&app)), (Outcome::Landed, Phase::Menu));
    send(&mut app, Intent::Jump(recipe.into()));
    assert_eq!(count::<Lander>(&mut app), 0);
    run_to(&mut app, Phase::OnPlanet);
    assert!(!lander::<FlightRecord>(&mut app).had_autopilot);
}

#[test]
fn a_replaced_world_stays_until_the_newest_request_is_met_and_the_flight_starts_over() {
    let mut app = jumping_to("dune", 0, &["sites.count=12"]);
    run_to(&mut app, Phase::OnPlanet);
    tick(&mut app, 200);
    app.world_mut()
        .write_message(WorldgenRequest::Replace(test_recipe("verdant", 1, 8192, &[]).into()));
    app.update();
    let older = app.world().resource::<Generation>().progress.clone();
    app.world_mut()
        .write_message(WorldgenRequest::Replace(test_recipe("rime", 2, 400, &[]).into()));
    run_until(&mut app, |app| {
        thread::sleep(Duration::from_millis(1));
        app.world().resource::<GeneratedWorld>().recipe.seed != 0
    });
    assert!(older.is_cancelled() && app.world().resource::<GeneratedWorld>().recipe.seed == 2);
    assert!(lander::<FlightRecord>(&mut app).seconds < 0.1);
}
