//! Perlin, simplex and cellular noise, each in about -1..1 with features one unit apart.
//!
//! They give exactly what the `noise` crate does. But they have no branches, so the processor can work
//! on several points at once, which takes a fraction of the time.

use std::f64::consts::{FRAC_1_SQRT_2 as DIAGONAL, SQRT_2};

use glam::{DVec2, I64Vec2, Vec2};
use multiversion::multiversion;

use super::RandomStream;

/// The points whose noise is worked out together.
pub const BATCH: usize = 16;
/// A value for each of those points.
pub type Batch<T> = [T; BATCH];

/// A corner of the lattice, as integers for hashing and as floats for measuring.
#[derive(Clone, Copy)]
struct Corner {
    index: I64Vec2,
    at: DVec2,
}

impl Corner {
    /// The one to the north-west of `at`.
    #[inline(always)]
    fn before(at: DVec2) -> Self {
        // A sum this large has no room for a fraction, so its low bits are the nearest whole number.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let rounded = at + ROUNDER;
        let bits = I64Vec2::new(rounded.x.to_bits() as i64, rounded.y.to_bits() as i64);
        let nearest = Self { index: bits - ROUNDER.to_bits() as i64, at: rounded - ROUNDER };
        nearest.moved(-1, nearest.at.x > at.x, nearest.at.y > at.y)
    }

    /// The same, but a lattice line at or below zero belongs to the square before it, as in the crate.
    #[inline(always)]
    fn of_square(at: DVec2) -> Self {
        let first = Self::before(at);
        first.moved(-1, (at.x == first.at.x) & (at.x <= 0.0), (at.y == first.at.y) & (at.y <= 0.0))
    }

    /// Moved by `step` along the axes that are chosen.
    #[inline(always)]
    fn moved(self, step: i8, along_x: bool, along_y: bool) -> Self {
        let whole = |is_moved: bool| if is_moved { i64::from(step) } else { 0 };
        let float = |is_moved: bool| if is_moved { f64::from(step) } else { 0.0 };
        Self {
            index: self.index + I64Vec2::new(whole(along_x), whole(along_y)),
            at: self.at + DVec2::new(float(along_x), float(along_y)),
        }
    }

    /// Eight random bits.
    #[inline(always)]
    fn hash(self, stream: RandomStream) -> u64 {
        stream.bits(self.index.x, self.index.y) >> 56
    }
}

/// `value`, negated if the lowest bit of `bits` is set.
#[inline(always)]
fn signed(value: f64, bits: u64) -> f64 {
    f64::from_bits(value.to_bits() ^ bits << 63)
}

/// One of the four ways along the axes, by the two lowest bits.
#[inline(always)]
fn along_axis(bits: u64) -> DVec2 {
    let [x, y] = if bits & 2 == 0 { [1.0, 0.0] } else { [0.0, 1.0] };
    DVec2::new(signed(x, bits), signed(y, bits))
}

impl RandomStream {
    /// Random slopes at the corners of a square, blended across it.
    #[inline(always)]
    pub fn perlin(self, at: Vec2) -> f32 {
        let first = Corner::before(at.as_dvec2());
        let within = at.as_dvec2() - first.at;
        let slope = |east: bool, south: bool| {
            let bits = first.moved(1, east, south).hash(self);
            signed(within.x - f64::from(east), bits)
                + signed(within.y - f64::from(south), bits >> 1)
        };
        let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let mix = |from: f64, to: f64, t: f64| to * t + from * (1.0 - t);
        let west = mix(slope(false, false), slope(false, true), ease.y);
        let east = mix(slope(true, false), slope(true, true), ease.y);
        (mix(west, east, ease.x) * (2.0 / SQRT_2)).clamp(-1.0, 1.0) as f32
    }

    /// Random slopes at the corners of a triangle, each fading with distance.
    #[inline(always)]
    fn simplex(self, at: Vec2) -> f32 {
        let (at, root) = (at.as_dvec2(), 3.0_f64.sqrt());
        let (skew, unskew) = ((root - 1.0) / 2.0, (1.0 - 1.0 / root) / 2.0);
        let first = Corner::of_square(at + at.element_sum() * skew);
        let within = at - (first.at - first.at.element_sum() * unskew);
        let second = first.moved(1, within.x > within.y, within.x <= within.y);
        let corners = [
            (first, within),
            (second, within - (second.at - first.at) + unskew),
            (first.moved(1, true, true), within - 1.0 + 2.0 * unskew),
        ];
        let mut sum = 0.0;
        for (corner, offset) in corners {
            let bits = corner.hash(self);
            let diagonal = DVec2::new(signed(DIAGONAL, bits), signed(DIAGONAL, bits >> 1));
            let slope = if bits & 4 == 0 { along_axis(bits) } else { diagonal };
            let fade = (1.0 - offset.length_squared() * 2.0).max(0.0).powi(2);
            sum += (2.0 * fade + fade * fade) * offset.dot(slope);
        }
        sum as f32
    }

    /// The distance to the nearest of some points, one of which strays from each corner.
    #[inline(always)]
    fn cellular(self, at: Vec2) -> f32 {
        let (at, first) = (at.as_dvec2(), Corner::of_square(at.as_dvec2()));
        let past_middle = at - first.at - 0.5;
        let mut nearest = f64::INFINITY;
        for (far_x, far_y) in [(false, false), (true, false), (false, true), (true, true)] {
            let corner =
                first.moved(1, (past_middle.x > 0.0) != far_x, (past_middle.y > 0.0) != far_y);
            let bits = corner.hash(self);
            let diagonal = DVec2::new(signed(DIAGONAL, bits >> 1), signed(DIAGONAL, bits));
            let way = if bits & 4 == 0 { diagonal } else { along_axis(bits) };
            let point = way * (f64::from(bits as i32 >> 3) * 0.5 / 31.0) + corner.at;
            let is_in_reach = |is_far: bool, past: f64| !is_far | (past * past < nearest);
            if is_in_reach(far_x, past_middle.x) & is_in_reach(far_y, past_middle.y) {
                nearest = nearest.min(at.distance(point));
            }
        }
        (nearest * 2.0 - 1.0) as f32
    }
}

/// Declares a method that gives a noise at each of a batch of points. It is compiled for each width
/// of vector, and the processor's own is chosen as the program runs.
macro_rules! batched {
    ($name:ident, $noise:ident) => {
        impl RandomStream {
            pub fn $name(self, points: &Batch<Vec2>) -> Batch<f32> {
                #[multiversion(targets("x86_64+avx512dq+avx512vl", "x86_64+avx2"))]
                fn in_lanes(stream: RandomStream, points: &Batch<Vec2>) -> Batch<f32> {
                    let mut values = [0.0; BATCH];
                    for (value, &at) in values.iter_mut().zip(points) {
                        *value = stream.$noise(at);
                    }
                    values
                }
                in_lanes(self, points)
            }
        }
    };
}

batched!(perlin_batch, perlin);
batched!(simplex_batch, simplex);
batched!(cellular_batch, cellular);

#[cfg(test)]
mod tests {
    use ::noise::{
        Vector2,
        core::{perlin, simplex, worley},
        permutationtable::NoiseHasher,
    };
    use glam::IVec2;

    use super::*;

    impl NoiseHasher for RandomStream {
        fn hash(&self, cell: &[isize]) -> usize {
            (self.bits(cell[0] as i64, cell[1] as i64) >> 56) as usize
        }
    }

    #[test]
    fn each_noise_is_that_of_the_noise_crate() {
        let stream = RandomStream::new(0, "test");
        for cell in crate::worldgen::span(IVec2::splat(-40), IVec2::splat(40)) {
            for at in [0.25, 0.137, 911.3].map(|pitch| cell.as_vec2() * pitch) {
                let point = Vector2::new(at.x.into(), at.y.into());
                let distance = worley::distance_functions::euclidean;
                let expected = [
                    perlin::perlin_2d(point, &stream),
                    simplex::simplex_2d(point, &stream).0,
                    worley::worley_2d(&stream, distance, worley::ReturnType::Distance, point),
                ];
                let batches = [
                    RandomStream::perlin_batch,
                    RandomStream::simplex_batch,
                    RandomStream::cellular_batch,
                ];
                let found = batches.map(|batch| batch(stream, &[at; BATCH])[BATCH - 1]);
                assert_eq!(found, expected.map(|it| it as f32), "{at}");
                assert_eq!(stream.perlin(at), found[0], "{at}");
            }
        }
    }
}
