//! The astronaut, with no drones about.

use rand::RngExt;

use super::{gauge::length, *};
use crate::{
    flight::ending::{Ending, Injury},
    raid::{
        footing,
        gait::FootControls,
        roaming::WalkQuery,
        suit::{FULL_SHIELD, SOUND_SUIT},
    },
    voxel::{VoxelQuery, sand::Sand},
    worldgen::{RandomStream, columns::Tile, span},
};

pub const PLANETS: [&str; 5] = ["verdant", "cinder", "atoll", "rime", "dune"];

pub fn press_use(app: &mut App) {
    lander::<UseButton>(app).0 = true;
    tick(app, 3);
}

/// Waits for the landing, climbs out, and waits for the ground.
pub fn climb_out(app: &mut App) {
    run_until(app, |app| *lander::<InReach>(app) == InReach::Hatch);
    press_use(app);
    run_until(app, |app| lander::<Walker>(app).is_grounded);
}

pub fn standing_at(planet: &str, seed: u64, site: usize) -> App {
    let mut app = jumping_to(planet, seed, &[]);
    app.insert_resource(FlightPlan { site, start: Start::Drop(3.0), ..autopilot() });
    run_to(&mut app, Phase::OnPlanet);
    climb_out(&mut app);
    app
}

pub fn feet(app: &mut App) -> Vec3 {
    lander::<Walker>(app).feet
}

/// Puts the astronaut there, at rest.
pub fn put(app: &mut App, feet: Vec3) {
    *lander::<Walker>(app) = Walker { feet, ..default() };
    lander::<ActorMotion>(app).current.position = feet + Vec3::Y;
    hold(app, default(), 2);
}

pub fn hold(app: &mut App, controls: FootControls, ticks: usize) {
    lander::<AstronautControls>(app).0 = controls;
    tick(app, ticks);
}

pub fn world_and_ground(app: &App) -> (GeneratedWorld, VoxelQuery) {
    let world = app.world().resource::<GeneratedWorld>().clone();
    (world, VoxelQuery::clone(app.world().resource::<Ground>()))
}

/// The first of many places on the ground that `suits`.
pub fn find(app: &App, suits: impl Fn(&VoxelQuery, Vec3) -> bool) -> Vec3 {
    let (_, ground) = world_and_ground(app);
    let places = span(IVec2::splat(-70), IVec2::splat(70)).map(|at| 9.0 * at.as_vec2() + 0.5);
    let mut floors = places.map(|at| at.extend(ground.surface_at(at).top as f32).xzy());
    floors.find(|&at| suits(&ground, at)).unwrap()
}

pub fn is_level_sand(ground: &VoxelQuery, at: Vec3) -> bool {
    let column = ground.surface_at(at.xz());
    column.tile == Tile::Sand
        && column.slope < 0.05
        && column.shore > 20.0
        && footing::has_headroom(ground, at)
}

pub fn parked<C: Component + Clone>(app: &mut App) -> C {
    let mut landers = app.world_mut().query_filtered::<&C, With<PlayerLander>>();
    landers.single(app.world()).unwrap().clone()
}

#[test]
fn the_player_climbs_out_only_after_a_landing_and_finds_the_lander_as_it_was_left() {
    let mut app = jumping_to("verdant", 1, &[]);
    app.insert_resource(FlightPlan { start: Start::Drop(20.0), ..autopilot() });
    run_to(&mut app, Phase::OnPlanet);
    press_use(&mut app);
    assert_eq!(count::<Astronaut>(&mut app), 0);
    let judged = verdict(&mut app);
    let state =
        |app: &mut App| (lander::<ActorMotion>(app).current.position, lander::<Engine>(app).tank);
    let before = state(&mut app);
    climb_out(&mut app);
    assert_eq!(planet_phase(&app), Some(PlanetPhase::OnFoot));

    let (start, away) = (feet(&mut app), (feet(&mut app) - before.0).xz().normalize());
    hold(&mut app, FootControls { travel: away, ..default() }, 96);
    press_use(&mut app);
    assert!(feet(&mut app).distance(start) > 9.0 && count::<Astronaut>(&mut app) == 1);
    hold(&mut app, FootControls { travel: -away, ..default() }, 100);
    press_use(&mut app);
    assert_eq!((count::<Astronaut>(&mut app), verdict(&mut app)), (0, judged));
    let after = state(&mut app);
    assert!(after.0.distance(before.0) < 0.05 && after.1 == before.1, "{before:?} {after:?}");
}

/// The drones' way of walking, which uses no collider, says where there is a way.
#[test]
fn the_astronaut_runs_up_and_down_voxels_without_a_snag_or_a_jolt() {
    let (mut rng, mut climbed) = (RandomStream::new(0, "runs").rng(), 0.0);
    for planet in PLANETS {
        let mut app = standing_at(planet, 2, 1);
        let ((world, ground), mut runs) = (world_and_ground(&app), 0);
        let walking = WalkQuery { world: &world, ground: &ground };
        while runs < 25 {
            let at = world.sites[1].centre()
                + Vec2::from_angle(rng.random_range(0.0..6.3)) * rng.random_range(20.0..120.0);
            let start = at.extend(ground.surface_at(at).top as f32).xzy();
            let way = Vec2::from_angle(rng.random_range(0.0..6.3));
            let is_open = |aside: f32| {
                let from = walking.foothold(start, at + aside * way.perp());
                from.is_some_and(|from| {
                    walking.walk_straight(from, way, 10).xz().distance(from.xz()) > 9.9
                })
            };
            if ![-0.5, 0.0, 0.5].into_iter().all(is_open) || ground.surface_at(at).shore < 15.0 {
                continue;
            }
            runs += 1;
            put(&mut app, start.with_y(footing::floor(&ground, start)));
            for _ in 0..150 {
                hold(&mut app, FootControls { travel: way, ..default() }, 1);
                let &ActorMotion { previous, current } = &*lander::<ActorMotion>(&mut app);
                let rise = current.position.y - previous.position.y;
                assert!(rise.abs() < 0.55, "{planet}: a jolt of {rise} m at {}", current.position);
                climbed += rise.max(0.0);
                if (feet(&mut app) - start).xz().dot(way) > 9.0 {
                    break;
                }
            }
            let end = feet(&mut app);
            assert!(
                (end - start).xz().dot(way) > 9.0,
                "{planet}: from {start} along {way}, only to {end}"
            );
        }
    }
    assert!(climbed > 60.0, "{climbed}");
}

#[test]
fn the_astronaut_drops_into_a_fresh_crater_and_rises_with_sand_that_is_poured_on_them() {
    let mut app = standing_at("dune", 0, 0);
    let at = find(&app, is_level_sand);
    put(&mut app, at);
    let mut height_after = |edit: fn(&mut Sand, Vec3)| {
        app.world_mut().write_message(GroundRequest::edit(move |sand| edit(sand, at)));
        for _ in 0..500 {
            app.update();
            let feet = feet(&mut app);
            assert!(feet.y > at.y - 5.0 && feet.xz().distance(at.xz()) < 3.0, "{feet}");
        }
        let (feet, (_, ground)) = (feet(&mut app), world_and_ground(&app));
        assert!(lander::<Walker>(&mut app).is_grounded && footing::has_headroom(&ground, feet));
        feet.y - at.y
    };
    assert!(height_after(|sand, at| sand.crater(at, 4.0)) < -1.0);
    let pour = |sand: &mut Sand, at: Vec3| {
        for aside in span(IVec2::splat(-6), IVec2::splat(6)) {
            sand.pour(at + aside.as_vec2().extend(9.0).xzy(), 60, Tile::Sand);
        }
    };
    assert!(height_after(pour) > 1.0);
}

#[test]
fn the_edge_of_the_world_turns_the_astronaut_back() {
    let mut app = standing_at("dune", 0, 0);
    let (world, ground) = world_and_ground(&app);
    let at = Vec2::new(0.5 * world.size()[0] as f32 - 8.0, 0.5);
    put(&mut app, at.extend(ground.surface_at(at).top as f32).xzy());
    let mut was_turned = false;
    for _ in 0..640 {
        hold(&mut app, FootControls { travel: Vec2::X, jump: true, ..default() }, 1);
        was_turned |= lander::<Walker>(&mut app).turning_back > 0.0;
        assert!(world.layout.beyond_edge(feet(&mut app).xz()) < 0.0);
    }
    assert!(was_turned);
}

#[test]
fn lava_and_a_long_fall_kill_and_the_retry_starts_from_the_landing() {
    let mut app = standing_at("cinder", 0, 0);
    let pad = app.world().resource::<GeneratedWorld>().sites[0].position();
    let lava = find(&app, |ground, at| {
        ground.is_liquid(at + 0.5 * Vec3::Y) && ground.surface_at(at.xz()).shore < -4.0
    });
    put(&mut app, pad + Vec3::new(9.0, 0.0, 0.0));
    hold(&mut app, FootControls { jump: true, ..default() }, 160);
    hold(&mut app, default(), 128);
    assert!(
        lander::<Walker>(&mut app).is_grounded
            && lander::<AstronautSuit>(&mut app).shield == FULL_SHIELD
    );
    for (place, injury) in [(pad + Vec3::new(9.0, 90.0, 0.0), Injury::Fall), (lava, Injury::Lava)] {
        put(&mut app, place);
        run_until(&mut app, |app| has_verdict(app));
        assert_eq!(parked::<Verdict>(&mut app).reason, Ending::Died(injury).to_string());
        send(&mut app, Intent::Rewind);
        assert_eq!(count::<Astronaut>(&mut app), 0);
        assert!(lander::<Instruments>(&mut app).motion.position.distance(pad) < 5.0);
        climb_out(&mut app);
        assert_eq!(lander::<AstronautSuit>(&mut app).integrity, SOUND_SUIT);
    }
}

#[test]
fn bolts_chip_loose_ground_and_are_told_of_where_they_hit() {
    let mut app = standing_at("dune", 0, 0);
    let at = find(&app, is_level_sand);
    put(&mut app, at);
    let (aim, from) =
        (Vec3::new(4.0, -footing::SHOULDERS, 0.0).normalize(), at + Vec3::Y * footing::SHOULDERS);
    let expected = Vec3::from(world_and_ground(&app).1.raycast(from, aim, 20.0).unwrap().point);
    let hits = super::raids::events_while(&mut app, |app| {
        hold(app, FootControls { aim, fire: true, ..default() }, 8)
    });
    let hit = hits.iter().find(|event| matches!(event.kind, FightEventKind::GroundHit(_))).unwrap();
    assert!(hit.at.distance(expected) < 0.01, "{hit:?} {expected}");
    tick(&mut app, 40);
    assert!(app.world().resource::<Ground>().floor_under(expected + Vec3::Y) < expected.y);
}

/// Whether running and flying in some direction gets the astronaut 5 m away.
fn can_leave(app: &mut App) -> bool {
    let start = feet(app);
    (0..16_u8).any(|attempt| {
        let travel = Vec2::from_angle(2.4 * f32::from(attempt));
        [(false, 90), (true, 150)].into_iter().any(|(jump, ticks)| {
            (0..ticks / 10).any(|_| {
                *lander::<AstronautSuit>(app) = default();
                hold(app, FootControls { travel, jump, ..default() }, 10);
                feet(app).xz().distance(start.xz()) > 5.0
            })
        })
    })
}

/// At full length this is an hour of play. Every half minute it starts somewhere else, among
/// buildings or in the wild, and craters keep opening nearby.
#[test]
fn soak_of_random_input_never_gives_nan_a_fall_through_the_ground_or_a_trap() {
    let mut rng = RandomStream::new(0, "random input").rng();
    for (seed, planet) in (0..).zip(PLANETS) {
        let mut app = standing_at(planet, seed, 0);
        let world = app.world().resource::<GeneratedWorld>().clone();
        for round in 0..length(2, 24) {
            let reach = if round % 2 == 0 { 35.0 } else { 300.0 };
            let offset = Vec2::from(rng.random::<[f32; 2]>()) * 2.0 - 1.0;
            let at = (world.sites[round / 2 % 3].centre() + reach * offset).clamp_length_max(680.0);
            let top = app.world().resource::<Ground>().surface_at(at).top;
            put(&mut app, at.extend(top as f32).xzy());
            for _ in 0..60 {
                let [x, y, z] = rng.random::<[f32; 3]>().map(|share| 2.0 * share - 1.0);
                let (travel, aim) = (Vec2::new(x, z).normalize(), Vec3::new(z, y, x).normalize());
                let (jump, fire, near) =
                    (rng.random_bool(0.3), rng.random_bool(0.3), feet(&mut app) + aim);
                if rng.random_bool(0.03) {
                    app.world_mut()
                        .write_message(GroundRequest::edit(move |sand| sand.crater(near, 3.0)));
                }
                for _ in 0..32 {
                    *lander::<AstronautSuit>(&mut app) = default();
                    // The ground as the move finds it. Sand may land on the boots later in the tick.
                    let (before, (_, ground)) = (feet(&mut app), world_and_ground(&app));
                    hold(&mut app, FootControls { travel, aim, jump, fire }, 1);
                    let (after, velocity) = (feet(&mut app), lander::<Walker>(&mut app).velocity);
                    assert!(after.is_finite() && velocity.is_finite(), "{planet}: {before}");
                    let under = ground.firm_floor_under(after.with_y(before.y + 0.5));
                    assert!(
                        after.y >= under.min(before.y) - 0.01,
                        "{planet}: from {before} to {after}, through {under}"
                    );
                }
            }
            let spot = feet(&mut app);
            assert!(can_leave(&mut app), "{planet}: trapped at {spot}");
        }
    }
}
