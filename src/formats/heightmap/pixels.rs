//! The height in a pixel: a level of grey, or a number spread over three colours.

use super::{Fallible, metadata::Metadata};

/// The channels of a grey pixel may be this share of white apart, as rounding leaves them.
const ROUNDING: f64 = 2.0 / 255.0;

/// How a web map's tile spreads a height over red, green and blue.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Encoding {
    /// 256 × red + green + blue / 256 − 32768 m
    Terrarium,
    /// Terrain-RGB: (65536 × red + 256 × green + blue) / 10 − 10000 m
    Mapbox,
}

/// Reads the pixels of one file.
#[derive(Clone, Copy)]
pub struct PixelReader {
    /// Whether the first three channels are colours. Otherwise the first is the height.
    pub is_rgb: bool,
    /// The channel that is 0 where there is no data.
    pub alpha: Option<usize>,
    /// The value of a channel at its brightest.
    pub white: f64,
    pub encoding: Option<Encoding>,
}

impl PixelReader {
    /// Adds what follows from the kind of pixel.
    pub fn describe(&self, metadata: &mut Metadata) -> Fallible<()> {
        if self.encoding.is_some() && !(self.is_rgb && self.white == 255.0) {
            return Err("--encoding is for pictures of 8-bit red, green and blue".into());
        }
        metadata.is_eight_bit = self.white == 255.0 && self.encoding.is_none();
        metadata.is_sixteen_bit = self.white == 65_535.0;
        metadata.unit_source = self.encoding.map(|_| "--encoding");
        Ok(())
    }

    /// NaN if it is clear. `channel` gives the pixel's channels by index.
    #[inline]
    pub fn height(&self, channel: impl Fn(usize) -> f64) -> Fallible<f64> {
        if self.alpha.is_some_and(|alpha| channel(alpha) == 0.0) {
            return Ok(f64::NAN);
        }
        if !self.is_rgb {
            return Ok(channel(0));
        }
        let [red, green, blue] = [0, 1, 2].map(channel);
        let number = 65_536.0 * red + 256.0 * green + blue;
        let (least, most) = (red.min(green), red.max(green));
        match self.encoding {
            Some(Encoding::Terrarium) => Ok(number / 256.0 - 32_768.0),
            Some(Encoding::Mapbox) => Ok(number / 10.0 - 10_000.0),
            None if most.max(blue) - least.min(blue) > ROUNDING * self.white + 1e-9 => {
                Err("it is a colour picture, and heights must be grey; \
                     for a web map's tile, give --encoding terrarium or mapbox"
                    .into())
            }
            // The median.
            None => Ok(blue.max(least).min(most)),
        }
    }
}
