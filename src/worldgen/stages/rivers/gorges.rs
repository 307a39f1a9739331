//! The land that goes with a lowered river: an amphitheatre of cliff round each fall, which opens
//! downstream into a valley.
//!
//! Flat-floored bowls are sunk along the river. None reaches back past the liquid above it, so they
//! grow with the distance from a lip, and their rims add up to a horseshoe.

use glam::{FloatExt, IVec2, Vec2};

use super::{DrainedLand, RiverPoint, WATERFALL};
use crate::worldgen::{Grid, GridLayout, RandomStream, ramp};

/// A river that is lowered by less, in m, makes do with the banks that columns give it.
const LEAST_INCISION: f32 = 2.0;
/// Height of a gorge's floor above its river, in m.
const FLOOR_HEIGHT: f32 = 1.2;
/// The floor's rise for each metre from the river.
const FLOOR_SLOPE: f32 = 0.06;
/// The valley's sides are lowered by up to this multiple of the river's own lowering.
const SIDE_CUT: f32 = 1.2;
/// Metres by which the amphitheatre widens on each side for each metre downstream.
const FLARE: f32 = 0.88;
/// Where bowls are sunk straight ahead of a fall, as shares of its height plus its pool's radius.
const FORECOURT: [f32; 2] = [0.4, 0.9];
/// How far buttresses stand out from a wall, as a share of the bowl's radius.
const BUTTRESS: f32 = 0.2;
/// The distance between buttresses, in m.
const BUTTRESS_PITCH: f32 = 17.0;
/// The width of a cliff, in grid cells. A narrower one would show the grid.
const CLIFF_CELLS: f32 = 2.5;
/// With wider cells than this, in m, a bowl would take the ground from under the lip as well.
const WIDEST_CELL: f32 = 12.0;

/// The height that the land is cut down to in each cell, in m; infinite outside the gorges.
pub struct Gorges(Grid<f32>);

/// A round hollow with a flat floor. All lengths are in m.
struct Bowl {
    centre: Vec2,
    floor: f32,
    /// The most that it lowers the land.
    depth: f32,
    /// Its wall rises between these two radii.
    inner: f32,
    outer: f32,
}

impl Gorges {
    pub fn new(layout: &GridLayout) -> Self {
        Self(Grid::filled(layout.grid, f32::INFINITY))
    }

    /// Whether the grid is fine enough for gorges. Without them, a lowered river runs in a slot.
    pub(super) fn fit(layout: &GridLayout) -> bool {
        layout.cell <= WIDEST_CELL
    }

    /// The height that no land in `cell` stays above, in m.
    #[inline]
    pub fn ceiling(&self, cell: IVec2) -> f32 {
        self.0[cell]
    }

    /// The highest level that a river can have at `at` and still lie in the land, in m.
    pub(super) fn level_at(&self, at: Vec2, land: DrainedLand<'_>) -> i32 {
        let cell = land.layout.cell_at(at);
        let is_cut = self.0[cell] < land.drainage.filled[cell] - LEAST_INCISION;
        if is_cut { (self.0[cell] - 0.5).floor() as i32 } else { i32::MAX }
    }

    /// Digs the gorges of one graded river.
    pub(super) fn dig(
        &mut self,
        points: &[RiverPoint],
        land: DrainedLand<'_>,
        stream: RandomStream,
    ) {
        if !Self::fit(land.layout) {
            return;
        }
        // The last point so far whose liquid stands well above the one in hand.
        let mut head = 0;
        let mut last = Vec2::INFINITY;
        for (index, point) in points.iter().enumerate() {
            while points.get(head + 1).is_some_and(|next| next.level >= point.level + WATERFALL) {
                head += 1;
            }
            let brink = points[head];
            if index == head + 1 && brink.level - point.level >= WATERFALL {
                // However the river turns, a fall can be seen from straight ahead.
                let drop = (brink.level - point.level) as f32;
                for ahead in FORECOURT.map(|share| share * (drop + point.wet_half_width())) {
                    let at = point.at + (point.at - brink.at).normalize() * ahead;
                    let court = RiverPoint { at, incision: drop, ..*point };
                    self.sink(&Bowl::new(&court, brink.at, land.layout.cell, stream), land, stream);
                }
            }
            if point.incision < LEAST_INCISION {
                continue;
            }
            let bowl = Bowl::new(point, brink.at, land.layout.cell, stream);
            if last.distance(point.at) > 0.25 * bowl.outer {
                last = point.at;
                self.sink(&bowl, land, stream);
            }
        }
    }

    fn sink(&mut self, bowl: &Bowl, land: DrainedLand<'_>, stream: RandomStream) {
        let layout = land.layout;
        let [min, max] = [-bowl.outer, bowl.outer].map(|out| layout.cell_at(bowl.centre + out));
        for cell in self.0.within(min, max) {
            let (at, ground) = (layout.centre_of(cell), land.drainage.filled[cell]);
            let mut distance = at.distance(bowl.centre);
            let cut = (ground - bowl.floor - FLOOR_SLOPE * distance).min(bowl.depth);
            if distance >= bowl.outer || cut <= 0.0 || ground - cut >= self.0[cell] {
                continue;
            }
            if distance * (1.0 + BUTTRESS) > bowl.inner {
                distance *= 1.0 + BUTTRESS * ramp(-0.5, 0.5, stream.perlin(at / BUTTRESS_PITCH));
            }
            self.0[cell] = self.0[cell].min(ground - cut * ramp(bowl.outer, bowl.inner, distance));
        }
    }
}

impl Bowl {
    /// The bowl at a point of a river, which must stop short of the higher liquid at `head`.
    fn new(point: &RiverPoint, head: Vec2, cell: f32, stream: RandomStream) -> Self {
        let (depth, wet) = (point.incision, point.wet_half_width());
        let from_head = point.at.distance(head);
        // Cliffs by the fall give way to slopes that trees can hold.
        let cliff = CLIFF_CELLS * cell;
        let wall = cliff.lerp(cliff + 1.3 * depth, ramp(1.5 * depth, 5.0 * depth, from_head));
        let bays = 1.0 + 0.45 * stream.perlin(point.at / 37.0);
        let wanted = (1.3 * wet + 1.1 * depth) * bays + wall;
        let outer =
            wanted.min(wet.lerp(from_head, FLARE)).max(wet.max(point.half_width + 1.5 * cell));
        Self {
            centre: point.at,
            floor: point.level as f32 + FLOOR_HEIGHT,
            depth: SIDE_CUT * depth,
            inner: (outer - wall).max(0.4 * outer),
            outer,
        }
    }
}
