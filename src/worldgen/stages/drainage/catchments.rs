//! Counts the cells that drain through each, by Kahn's algorithm: a cell is queued once all of its
//! donors have been. Bands of rows do that in parallel, and leave only the streams that cross between them.

use rayon::prelude::*;

use super::{NeighbourOffsets, OUTLET, directions::donor_counts};
use crate::worldgen::{Grid, timeline};

/// The rows in a band, which is few enough for it to stay in the cache.
pub const BAND_ROWS: usize = 64;

/// Every cell that has a receiver, each after all of its donors.
pub struct FlowOrder {
    /// First those of each band that drain within it, counted from the band's first cell.
    pub bands: Vec<Vec<u32>>,
    /// Then the rest, counted from the grid's.
    pub crossing: Vec<u32>,
}

/// Some whole rows of the grid.
struct Rows<'a> {
    offsets: NeighbourOffsets,
    directions: &'a [u8],
    counts: &'a mut [u32],
    /// How many of each cell's donors are still to come.
    waiting: &'a mut [u8],
}

/// `counts` is a spent grid whose memory is used again.
pub fn add_up(direction: &Grid<u8>, mut counts: Grid<u32>) -> (Grid<u32>, FlowOrder) {
    let (offsets, band) = (NeighbourOffsets::new(direction.width), BAND_ROWS * direction.width);
    let mut waiting = donor_counts(direction).cells;
    let bands = (
        direction.cells.par_chunks(band),
        counts.cells.par_chunks_mut(band),
        waiting.par_chunks_mut(band),
    );
    let (bands, leaving): (Vec<_>, Vec<_>) = (bands.into_par_iter())
        .map(|(directions, counts, waiting)| {
            let _span = timeline::open("rows");
            counts.fill(1);
            let (mut sources, mut found) = (vec![0; waiting.len() + 1], 0);
            for (at, (&donors, &direction)) in (0..).zip(waiting.iter().zip(directions)) {
                sources[found] = at;
                found += usize::from(donors == 0) & usize::from(direction != OUTLET);
            }
            Rows { offsets, directions, counts, waiting }.drain(sources, found)
        })
        .unzip();
    let firsts = (0..).step_by(band);
    let leaving = leaving
        .into_iter()
        .zip(firsts)
        .flat_map(|(cells, first)| cells.into_iter().map(move |at| first + at));
    let mut queue: Vec<u32> = leaving.collect();
    let (queued, done) = (queue.len(), bands.iter().map(Vec::len).sum::<usize>());
    queue.resize(waiting.len() - done + 1, 0);
    let whole = Rows {
        offsets,
        directions: &direction.cells,
        counts: &mut counts.cells,
        waiting: &mut waiting,
    };
    let (crossing, _) = whole.drain(queue, queued);
    (counts, FlowOrder { bands, crossing })
}

impl Rows<'_> {
    /// Passes on the counts of the first `queued` cells of `queue`, and of all that this frees. Returns
    /// those cells in order, and apart from them the ones that drain out of these rows.
    ///
    /// `queue` has room for them all and one more: a cell is written in any case, to save a branch.
    fn drain(self, mut queue: Vec<u32>, mut queued: usize) -> (Vec<u32>, Vec<u32>) {
        let (mut taken, mut done, mut leaving) = (0, 0, Vec::new());
        while taken < queued {
            let at = queue[taken];
            taken += 1;
            let next = self.offsets.follow(at as usize, self.directions[at as usize]);
            if next >= self.counts.len() {
                leaving.push(at);
                continue;
            }
            queue[done] = at;
            done += 1;
            self.counts[next] += self.counts[at as usize];
            self.waiting[next] -= 1;
            queue[queued] = next as u32;
            queued +=
                usize::from(self.waiting[next] == 0) & usize::from(self.directions[next] != OUTLET);
        }
        queue.truncate(done);
        (queue, leaving)
    }
}
