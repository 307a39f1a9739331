//! Finds loose ground of a given steepness, in the sun if there is any.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{World, columns::Tile, ramp, span};

impl World {
    /// A place on sand or snow, away from the sites, where for 40 m around the ground rises by as
    /// nearly `slope` for each metre as can be found. It prefers sunlit places, and those away
    /// from banks, which never give way.
    pub(crate) fn loose_slope(&self, slope: f32) -> Option<Vec3> {
        let (slopes, sun) = (&self.terrain.slope, self.planet().look.sun.direction());
        let places = span(IVec2::splat(-60), IVec2::splat(60));
        let places =
            places.map(|at| (at.as_vec2() / 150.0 * self.frame.size.as_vec2()).floor() + 0.5);
        let misfit = |at: Vec2| {
            let around = span(IVec2::splat(-2), IVec2::splat(2));
            let off = around
                .map(|step| (slopes[self.frame.cell_at(at + 10.0 * step.as_vec2())] - slope).abs());
            let rise = self.terrain.height.gradient(self.frame.cell_at(at)) / self.frame.cell;
            let own = (slopes[self.frame.cell_at(at)] - slope).abs();
            let shade = rise.dot(sun.xz()).max(-0.3) + 4.0 * f32::from(self.is_shaded(at));
            let bank = ramp(45.0, 15.0, self.terrain.shore.distance[self.frame.cell_at(at)]);
            off.sum::<f32>() + 25.0 * own + 2.0 * shade + 8.0 * bank
        };
        let clear =
            places.filter(|&at| self.sites.iter().all(|site| site.centre().distance(at) > 90.0));
        let mut ranked: Vec<_> = clear.map(|at| (misfit(at), at)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().find_map(|(_, at)| {
            let column = self.column_at(at);
            matches!(column.tile, Tile::Sand | Tile::Snow)
                .then(|| Vec3::new(at.x, column.top as f32, at.y))
        })
    }

    /// Whether a hill stands between the ground at `at` and the sun.
    pub(crate) fn is_shaded(&self, at: Vec2) -> bool {
        let (sun, start) = (self.planet().look.sun.direction(), self.rough_height(at) + 3.0);
        let blocks = |out: f32| self.rough_height(at + sun.xz() * out) > start + sun.y * out;
        (0..12).map(|step| 20.0 * 1.45_f32.powi(step)).any(blocks)
    }
}
