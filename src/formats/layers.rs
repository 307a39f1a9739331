//! The layers that `generate --out` writes.

use std::{io::Write, path::Path};

use glam::{IVec2, UVec2, Vec2};
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use rayon::prelude::*;
use tiff::encoder::{
    TiffValue,
    colortype::{ColorType, Gray8, Gray32, Gray32Float},
};

use super::{
    Rect, WriteError,
    atomic_write::write_atomically,
    flow_paint, glb,
    ground::{self, GroundInfo},
    map,
    rasters::{BAND_ROWS, encode_png, write_grey16_png, write_png, write_rgb_png, write_tiff},
    tree_list,
};
use crate::planet::FlowPlacement;
use crate::worldgen::{
    Grid, Stage, World,
    columns::{Area, Column, Tile},
    pipeline::IntermediateGrids,
};

/// The longest side of a region that `glb` takes, in m.
pub const MAX_GLB_SIDE: u32 = 2048;
/// Columns across one parallel piece of a band.
const PIECE: usize = 128;

/// A kind of file that `--layers` can ask for.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum OutputLayer {
    /// height.tif: the input of the stage `drainage`, in m, by grid cell
    Height,
    /// filled.tif: that height with every hollow filled to its outlet
    Filled,
    /// direction.tif: ESRI flow directions, 0 at an outlet
    Direction,
    /// accumulation.tif: cells that drain through each cell
    Accumulation,
    /// ground.tif: top of the solid voxels, in m, by column
    Ground,
    /// liquid.tif: the liquid's surface, in m; NaN where dry
    Liquid,
    /// flow-x.tif and flow-z.tif: the current, in m/s
    Flow,
    /// tiles.png: the surface class
    Tiles,
    /// ground.png and ground.json: the smooth ground in 16 bits, for other engines
    Png16,
    /// ground.r16 and ground.json: the same, raw and little-endian
    R16,
    /// map.png: shaded relief with liquids, forests and sites
    Map,
    /// world.glb: the voxels as glTF 2.0, for up to 2,048 m a side
    Glb,
    /// albedo.png: the colour of the ground, unlit and without trees
    Albedo,
    /// flow.png: the current as a red-green flow map
    FlowPng,
    /// trees.csv: where each tree stands, its shape and its height
    Trees,
}

impl OutputLayer {
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Height => &["height.tif"],
            Self::Filled => &["filled.tif"],
            Self::Direction => &["direction.tif"],
            Self::Accumulation => &["accumulation.tif"],
            Self::Ground => &["ground.tif"],
            Self::Liquid => &["liquid.tif"],
            Self::Flow => &["flow-x.tif", "flow-z.tif"],
            Self::Tiles => &["tiles.png"],
            Self::Png16 => &["ground.png", ground::NAME],
            Self::R16 => &["ground.r16", ground::NAME],
            Self::Map => &["map.png"],
            Self::Glb => &["world.glb"],
            Self::Albedo => &["albedo.png"],
            Self::FlowPng => &["flow.png"],
            Self::Trees => &["trees.csv"],
        }
    }

    /// The last stage that the layer needs.
    pub fn needs(self) -> Stage {
        match self {
            Self::Height => Stage::Basins,
            Self::Filled | Self::Direction | Self::Accumulation => Stage::Drainage,
            _ => Stage::LAST,
        }
    }
}

/// Writes `layer` if it is one with a sample for each grid cell.
pub fn write_grid_layer(
    layer: OutputLayer,
    grids: &IntermediateGrids,
    folder: &Path,
) -> Result<(), WriteError> {
    let path = &folder.join(layer.files()[0]);
    match (layer, &grids.drainage) {
        (OutputLayer::Height, _) => write_grid::<Gray32Float>(path, &grids.height),
        (OutputLayer::Filled, Some(drainage)) => write_grid::<Gray32Float>(path, &drainage.filled),
        (OutputLayer::Direction, Some(drainage)) => write_grid::<Gray8>(path, &drainage.direction),
        (OutputLayer::Accumulation, Some(drainage)) => {
            write_grid::<Gray32>(path, &drainage.accumulation)
        }
        _ => Ok(()),
    }
}

/// Writes those of `layers` that are made from columns.
pub fn write_world_layers(
    layers: &[OutputLayer],
    world: &World,
    region: Rect,
    folder: &Path,
) -> Result<(), WriteError> {
    // First, since it may refuse the folder.
    write_ground(layers, world, region, folder)?;
    layers.iter().try_for_each(|&layer| write_world_layer(layer, world, region, folder))
}

fn write_world_layer(
    layer: OutputLayer,
    world: &World,
    region: Rect,
    folder: &Path,
) -> Result<(), WriteError> {
    let (name, look) = (layer.files()[0], &world.planet().look);
    let path = &folder.join(name);
    let floats = |name: &'static str, sample: fn(&Column) -> f32| {
        write_tiff::<Gray32Float>(
            &folder.join(name),
            region.size,
            bands(world, region, name, sample),
        )
    };
    let flow_map = || bands(world, region, name, flow_texel).map(Vec::into_flattened);
    match layer {
        OutputLayer::Ground => floats(name, |column| column.top as f32),
        OutputLayer::Liquid => {
            floats(name, |column| column.level.map_or(f32::NAN, |level| level as f32))
        }
        OutputLayer::Flow => {
            floats(name, |column| current(column).x)?;
            floats(layer.files()[1], |column| current(column).y)
        }
        OutputLayer::Tiles => {
            let palette = Tile::ALL.map(|tile| tile.color(look).0);
            write_png(
                path,
                region.size,
                Some(&palette),
                bands(world, region, name, |it| it.tile as u8),
            )
        }
        OutputLayer::Albedo => {
            let colors = bands(world, region, name, |column| column.tile.color(look).0);
            write_png(path, region.size, None, colors.map(Vec::into_flattened))
        }
        OutputLayer::FlowPng => write_png(path, region.size, None, flow_map()),
        OutputLayer::Glb => write_atomically(path, |sink| {
            let mut picture = Vec::new();
            encode_png(&mut picture, region.size, None, flow_map())?;
            glb::write(sink, world, area_of(world, region), &picture)
        }),
        OutputLayer::Trees => tree_list::write(path, world, area_of(world, region)),
        OutputLayer::Map => write_rgb_png(path, &map::draw(world)),
        _ => Ok(()),
    }
}

fn area_of(world: &World, region: Rect) -> Area {
    Area::new(world.layout.corner() + region.min.as_ivec2(), region.size)
}

fn current(column: &Column) -> Vec2 {
    column.level.map_or(Vec2::ZERO, |_| column.flow)
}

fn flow_texel(column: &Column) -> [u8; 3] {
    let [red, green, blue, _] =
        flow_paint::encode(current(column) / FlowPlacement::default().speed, 1.0).0;
    [red, green, blue]
}

/// Writes `ground.png` and `ground.r16`, or whichever is in `layers`, and the one file that describes both.
fn write_ground(
    layers: &[OutputLayer],
    world: &World,
    region: Rect,
    folder: &Path,
) -> Result<(), WriteError> {
    let (asked, left): (Vec<_>, Vec<_>) =
        [OutputLayer::Png16, OutputLayer::R16].into_iter().partition(|it| layers.contains(it));
    if asked.is_empty() {
        return Ok(());
    }
    let heights = |name| bands(world, region, name, |column| column.height);
    let widen = |(low, high): (f32, f32), height: f32| (low.min(height), high.max(height));
    let (low, high) = heights(ground::NAME).flatten().fold((f32::MAX, f32::MIN), widen);
    let info = GroundInfo {
        size: region.size.into(),
        cell_size: 1.0,
        min: low.floor(),
        max: high.floor() + 1.0,
    };
    left.iter().try_for_each(|layer| info.check_suits(&folder.join(layer.files()[0])))?;
    for layer in asked {
        let (name, is_png) = (layer.files()[0], layer == OutputLayer::Png16);
        let order = if is_png { u16::to_be_bytes } else { u16::to_le_bytes };
        let mut bands = heights(name).map(|band| {
            band.into_iter().flat_map(|height| order(info.sample(height))).collect::<Vec<_>>()
        });
        if is_png {
            write_grey16_png(&folder.join(name), region.size, bands)?;
        } else {
            write_atomically(&folder.join(name), |sink| {
                Ok(bands.try_for_each(|band| sink.write_all(&band))?)
            })?;
        }
    }
    info.write(folder)
}

fn write_grid<C: ColorType<Inner: Copy>>(
    path: &Path,
    grid: &Grid<C::Inner>,
) -> Result<(), WriteError>
where
    [C::Inner]: TiffValue,
{
    write_tiff::<C>(path, grid.size(), grid.cells.chunks(grid.width * BAND_ROWS as usize))
}

/// The region's samples, band by band, with a progress bar if stderr is a terminal.
fn bands<T: Copy + Send>(
    world: &World,
    region: Rect,
    name: &'static str,
    sample: impl Fn(&Column) -> T + Send + Sync,
) -> impl Iterator<Item = Vec<T>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(region.size.y.div_ceil(BAND_ROWS).into())
        .with_style(style.expect("the template is valid"))
        .with_message(name);
    let corner = area_of(world, region).min;
    (0..region.size.y).step_by(BAND_ROWS as usize).progress_with(bar).map(move |top| {
        let rows = BAND_ROWS.min(region.size.y - top);
        let piece = |left: u32| {
            let size = UVec2::new((PIECE as u32).min(region.size.x - left), rows);
            let area = Area::new(corner + IVec2::new(left as i32, top as i32), size);
            let columns = world.columns_with_roofs(area);
            let cells = columns.cells.iter().map(&sample).collect();
            Grid { width: columns.width, height: columns.height, cells }
        };
        let pieces: Vec<_> = (0..region.size.x).into_par_iter().step_by(PIECE).map(piece).collect();
        let rows = (0..rows as usize).flat_map(|y| pieces.iter().map(move |piece| piece.row(y)));
        rows.collect::<Vec<_>>().concat()
    })
}
