use bevy_rapier3d::prelude::Velocity;

use super::*;
use crate::{
    flight::{
        craft::{PADS, STANCE},
        legs::TRAVEL,
    },
    worldgen::span,
};

#[test]
fn the_craft_never_tunnels_at_200_metres_a_second_in_250_ms_frames() {
    let mut app = jumping_to("cinder", 1, &["flight.air=0", "liquid.kind=none"]);
    app.insert_resource(FlightPlan { start: Start::Drop(150.0), ..default() });
    run_to(&mut app, Phase::OnPlanet);
    for turn in 0..12_u8 {
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        send(&mut app, Intent::Retry);
        let aside = Vec2::from_angle(f32::from(turn)) * f32::from(turn % 4) * 0.3;
        lander::<Velocity>(&mut app).linear = Vec3::new(aside.x, -1.0, aside.y).normalize() * 200.0;
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
        for _ in 0..16 {
            app.update();
            assert!(
                !is_buried(&mut app, 1.0),
                "turn {turn}: {:?}",
                lander::<ActorMotion>(&mut app).current
            );
        }
        assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    }
}

#[test]
fn the_craft_slides_over_flat_ground_without_catching() {
    let flat = [
        "relief.height=0",
        "relief.terraces=0",
        "relief.detail=0",
        "rocks.density=0",
        "caves.amount=0",
        "flight.gravity=0.05",
    ];
    let mut app = jumping_to("dune", 0, &flat);
    app.insert_resource(FlightPlan { start: Start::Drop(0.05), ..default() });
    run_to(&mut app, Phase::OnPlanet);
    // On the open plain, well clear of every site.
    let world = app.world().resource::<GeneratedWorld>();
    let is_open = |&at: &Vec2| {
        let ahead = |out: u8| at + Vec2::X * f32::from(out);
        (0..70).map(ahead).all(|at| world.sites.iter().all(|site| site.plot().distance(at) > 40.0))
    };
    let at = (-20..20).map(|row| Vec2::new(-35.0, 10.0 * row as f32)).find(is_open).unwrap();
    let height = world.ground_at(at.x, at.y).height + STANCE + 0.05;
    lander::<Transform>(&mut app).translation = at.extend(height).xzy();
    // It lands first, since a touchdown at this speed would crumple it.
    lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
    assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
    let start = lander::<ActorMotion>(&mut app).current.position;
    // Through a dozen rebuilds of the collider.
    for _ in 0..640 {
        lander::<Velocity>(&mut app).linear.x = 6.0;
        app.update();
        let now = lander::<ActorMotion>(&mut app).current;
        assert!(now.velocity.x > 5.8 && (now.position.y - start.y).abs() < 0.15, "{now:?}");
    }
    assert!(lander::<ActorMotion>(&mut app).current.position.x > start.x + 55.0);
}

#[test]
fn the_altimeter_reads_true_on_the_very_corner_of_a_voxel() {
    let mut app = jumping_to("dune", 0, &[]);
    app.insert_resource(FlightPlan { start: Start::Drop(80.0), site: 1, ..default() });
    run_to(&mut app, Phase::OnPlanet);
    let pad = app.world().resource::<GeneratedWorld>().sites[1];
    for _ in 0..300 {
        let at = lander::<ActorMotion>(&mut app).current.position;
        app.update();
        assert_eq!(at.xz(), at.xz().round());
        assert!((lander::<Instruments>(&mut app).altitude - (at.y - STANCE - pad.y)).abs() < 1e-3);
    }
}

#[test]
fn an_assisted_descent_slows_for_a_ledge_that_is_under_one_pad_only() {
    let mut app = jumping_to("dune", 1, &["flight.air=0", "caves.amount=0"]);
    run_to(&mut app, Phase::OnPlanet);
    let world = app.world().resource::<GeneratedWorld>().clone();
    let rise = |at: Vec2| world.column_at(at + PADS[0].xz()).top - world.column_at(at).top;
    let places = span(IVec2::splat(-40), IVec2::splat(40));
    let places = places.map(|place| world.sites[0].centre() + 7.0 * place.as_vec2() + 0.5);
    let foot = places.max_by_key(|&at| rise(at)).unwrap();
    assert!(rise(foot) > 7, "{}", rise(foot));
    let height = world.column_at(foot).top as f32 + 90.0;
    *lander::<Transform>(&mut app) = Transform::from_xyz(foot.x, height, foot.y);
    *lander::<Velocity>(&mut app) = Velocity::zero();
    lander::<LanderControls>(&mut app).0 = Controls { climb: -1.0, ..default() };
    run_until(&mut app, |app| lander::<Legs>(app).touches());
    let now = lander::<Instruments>(&mut app).0;
    assert!(now.altitude > 5.0 && now.motion.velocity.y > -2.5, "{now:?}");
}

#[test]
fn the_legs_give_bounce_and_settle_and_friction_stops_a_slide() {
    let mut app = jumping_to("dune", 0, &[]);
    app.insert_resource(FlightPlan { start: Start::Drop(2.0), ..default() });
    run_to(&mut app, Phase::OnPlanet);
    let start = lander::<ActorMotion>(&mut app).current.position;
    lander::<Velocity>(&mut app).linear.x = 2.0;
    let (mut deepest, mut has_bounced) = (0.0_f32, false);
    run_until(&mut app, |app| {
        let legs = lander::<Legs>(app).support;
        deepest = deepest.max(legs.squeeze[0]);
        has_bounced |= deepest > 0.0 && !legs.touches();
        has_verdict(app)
    });
    assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
    assert!(has_bounced && (0.2..=TRAVEL).contains(&deepest), "{deepest}");
    assert!((0.03..0.1).contains(&lander::<Legs>(&mut app).squeeze[0]));
    assert!(lander::<ActorMotion>(&mut app).current.position.x - start.x > 2.2);
}

#[test]
fn a_gentle_descent_onto_a_steep_slope_tips_the_craft() {
    let mut app = jumping_to("dune", 0, &["caves.amount=0"]);
    run_to(&mut app, Phase::OnPlanet);
    let world = app.world().resource::<GeneratedWorld>().clone();
    let places = (-40..40_i8).map(|step| Vec2::new(f32::from(step) * 15.0, 30.0));
    let slope = |at: &Vec2| {
        (world.rough_height(*at + 3.0 * Vec2::X) - world.rough_height(*at - 3.0 * Vec2::X)).abs()
    };
    let at = places.max_by(|a, b| slope(a).total_cmp(&slope(b))).unwrap();
    lander::<Transform>(&mut app).translation =
        Vec3::new(at.x, world.rough_height(at) + 25.0, at.y);
    lander::<Velocity>(&mut app).linear = Vec3::ZERO;
    lander::<LanderControls>(&mut app).0 = Controls { climb: -0.3, ..default() };
    let verdict = verdict(&mut app);
    assert!(verdict.outcome == Outcome::Crashed && verdict.vertical_speed < 3.0, "{verdict:?}");
    tick(&mut app, 128);
    assert!(lander::<ActorMotion>(&mut app).current.tilt() > 22.0);
}
