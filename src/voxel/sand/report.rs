//! All that the game reads of the sand, taken after a step.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{CELLS, Cell, GRAINS, GroundEdits, Sand, area_of};
use crate::worldgen::columns::{Area, Tile};

/// Of more clumps, or more running columns, than these, an even sample is reported.
const MOST_CLUMPS: usize = 1500;
const MOST_RUNNING: usize = 64;

/// The state of the sand after one step.
#[derive(Default)]
pub struct SandReport {
    pub edits: GroundEdits,
    /// The patches that have changed since the last report.
    pub changed_areas: Vec<Area>,
    /// The patches that are being simulated.
    pub active: Vec<Area>,
    /// Grains that slid or fell in the step.
    pub moving: u64,
    /// Grains in the air.
    pub falling: i64,
    pub clumps: Arc<[GrainCluster]>,
    /// The tops of columns that are awake.
    pub running: Vec<GrainCluster>,
    /// Whether another step would do anything.
    pub is_moving: bool,
}

/// Some grains, and where they are.
pub struct GrainCluster {
    /// Where they are in the world, in m.
    pub place: Vec3,
    pub grains: i32,
    pub kind: Tile,
}

impl Sand {
    pub fn report(&mut self) -> SandReport {
        let (mut changed_areas, mut is_active) = (Vec::new(), vec![false; self.patches.len()]);
        for (patch, piles) in self.patches.iter_mut().zip(self.piles.chunks(CELLS)) {
            if std::mem::take(&mut patch.is_unreported) {
                self.edits.replace(patch.at, piles);
                changed_areas.push(area_of(patch.at));
            }
        }
        for cell in self.awake.iter().chain(self.clumps.iter().map(|clump| &clump.cell)) {
            is_active[cell / CELLS] = true;
        }
        let active = self.patches.iter().zip(is_active).filter(|&(_, is_active)| is_active);
        let clumps = sample(&self.clumps, MOST_CLUMPS)
            .map(|clump| self.cluster(clump.cell, clump.height, clump.grains, clump.kind));
        let running = sample(&self.awake, MOST_RUNNING).map(|&cell| {
            let bed = self.piles[cell].beds[0];
            self.cluster(cell, bed.surface as f32, bed.grains(), bed.kind)
        });
        SandReport {
            edits: self.edits.clone(),
            changed_areas,
            active: active.map(|(patch, _)| area_of(patch.at)).collect(),
            moving: self.moving,
            falling: self.clumps.iter().map(|clump| i64::from(clump.grains)).sum(),
            clumps: clumps.collect(),
            running: running.collect(),
            is_moving: !self.is_at_rest(),
        }
    }

    fn cluster(&self, cell: Cell, height: f32, grains: i32, kind: Tile) -> GrainCluster {
        let place = (self.column_of(cell).as_vec2() + 0.5).extend(height / GRAINS as f32).xzy();
        GrainCluster { place, grains, kind }
    }
}

fn sample<T>(all: &[T], most: usize) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(most).max(1))
}
