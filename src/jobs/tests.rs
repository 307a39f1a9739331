use std::sync::Arc;

use glam::{Quat, Vec3, Vec3Swizzles};

use super::{daily::WorldOfTheDay, rescue::Refuge, run::Race, *};
use crate::{
    flight::{Motion, hazard::Hazard, rope::Rope, tests::length},
    raid::roaming::WalkQuery,
    voxel::VoxelQuery,
    worldgen::{DEFAULT_SIZE, World, test_recipe},
};

const PLANETS: [&str; 5] = ["verdant", "cinder", "atoll", "rime", "dune"];

fn world(planet: &str, seed: u64, size: u32, settings: &[&str]) -> Arc<World> {
    test_recipe(planet, seed, size, settings).generate().unwrap().into()
}

#[test]
fn soak_of_every_built_in_planet_has_a_safe_place_for_every_job() {
    let (mut refuges, mut lacking, mut hazards) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..length(5, 100) {
        let planet = PLANETS[seed % 5];
        let (world, places) = (world(planet, seed as u64, DEFAULT_SIZE, &[]), Places::default());
        let ground = VoxelQuery::new(world.clone());
        let walking = WalkQuery { world: &world, ground: &ground };
        for job in Job::ALL {
            let spots = match places.find(&world, job) {
                Some(Place::Site) => vec![],
                Some(Place::Depot(depot)) => depot.spots.into(),
                Some(Place::Course(course)) => vec![course.finish],
                Some(Place::Stranding(stranding)) => {
                    for person in stranding.people {
                        let parked = person.landing.position + Vec3::new(2.0, 0.0, -2.0);
                        assert!(person.way_to(walking, None, person.feet, parked).is_some());
                        refuges.push(person.refuge);
                    }
                    assert_eq!(stranding.people.iter().filter(|it| it.is_hurt).count(), 1);
                    stranding.people.map(|person| person.landing).into()
                }
                None => {
                    lacking.push((planet, seed, job));
                    vec![]
                }
            };
            for spot in spots {
                let hazard = Hazard::below(&world, &ground, spot.position + 60.0 * Vec3::Y);
                hazards.extend(hazard.map(|hazard| (planet, seed, spot, hazard)));
            }
        }
    }
    let kinds = [Refuge::CaveFloor, Refuge::Sandbar, Refuge::Ledge, Refuge::Clearing];
    let counts = kinds.map(|kind| refuges.iter().filter(|&&refuge| refuge == kind).count());
    println!("{kinds:?}: {counts:?}");
    assert_eq!((lacking, hazards), (vec![], vec![]));
    assert!(counts.iter().filter(|&&count| count > 0).count() >= length(3, 4));
}

#[test]
fn a_tiny_world_has_no_place_for_the_jobs_that_need_room() {
    let (world, places) = (world("verdant", 1, 128, &[]), Places::default());
    assert_eq!(places.has(Job::Run), None);
    let found = Job::ALL.map(|job| places.find(&world, job).is_some());
    assert_eq!((found, places.has(Job::Run)), ([true, false, false, false, true], Some(false)));
}

#[test]
fn a_run_follows_a_river_where_there_is_one() {
    for planet in ["verdant", "cinder"] {
        let (world, places) = (world(planet, 2, DEFAULT_SIZE, &[]), Places::default());
        let Some(Place::Course(course)) = places.find(&world, Job::Run) else { panic!() };
        assert!(course.gates.iter().all(|gate| world.column_at(gate.centre.xz()).level.is_some()));
    }
}

#[test]
fn a_gate_is_passed_only_forward_and_through_its_ring_and_a_skipped_one_is_missed() {
    let gate = |index: u8| Gate { centre: Vec3::X * 100.0 * f32::from(index), way: Vec3::X };
    let finish = gate(9).spot();
    let course = Course { start: Motion::default(), gates: (1..6).map(gate).collect(), finish };
    let mut race = Race::default();
    let mut cross = |index: u8, aside: f32, way: f32| {
        let at = gate(index).centre + Vec3::Z * aside;
        race.advance(&course, at - way * Vec3::X, at + way * Vec3::X, f32::from(index));
        (race.next, race.missed)
    };
    assert_eq!([cross(1, 0.0, -1.0), cross(1, 500.0, 1.0), cross(2, 30.0, 1.0)], [(0, 0); 3]);
    assert_eq!([cross(1, GATE_RADIUS, 1.0), cross(1, 0.0, 1.0)], [(1, 0); 2]);
    assert_eq!([cross(2, 30.0, 1.0), cross(5, 0.0, 1.0)], [(2, 1), (5, 3)]);
    assert!(race.has_missed_too_many(&course));
    let mut clean = Track::default();
    for seconds in (0..64_u8).map(|step| f32::from(step) / 8.0) {
        clean.record(seconds, &Motion { position: Vec3::X * 100.0 * seconds, ..Motion::default() });
    }
    assert_eq!(race.lead_over(&course, &clean), Some(-3.0 * run::PENALTY_SECONDS));
    assert_eq!(race.seconds(&course, 99.0), 5.0 + 3.0 * run::PENALTY_SECONDS);
}

#[test]
fn the_winch_takes_up_slack_stalls_on_a_stuck_load_and_the_rope_snaps_only_when_overloaded() {
    let (mut rope, tick) = (Rope { length: 12.0, strain: 0.0, strength: 1.0 }, 1.0 / 64.0);
    (0..640).for_each(|_| rope.wind(9.0, false, tick));
    assert!((9.0..9.3).contains(&rope.length));
    (0..640).for_each(|_| rope.wind(9.0, true, tick));
    assert!((8.9..9.0).contains(&rope.length));
    (0..640).for_each(|_| rope.wind(rope.length, true, tick));
    assert_eq!(rope.length, 6.0);

    (0..640).for_each(|_| rope.bear(40_000.0, tick));
    assert!(!rope.would_snap(5_000.0) && rope.would_snap(20_000.0));
    (0..64).for_each(|_| rope.bear(70_000.0, tick));
    assert!(rope.would_snap(0.0));
}

#[test]
fn a_track_gives_back_its_flight_between_poses_and_through_text() {
    let pose = |seconds: f32| Motion {
        position: Vec3::new(30.0 * seconds, 5.0, -2000.0),
        rotation: Quat::from_rotation_y(seconds),
        ..Motion::default()
    };
    let mut track = Track::default();
    (0..=640_u16).map(|tick| f32::from(tick) / 64.0).for_each(|at| track.record(at, &pose(at)));
    let read: Track = serde_json::from_str(&serde_json::to_string(&track).unwrap()).unwrap();
    let (position, rotation) = read.pose_at(3.3).unwrap();
    assert!(position.distance(pose(3.3).position) < 0.01);
    assert!(rotation.angle_between(pose(3.3).rotation) < 0.01);
    assert_eq!((read.seconds(), read.pose_at(10.1)), (10.0, None));
    assert!((read.seconds_nearest(Vec3::new(100.0, 9.0, -2000.0)).unwrap() - 3.333).abs() < 0.01);
    for bad in ["1 2 3", "nan 0 0 0 0 0 1", "0 0 0 0 0 0 0"] {
        assert!(serde_json::from_str::<Track>(&format!("[{bad:?}]")).is_err());
    }
}

#[test]
fn medals_go_by_par_and_a_month_of_days_brings_every_planet_with_every_job() {
    let medals = [801, 800, 799, 720, 600, 599].map(|score| Medal::of(score, 800));
    let [gold, silver, bronze] = Medal::ALL.map(Some);
    assert_eq!(medals, [gold, gold, silver, silver, bronze, None]);

    let days: Vec<_> = (1..=31).map(|day| WorldOfTheDay::on(2026, 12, day)).collect();
    let pairs: std::collections::BTreeSet<_> = days.iter().map(|it| (&it.planet, it.job)).collect();
    assert_eq!((pairs.len(), days[28].seed), (25, 20_261_229));
}
