//! Reads single columns through the world's cache.

use std::sync::Arc;

use glam::{IVec2, UVec2};
use smallvec::SmallVec;

use super::{
    Area, FullColumn,
    cache::{PAGE_SIDE, Page},
};
use crate::worldgen::World;

/// A cursor on a world's columns. It holds on to the last page, so a run of nearby columns takes
/// no lock.
pub struct ColumnReader<'a> {
    world: &'a World,
    /// The page that was read last, with its north-west corner.
    last_page: Option<(IVec2, Arc<Page>)>,
}

impl<'a> ColumnReader<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, last_page: None }
    }

    /// The column whose north-west corner is `at`.
    pub fn get(&mut self, at: IVec2) -> FullColumn {
        let (world, corner) = (self.world, at.div_euclid(IVec2::splat(PAGE_SIDE)) * PAGE_SIDE);
        self.last_page.take_if(|(last, _)| *last != corner);
        let (_, page) = self.last_page.get_or_insert_with(|| {
            (corner, world.column_cache.page(corner, || compute_page(world, corner)))
        });
        let (Page { land, overlay }, at) = (&**page, at - corner);
        FullColumn {
            ground: land.columns[at],
            hollow: land.hollows.as_ref().map_or(0, |hollows| hollows[at]),
            runs: SmallVec::from_slice(overlay.runs(at)),
        }
    }
}

fn compute_page(world: &World, corner: IVec2) -> Page {
    let area = Area::new(corner, UVec2::splat(PAGE_SIDE as u32));
    Page { land: world.columns(area), overlay: world.overlay(area) }
}
