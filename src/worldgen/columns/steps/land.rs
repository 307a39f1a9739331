//! The first draft of a column: the grid's height with detail, lakes and the sea, and boulders.

use std::cell::LazyCell;

use glam::{FloatExt, IVec2, Vec2};
use multiversion::multiversion;

use super::{
    backdrop::{self, GridSource},
    classify::TileClassifier,
    lake_currents::along_bank,
    stretch::Stretch,
};
use crate::worldgen::{
    BATCH, Grid, GridLayout, RandomStream, World,
    columns::{Area, Column, Tile},
    floor, ramp, span,
    stages::sea,
};

/// Each square of this side holds at most one boulder, wholly inside it; in m.
const BOULDER_PITCH: f32 = 14.0;
/// How far from a lake its level shapes the ground, in m.
const LAKESIDE: f32 = 10.0;

const BLANK: Column = Column {
    height: 0.0,
    top: 0,
    level: None,
    flow: Vec2::ZERO,
    shore: 0.0,
    slope: 0.0,
    tile: Tile::Sand,
};

/// Samples the grid and its noises for columns that are `step` metres wide.
pub struct LandSampler<'a> {
    world: &'a World,
    /// A copy, which lets the compiler work out what follows from it once for a whole loop.
    layout: GridLayout,
    classifier: TileClassifier,
    step: f32,
}

impl<'a> LandSampler<'a> {
    pub fn new(world: &'a World, step: i32) -> Self {
        Self {
            world,
            layout: world.layout,
            classifier: TileClassifier::new(&world.planet().ground),
            step: step as f32,
        }
    }

    /// The noises of dry land, each with what scales and turns a position for it: bumps, grain and patches.
    #[inline]
    fn noises(&self) -> [(RandomStream, Vec2); 3] {
        let streams = &self.world.streams;
        [
            (streams.bumps, Vec2::new(0.041, 0.023)),
            (streams.grain, Vec2::new(0.07, -0.13)),
            (streams.patches, Vec2::new(0.009, 0.006)),
        ]
    }

    pub fn column(&self, at: Vec2) -> Column {
        let noises = || self.noises().map(|(stream, turn)| stream.perlin(at.rotate(turn)));
        let mut column = BLANK;
        let source = backdrop::source(self.world, at);
        self.fill(&mut column, &mut Stretch::nowhere(), at, source, noises);
        column
    }

    /// Every column of an area. The noises are worked out for a batch at a time, if any of it is dry.
    pub fn columns(&self, area: &Area) -> Grid<Column> {
        columns_in_batches(self, *area)
    }

    /// Fills a [`BLANK`] column. `stretch` is that of the column before, and is read again only if this one is off it.
    #[inline(always)]
    fn fill(
        &self,
        column: &mut Column,
        stretch: &mut Stretch,
        at: Vec2,
        source: GridSource,
        noises: impl FnOnce() -> [f32; 3],
    ) {
        let (world, terrain) = (self.world, &self.world.terrain);
        let on_grid = self.layout.on_grid(source.at);
        if !stretch.holds(on_grid) {
            *stretch = Stretch::at(world, on_grid);
        }
        let taps = stretch.taps(on_grid);
        let [from_standing, from_any, slope, _] = taps.mix(&stretch.corners).to_array();
        column.height = stretch.height(on_grid) + source.lift;
        (column.shore, column.slope) = (from_any, slope);

        // In the world, rivers are cut later from their curves. The backdrop makes do with the
        // grid's coarse picture of them, widened so that they still show in coarse columns.
        let (shore, mut distance) = if source.is_backdrop {
            (&terrain.shore, from_any - (0.3 * self.step).min(8.0))
        } else {
            (&world.standing.shore, from_standing)
        };
        let is_open_sea = source.is_backdrop && world.recipe.has_sea();
        if is_open_sea {
            distance = if column.height < 0.0 { distance.min(column.height) } else { LAKESIDE };
        }
        let level = || match is_open_sea {
            true => sea::LEVEL,
            false => shore.level[self.layout.cell_at(source.at)] + source.lift as i32,
        };
        if distance < 0.0 {
            let level = level();
            column.height = column.height.min(level as f32 - 0.6 - (-0.12 * distance).min(2.0));
            column.level = Some(level);
            column.flow = along_bank(world, world.currents.blend(&taps), on_grid, distance);
            column.shore = distance;
            return;
        }

        if !source.is_backdrop {
            column.height = column.height.max(stretch.lake_rim);
        }
        let [bumps, grain, patch] = noises();
        let roughness = ramp(0.0, 14.0, column.shore) * (0.55 + 1.6 * column.slope.min(1.5));
        column.height += world.planet().relief.detail * roughness * (bumps + 0.35 * grain);
        if distance < LAKESIDE {
            let bank = column.height.max(level() as f32 + 0.2);
            column.height = column.height.lerp(bank, ramp(LAKESIDE, 3.0, distance));
        }
        let share = terrain.share_of_peak(column.height - 0.5 * source.lift);
        column.tile = self.classifier.of(column, share, patch + 0.35 * bumps + 0.15 * grain);
        if !source.is_backdrop && self.step <= 4.0 && column.shore > 1.0 {
            self.add_boulder(at, grain, column);
        }
    }

    #[inline(always)]
    fn add_boulder(&self, at: Vec2, grain: f32, column: &mut Column) {
        let square = floor(at / BOULDER_PITCH);
        let [chance, bulk, east, south] = self.world.streams.boulders.rolls(square);
        let radius = 1.2.lerp(self.world.planet().rocks.radius, bulk * bulk);
        let room = BOULDER_PITCH - 2.0 * radius;
        let centre = square.as_vec2() * BOULDER_PITCH + radius + Vec2::new(east, south) * room;
        let rise_squared =
            radius * radius * (0.8 + 0.4 * grain).min(1.0) - at.distance_squared(centre);
        if rise_squared > 0.3
            && chance * 255.0 < self.world.rocks[self.world.layout.cell_at(centre)].into()
        {
            column.height += 0.85 * rise_squared.sqrt();
            column.tile = Tile::Boulder;
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn columns_in_batches<'a>(land: &'a LandSampler<'a>, area: Area) -> Grid<Column> {
    let (mut columns, mut stretch) = (Grid::filled(area.size, BLANK), Stretch::nowhere());
    let mut places = span(IVec2::ZERO, area.size.as_ivec2() - 1);
    for batch in columns.cells.chunks_mut(BATCH) {
        let mut points = [Vec2::ZERO; BATCH];
        points.iter_mut().zip(&mut places).for_each(|(point, at)| *point = area.centre_of(at));
        let noises = LazyCell::new(|| {
            land.noises()
                .map(|(stream, turn)| stream.perlin_batch(&points.map(|at| at.rotate(turn))))
        });
        let mut sources = [GridSource::default(); BATCH];
        for (source, &at) in sources.iter_mut().zip(&points[..batch.len()]) {
            *source = backdrop::source_on(land.world, &land.layout, at);
        }
        if land.step >= land.layout.cell {
            Stretch::prefetch(land.world, &sources[..batch.len()]);
        }
        for (lane, column) in batch.iter_mut().enumerate() {
            let noises = || [0, 1, 2].map(|noise| noises[noise][lane]);
            land.fill(column, &mut stretch, points[lane], sources[lane], noises);
        }
    }
    columns
}
