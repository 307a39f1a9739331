use super::*;
use crate::flight::{Difficulty, Mode};

#[test]
fn the_stick_tilts_and_turns_the_craft_the_way_it_says() {
    let mut app = jumping_to("dune", 0, &[]);
    app.insert_resource(FlightPlan { start: Start::Drop(300.0), ..default() });
    run_to(&mut app, Phase::OnPlanet);
    lander::<LanderControls>(&mut app).0 =
        Controls { stick: Vec2::splat(0.5), ..Controls::level(0.5) };
    tick(&mut app, 128);
    let velocity = lander::<ActorMotion>(&mut app).current.velocity;
    assert!(velocity.x > 2.0 && velocity.z < -2.0, "{velocity}");
    lander::<LanderControls>(&mut app).0 = Controls { yaw: 0.5, ..Controls::level(0.0) };
    tick(&mut app, 128);
    let now = lander::<ActorMotion>(&mut app).current;
    assert!((now.rotation * Vec3::NEG_Z).x > 0.5 && now.tilt() < 2.0, "{now:?}");
}

#[test]
fn the_same_inputs_give_the_same_flight_at_any_frame_rate() {
    let script = |lander: Single<(&mut LanderControls, &FlightRecord)>| {
        let (mut stick, &FlightRecord { seconds, .. }) = lander.into_inner();
        let mode = [Mode::Assisted, Mode::Stabilised, Mode::Manual, Mode::Assisted]
            [((seconds / 2.0) as usize).min(3)];
        let lean = Vec2::from_angle(3.0 * seconds) * 0.3;
        stick.0 =
            Controls { mode, stick: lean, yaw: lean.x, throttle: 0.45, climb: -1.0, ..default() };
    };
    let [slow, usual, fast] = [30.0, 60.0, 144.0].map(|fps| {
        let mut app = jumping_to("atoll", 1, &[]);
        app.insert_resource(FlightPlan { start: Start::Drop(150.0), ..default() });
        app.add_systems(FixedPreUpdate, script);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / fps)));
        (verdict(&mut app), lander::<FlightRecord>(&mut app).descent.clone())
    });
    assert!(slow.0.seconds > 8.0, "{:?}", slow.0);
    assert!(slow == usual && usual == fast, "{:?} {:?} {:?}", slow.0, usual.0, fast.0);
}

#[test]
fn the_autopilot_takes_over_a_tumbling_craft() {
    let mut app = jumping_to("rime", 2, &[]);
    app.insert_resource(FlightPlan { difficulty: Difficulty::Hard, ..default() });
    run_to(&mut app, Phase::OnPlanet);
    lander::<LanderControls>(&mut app).0 =
        Controls { mode: Mode::Manual, stick: Vec2::new(0.6, 0.8), throttle: 0.7, ..default() };
    tick(&mut app, 170);
    assert!(lander::<ActorMotion>(&mut app).current.tilt() > 120.0);
    *lander::<Pilot>(&mut app) = Pilot::Autopilot;
    assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
}

#[test]
fn par_is_what_the_autopilot_really_uses_and_earns_full_marks_for_fuel() {
    let mut app = jumping_to("atoll", 3, &[]);
    app.insert_resource(autopilot());
    let verdict = verdict(&mut app);
    assert!((verdict.par.unwrap() / verdict.delta_v - 1.0).abs() < 0.01, "{verdict:?}");
    assert_eq!(verdict.card.unwrap().parts[2].points(), 200);
}
