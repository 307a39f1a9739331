//! Structures: the voxel volumes that are built at each site.

use glam::IVec2;

use super::{World, columns::Run};

impl World {
    /// Whether any structure reaches into the rectangle from `min` to `max`, in m.
    pub(crate) fn has_structures_within(&self, _min: IVec2, _max: IVec2) -> bool {
        false
    }

    /// What is built in the column whose north-west corner is `at`, from the bottom up. Runs do
    /// not overlap, and they replace whatever else is there.
    pub(crate) fn structure_runs(&self, _at: IVec2) -> &[Run] {
        &[]
    }
}
