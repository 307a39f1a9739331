//! A shock that spreads across a slip face, and sets it running.
//!
//! Fresh ground rises in whole voxels, so one step says nothing of how steep a face is. The shock
//! looks several columns each way instead, and dies out where the ground would hold anyway.

use std::collections::HashSet;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::{
    Sand,
    rule::{Alert, STOPPING, WAYS},
};
use crate::worldgen::{RandomStream, floor};

/// How far a shock spreads, in m. It keeps one touch from bringing down a mountain.
const REACH: f32 = 26.0;
/// Steepness is judged over this many columns each way.
const BASELINE: i32 = 4;

/// A shock that is still spreading, breadth first from `origin`.
pub(super) struct Fracture {
    origin: IVec2,
    front: Vec<IVec2>,
    seen: HashSet<IVec2>,
}

impl Sand {
    /// Disturbs the ground, and the rest of any slip face that it is on.
    pub fn set_off(&mut self, centre: Vec3, radius: f32) {
        self.disturb(centre, radius);
        let origin = floor(centre.xz());
        self.fractures.push(Fracture { origin, front: vec![origin], seen: [origin].into() });
    }

    /// Moves every shock on by one column.
    pub(super) fn spread_fractures(&mut self) {
        let (mut fractures, random) =
            (std::mem::take(&mut self.fractures), RandomStream::new(0, "slab"));
        for Fracture { origin, front, seen } in &mut fractures {
            let reach = |at: IVec2| REACH * (0.8 + 0.4 * random.perlin(at.as_vec2() / 9.0));
            let beyond = front.iter().flat_map(|&at| WAYS.map(|way| at + way));
            *front = beyond
                .filter(|&at| (at - *origin).as_vec2().length() < reach(at) && seen.insert(at))
                .filter(|&at| self.shake(at))
                .collect();
        }
        fractures.retain(|fracture| !fracture.front.is_empty());
        self.fractures = fractures;
    }

    /// Returns whether the column is on a slip face.
    fn shake(&mut self, column: IVec2) -> bool {
        let rise = IVec2::from(IVec2::AXES.map(|axis| {
            let [low, high] = [-BASELINE, BASELINE].map(|far| self.cell(column + axis * far));
            self.highest[high] - self.highest[low]
        }));
        let cell = self.cell(column);
        let slips = self.piles[cell].beds[0].grains() > 0
            && rise.as_vec2().length() >= (2 * BASELINE * STOPPING[0]) as f32;
        if slips {
            self.alert(cell, Alert::Running);
        }
        slips
    }
}
