//! A picture as the GPU takes it, with its mipmaps.

use glam::UVec2;
use image::{Rgba, RgbaImage};

/// The texels of every mip level, largest first, as RGBA bytes.
pub struct Texels {
    pub size: UVec2,
    pub levels: u32,
    pub bytes: Vec<u8>,
    /// Whether it is sRGB colour, or else data that is read as it stands.
    pub is_color: bool,
}

impl Texels {
    /// With no mipmaps.
    pub fn plain(picture: &RgbaImage, is_color: bool) -> Self {
        Self { size: picture.dimensions().into(), levels: 1, bytes: picture.to_vec(), is_color }
    }

    pub fn with_mipmaps(mut picture: RgbaImage, is_color: bool) -> Self {
        let mut texels = Self::plain(&picture, is_color);
        while picture.dimensions() != (1, 1) {
            picture = halved(&picture, is_color);
            texels.bytes.extend_from_slice(&picture);
            texels.levels += 1;
        }
        texels
    }

    /// Chequers of magenta and black, which stand in for a texture that cannot be read.
    pub fn placeholder() -> Self {
        let texel = |x: u32, y: u32| match (x / 8 + y / 8) % 2 {
            0 => Rgba([255, 0, 255, 255]),
            _ => Rgba([0, 0, 0, 255]),
        };
        Self::with_mipmaps(RgbaImage::from_fn(16, 16, texel), true)
    }
}

/// Colours are averaged as light, for which the square is near enough; otherwise a pattern of high
/// contrast would darken with distance.
fn halved(picture: &RgbaImage, is_color: bool) -> RgbaImage {
    let size = UVec2::from(picture.dimensions());
    let half = (size / 2).max(UVec2::ONE);
    RgbaImage::from_fn(half.x, half.y, |x, y| {
        let square = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| {
            let at = (2 * UVec2::new(x, y) + corner).min(size - 1);
            picture[(at.x, at.y)].0.map(f32::from)
        });
        Rgba(std::array::from_fn(|channel| {
            let values = square.iter().map(|texel| texel[channel]);
            let mean = match is_color && channel < 3 {
                true => (values.map(|value| value * value).sum::<f32>() / 4.0).sqrt(),
                false => values.sum::<f32>() / 4.0,
            };
            mean.round() as u8
        }))
    })
}

#[test]
fn mipmaps_of_any_shape_end_in_one_texel_of_the_mean() {
    let stripes = RgbaImage::from_fn(12, 3, |x, _| Rgba([(x % 2 * 255) as u8; 4]));
    for (is_color, last) in [(true, [180, 180, 180, 128]), (false, [128; 4])] {
        let texels = Texels::with_mipmaps(stripes.clone(), is_color);
        assert_eq!((texels.levels, texels.bytes.len()), (4, 4 * (36 + 6 + 3 + 1)));
        assert!(texels.bytes.ends_with(&last));
    }
}
