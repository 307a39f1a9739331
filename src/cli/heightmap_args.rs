//! The arguments that take a world's land from a heightmap.

use std::path::PathBuf;

use glam::UVec2;

use super::{
    Failure,
    failure::tell,
    numbers::{number_in, width_and_height},
};
use crate::{
    formats::{
        Rect,
        heightmap::{self, ByteOrder, Encoding, NoData, Options},
    },
    worldgen::Imported,
};

/// The file, and the flags that override what it says.
#[derive(clap::Args)]
#[command(next_help_heading = "Heightmap")]
pub struct HeightmapArgs {
    /// Take the land from a .tif, .asc, .hgt, .exr, .png, .r16 or .raw file
    #[arg(long, value_name = "FILE")]
    heightmap: Option<PathBuf>,
    /// Distance between the heightmap's samples; by default the file's own, or else 4
    #[arg(long, value_name = "METRES", requires = "heightmap", value_parser = number_in(0.01..=10_000.0))]
    cell_size: Option<f32>,
    /// What the heightmap's samples are multiplied by; by default a file with no unit takes the planet's relief
    #[arg(long, value_name = "METRES_PER_UNIT", requires = "heightmap", value_parser = number_in(1e-6..=1e5))]
    height_scale: Option<f32>,
    /// The part of the heightmap to use, in samples from its north-west corner
    #[arg(long, value_name = "X,Y,W,H", requires = "heightmap")]
    crop: Option<Rect>,
    /// The sample that stands for no data, or none
    #[arg(long, value_name = "VALUE", requires = "heightmap", allow_hyphen_values = true)]
    no_data: Option<NoData>,
    /// Read the colours of a web map's tile as heights
    #[arg(long, requires = "heightmap", ignore_case = true)]
    encoding: Option<Encoding>,
    /// The samples across and down an .r16 or .raw file; by default it is a square
    #[arg(long, value_name = "W,H", requires = "heightmap", value_parser = width_and_height)]
    raw_size: Option<UVec2>,
    /// That file's byte order; by default the one that gives smooth land
    #[arg(long, requires = "heightmap", ignore_case = true)]
    byte_order: Option<ByteOrder>,
}

impl HeightmapArgs {
    /// Says on stderr how the file was understood.
    pub fn read(&self) -> Result<Option<Imported>, Failure> {
        let Some(path) = &self.heightmap else { return Ok(None) };
        let Self { crop, cell_size, height_scale, no_data, encoding, raw_size, byte_order, .. } =
            *self;
        let options = Options {
            crop,
            cell: cell_size,
            scale: height_scale,
            no_data,
            encoding,
            raw_size,
            byte_order,
        };
        let reading = heightmap::read(path, &options)?;
        for line in [&reading.summary].into_iter().chain(&reading.notices) {
            tell(&format!("{}: {line}", path.display()));
        }
        Ok(Some(reading.land))
    }
}
