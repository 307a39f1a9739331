//! The first draft of a column: the grid's height with detail, lakes and the sea, and boulders.

use glam::{FloatExt, Vec2};

use super::{backdrop, classify::TileClassifier, lake_currents::along_bank};
use crate::worldgen::{
    World,
    columns::{Column, Tile},
    floor, ramp, span,
    stages::sea,
};

/// Each square of this side holds at most one boulder, wholly inside it; in m.
const BOULDER_PITCH: f32 = 14.0;
/// How far from a lake its level shapes the ground, in m.
const LAKESIDE: f32 = 10.0;

/// Samples the grid and its noises for columns that are `step` metres wide.
pub struct LandSampler<'a> {
    world: &'a World,
    classifier: TileClassifier,
    step: f32,
}

impl<'a> LandSampler<'a> {
    pub fn new(world: &'a World, step: i32) -> Self {
        Self { world, classifier: TileClassifier::new(&world.planet().ground), step: step as f32 }
    }

    #[inline]
    pub fn column(&self, at: Vec2) -> Column {
        let (world, terrain) = (self.world, &self.world.terrain);
        let source = backdrop::source(world, at);
        let on_grid = world.layout.on_grid(source.at);
        let taps = terrain.height.taps(on_grid);
        let height = match world.layout.is_coarse() {
            true => terrain.height.monotone_bicubic(on_grid),
            false => terrain.height.bicubic(on_grid),
        };
        let mut column = Column {
            height: height + source.lift,
            top: 0,
            level: None,
            flow: Vec2::ZERO,
            shore: terrain.shore.distance.blend(&taps),
            slope: terrain.slope.blend(&taps),
            tile: Tile::Sand,
        };

        // In the world, rivers are cut later from their curves. The backdrop makes do with the
        // grid's coarse picture of them, widened so that they still show in coarse columns.
        let (shore, widening) = if source.is_backdrop {
            (&terrain.shore, (0.3 * self.step).min(8.0))
        } else {
            (&world.standing.shore, 0.0)
        };
        let mut distance = shore.distance.blend(&taps) - widening;
        let is_open_sea = source.is_backdrop && world.recipe.has_sea();
        if is_open_sea {
            distance = if column.height < 0.0 { distance.min(column.height) } else { LAKESIDE };
        }
        let level = || match is_open_sea {
            true => sea::LEVEL,
            false => shore.level[world.layout.cell_at(source.at)] + source.lift as i32,
        };
        if distance < 0.0 {
            let level = level();
            column.height = column.height.min(level as f32 - 0.6 - (-0.12 * distance).min(2.0));
            column.level = Some(level);
            column.flow = along_bank(world, world.currents.blend(&taps), on_grid, distance);
            column.shore = distance;
            return column;
        }

        if world.layout.is_coarse() && !source.is_backdrop {
            column.height = column.height.max(world.lake_rim(on_grid));
        }
        let bumps = world.streams.bumps.perlin(at.rotate(Vec2::new(0.041, 0.023)));
        let grain = world.streams.grain.perlin(at.rotate(Vec2::new(0.07, -0.13)));
        let roughness = ramp(0.0, 14.0, column.shore) * (0.55 + 1.6 * column.slope.min(1.5));
        column.height += world.planet().relief.detail * roughness * (bumps + 0.35 * grain);
        if distance < LAKESIDE {
            let bank = column.height.max(level() as f32 + 0.2);
            column.height = column.height.lerp(bank, ramp(LAKESIDE, 3.0, distance));
        }
        let patch = world.streams.patches.perlin(at.rotate(Vec2::new(0.009, 0.006)));
        let share = terrain.share_of_peak(column.height - 0.5 * source.lift);
        column.tile = self.classifier.of(&column, share, patch + 0.35 * bumps + 0.15 * grain);
        if !source.is_backdrop && self.step <= 4.0 && column.shore > 1.0 {
            self.add_boulder(at, grain, &mut column);
        }
        column
    }

    #[inline]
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

impl World {
    /// The least height of dry ground at a place on a coarse grid, in m. The spline sinks toward a lake's bed
    /// well before its shore, which would leave the lake on a dyke.
    pub(crate) fn lake_rim(&self, on_grid: Vec2) -> f32 {
        let shore = &self.standing.shore;
        let corners = span(floor(on_grid), floor(on_grid) + 1);
        let wet = corners.filter(|&cell| shore.distance.clamped(cell) < 0.0);
        wet.map(|cell| shore.level.clamped(cell) as f32 + 0.6).fold(f32::NEG_INFINITY, f32::max)
    }
}
