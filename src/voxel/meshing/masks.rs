//! A chunk as bits: one `u64` for each row of voxels, so that one operation tests a whole row.

use std::ops::RangeInclusive;

use wide::{CmpGt, i8x16};

use crate::voxel::{Chunk, Voxel};

/// The rows in one layer of a mask, whatever the chunk's width.
pub const LAYER: usize = 64;

/// A chunk's occupancy as bits. Rows are ordered as the chunk's are.
pub struct Masks {
    pub solid: Vec<u64>,
    /// Solid or liquid. It is `None` if there is no liquid.
    filled: Option<Vec<u64>>,
}

impl Masks {
    /// Bit `n` of a row is the voxel at x = n - 1.
    pub fn along_x(chunk: &Chunk) -> Self {
        let rows = LAYER * (chunk.size.y as usize + 2);
        let (mut solid, mut filled) = (vec![0; rows], vec![0; rows]);
        let layers = bytemuck::cast_slice(&chunk.voxels).chunks(chunk.layer_stride());
        for (layer, (solid, filled)) in
            layers.zip(solid.chunks_mut(LAYER).zip(filled.chunks_mut(LAYER)))
        {
            for (row, (solid, filled)) in
                layer.chunks(chunk.stride).zip(solid.iter_mut().zip(filled))
            {
                // A row of the usual length takes a loop that is unrolled.
                [*solid, *filled] =
                    row.as_array::<64>().map_or_else(|| bits_of(row), |row| bits_of(row));
            }
        }
        Self { filled: (filled != solid).then_some(filled), solid }
    }

    /// The same voxels with x and z exchanged. Layers outside `layers` are left as they are.
    pub fn transposed(mut self, layers: RangeInclusive<usize>) -> Self {
        for mask in [&mut self.solid].into_iter().chain(&mut self.filled) {
            mask.as_chunks_mut().0[layers.clone()].iter_mut().for_each(transpose);
        }
        self
    }

    pub fn filled(&self) -> &[u64] {
        self.filled.as_ref().unwrap_or(&self.solid)
    }

    pub fn has_liquid(&self) -> bool {
        self.filled.is_some()
    }

    /// The lowest layer with anything but solid voxels, and the highest with anything but air.
    pub fn surface_layers(&self, chunk: &Chunk) -> [usize; 2] {
        let whole_row = u64::MAX >> (62 - chunk.size.x);
        let is_buried = |layer: &&[u64]| {
            layer[..chunk.size.z as usize + 2].iter().all(|row| row & whole_row == whole_row)
        };
        let is_used = |layer: &[u64]| layer.iter().any(|&row| row != 0);
        let highest = self.filled().chunks(LAYER).rposition(is_used);
        [self.solid.chunks(LAYER).take_while(is_buried).count(), highest.unwrap_or(0)]
    }
}

/// A bit for each solid voxel, and one for each that is not air; sixteen at a time.
#[inline(always)]
fn bits_of(row: &[i8]) -> [u64; 2] {
    let mut bits = [0; 2];
    for (index, &voxels) in row.as_chunks::<16>().0.iter().enumerate() {
        for (bits, below) in bits.iter_mut().zip([Voxel::LIQUID, Voxel::AIR]) {
            let above = i8x16::new(voxels).cmp_gt(i8x16::splat(below.0 as i8));
            *bits |= (above.move_mask() as u64) << (16 * index);
        }
    }
    bits
}

/// Transposes 64 × 64 bits by swapping the off-diagonal halves, then quarters, and so on.
fn transpose(layer: &mut [u64; LAYER]) {
    swap_blocks::<32>(layer);
    swap_blocks::<16>(layer);
    swap_blocks::<8>(layer);
    swap_blocks::<4>(layer);
    swap_blocks::<2>(layer);
    swap_blocks::<1>(layer);
}

#[inline(always)]
fn swap_blocks<const SIZE: usize>(layer: &mut [u64; LAYER]) {
    let low_halves = u64::MAX / ((1 << SIZE) + 1);
    for [upper, lower] in layer.as_chunks_mut::<SIZE>().0.as_chunks_mut().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> SIZE ^ *lower) & low_halves;
            *upper ^= differing << SIZE;
            *lower ^= differing;
        }
    }
}
