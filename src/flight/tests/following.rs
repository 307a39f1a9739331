//! Assisted's terrain following, over real voxels.

use glam::{Quat, Vec2, Vec3};

use super::{
    trial::Trial,
    wind::{PLANETS, length, world},
};
use crate::flight::{Controls, Difficulty, assisted::bearing};

fn quartiles(mut values: Vec<f32>) -> [f32; 3] {
    values.sort_by(f32::total_cmp);
    [1, 2, 3].map(|quarter| values[quarter * values.len() / 4])
}

/// Sprints out from the sites. Returns the quartiles of its speed and of its height, and the share
/// of the runs that touched anything.
fn sprint(planet: &str, settings: &[&str]) -> ([f32; 3], [f32; 3], f32) {
    let (mut speeds, mut heights, mut touches) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..length(1, 4) {
        let world = world(planet, seed, settings);
        for run in 0..length(4, 12) {
            let mut trial = Trial::new(&world, run % 3, Difficulty::Easy).dropped_from(8.0);
            let facing =
                Quat::from_rotation_y(0.1 * run as f32 - bearing(&trial.motion, Vec3::ZERO));
            let touched = (0..length(20, 30)).any(|second| {
                // It weaves, and every other run holds the descent too, as a daring pilot would.
                let stick = Vec2::new([0.0, 0.6, 0.0, -0.6][second / 3 % 4], 1.0);
                let climb = -((run % 2) as f32);
                let flown = trial.hold(
                    Controls { stick, facing, sprint: 1.0, climb, ..Controls::default() },
                    1.0,
                );
                speeds.push(trial.motion.horizontal_speed());
                heights.push(trial.height_over_skyline());
                flown.is_err() || trial.judge.contact.is_some()
            });
            touches.push(f32::from(touched));
        }
    }
    let (speeds, heights) = (quartiles(speeds), quartiles(heights));
    let touched: f32 = touches.iter().sum();
    println!(
        "{planet} {settings:?}: {speeds:.0?} m/s, {heights:.0?} m up; {touched} of {} touched",
        touches.len()
    );
    (speeds, heights, touched / touches.len() as f32)
}

#[test]
fn soak_a_sprint_is_fast_on_every_planet_and_99_in_100_touch_nothing() {
    let sprints = PLANETS.map(|planet| sprint(planet, &[]));
    assert!(sprints.iter().all(|([_, median_speed, _], ..)| *median_speed > 20.0));
    assert!(sprints.iter().map(|(.., touched)| touched).sum::<f32>() / 5.0 <= 0.01);
}

#[test]
fn soak_a_sprint_hugs_gentle_land() {
    let ([_, speed, _], [_, height, _], touched) =
        sprint("cinder", &["relief.height=80", "relief.terraces=0"]);
    assert!(speed > 30.0 && height < 15.0 && touched == 0.0);
}
