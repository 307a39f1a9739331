//! The files that lie beside a raster and describe it: a world file, `.prj`, GDAL's `.aux.xml`, and this
//! game's `ground.json`.

use std::path::{Path, PathBuf};

use glam::{DVec2, UVec2};

use super::{
    Fallible,
    crs::{Crs, Projection},
    metadata::{Metadata, Placing, parse_number},
};
use crate::{formats::ground::GroundInfo, planet::read_text};

/// The file beside `path` with this ending in place of its own, in any letter case.
pub fn find(path: &Path, ending: &str) -> Option<PathBuf> {
    let wanted = path.with_extension(ending);
    let folder = std::path::absolute(path).ok()?.with_file_name("").read_dir().ok()?;
    let mut others = folder.flatten().map(|entry| entry.path());
    let is_wanted = |other: &PathBuf| {
        other.file_name().zip(wanted.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    if wanted.is_file() { Some(wanted) } else { others.find(is_wanted) }
}

/// Hands the text of the first such file that exists to `take`.
fn read(path: &Path, endings: &[&str], take: impl FnOnce(&str) -> Fallible<()>) -> Fallible<()> {
    let Some(file) = endings.iter().find_map(|ending| find(path, ending)) else { return Ok(()) };
    let text = read_text(&file).map_err(Into::into);
    text.and_then(|text| take(text.trim_start_matches('\u{feff}'))).map_err(|cause| {
        let name = file.file_name().unwrap_or_default().display();
        format!("the {name} beside it is not sound: {cause}").into()
    })
}

/// As in GDAL, `.aux.xml` overrides what the file says, and the others fill its gaps.
pub fn complete(mut metadata: Metadata, path: &Path, size: UVec2) -> Fallible<Metadata> {
    let own = path.extension().unwrap_or_default().to_string_lossy();
    read(path, &[&format!("{own}.aux.xml")], |text| read_gdal_xml(text, &mut metadata))?;
    if metadata.placing.is_none() {
        let short: String = own.chars().take(1).chain(own.chars().last()).chain(['w']).collect();
        read(path, &[&short, &format!("{own}w"), "wld"], |text| {
            metadata.placing = Some(read_world_file(text)?);
            Ok(())
        })?;
    }
    if metadata.crs.is_none() && metadata.placing.is_some() {
        read(path, &["prj"], |text| {
            metadata.crs = Crs::of_wkt(text);
            Ok(())
        })?;
    }
    if metadata.is_picture
        && metadata.is_sixteen_bit
        && let Some(info) = GroundInfo::beside(path)?
    {
        apply_ground_info(&info, size, &mut metadata);
    }
    Ok(metadata)
}

fn apply_ground_info(info: &GroundInfo, size: UVec2, metadata: &mut Metadata) {
    if UVec2::from(info.size) != size {
        let notice = "the ground.json beside it is for a map of another size, and is ignored";
        return metadata.notices.push(notice.into());
    }
    let (source, step) =
        ("the ground.json beside it", DVec2::new(1.0, -1.0) * f64::from(info.cell_size));
    metadata.scale = Some((f64::from(info.max) - f64::from(info.min)) / 65_535.0);
    (metadata.offset, metadata.unit_source) = (Some(info.min.into()), Some(source));
    metadata.placing = Some(Placing { corner: DVec2::ZERO, step, source });
    metadata.crs = Some(Crs::metric(Projection::Local));
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Fallible<[f64; 6]> {
    let numbers: Option<Vec<_>> = words.map(parse_number).collect();
    Ok(numbers.and_then(|all| all.try_into().ok()).ok_or("it must give six numbers")?)
}

fn read_world_file(text: &str) -> Fallible<Placing> {
    let [east, y_by_column, x_by_row, north, x, y] = six_numbers(text.split_whitespace())?;
    // It gives the centre of the first sample.
    let transform = [x - east / 2.0, east, x_by_row, y - north / 2.0, y_by_column, north];
    Placing::of_transform(transform, "its world file")
}

/// Reads an `.aux.xml`, or the like text in a TIFF's tag, for what they say of the first band.
pub fn read_gdal_xml(text: &str, metadata: &mut Metadata) -> Fallible<()> {
    for node in roxmltree::Document::parse(text)?.descendants() {
        let mut bands = node.ancestors().filter_map(|it| it.attribute("band"));
        if bands.any(|band| band != "1") || node.attribute("sample").is_some_and(|it| it != "0") {
            continue;
        }
        let name = node.attribute("role").unwrap_or(node.tag_name().name()).to_lowercase();
        let value = node.text().unwrap_or_default();
        let number = || parse_number(value).ok_or_else(|| format!("its {name} is no number"));
        match name.as_str() {
            "scale" => metadata.scale = Some(number()?),
            "offset" => metadata.offset = Some(number()?),
            "nodatavalue" => metadata.no_data = Some(number()?),
            "unittype" => metadata.unit = Some(value.into()),
            "srs" | "wkt" => metadata.crs = Crs::of_wkt(value).or(metadata.crs),
            "geotransform" => {
                let transform = six_numbers(value.split(','))?;
                metadata.placing = Some(Placing::of_transform(transform, "its .aux.xml")?);
            }
            _ => {}
        }
    }
    Ok(())
}
