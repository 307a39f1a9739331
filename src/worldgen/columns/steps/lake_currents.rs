//! Steers a lake's current where the grid is too coarse to: along its banks, and into its outlet.

use glam::Vec2;

use crate::worldgen::{
    Grid, World,
    columns::{Area, Column},
    ramp,
};

/// This near to a bank, in m, the current turns along it, and leans away by this share of its speed.
const BANKSIDE: f32 = 5.0;
const LEAN: f32 = 0.25;
/// This many cells from an outlet, the current begins to turn straight toward it.
const FUNNEL_CELLS: f32 = 3.0;

/// `flow` at a place on the grid that is `distance` metres from the shore, which is negative.
#[inline]
pub fn along_bank(world: &World, flow: Vec2, on_grid: Vec2, distance: f32) -> Vec2 {
    if distance < -BANKSIDE || flow == Vec2::ZERO {
        return flow;
    }
    let shore = |step: Vec2| world.standing.shore.distance.bilinear(on_grid + 0.25 * step);
    let ashore =
        Vec2::from([Vec2::X, Vec2::Y].map(|axis| shore(axis) - shore(-axis))).normalize_or_zero();
    flow - ashore
        * (flow.dot(ashore).max(0.0) + LEAN * flow.length())
        * ramp(-BANKSIDE, -1.0, distance)
}

/// The grid leads only to the outlet's cell, and the river may leave from any part of that.
pub fn funnel(world: &World, area: &Area, columns: &mut Grid<Column>) {
    let (reach, (min, max)) = (FUNNEL_CELLS * world.layout.cell, area.bounds());
    for lake in world
        .standing
        .lakes
        .iter()
        .filter(|it| it.outlet.clamp(min, max).distance(it.outlet) < reach)
    {
        for at in
            columns.within(area.column_at(lake.outlet - reach), area.column_at(lake.outlet + reach))
        {
            let (column, way) = (&mut columns[at], lake.outlet - area.centre_of(at));
            if column.level == Some(lake.level) {
                let straight = way.normalize_or_zero() * column.flow.length();
                column.flow = column.flow.lerp(straight, ramp(reach, 0.5 * reach, way.length()));
            }
        }
    }
}
