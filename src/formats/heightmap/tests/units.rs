//! In whatever units a file gives the same land, it is read at its true size.

use super::{tiff_file::TiffFile, *};

const FOOT: f64 = 1200.0 / 3937.0;
const MOON: f64 = 1_737_400.0;

fn file_of(sample: impl Fn(f64) -> f64) -> TiffFile {
    let hills = hills();
    TiffFile::of(&Grid::from_fn(hills.size(), |at| sample(hills[at].into()) as f32))
}

fn band_items(items: &[(&str, &str)]) -> String {
    let item = |(role, value): &(_, _)| {
        format!(r#"<Item name="X" sample="0" role="{role}">{value}</Item>"#)
    };
    let other_band = r#"<Item name="SCALE" sample="1" role="scale">7</Item>"#;
    format!(
        "<GDALMetadata>{}{other_band}</GDALMetadata>",
        items.iter().map(item).collect::<String>()
    )
}

#[test]
fn each_way_to_give_units_comes_to_ten_metre_cells_and_the_true_heights() {
    let (metres, feet) = (file_of(|it| it), file_of(|it| it / FOOT));
    let utm = |file: TiffFile| file.placed(10.0, 5e6).keys(&[(1024, 1), (3072, 32_632)]);
    let colorado = |keys: &[_]| feet.clone().placed(10.0 / FOOT, 1.7e6).keys(keys);
    let (degree, sphere) = ((10.0 / MOON).to_degrees(), [(2057, MOON), (2058, MOON)]);
    let lunar_60n = MOON * 60_f64.to_radians() + 320.0;
    for (file, said) in [
        (utm(metres.clone()), "in metres), heights 100 to 500 m (metres assumed"),
        (colorado(&[(3072, 2232), (4096, 6360)]), "its vertical system"),
        (colorado(&[(3072, 2232)]), "feet assumed"),
        (
            utm(feet.clone()).text(42_112, &band_items(&[("unittype", "US Survey Feet")])),
            "its band",
        ),
        (
            file_of(|it| -it / FOOT).placed(10.0, 0.0).keys(&[(3076, 9001), (4096, 6359)]),
            "-0.3048 m",
        ),
        (
            utm(file_of(|it| (it - 50.0) * 10.0))
                .text(42_112, &band_items(&[("scale", "0.1"), ("offset", "50")])),
            "scale of 0.1 and offset of 50",
        ),
        (
            metres.clone().placed(degree, 32.0 * degree).keys_and_numbers(&[(1024, 2)], &sphere),
            "1737 km",
        ),
        (
            metres.clone().placed(19.98, 8_400_378.0).keys(&[(1024, 1), (3072, 3857)]),
            "latitude 60.0°",
        ),
        (
            (metres.clone().placed(10.0, lunar_60n).doubles(33_550, &[20.0, 10.0, 0.0]))
                .keys_and_numbers(&[(1024, 1), (3075, 17), (3076, 9001)], &sphere),
            "equirectangular, at latitude 60.0°",
        ),
    ] {
        let reading = open_first(&[("a.tif", &file.bytes())], Options::default()).unwrap();
        assert!(
            (reading.land.cell - 10.0).abs() < 0.02 && reading.summary.contains(said),
            "{}",
            reading.summary
        );
        assert_eq!(reading.notices.concat().contains("--height-scale 1"), said == "feet assumed");
        assert_hills(&reading, 0.0, 0.01);
    }
}

#[test]
fn relief_is_limited_and_height_above_the_datum_is_not() {
    let read = |file: TiffFile| {
        open_first(&[("a.tif", &file.placed(10.0, 0.0).bytes())], Options::default())
    };
    assert_hills(&read(file_of(|it| it + MOON)).unwrap(), -100.0, 0.2);
    assert_hills(&read(file_of(|it| it - 8000.0)).unwrap(), -8000.0, 0.01);
    assert!(read(file_of(|it| it * 101.0)).unwrap_err().contains("40400 m of relief"));
}

#[test]
fn a_bare_tiff_that_fills_its_range_has_no_unit() {
    let is_relative = |bytes: &[u8]| {
        let land = open("a.tif", bytes, Options::default()).unwrap().0;
        land.is_relative && land.heights.range() == (0.0, 1.0)
    };
    let (shares, mut levels) = (file_of(|it| it / 1000.0), Cursor::new(Vec::new()));
    let samples: Vec<_> = hills().cells.iter().map(|it| (it * 130.0) as u16).collect();
    TiffEncoder::new(&mut levels)
        .unwrap()
        .write_image::<tiff::encoder::colortype::Gray16>(80, 64, &samples)
        .unwrap();
    assert!(is_relative(&shares.bytes()) && is_relative(levels.get_ref()));
    assert!(
        !is_relative(&shares.placed(10.0, 0.0).bytes()) && !is_relative(&file_of(|it| it).bytes())
    );
}

#[test]
fn the_files_beside_a_raster_give_its_scale() {
    let bare = file_of(|it| it / FOOT).bytes();
    let world_file = b"32,808333\r\n0\r\n0\r\n-32,808333\r\n\r\n3000000\r\n1700000\r\n";
    let esri = br#"PROJCS["NAD_1983_StatePlane",GEOGCS["GCS",DATUM["D",SPHEROID["GRS_1980",6378137.0,298.257]],
        UNIT["Degree",0.0174532925]],PROJECTION["Transverse_Mercator"],UNIT["Foot_US",0.3048006096]],
        VERTCS["NAVD_1988",PARAMETER["Direction",1.0],UNIT["Foot_US",0.3048006096]]"#;
    let xml = br#"<PAMDataset><GeoTransform> 5e5, 10, 0, 5e6, 0, -10</GeoTransform>
        <PAMRasterBand band="1"><UnitType>ftUS</UnitType></PAMRasterBand></PAMDataset>"#;
    for files in [
        &[("a.tif", &bare[..]), ("A.TFW", world_file), ("a.prj", esri)][..],
        &[("a.tif", &bare), ("a.tif.aux.xml", xml)],
    ] {
        let reading = open_first(files, Options::default()).unwrap();
        assert!((reading.land.cell - 10.0).abs() < 0.001, "{}", reading.summary);
        assert_hills(&reading, 0.0, 0.01);
    }
    let with = |world_file: &str| {
        open_first(&[("a.tif", &bare), ("a.wld", world_file.as_bytes())], Options::default())
    };
    let in_degrees = with("0.0001 0 0 -0.0001 30 0").unwrap();
    assert!(
        (in_degrees.land.cell - 11.13).abs() < 0.01 && in_degrees.notices[0].contains("degrees")
    );
    assert!(with("10 0 0 -10").unwrap_err().contains("a.wld beside it"));
    assert!(with("10 3 3 -10 0 0").unwrap_err().contains("gdalwarp"));
}
