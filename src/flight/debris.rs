//! A piece of a wreck: a small rigid body that tumbles over the ground until it lies still. It is
//! only for show, so it pushes nothing, and pieces pass through each other.

use glam::{Quat, Vec3};

use super::Motion;

/// The longest step that is taken at once, in s.
const STEP_SECONDS: f32 = 1.0 / 90.0;
/// The share of its speed that a corner keeps in a bounce, if that is over `LEAST_BOUNCE` m/s.
const RESTITUTION: f32 = 0.3;
const LEAST_BOUNCE: f32 = 1.5;
const FRICTION: f32 = 0.8;
/// How fast a piece that touches the ground loses its spin, in 1/s. So even a tank stops rolling.
const ROLLING_DRAG: f32 = 2.0;
/// How fast ground that has closed over a piece lifts it out, in m/s.
const LIFT_SPEED: f32 = 3.0;
/// A corner that is deeper than this in higher ground, in m, has gone in from the side.
const LEDGE_DEPTH: f32 = 0.08;
/// A piece sleeps once it has been slower than this, in m/s, for `SLEEP_SECONDS`.
const SLEEP_SPEED: f32 = 0.2;
const SLEEP_SECONDS: f32 = 0.6;
/// It wakes if the ground under it moves by this much, in m.
const WAKING_GAP: f32 = 0.1;

/// One loose piece.
#[derive(Clone, Debug)]
pub struct Debris {
    pub motion: Motion,
    /// The points of it that can touch the ground, from its centre and in its own axes.
    corners: Vec<Vec3>,
    /// Its moment of inertia about every axis, for each kg; in m².
    inertia: f32,
    /// How long it has hardly moved, in s.
    still_for: f32,
}

impl Debris {
    pub fn new(motion: Motion, corners: Vec<Vec3>) -> Self {
        let reach_squared =
            corners.iter().map(|corner| corner.length_squared()).fold(0.1, f32::max);
        Self { motion, corners, inertia: 0.4 * reach_squared, still_for: 0.0 }
    }

    /// `pull` is gravity in m/s², and `drag` is in 1/s. `floor_under` gives the height of the first
    /// solid thing at or below a point.
    pub fn advance(
        &mut self,
        seconds: f32,
        pull: f32,
        drag: f32,
        floor_under: impl Fn(Vec3) -> f32,
    ) {
        if self.is_asleep() && self.clearance(&floor_under).abs() > WAKING_GAP {
            self.still_for = 0.0;
        }
        let steps = (seconds / STEP_SECONDS).ceil();
        for _ in 0..steps as u32 {
            if !self.is_asleep() {
                self.fly(seconds / steps, pull, drag, &floor_under);
                self.touch(seconds / steps, &floor_under);
            }
        }
    }

    fn is_asleep(&self) -> bool {
        self.still_for > SLEEP_SECONDS
    }

    /// The least height of any corner above the ground.
    fn clearance(&self, floor_under: impl Fn(Vec3) -> f32) -> f32 {
        let Motion { position, rotation, .. } = self.motion;
        let depths =
            self.corners.iter().map(|&corner| depth(position, rotation * corner, &floor_under));
        -depths.fold(f32::NEG_INFINITY, f32::max)
    }

    fn fly(&mut self, seconds: f32, pull: f32, drag: f32, floor_under: impl Fn(Vec3) -> f32) {
        let motion = &mut self.motion;
        motion.velocity = (motion.velocity - Vec3::Y * pull * seconds) / (1.0 + drag * seconds);
        motion.spin /= 1.0 + drag * seconds;
        // Corners only feel floors, so the centre feels for walls.
        let ahead = motion.position + motion.velocity.with_y(0.0) * seconds;
        if floor_under(ahead) > ahead.y.max(floor_under(motion.position)) {
            motion.velocity *= Vec3::new(-RESTITUTION, 1.0, -RESTITUTION);
        }
        motion.position += motion.velocity * seconds;
        motion.rotation =
            (Quat::from_scaled_axis(motion.spin * seconds) * motion.rotation).normalize();
    }

    /// Gives each corner that is in the ground an impulse, which stops it sinking and slipping.
    fn touch(&mut self, seconds: f32, floor_under: impl Fn(Vec3) -> f32) {
        let (motion, mut deepest) = (&mut self.motion, 0.0_f32);
        let most_lift = (LIFT_SPEED - motion.velocity.y.min(0.0)) * seconds;
        for &corner in &self.corners {
            let arm = motion.rotation * corner;
            let depth = depth(motion.position, arm, &floor_under);
            let velocity = motion.velocity + motion.spin.cross(arm);
            deepest = deepest.max(depth);
            if depth > 0.0 && velocity.y < 0.0 {
                let mass =
                    |along: Vec3| 1.0 / (1.0 + arm.cross(along).length_squared() / self.inertia);
                let bounce = if -velocity.y > LEAST_BOUNCE { RESTITUTION } else { 0.0 };
                let (push, slip) =
                    (-(1.0 + bounce) * velocity.y * mass(Vec3::Y), velocity.with_y(0.0));
                let grip =
                    (-slip * mass(slip.normalize_or_zero())).clamp_length_max(FRICTION * push);
                motion.velocity += grip.with_y(push);
                motion.spin += arm.cross(grip.with_y(push)) / self.inertia;
            }
        }
        if deepest > 0.0 {
            motion.position.y += deepest.min(most_lift);
            motion.spin /= 1.0 + ROLLING_DRAG * seconds;
        }
        let speed = motion.velocity.length() + motion.spin.length() * self.inertia.sqrt();
        let is_still = speed < SLEEP_SPEED && deepest < WAKING_GAP;
        self.still_for = if is_still { self.still_for + seconds } else { 0.0 };
    }
}

/// How far the corner at `arm` from `centre` is in the ground. One that has gone into the side of a
/// step is let be, or the piece would climb it and slip off for ever.
fn depth(centre: Vec3, arm: Vec3, floor_under: impl Fn(Vec3) -> f32) -> f32 {
    let corner = centre + arm;
    let depth = floor_under(corner) - corner.y;
    if depth > LEDGE_DEPTH { depth.min(floor_under(centre) - corner.y) } else { depth }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::worldgen::RandomStream;

    #[test]
    fn a_thrown_piece_comes_to_rest_on_stepped_ground_and_follows_it_down() {
        let mut rng = RandomStream::new(1, "debris").rng();
        for _ in 0..60 {
            let mut signed = || Vec3::from(rng.random::<[f32; 3]>()) * 2.0 - 1.0;
            let (half_size, pull) = (0.1 + signed().abs(), 7.0 + 4.0 * signed().x);
            let side = |corner: u8, bit: u8| if corner & bit == 0 { -1.0 } else { 1.0 };
            let corners =
                (0..8).map(|at| half_size * Vec3::from([1, 2, 4].map(|bit| side(at, bit))));
            let (velocity, spin) = (12.0 * signed(), 6.0 * signed());
            let thrown = Motion { position: 4.0 * Vec3::Y, velocity, spin, ..Motion::default() };
            let mut piece = Debris::new(thrown, corners.collect());
            for dug in [0.0, 2.0] {
                let floor = |at: Vec3| ((at.x / 4.0).floor() - dug).min(at.y.floor() + 1.0);
                (0..150).for_each(|_| piece.advance(0.2, pull, 0.0, floor));
                assert!(
                    piece.is_asleep() && piece.clearance(floor).abs() <= WAKING_GAP,
                    "{piece:?}"
                );
            }
        }
    }
}
