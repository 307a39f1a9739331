//! Nearest points and paths.
//!
//! Both read the cells under the polygons, which know the ground's exact height and level. A nearest
//! point costs a look at each cell in reach. `landmass` measures a way through the middles of edges,
//! so it may bend where it need not: each corner is dropped that a straight walk can leave out.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Navmesh, SIDE, STEP_HEIGHT, TO_MIDDLE, pathfinder::Place};
use crate::worldgen::{floor, span};

/// How far sideways the ends of a path may be from the mesh, in m.
const PATH_REACH: f32 = 2.5;
/// How far over a point its nearest may be, in m.
const REACH_UP: f32 = 2.0;
/// How much farther under a point than beside it its nearest may be, in m.
const EXTRA_REACH_DOWN: f32 = 3.0;
/// A floor over a point counts as this many times as far, since things stand over their floors.
const UPWARD_PENALTY: f32 = 2.0;
/// How far inside its cell a nearest point is kept, in m, so that it is in no other.
const CELL_MARGIN: f32 = 1.0 / 64.0;

impl Navmesh {
    /// The nearest walkable point within `reach` m sideways, 2 m up and `reach` + 3 m down. Its
    /// height is the top of the voxel there.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        self.nearest_place(point, reach).map(|place| place.point)
    }

    /// The corners of a short walk between the walkable points nearest `from` and `to`, both
    /// included, or `None` if there is no way.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let (from, to) =
            (self.nearest_place(from, PATH_REACH)?, self.nearest_place(to, PATH_REACH)?);
        let corners = self.pathfinder.find_path(from, to)?;
        let (mut path, mut last) = (vec![corners[0]], 0);
        while last + 1 < corners.len() {
            let is_in_line = |&next: &usize| self.can_walk_straight(corners[last], corners[next]);
            last = (last + 2..corners.len()).rfind(is_in_line).unwrap_or(last + 1);
            path.push(corners[last]);
        }
        Some(path)
    }

    fn nearest_place(&self, point: Vec3, reach: f32) -> Option<Place<'_>> {
        let reach = reach + 2.0 * CELL_MARGIN;
        let (first, last) = (self.corner.as_vec2(), (self.corner + SIDE - 1).as_vec2());
        let cell_at = |offset: f32| floor((point.xz() - TO_MIDDLE + offset).max(first).min(last));
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for cell in span(cell_at(-reach), cell_at(reach)) {
            let min = cell.as_vec2() + TO_MIDDLE;
            let at = point.xz().max(min + CELL_MARGIN).min(min + 1.0 - CELL_MARGIN);
            let sideways = at.distance_squared(point.xz());
            if sideways > least.min(reach * reach) {
                continue;
            }
            let tile = self.tile_at(cell)?;
            for level in tile.levels(cell) {
                let height = tile.floors.near(floor(at), level.height)?.height as f32;
                let rise = height - point.y;
                let distance = sideways + (rise * UPWARD_PENALTY).max(-rise).powi(2);
                if distance < least && (-reach - EXTRA_REACH_DOWN..=REACH_UP).contains(&rise) {
                    let point = Vec3::new(at.x, height, at.y);
                    (nearest, least) =
                        (Some(Place { point, tile, region: level.region }), distance);
                }
            }
        }
        nearest
    }

    /// Whether the line between two points of the mesh stays on it, and ends on the right level. It
    /// may refuse a line that only grazes the mesh's edge.
    fn can_walk_straight(&self, from: Vec3, to: Vec3) -> bool {
        let is_a_step = |from: i32, to: i32| (from - to).abs() <= STEP_HEIGHT;
        let end = cells_on_line(from.xz(), to.xz()).try_fold(from.y as i32, |height, cell| {
            let mut heights = self.tile_at(cell)?.levels(cell).map(|level| level.height);
            heights.find(|&next| is_a_step(height, next))
        });
        end.is_some_and(|height| is_a_step(height, to.y as i32))
    }
}

/// The cells that a line crosses, each sharing a side with the last (Amanatides and Woo).
fn cells_on_line(from: Vec2, to: Vec2) -> impl Iterator<Item = IVec2> {
    let (from, to) = (from - TO_MIDDLE, to - TO_MIDDLE);
    let along = to - from;
    // A point on the side of a cell belongs to the cell that the line runs through.
    let cell_toward = |at: Vec2, way: Vec2| {
        Vec2::select(way.cmplt(Vec2::ZERO), at.ceil() - 1.0, at.floor()).as_ivec2()
    };
    let (first, last) = (cell_toward(from, along), cell_toward(to, -along));
    let step = (last - first).signum();
    std::iter::successors(Some(first), move |&cell| {
        let to_sides = ((cell + step.max(IVec2::ZERO)).as_vec2() - from) / along;
        let is_across_x = cell.y == last.y || (cell.x != last.x && to_sides.x < to_sides.y);
        (cell != last).then(|| cell + step * if is_across_x { IVec2::X } else { IVec2::Y })
    })
}
