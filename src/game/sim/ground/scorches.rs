//! The soot that engines, crashes and blasts leave on the ground.

use bevy::prelude::*;

/// The oldest marks go once there are more than this.
const MAX_SCORCHES: usize = 64;

/// Every mark on the ground, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Scorches(Vec<Scorch>);

/// A ball within which every surface is blackened.
#[derive(Clone, Copy)]
pub struct Scorch {
    pub centre: Vec3,
    pub radius: f32,
    /// From 0 to 1.
    pub darkness: f32,
}

impl Scorches {
    /// A mark on top of a like one only darkens it.
    pub(in crate::game::sim) fn add(&mut self, new: Scorch) {
        let is_same = |old: &&mut Scorch| {
            old.radius == new.radius && old.centre.distance(new.centre) < 0.6 * new.radius
        };
        if let Some(old) = self.0.iter_mut().find(is_same) {
            old.darkness = (old.darkness + new.darkness).min(1.0);
        } else {
            self.0.drain(..self.0.len().saturating_sub(MAX_SCORCHES - 1));
            self.0.push(new);
        }
    }
}
