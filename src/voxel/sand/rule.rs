//! Where the grains on top of one bed go. It reads only the ground as it was before the step, so
//! the order in which beds are asked makes no difference, and a pile leans to no side.

use glam::IVec2;

use super::pile::Pile;

/// The steps to the eight neighbours. They go round the compass, so that a diagonal lies between
/// its two sides.
pub const WAYS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];
/// The steepest steps that hold, in grains, to a side and on a diagonal. Running ground stops at
/// 32°. Still ground must hold the whole-voxel steps of a fresh world, and does up to 56°.
pub const STOPPING: [i32; 2] = [5, 7];
pub const STARTING: [i32; 2] = [12, 17];
/// The most grains that go one way in a step.
const MOST_GRAINS: i32 = 4;

/// How readily a column slides in the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    /// It is not looked at.
    Asleep,
    /// It is beside ground that sank, and slides past the steps in [`STARTING`].
    Watching,
    /// It has moved or been disturbed, and slides past the steps in [`STOPPING`].
    Running,
}

impl Alert {
    #[inline]
    pub fn holds(self, way: usize) -> i32 {
        if self == Self::Running { STOPPING[way % 2] } else { STARTING[way % 2] }
    }
}

/// Which way is served first when there are too few grains for all. It favours none in the long
/// run.
#[inline]
pub fn first_way(column: IVec2, step: u32) -> usize {
    let bits = (column.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (column.y as u32).wrapping_mul(0x85eb_ca77)
        ^ step;
    (bits.wrapping_mul(0x2c1b_3c6d) >> 29) as usize
}

/// The bed that grains at the top of `surface` would slide to, and how many would.
#[inline]
pub fn offer<'a>(
    surface: i32,
    way: usize,
    alert: Alert,
    beside: impl Fn(usize) -> &'a Pile,
) -> Option<(usize, i32)> {
    let (pile, height) = (beside(way), surface - 1);
    let index = pile.bed_at(height).filter(|_| !pile.is_fixed)?;
    let bed = &pile.beds[index];
    let drop = surface - bed.settled_surface();
    let is_open =
        |way: usize| !beside(way % 8).is_fixed && beside(way % 8).bed_at(height).is_some();
    // No grain squeezes between the corners of two rocks, or of two walls.
    let slides =
        drop > alert.holds(way) && (way.is_multiple_of(2) || is_open(way - 1) || is_open(way + 1));
    // A sixth of the excess is the most that can never overshoot, so every slide comes to rest.
    slides.then(|| (index, ((drop - STOPPING[way % 2] + 5) / 6).min(MOST_GRAINS)))
}
