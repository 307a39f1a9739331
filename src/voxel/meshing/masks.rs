//! A chunk as bits: one `u64` for each row of voxels, so that one operation tests a whole row.

use crate::voxel::Chunk;

/// A chunk's occupancy as bits. Rows are ordered as the chunk's are, with 64 to a layer whatever
/// its width.
pub struct Masks {
    pub solid: Vec<u64>,
    /// Solid or liquid.
    pub filled: Vec<u64>,
}

impl Masks {
    pub const LAYER: usize = 64;

    /// Bit `n` of a row is the voxel at x = n - 1.
    pub fn along_x(chunk: &Chunk) -> Self {
        let rows = Self::LAYER * (chunk.size.y as usize + 2);
        let mut masks = Self { solid: vec![0; rows], filled: vec![0; rows] };
        let bytes: &[u8] = bytemuck::cast_slice(&chunk.voxels);
        for (y, layer) in bytes.chunks(chunk.stride * (chunk.size.z as usize + 2)).enumerate() {
            for (z, row) in layer.chunks(chunk.stride).enumerate() {
                masks.solid[y * Self::LAYER + z] = at_least(2, row);
                masks.filled[y * Self::LAYER + z] = at_least(1, row);
            }
        }
        masks
    }

    /// The same voxels with x and z exchanged.
    pub fn transposed(&self) -> Self {
        let solid = transpose_layers(&self.solid);
        let filled = if self.has_liquid() { transpose_layers(&self.filled) } else { solid.clone() };
        Self { solid, filled }
    }

    pub fn has_liquid(&self) -> bool {
        self.solid != self.filled
    }
}

/// A bit for each byte that is at least `least`, eight bytes at a time. Bytes are below 128.
#[inline]
fn at_least(least: u8, row: &[u8]) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const GATHER: u64 = 0x0102_0408_1020_4080;
    row.as_chunks::<8>().0.iter().enumerate().fold(0, |bits, (index, &bytes)| {
        let carried = (u64::from_le_bytes(bytes) + ONES * u64::from(128 - least)) >> 7 & ONES;
        bits | (carried.wrapping_mul(GATHER) >> 56) << (8 * index)
    })
}

/// Transposes each 64 × 64 layer by swapping its off-diagonal halves, then quarters, and so on.
fn transpose_layers(rows: &[u64]) -> Vec<u64> {
    let mut rows = rows.to_vec();
    for layer in rows.as_chunks_mut::<{ Masks::LAYER }>().0 {
        for size in [32, 16, 8, 4, 2, 1] {
            let low_halves = u64::MAX / ((1 << size) + 1);
            for block in layer.chunks_exact_mut(2 * size) {
                let (upper, lower) = block.split_at_mut(size);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let differing = (*upper >> size ^ *lower) & low_halves;
                    *upper ^= differing << size;
                    *lower ^= differing;
                }
            }
        }
    }
    rows
}
