use bevy_rapier3d::prelude::Velocity;

use super::*;
use crate::{
    flight::craft::{PADS, STANCE},
    worldgen::{columns::Tile, span},
};

/// At rest over the middle of the stretch of sand whose slope is nearest to `slope`.
pub fn over_sand(slope: f32, height: f32) -> (App, Vec3) {
    let mut app =
        jumping_to("dune", 1, &["caves.amount=0", "rocks.density=0", "ground.cliff_slope=60"]);
    run_to(&mut app, Phase::OnPlanet);
    let at = loose_slope(app.world().resource::<GeneratedWorld>(), slope).unwrap();
    lander::<Transform>(&mut app).translation = at + Vec3::Y * (STANCE + height);
    lander::<Velocity>(&mut app).linear = Vec3::ZERO;
    (app, at)
}

/// Pours a square of sand straight onto the ground.
fn heap(app: &mut App, centre: Vec3, reach: i32, grains: i32) {
    app.world_mut().write_message(GroundRequest::edit(move |sand| {
        for column in span(IVec2::splat(-reach), IVec2::splat(reach)) {
            let place = centre + column.as_vec2().extend(0.0).xzy();
            sand.pour(place.with_y(-9000.0), grains, Tile::Sand);
        }
    }));
}

fn sand(app: &App) -> &SandSimulation {
    app.world().resource()
}

#[test]
fn a_normal_landing_scours_and_scorches_the_sand_and_stays_level() {
    let (mut app, at) = over_sand(0.0, 25.0);
    assert!(sand(&app).is_at_rest() && sand(&app).edits.areas().len() == 0);
    lander::<LanderControls>(&mut app).0 = Controls { climb: -1.0, ..default() };
    assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
    assert!(
        lander::<ActorMotion>(&mut app).current.tilt() < 8.0 && sand(&app).edits.areas().len() > 0
    );
    let mark = app.world().resource::<Scorches>()[0];
    assert!(mark.centre.distance(at) < 1.5 && mark.darkness > 0.1, "{} {at}", mark.centre);
}

#[test]
fn the_lander_rests_on_ground_that_was_heaped_under_it() {
    let (mut app, at) = over_sand(0.0, 30.0);
    heap(&mut app, at, 12, 28);
    lander::<LanderControls>(&mut app).0 = Controls { climb: -1.0, ..default() };
    assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
    let now = lander::<ActorMotion>(&mut app).current;
    assert!((now.feet() - at.y - 3.5).abs() < 0.7, "{now:?} {at}");
    let gap = |pad: Vec3| {
        let pad = now.position + now.rotation * pad;
        (pad.y - 0.4 - sand(&app).edits.surface_under(pad).unwrap()).abs()
    };
    assert!(PADS.map(gap).iter().filter(|&&gap| gap < 0.25).count() >= 3);
}

#[test]
fn touching_a_slip_face_sets_off_a_slide_and_touching_a_gentle_slope_does_not() {
    let [gentle, steep] = [0.3, 0.72].map(|slope| {
        let (mut app, _) = over_sand(slope, 3.5);
        lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
        run_until(&mut app, |app| !sand(app).is_at_rest());
        assert!(lander::<Legs>(&mut app).touches());
        let step = |_| {
            tick(&mut app, 4);
            sand(&app).moving
        };
        let moved: u64 = (0..8).map(step).sum();
        // A wreck's crater would set it off as well.
        assert_eq!(count::<Wreck>(&mut app), 0);
        moved
    });
    // Each pad smooths about 20 grains' worth of steps wherever it lands.
    assert!(gentle < 120 && steep > 300, "{gentle} {steep}");
}

#[test]
fn a_wreck_does_not_bounce_away_down_a_slope() {
    for (slope, height) in [(0.2, 130.0), (0.0, 20.0), (0.1, 60.0), (0.3, 400.0)] {
        let (mut app, at) = over_sand(slope, height);
        lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
        assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
        for _ in 0..40 {
            tick(&mut app, 16);
            let wreck = lander::<ActorMotion>(&mut app).current.position - at;
            assert!(wreck.xz().length() < 7.0 && wreck.y < STANCE + 3.0, "{height}: {wreck}");
        }
    }
}

#[test]
fn moving_sand_neither_throws_nor_swallows_the_lander() {
    // The slope, the drop, and then a heap: how far aside, its reach and its depth in grains.
    for case @ (slope, height, aside, reach, grains) in [
        (0.72, 3.5, 0.0, 0, 0),
        (0.72, 7.0, 0.0, 15, 40),
        (0.0, 0.3, 0.0, 15, 8),
        (0.0, 0.3, 4.0, 3, 30),
        (0.0, 0.3, 12.0, 7, 80),
    ] {
        let (mut app, at) = over_sand(slope, height);
        lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
        heap(&mut app, at + Vec3::X * aside, reach, grains);
        for _ in 0..200 {
            tick(&mut app, 4);
            let now = lander::<ActorMotion>(&mut app).current;
            // The legs lengthen no faster than this.
            assert!(now.velocity.y < 1.5 && !is_buried(&mut app, 1.0), "{case:?}: {now:?}");
        }
    }
}

#[test]
fn a_slide_carries_the_lander_the_same_way_every_time() {
    let [first, second] = [(); 2].map(|()| {
        let (mut app, at) = over_sand(0.72, 9.0);
        heap(&mut app, at, 15, 40);
        lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
        let watch = |_| {
            tick(&mut app, 16);
            (lander::<ActorMotion>(&mut app).current.position, sand(&app).moving)
        };
        (0..48).map(watch).collect::<Vec<_>>()
    });
    assert!(first == second && first[20].1 > 100, "{first:?}");
}

#[test]
fn a_wreck_lies_in_its_crater_and_a_retry_restores_the_ground() {
    let (mut app, at) = over_sand(0.0, 200.0);
    lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
    assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    tick(&mut app, 1000);
    let floor = sand(&app).edits.surface_under(at).unwrap();
    assert!(
        floor < at.y - 3.0 && lander::<ActorMotion>(&mut app).current.feet() < at.y - 1.5,
        "{floor} {at}"
    );
    send(&mut app, Intent::Retry);
    assert!(
        sand(&app).edits.surface_under(at).is_none()
            && app.world().resource::<Scorches>().is_empty()
    );
}

#[test]
fn a_tilted_engine_scorches_the_ground_that_it_points_at() {
    let (mut app, at) = over_sand(0.0, 10.0);
    lander::<Transform>(&mut app).rotation = Quat::from_rotation_z(0.9);
    lander::<LanderControls>(&mut app).0 = Controls::level(1.0);
    tick(&mut app, 8);
    let mark = app.world().resource::<Scorches>()[0].centre;
    let top = app.world().resource::<GeneratedWorld>().column_at(mark.xz()).top as f32;
    assert!(mark.x - at.x > 14.0 && (mark.y - top).abs() < 0.5, "{mark} {at} {top}");
}
