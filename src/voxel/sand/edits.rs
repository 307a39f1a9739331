//! The changed columns as they were at one moment, which any thread can lay over fresh ones.

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::{GRAINS, SIDE, area_of, level_of, pile::Pile, within_patch};
use crate::worldgen::{
    Grid, World,
    columns::{Area, Column, Columns, FullColumn, Tile},
    floor, span,
};

/// What becomes of loose ground in changed columns.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LooseGroundMode {
    /// The voxels that it fills.
    #[default]
    WholeVoxels,
    /// Nothing: a [`super::LooseMesh`] will show it to the grain.
    LeftOut,
}

/// A snapshot of every changed column. It is cheap to clone, since clones share their patches.
#[derive(Clone, Default)]
pub struct GroundEdits {
    patches: Arc<BTreeMap<[i32; 2], Arc<[Pile]>>>,
    pub loose: LooseGroundMode,
}

impl GroundEdits {
    pub(super) fn replace(&mut self, patch: IVec2, piles: &[Pile]) {
        Arc::make_mut(&mut self.patches).insert(patch.into(), piles.into());
    }

    pub(super) fn patch(&self, at: IVec2) -> Option<&[Pile]> {
        self.patches.get(&at.to_array()).map(|piles| &**piles)
    }

    /// The patches that hold a changed column.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area> {
        self.patches.keys().map(|&patch| area_of(patch.into()))
    }

    /// How many grains lie in those patches.
    pub fn grains(&self) -> i64 {
        let piles = self.patches.values().flat_map(|piles| piles.iter());
        piles.flat_map(|pile| &pile.beds).map(|bed| i64::from(bed.grains())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    pub fn has_changed(&self, column: IVec2) -> bool {
        self.changed_pile(column).is_some()
    }

    fn changed_pile(&self, column: IVec2) -> Option<&Pile> {
        let piles = self.patch(column.div_euclid(IVec2::splat(SIDE)))?;
        Some(&piles[within_patch(column)]).filter(|pile| pile.is_changed)
    }

    /// `column`, which was generated at `at`, as it is now.
    pub fn applied_to(&self, mut column: FullColumn, at: IVec2) -> FullColumn {
        if let Some(pile) = self.changed_pile(at) {
            self.reshape(&mut column.ground, pile);
            column.hollow = self.hollow(pile, column.ground.top);
        }
        column
    }

    /// The first surface at or below `point`, in m, if that column has changed.
    pub fn surface_under(&self, point: Vec3) -> Option<f32> {
        let (pile, height) = (self.changed_pile(floor(point.xz()))?, level_of(point.y));
        // Inside rock, the answer is the top of the voxel, as it is for unchanged ground.
        let inside = (height.div_euclid(GRAINS) + 1) * GRAINS;
        Some(
            pile.bed_at(height).map_or(inside, |bed| pile.beds[bed].surface) as f32 / GRAINS as f32,
        )
    }

    /// The changed columns of `area`, each with its place there. A wide column is its middle one.
    pub(super) fn within(&self, area: Area) -> impl Iterator<Item = (IVec2, &Pile)> {
        let first = area.min + area.step / 2;
        let last_before =
            move |column: IVec2| (column - first - 1).div_euclid(IVec2::splat(area.step));
        self.patches.iter().flat_map(move |(&patch, piles)| {
            let corner = IVec2::from(patch) * SIDE;
            let places = span(
                (last_before(corner) + 1).max(IVec2::ZERO),
                last_before(corner + SIDE).min(area.size.as_ivec2() - 1),
            );
            let placed = places.map(move |at| (at, &piles[within_patch(first + at * area.step)]));
            placed.filter(|(_, pile)| pile.is_changed)
        })
    }

    pub fn columns(&self, world: &World, area: Area) -> Columns {
        let Columns { mut columns, mut hollows } = world.columns(area);
        for (at, pile) in self.within(area) {
            self.reshape(&mut columns[at], pile);
            if pile.beds.len() > 1 || hollows.is_some() {
                hollows.get_or_insert_with(|| Grid::filled(area.size, 0))[at] =
                    self.hollow(pile, columns[at].top);
            }
        }
        Columns { columns, hollows }
    }

    pub fn columns_without_caves(&self, world: &World, area: Area) -> Grid<Column> {
        let mut columns = world.columns_without_caves(area);
        self.within(area).for_each(|(at, pile)| self.reshape(&mut columns[at], pile));
        columns
    }

    fn top(&self, pile: &Pile, bed: usize) -> i32 {
        if self.loose == LooseGroundMode::LeftOut {
            pile.beds[bed].floor
        } else {
            pile.beds[bed].surface
        }
        .div_euclid(GRAINS)
    }

    fn reshape(&self, column: &mut Column, pile: &Pile) {
        let bed = &pile.beds[0];
        (column.top, column.height) = (self.top(pile, 0), bed.surface as f32 / GRAINS as f32);
        column.level = column.level.filter(|&level| level > column.top);
        if column.level.is_some() {
            return;
        }
        if self.loose == LooseGroundMode::WholeVoxels && bed.grains() > 0 {
            column.tile = bed.kind;
        } else if bed.floor != pile.original {
            column.tile = Tile::Cliff;
        }
    }

    fn hollow(&self, pile: &Pile, top: i32) -> u128 {
        let below = |height: i32| u128::MAX.unbounded_shl((top - height) as u32);
        let open =
            |bed: usize| below(pile.beds[bed].ceiling / GRAINS) & !below(self.top(pile, bed));
        (1..pile.beds.len()).fold(0, |hollow, bed| hollow | open(bed)) & u128::MAX >> 1
    }
}
