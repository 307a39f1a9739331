//! A square of columns as dense voxels, as tall as its land needs, with one voxel of padding on
//! every side so that it can be meshed alone.

use glam::{IVec2, IVec3, UVec2, Vec3, Vec3Swizzles};

use super::{VoxelMaterial, sand::GroundEdits, vertex::MAX_LAYERS};
use crate::worldgen::{
    Grid, SIDES, World,
    columns::{Area, Canopy, Column, Columns, Tile},
    span,
};

/// Solid voxels kept under the lowest ground, for skirts to hang from.
pub const FOOTING: usize = 8;

/// One cell of a chunk: air, liquid, or the number of a solid [`VoxelMaterial`]. Air and liquid
/// take the numbers of the two liquid materials, which no solid voxel needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Voxel(pub u8);

impl Voxel {
    pub const AIR: Self = Self(0);
    pub const LIQUID: Self = Self(1);

    pub const fn of(material: VoxelMaterial) -> Self {
        Self(material.number())
    }

    pub fn is_solid(self) -> bool {
        self > Self::LIQUID
    }

    /// What a solid voxel is made of.
    pub fn material(self) -> VoxelMaterial {
        VoxelMaterial::ALL[usize::from(self.0)]
    }
}

/// Where a chunk puts the ground under liquid.
#[derive(Clone, Copy, PartialEq)]
pub enum Beds {
    /// As the columns have them.
    Actual,
    /// Raised to just under the liquid. Liquid is drawn opaque, so its bed would be wasted faces.
    Hidden,
}

/// A box of voxels over a square of columns.
pub struct Chunk {
    /// The lowest corner of the unpadded voxels, in m.
    pub origin: IVec3,
    /// Size of a voxel, in m.
    pub scale: IVec3,
    /// Voxels along each axis, without padding; at most 62 across.
    pub size: IVec3,
    /// Bytes in a row, which runs along x. Rows are ordered by z, then by y.
    pub stride: usize,
    pub voxels: Vec<Voxel>,
}

/// What the ground is made of under a surface tile: a skin over a core.
#[derive(Clone, Copy)]
pub(super) struct GroundLayers {
    skin: Voxel,
    /// The skin's thickness, in voxels.
    thickness: i32,
    core: Voxel,
}

impl GroundLayers {
    /// `flatness` is how many voxels stacked are as tall as one is wide.
    #[inline]
    pub fn under(tile: Tile, flatness: i32) -> Self {
        let (skin, thickness, core) = match tile {
            Tile::DeepLiquid | Tile::ShallowLiquid => (Tile::SmoothRock, 0, Tile::SmoothRock),
            Tile::Sand | Tile::LushGrass | Tile::DryGrass | Tile::Snow => {
                (tile, 2 + flatness, Tile::Cliff)
            }
            Tile::SmoothRock | Tile::RawRock | Tile::Boulder => (tile, 4 + flatness, Tile::Cliff),
            Tile::Paving | Tile::Marking => (tile, 1, Tile::Masonry),
            Tile::Gravel => (tile, 1, Tile::Cliff),
            Tile::Beacon => (tile, 1, Tile::Timber),
            Tile::Cliff | Tile::Masonry | Tile::Timber | Tile::Canvas => (tile, 0, tile),
        };
        let voxel = |tile| Voxel::of(VoxelMaterial::of_tile(tile));
        Self { skin: voxel(skin), thickness, core: voxel(core) }
    }

    /// The voxel that is `depth` below the top one.
    pub fn at_depth(self, depth: i32) -> Voxel {
        if depth < self.thickness { self.skin } else { self.core }
    }
}

/// One column, in voxels above height 0: `core` up to `skin_from`, `skin` up to `top`, then liquid.
#[derive(Clone, Copy)]
struct Stack {
    core: Voxel,
    skin: Voxel,
    skin_from: i32,
    top: i32,
    surface: i32,
}

impl Chunk {
    pub fn empty(origin: IVec3, scale: IVec3, size: IVec3) -> Self {
        let stride = (size.x as usize + 2).next_multiple_of(8);
        let voxels = vec![Voxel::AIR; stride * (size.z as usize + 2) * (size.y as usize + 2)];
        Self { origin, scale, size, stride, voxels }
    }

    #[cfg(any(test, feature = "benched"))]
    pub fn build(world: &World, area: Area, beds: Beds) -> Self {
        Self::edited(world, area, beds, &GroundEdits::default())
    }

    pub fn edited(world: &World, area: Area, beds: Beds, edits: &GroundEdits) -> Self {
        let columns = edits.columns(world, area.grown(2));
        Self::from_columns(area, beds, columns, &world.canopy(area.grown(1)))
    }

    /// The columns cover `area` and two more all round, and the canopy one more.
    pub(super) fn from_columns(
        area: Area,
        beds: Beds,
        Columns { columns, hollows }: Columns,
        canopy: &Grid<Option<Canopy>>,
    ) -> Self {
        // Distant voxels are flatter than they are wide, which keeps ridge lines true.
        let rise = (area.step / 2).max(1);
        let layer = |metres: i32| (metres + rise / 2).div_euclid(rise);
        let stacks = Grid::from_fn(canopy.size(), |at| {
            stack(&columns, at + 1, beds, area.step / rise, layer)
        });

        let deepest_cave = |at: IVec2| {
            let hollow = hollows.as_ref().map_or(0, |hollows| hollows[at + 1]);
            layer(columns[at + 1].top - (u128::BITS - hollow.leading_zeros()) as i32)
        };
        let all = || span(IVec2::ZERO, stacks.size().as_ivec2() - 1);
        let crown = |at: IVec2| canopy[at].map_or(i32::MIN, |canopy| layer(canopy.high));
        let top = all().map(|at| stacks[at].surface.max(crown(at))).max().unwrap_or(0) + 1;
        let lowest = |at: IVec2| {
            if hollows.is_some() { stacks[at].top.min(deepest_cave(at)) } else { stacks[at].top }
        };
        let bottom = (all().map(lowest).min().unwrap_or(0) - FOOTING as i32).max(top - MAX_LAYERS);

        let mut chunk = Self::empty(
            IVec3::new(area.min.x, bottom * rise, area.min.y),
            IVec3::new(area.step, rise, area.step),
            IVec3::new(area.size.x as i32, top - bottom, area.size.y as i32),
        );
        chunk.fill_ground(&stacks, bottom);
        for at in all() {
            let stack = stacks[at];
            let mut paint =
                |from: i32, to: i32, voxel| chunk.paint(at - 1, from - bottom, to - bottom, voxel);
            paint(stack.top, stack.surface, Voxel::LIQUID);
            let mut hollow = hollows.as_ref().map_or(0, |hollows| hollows[at + 1]);
            while hollow != 0 {
                let (roof, top) = (hollow.trailing_zeros(), columns[at + 1].top);
                let floor = roof + (hollow >> roof).trailing_ones();
                paint(layer(top - floor as i32), layer(top - roof as i32), Voxel::AIR);
                hollow &= u128::MAX << floor;
            }
            if let Some(Canopy { low, high, foliage, trunk }) = canopy[at] {
                // Far off, the gap under a crown is too small to be worth its faces.
                let low = if area.step > 2 { stack.surface } else { layer(low).max(stack.surface) };
                let leaves = Voxel::of(VoxelMaterial::of_foliage(foliage));
                if trunk {
                    paint(stack.surface, low, Voxel::of(VoxelMaterial::Timber));
                }
                match layer(high) > low {
                    true => paint(low, layer(high), leaves),
                    false if area.step > 2 && stack.top == stack.surface => {
                        paint(stack.skin_from, stack.top, leaves);
                    }
                    false => {}
                }
            }
        }
        chunk
    }

    /// Where the voxel at `at` is kept; coordinates run from -1, in the padding.
    #[inline]
    pub fn index_of(&self, at: IVec3) -> usize {
        let at = at + 1;
        (at.y as usize * (self.size.z as usize + 2) + at.z as usize) * self.stride + at.x as usize
    }

    /// The voxel at `at`: rock below the chunk, and air anywhere else outside it.
    pub fn get(&self, at: IVec3) -> Voxel {
        if at.cmpge(IVec3::NEG_ONE).all() && at.cmple(self.size).all() {
            self.voxels[self.index_of(at)]
        } else if at.y < -1 {
            Voxel::of(VoxelMaterial::Cliff)
        } else {
            Voxel::AIR
        }
    }

    /// Coordinates of the voxel that holds a point given in m.
    pub fn locate(&self, point: Vec3) -> IVec3 {
        (point.floor().as_ivec3() - self.origin).div_euclid(self.scale)
    }

    /// Height of the first voxel at or below `point` that `counts`, in m; -∞ if there is none.
    #[cfg(test)]
    pub fn surface_under(&self, point: Vec3, counts: impl Fn(Voxel) -> bool) -> f32 {
        let at = self.locate(point);
        let found = (-1..=at.y.min(self.size.y)).rev().find(|&y| counts(self.get(at.with_y(y))));
        let below = counts(Voxel::of(VoxelMaterial::Cliff)).then_some(-1);
        found
            .or(below)
            .map_or(f32::NEG_INFINITY, |y| (self.origin.y + (y + 1) * self.scale.y) as f32)
    }

    /// Layer by layer, in the order of memory.
    fn fill_ground(&mut self, stacks: &Grid<Stack>, bottom: i32) {
        let across: UVec2 = self.size.xz().as_uvec2() + 2;
        let lanes = |of: fn(&Stack) -> i32| -> Vec<i16> {
            stacks
                .cells
                .iter()
                .map(|stack| (of(stack) - bottom).clamp(0, MAX_LAYERS) as i16)
                .collect()
        };
        let (tops, skins_from) = (lanes(|stack| stack.top), lanes(|stack| stack.skin_from));
        let (cores, skins): (Vec<u8>, Vec<u8>) =
            stacks.cells.iter().map(|stack| (stack.core.0, stack.skin.0)).unzip();
        let width = across.x as usize;
        for (index, row) in self.voxels.chunks_mut(self.stride).enumerate() {
            let (y, start) =
                ((index / across.y as usize) as i16 - 1, index % across.y as usize * width);
            let (tops, skins_from) = (&tops[start..][..width], &skins_from[start..][..width]);
            let (cores, skins) = (&cores[start..][..width], &skins[start..][..width]);
            for (x, voxel) in row[..width].iter_mut().enumerate() {
                let (core, skin) = (cores[x], skins[x]);
                let solid = if y < skins_from[x] { core } else { skin };
                voxel.0 = if y < tops[x] { solid } else { Voxel::AIR.0 };
            }
        }
    }

    fn paint(&mut self, column: IVec2, from: i32, to: i32, voxel: Voxel) {
        for y in from.max(0)..to.min(self.size.y) {
            let index = self.index_of(IVec3::new(column.x, y, column.y));
            self.voxels[index] = voxel;
        }
    }
}

fn stack(
    columns: &Grid<Column>,
    at: IVec2,
    beds: Beds,
    flatness: i32,
    layer: impl Fn(i32) -> i32,
) -> Stack {
    let column = &columns[at];
    let surface = layer(column.surface());
    let top = match (column.level, beds) {
        (None, _) => surface,
        (Some(_), Beds::Actual) => layer(column.top).min(surface - 1),
        (Some(level), Beds::Hidden) => {
            // A fall is liquid all the way down its face.
            let around = SIDES.iter().filter_map(|&side| columns[at + side].level);
            layer(around.fold(level, i32::min)) - 1
        }
    };
    let GroundLayers { skin, thickness, core } = GroundLayers::under(column.tile, flatness);
    Stack { core, skin, skin_from: top - thickness, top, surface }
}
