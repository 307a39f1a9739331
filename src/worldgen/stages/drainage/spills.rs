//! The height to which each basin fills before it spills to the outside.
//!
//! Passes are opened from the lowest up, as in Kruskal's algorithm. The pass that first joins a
//! group of basins to the outside is the spill height of them all.

use rayon::prelude::*;

use super::{BAND_ROWS, basins::OUTSIDE};
use crate::worldgen::Grid;

/// Bits of the table of recently seen passes.
const RECENT_BITS: u32 = 12;

/// A place where water can cross between two basins, and the height that it must reach.
#[derive(Clone, Copy)]
struct Pass {
    basins: [u32; 2],
    height: f32,
}

pub fn heights(height: &Grid<f32>, labels: &Grid<u32>, basin_count: usize) -> Vec<f32> {
    let bands = (0..height.height - 1).into_par_iter().step_by(BAND_ROWS);
    let mut passes: Vec<Pass> =
        bands.flat_map_iter(|top| find_passes(height, labels, top)).collect();
    passes.par_sort_unstable_by(|a, b| a.height.total_cmp(&b.height));

    let mut parents: Vec<u32> = (0..basin_count as u32).collect();
    // A group keeps its own root once it spills, so that the root can hold its height.
    let mut spills = vec![None; basin_count];
    spills[OUTSIDE as usize] = Some(f32::NEG_INFINITY);
    for pass in passes {
        let [a, b] = pass.basins.map(|basin| root(&mut parents, basin as usize));
        match (spills[a], spills[b]) {
            (None, None) => parents[a.max(b)] = a.min(b) as u32,
            (None, Some(_)) => spills[a] = Some(pass.height),
            (Some(_), None) => spills[b] = Some(pass.height),
            (Some(_), Some(_)) => {}
        }
    }
    let spill = |basin| spills[root(&mut parents, basin)].expect("the grid joins every basin");
    (0..basin_count).map(spill).collect()
}

fn root(parents: &mut [u32], mut basin: usize) -> usize {
    while parents[basin] as usize != basin {
        parents[basin] = parents[parents[basin] as usize];
        basin = parents[basin] as usize;
    }
    basin
}

/// The passes in a band of rows. Two basins meet in many cells, nearly always close together, so a
/// small table of recent pairs removes most repeats; those left over do no harm.
fn find_passes(height: &Grid<f32>, labels: &Grid<u32>, top: usize) -> Vec<Pass> {
    let mut passes = vec![Pass { basins: [OUTSIDE; 2], height: 0.0 }];
    let mut recent = [0_u32; 1 << RECENT_BITS];
    let mut note = |a: u32, b: u32, height: f32| {
        let basins = [a.min(b), a.max(b)];
        let hash = basins[0].wrapping_mul(0x85eb_ca6b).wrapping_add(basins[1]);
        let slot = &mut recent[(hash.wrapping_mul(0x9e37_79b1) >> (32 - RECENT_BITS)) as usize];
        let known = &mut passes[*slot as usize];
        if known.basins == basins {
            known.height = known.height.min(height);
        } else {
            *slot = passes.len() as u32;
            passes.push(Pass { basins, height });
        }
    };
    let mut mixed = vec![0; height.width];
    for y in top..(top + BAND_ROWS).min(height.height - 1) {
        let (upper, lower) = (labels.row(y), labels.row(y + 1));
        // First list the squares of four cells that span basins, without a branch to mispredict.
        let mut count = 0;
        for (x, (a, b)) in upper.windows(2).zip(lower.windows(2)).enumerate() {
            mixed[count] = x;
            count += usize::from((a[0] ^ a[1]) | (a[0] ^ b[0]) | (a[0] ^ b[1]) != 0);
        }
        for &x in &mixed[..count] {
            let basins = [upper[x], upper[x + 1], lower[x], lower[x + 1]];
            let (above, below) = (height.row(y), height.row(y + 1));
            let heights = [above[x], above[x + 1], below[x], below[x + 1]];
            // The four all touch, so going by way of the lowest is never higher than going direct.
            let lower_of = |a: usize, b: usize| if heights[b] < heights[a] { b } else { a };
            let lowest = basins[lower_of(lower_of(0, 1), lower_of(2, 3))];
            let mut others =
                (0..4).fold(0_u32, |bits, at| bits | u32::from(basins[at] != lowest) << at);
            while others != 0 {
                let corner = others.trailing_zeros() as usize & 3;
                note(lowest, basins[corner], heights[corner]);
                others &= others - 1;
            }
        }
    }
    passes
}
