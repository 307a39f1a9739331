//! Covers a height field with as few right triangles as its shape allows.
//!
//! This is a right-triangulated irregular network (Evans, Kirkpatrick and Townsend, 2001). A triangle is
//! split at the middle of its hypotenuse if leaving that corner out would be too great an error. A corner
//! inherits the errors of the finer ones round it, so neighbours always agree, and there are no cracks.

use glam::{IVec2, UVec2};

use crate::worldgen::{Grid, SIDES, span};

/// The longest side of a triangle, in squares. Haze and the planet's curve are worked out for each
/// vertex, so even a flat sea needs some.
const LONGEST_SIDE: u32 = 4;

/// Three corners of the field's squares, anticlockwise from above. The first two end the hypotenuse.
pub type Triangle = [IVec2; 3];

/// Triangles that cover `size` squares. `error(middle, ends)` is what it costs to leave out the corner
/// between two others. Under any triangle, those errors add up to at most 1.
pub fn triangulate(size: UVec2, error: impl Fn(IVec2, [IVec2; 2]) -> f32) -> Vec<Triangle> {
    let side = 1 << (size.x | size.y | LONGEST_SIDE).trailing_zeros();
    let errors = inherited_errors(size, side, error);
    let mut pending = Vec::new();
    for block in span(IVec2::ZERO, size.as_ivec2() / side - 1) {
        let [a, b, c, d] = corners_of(block).map(|corner| corner * side);
        pending.extend([[c, a, b], [a, c, d]]);
    }
    let mut triangles = Vec::new();
    while let Some([a, b, apex]) = pending.pop() {
        let (middle, is_smallest) = ((a + b) / 2, a.manhattan_distance(apex) == 1);
        if is_smallest || errors[middle] <= 1.0 {
            triangles.push([a, b, apex]);
        } else {
            pending.extend([[apex, a, middle], [b, apex, middle]]);
        }
    }
    triangles
}

/// Anticlockwise, from one end of the diagonal. Diagonals alternate, like a chessboard's colours.
fn corners_of(square: IVec2) -> [IVec2; 4] {
    let mut corners = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X].map(|to| square + to);
    corners.rotate_left(square.element_sum() as usize % 2);
    corners
}

/// Each corner's own error, plus the greatest among the finer corners that depend on it.
fn inherited_errors(size: UVec2, side: i32, error: impl Fn(IVec2, [IVec2; 2]) -> f32) -> Grid<f32> {
    let mut errors = Grid::filled(size + 1, 0.0);
    let mut inherit = |middle: IVec2, ends: [IVec2; 2], finer: [IVec2; 4]| {
        let finer = finer.into_iter().filter_map(|to| errors.get(middle + to));
        errors[middle] = error(middle, ends) + finer.fold(0.0, f32::max);
    };
    for half in (0..side.ilog2()).map(|level| 1 << level) {
        // First the middles of the sides of squares this size, and then their centres.
        for at in span(IVec2::ZERO, size.as_ivec2() / half).filter(|at| at.element_sum() % 2 == 1) {
            let (middle, along) = (at * half, at % 2 * half);
            let diagonals = SIDES.map(|to| (to + to.perp()) * (half / 2));
            inherit(middle, [middle - along, middle + along], diagonals);
        }
        for square in span(IVec2::ZERO, size.as_ivec2() / (2 * half) - 1) {
            let [a, _, c, _] = corners_of(square).map(|corner| corner * 2 * half);
            inherit((a + c) / 2, [a, c], SIDES.map(|to| to * half));
        }
    }
    errors
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;

    use super::*;
    use crate::worldgen::RandomStream;

    #[test]
    fn a_flat_field_takes_two_triangles_to_a_block_and_a_rough_one_two_to_a_square() {
        let count = |side, error| triangulate(UVec2::splat(side), |_, _| error).len();
        assert_eq!([count(24, 0.0), count(62, 0.0), count(7, 0.0)], [72, 1922, 98]);
        assert_eq!(count(24, 2.0), 2 * 24 * 24);
    }

    #[test]
    fn the_triangles_cover_the_field_with_no_cracks_and_keep_within_the_error() {
        let mut rng = RandomStream::new(0, "test").rng();
        for size in [UVec2::splat(24), UVec2::new(8, 6), UVec2::new(12, 20)] {
            let heights = Grid::from_fn(size + 1, |_| 4.0 * rng.random::<f32>().powi(14));
            let triangles = triangulate(size, |middle, [a, b]| {
                (heights[middle] - heights[a].midpoint(heights[b])).abs()
            });
            assert!(triangles.len() < 2 * size.element_product() as usize);
            let area = |[a, b, c]: Triangle| (c - a).perp_dot(b - a);
            assert!(triangles.iter().all(|&triangle| area(triangle) > 0));
            let whole: i32 = triangles.iter().map(|&triangle| area(triangle)).sum();
            assert_eq!(whole, 2 * size.element_product() as i32);

            let edges: HashSet<_> =
                triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
            let is_outer = |a, b| heights.is_edge(a) && heights.is_edge(b);
            assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a)) || is_outer(a, b)));

            for &[a, b, c] in &triangles {
                for at in span(a.min(b).min(c), a.max(b).max(c)) {
                    let shares = [[at, b, c], [a, at, c], [a, b, at]].map(|it| area(it) as f32);
                    let weighted = shares.iter().zip([a, b, c]).map(|(s, it)| s * heights[it]);
                    let drawn = weighted.sum::<f32>() / area([a, b, c]) as f32;
                    let is_inside = shares.iter().all(|&share| share >= 0.0);
                    assert!(!is_inside || (drawn - heights[at]).abs() <= 1.001, "{at}");
                }
            }
        }
    }
}
