//! Carves caves into columns. The wave sum is evaluated on a coarse lattice fixed to the world,
//! from tables as in the sine relief, and interpolated.

use glam::{FloatExt, IVec2, Vec2};

use super::dripstones;
use crate::worldgen::{
    Grid, World,
    columns::{Area, Column, Tile},
    floor, ramp, span,
    stages::caves::CaveField,
};

/// Spacing of the lattice, in m.
const PITCH: i32 = 8;
/// Coarser columns show no caves.
const COARSEST_STEP: i32 = 4;
/// A rise of the threshold that no wave sum reaches in practice.
const SEALED: f32 = 5.0;

/// The wave sum at the lattice points round an area.
struct Lattice {
    min: IVec2,
    width: usize,
    lowest: i32,
    layers: usize,
    /// Point by point, each from the bottom up.
    values: Vec<f32>,
}

impl Lattice {
    fn new(caves: &CaveField, area: &Area, bottom: i32, top: i32) -> Self {
        let (min, max) = area.bounds();
        let (min, max) = (floor(min / PITCH as f32), floor(max / PITCH as f32) + 1);
        let (lowest, highest) = (bottom.div_euclid(PITCH), top.div_euclid(PITCH) + 1);
        let layers = (highest - lowest + 1) as usize;
        let rising = |wavenumber: f32| {
            (lowest..=highest).map(move |y| Vec2::from_angle(wavenumber * (y * PITCH) as f32))
        };
        let tables: Vec<Vec2> =
            caves.waves.iter().flat_map(|wave| rising(wave.wavenumber.y)).collect();
        let mut values = vec![0.0; span(min, max).count() * layers];
        for (point, sums) in span(min, max).zip(values.chunks_mut(layers)) {
            let at = (point * PITCH).as_vec2();
            for (wave, table) in caves.waves.iter().zip(tables.chunks(layers)) {
                let (sin, cos) =
                    (wave.wavenumber.x * at.x + wave.wavenumber.z * at.y + wave.phase).sin_cos();
                let factor = Vec2::new(sin, cos) * wave.amplitude;
                sums.iter_mut().zip(table).for_each(|(sum, turn)| *sum += factor.dot(*turn));
            }
        }
        Self { min, width: (max.x - min.x + 1) as usize, lowest, layers, values }
    }

    /// The sum on each layer of the lattice, above `at`.
    fn profile(&self, at: Vec2) -> impl Fn(i32) -> f32 {
        let point = floor(at / PITCH as f32);
        let within = at / PITCH as f32 - point.as_vec2();
        let first = (point - self.min).y as usize * self.width + (point - self.min).x as usize;
        move |layer| {
            let value =
                |point: usize| self.values[point * self.layers + (layer - self.lowest) as usize];
            let along = |row: usize| value(row).lerp(value(row + 1), within.x);
            along(first).lerp(along(first + self.width), within.y)
        }
    }
}

pub fn carve(world: &World, area: &Area, columns: &mut Grid<Column>) -> Option<Grid<u128>> {
    let caves = world.caves.as_ref().filter(|_| area.step <= COARSEST_STEP)?;
    let tops = || columns.cells.iter().map(|column| column.top);
    let lattice = Lattice::new(caves, area, tops().min()? - caves.depth, tops().max()?);
    let from_earthworks = world.distance_to_earthworks(area, 14.0);
    Some(Grid::from_fn(area.size, |cell| {
        let (at, column) = (area.centre_of(cell), &mut columns[cell]);
        // Nothing is dug under liquid, a site or a path.
        let clearance = from_earthworks(at).min(column.shore - 6.0);
        if clearance <= 0.0 {
            return 0;
        }
        let threshold = caves.threshold + SEALED * ramp(14.0, 0.0, clearance);
        let hollow = hollow_voxels(caves, column, threshold, lattice.profile(at));
        let mouth = hollow.trailing_ones();
        if mouth > 0 {
            column.top -= mouth as i32;
            column.height -= mouth as f32;
            column.tile = Tile::SmoothRock;
        }
        dripstones::fill(world, at, area.step, hollow >> mouth)
    }))
}

fn hollow_voxels(
    caves: &CaveField,
    column: &Column,
    threshold: f32,
    sum: impl Fn(i32) -> f32,
) -> u128 {
    let roof = SEALED * (1.0 - caves.openness(column.slope));
    let (bottom, depth) = (column.top - caves.depth, caves.depth as f32);
    let mut hollow = 0;
    for layer in bottom.div_euclid(PITCH)..=(column.top - 1).div_euclid(PITCH) {
        let (below, above) = (sum(layer), sum(layer + 1));
        if below.max(above) <= threshold {
            continue;
        }
        for y in (layer * PITCH).max(bottom)..((layer + 1) * PITCH).min(column.top) {
            let down = column.top - 1 - y;
            let seal = roof * ramp(9.0, 0.0, down as f32)
                + SEALED * ramp(depth - 12.0, depth, down as f32);
            let sum = below.lerp(above, ((y - layer * PITCH) as f32 + 0.5) / PITCH as f32);
            hollow |= u128::from(sum > threshold + seal) << down;
        }
    }
    hollow
}
