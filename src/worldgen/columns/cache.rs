//! Keeps the columns that point queries have lately asked for, in square pages.
//!
//! Pages hold the world as it was generated, so nothing ever invalidates one. They are kept in two
//! generations: a page that is used joins the young one, and when that is full the old one is
//! dropped. This comes close to evicting the least recently used, at one lookup a query.

use std::{
    collections::HashMap,
    fmt, mem,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use glam::IVec2;

use super::{Columns, Overlay, steps::trees::TreeModels};

/// Columns along a page's side.
pub(super) const PAGE_SIDE: i32 = 16;
/// The most that a generation's pages take, so that the two take at most 8 MiB.
const GENERATION_BYTES: usize = 4 << 20;

/// A square of columns, which are computed together.
pub(super) struct Page {
    pub land: Columns,
    pub overlay: Overlay,
}

impl Page {
    fn bytes(&self) -> usize {
        let hollows = self.land.hollows.as_ref().map_or(0, |grid| size_of_val(&grid.cells[..]));
        size_of_val(&self.land.columns.cells[..]) + hollows + self.overlay.bytes()
    }
}

/// The pages in memory, by their north-west corners.
#[derive(Default)]
struct Generations {
    young: HashMap<IVec2, Arc<Page>>,
    old: HashMap<IVec2, Arc<Page>>,
    young_bytes: usize,
}

/// A world's cache of columns, which any number of threads can share.
#[derive(Default)]
pub struct ColumnCache {
    pages: Mutex<Generations>,
    /// What `World::ceiling` gives, once it has been asked.
    pub(super) ceiling: OnceLock<i32>,
    pub(super) tree_models: TreeModels,
}

impl fmt::Debug for ColumnCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ColumnCache").finish_non_exhaustive()
    }
}

impl ColumnCache {
    /// The page whose north-west corner is `corner`, which is computed if it is not kept.
    pub(super) fn page(&self, corner: IVec2, compute: impl FnOnce() -> Page) -> Arc<Page> {
        let lock = || self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        let old = {
            let mut pages = lock();
            if let Some(page) = pages.young.get(&corner) {
                return page.clone();
            }
            pages.old.remove(&corner)
        };
        // Outside the lock, so that a miss holds up no other thread.
        let page = old.unwrap_or_else(|| Arc::new(compute()));
        let mut pages = lock();
        if pages.young_bytes + page.bytes() > GENERATION_BYTES {
            (pages.old, pages.young_bytes) = (mem::take(&mut pages.young), 0);
        }
        pages.young_bytes += page.bytes();
        pages.young.insert(corner, page.clone());
        page
    }
}

#[test]
fn the_cache_stays_within_8_mib_and_keeps_the_page_that_is_in_use() {
    let world = crate::worldgen::test_recipe("verdant", 0, 256, &[]).generate().unwrap();
    let (cache, mut reader) = (&world.column_cache, super::ColumnReader::new(&world));
    reader.get(IVec2::ZERO);
    for page in 1..1500 {
        reader.get(IVec2::X * page * PAGE_SIDE);
        cache.page(IVec2::ZERO, || panic!("the page in use was dropped"));
        let pages = cache.pages.lock().unwrap();
        let kept = pages.young.values().chain(pages.old.values());
        assert!(kept.map(|page| page.bytes()).sum::<usize>() <= 8 << 20);
    }
}
