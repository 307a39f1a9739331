//! Volcanic cones whose summits have fallen in.

use glam::{FloatExt, Vec2};
use rand::RngExt;

use super::warp::warped;
use crate::{
    planet::Layer,
    worldgen::{Grid, GridLayout, RandomStream, floor, ramp},
};

/// One volcano. Its height is a share of the layer's, and its other lengths are in m.
struct Cone {
    centre: Vec2,
    radius: f32,
    height: f32,
    /// Radius of the rim, as a share of `radius`.
    rim: f32,
}

impl Cone {
    fn height_at(&self, at: Vec2) -> f32 {
        let out = at.distance(self.centre) / self.radius;
        let flank = ((1.0 - out).max(0.0) / (1.0 - self.rim)).min(1.0).powi(2);
        self.height * 0.62.lerp(flank, ramp(self.rim * 0.6, self.rim * 1.1, out))
    }
}

pub fn raise(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let mut rng = stream.rng();
    let (corner, size) = (layout.corner().as_vec2(), layout.size.as_vec2());
    // Cones are listed by the squares that they touch, so the cost per cell ignores world size.
    let side = layer.wavelength.max(256.0);
    let squares = Grid::filled((size / side).as_uvec2() + 1, ());
    let square_at = |at: Vec2| floor((at - corner).clamp(Vec2::ZERO, size) / side);
    let mut nearby = vec![Vec::new(); squares.cells.len()];
    let cones: Vec<Cone> = (0..layout.scale_count(layer.count))
        .map(|_| {
            let bulk = rng.random_range(0.5..1.0);
            Cone {
                centre: corner + size * (0.1 + 0.8 * Vec2::new(rng.random(), rng.random())),
                radius: layer.wavelength * 0.5 * bulk,
                height: bulk,
                rim: rng.random_range(0.2..0.32),
            }
        })
        .collect();
    for cone in &cones {
        let (min, max) = (cone.centre - cone.radius, cone.centre + cone.radius);
        for square in squares.within(square_at(min), square_at(max)) {
            nearby[squares.index_of(square)].push(cone);
        }
    }
    let height_at = |at: Vec2| {
        let cones = &nearby[squares.index_of(square_at(at))];
        cones.iter().map(|cone| cone.height_at(at)).fold(0.0, f32::max)
    };
    warped(layer, layout, stream, |points| points.map(height_at))
}
