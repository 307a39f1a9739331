//! Fills a chunk from columns: the ground a layer at a time, then liquid, caves and the overlay.

use std::ops::Range;

use glam::{IVec2, IVec3, UVec2, Vec3Swizzles};

use super::{
    Beds, Chunk, Voxel, VoxelMaterial, chunk::FOOTING, meshing::MAX_LAYERS, sand::GroundEdits,
};
use crate::worldgen::{
    Grid, SIDES, World,
    columns::{Area, Block, Column, Columns, PlacedRun, Placement, Tile, chambers},
    span,
};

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
    #[cfg(any(test, feature = "benched"))]
    pub fn build(world: &World, area: Area, beds: Beds) -> Self {
        Self::edited(world, area, beds, &GroundEdits::default())
    }

    pub fn edited(world: &World, area: Area, beds: Beds, edits: &GroundEdits) -> Self {
        let columns = edits.columns(world, area.grown(2));
        let overlay = world.overlay(area.grown(1));
        Self::from_columns(area, beds, columns, |at| overlay.runs(at))
    }

    /// The columns cover `area` and two more all round, and `runs_at` one more.
    pub fn from_columns<'a>(
        area: Area,
        beds: Beds,
        Columns { columns, hollows }: Columns,
        runs_at: impl Fn(IVec2) -> &'a [PlacedRun],
    ) -> Self {
        // Distant voxels are flatter than they are wide, which keeps ridge lines true.
        let rise = (area.step / 2).max(1);
        let layer = |metres: i32| (metres + rise / 2).div_euclid(rise);
        let stacks = Grid::from_fn(area.size + 2, |at| {
            stack(&columns, at + 1, beds, area.step / rise, layer)
        });

        let deepest_cave = |at: IVec2| {
            let hollow = hollows.as_ref().map_or(0, |hollows| hollows[at + 1]);
            layer(columns[at + 1].top - (u128::BITS - hollow.leading_zeros()) as i32)
        };
        let all = || span(IVec2::ZERO, stacks.size().as_ivec2() - 1);
        let (mut bottom, mut top) = (i32::MAX, i32::MIN);
        for at in all() {
            (bottom, top) = (bottom.min(stacks[at].top), top.max(stacks[at].surface));
            if hollows.is_some() {
                bottom = bottom.min(deepest_cave(at));
            }
            for placed in runs_at(at) {
                let layers = layers_of(placed, rise);
                match placed.run.block {
                    Block::Air => bottom = bottom.min(layers.start),
                    _ => top = top.max(layers.end),
                }
            }
        }
        let top = top + 1;
        let bottom = (bottom - FOOTING as i32).max(top - MAX_LAYERS);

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
            for chamber in chambers(hollows.as_ref().map_or(0, |hollows| hollows[at + 1])) {
                let height = |depth: u32| layer(columns[at + 1].top - depth as i32);
                paint(height(chamber.end), height(chamber.start), Voxel::AIR);
            }
            runs_at(at).iter().for_each(|placed| chunk.lay(at - 1, placed, &stack));
        }
        chunk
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

    /// Paints a run over a column that stands on `stack`.
    fn lay(&mut self, column: IVec2, placed: &PlacedRun, stack: &Stack) {
        let (rise, voxel) = (self.scale.y, Voxel::of_block(placed.run.block));
        let (bottom, Range { start, end }) = (self.origin.y / rise, layers_of(placed, rise));
        // A forest that is lower than one flat voxel still colours its ground.
        let is_flattened = rise > 1 && end <= stack.surface && stack.top == stack.surface;
        let (from, to) = match placed.placement {
            Placement::AboveGround if is_flattened => (stack.skin_from, stack.top),
            Placement::AboveGround => (start.max(stack.surface), end),
            Placement::Anywhere => (start, end),
            Placement::InGround => {
                for y in start - bottom..end.min(stack.top) - bottom {
                    if self.get(IVec3::new(column.x, y, column.y)).is_solid() {
                        self.paint(column, y, y + 1, voxel);
                    }
                }
                return;
            }
        };
        self.paint(column, from - bottom, to - bottom, voxel);
    }

    fn paint(&mut self, column: IVec2, from: i32, to: i32, voxel: Voxel) {
        for y in from.max(0)..to.min(self.size.y) {
            let index = self.index_of(IVec3::new(column.x, y, column.y));
            self.voxels[index] = voxel;
        }
    }
}

/// The layers that a run fills, where each is `rise` m high. What is built rounds outward, so that
/// no roof is lost between two layers.
#[inline]
fn layers_of(PlacedRun { run, placement }: &PlacedRun, rise: i32) -> Range<i32> {
    if rise == 1 {
        return run.low..run.high;
    }
    let is_built = *placement == Placement::Anywhere && run.block != Block::Air;
    let (down, up) = if is_built { (0, rise - 1) } else { (rise / 2, rise / 2) };
    (run.low + down).div_euclid(rise)..run.high.saturating_add(up).div_euclid(rise)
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
