//! Recast's monotone partitioning, which groups walkable cells into regions in one sweep.
//!
//! Each row is cut into runs of linked cells. A run joins the region of the run to its north if
//! each touches no other, and otherwise starts a region. The cost is linear in the cells.
//!
//! The invariant: a region has one run in a row, so it has no hole and never lies over itself, and
//! two regions meet only along a straight line. `rerecast` has only watershed partitioning, which
//! promises neither. Yet it cannot mesh a hole, and it straightens a bent border even through a wall.

use rerecast::{CompactHeightfield, RegionId};

use super::heightfield::{NORTH, WEST};

/// The most times that a region's sides may shift from one row to the next. Each adds two corners to
/// its contour, and merging its triangles is cubic in those.
const MOST_SHIFTS: u32 = 2;

/// An unbroken line of linked cells in one row.
#[derive(Default)]
struct Run {
    /// The x of its first and last cells.
    west: u16,
    east: u16,
    /// The last run that it touches in the row to its north.
    northern: Option<usize>,
    /// How many runs it touches in the rows to its north and south.
    touches_north: u32,
    touches_south: u32,
    region: RegionId,
    /// How often that region's sides have shifted, down to this row.
    shifts: u32,
}

/// Gives every span of `field` a region, numbered from 1.
pub fn partition(field: &mut CompactHeightfield) {
    let (mut runs, run_of_span) = find_runs(field);
    for index in 0..runs.len() {
        let run = &runs[index];
        let only_northern = run.northern.filter(|_| run.touches_north == 1).map(|at| &runs[at]);
        let joined = only_northern.filter(|north| north.touches_south == 1).map(|north| {
            let shifts = u32::from(run.west != north.west) + u32::from(run.east != north.east);
            (north.region, north.shifts + shifts)
        });
        (runs[index].region, runs[index].shifts) =
            joined.filter(|&(_, shifts)| shifts <= MOST_SHIFTS).unwrap_or_else(|| {
                field.max_region += 1;
                (field.max_region, 0)
            });
    }
    for (span, run) in field.spans.iter_mut().zip(run_of_span) {
        span.region = runs[run].region;
    }
}

/// The runs from north to south, still without regions, and which of them each span is in.
fn find_runs(field: &CompactHeightfield) -> (Vec<Run>, Vec<usize>) {
    let (mut runs, mut run_of_span) = (Vec::new(), vec![0; field.spans.len()]);
    for z in 0..field.height {
        for x in 0..field.width {
            for span in field.cell_at(x, z).index_range() {
                let linked_run = |direction| {
                    let layer = field.spans[span].con(direction)?;
                    let (_, _, linked) = field.con_indices(x.into(), z.into(), direction, layer);
                    Some(run_of_span[linked])
                };
                let (run, northern) = (linked_run(WEST).unwrap_or(runs.len()), linked_run(NORTH));
                if run == runs.len() {
                    runs.push(Run { west: x, ..Run::default() });
                }
                (run_of_span[span], runs[run].east) = (run, x);
                if let Some(north) = northern
                    && runs[run].northern.replace(north) != Some(north)
                {
                    runs[run].touches_north += 1;
                    runs[north].touches_south += 1;
                }
            }
        }
    }
    (runs, run_of_span)
}
