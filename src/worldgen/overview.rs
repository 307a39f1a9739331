//! A world on 65 × 65 points: at once from its relief alone, or whole from the finished world.

use glam::{IVec2, UVec2, Vec2};

use super::{
    GenerateError, Grid, GridLayout, Land, RandomStream, Recipe, World,
    stages::{relief, sea},
};

pub const CELLS: i32 = 64;

/// A coarse picture of a whole world, for the survey to draw.
pub struct Overview {
    /// The surface at the corners of the cells, in m.
    pub heights: Grid<f32>,
    /// Whether each cell is wet.
    pub liquid: Grid<bool>,
    /// The lowest dry land or sea level, and the highest peak.
    pub range: (f32, f32),
}

fn place(layout: &GridLayout, point: Vec2) -> Vec2 {
    layout.corner().as_vec2() + layout.size.as_vec2() * point / CELLS as f32
}

fn corners(height: impl Fn(Vec2) -> f32) -> Grid<f32> {
    Grid::from_fn(UVec2::splat(CELLS as u32 + 1), |at| height(at.as_vec2()))
}

impl Overview {
    /// Before erosion, rivers and lakes. It takes a few milliseconds.
    pub fn of_relief(recipe: &Recipe) -> Result<Self, GenerateError> {
        let layout = recipe.layout()?;
        let heights = match &recipe.land {
            Land::Imported(land) => {
                let scale = land.scale(&recipe.planet.config);
                corners(|point| {
                    scale * land.heights.bilinear(layout.on_grid(place(&layout, point)))
                })
            }
            Land::Generated { .. } => {
                // A power of two keeps the lattice of midpoint displacement where it is.
                let stride = 1 << (layout.grid.x / CELLS as u32).max(1).ilog2();
                let coarse = GridLayout {
                    grid: layout.grid / stride + 1,
                    cell: layout.cell * stride as f32,
                    ..layout
                };
                let land = relief::raise(
                    &recipe.planet.config.relief,
                    &coarse,
                    RandomStream::new(recipe.seed, "relief"),
                );
                corners(|point| land.bilinear(coarse.on_grid(place(&layout, point))))
            }
        };
        let least = if recipe.has_sea() { sea::LEVEL as f32 } else { f32::NEG_INFINITY };
        let is_wet = |at: IVec2| heights.bilinear(at.as_vec2() + 0.5) < least;
        let liquid = Grid::from_fn(UVec2::splat(CELLS as u32), is_wet);
        let heights = Grid::from_fn(heights.size(), |at| heights[at].max(least));
        Ok(Self { range: heights.range(), heights, liquid })
    }

    pub fn of_world(world: &World) -> Self {
        let layout = &world.layout;
        let heights = corners(|point| world.rough_height(place(layout, point)));
        let shore =
            |point: Vec2| world.terrain.shore.distance[layout.cell_at(place(layout, point))];
        // Rivers are narrower than a cell, so one that passes near its middle fills it.
        let reach = (0.2 * layout.size.max_element() as f32 / CELLS as f32).min(9.0);
        let liquid =
            Grid::from_fn(UVec2::splat(CELLS as u32), |at| shore(at.as_vec2() + 0.5) < reach);
        Self { heights, liquid, range: (world.terrain.lowest, world.terrain.peak) }
    }
}

#[test]
fn the_relief_alone_shows_the_same_world_and_not_another_seeds() {
    for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
        let recipe = |seed| super::test_recipe(planet, seed, 3000, &[]);
        let world = Overview::of_world(&recipe(1).generate().unwrap());
        let unlike = |seed| {
            let quick = Overview::of_relief(&recipe(seed)).unwrap();
            let gaps = || quick.heights.cells.iter().zip(&world.heights.cells).map(|(a, b)| a - b);
            let mean = gaps().sum::<f32>() / gaps().count() as f32;
            gaps().map(|gap| (gap - mean).abs()).sum::<f32>()
        };
        assert!(unlike(1) < 0.75 * unlike(2), "{planet}: {} {}", unlike(1), unlike(2));
    }
}
