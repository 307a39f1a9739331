//! One column of the world, as the sand sees it: rock, and the open spaces in and above it.

use glam::IVec2;
use smallvec::{SmallVec, smallvec};

use super::GRAINS;
use crate::worldgen::{
    Grid, SIDES, World,
    columns::{Area, Column, Columns, Tile, chambers},
};

/// How deep sand, ash and snow lie on a fresh world, in voxels.
const LOOSE_DEPTH: i32 = 3;
/// The ceiling of a bed that has no roof.
pub const SKY: i32 = i32::MAX;

/// An open space with a floor of rock, and the grains that lie on it. Heights are in grains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bed {
    pub floor: i32,
    pub surface: i32,
    pub ceiling: i32,
    /// Grains that are falling to it.
    pub incoming: i32,
    pub kind: Tile,
}

impl Bed {
    pub fn bare(floor: i32, ceiling: i32) -> Self {
        Self { floor, surface: floor, ceiling, incoming: 0, kind: Tile::Sand }
    }

    pub fn grains(&self) -> i32 {
        self.surface - self.floor
    }

    /// The surface once all that is falling has landed.
    pub fn settled_surface(&self) -> i32 {
        self.surface + self.incoming
    }

    /// Sand that is mixed with snow counts as snow, whichever came first.
    pub fn mix(&mut self, kind: Tile) {
        if kind == Tile::Snow || self.settled_surface() == self.floor {
            self.kind = kind;
        }
    }
}

/// One column, as a list of the beds that grains can lie in.
#[derive(Clone, Debug, PartialEq)]
pub struct Pile {
    /// From the top down; the first is open to the sky.
    pub beds: SmallVec<[Bed; 1]>,
    /// The first bed's surface on the fresh world.
    pub original: i32,
    /// Nothing is dug below this: the liquid's level on a bank, and [`SKY`] under liquid.
    pub dig_limit: i32,
    /// The surface of the liquid over it, or else `i32::MIN`.
    pub liquid: i32,
    /// At a site, in a column of a structure or beyond the world's edge: no grain comes or goes.
    pub is_fixed: bool,
    pub is_changed: bool,
}

impl Pile {
    /// Dry and open, with `grains` on rock that is `rock` voxels high.
    pub fn plain(rock: i32, grains: i32) -> Self {
        let bed = Bed { surface: rock * GRAINS + grains, ..Bed::bare(rock * GRAINS, SKY) };
        Self {
            beds: smallvec![bed],
            original: bed.surface,
            dig_limit: i32::MIN,
            liquid: i32::MIN,
            is_fixed: false,
            is_changed: false,
        }
    }

    /// The bed whose space includes `height`.
    #[inline]
    pub fn bed_at(&self, height: i32) -> Option<usize> {
        let index = self.beds.iter().position(|bed| bed.floor <= height)?;
        (height < self.beds[index].ceiling).then_some(index)
    }

    /// The bed at `height`, or else the nearest above it.
    pub fn bed_near(&self, height: i32) -> usize {
        self.beds.iter().rposition(|bed| height < bed.ceiling).unwrap_or(0)
    }

    /// No grain can come to rest lower than this.
    pub fn lowest(&self) -> i32 {
        if self.is_fixed { SKY } else { self.beds[self.beds.len() - 1].settled_surface() }
    }
}

/// The piles of a fresh world.
pub fn generated(world: &World, area: Area) -> Grid<Pile> {
    let Columns { columns, hollows } = world.columns(area.grown(1));
    let structures = world.overlay_of_structures(area);
    let (min, max) = area.bounds();
    let mut sites = world.sites.clone();
    sites.retain(|site| {
        site.centre().clamp(min, max).distance(site.centre()) < site.kind.yard_radius()
    });
    let pile = |at: IVec2| {
        let (place, at) = (area.centre_of(at), at + 1);
        let bank = SIDES.iter().filter_map(|&side| columns[at + side].level).max();
        let is_in_yard =
            sites.iter().any(|site| site.centre().distance(place) < site.kind.yard_radius());
        let is_built_on = !structures.runs(at - 1).is_empty();
        let column =
            if is_built_on { Column { tile: Tile::Cliff, ..columns[at] } } else { columns[at] };
        let pile = from_column(&column, hollows.as_ref().map_or(0, |hollows| hollows[at]), bank);
        Pile {
            is_fixed: is_in_yard || is_built_on || world.layout.beyond_edge(place) > 0.0,
            ..pile
        }
    };
    let cells = crate::worldgen::span(IVec2::ZERO, area.size.as_ivec2() - 1).map(pile).collect();
    Grid { width: area.size.x as usize, height: area.size.y as usize, cells }
}

fn from_column(column: &Column, hollow: u128, bank: Option<i32>) -> Pile {
    let is_loose = matches!(column.tile, Tile::Sand | Tile::Snow);
    // A cave keeps a roof of rock, and a bank is fixed up to its liquid.
    let most = (hollow.trailing_zeros() as i32 - 1)
        .min(bank.map_or(LOOSE_DEPTH, |level| column.top - level));
    let depth = if is_loose { most.clamp(0, LOOSE_DEPTH) } else { 0 };
    let mut pile = Pile::plain(column.top - depth, depth * GRAINS);
    pile.beds[0].kind = if is_loose { column.tile } else { Tile::Sand };
    pile.liquid = column.level.map_or(i32::MIN, |level| level * GRAINS);
    pile.dig_limit =
        if column.level.is_some() { SKY } else { bank.map_or(i32::MIN, |level| level * GRAINS) };
    let level = |depth: u32| (column.top - depth as i32) * GRAINS;
    pile.beds.extend(chambers(hollow).map(|open| Bed::bare(level(open.end), level(open.start))));
    pile
}
