//! Lays the structures over columns of any width.
//!
//! A wide column is solid wherever any of the 1 m columns in it is, so a thin wall or roof grows
//! thicker with distance and never opens. It is dug out as the one in its middle is.

use glam::IVec2;

use crate::worldgen::{
    World,
    columns::{Area, Block, PlacedRun, Placement, Run, overlay::Stamps},
    span,
};

/// Structures are looked for in squares of at least this side, in m.
const SEARCH_SIDE: i32 = 16;
/// Columns of this width or more leave out masts, which would swell into towers; in m.
const MASTLESS_STEP: i32 = 8;
/// Wider columns than this are never drawn as voxels, and show only their middle; in m.
const WIDEST_GATHERED: i32 = 16;

pub fn stamp(world: &World, area: &Area, stamps: &mut Stamps) {
    let corner_of = |column: IVec2| area.min + column * area.step;
    let size = area.size.as_ivec2();
    if !world.has_structures_within(area.min, corner_of(size)) {
        return;
    }
    let (side, mut runs) = ((SEARCH_SIDE / area.step).max(1), Vec::new());
    for first in span(IVec2::ZERO, (size - 1) / side).map(|square| square * side) {
        let end = (first + side).min(size);
        if !world.has_structures_within(corner_of(first), corner_of(end)) {
            continue;
        }
        for column in span(first, end - 1) {
            gather(|at| world.structure_runs(at), corner_of(column), area.step, &mut runs);
            let placed =
                runs.drain(..).map(|run| PlacedRun { run, placement: Placement::Anywhere });
            stamps.extend(placed.map(|run| (column, run)));
        }
    }
}

/// Fills `runs` for the column of width `step` whose north-west corner is `corner`.
fn gather<'a>(runs_at: impl Fn(IVec2) -> &'a [Run], corner: IVec2, step: i32, runs: &mut Vec<Run>) {
    let middle = runs_at(corner + step / 2);
    if step == 1 || step > WIDEST_GATHERED {
        return runs.extend(middle);
    }
    let mut tops = Vec::new();
    for column in span(corner, corner + step - 1).map(runs_at).chain([middle]) {
        let solids = column.iter().filter(|run| run.block != Block::Air);
        tops.extend(solids.clone().next_back().map(|run| run.high));
        runs.extend(solids);
    }
    if step >= MASTLESS_STEP {
        // A wall that crosses the column fills a whole row of it, and a mast less than half a row.
        tops.sort_unstable();
        let roof = tops.iter().rev().nth(step as usize / 2).copied().unwrap_or(i32::MIN);
        runs.retain(|run| run.low < roof);
        runs.iter_mut().for_each(|run| run.high = run.high.min(roof));
    }
    // The highest is painted last, so that a roof keeps its colour.
    runs.sort_by_key(|run| run.high);
    runs.dedup();
    runs.splice(..0, middle.iter().copied().filter(|run| run.block == Block::Air));
}

#[test]
fn a_wide_column_keeps_a_thin_wall_wherever_it_stands_and_only_the_widest_drop_a_mast() {
    let (wall, cellar) = (
        Run { low: 0, high: 5, block: Block::Planks },
        Run { low: -4, high: 0, block: Block::Air },
    );
    let mast = Run { low: 0, high: 30, block: Block::Steel };
    let [walled, masted, open] = [&[wall][..], &[mast], &[cellar]];
    for (step, x) in [2, 4, 8, 16].into_iter().flat_map(|step| (0..step).map(move |x| (step, x))) {
        let runs_at = |at: IVec2| match at {
            _ if at.x == x => walled,
            _ if at == IVec2::new((x + 1) % step, 0) => masted,
            _ => open,
        };
        let mut runs = Vec::new();
        gather(runs_at, IVec2::ZERO, step, &mut runs);
        assert!(runs.contains(&wall), "{step} {x}");
        assert_eq!(runs.contains(&mast), step < 8);
        assert_eq!(runs[0] == cellar, x != step / 2);
    }
}
