//! Fits the land to its liquid: dry hollows silt up level, and rivers get falls, gorges and
//! flood plains.

use glam::{FloatExt, Vec2};

use super::{
    lakes::Shore,
    rivers::{self, DrainedLand, Reach, River},
    sea,
};
use crate::{
    planet::LiquidKind,
    worldgen::{Grid, RandomStream, ramp, timeline::timed},
};

/// Height of a flood plain above its river, in m.
const PLAIN_HEIGHT: f32 = 1.2;
/// No gorge undercuts liquid within this many grid cells of it.
const LEDGE_CELLS: f32 = 1.5;
/// Beyond that ledge, the land may fall by this much in a metre.
const LEDGE_SLOPE: f32 = 3.0;

/// The grid's final land.
#[derive(Debug)]
pub struct Terrain {
    pub height: Grid<f32>,
    /// Rise per metre.
    pub slope: Grid<f32>,
    /// The distance to any liquid, rivers included.
    pub shore: Shore,
    /// The lowest dry land, or sea level.
    pub lowest: f32,
    pub peak: f32,
}

impl Terrain {
    /// 0 at the lowest land and 1 at the highest peak.
    #[inline]
    pub fn share_of_peak(&self, height: f32) -> f32 {
        (height - self.lowest) / (self.peak - self.lowest).max(1.0)
    }
}

/// What the rivers near a cell ask of it.
#[derive(Clone, Copy, Default)]
struct FloodPlain {
    weighted_height: f32,
    weight: f32,
    pull: f32,
}

/// Shapes the land, and replaces `rivers` with their graded selves.
pub fn shape(
    land: DrainedLand<'_>,
    rivers: &mut Vec<River>,
    standing: &Shore,
    stream: RandomStream,
) -> Terrain {
    // Plains lie at the rivers' old levels, and the gorges are cut into them.
    let (plains, (graded, gorges, shore)) = rayon::join(
        || timed("flood plains", || lay_plains(land, rivers)),
        || {
            let (graded, gorges) = timed("falls", || rivers::grade(land, rivers, standing, stream));
            let shore = timed("shores", || measure_shore(land, &graded, standing));
            (graded, gorges, shore)
        },
    );
    *rivers = graded;
    let silts = land.planet.liquid.kind != LiquidKind::None;
    let least = if land.has_sea { sea::LEVEL as f32 + 0.3 } else { f32::NEG_INFINITY };
    let height = Grid::par_from_fn(land.layout.grid, |cell| {
        if !silts || standing.distance[cell] < 0.0 {
            return land.height[cell];
        }
        let (silted, plain) = (land.drainage.filled[cell].max(least), plains[cell]);
        let uncut = match plain.weight == 0.0 {
            true => silted,
            false => silted.lerp(plain.weighted_height / plain.weight, plain.pull),
        };
        let past_ledge = (shore.distance[cell] - LEDGE_CELLS * land.layout.cell).max(0.0);
        let ledge = shore.level[cell] as f32 + PLAIN_HEIGHT - LEDGE_SLOPE * past_ledge;
        uncut.min(gorges.ceiling(cell).max(ledge))
    });
    let slope =
        Grid::par_from_fn(height.size(), |at| height.gradient(at).length() / land.layout.cell);
    let (lowest, peak) = height.range();
    Terrain { height, slope, shore, lowest: lowest.max(least), peak }
}

fn cells_near(land: DrainedLand<'_>, at: Vec2, reach: f32) -> impl Iterator<Item = glam::IVec2> {
    land.height.within(land.layout.cell_at(at - reach), land.layout.cell_at(at + reach))
}

fn lay_plains(land: DrainedLand<'_>, rivers: &[River]) -> Grid<FloodPlain> {
    let mut plains = Grid::filled(land.layout.grid, FloodPlain::default());
    for point in rivers.iter().flat_map(|river| river.points.iter().step_by(2)) {
        if land.is_submerged(land.layout.cell_at(point.at)) {
            continue;
        }
        // Torrents keep their gorges.
        let widths = land.planet.rivers.flood_plain * ramp(0.2, 0.03, point.slope);
        let reach = point.half_width * (1.0 + 2.0 * widths) + 2.5 * land.pitch();
        // Lowering a whole cell for a narrower plain would take the ground from under the river.
        if reach < land.layout.cell {
            continue;
        }
        for cell in cells_near(land, point.at, reach) {
            let distance = land.layout.centre_of(cell).distance(point.at);
            let pull = ramp(reach, 0.3 * reach, distance);
            let plain = &mut plains[cell];
            plain.weighted_height += pull * (point.level as f32 + PLAIN_HEIGHT + 0.03 * distance);
            plain.weight += pull;
            plain.pull = plain.pull.max(pull);
        }
    }
    plains
}

fn measure_shore(land: DrainedLand<'_>, rivers: &[River], standing: &Shore) -> Shore {
    let mut shore = standing.clone();
    for reach in Reach::all(rivers) {
        let extent = reach.from.wet_half_width() + reach.run.length() + land.layout.cell;
        for cell in cells_near(land, reach.from.at, extent) {
            let distance = reach.distance_from_edge(land.layout.centre_of(cell));
            shore.offer(cell, distance, reach.from.level);
        }
    }
    if !rivers.is_empty() {
        shore.spread(land.layout.cell);
    }
    shore
}
