//! The formats other than TIFF.

use image::Rgb;

use super::*;

pub fn ascii_grid() -> String {
    let hills = hills();
    let row = |y| hills.row(y).iter().map(|it| format!(" {it:.2}")).collect::<String>() + "\n";
    let header =
        "ncols 80\nnrows 64\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\nNODATA_value -1\n";
    header.to_owned() + &(0..64).map(row).collect::<String>()
}

#[test]
fn an_ascii_grid_is_read_however_it_was_saved_unless_it_has_too_few_samples_or_too_many() {
    let (clean, read) =
        (ascii_grid(), |text: &str| open_first(&[("a.ASC", text.as_bytes())], Options::default()));
    let windows =
        format!("\u{feff}{}", clean.to_uppercase().replace('\n', "\r\n\r\n").replace('.', ","));
    for text in [
        &clean,
        &windows,
        &clean.replace(' ', "\t"),
        &clean.trim_end().replace("cellsize 10", "dx 10 dy 10"),
    ] {
        let reading = read(text).unwrap();
        assert_hills(&reading, 0.0, 0.006);
        assert_eq!(reading.land.cell, 10.0);
    }
    for (text, cause) in [
        (clean[..clean.len() / 2].to_owned(), "cut short"),
        (clean.replace("ncols 80", "ncols 79"), "more than the 79 × 64"),
        (clean.replace("cellsize 10", ""), "no `cellsize`"),
        (clean.replace("100.00", "n/a"), "\"n/a\" is no number"),
    ] {
        assert!(read(&text).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn openexr_is_in_metres_unless_it_runs_from_zero_to_one() {
    let (folder, hills) = (tempfile::tempdir().unwrap(), hills());
    let path = folder.path().join("a.exr");
    let read_with = |scale: f32| {
        let grey = |x, y| [scale * hills[IVec2::new(x as i32, y as i32)]; 3].into();
        exr::prelude::write_rgb_file::<f32, f32, f32>(&path, 80, 64, grey).unwrap();
        read(&path, &Options::default()).unwrap()
    };
    assert_hills(&read_with(1.0), 0.0, 0.0);
    assert!(read_with(0.002).land.is_relative);
}

#[test]
fn a_web_maps_tile_needs_its_flag_and_takes_its_cell_from_its_name() {
    let hills = hills();
    for (encoding, zero, per_metre) in
        [(Encoding::Terrarium, 32_768.0, 256.0), (Encoding::Mapbox, 10_000.0, 10.0)]
    {
        let tile = png(ImageBuffer::from_fn(64, 64, |x, y| {
            let height = f64::from(hills[UVec2::new(x, y).as_ivec2()]);
            let [_, red, green, blue] =
                (((height + zero) * per_metre).round() as u32).to_be_bytes();
            Rgb([red, green, blue])
        }));
        assert!(open("a.png", &tile, Options::default()).unwrap_err().contains("--encoding"));
        let options = Options { encoding: Some(encoding), ..Options::default() };
        // At the equator, a tile of zoom 15 is 1,223 m across.
        let land = open("15-9-16384.png", &tile, options).unwrap().0;
        assert!(
            (land.cell * 64.0 - 1223.0).abs() < 1.0
                && (land.heights.range().1 - 500.0).abs() < 0.06
        );
    }
}

#[test]
fn a_picture_that_is_grey_but_for_rounding_is_grey() {
    let read = |tint: u8| {
        let pixel = |x, y| Rgb([x as u8, x as u8, x as u8 + tint * u8::from((x + y) % 3 == 0)]);
        open("a.png", &png(ImageBuffer::from_fn(64, 64, pixel)), AS_IS)
            .map(|(land, _)| land.heights)
    };
    assert!(read(2).unwrap() == read(0).unwrap() && read(3).is_err());
}

#[test]
fn a_raw_file_is_read_in_its_smooth_byte_order_and_never_at_a_width_that_does_not_line_up() {
    let hills = hills();
    let raw = |size: UVec2, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        Grid::from_fn(size, |at| order((hills[at] * 100.0) as u16)).cells.into_flattened()
    };
    let (square, options) = (UVec2::splat(64), Options { scale: Some(0.01), ..AS_IS });
    let little = open("a.raw", &raw(square, u16::to_le_bytes), options).unwrap();
    let big = open("a.raw", &raw(square, u16::to_be_bytes), options).unwrap();
    assert!(
        little.0.heights == big.0.heights
            && little.1.is_empty()
            && big.1[0].contains("--byte-order")
    );
    let forced = Options { byte_order: Some(ByteOrder::Little), raw_size: Some(square), ..options };
    assert!(open("a.raw", &raw(square, u16::to_be_bytes), forced).unwrap_err().contains("noise"));

    // The first two are as long as a square.
    for size in [UVec2::new(80, 20), UVec2::new(16, 64), hills.size()] {
        let refusal = open("a.r16", &raw(size, u16::to_le_bytes), options).unwrap_err();
        assert!(refusal.contains(&format!("--raw-size {},{}", size.x, size.y)), "{refusal}");
    }
    let sized = Options { raw_size: Some(hills.size()), ..options };
    assert_hills(
        &open_first(&[("a.r16", &raw(hills.size(), u16::to_le_bytes))], sized).unwrap(),
        0.0,
        0.011,
    );
}
