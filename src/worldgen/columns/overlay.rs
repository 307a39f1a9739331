//! The runs of blocks that are laid over the ground: trees, crystals and structures.
//!
//! A column holds any number of them, in the order in which they are painted, so that where two
//! overlap the later one shows. They are the same whatever edits have done to the ground under them.

use glam::{IVec2, UVec2};

use super::{
    Area, Block, Run,
    steps::{built, crystals, trees},
};
use crate::worldgen::World;

/// Which of its voxels a run takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// Those above the ground and its liquid. So a trunk meets the ground wherever that is.
    AboveGround,
    /// Those that are solid ground. So a crystal goes when its rock is dug away.
    InGround,
    /// All of them, as a structure does.
    Anywhere,
}

/// A run, and how it is laid over its column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedRun {
    pub run: Run,
    pub placement: Placement,
}

/// Runs that are on their way into an [`Overlay`], each with its column there.
pub(super) type Stamps = Vec<(IVec2, PlacedRun)>;

/// The runs of every column of an [`Area`].
pub struct Overlay {
    width: usize,
    /// Where each column's runs begin, and last where they all end. It is empty if there are none.
    starts: Vec<u32>,
    runs: Vec<PlacedRun>,
}

impl Overlay {
    /// Sorts the runs by column, by counting, which keeps their order within each.
    pub(super) fn new(size: UVec2, stamps: &Stamps) -> Self {
        let width = size.x as usize;
        let Some(&(_, any)) = stamps.first() else {
            return Self { width, starts: Vec::new(), runs: Vec::new() };
        };
        let index_of = |at: IVec2| at.y as usize * width + at.x as usize;
        let mut starts = vec![0; width * size.y as usize + 1];
        stamps.iter().for_each(|&(at, _)| starts[index_of(at)] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut runs = vec![any; stamps.len()];
        for &(at, run) in stamps.iter().rev() {
            let start = &mut starts[index_of(at)];
            *start -= 1;
            runs[*start as usize] = run;
        }
        Self { width, starts, runs }
    }

    /// The runs of one column, in the order in which they are painted.
    #[inline]
    pub fn runs(&self, at: IVec2) -> &[PlacedRun] {
        let index = at.y as usize * self.width + at.x as usize;
        match self.starts.get(index..index + 2) {
            Some(&[start, end]) => &self.runs[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.runs[..])
    }
}

/// What a column shows to the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summit {
    /// The height from which there is only air, in m. A sunken court has it below the ground's top.
    pub height: i32,
    /// What lies just under that height, unless it is ground or liquid.
    pub block: Option<Block>,
}

impl Summit {
    /// `surface` is the top of the column's ground or liquid, in m.
    #[inline]
    pub fn of(runs: &[PlacedRun], surface: i32) -> Self {
        let dug = runs.iter().rev().fold(surface, |top, PlacedRun { run, .. }| {
            let is_opened = run.block == Block::Air && run.low < top && top <= run.high;
            if is_opened { run.low } else { top }
        });
        let shows = |PlacedRun { run, placement }: &&PlacedRun| match placement {
            Placement::AboveGround => run.high > surface,
            Placement::InGround => false,
            Placement::Anywhere => run.block != Block::Air && run.high >= dug,
        };
        match runs.iter().filter(shows).max_by_key(|placed| placed.run.high) {
            Some(PlacedRun { run, .. }) => Self { height: run.high, block: Some(run.block) },
            None => Self { height: dug, block: None },
        }
    }
}

impl World {
    /// All that is laid over the columns of `area`.
    pub(crate) fn overlay(&self, area: Area) -> Overlay {
        self.stamped(area, &[crystals::stamp, trees::stamp, built::stamp])
    }

    /// Its trees and structures, which are all that the sky sees.
    pub(crate) fn overlay_without_caves(&self, area: Area) -> Overlay {
        self.stamped(area, &[trees::stamp, built::stamp])
    }

    /// Its trees alone.
    pub(crate) fn overlay_of_trees(&self, area: Area) -> Overlay {
        self.stamped(area, &[trees::stamp])
    }

    /// All but its trees.
    pub(crate) fn overlay_without_trees(&self, area: Area) -> Overlay {
        self.stamped(area, &[crystals::stamp, built::stamp])
    }

    /// Its structures alone.
    pub(crate) fn overlay_of_structures(&self, area: Area) -> Overlay {
        self.stamped(area, &[built::stamp])
    }

    fn stamped(&self, area: Area, steps: &[fn(&Self, &Area, &mut Stamps)]) -> Overlay {
        let mut stamps = Stamps::new();
        steps.iter().for_each(|stamp| stamp(self, &area, &mut stamps));
        Overlay::new(area.size, &stamps)
    }
}
