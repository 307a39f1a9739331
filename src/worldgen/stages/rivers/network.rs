//! Chooses which branches of the drainage tree are rivers.
//!
//! At each confluence the donor with the largest catchment carries on, and each other one is the
//! mouth of a branch. The branches with the largest mouths win, and a branch never outranks the one
//! that it joins, so the network is whole for any count.

use std::{cmp::Reverse, collections::HashMap};

use glam::IVec2;

use super::DrainedLand;
use crate::{
    planet::LiquidKind,
    worldgen::{RandomStream, stages::sea},
};

/// A river rises where it drains this much, in m².
const SPRING_AREA: f32 = 22_000.0;
/// No branch that drains fewer cells is a river.
const LEAST_CELLS: u32 = 12;
/// A hollow must be this deep, in m, for lava to end in it.
const POOL_DEPTH: f32 = 4.0;

/// Where a branch ends.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Joins { river: usize, point: usize },
    Edge,
    Sea,
    Pool,
}

/// The cells of the drainage tree that one river follows.
pub struct Branch {
    /// From the source to the cell where it ends; at least two.
    pub cells: Vec<IVec2>,
    pub end: End,
}

/// The branches, each after the one that it joins.
pub fn branches(land: DrainedLand<'_>, stream: RandomStream) -> Vec<Branch> {
    let mut claimed = HashMap::new();
    let mut branches = Vec::new();
    for mouth in mouths(land) {
        let branch = descend(land, source_above(land, mouth), &claimed, stream);
        if let [own @ .., _] = &branch.cells[..]
            && !own.is_empty()
        {
            let river = branches.len();
            let ends = own.iter().enumerate().map(|(point, &at)| (at, End::Joins { river, point }));
            claimed.extend(ends);
            branches.push(branch);
        }
    }
    branches
}

fn main_donor(land: DrainedLand<'_>, cell: IVec2) -> Option<IVec2> {
    land.drainage.donors(cell).max_by_key(|&donor| land.drainage.accumulation[donor])
}

fn mouths(land: DrainedLand<'_>) -> Vec<IVec2> {
    let (drainage, counts) = (land.drainage, &land.drainage.accumulation);
    let wanted = land.layout.scale_count(land.planet.rivers.count);
    let is_mouth = |&cell: &IVec2| {
        drainage.receiver(cell).is_none_or(|below| main_donor(land, below) != Some(cell))
    };
    // Small branches are by far the most, so they are looked at only if the large ones run out.
    let mut least = 4096;
    loop {
        let large = counts.cells.iter().enumerate().filter(|&(_, &count)| count >= least);
        let mut mouths: Vec<_> = large.map(|(at, _)| counts.cell_of(at)).filter(is_mouth).collect();
        if mouths.len() >= wanted || least == LEAST_CELLS {
            mouths.sort_by_key(|&cell| Reverse(counts[cell]));
            mouths.truncate(wanted);
            return mouths;
        }
        least = (least / 4).max(LEAST_CELLS);
    }
}

fn source_above(land: DrainedLand<'_>, mouth: IVec2) -> IVec2 {
    let counts = &land.drainage.accumulation;
    let least = ((SPRING_AREA / land.layout.cell.powi(2)) as u32).min(counts[mouth] / 6);
    let mut source = main_donor(land, mouth).unwrap_or(mouth);
    while let Some(donor) = main_donor(land, source).filter(|&donor| counts[donor] >= least) {
        source = donor;
    }
    source
}

fn descend(
    land: DrainedLand<'_>,
    source: IVec2,
    claimed: &HashMap<IVec2, End>,
    stream: RandomStream,
) -> Branch {
    let is_lava = land.planet.liquid.kind == LiquidKind::Lava;
    let is_pool = |cell: IVec2| {
        let filled = land.drainage.filled[cell];
        // Every cell of a hollow has the same filled height, and so the same roll.
        let roll = || stream.rolls(IVec2::new(filled.to_bits() as i32, 0))[0];
        is_lava && filled - land.height[cell] > POOL_DEPTH && roll() < land.planet.rivers.pools
    };
    let (mut at, mut cells) = (source, vec![source]);
    let end = loop {
        match (claimed.get(&at), land.drainage.receiver(at)) {
            (Some(&joins), _) => break joins,
            (_, None) if land.has_sea && land.height[at] < sea::LEVEL as f32 => break End::Sea,
            (_, None) => break End::Edge,
            _ if cells.len() > 1 && is_pool(at) => break End::Pool,
            (_, Some(below)) => at = below,
        }
        cells.push(at);
    };
    Branch { cells, end }
}
