mod formats;
mod tiff_file;
mod tiff_layouts;
mod units;

use std::{fs, io::Cursor};

use glam::IVec2;
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma};
use rand::RngExt;
use tiff::{
    encoder::{TiffEncoder, colortype::GrayI16},
    tags::Tag,
};

use super::{
    fitting::{LEAST_CELL, MAX_HEIGHT},
    *,
};
use crate::worldgen::{Grid, RandomStream};

const AS_IS: Options = Options {
    crop: None,
    cell: Some(4.0),
    scale: Some(1.0),
    no_data: None,
    encoding: None,
    raw_size: None,
    byte_order: None,
};

fn open(name: &str, bytes: &[u8], options: Options) -> Result<(Imported, Vec<String>), String> {
    open_first(&[(name, bytes)], options).map(|reading| (reading.land, reading.notices))
}

/// Reads the first file, with the others beside it.
fn open_first(files: &[(&str, &[u8])], options: Options) -> Result<Reading, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    read(&folder.path().join(files[0].0), &options).map_err(|error| error.to_string())
}

/// 80 × 64 samples from 100 to 500, with a peak in the north-west.
fn hills() -> Grid<f32> {
    let shape = Grid::from_fn(UVec2::new(80, 64), |at| {
        let at = at.as_vec2();
        (-(at - 18.0).length_squared() / 300.0).exp() - at.x / 300.0
            + 0.05 * (at.x / 5.0).sin() * (at.y / 7.0).cos()
    });
    let (low, high) = shape.range();
    Grid::from_fn(shape.size(), |at| 100.0 + 400.0 * (shape[at] - low) / (high - low))
}

/// Fails unless the land is [`hills`] plus `lift`, to within `tolerance`; all in m.
#[track_caller]
fn assert_hills(reading: &Reading, lift: f32, tolerance: f32) {
    let (found, truth) = (&reading.land.heights, hills());
    assert_eq!(found.size(), truth.size(), "{}", reading.summary);
    let errors = found.cells.iter().zip(&truth.cells).map(|(a, b)| (a - b - lift).abs());
    let worst = errors.fold(0.0, f32::max);
    assert!(worst <= tolerance && !reading.land.is_relative, "{worst} m off: {}", reading.summary);
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// With GeoTIFF's keys, scale and the latitude of its top row, if any are given.
fn tiff(width: u32, samples: &[i16], geo: Option<(&[u16], f64, f64)>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<GrayI16>(width, samples.len() as u32 / width).unwrap();
    image.rows_per_strip(7).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "-9999").unwrap();
    if let Some((keys, step, top)) = geo {
        image
            .encoder()
            .write_tag(Tag::GeoKeyDirectoryTag, &[&[1, 1, 0, 1], keys].concat()[..])
            .unwrap();
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[step, step, 0.0][..]).unwrap();
        image
            .encoder()
            .write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 5.0, top, 0.0][..])
            .unwrap();
    }
    image.write_data(samples).unwrap();
    bytes.into_inner()
}

fn ramp() -> Vec<i16> {
    (0..64 * 64).map(|index| index % 64 * 3 + index / 64 - 100).collect()
}

#[test]
fn all_65536_levels_come_through_every_kind_of_grey() {
    let levels: Vec<u16> = (0..=u16::MAX).collect();
    let grey = DynamicImage::from(
        ImageBuffer::<Luma<u16>, _>::from_vec(256, 256, levels.clone()).unwrap(),
    );
    for (name, bytes) in [
        ("a.png", png(grey.clone())),
        ("b.PNG", png(grey.to_luma_alpha16())),
        ("c.png", png(grey.to_rgba16())),
        ("d.Raw", levels.iter().flat_map(|level| level.to_le_bytes()).collect()),
    ] {
        let quarter = open(name, &bytes, Options { scale: Some(0.25), ..AS_IS }).unwrap().0;
        assert!(
            quarter
                .heights
                .cells
                .iter()
                .copied()
                .eq(levels.iter().map(|&level| f32::from(level) / 4.0)),
            "{name}"
        );
        let usual = open(name, &bytes, Options::default()).unwrap().0;
        assert!(usual.is_relative && usual.heights.range() == (0.0, 1.0) && usual.cell == 4.0);
    }
}

#[test]
fn a_crop_of_a_map_that_is_not_square_keeps_heights_below_zero() {
    let crop = Some("3,9,40,33".parse().unwrap());
    let land =
        open("a.TIF", &tiff(64, &ramp()[..64 * 50], None), Options { crop, ..Options::default() })
            .unwrap()
            .0;
    assert!(
        *land.heights
            == Grid::from_fn(UVec2::new(40, 33), |at| ((at.x + 3) * 3 + at.y + 9 - 100) as f32)
            && !land.is_relative
    );
}

#[test]
fn cells_come_from_the_file_in_metres_feet_or_degrees() {
    let read = |keys: &[u16], step| {
        open("a.tif", &tiff(64, &ramp(), Some((keys, step, 60.0))), Options::default()).unwrap().0
    };
    assert_eq!(
        [read(&[1024, 0, 1, 1], 30.0).cell, read(&[3076, 0, 1, 9002], 100.0).cell.round()],
        [30.0; 2]
    );
    assert!((read(&[4099, 0, 1, 9002], 30.0).heights.cells[0] + 30.48).abs() < 0.01);
    // At 60° a second of arc is 30.9 m to the south, and half that to the east.
    let northern = read(&[1024, 0, 1, 2], 1.0 / 3600.0);
    assert!((northern.cell - 30.95).abs() < 0.05 && northern.heights.size() == UVec2::new(32, 64));
}

#[test]
fn a_whole_srtm_tile_is_shrunk_with_a_notice_and_needs_its_latitude() {
    let bytes: Vec<_> = ramp().iter().flat_map(|height| height.to_be_bytes()).collect();
    let (land, notices) = open("s61e004.SRTMGL1.HGT", &bytes, Options::default()).unwrap();
    assert!(
        notices[0].contains("--crop")
            && land.heights.size() == UVec2::new(32, 64)
            && (land.cell - 1024.0).abs() < 0.01,
        "{notices:?}"
    );
    assert!(open("tile.hgt", &bytes, Options::default()).unwrap_err().contains("--cell-size"));
}

#[test]
fn a_map_too_large_for_the_grid_is_averaged_down() {
    let wide = ImageBuffer::from_fn(9000, 90, |x, _| Luma([x as u16]));
    let (land, notices) = open("a.png", &png(wide), AS_IS).unwrap();
    assert!(
        notices[0].contains("--crop")
            && land.cell == 12.0
            && land.heights.row(5)[..2] == [1.0, 4.0]
    );
}

#[test]
fn holes_are_counted_and_filled_from_their_surroundings() {
    let mut holed = ramp();
    (20..30)
        .for_each(|row| holed[row * 64 + 20..][..10].fill(if row < 25 { -9999 } else { i16::MIN }));
    let (land, notices) = open("a.tif", &tiff(64, &holed, None), AS_IS).unwrap();
    assert!(notices[0].starts_with("100 samples"));
    assert!(
        land.heights
            .cells
            .iter()
            .zip(ramp())
            .all(|(found, whole)| (found - f32::from(whole)).abs() < 3.0)
    );
}

#[test]
fn eight_bit_steps_become_a_slope() {
    let land =
        open("a.png", &png(ImageBuffer::from_fn(200, 40, |x, _| Luma([(x / 10) as u8]))), AS_IS)
            .unwrap()
            .0;
    assert!((30..170).all(|x| (0.05..0.15).contains(&land.heights.gradient(IVec2::new(x, 20)).x)));
}

#[test]
fn what_is_no_heightmap_is_refused_with_its_cause() {
    let (whole, grey) =
        (tiff(64, &ramp(), None), png(ImageBuffer::from_fn(64, 64, |x, y| Luma([(x * y) as u16]))));
    let mut dice = RandomStream::new(0, "noise").rng();
    for (name, bytes, cause) in [
        (
            "a.png",
            &png(ImageBuffer::from_pixel(64, 64, image::Rgb([1_u8, 2, 30])))[..],
            "colour picture",
        ),
        ("a.png", &grey[..grey.len() / 2], "cut short"),
        ("a.tif", &whole[..whole.len() / 2], "cut short"),
        ("a.r16", &[0; 64 * 60 * 2], "no square"),
        ("a.r16", &[], "0 × 0"),
        ("a.r16", &[0; 8], "128 m a side"),
        ("a.png", &png(ImageBuffer::from_pixel(16_385, 1, Luma([0_u8]))), "16384 a side"),
        ("my hill's.jp2", &grey, "gdal_translate -co INTERLEAVE=PIXEL \""),
        ("a.hgt.zip", &grey, "unpack it"),
        ("a.png", &png(ImageBuffer::from_fn(64, 64, |_, _| Luma([dice.random::<u16>()]))), "noise"),
    ] {
        let message = open(name, bytes, AS_IS).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_sound_world() {
    let grey = png(ImageBuffer::from_fn(64, 64, |x, y| Luma([(x * y) as u16])));
    let geo = tiff(64, &ramp(), Some((&[1024, 0, 1, 2], 1.0 / 3600.0, 60.0)));
    let (mut dice, mut read) = (RandomStream::new(0, "mutations").rng(), 0);
    let (tiled, text) = (
        tiff_file::TiffFile::of(&hills()).tiled(32).compressed(5).bytes(),
        formats::ascii_grid().into_bytes(),
    );
    let files = [("a.png", &grey), ("a.tif", &geo), ("b.tif", &tiled), ("a.asc", &text)];
    for (name, whole) in files.into_iter().cycle().take(1200) {
        let mut bytes = whole.clone();
        for _ in 0..dice.random_range(1..4) {
            // Headers are at one end or the other.
            let inward = dice.random_range(0..bytes.len().min(400));
            bytes[if dice.random() { inward } else { whole.len() - 1 - inward }] = dice.random();
        }
        if let Ok((land, _)) = open(name, &bytes, Options::default()) {
            assert!(
                land.heights.cells.iter().all(|height| height.abs() <= MAX_HEIGHT as f32)
                    && f64::from(land.cell) >= LEAST_CELL
            );
            read += 1;
        }
    }
    assert!((50..1150).contains(&read), "{read}");
}

#[test]
fn shrinking_keeps_slopes_and_fits_a_world_at_every_latitude() {
    let wide = Grid::from_fn(UVec2::new(240, 120), |at| 20.0 * at.y as f32);
    for latitude in (-84..85).step_by(3) {
        let file =
            tiff_file::TiffFile::of(&wide).placed(1.0 / 120.0, latitude.into()).keys(&[(1024, 2)]);
        let land = open("a.tif", &file.bytes(), Options::default()).unwrap().0;
        let size = crate::worldgen::GridLayout::of_samples(land.heights.size(), land.cell).size;
        // A row is 30 seconds of arc, which is 921 to 931 m.
        let slope = land.heights.gradient(IVec2::new(2, 20)).y / land.cell;
        assert!((65_000..=65_536).contains(&size.max_element()), "{latitude}: {size}");
        assert!((slope * 926.0 / 20.0 - 1.0).abs() < 0.02, "{latitude}: {slope}");
    }
}
