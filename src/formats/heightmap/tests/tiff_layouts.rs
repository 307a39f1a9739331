//! However a TIFF lays its samples out, they are the same land.

use tiff::encoder::{Compression, Predictor};

use super::{tiff_file::TiffFile, *};

fn read_as_is(file: &TiffFile) -> Reading {
    open_first(&[("a.tif", &file.bytes())], AS_IS).unwrap()
}

fn is_in_hole(at: IVec2) -> bool {
    (48..64).contains(&at.x) && (32..48).contains(&at.y)
}

fn holed(marker: f32) -> Grid<f32> {
    let hills = hills();
    Grid::from_fn(hills.size(), |at| if is_in_hole(at) { marker } else { hills[at] })
}

#[test]
fn every_compression_and_layout_gives_the_first_band_whole_or_cropped() {
    let (truth, crop) = (hills(), "33,9,40,37".parse().ok());
    let flags = Grid::from_fn(truth.size(), |at| f32::from(at.x > 40));
    for compression in [1, 5, 8, 32_773, 50_000] {
        for layout in 0..16 {
            let mut file = TiffFile::of(&truth).compressed(compression);
            (file.is_planar, file.predicts) = (layout & 1 != 0, layout & 2 != 0);
            file = if layout & 4 == 0 { file } else { file.tiled(48) };
            if layout & 8 != 0 {
                file.bands.extend([flags.clone(), flags.clone()]);
                file = file.shorts(338, &[0, 0]);
            }
            assert_hills(&read_as_is(&file), 0.0, 0.0);
            let part = open("a.tif", &file.bytes(), Options { crop, ..AS_IS }).unwrap().0;
            assert!(
                *part.heights
                    == Grid::from_fn(UVec2::new(40, 37), |at| truth[at + IVec2::new(33, 9)])
            );
        }
    }
    let refusal =
        open("a.tif", &TiffFile::of(&truth).compressed(34_887).bytes(), AS_IS).unwrap_err();
    assert!(refusal.contains("number 34887") && refusal.contains("gdal_translate"), "{refusal}");
}

#[test]
fn whole_numbers_below_zero_come_through_the_predictor() {
    let mut bytes = Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(Compression::Lzw);
    encoder.with_predictor(Predictor::Horizontal).write_image::<GrayI16>(64, 64, &ramp()).unwrap();
    let land = open("a.tif", bytes.get_ref(), AS_IS).unwrap().0;
    assert!(land.heights.cells.iter().copied().eq(ramp().into_iter().map(f32::from)));
}

#[test]
fn a_hole_is_filled_whether_it_is_sparse_masked_clear_or_marked() {
    let has_data = Grid::from_fn(hills().size(), |at| !is_in_hole(at));
    let mut masked = TiffFile::of(&holed(-50.0));
    masked.mask = Some(has_data.clone());
    let mut clear = TiffFile::of(&holed(-50.0)).shorts(338, &[2]);
    clear.bands.push(Grid::from_fn(has_data.size(), |at| has_data[at].into()));
    let mut planar = clear.clone();
    planar.is_planar = true;
    let sparse = TiffFile::of(&holed(f32::NAN)).tiled(16).compressed(8);
    let declared = TiffFile::of(&holed(-50.0)).text(42_113, " -50 ");
    for file in [masked, clear, planar, sparse, declared, TiffFile::of(&holed(-9999.0))] {
        let reading = read_as_is(&file);
        assert_hills(&reading, 0.0, 40.0);
        assert!(reading.notices[0].starts_with("256 samples"), "{:?}", reading.notices);
    }
}

#[test]
fn an_undeclared_marker_is_named_and_a_flag_overrules_it() {
    let lowest = |marker, flag: &str| {
        let options = Options { no_data: flag.parse().ok(), ..AS_IS };
        let (land, notices) =
            open("a.tif", &TiffFile::of(&holed(marker)).bytes(), options).unwrap();
        (land.heights.range().0.round(), notices.concat().contains("--no-data none"))
    };
    assert_eq!([lowest(-9999.0, ""), lowest(-9999.0, "None")], [(100.0, true), (-9999.0, false)]);
    assert_eq!([lowest(0.0, ""), lowest(0.0, "0")], [(0.0, false), (100.0, false)]);
}

#[test]
fn a_file_that_is_south_up_is_turned_before_it_is_cropped() {
    let truth = hills();
    let matrix = [10.0, 0.0, 0.0, 5e5, 0.0, 10.0, 0.0, 5e6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let turned = Grid::from_fn(truth.size(), |at| truth[at.with_y(63 - at.y)]);
    let file = TiffFile::of(&turned).doubles(34_264, &matrix);
    assert_hills(&read_as_is(&file), 0.0, 0.0);
    let part = open("a.tif", &file.bytes(), Options { crop: "0,0,40,33".parse().ok(), ..AS_IS })
        .unwrap()
        .0;
    assert!(*part.heights == Grid::from_fn(UVec2::new(40, 33), |at| truth[at]));
}

#[test]
fn a_crop_is_taken_from_a_file_past_the_limit() {
    let long = TiffFile::of(&Grid::from_fn(UVec2::new(20_000, 32), |at| at.x as f32 / 4.0)).bytes();
    assert!(open("a.tif", &long, AS_IS).unwrap_err().contains("after --crop"));
    let part =
        open("a.tif", &long, Options { crop: "19900,0,100,32".parse().ok(), ..AS_IS }).unwrap().0;
    assert_eq!(part.heights.range(), (4975.0, 4999.75));
}
