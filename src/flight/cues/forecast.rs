//! Where the craft is going, and whether it can still stop. A forecast flies the real controls
//! ahead, in longer steps and with the gusts held still.

use glam::{Vec3, Vec3Swizzles};

use crate::flight::{
    Controls, Limits, Mode, Motion, Situation, Sling,
    craft::STANCE,
    lookout::{Lookout, is_in_open_sky},
    par::{TICK, coast_for},
};
use crate::{voxel::VoxelQuery, worldgen::World};

/// The length of a step, in s.
const STEP: f32 = 4.0 * TICK;
/// The path has a point, and Assisted looks ahead afresh, every so many steps.
const STEPS_PER_POINT: usize = 4;
const STEPS_PER_LOOK: usize = 8;
/// Slower than this, in m/s, a craft that has been let go has stopped.
const STOPPED: f32 = 0.25;
/// What a pilot needs to notice the cue and open the throttle, in s.
const REACTION: f32 = 1.0;

/// The craft's predicted path.
#[derive(Debug, Default)]
pub struct Forecast {
    /// The way that the feet will go.
    pub path: Vec<Vec3>,
    /// The craft at the end of it.
    pub end: Motion,
    /// The height of whatever is under it then, in m.
    pub floor: f32,
    /// The seconds until it meets that, if it does.
    pub impact_in: Option<f32>,
}

impl Forecast {
    /// What happens over `seconds` if the pilot changes nothing. It ends early at a hover.
    pub fn new(
        world: &World,
        ground: &VoxelQuery,
        controls: &Controls,
        now: &Situation,
        seconds: f32,
    ) -> Self {
        let (mut then, mut path) = (*now, Vec::new());
        let mut floor = now.motion.feet() - now.clearance;
        for step in 0..(seconds / STEP) as usize {
            if controls.mode == Mode::Assisted && step % STEPS_PER_LOOK == 0 {
                then.lookout = Lookout::new(world, ground, controls, &then);
            }
            let before = then.motion;
            let (motion, tank) = coast_for(STEP, &then, controls);
            floor = surface_under(world, ground, motion.position);
            let next = Situation::new(world, motion, tank, floor + now.sling.drop, 0.0);
            then = Situation {
                lookout: then.lookout,
                damage: now.damage,
                ceiling: now.ceiling,
                sling: Sling { mass: now.sling.mass, drop: now.sling.drop, ..Sling::default() },
                drag_trend: Vec3::ZERO,
                ..next
            };
            let feet = then.motion.position - Vec3::Y * STANCE;
            if feet.y <= floor {
                path.push(feet.with_y(floor));
                return Self { path, end: before, floor, impact_in: Some(step as f32 * STEP) };
            }
            if step % STEPS_PER_POINT == 0 {
                path.push(feet);
            }
            let is_steady = then.motion.velocity.distance(before.velocity) < STOPPED * STEP;
            if is_steady && then.motion.velocity.length() < STOPPED && step > STEPS_PER_LOOK {
                break;
            }
        }
        Self { path, end: then.motion, floor, impact_in: None }
    }

    /// Where Assisted would bring the craft to a stop, with everything let go.
    pub fn of_letting_go(world: &World, ground: &VoxelQuery, now: &Situation) -> Self {
        Self::new(world, ground, &Controls::default(), now, 40.0)
    }

    /// The point on the ground under the end of the path.
    pub fn spot(&self) -> Vec3 {
        self.end.position.with_y(self.floor)
    }
}

/// The top of the ground, trees or liquid. From high up, the grid's height is near enough.
fn surface_under(world: &World, ground: &VoxelQuery, point: Vec3) -> f32 {
    match is_in_open_sky(world, point - Vec3::Y * 100.0) {
        true => world.rough_height(point.xz()),
        false => ground.floor_under(point).max(ground.liquid_under(point)),
    }
}

/// The height lost in one straight burn at full throttle that stops the craft both down and across.
pub fn stopping_height(situation: &Situation) -> f32 {
    let (velocity, gravity) = (situation.motion.velocity, situation.gravity);
    let (sink, spare) = (-velocity.y, situation.tank.thrust().powi(2) - gravity * gravity);
    // The burn lasts until the engine has made up for the velocity and for gravity meanwhile.
    let seconds = (gravity * sink
        + (gravity * gravity * sink * sink + spare * velocity.length_squared()).sqrt())
        / spare;
    0.5 * sink.max(0.0) * seconds
}

pub fn must_burn(situation: &Situation, limits: Limits) -> bool {
    let sink = -situation.motion.velocity.y;
    sink > limits.vertical
        && situation.clearance < 1.15 * stopping_height(situation) + REACTION * sink
}
