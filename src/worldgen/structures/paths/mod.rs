//! Paths from a site's gates to level ground where a lander fits.
//!
//! A route is found on a coarse lattice, rounded, and given heights that never rise faster than a
//! walker can step. Columns then cut and fill the land to those heights.

mod route;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::StructureInputs;
use crate::worldgen::{Grid, Site, columns::Area, stages::sites::RoundedRect};

/// How far from its centre line a path shapes the ground, in m.
pub const VERGE: f32 = 6.0;
/// Radius of the level ground at a path's end, in m.
pub const LANDING_RADIUS: f32 = 9.0;
/// No path or its earthworks come farther than this from the pad, in m.
pub const FARTHEST_EARTHWORK: f32 = route::FARTHEST + 40.0;
/// The most that a path rises for each metre.
const STEEPEST_GRADE: f32 = 0.42;
/// A path that is farther than this above or below the land is made only as a last resort; in m.
const DEEPEST_CUTTING: f32 = 8.0;
const PATHS_PER_SITE: usize = 2;

/// A way on foot from the edge of a yard to landing ground.
#[derive(Debug)]
pub struct Path {
    /// The centre line on the ground, with a point every 2 m or so.
    pub points: Vec<Vec3>,
    pub bounds: RoundedRect,
}

/// The paths of the site at `index`. Where the land has no room there are fewer, or none.
pub fn plan(inputs: &StructureInputs<'_>, index: usize) -> Vec<Path> {
    let (site, mut paths, mut too_deep) = (&inputs.sites[index], Vec::new(), Vec::new());
    for exit in site.exits() {
        if paths.len() < PATHS_PER_SITE
            && let Some(route) = route::find(inputs, index, exit, &paths)
        {
            let path = Path::graded(inputs, site, &rounded(&rounded(&route)));
            let depth = |point: &Vec3| (point.y - inputs.banked_height(site, point.xz())).abs();
            match path.points.iter().map(depth).fold(0.0, f32::max) {
                ..=DEEPEST_CUTTING => paths.push(path),
                depth => too_deep.push((depth, path)),
            }
        }
    }
    if paths.is_empty() {
        paths.extend(too_deep.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, path)| path));
    }
    paths
}

/// Chaikin's corner cutting, which keeps both ends.
fn rounded(line: &[Vec2]) -> Vec<Vec2> {
    let cuts = line.windows(2).flat_map(|leg| [0.25, 0.75].map(|share| leg[0].lerp(leg[1], share)));
    line.first().copied().into_iter().chain(cuts).chain(line.last().copied()).collect()
}

impl Path {
    fn graded(inputs: &StructureInputs<'_>, site: &Site, line: &[Vec2]) -> Self {
        let last = line.len() - 1;
        let is_landing = |at: &Vec2| at.distance(line[last]) < LANDING_RADIUS + 3.0;
        let level_from = line.iter().position(is_landing).unwrap_or(last);
        // The most that the height may change between a point and the one before.
        let slack = |index: usize| match index {
            _ if index <= 1 || index > level_from => 0.0,
            _ => STEEPEST_GRADE * line[index].distance(line[index - 1]),
        };
        let limited = |height: f32, from: f32, slack: f32| height.clamp(from - slack, from + slack);
        let mut heights: Vec<f32> = line.iter().map(|&at| inputs.banked_height(site, at)).collect();
        // Limiting the grade from one end alone would put all the earthwork at the other.
        let mut from_end = heights.clone();
        for index in (0..last).rev() {
            from_end[index] = limited(from_end[index], from_end[index + 1], slack(index + 1));
        }
        heights[0] = site.yard_height();
        for index in 1..=last {
            let wanted = heights[index].midpoint(from_end[index]);
            heights[index] = limited(wanted, heights[index - 1], slack(index));
        }
        heights[level_from..].iter_mut().for_each(|height| *height = height.round());
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| line.iter().copied().fold(line[0], pick);
        Self {
            points: line.iter().zip(heights).map(|(at, y)| Vec3::new(at.x, y, at.y)).collect(),
            bounds: RoundedRect::square_cornered(corner(Vec2::min), corner(Vec2::max)),
        }
    }

    /// The centre of its landing ground.
    pub fn end(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }

    /// For each column within [`VERGE`], its distance from the centre line and the height there.
    pub fn nearest_points(&self, area: &Area) -> Grid<(f32, f32)> {
        let mut nearest = Grid::filled(area.size, (VERGE, 0.0));
        for leg in self.points.windows(2) {
            let (from, to) = (leg[0].xz(), leg[1].xz());
            let per_length = (to - from) / from.distance_squared(to).max(1e-6);
            let corners = [from.min(to) - VERGE, from.max(to) + VERGE].map(|at| area.column_at(at));
            for column in nearest.within(corners[0], corners[1]) {
                let place = area.centre_of(column);
                let share = (place - from).dot(per_length).clamp(0.0, 1.0);
                let distance = place.distance(from.lerp(to, share));
                if distance < nearest[column].0 {
                    nearest[column] = (distance, leg[0].y.lerp(leg[1].y, share));
                }
            }
        }
        nearest
    }
}
