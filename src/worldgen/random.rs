//! Every random choice comes from the seed through a named [`RandomStream`], so that changing one
//! stage never disturbs another, and nothing depends on the order in which threads run.

use glam::IVec2;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A seed for one purpose, which gives generators, noise and values at lattice points.
#[derive(Clone, Copy, Debug)]
pub struct RandomStream(u64);

impl RandomStream {
    pub fn new(seed: u64, name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), seed))
    }

    /// An independent stream for one octave, layer or river.
    #[inline]
    pub fn branch(self, index: u64) -> Self {
        Self(mix(self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    pub fn rng(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0)
    }

    /// Four independent numbers in 0..1 that belong to a lattice point.
    #[inline]
    pub fn rolls(self, at: IVec2) -> [f32; 4] {
        let bits = self.bits(at.x.into(), at.y.into());
        [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0)
    }

    /// Random bits that belong to a lattice point.
    #[inline]
    pub(super) fn bits(self, x: i64, y: i64) -> u64 {
        mix(self.0 ^ ((x as u64) << 32).wrapping_add(y as u64))
    }
}

/// SplitMix64's finaliser.
#[inline]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
