//! Gives bare ground its tile by height and slope, then tidies away stray single tiles.

use glam::IVec2;

use crate::{
    planet::GroundClasses,
    worldgen::{
        Grid, SIDES,
        columns::{Column, Tile},
    },
};

/// A planet's rules for which tile bare ground gets.
pub struct TileClassifier {
    ground: GroundClasses,
    cliff_slope: f32,
}

impl TileClassifier {
    pub fn new(ground: &GroundClasses) -> Self {
        Self { ground: ground.clone(), cliff_slope: ground.cliff_slope.to_radians().tan() }
    }

    /// The slope below which no noise makes a cliff.
    pub fn never_cliff(&self) -> f32 {
        0.85 * self.cliff_slope
    }

    /// `share` is the column's height, from 0 at the lowest ground to 1 at the peak. `noise`, about
    /// -1..1, keeps borders off the contour lines.
    #[inline(always)]
    pub fn of(&self, column: &Column, share: f32, noise: f32) -> Tile {
        let ground = &self.ground;
        let steepness = column.slope / self.cliff_slope + 0.1 * noise;
        let share = (share * (1.0 + 0.08 * noise)).clamp(0.0, 0.999);
        let is_drift = 0.1 * noise + steepness < ground.drifts - 0.15;
        let is_bank = column.shore < 1.5 + 2.5 * noise && column.slope < 0.3;
        match () {
            () if steepness > 1.0 => Tile::Cliff,
            () if ground.snow && share > ground.snow_line => Tile::Snow,
            () if share < ground.sand || (is_drift && ground.drifts > 0.0) => Tile::Sand,
            () if is_bank && share < ground.lush_grass => Tile::Sand,
            () if share < ground.lush_grass => Tile::LushGrass,
            () if share < ground.dry_grass => Tile::DryGrass,
            () if share < ground.smooth_rock => Tile::SmoothRock,
            () => Tile::RawRock,
        }
    }
}

/// A tile of bare ground with no like neighbour takes the class of a neighbour that has one.
pub fn tidied(draft: &Grid<Column>, at: IVec2) -> Tile {
    let bare = |at: IVec2| {
        let column = &draft[at];
        (column.level.is_none() && column.tile.is_bare_ground()).then_some(column.tile)
    };
    let has_company = |at: IVec2| SIDES.iter().any(|&side| bare(at + side) == bare(at));
    if bare(at).is_none() || has_company(at) {
        return draft[at].tile;
    }
    let neighbours = SIDES.iter().map(|&side| at + side).filter(|&at| has_company(at));
    neighbours.filter_map(bare).next().unwrap_or(draft[at].tile)
}
