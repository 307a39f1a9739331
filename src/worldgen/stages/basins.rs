//! Sinks bowls into valley floors. Erosion drains nearly every hollow, and this gives lakes back;
//! they fill the valleys' own branches, so they come with headlands and islands.

use glam::Vec2;
use rand::RngExt;

use super::sea;
use crate::{
    planet::{LiquidKind, PlanetConfig},
    worldgen::{Grid, GridLayout, RandomStream, ramp},
};

/// Places tried for each basin.
const TRIES: usize = 14;

pub fn sink(
    mut height: Grid<f32>,
    planet: &PlanetConfig,
    layout: &GridLayout,
    stream: RandomStream,
) -> Grid<f32> {
    if planet.liquid.kind == LiquidKind::None {
        return height;
    }
    let mut rng = stream.rng();
    let fit = (layout.size.min_element() as f32 / 6.0 / planet.lakes.radius).min(1.0);
    for _ in 0..layout.scale_count(planet.lakes.count) {
        let bulk = rng.random_range(0.6..1.0) * fit;
        let (radius, depth) = (planet.lakes.radius * bulk, planet.lakes.depth * bulk);
        let height_at = |at: Vec2| height[layout.cell_at(at)];
        // A valley floor lies below the ring round it, and level enough to hold a lake.
        let valley = |centre: Vec2| {
            let ring = (0..12).map(|step| {
                Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_6) * radius * 0.7
            });
            let rises = ring.map(|out| height_at(centre + out) - height_at(centre));
            rises.map(|rise| rise.min(depth) + 2.0 * rise.min(0.0)).sum::<f32>()
        };
        let room = layout.size.as_vec2() - 3.0 * radius;
        let centre = (0..TRIES)
            .map(|_| (Vec2::new(rng.random(), rng.random()) - 0.5) * room)
            .filter(|&at| !planet.liquid.sea || height_at(at) > sea::LEVEL as f32 + depth)
            .max_by(|&a, &b| valley(a).total_cmp(&valley(b)));
        let Some(centre) = centre else { continue };
        for cell in height.within(layout.cell_at(centre - radius), layout.cell_at(centre + radius))
        {
            height[cell] -=
                depth * ramp(radius, 0.3 * radius, layout.centre_of(cell).distance(centre));
        }
    }
    height
}
