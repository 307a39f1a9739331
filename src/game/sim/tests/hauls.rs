//! The rope, crates, and the job `haul`.

use bevy_rapier3d::prelude::{ImpulseJoint, Velocity};
use rand::RngExt;

use super::{gauge::length, on_foot::PLANETS, *};
use crate::{
    flight::{Mode, Motion, rope::fairlead},
    jobs::haul::CrateSize,
    worldgen::RandomStream,
};

fn crate_of(app: &mut App, size: CrateSize) -> (Entity, Crate, Motion) {
    let mut crates = app.world_mut().query::<(Entity, &Crate, &ActorMotion)>();
    let (entity, &state, motion) = crates.iter(app.world()).find(|it| it.1.size == size).unwrap();
    (entity, state, motion.current)
}

fn put_crate(app: &mut App, size: CrateSize, position: Vec3, velocity: Vec3) {
    let (entity, motion) = (crate_of(app, size).0, Motion { position, velocity, ..default() });
    let placed = (
        Transform::from_translation(position),
        Velocity::linear(velocity),
        ActorMotion::new(motion),
    );
    app.world_mut().entity_mut(entity).insert(placed);
}

fn is_hooked(app: &mut App) -> bool {
    lander::<Winch>(app).line.is_some()
}

fn fly(app: &mut App, controls: Controls, seconds: usize) {
    lander::<LanderControls>(app).0 = controls;
    tick(app, 64 * seconds);
}

/// Hovering over this crate, with the hook in it.
fn hook(app: &mut App, size: CrateSize) {
    let above = crate_of(app, size).2.position + 13.0 * Vec3::Y;
    crashes::put(app, above, Vec3::ZERO, Controls::default());
    tick(app, 64);
    lander::<UseButton>(app).0 = true;
    tick(app, 2);
    assert!(is_hooked(app));
}

fn hauling(planet: &str, seed: u64) -> App {
    let mut app = starting(planet, seed, FlightPlan { job: Job::Haul, ..default() });
    tick(&mut app, 8);
    app
}

#[test]
fn a_load_weighs_on_the_engine_tugs_the_craft_about_and_is_winched_in_and_out() {
    let mut app = hauling("dune", 1);
    hook(&mut app, CrateSize::Heavy);
    let (mass, unladen) =
        (lander::<Engine>(&mut app).tank.mass(), lander::<Engine>(&mut app).output);
    fly(&mut app, Controls { climb: 1.0, ..default() }, 5);
    fly(&mut app, Controls::default(), 12);
    let laden = lander::<Engine>(&mut app).output;
    assert!((laden / unladen - (mass + 2600.0) / mass).abs() < 0.05, "{laden} {unladen}");

    // With the throttle held and no help, only the rope can move the craft sideways.
    let (load, _, motion) = crate_of(&mut app, CrateSize::Heavy);
    app.world_mut().get_mut::<Velocity>(load).unwrap().linear = motion.velocity + 3.0 * Vec3::X;
    fly(&mut app, Controls::level(laden), 3);
    assert!(lander::<ActorMotion>(&mut app).current.velocity.x > 0.5);

    for (is_winched_in, length) in [(true, 6.0), (false, 13.0)] {
        fly(&mut app, Controls { is_winched_in, ..default() }, 12);
        let eye = CrateSize::Heavy.eye_of(&crate_of(&mut app, CrateSize::Heavy).2);
        let span = eye.distance(fairlead(&lander::<ActorMotion>(&mut app).current));
        assert!((span - length).abs() < 0.2, "{span}");
    }
}

#[test]
fn no_flying_in_assisted_snaps_the_rope_in_open_air() {
    for (planet, size) in
        [("atoll", CrateSize::Heavy), ("atoll", CrateSize::Medium), ("dune", CrateSize::Heavy)]
    {
        let mut app = hauling(planet, 1);
        hook(&mut app, size);
        fly(&mut app, Controls { climb: 1.0, ..default() }, 12);
        // To and fro at about the pace of the swing.
        for turn in 0..12 {
            let (stick, climb) = (Vec2::Y * [1.0, -1.0][turn % 2], [1.0, 0.0, -0.5][turn % 3]);
            fly(&mut app, Controls { stick, climb, is_winched_in: turn % 4 > 1, ..default() }, 3);
        }
        assert!(is_hooked(&mut app), "{planet} {size:?}");
    }
}

#[test]
fn a_crate_that_is_dropped_from_a_height_is_smashed_and_a_rewind_hangs_it_on_the_rope_again() {
    let mut app = hauling("verdant", 1);
    hook(&mut app, CrateSize::Light);
    fly(&mut app, Controls { climb: 0.3, ..default() }, 14);
    lander::<UseButton>(&mut app).0 = true;
    assert_eq!(verdict(&mut app).reason, "the crate was smashed");
    send(&mut app, Intent::Rewind);
    *lander::<Pilot>(&mut app) = Pilot::Autopilot;
    assert!(is_hooked(&mut app) && crate_of(&mut app, CrateSize::Light).1.damage < 0.1);
    let delivered = verdict(&mut app);
    assert_eq!(
        (delivered.outcome, delivered.card.unwrap().bonus.unwrap().0),
        (Outcome::Delivered, 0.8)
    );
    assert_eq!(count::<ImpulseJoint>(&mut app), 0);
}

#[test]
fn a_crate_floats_off_on_a_river_and_burns_in_lava() {
    let afloat = |planet: &str| {
        let mut app = hauling(planet, 2);
        lander::<LanderControls>(&mut app).0 = Controls::default();
        let world = app.world().resource::<GeneratedWorld>().clone();
        let reaches = world.rivers.iter().flat_map(|river| river.points.windows(12));
        let level = reaches.filter(|it| {
            it[0].level == it[11].level && world.column_at(it[2].at).flow.length() > 0.3
        });
        let point = level.max_by(|a, b| a[2].half_width.total_cmp(&b[2].half_width)).unwrap()[2];
        let start = point.at.extend(point.level as f32 + 1.0).xzy();
        put_crate(&mut app, CrateSize::Light, start, Vec3::ZERO);
        tick(&mut app, 64 * 6);
        let end = crate_of(&mut app, CrateSize::Light).2.position;
        (app, end - start, world.column_at(point.at).flow)
    };
    let (app, moved, flow) = afloat("verdant");
    assert!(
        !has_verdict(&app) && moved.y > -1.5 && moved.xz().dot(flow) > 3.0 * flow.length_squared(),
        "{moved} {flow}"
    );
    assert_eq!(verdict(&mut afloat("cinder").0).reason, "the crate burned in the lava");
}

#[test]
fn a_rope_that_is_drawn_across_a_wall_snags_and_then_snaps_under_full_thrust() {
    let mut app = hauling("verdant", 1);
    hook(&mut app, CrateSize::Light);
    // The crate goes under a roof, with the craft above that.
    let world = app.world().resource::<GeneratedWorld>().clone();
    let ground = crate::voxel::VoxelQuery::new((*world).clone());
    let room = world.structure(1).rooms.iter().find(|room| room.is_inner).unwrap();
    let inside = room.min.as_vec3() + Vec3::new(2.5, 1.0, 2.5);
    let above = inside.with_y(ground.floor_under(inside + 90.0 * Vec3::Y) + 25.0);
    put_crate(&mut app, CrateSize::Light, inside, Vec3::ZERO);
    crashes::put(&mut app, above, Vec3::ZERO, Controls::default());
    lander::<Winch>(&mut app).line.as_mut().unwrap().rope.length =
        above.y - 0.9 - (inside + CrateSize::Light.eye()).y;
    tick(&mut app, 64);
    assert!(lander::<Winch>(&mut app).line.as_ref().unwrap().snag.is_some());
    assert_eq!(count::<ImpulseJoint>(&mut app), 2);

    lander::<LanderControls>(&mut app).0 = Controls::level(1.0);
    run_until(&mut app, |app| !is_hooked(app));
    assert!(
        lander::<ActorMotion>(&mut app).current.position.distance(above) < 3.0,
        "the snag held it"
    );
    fly(&mut app, Controls::level(1.0), 2);
    assert!(lander::<ActorMotion>(&mut app).current.position.y > above.y + 10.0);
    assert_eq!(count::<ImpulseJoint>(&mut app), 0);
}

#[test]
fn soak_of_wild_flying_with_a_load_never_explodes_the_solver() {
    let (mut endings, mut longest_stretch, mut hardest_kick) = (Vec::new(), 0.0_f32, 0.0_f32);
    for seed in 0..length(3, 25) {
        let (mut app, mut rng) =
            (hauling(PLANETS[seed % 5], seed as u64), RandomStream::new(seed as u64, "wild").rng());
        for size in CrateSize::ALL.repeat(2) {
            send(&mut app, Intent::Retry);
            hook(&mut app, size);
            for step in 0..64 * 30 {
                if step % 48 == 0 {
                    let [x, y, lift, yaw] = rng.random::<[f32; 4]>().map(|it| 2.0 * it - 1.0);
                    let mode =
                        [Mode::Assisted, Mode::Stabilised][usize::from(rng.random_bool(0.6))];
                    let (throttle, is_winched_in) = (lift + 0.6, rng.random());
                    lander::<LanderControls>(&mut app).0 = Controls {
                        mode,
                        stick: Vec2::new(x, y),
                        yaw,
                        throttle,
                        climb: lift,
                        sprint: yaw.abs(),
                        is_winched_in,
                        ..default()
                    };
                }
                let before = crate_of(&mut app, size).2.velocity.length();
                app.update();
                let (load, craft) =
                    (crate_of(&mut app, size).2, lander::<ActorMotion>(&mut app).current);
                assert!(load.position.is_finite() && craft.position.is_finite());
                hardest_kick = hardest_kick.max(load.velocity.length() - before);
                if let Some(line) =
                    lander::<Winch>(&mut app).line.as_ref().filter(|line| line.snag.is_none())
                {
                    longest_stretch = longest_stretch
                        .max(size.eye_of(&load).distance(fairlead(&craft)) - line.rope.length);
                }
                if has_verdict(&app) {
                    break;
                }
            }
            endings.push(is_hooked(&mut app));
        }
    }
    println!("stretched {longest_stretch} m, kicked {hardest_kick} m/s, still hooked {endings:?}");
    // A light crate that took the rope's whole breaking impulse would gain 28 m/s.
    assert!(longest_stretch < 0.6 && hardest_kick < 28.0);
    assert!(endings.contains(&true) && endings.contains(&false));
}
