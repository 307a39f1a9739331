//! The one source of ground: height, material, liquid and colliders anywhere, edits included.
//!
//! Generated columns come from the world's cache, and edits are laid over them as they are read. So
//! a query costs two lookups, and sliding sand invalidates nothing. The answers are those of the
//! voxels that [`Chunk::edited`] would hold.

use std::{ops::Deref, sync::Arc};

use glam::{IVec2, IVec3, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Beds, Chunk, Voxel, VoxelMaterial, sand::GroundEdits};
use crate::worldgen::{
    Grid, World,
    columns::{Area, Column, ColumnReader, Columns, FullColumn},
    floor, span,
};

/// Coordinates are clamped to this many metres each way, which keeps all arithmetic in range.
pub const COORDINATE_LIMIT: i32 = 1_000_000;
/// A collision shell leaves out voxels that are deeper than this under every open side.
const SHELL_DEPTH: i32 = 3;

/// Answers questions about the voxels of a world, as its edits have left them.
///
/// The game's query shares its world. The public methods of [`World`] use one that borrows it.
#[derive(Clone)]
pub struct VoxelQuery<W = Arc<World>> {
    pub(super) world: W,
    edits: GroundEdits,
}

/// The firm voxels that a body could touch, for a collider to be built from.
pub struct CollisionShell {
    /// Where the lowest corner of voxel (0, 0, 0) is in the world, in m.
    pub origin: IVec3,
    /// Counted from `origin`, and ordered by y, then z, then x.
    pub voxels: Vec<IVec3>,
}

impl VoxelQuery {
    pub fn new(world: Arc<World>) -> Self {
        Self { world, edits: GroundEdits::default() }
    }
}

impl<'a> VoxelQuery<&'a World> {
    pub(super) fn borrowing(world: &'a World) -> Self {
        Self { world, edits: GroundEdits::default() }
    }
}

impl<W: Deref<Target = World>> VoxelQuery<W> {
    pub fn set_edits(&mut self, edits: GroundEdits) {
        self.edits = edits;
    }

    pub fn edits(&self) -> &GroundEdits {
        &self.edits
    }

    /// The height of the first solid surface at or below `point`, to the grain. Trees and
    /// structures count, and inside rock it is the top of that voxel.
    pub fn floor_under(&self, point: Vec3) -> f32 {
        self.top_under(point, Voxel::is_solid)
    }

    /// The same, but through leaves.
    pub fn firm_floor_under(&self, point: Vec3) -> f32 {
        self.top_under(point, Voxel::is_firm)
    }

    /// The underside of the first firm voxel above `point`, if that is `within` so many metres.
    pub fn roof_over(&self, point: Vec3, within: f32) -> Option<f32> {
        let (column, y) = self.locate(point);
        let mut heights = y + 1..column.skyline().min(y + 1 + within as i32);
        heights.find(|&y| column.voxel(y).is_firm()).map(|y| y as f32)
    }

    fn top_under(&self, point: Vec3, counts: impl Fn(Voxel) -> bool) -> f32 {
        let (column, y) = self.locate(point);
        let solid_top = column.top_under(y, counts);
        match self.edits.surface_under(clamped(point)) {
            Some(grains) if solid_top > column.ground.surface() => grains.max(solid_top as f32),
            Some(grains) => grains,
            None => solid_top as f32,
        }
    }

    /// The top of the first voxel of liquid at or below `point`, or -∞ if there is none.
    pub fn liquid_under(&self, point: Vec3) -> f32 {
        let (column, y) = self.locate(point);
        let heights = column.ground.top..column.ground.surface().min(y + 1);
        let found = heights.rev().find(|&y| column.voxel(y) == Voxel::LIQUID);
        found.map_or(f32::NEG_INFINITY, |y| (y + 1) as f32)
    }

    pub fn voxel(&self, point: Vec3) -> Voxel {
        let (column, y) = self.locate(point);
        column.voxel(y)
    }

    /// What the ground just under `point` is made of. Loose grains may not fill their voxel.
    pub fn material_under(&self, point: Vec3) -> VoxelMaterial {
        let (column, y) = self.locate(point);
        let has_grains =
            self.edits.surface_under(clamped(point)).is_some_and(|top| top.fract() != 0.0);
        match has_grains {
            true => VoxelMaterial::of_tile(column.ground.tile),
            false => column.voxel(column.top_under(y, Voxel::is_firm) - 1).material(),
        }
    }

    pub fn is_liquid(&self, point: Vec3) -> bool {
        self.voxel(point) == Voxel::LIQUID
    }

    pub fn is_in_leaves(&self, point: Vec3) -> bool {
        let voxel = self.voxel(point);
        voxel.is_solid() && !voxel.is_firm()
    }

    /// The column at (x, z), edits included.
    pub fn surface_at(&self, at: Vec2) -> Column {
        self.locate(Vec3::new(at.x, 0.0, at.y)).0.ground
    }

    /// The firm voxels near open space that are within `reach` of `centre` along each axis.
    pub fn collision_shell(&self, centre: Vec3, reach: i32) -> CollisionShell {
        let centre = clamped(centre);
        let area = Area::new(floor(centre.xz()) - reach, UVec2::splat(2 * reach as u32 + 1));
        let chunk = self.chunk(area);
        let middle = chunk.locate(centre).y;
        let layers = (middle - reach).max(0)..(middle + reach + 1).min(chunk.size.y);
        let all = layers.flat_map(|y| {
            (0..chunk.size.z).flat_map(move |z| (0..chunk.size.x).map(move |x| IVec3::new(x, y, z)))
        });
        let is_open = |at: IVec3| !chunk.get(at.clamp(IVec3::NEG_ONE, chunk.size)).is_firm();
        let is_near_open = |at: IVec3| {
            (1..=SHELL_DEPTH).any(|far| {
                IVec3::AXES.iter().any(|&axis| is_open(at + axis * far) || is_open(at - axis * far))
            })
        };
        let voxels = all.filter(|&at| !is_open(at) && is_near_open(at)).collect();
        CollisionShell { origin: chunk.origin, voxels }
    }

    /// A function that gives the edited column at each (x, z). Nearby columns are quickest.
    pub fn column_reader(&self) -> impl FnMut(IVec2) -> FullColumn {
        let mut generated = ColumnReader::new(&self.world);
        move |at| self.edits.applied_to(generated.get(at), at)
    }

    /// The column that holds `point`, and the height of its voxel there.
    fn locate(&self, point: Vec3) -> (FullColumn, i32) {
        let voxel = voxel_at(point);
        (self.column_reader()(voxel.xz()), voxel.y)
    }

    /// What [`Chunk::edited`] gives, from cached columns.
    fn chunk(&self, area: Area) -> Chunk {
        let (wide, mut column_at) = (area.grown(2), self.column_reader());
        let places = span(wide.min, wide.min + wide.size.as_ivec2() - 1);
        let all: Vec<_> = places.map(&mut column_at).collect();
        let full = |at: IVec2| &all[(at.y * wide.size.x as i32 + at.x) as usize];
        let columns = Columns {
            columns: Grid::from_fn(wide.size, |at| full(at).ground),
            hollows: Some(Grid::from_fn(wide.size, |at| full(at).hollow)),
        };
        Chunk::from_columns(area, Beds::Actual, columns, |at| &full(at + 1).runs)
    }
}

fn clamped(point: Vec3) -> Vec3 {
    let limit = COORDINATE_LIMIT as f32;
    point.map(|metres| if metres.is_nan() { 0.0 } else { metres.clamp(-limit, limit) })
}

/// The coordinates of the voxel that holds `point`.
pub(super) fn voxel_at(point: Vec3) -> IVec3 {
    clamped(point).floor().as_ivec3()
}
