//! The random streams that columns draw on.

use crate::worldgen::RandomStream;

/// One stream for each random choice that columns make, derived once for a world.
#[derive(Debug)]
pub struct ColumnStreams {
    pub bumps: RandomStream,
    pub grain: RandomStream,
    pub patches: RandomStream,
    pub boulders: RandomStream,
    pub trees: RandomStream,
    pub tree_models: RandomStream,
    pub dripstones: RandomStream,
    pub crystals: RandomStream,
    pub backdrop: RandomStream,
}

impl ColumnStreams {
    pub fn new(seed: u64) -> Self {
        let stream = |name| RandomStream::new(seed, name);
        Self {
            bumps: stream("bumps"),
            grain: stream("grain"),
            patches: stream("patches"),
            boulders: stream("boulders"),
            trees: stream("trees"),
            tree_models: stream("tree models"),
            dripstones: stream("dripstones"),
            crystals: stream("crystals"),
            backdrop: stream("backdrop"),
        }
    }
}
