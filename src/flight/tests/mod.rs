mod following;
mod trial;
mod wind;

pub use wind::length;

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::flight::{
    boundary::Boundary,
    craft::{MAX_SPIN_UP, STANCE, air},
    ending::{Ending, Outcome},
    forecast::Forecast,
    touchdown::{Touch, TouchdownJudge},
    *,
};
use crate::{
    voxel::VoxelQuery,
    worldgen::{World, test_recipe},
};

const LEGS: Touch = Touch { legs: true, hull: false, engine: false, lava: false };

fn moving(x: f32, y: f32) -> Motion {
    Motion { velocity: Vec3::new(x, y, 0.0), ..Motion::default() }
}

fn leaning(radians: f32) -> Motion {
    Motion { rotation: Quat::from_rotation_x(radians), ..Motion::default() }
}

fn judge() -> TouchdownJudge {
    TouchdownJudge::new(Difficulty::Hard.limits())
}

fn world(planet: &str) -> World {
    test_recipe(planet, 1, 900, &[]).generate().unwrap()
}

fn aloft(world: &World, height: f32, motion: Motion) -> Situation {
    let ground = world.rough_height(Vec2::ZERO);
    let motion = Motion { position: Vec3::Y * (ground + height + STANCE), ..motion };
    Situation::new(world, motion, Difficulty::Easy.tank(world.planet().flight.pull()), ground, 0.0)
}

fn fly(
    world: &World,
    mut now: Situation,
    seconds: f32,
    mut pilot: impl FnMut(&Situation) -> Controls,
) -> Situation {
    for tick in 0..(seconds / par::TICK) as u32 {
        let (motion, tank) = par::coast(&now, &pilot(&now));
        now = Situation::new(
            world,
            motion,
            tank,
            world.rough_height(motion.position.xz()),
            tick as f32 * par::TICK,
        );
    }
    now
}

#[test]
fn a_crash_names_the_limit_that_was_exceeded() {
    for (motion, reason) in [
        (moving(0.0, -3.01), "vertical speed 3.1 m/s is over the limit of 3 m/s"),
        (moving(2.0, -1.0), "horizontal speed 2.0 m/s is over the limit of 1.2 m/s"),
        (leaning(0.3), "tilt 17.2° is over the limit of 12°"),
    ] {
        let mut judge = judge();
        let ending = (0..30).find_map(|_| judge.watch(&motion, &motion, LEGS, 0.1)).unwrap();
        assert_eq!((ending.outcome(), ending.to_string()), (Outcome::Crashed, reason.into()));
    }
}

#[test]
fn a_landing_counts_only_at_rest_upright_on_the_legs_and_out_of_lava() {
    let (level, hull) = (Motion::default(), Touch { hull: true, ..Touch::default() });
    for (rest, touch, outcome) in [
        (leaning(0.3), LEGS, Some(Outcome::Landed)),
        (leaning(0.5), LEGS, Some(Outcome::Crashed)),
        (level, hull, Some(Outcome::Crashed)),
        (level, Touch { lava: true, ..LEGS }, None),
    ] {
        let mut judge = judge();
        assert_eq!(judge.watch(&moving(0.0, -2.0), &moving(1.0, 0.0), touch, 5.0), None);
        assert_eq!(judge.watch(&moving(1.0, 0.0), &rest, touch, 0.6), None);
        assert_eq!(judge.watch(&rest, &rest, touch, 0.6).map(Ending::outcome), outcome);
        assert_eq!(judge.contact, touch.legs.then_some(moving(0.0, -2.0)));
    }
}

#[test]
fn a_powered_skip_is_judged_anew_and_a_bounce_is_not() {
    for (engine, outcome) in [(true, Outcome::Crashed), (false, Outcome::Landed)] {
        let (mut judge, [soft, fast, still]) =
            (judge(), [moving(0.0, -1.0), moving(2.0, -1.0), Motion::default()]);
        judge.watch(&soft, &soft, LEGS, 0.1);
        judge.watch(&soft, &fast, Touch::default(), 0.4);
        judge.watch(&fast, &fast, Touch { engine, ..LEGS }, 0.1);
        assert_eq!(judge.watch(&still, &still, LEGS, 1.1).unwrap().outcome(), outcome);
    }
}

#[test]
fn softer_closer_and_thriftier_each_score_more_and_the_advice_names_the_greatest_loss() {
    let score = |sink: f32, miss, fuel| {
        score::landing(&moving(0.0, -sink), Difficulty::Hard.limits(), miss, fuel, Some(300.0))
    };
    for better in [score(1.0, 10.0, 500.0), score(2.0, 1.0, 500.0), score(2.0, 10.0, 400.0)] {
        assert!(better.total() > score(2.0, 10.0, 500.0).total());
    }
    assert_eq!([300.0, 100.0].map(|fuel| score(0.0, 0.0, fuel).total()), [1000; 2]);
    for (score, grade, word) in [
        (score(0.5, 1.0, 300.0), 'A', "softer"),
        (score(0.5, 1.0, 900.0), 'B', "fuel"),
        (score(0.5, 50.0, 300.0), 'C', "pad"),
        (score(2.9, 9.0, 300.0), 'D', "softer"),
    ] {
        assert!(score.grade() == grade && score.advice().contains(word), "{score:?}");
    }
}

#[test]
fn the_craft_lightens_as_it_burns_and_an_empty_tank_gives_nothing() {
    let mut tank = Tank::to_hover(150.0, 9.81);
    let (mass, first) = (tank.mass(), tank.burn(1.0, 60.0));
    assert!(tank.mass() < 0.85 * mass && tank.burn(1.0, 1.0) > 1.15 * first);
    tank.burn(1.0, 60.0);
    assert_eq!((tank.left, tank.burn(1.0, 1.0)), (0.0, 0.0));
}

#[test]
fn assisted_flies_relative_to_the_camera_and_stops_in_a_crosswind_when_let_go() {
    let world = world("rime");
    let east = Controls {
        stick: Vec2::Y,
        facing: Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2),
        ..Controls::default()
    };
    let going = fly(&world, aloft(&world, 900.0, Motion::default()), 8.0, |_| east);
    assert!(going.motion.velocity.x > 15.0 && going.motion.velocity.z.abs() < 0.5, "{going:?}");
    assert!(fly(&world, going, 12.0, |_| Controls::default()).motion.velocity.length() < 0.2);
}

#[test]
fn stabilised_levels_itself_and_manual_does_not() {
    let world = world("dune");
    let tumbling = aloft(&world, 900.0, Motion { spin: Vec3::X * 0.2, ..leaning(1.0) });
    let after =
        |mode| fly(&world, tumbling, 4.0, |_| Controls { mode, ..Controls::default() }).motion;
    assert!(after(Mode::Stabilised).tilt() < 1.0);
    assert_eq!(after(Mode::Manual).spin, tumbling.motion.spin);
}

#[test]
fn no_mode_gets_more_from_the_engine_or_the_thrusters() {
    let situation =
        aloft(&world("dune"), 50.0, Motion { spin: Vec3::ONE * 9.0, ..moving(90.0, -90.0) });
    for mode in [Mode::Assisted, Mode::Stabilised, Mode::Manual] {
        let wild = Controls {
            mode,
            stick: Vec2::splat(9.0),
            yaw: 9.0,
            throttle: 9.0,
            climb: 9.0,
            ..Controls::default()
        };
        let demand = wild.demand(&situation);
        assert!(demand.throttle == 1.0 && demand.spin_up.length() < MAX_SPIN_UP + 1e-4, "{mode:?}");
    }
}

#[test]
fn the_edge_warns_and_then_turns_the_craft_back() {
    let world = world("verdant");
    let (mut states, mut farthest) = (vec![Boundary::Clear], 0.0_f32);
    fly(&world, aloft(&world, 700.0, Motion::default()), 90.0, |now| {
        states.push(states.last().unwrap().next(&world, &now.motion));
        farthest = farthest.max(world.layout.beyond_edge(now.motion.position.xz()));
        match states.last() {
            Some(Boundary::TurningBack) => boundary::turn_back(&world, now),
            _ => Controls { stick: Vec2::Y, ..Controls::default() },
        }
    });
    states.dedup();
    assert_eq!(
        states[..4],
        [Boundary::Clear, Boundary::Near, Boundary::TurningBack, Boundary::Clear]
    );
    assert!(farthest < 120.0, "{farthest}");
}

#[test]
fn air_rises_over_lava_and_gusts_come_and_go() {
    let (cinder, atoll) = (world("cinder"), world("atoll"));
    let lava = cinder.rivers[0].points[20];
    assert!(
        air::wind(&cinder, Vec3::new(lava.at.x, lava.level as f32 + 20.0, lava.at.y), 0.0).y > 10.0
    );
    let at = |seconds: u8| air::wind(&atoll, Vec3::ZERO, seconds.into());
    assert!((1..30).any(|seconds| at(seconds).distance(at(0)) > 4.0) && at(3).y == 0.0);
}

#[test]
fn the_forecast_finds_where_a_falling_craft_comes_down() {
    let world = Arc::new(world("dune"));
    let ground = VoxelQuery::new(world.clone());
    let (mut now, off) = (aloft(&world, 300.0, moving(12.0, 0.0)), Controls::level(0.0));
    let impact = Forecast::new(&world, &ground, &off, &now, 30.0).spot();
    while now.altitude > 0.0 {
        now = fly(&world, now, par::TICK, |_| off);
    }
    assert!(impact.xz().distance(now.motion.position.xz()) < 3.0);
    let hovering = aloft(&world, 300.0, Motion::default());
    assert_eq!(Forecast::of_letting_go(&world, &ground, &hovering).impact_in, None);
}

#[test]
fn the_burn_cue_leaves_time_to_stop_and_counts_sideways_speed() {
    let (world, limits) = (world("dune"), Difficulty::Hard.limits());
    let mut now = aloft(&world, 500.0, Motion::default());
    while !forecast::must_burn(&now, limits) {
        now = fly(&world, now, par::TICK, |_| Controls::level(0.0));
    }
    now = fly(&world, now, 0.5, |_| Controls::level(0.0));
    while now.motion.velocity.y < 0.0 {
        now = fly(&world, now, par::TICK, |_| Controls::level(1.0));
    }
    assert!((1.0..40.0).contains(&now.altitude), "{now:?}");
    let cued = |across| forecast::must_burn(&aloft(&world, 70.0, moving(across, -30.0)), limits);
    assert!(cued(50.0) && !cued(0.0));
}

#[test]
fn assisted_leans_freely_aloft_but_stays_fit_to_land_near_the_ground() {
    let world = world("dune");
    let [low, high] = [1.0, 60.0].map(|height| {
        let swerve = Controls { stick: Vec2::X, ..Controls::default() };
        let mut now = aloft(&world, height, moving(-6.0, 0.0));
        for _ in 0..200 {
            let Motion { rotation, spin, .. } = par::coast(&now, &swerve).0;
            now.motion = Motion { rotation, spin, ..now.motion };
        }
        now.motion.tilt()
    });
    assert!((8.0..13.0).contains(&low) && high > 30.0, "{low} {high}");
}

#[test]
fn a_glide_is_steady_when_the_stick_is_relative_to_a_camera_that_follows_the_craft() {
    for planet in ["verdant", "atoll", "rime"] {
        let world = world(planet);
        let (mut facing, mut turns, mut rates) = (Quat::IDENTITY, Vec::new(), Vec::new());
        fly(&world, aloft(&world, 1500.0, moving(5.0, 0.0)), 25.0, |now| {
            facing = facing.slerp(now.motion.heading(), 4.0 * par::TICK);
            turns.push(facing.angle_between(Quat::IDENTITY));
            rates.push(now.motion.spin.length());
            Controls { stick: Vec2::Y, climb: -1.0, facing, ..Controls::default() }
        });
        let most = |values: &[f32]| values.iter().copied().fold(0.0, f32::max);
        let (turn, rate) = (most(&turns), most(&rates[640..]));
        assert!(turn < 0.05 && rate < 0.5, "{planet}: {turn} rad off course, {rate} rad/s");
    }
}
