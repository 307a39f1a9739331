//! What a file, and the files beside it, say of its samples.

use glam::DVec2;

use super::{Fallible, crs::Crs};

/// All that is known of a raster besides its samples.
#[derive(Default)]
pub struct Metadata {
    pub placing: Option<Placing>,
    pub crs: Option<Crs>,
    /// The sample that stands for no data.
    pub no_data: Option<f64>,
    /// A height is `sample × scale + offset`, in `unit`.
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
    /// What gives heights in metres, for a format that has no unit of its own.
    pub unit_source: Option<&'static str>,
    /// Where the count of samples came from, if not from a header.
    pub size_source: Option<String>,
    /// Whether the samples are levels of brightness, as a picture's are.
    pub is_picture: bool,
    pub is_eight_bit: bool,
    pub is_sixteen_bit: bool,
    /// What was assumed.
    pub notices: Vec<String>,
}

/// Where the samples lie, in the units of the [`Crs`].
#[derive(Clone, Copy)]
pub struct Placing {
    /// The outer corner of the file's first sample.
    pub corner: DVec2,
    /// To the east with each column, and to the north with each row.
    pub step: DVec2,
    /// Such as "its world file".
    pub source: &'static str,
}

impl Placing {
    /// From six numbers in GDAL's order: x, and its steps by column and by row; then those of y.
    pub fn of_transform(numbers: [f64; 6], source: &'static str) -> Fallible<Self> {
        let [x, east, x_by_row, y, y_by_column, north] = numbers;
        if x_by_row.abs().max(y_by_column.abs()) > 1e-6 * east.abs() {
            return Err("it is turned against north; `gdalwarp IN OUT.tif` turns it back".into());
        }
        Ok(Self { corner: DVec2::new(x, y), step: DVec2::new(east, north), source })
    }
}

/// A number as people and other programs write it, which may be with a decimal comma.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.trim().replace(',', ".").parse()).ok()
}
