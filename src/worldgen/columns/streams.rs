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
    pub backdrop: RandomStream,
}

impl ColumnStreams {
    pub fn new(seed: u64) -> Self {
        let [bumps, grain, patches, boulders, trees, backdrop] =
            ["bumps", "grain", "patches", "boulders", "trees", "backdrop"]
                .map(|name| RandomStream::new(seed, name));
        Self { bumps, grain, patches, boulders, trees, backdrop }
    }
}
