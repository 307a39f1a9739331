//! Crashes of every kind, and damage short of one.

use bevy_rapier3d::prelude::{Collider, RigidBody, Velocity};

use super::*;
use crate::{
    flight::{
        craft::STANCE,
        damage::{Damage, LegState},
        pieces::Piece,
    },
    voxel::{Voxel, VoxelMaterial, VoxelQuery},
    worldgen::span,
};

pub const SEED: u64 = 5;

/// A way to lose a lander, in a world of [`SEED`].
pub struct Crash {
    pub name: &'static str,
    pub planet: &'static str,
    /// Finds the place to aim at.
    target: fn(&App) -> Vec3,
    /// Where the lander starts from there, and how fast it goes.
    from: Vec3,
    velocity: Vec3,
    wreck: Wreck,
    reason: &'static str,
}

const fn fall(planet: &'static str, target: fn(&App) -> Vec3, speed: f32) -> Crash {
    let (from, velocity) = (Vec3::new(0.0, 14.0, 0.0), Vec3::new(0.0, -speed, 0.0));
    Crash { name: "", planet, target, from, velocity, wreck: Wreck::BrokenUp, reason: "" }
}

const fn charge(planet: &'static str, target: fn(&App) -> Vec3, height: f32) -> Crash {
    Crash {
        from: Vec3::new(-12.0, height, 0.0),
        velocity: Vec3::new(40.0, 1.0, 0.0),
        ..fall(planet, target, 0.0)
    }
}

pub const ALL: [Crash; 7] = [
    Crash {
        name: "ground",
        reason: "vertical speed",
        ..fall("dune", |app| find(app, is_plain), 30.0)
    },
    Crash {
        name: "treetop",
        reason: "hit a tree",
        from: Vec3::new(0.0, 45.0, 0.0),
        ..fall("verdant", |app| find(app, is_trunk), 45.0)
    },
    Crash {
        name: "trunk",
        reason: "hit a tree",
        ..charge("verdant", |app| find(app, is_trunk), 6.0)
    },
    Crash {
        name: "cliff",
        reason: "hit a wall",
        ..charge("rime", |app| find(app, is_cliff_foot), 7.0)
    },
    Crash {
        name: "water",
        wreck: Wreck::Flooded,
        reason: "came down in water",
        ..fall("atoll", |app| find(app, is_deep), 3.0)
    },
    Crash {
        name: "lava",
        wreck: Wreck::Burned,
        reason: "burned",
        ..fall("cinder", |app| find(app, is_deep), 3.0)
    },
    Crash {
        name: "cave",
        from: Vec3::ZERO,
        velocity: Vec3::new(0.0, 30.0, 0.0),
        reason: "hit the roof",
        ..fall("dune", find_cave, 0.0)
    },
];

fn around(at: Vec3, reach: i32) -> impl Iterator<Item = Vec3> {
    span(IVec2::splat(-reach), IVec2::splat(reach))
        .map(move |step| at + step.as_vec2().extend(0.0).xzy())
}

fn skyline(ground: &VoxelQuery, at: Vec3) -> f32 {
    ground.column_reader()(at.xz().floor().as_ivec2()).skyline() as f32
}

pub fn is_plain(ground: &VoxelQuery, at: Vec3) -> bool {
    around(at, 6).all(|near| {
        (skyline(ground, near) - at.y).abs() <= 1.0 && ground.surface_at(near.xz()).level.is_none()
    })
}

fn is_trunk(ground: &VoxelQuery, at: Vec3) -> bool {
    let is_timber = |voxel: Voxel| voxel.is_solid() && voxel.material() == VoxelMaterial::Timber;
    (1..10_u8).all(|up| is_timber(ground.voxel(at + Vec3::Y * f32::from(up))))
        && ground.floor_under(at + 90.0 * Vec3::Y) > ground.firm_floor_under(at + 90.0 * Vec3::Y)
        && around(at - 8.0 * Vec3::X, 5)
            .all(|near| ground.surface_at(near.xz()).top as f32 <= at.y + 1.0)
}

fn is_cliff_foot(ground: &VoxelQuery, at: Vec3) -> bool {
    around(at + 9.0 * Vec3::X, 3).all(|near| ground.surface_at(near.xz()).top as f32 > at.y + 14.0)
        && around(at - 9.0 * Vec3::X, 7).all(|near| skyline(ground, near) < at.y + 3.0)
}

pub fn is_deep(ground: &VoxelQuery, at: Vec3) -> bool {
    around(at, 5)
        .all(|near| ground.is_liquid(near - 2.5 * Vec3::Y) && skyline(ground, near) == at.y)
}

/// A place in a cave with just room for the lander.
fn find_cave(app: &App) -> Vec3 {
    let room_under = |ground: &VoxelQuery, top: Vec3| {
        let is_open =
            |at: Vec3| [-3.0, 0.0].iter().all(|y| ground.voxel(at + Vec3::Y * *y) == Voxel::AIR);
        let is_room = |&at: &Vec3| {
            is_open(at) && around(at, 4).all(is_open) && around(at + 5.0 * Vec3::Y, 2).all(is_open)
        };
        let has_cave = ground.column_reader()(top.xz().floor().as_ivec2()).hollow != 0;
        (10..60_u8)
            .map(|depth| top - Vec3::Y * f32::from(depth))
            .take_while(|_| has_cave)
            .find(is_room)
    };
    let top = find(app, |ground, top| room_under(ground, top).is_some());
    room_under(app.world().resource::<Ground>(), top).unwrap()
}

/// The top of the ground or the liquid, at the first place that will do.
#[track_caller]
pub fn find(app: &App, is_target: impl Fn(&VoxelQuery, Vec3) -> bool) -> Vec3 {
    let (ground, world) =
        (app.world().resource::<Ground>(), app.world().resource::<GeneratedWorld>());
    let reach = world.layout.size.min_element() as i32 / 2 - 120;
    // Block by block, which keeps the columns in their cache.
    let blocks = span(IVec2::splat(-reach / 64), IVec2::splat(reach / 64));
    let places =
        blocks.flat_map(|block| span(64 * block, 64 * block + 63)).map(|at| at.as_vec2() + 0.5);
    let mut tops = places.map(|at| at.extend(ground.surface_at(at).surface() as f32).xzy());
    tops.find(|&top| is_target(ground, top)).expect("the world has no such place")
}

pub fn put(app: &mut App, position: Vec3, velocity: Vec3, controls: Controls) {
    *lander::<Transform>(app) = Transform::from_translation(position);
    *lander::<Velocity>(app) = Velocity::linear(velocity);
    let motion = crate::flight::Motion { position, velocity, ..default() };
    *lander::<ActorMotion>(app) = ActorMotion::new(motion);
    lander::<LanderControls>(app).0 = controls;
}

impl Crash {
    pub fn stage(&self, app: &mut App) {
        let target = (self.target)(app);
        put(app, target + self.from, self.velocity, Controls::level(0.0));
    }
}

pub fn flying_on(planet: &str) -> App {
    let mut app = headless_app(());
    send(&mut app, Intent::Jump(test_recipe(planet, SEED, 2048, &[]).into()));
    run_to(&mut app, Phase::OnPlanet);
    app
}

fn pad(app: &App) -> Vec3 {
    app.world().resource::<GeneratedWorld>().sites[0].position() + Vec3::Y * STANCE
}

fn damage(app: &mut App) -> Damage {
    lander::<LanderDamage>(app).0
}

#[test]
fn each_kind_of_crash_names_its_cause_and_a_fire_throws_rigid_pieces_that_come_to_rest() {
    for crash in ALL {
        let (mut app, name) = (flying_on(crash.planet), crash.name);
        crash.stage(&mut app);
        let verdict = verdict(&mut app);
        assert!(
            verdict.reason.starts_with(crash.reason) && verdict.grade == 'F',
            "{name}: {verdict:?}"
        );
        tick(&mut app, 20);
        assert_eq!(*lander::<Wreck>(&mut app), crash.wreck, "{name}");
        let pieces = if crash.wreck.is_blown_up() { Piece::all().count() } else { 0 };
        assert_eq!(count::<RigidBody>(&mut app), 1 + pieces, "{name}");

        let mut loose = app.world_mut().query_filtered::<&ActorMotion, With<LoosePiece>>();
        let spinning = loose.iter(app.world()).filter(|piece| piece.current.spin.length() > 0.3);
        assert!(2 * spinning.count() >= pieces, "{name}");
        tick(&mut app, 64 * 25);
        let ground = app.world().resource::<Ground>();
        for ActorMotion { current: piece, .. } in loose.iter(app.world()) {
            let is_sunk = [0.5, 4.0]
                .iter()
                .all(|lift| ground.voxel(piece.position + Vec3::Y * *lift).is_firm());
            assert!(piece.velocity.length() < 2.0 && !is_sunk, "{name}: {piece:?}");
        }
        send(&mut app, Intent::Retry);
        assert_eq!(count::<RigidBody>(&mut app), 1);
    }
}

#[test]
fn a_hard_touchdown_is_a_crash_that_bends_or_snaps_a_leg_and_the_craft_can_limp_on() {
    for (sink, worst) in [(4.0, LegState::Sound), (5.5, LegState::Bent), (8.5, LegState::Snapped)] {
        let mut app = flying_on("dune");
        let pad = pad(&app);
        put(&mut app, pad + 0.1 * Vec3::Y, sink * Vec3::NEG_Y, Controls::level(0.0));
        let outcome = if worst == LegState::Sound { Outcome::Landed } else { Outcome::Crashed };
        assert_eq!(verdict(&mut app).outcome, outcome);
        tick(&mut app, 500);
        assert_eq!(damage(&mut app).legs().into_iter().max(), Some(worst), "{sink}");
        assert_eq!(count::<LoosePiece>(&mut app) > 0, worst == LegState::Snapped);
        assert!(count::<Wreck>(&mut app) == 0 && has_verdict(&app));

        lander::<LanderControls>(&mut app).0 = Controls { climb: 1.0, ..default() };
        run_until(&mut app, |app| !has_verdict(app));
        *lander::<Pilot>(&mut app) = Pilot::Autopilot;
        let hop = verdict(&mut app);
        assert!(
            hop.outcome == Outcome::Landed && lander::<FlightRecord>(&mut app).hopped_at.is_some(),
            "{sink}: {hop:?}"
        );
        // It makes for the next site only once it has landed at this one.
        assert_eq!(
            (hop.site, hop.damage > 0.0),
            (usize::from(worst == LegState::Sound), worst != LegState::Sound)
        );
    }
}

#[test]
fn a_scrape_dents_and_is_a_crash_only_if_the_craft_stays_down() {
    for flies_on in [true, false] {
        let mut app = flying_on("dune");
        let pad = pad(&app);
        put(&mut app, pad + 0.1 * Vec3::Y, Vec3::new(4.0, -1.0, 0.0), Controls::level(0.0));
        tick(&mut app, 20);
        if flies_on {
            lander::<LanderControls>(&mut app).0 = Controls { climb: 0.3, ..default() };
            tick(&mut app, 300);
            *lander::<Pilot>(&mut app) = Pilot::Autopilot;
        }
        let verdict = verdict(&mut app);
        assert!(verdict.damage > 0.0 && verdict.damage < 0.1, "{verdict:?}");
        assert!(
            verdict.reason.starts_with(if flies_on { "at rest" } else { "horizontal speed 4.0" }),
            "{verdict:?}"
        );
    }
}

#[test]
fn a_knock_on_a_roof_weakens_a_thruster_and_one_on_a_cliff_holes_the_tank() {
    let mut app = flying_on("dune");
    let cave = find_cave(&app);
    let roof = app.world().resource::<Ground>().roof_over(cave, 20.0).unwrap();
    put(&mut app, cave.with_y(roof - 4.5), 6.5 * Vec3::Y, Controls::level(0.3));
    tick(&mut app, 30);
    assert!(
        damage(&mut app).torque_share() < 1.0 && count::<Wreck>(&mut app) == 0,
        "{:?}",
        damage(&mut app)
    );

    let mut app = flying_on("rime");
    let [sound, holed] = [false, true].map(|is_knocked| {
        send(&mut app, Intent::Retry);
        let start = lander::<Transform>(&mut app).translation;
        if is_knocked {
            let position = find(&app, is_cliff_foot) + Vec3::new(-3.0, 9.0, 0.0);
            put(&mut app, position, Vec3::new(8.0, 2.0, 0.0), Controls::level(0.3));
            run_until(&mut app, |app| damage(app).is_holed || has_verdict(app));
            assert!(!has_verdict(&app) && count::<Wreck>(&mut app) == 0);
        }
        put(&mut app, start, Vec3::ZERO, Controls::default());
        let before = lander::<Engine>(&mut app).tank.left;
        tick(&mut app, 640);
        before - lander::<Engine>(&mut app).tank.left
    });
    assert!(holed > 1.25 * sound, "{holed} {sound}");
}

#[test]
fn brushing_a_wall_on_the_way_down_dents_but_is_no_touchdown() {
    let mut app = flying_on("dune");
    let pad = pad(&app);
    let wall = (
        Collider::cuboid(1.0, 60.0, 30.0),
        Transform::from_translation(pad + Vec3::new(4.6, 100.0, 0.0)),
    );
    app.world_mut().spawn(wall);
    put(
        &mut app,
        pad + 140.0 * Vec3::Y,
        Vec3::new(3.5, -14.0, 0.0),
        Controls { climb: -1.0, ..default() },
    );
    for _ in 0..128 {
        app.update();
        assert!(!lander::<Instruments>(&mut app).is_down && !has_verdict(&app));
    }
    assert!(
        damage(&mut app).total() > 0.0 && count::<Wreck>(&mut app) == 0,
        "{:?}",
        damage(&mut app)
    );
}

#[test]
fn a_crash_that_is_flown_out_of_can_still_be_rewound_and_a_lost_foot_does_not_fall_twice() {
    let mut app = flying_on("dune");
    lander::<LanderControls>(&mut app).0 = Controls::default();
    lander::<LanderDamage>(&mut app).strain[2] = 1.0;
    tick(&mut app, 64 * 12);
    assert_eq!(count::<LoosePiece>(&mut app), 1);
    let pad = pad(&app);
    put(&mut app, pad + 0.1 * Vec3::Y, 6.0 * Vec3::NEG_Y, Controls { climb: 1.0, ..default() });
    assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    run_until(&mut app, |app| !has_verdict(app));
    send(&mut app, Intent::Rewind);
    assert!(
        lander::<FlightRecord>(&mut app).was_rewound
            && lander::<Instruments>(&mut app).altitude > 200.0
    );
    assert_eq!((damage(&mut app).legs()[2], count::<LoosePiece>(&mut app)), (LegState::Snapped, 0));
}

#[test]
fn heat_builds_up_over_lava_and_fades_away_from_it() {
    let mut app = flying_on("cinder");
    let low = find(&app, is_deep) + Vec3::Y * (STANCE + 3.0);
    put(&mut app, low, Vec3::ZERO, Controls::default());
    tick(&mut app, 64 * 5);
    let heat = damage(&mut app).heat;
    assert!((0.3..0.8).contains(&heat), "{heat}");
    put(&mut app, low + 60.0 * Vec3::Y, Vec3::ZERO, Controls::default());
    tick(&mut app, 64 * 5);
    assert!(damage(&mut app).heat < heat - 0.2);
    put(&mut app, low, Vec3::ZERO, Controls::default());
    assert_eq!(verdict(&mut app).outcome, Outcome::Burned);
}

#[test]
fn leaves_give_way_and_slow_the_craft_without_harming_it() {
    let mut app = flying_on("verdant");
    let is_crown = |ground: &VoxelQuery, at: Vec3| {
        let top = at.with_y(skyline(ground, at));
        top.y > at.y + 12.0
            && around(top - 1.5 * Vec3::Y, 1).all(|near| ground.is_in_leaves(near))
            && around(top + 9.0 * Vec3::Y, 14)
                .all(|near| ground.firm_floor_under(near) < top.y - 2.5)
    };
    let crown = find(&app, is_crown);
    let top = skyline(app.world().resource::<Ground>(), crown);
    let [through, over] = [0.6, 30.0].map(|lift| {
        let hover = lander::<Instruments>(&mut app).hover_throttle();
        put(
            &mut app,
            crown.with_y(top + lift) - 9.0 * Vec3::X,
            18.0 * Vec3::X,
            Controls::level(hover),
        );
        tick(&mut app, 60);
        lander::<ActorMotion>(&mut app).current.velocity.x
    });
    assert!(through > 5.0 && through < over - 0.7, "{through} {over}");
    assert_eq!(damage(&mut app), Damage::default());
}

#[test]
fn a_rewind_goes_back_ten_seconds_or_to_when_there_was_still_fuel() {
    let mut app = flying_on("dune");
    lander::<LanderControls>(&mut app).0 = Controls::default();
    send(&mut app, Intent::Rewind);
    assert!(!lander::<FlightRecord>(&mut app).was_rewound);
    lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
    let (crash, descent) = (verdict(&mut app), lander::<FlightRecord>(&mut app).descent.clone());
    app.world_mut().write_message(Intent::Rewind);
    app.update();
    let record = lander::<FlightRecord>(&mut app).clone();
    assert!(
        record.was_rewound && (crash.seconds - record.seconds - 10.1).abs() < 0.2,
        "{}",
        record.seconds
    );
    let then = descent[record.descent.len() - 1].situation.motion;
    assert!(lander::<ActorMotion>(&mut app).current.position.distance(then.position) < 1.0);
    assert!(count::<LoosePiece>(&mut app) == 0 && app.world().resource::<Scorches>().is_empty());

    lander::<LanderControls>(&mut app).0 = Controls::default();
    assert!(verdict(&mut app).advice.starts_with("The tank ran dry"));
    send(&mut app, Intent::Rewind);
    assert!(lander::<Instruments>(&mut app).hover_seconds() > 25.0);
    *lander::<Pilot>(&mut app) = Pilot::Autopilot;
    tick(&mut app, 64);
    send(&mut app, Intent::Retry);
    assert!(!lander::<FlightRecord>(&mut app).was_rewound);
}
