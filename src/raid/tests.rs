//! The rules of going on foot, without Bevy.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    DroneKind,
    aiming::{Target, helped_target},
    awareness::{Alertness, Awareness},
    bolt_tool::BoltTool,
    footing,
    gait::{FootControls, Gait, RUN_SPEED, Surroundings},
    garrison::Garrison,
    roaming::WalkQuery,
    score::Tally,
    suit::{FULL_SHIELD, SOUND_SUIT, Suit},
};
use crate::{SiteKind, flight::Difficulty, voxel::VoxelQuery, worldgen::test_recipe};

const TICK: f32 = 1.0 / 64.0;

fn on_land() -> Surroundings {
    Surroundings { pull: 8.0, ..Surroundings::default() }
}

/// The greatest height that holding jump reaches from level ground.
fn apex(mut gait: Gait, around: Surroundings) -> f32 {
    let (controls, mut height) = (FootControls { jump: true, ..Default::default() }, 0.0);
    while gait.velocity.y >= 0.0 {
        gait.accelerate(&controls, around, TICK);
        (gait.is_grounded, height) = (false, height + gait.velocity.y * TICK);
    }
    height
}

#[test]
fn the_jetpack_lifts_less_with_a_relic_and_not_at_all_with_no_fuel() {
    let mut ready = Gait::default();
    ready.is_grounded = true;
    let free = apex(ready, on_land());
    let laden = apex(ready, Surroundings { is_laden: true, ..on_land() });
    assert!(free > 12.0 && laden > 6.0 && laden < 0.7 * free, "{free} {laden}");

    let mut empty = Gait::default();
    empty.fuel = 0.0;
    let mut idle = empty;
    for _ in 0..200 {
        empty.accelerate(&FootControls { jump: true, ..Default::default() }, on_land(), TICK);
        idle.accelerate(&FootControls::default(), on_land(), TICK);
    }
    assert_eq!((empty, empty.fuel), (idle, 0.0));
    empty.is_grounded = true;
    (0..128).for_each(|_| empty.accelerate(&FootControls::default(), on_land(), TICK));
    assert_eq!(empty.fuel, 1.0);
}

#[test]
fn water_slows_a_run_and_its_current_carries_the_astronaut() {
    let settled = |travel, depth| {
        let (mut gait, controls) = (Gait::default(), FootControls { travel, ..Default::default() });
        let around = Surroundings { depth, current: Vec2::new(0.0, 2.0), ..on_land() };
        (0..64).for_each(|_| gait.accelerate(&controls, around, TICK));
        gait.velocity.xz()
    };
    assert_eq!(settled(Vec2::X, 0.0), Vec2::X * RUN_SPEED);
    assert_eq!(settled(Vec2::X, 1.0), Vec2::new(0.5 * RUN_SPEED, 2.0));
}

#[test]
fn the_shield_recharges_only_in_cover_and_the_suit_never() {
    let mut suit = Suit::default();
    suit.take(FULL_SHIELD + 30.0);
    let hurt = (suit.shield, suit.integrity);
    assert_eq!(hurt, (0.0, SOUND_SUIT - 30.0));
    (0..640).for_each(|_| suit.rest(false, TICK));
    assert_eq!((suit.shield, suit.integrity), hurt);
    (0..640).for_each(|_| suit.rest(true, TICK));
    assert_eq!((suit.shield, suit.integrity), (FULL_SHIELD, hurt.1));
}

#[test]
fn blows_that_come_together_count_as_one() {
    let mut suit = Suit::default();
    (0..3).for_each(|_| suit.take_blow(20.0));
    suit.rest(false, 1.0);
    suit.take_blow(20.0);
    assert_eq!(suit.shield, FULL_SHIELD - 40.0);
}

#[test]
fn the_bolt_tool_overheats_under_a_held_trigger_and_then_recovers() {
    let mut tool = BoltTool::default();
    let shots: Vec<_> = (0..320).filter(|_| tool.run(true, TICK)).collect();
    let pauses: Vec<_> = shots.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let first_long = pauses.iter().position(|&ticks| ticks > 64);
    assert_eq!(first_long, Some(11), "{pauses:?}");
}

#[test]
fn a_drone_goes_from_calm_to_searching_to_hunting_and_back() {
    let (mut awareness, mut states) = (Awareness::default(), Vec::new());
    for tick in 0..64 * 20 {
        awareness.watch(Vec3::ZERO, (tick < 128).then_some(Vec3::X * 15.0), TICK);
        states.push(awareness.alertness);
    }
    states.dedup();
    use Alertness::*;
    assert_eq!(states, [Calm, Searching, Hunting, Searching, Calm]);
}

#[test]
fn only_a_warden_deflects_and_not_from_behind_or_above() {
    let deflects = |kind: DroneKind, toward| kind.deflects(Vec3::X, toward);
    assert!(deflects(DroneKind::Warden, Vec3::new(5.0, 1.0, 4.0)));
    assert!(!deflects(DroneKind::Warden, Vec3::new(-1.0, 0.0, 4.0)));
    assert!(!deflects(DroneKind::Warden, Vec3::new(3.0, 3.0, 0.0)));
    assert!(!deflects(DroneKind::Sentry, Vec3::X));
}

#[test]
fn a_led_bolt_meets_its_target_and_aim_help_takes_only_one_near_the_crosshair() {
    let target = Target { centre: Vec3::X * 20.0, velocity: Vec3::Z * 7.0, radius: 0.5 };
    let aim = target.lead(Vec3::ZERO, 22.0);
    let later = Target { centre: target.centre + target.velocity * aim.length() / 22.0, ..target };
    assert!(later.distance_along(Vec3::ZERO, aim.normalize()).is_some());
    assert_eq!(target.distance_along(Vec3::ZERO, Vec3::X), Some(19.5));
    assert_eq!(target.distance_along(Vec3::ZERO, Vec3::NEG_X), None);
    let helped =
        |aside| helped_target(Vec3::ZERO, Vec3::new(20.0, 0.0, aside), [later, target].into_iter());
    assert_eq!((helped(2.0), helped(-4.0)), (Some(target), None));
}

#[test]
fn time_harm_and_sightings_each_cost_points_and_a_lair_pays_more() {
    let clean = Tally { seconds: 30.0, ..Tally::default() };
    let total = |tally: Tally, damage, site| tally.card(damage, site).total();
    assert_eq!(
        [SiteKind::Temple, SiteKind::Lair].map(|site| total(clean, 0.0, site)),
        [1000, 1500]
    );
    for (tally, damage) in [
        (Tally { seconds: 120.0, ..clean }, 0.0),
        (Tally { harm: 40.0, ..clean }, 0.0),
        (Tally { sightings: 1, ..clean }, 0.0),
        (clean, 0.2),
    ] {
        assert!(total(tally, damage, SiteKind::Temple) < 950, "{tally:?}");
    }
}

#[test]
fn every_drone_is_posted_where_it_can_stand_and_harder_sites_have_more() {
    for (seed, planet) in (0..).zip(["verdant", "cinder", "atoll", "rime", "dune"]) {
        let world = Arc::new(test_recipe(planet, seed, 1400, &[]).generate().unwrap());
        let ground = VoxelQuery::new(world.clone());
        let walking = WalkQuery { world: &world, ground: &ground };
        let count = |site, difficulty| {
            let Garrison { relic, guards, reserves } =
                Garrison::of(walking, site, difficulty).unwrap();
            assert!(world.room_at(relic.floor().as_ivec3()).is_some_and(|room| room.is_inner));
            assert!(!ground.voxel(relic).is_solid(), "{planet} {site}");
            for post in guards.iter().chain(&reserves) {
                let feet = post.beat[0];
                let is_standing = ground.voxel(feet - 0.5 * Vec3::Y).is_firm();
                assert!(is_standing && footing::has_headroom(&ground, feet), "{planet}: {post:?}");
            }
            assert!(DroneKind::ALL.iter().all(|&kind| guards.iter().any(|post| post.kind == kind)));
            guards.len() + reserves.len()
        };
        let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
        assert!(levels.map(|level| count(1, level)).is_sorted_by(|a, b| a < b));
        assert!(count(1, Difficulty::Normal) < count(2, Difficulty::Normal));
        assert_eq!(Garrison::of(walking, 0, Difficulty::Normal), None);
    }
}
