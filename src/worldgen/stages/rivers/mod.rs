//! Rivers: the largest branches of the drainage tree, as smooth curves with a width and a level.
//!
//! Levels are whole metres and never rise along a river, and a tributary ends on a point of the
//! river that it joins. The columns rely on both.
//!
//! [`trace`] lays the rivers on the land as it is. Once the lakes are known, [`grade`] lowers them
//! into falls and rapids.

mod course;
mod falls;
mod gorges;
mod grading;
mod knickpoints;
mod network;
mod reaches;
mod valley_floor;

use glam::Vec2;

use super::{drainage::Drainage, sea};
use crate::{
    planet::{LiquidKind, PlanetConfig},
    worldgen::{Grid, GridLayout, RandomStream},
};
pub use falls::{Fall, clear_falls};
pub use gorges::Gorges;
pub use grading::grade;
use network::{Branch, End};
pub use reaches::{Reach, Reaches};

/// The narrowest channel whose columns are always joined side to side.
pub const MIN_HALF_WIDTH: f32 = 1.25;
/// A drop of this many metres is a waterfall.
pub const WATERFALL: i32 = 4;

/// A point on a river's centre line.
#[derive(Clone, Copy, Debug, Default, bytemuck::NoUninit)]
#[repr(C)]
pub struct RiverPoint {
    pub at: Vec2,
    pub half_width: f32,
    /// The surface from here to the next point, in m.
    pub level: i32,
    /// Midstream speed, in m/s.
    pub speed: f32,
    /// Fall per metre, averaged over the reach.
    pub slope: f32,
    /// Grid cells upstream.
    pub catchment: u32,
    /// How far the liquid reaches beyond `half_width` at a lip or in a plunge pool, in m.
    pub spread: f32,
    /// How far grading has lowered the river, in m.
    pub incision: f32,
}

impl RiverPoint {
    /// Half the width of the liquid, its spread included, in m.
    pub fn wet_half_width(&self) -> f32 {
        self.half_width + self.spread
    }
}

/// A river, from its source to its mouth or to the river that it joins.
#[derive(Clone, Debug)]
pub struct River {
    /// At least two points, from the source down.
    pub points: Vec<RiverPoint>,
    pub ends_in_pool: bool,
    /// The index of the river that it joins, which is lower than its own.
    pub joins: Option<usize>,
}

impl River {
    /// The brink of each fall and the centre of its plunge pool, with the drop in m.
    pub fn waterfalls(&self) -> impl Iterator<Item = (&[RiverPoint], i32)> {
        let drops = self.points.windows(2).map(|pair| (pair, pair[0].level - pair[1].level));
        drops.filter(|&(_, drop)| drop >= WATERFALL)
    }
}

/// The land that rivers are traced on.
#[derive(Clone, Copy)]
pub struct DrainedLand<'a> {
    pub planet: &'a PlanetConfig,
    pub layout: &'a GridLayout,
    pub height: &'a Grid<f32>,
    pub drainage: &'a Drainage,
    pub has_sea: bool,
}

impl DrainedLand<'_> {
    /// The level of liquid in a cell: a little under its filled height, so that it has banks.
    pub fn level_in(&self, cell: glam::IVec2) -> i32 {
        let level = (self.drainage.filled[cell] - 0.5).floor() as i32;
        if self.has_sea { level.max(sea::LEVEL) } else { level }
    }

    /// About how far apart a river's points are, in m.
    pub fn pitch(&self) -> f32 {
        self.layout.cell / self.layout.river_points() as f32
    }

    pub fn is_submerged(&self, cell: glam::IVec2) -> bool {
        self.height[cell] < self.level_in(cell) as f32
    }
}

pub fn trace(land: DrainedLand<'_>, stream: RandomStream) -> Vec<River> {
    if land.planet.liquid.kind == LiquidKind::None {
        return Vec::new();
    }
    let mut rivers: Vec<River> = Vec::new();
    for (index, branch) in (0..).zip(network::branches(land, stream)) {
        let mut points = points_along(land, &branch);
        let parts = land.layout.river_points();
        if land.layout.is_coarse() {
            points = valley_floor::subdivide(&points, parts);
            valley_floor::slide_down(&mut points, land);
        }
        course::smooth(&mut points, land.pitch());
        course::meander(&mut points, land, stream.branch(index));
        course::cut_off_loops(&mut points);
        let mut joins = None;
        match branch.end {
            End::Joins { river, point } => {
                let main = &rivers[river].points;
                match land.layout.is_coarse() {
                    true => valley_floor::join(&mut points, main, point * parts, land),
                    false => course::join(&mut points, main, point, parts),
                }
                joins = Some(river);
            }
            End::Edge => course::run_off_edge(&mut points, land.layout),
            End::Sea | End::Pool => {}
        }
        if land.layout.is_coarse() {
            let mouth = if branch.end == End::Edge && !land.has_sea {
                i32::MIN
            } else {
                points[points.len() - 1].level
            };
            valley_floor::settle(&mut points, mouth, land);
        }
        rivers.push(River { points, ends_in_pool: branch.end == End::Pool, joins });
    }
    rivers
}

/// One point for each cell of the branch.
fn points_along(land: DrainedLand<'_>, branch: &Branch) -> Vec<RiverPoint> {
    let (settings, cells) = (&land.planet.rivers, &branch.cells);
    let last = cells.len() - 1;
    let point = |index: usize| {
        // The last cell may be another river's, whose width must not swell this one's mouth.
        let catchment = land.drainage.accumulation[cells[index.min(last - 1)]];
        let km2 = catchment as f32 * (land.layout.cell / 1000.0).powi(2);
        let spring = (index as f32 * land.layout.cell / 80.0).min(1.0);
        let width = (settings.width * km2.sqrt() * spring).min(settings.max_width);
        let (above, below) = (index.saturating_sub(3), (index + 3).min(last));
        let fall = land.drainage.filled[cells[above]] - land.drainage.filled[cells[below]];
        let slope = fall / ((below - above) as f32 * land.layout.cell);
        let narrowness = (12.0 / width.max(3.0)).powf(0.2);
        RiverPoint {
            at: land.layout.centre_of(cells[index]),
            half_width: (width / 2.0).max(MIN_HALF_WIDTH),
            level: land.level_in(cells[index]),
            speed: settings.speed * narrowness * (1.0 + 2.0 * slope.min(0.6).sqrt()),
            slope,
            catchment,
            spread: 0.0,
            incision: 0.0,
        }
    };
    (0..=last).map(point).collect()
}
