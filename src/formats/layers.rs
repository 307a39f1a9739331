//! The layers that `generate --out` writes.

use std::{io::Write, path::Path};

use glam::{IVec2, UVec2};
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use rayon::prelude::*;
use tiff::encoder::{
    TiffValue,
    colortype::{ColorType, Gray8, Gray32, Gray32Float},
};

use super::{
    Rect, WriteError,
    atomic_write::write_atomically,
    ground::GroundInfo,
    map,
    rasters::{BAND_ROWS, write_grey16_png, write_png, write_rgb_png, write_tiff},
};
use crate::worldgen::{
    Grid, Stage, World,
    columns::{Area, Column, Tile},
    pipeline::IntermediateGrids,
};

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
}

impl OutputLayer {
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
    match (layer, &grids.drainage) {
        (OutputLayer::Height, _) => {
            write_grid::<Gray32Float>(&folder.join("height.tif"), &grids.height)
        }
        (OutputLayer::Filled, Some(drainage)) => {
            write_grid::<Gray32Float>(&folder.join("filled.tif"), &drainage.filled)
        }
        (OutputLayer::Direction, Some(drainage)) => {
            write_grid::<Gray8>(&folder.join("direction.tif"), &drainage.direction)
        }
        (OutputLayer::Accumulation, Some(drainage)) => {
            write_grid::<Gray32>(&folder.join("accumulation.tif"), &drainage.accumulation)
        }
        _ => Ok(()),
    }
}

/// Writes `layer` if it is one that is made from columns.
pub fn write_world_layer(
    layer: OutputLayer,
    world: &World,
    region: Rect,
    folder: &Path,
) -> Result<(), WriteError> {
    let floats = |name: &'static str, sample: fn(&Column) -> f32| {
        write_tiff::<Gray32Float>(
            &folder.join(name),
            region.size,
            bands(world, region, name, sample),
        )
    };
    match layer {
        OutputLayer::Ground => floats("ground.tif", |column| column.top as f32),
        OutputLayer::Liquid => {
            floats("liquid.tif", |column| column.level.map_or(f32::NAN, |level| level as f32))
        }
        OutputLayer::Flow => {
            floats("flow-x.tif", |column| column.level.map_or(0.0, |_| column.flow.x))?;
            floats("flow-z.tif", |column| column.level.map_or(0.0, |_| column.flow.y))
        }
        OutputLayer::Tiles => {
            let palette = Tile::ALL.map(|tile| tile.color(&world.planet().look).0);
            let tiles = bands(world, region, "tiles.png", |column| column.tile as u8);
            write_png(&folder.join("tiles.png"), region.size, Some(&palette), tiles)
        }
        OutputLayer::Png16 | OutputLayer::R16 => write_ground(layer, world, region, folder),
        OutputLayer::Map => write_rgb_png(&folder.join("map.png"), &map::draw(world)),
        OutputLayer::Height
        | OutputLayer::Filled
        | OutputLayer::Direction
        | OutputLayer::Accumulation => Ok(()),
    }
}

fn write_ground(
    layer: OutputLayer,
    world: &World,
    region: Rect,
    folder: &Path,
) -> Result<(), WriteError> {
    let heights = |name| bands(world, region, name, |column| column.height);
    let widen = |(low, high): (f32, f32), height: f32| (low.min(height), high.max(height));
    let (low, high) = heights("ground.json").flatten().fold((f32::MAX, f32::MIN), widen);
    let info = GroundInfo {
        size: region.size.into(),
        cell_size: 1.0,
        min: low.floor(),
        max: high.floor() + 1.0,
    };
    let samples = |name, order: fn(u16) -> [u8; 2]| {
        let info = &info;
        heights(name).map(move |band| {
            band.into_iter().flat_map(|height| order(info.sample(height))).collect::<Vec<_>>()
        })
    };
    if layer == OutputLayer::Png16 {
        write_grey16_png(
            &folder.join("ground.png"),
            region.size,
            samples("ground.png", u16::to_be_bytes),
        )?;
    } else {
        let mut bands = samples("ground.r16", u16::to_le_bytes);
        write_atomically(&folder.join("ground.r16"), |sink| {
            Ok(bands.try_for_each(|band| sink.write_all(&band))?)
        })?;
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
    sample: fn(&Column) -> T,
) -> impl Iterator<Item = Vec<T>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(region.size.y.div_ceil(BAND_ROWS).into())
        .with_style(style.expect("the template is valid"))
        .with_message(name);
    let corner = world.layout.corner() + region.min.as_ivec2();
    (0..region.size.y).step_by(BAND_ROWS as usize).progress_with(bar).map(move |top| {
        let rows = BAND_ROWS.min(region.size.y - top);
        let piece = |left: u32| {
            let size = UVec2::new((PIECE as u32).min(region.size.x - left), rows);
            let area = Area::new(corner + IVec2::new(left as i32, top as i32), size);
            let columns = world.columns_with_roofs(area);
            Grid::from_fn(size, |at| sample(&columns[at]))
        };
        let pieces: Vec<_> = (0..region.size.x).into_par_iter().step_by(PIECE).map(piece).collect();
        let rows = (0..rows as usize).flat_map(|y| pieces.iter().map(move |piece| piece.row(y)));
        rows.collect::<Vec<_>>().concat()
    })
}
