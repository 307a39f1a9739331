//! Bakes what the shaders need to know about a square of the surface: where the sun reaches, which
//! way the land faces, and the flow map.
//!
//! Shadows come from one sweep away from the sun, carrying the height of the shadow's upper edge
//! from each row to the next. So a peak shades ground any distance away, at a fixed cost a texel.

use glam::{FloatExt, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use half::f16;

use super::sand::GroundEdits;
use crate::worldgen::{
    Grid, World,
    columns::{Area, Summit},
    ramp, span,
};

/// Texels across the pieces that columns are fetched in.
const PIECE: u32 = 64;
/// Coarser maps leave trees and structures out.
const COARSEST_OVERLAY: i32 = 8;

/// One texel, as the bits of four half floats.
pub type Texel = [u16; 4];

/// Two textures that cover one square of the world.
pub struct SurfaceMap {
    pub area: Area,
    /// Heights are kept relative to this, where half floats are precise; in m.
    pub datum: f32,
    /// The shadow's upper edge above the surface, the surface's height, and its normal's x and z.
    pub light: Vec<Texel>,
    /// The current's x and z in m/s, the distance to the shore, and last how open the sky is
    /// (0 to 1) on land, or 1 more than the depth in liquid.
    pub flow: Vec<Texel>,
}

impl SurfaceMap {
    /// `area` is square, and its side a multiple of 64.
    pub fn bake(world: &World, area: Area, sun: Vec3, edits: &GroundEdits) -> Self {
        let mut surface = Grid::filled(area.size, 0.0);
        let mut skyline = surface.clone();
        let mut flow = Grid::filled(area.size, [0; 4]);
        for piece in
            span(IVec2::ZERO, (area.size / PIECE).as_ivec2() - 1).map(|at| at * PIECE as i32)
        {
            let part =
                Area { min: area.min + piece * area.step, size: UVec2::splat(PIECE), ..area };
            let columns = edits.columns_without_caves(world, part);
            let overlay =
                (area.step <= COARSEST_OVERLAY).then(|| world.overlay_without_caves(part));
            for at in span(IVec2::ZERO, IVec2::splat(PIECE as i32 - 1)) {
                let column = &columns[at];
                let height = column.level.map_or(column.height, |level| level as f32);
                let runs = overlay.as_ref().map_or(&[][..], |overlay| overlay.runs(at));
                let summit = Summit::of(runs, column.surface());
                let top = summit.height as f32;
                (surface[piece + at], skyline[piece + at]) = match summit.height - column.surface()
                {
                    ..0 => (top, top),
                    0 => (height, height),
                    // Half a voxel low, so that a roof or a crown does not shade itself.
                    1.. => (height, height.max(top - 0.5)),
                };
                let depth = column.level.map_or(0.0, |_| 1.0 + height - column.height);
                flow[piece + at] = texel([column.flow.x, column.flow.y, column.shore, depth]);
            }
        }
        let shadow = cast_shadows(world, &area, &skyline, sun);
        let datum = surface[(area.size / 2).as_ivec2()];
        let light = Grid::from_fn(area.size, |at| {
            if flow[at][3] == 0 {
                flow[at][3] =
                    f16::from_f32(openness(&skyline, at, surface[at], area.step)).to_bits();
            }
            let rise = surface.gradient(at) / area.step as f32;
            let normal = Vec3::new(-rise.x, 1.0, -rise.y).normalize();
            texel([shadow[at] - surface[at], surface[at] - datum, normal.x, normal.z])
        });
        Self { area, datum, light: light.cells, flow: flow.cells }
    }
}

fn texel(values: [f32; 4]) -> Texel {
    use half::slice::HalfFloatSliceExt;
    let mut halves = [f16::ZERO; 4];
    halves.convert_from_f32_slice(&values);
    halves.map(f16::to_bits)
}

/// 1 on a crest or a plain, less in a gully or under trees.
fn openness(skyline: &Grid<f32>, at: IVec2, height: f32, step: i32) -> f32 {
    const RING: [(i32, i32); 6] = [(5, 1), (-5, -1), (1, -4), (-1, 4), (2, 2), (-2, -2)];
    let around =
        RING.iter().map(|&offset| skyline.clamped(at + IVec2::from(offset))).sum::<f32>() / 6.0;
    ramp(4.0 + 1.1 * step as f32, -0.1 * step as f32, around - height)
}

/// The height below which each texel is shaded by those nearer the sun.
fn cast_shadows(world: &World, area: &Area, skyline: &Grid<f32>, sun: Vec3) -> Grid<f32> {
    // One step toward the sun crosses exactly one line of texels, and lands between two of them.
    let toward = sun.xz() / sun.xz().abs().max_element();
    let drop = toward.length() * area.step as f32 * sun.y / sun.xz().length();
    let (along, across) =
        if toward.x.abs() >= toward.y.abs() { (IVec2::X, IVec2::Y) } else { (IVec2::Y, IVec2::X) };
    let (sunward, drift) = (toward.dot(along.as_vec2()), toward.dot(across.as_vec2()));
    let side = skyline.width as i32;
    let mut shadow = Grid::filled(area.size, 0.0);
    let mut previous: Vec<f32> = Vec::new();
    for line in (0..side).map(|line| if sunward > 0.0 { side - 1 - line } else { line }) {
        let carry = |place: i32| {
            let at = along * line + across * place;
            let pair = previous
                .get(place as usize)
                .zip(previous.get((place + drift.signum() as i32) as usize));
            shadow[at] = match pair {
                Some((&straight, &aside)) => straight.lerp(aside, drift.abs()) - drop,
                None => shadow_from_afar(world, area.centre_of(at), area.step as f32, sun),
            };
            shadow[at].max(skyline[at])
        };
        previous = (0..side).map(carry).collect();
    }
    shadow
}

/// For texels on the sunward edges: marches toward the sun in growing steps.
fn shadow_from_afar(world: &World, at: Vec2, step: f32, sun: Vec3) -> f32 {
    let ray = sun / sun.xz().length();
    let distances = std::iter::successors(Some(step.max(4.0)), |distance| Some(distance * 1.2));
    let edge = |distance: f32| world.rough_height(at + ray.xz() * distance) - ray.y * distance;
    distances.take(32).map(edge).fold(f32::MIN, f32::max)
}
