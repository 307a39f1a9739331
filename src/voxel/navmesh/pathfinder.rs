//! Hands the mesh to `landmass`, which searches it by A* and the funnel algorithm.
//!
//! It gets all the tiles as one island. It could link an island for each, but it keeps such links in
//! hash sets, so which of two equal paths won would differ from run to run. Naming a point to it is
//! linear in the polygons. It knows at once when there is no way, and otherwise searches at worst
//! every edge that can be reached.

use std::{collections::HashMap, sync::Arc};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use landmass::{
    Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, Island, NavigationMesh,
    PathStep, PermittedAnimationLinks, PointSampleDistance3d, SampledPoint, Transform,
};
use rerecast::RegionId;

use super::{middle_of, tile::Tile, welding::Vertices};

/// How far from a polygon `landmass` may find a point that was put on it, in m.
const TOLERANCE: f32 = 0.002;

/// The game's axes, for `landmass`, which has z up and its own version of `glam`.
struct YUp;

impl CoordinateSystem for YUp {
    type Coordinate = Vec3;
    type SampleDistance = PointSampleDistance3d;

    const FLIP_POLYGONS: bool = false;

    fn to_landmass(point: &Vec3) -> landmass::Vec3 {
        landmass::Vec3::new(point.x, -point.z, point.y)
    }

    fn from_landmass(point: &landmass::Vec3) -> Vec3 {
        Vec3::new(point.x, point.z, -point.y)
    }
}

/// A point on the mesh, with the tile and region that hold it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub point: Vec3,
    pub tile: &'a Tile,
    pub region: RegionId,
}

/// The polygons of all tiles, as `landmass` searches them.
pub struct Pathfinder {
    /// What is taken from every point, so that rounding is as fine far out as at the world's centre.
    origin: Vec3,
    vertices: Vertices,
    archipelago: Archipelago<YUp>,
}

impl Pathfinder {
    pub fn new(corner: IVec2, tiles: &[Arc<Tile>]) -> Self {
        let origin = corner.extend(0).xzy().as_vec3();
        let vertices = Vertices::weld(corner, tiles.iter().flat_map(|tile| &tile.polygons));
        let mut polygons = Vec::new();
        for tile in tiles {
            polygons.extend(tile.polygons.iter().map(|polygon| vertices.outline(tile, polygon)));
        }
        let mesh = NavigationMesh {
            vertices: vertices.voxels.iter().map(|&voxel| middle_of(voxel) - origin).collect(),
            polygon_type_indices: vec![0; polygons.len()],
            polygons,
            height_mesh: None,
        };

        // The options are for agents, and it has none.
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(1.0));
        if let Ok(mesh) = mesh.validate() {
            archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh)));
        }
        archipelago.update(0.0);
        Self { origin, vertices, archipelago }
    }

    /// The corners of a way from one place to another, both included.
    pub fn find_path(&self, from: Place, to: Place) -> Option<Vec<Vec3>> {
        let (start, end) = (self.sample(from)?, self.sample(to)?);
        let (costs, links) = (HashMap::new(), PermittedAnimationLinks::All);
        let steps = self.archipelago.find_path(&start, &end, &costs, links).ok()?;
        let turns = steps.get(1..steps.len() - 1)?.iter().filter_map(|step| match step {
            PathStep::Waypoint(point) => Some(point + self.origin),
            PathStep::AnimationLink { .. } => None,
        });
        Some([from.point].into_iter().chain(turns).chain([to.point]).collect())
    }

    /// Names a place to `landmass`. To it a polygon is a fan of flat triangles, which may pass
    /// nearer another level than its own ground, so it is asked for the point on that fan.
    fn sample(&self, Place { point, tile, region }: Place) -> Option<SampledPoint<'_, YUp>> {
        let at = (point - self.origin).xz();
        let mut polygons = tile.polygons.iter().filter(|polygon| polygon.region == region);
        let position = |index: usize| middle_of(self.vertices.voxels[index]) - self.origin;
        let height = polygons.find_map(|polygon| {
            let outline = self.vertices.outline(tile, polygon);
            let mut fan = outline[1..].windows(2).map(|edge| [outline[0], edge[0], edge[1]]);
            fan.find_map(|triangle| height_on(triangle.map(position), at))
        })?;
        let within = PointSampleDistance3d {
            horizontal_distance: TOLERANCE,
            distance_above: TOLERANCE,
            distance_below: TOLERANCE,
            vertical_preference_ratio: 1.0,
            animation_link_max_vertical_distance: 0.0,
        };
        self.archipelago.sample_point(Vec3::new(at.x, height, at.y), &within).ok()
    }
}

/// The height of a triangle over `at`, if it covers that.
fn height_on([a, b, c]: [Vec3; 3], at: Vec2) -> Option<f32> {
    let area_opposite = |from: Vec3, to: Vec3| (to.xz() - at).perp_dot(from.xz() - at);
    let weights = Vec3::new(area_opposite(b, c), area_opposite(c, a), area_opposite(a, b));
    let total = weights.element_sum();
    let is_covered = weights.min_element() >= 0.0 && total > 0.0;
    is_covered.then(|| weights.dot(Vec3::new(a.y, b.y, c.y)) / total)
}
