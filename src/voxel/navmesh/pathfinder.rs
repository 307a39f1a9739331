//! Joins the tiles into one mesh for `landmass`, which searches it by A* and the funnel algorithm.
//!
//! `landmass` could link the tiles itself, as islands, but it keeps such links in hash sets, so equal
//! paths would win by chance. Here corners on the same floor are welded instead, and an edge on a
//! tile's border is split at each corner of the next tile. That is linear in the polygons, and
//! repeated for every rebuild. The invariant: polygons that meet share a whole edge.

use std::{collections::HashMap, sync::Arc};

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};
use landmass::{
    Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, Island, NavigationMesh,
    PathStep, PermittedAnimationLinks, PointSampleDistance3d, SampledPoint, Transform,
};

use super::{
    TILE_SIDE, middle_of,
    tile::{Polygon, Tile},
};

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

/// A point on the mesh, with the polygon that holds it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub point: Vec3,
    pub tile: &'a Tile,
    pub region: rerecast::RegionId,
}

/// The polygons of all tiles, as `landmass` searches them.
pub struct Pathfinder {
    /// What is taken from every point, so that rounding is as fine far out as at the world's centre.
    origin: Vec3,
    /// The index of the vertex on the floor of each voxel that has one.
    indices: HashMap<IVec3, usize>,
    archipelago: Archipelago<YUp>,
}

impl Pathfinder {
    pub fn new(corner: IVec2, tiles: &[Arc<Tile>]) -> Self {
        let origin = corner.extend(0).xzy().as_vec3();
        let all = || tiles.iter().flat_map(|tile| tile.polygons.iter().map(move |at| (tile, at)));
        let (mut indices, mut vertices) = (HashMap::new(), Vec::new());
        for &voxel in all().flat_map(|(_, polygon)| &polygon.corners) {
            indices.entry(voxel).or_insert_with(|| {
                vertices.push(middle_of(voxel) - origin);
                vertices.len() - 1
            });
        }
        let polygons: Vec<Vec<usize>> = all()
            .map(|(tile, polygon)| outline(tile, polygon, &indices).map(|at| at.1).collect())
            .collect();
        let polygon_type_indices = vec![0; polygons.len()];
        let mesh = NavigationMesh { vertices, polygons, polygon_type_indices, height_mesh: None };

        // The options are for agents, and it has none.
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(1.0));
        if let Ok(mesh) = mesh.validate() {
            archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh)));
        }
        archipelago.update(0.0);
        Self { origin, indices, archipelago }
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
        let height = polygons.find_map(|polygon| {
            let corners = outline(tile, polygon, &self.indices);
            let corners: Vec<Vec3> = corners.map(|at| middle_of(at.0) - self.origin).collect();
            corners[1..].windows(2).find_map(|edge| height_on([corners[0], edge[0], edge[1]], at))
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

/// The vertices round a polygon, with their indices: its own, and the next tile's on its edges.
fn outline(
    tile: &Tile,
    polygon: &Polygon,
    indices: &HashMap<IVec3, usize>,
) -> impl Iterator<Item = (IVec3, usize)> {
    let edges = polygon.corners.iter().zip(polygon.corners.iter().cycle().skip(1));
    let voxels = edges.flat_map(move |(&from, &to)| {
        let on_grid_line = (from.xz() % TILE_SIDE).cmpeq(IVec2::ZERO);
        let is_on_border = (on_grid_line & from.xz().cmpeq(to.xz())).any();
        let step = (to - from).xz().signum();
        std::iter::successors(Some(from), move |voxel| {
            let column = Some(voxel.xz() + step).filter(|&at| is_on_border && at != to.xz())?;
            Some(IVec3::new(column.x, tile.floors.near(column, voxel.y)?.height, column.y))
        })
    });
    voxels.filter_map(|voxel| Some((voxel, *indices.get(&voxel)?)))
}

/// The height of a triangle over `at`, if it covers that.
fn height_on([a, b, c]: [Vec3; 3], at: Vec2) -> Option<f32> {
    let area_opposite = |from: Vec3, to: Vec3| (to.xz() - at).perp_dot(from.xz() - at);
    let weights = Vec3::new(area_opposite(b, c), area_opposite(c, a), area_opposite(a, b));
    let total = weights.element_sum();
    let is_covered = weights.min_element() >= 0.0 && total >= 0.5;
    is_covered.then(|| weights.dot(Vec3::new(a.y, b.y, c.y)) / total)
}
