//! Density maps for what stands on the ground. Columns sample them to place each rock and tree.

use glam::{Vec2, Vec3Swizzles};

use super::{
    sites::{CRAG_SKIRT, RoundedRect, Site},
    valleys::Terrain,
};
use crate::{
    planet::PlanetConfig,
    worldgen::{
        Grid, GridLayout, RandomStream, ramp,
        structures::paths::{Path, VERGE},
    },
};

/// Grid cells to a sample of the noise that makes patches.
const COARSE: i32 = 4;
/// No trunk stands this close to liquid, in m.
pub const DRY_MARGIN: f32 = 4.0;
/// Nothing stands this close to a path's end, so that no crown hangs over it; in m.
const CLEARING_RADIUS: f32 = 26.0;

/// What the density maps are made from.
pub struct CoverInputs<'a> {
    pub planet: &'a PlanetConfig,
    pub layout: &'a GridLayout,
    pub terrain: &'a Terrain,
    pub sites: &'a [Site],
    /// The paths of each site.
    pub paths: &'a [Vec<Path>],
}

/// The chance, out of 255, of a boulder. They gather in fields and under steep slopes.
pub fn rocks(inputs: &CoverInputs<'_>, stream: RandomStream) -> Grid<u8> {
    let density = inputs.planet.rocks.density;
    inputs.density_map(stream, 170.0, density > 0.0, |patch, _, slope| {
        let scree = ramp(0.1, 0.5, slope) * ramp(1.1, 0.7, slope);
        density * (0.1 + 1.2 * ramp(0.05, 0.5, patch) + 0.4 * scree)
    })
}

/// The forest map: the chance, out of 255, of a tree.
pub fn forest(inputs: &CoverInputs<'_>, stream: RandomStream) -> Grid<u8> {
    let (trees, classes) = (&inputs.planet.trees, &inputs.planet.ground);
    let cliff = classes.cliff_slope.to_radians().tan();
    let threshold = 0.9 - 1.6 * trees.cover;
    let any =
        trees.cover > 0.0 && trees.broadleaf + trees.umbrella + trees.palm + trees.conifer > 0.0;
    inputs.density_map(stream, 420.0, any, |patch, height, slope| {
        let share = inputs.terrain.share_of_peak(height) + 0.06 * patch;
        let woods = 0.025 + 0.9 * ramp(threshold - 0.12, threshold + 0.12, patch);
        woods * ramp(trees.line, trees.line - 0.12, share) * ramp(0.9 * cliff, 0.7 * cliff, slope)
    })
}

impl CoverInputs<'_> {
    /// `chance` of (patch noise, height, slope) in each cell clear of liquid, sites and paths.
    fn density_map(
        &self,
        stream: RandomStream,
        patch_size: f32,
        any: bool,
        chance: impl Fn(f32, f32, f32) -> f32 + Sync,
    ) -> Grid<u8> {
        let (layout, terrain) = (self.layout, self.terrain);
        if !any {
            return Grid::filled(layout.grid, 0);
        }
        let patches = Grid::par_from_fn(layout.grid / COARSE as u32 + 2, |sample| {
            let at = layout.centre_of(sample * COARSE) / patch_size;
            stream.perlin(at) + 0.45 * stream.branch(0).perlin(at.rotate(Vec2::new(2.4, 2.1)))
        });
        // A thing may stand anywhere in its cell, so margins allow for the cell's corners.
        let corner = 0.75 * layout.cell;
        let patch_at = patches.bilinear_on(layout.grid, |cell| cell / COARSE as f32);
        let mut map = Grid::par_from_fn(layout.grid, |cell| {
            if terrain.shore.distance[cell] < DRY_MARGIN + 1.0 + corner {
                return 0;
            }
            let patch = patch_at(cell);
            (255.0 * chance(patch, terrain.height[cell], terrain.slope[cell])) as u8
        });
        let mut clear = |rect: RoundedRect, margin: f32| {
            let reach = margin + corner;
            let [min, max] = [rect.min - reach, rect.max + reach].map(|at| layout.cell_at(at));
            for cell in map.within(min, max) {
                if rect.distance(layout.centre_of(cell)) < reach {
                    map[cell] = 0;
                }
            }
        };
        for site in self.sites {
            clear(site.yard(), site.kind.bank_width());
            site.crag().into_iter().for_each(|crag| clear(crag, CRAG_SKIRT));
        }
        for path in self.paths.iter().flatten() {
            path.points.iter().for_each(|point| clear(RoundedRect::point(point.xz()), VERGE));
            clear(RoundedRect::point(path.end().xz()), CLEARING_RADIUS);
        }
        map
    }
}
