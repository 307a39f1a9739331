//! Recast's monotone partitioning, which groups walkable cells into regions in one sweep.
//!
//! Each row is cut into runs of linked cells. A run joins the region of the run to its north if
//! each touches no other, and otherwise starts a region. The cost is linear in the cells.
//!
//! The invariant: a region has one run in a row, so it has no hole and never lies over itself, and
//! two regions meet only along a straight line. `rerecast` has only watershed partitioning, which
//! promises neither: it cannot mesh a hole, and it straightens a bent border even through a wall.

use rerecast::{CompactHeightfield, RegionId};

/// Two of Recast's four directions.
const WEST: u8 = 0;
const NORTH: u8 = 3;

/// A row's unbroken line of linked cells.
#[derive(Default)]
struct Run {
    /// The regions that it touches in the row to its north, from west to east.
    northern: smallvec::SmallVec<[RegionId; 4]>,
}

/// Gives every span of `field` a region, numbered from 1.
pub fn partition(field: &mut CompactHeightfield) {
    let mut run_of_span = vec![0; field.spans.len()];
    let (mut runs, mut regions) = (Vec::<Run>::new(), Vec::new());
    for z in 0..field.height {
        runs.clear();
        for x in 0..field.width {
            for index in field.cell_at(x, z).index_range() {
                let linked = |direction| {
                    let layer = field.spans[index].con(direction)?;
                    Some(field.con_indices(x.into(), z.into(), direction, layer).2)
                };
                run_of_span[index] = linked(WEST).map_or(runs.len(), |west| run_of_span[west]);
                if run_of_span[index] == runs.len() {
                    runs.push(Run::default());
                }
                let northern = &mut runs[run_of_span[index]].northern;
                let region = linked(NORTH).map(|north| field.spans[north].region);
                northern.extend(region.filter(|region| northern.last() != Some(region)));
            }
        }
        let runs_touching =
            |region| runs.iter().filter(|run| run.northern.contains(&region)).count();
        regions.clear();
        regions.extend(runs.iter().map(|run| match run.northern[..] {
            [only] if runs_touching(only) == 1 => only,
            _ => {
                field.max_region += 1;
                field.max_region
            }
        }));
        for x in 0..field.width {
            for index in field.cell_at(x, z).index_range() {
                field.spans[index].region = regions[run_of_span[index]];
            }
        }
    }
}
