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

use super::FullColumn;
use crate::worldgen::Grid;

/// Columns along a page's side.
pub(super) const PAGE_SIDE: i32 = 16;
/// A page takes 16 KiB, so the two generations take at most 8 MiB.
const PAGES_PER_GENERATION: usize = 256;

/// A square of columns, which are computed together.
pub(super) type Page = Grid<FullColumn>;

/// The pages in memory, by their north-west corners.
#[derive(Default)]
struct Generations {
    young: HashMap<IVec2, Arc<Page>>,
    old: HashMap<IVec2, Arc<Page>>,
}

/// A world's cache of columns, which any number of threads can share.
#[derive(Default)]
pub struct ColumnCache {
    pages: Mutex<Generations>,
    /// What `World::ceiling` gives, once it has been asked.
    pub(super) ceiling: OnceLock<i32>,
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
        if pages.young.len() >= PAGES_PER_GENERATION {
            pages.old = mem::take(&mut pages.young);
        }
        pages.young.insert(corner, page.clone());
        page
    }
}

#[test]
fn the_cache_stays_within_8_mib_and_keeps_the_page_that_is_in_use() {
    let (cache, blank) = (ColumnCache::default(), || Page { width: 0, height: 0, cells: vec![] });
    let page_bytes = PAGE_SIDE.pow(2) as usize * size_of::<FullColumn>();
    cache.page(IVec2::ZERO, blank);
    for page in 1..5 * PAGES_PER_GENERATION as i32 {
        cache.page(IVec2::X * page * PAGE_SIDE, blank);
        cache.page(IVec2::ZERO, || panic!("the page in use was dropped"));
        let pages = cache.pages.lock().unwrap();
        assert!((pages.young.len() + pages.old.len()) * page_bytes <= 8 << 20);
    }
}
