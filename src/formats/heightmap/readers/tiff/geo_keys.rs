//! The tags that GeoTIFF (OGC 19-008) and GDAL add to a TIFF.

use tiff::tags::Tag;

use super::Decoder;
use crate::formats::heightmap::{
    Fallible,
    crs::{Crs, Projection, length_of_code},
    metadata::{Metadata, Placing, parse_number},
    sidecars::read_gdal_xml,
};

const GDAL_METADATA: u16 = 42_112;
/// In place of a code, for what other keys spell out.
const USER_DEFINED: u16 = 32_767;

/// The GeoTIFF keys that are read.
#[derive(Clone, Copy)]
enum Key {
    ModelType = 1024,
    GeographicCrs = 2048,
    AngularUnits = 2054,
    SemiMajorAxis = 2057,
    SemiMinorAxis = 2058,
    InverseFlattening = 2059,
    ProjectedCrs = 3072,
    Method = 3075,
    LinearUnits = 3076,
    LinearUnitSize = 3077,
    StandardParallel = 3078,
    FalseNorthing = 3083,
    CentreLatitude = 3089,
    Scale = 3092,
    VerticalCrs = 4096,
    VerticalUnits = 4099,
}

/// A file's keys: four numbers for each, and the values that those point to.
struct Keys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
    texts: String,
}

pub fn read(decoder: &mut Decoder) -> Fallible<Metadata> {
    let [scale, tie, matrix, doubles] = [
        Tag::ModelPixelScaleTag,
        Tag::ModelTiepointTag,
        Tag::ModelTransformationTag,
        Tag::GeoDoubleParamsTag,
    ]
    .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    let [texts, no_data, gdal] =
        [Tag::GeoAsciiParamsTag, Tag::GdalNodata, Tag::from_u16_exhaustive(GDAL_METADATA)]
            .map(|tag| decoder.get_tag_ascii_string(tag).unwrap_or_default());
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let transform = match (&scale[..], &tie[..], &matrix[..]) {
        (&[east, south, ..], &[column, row, _, x, y, ..], _) => {
            Some([x - column * east, east, 0.0, y + row * south, 0.0, -south])
        }
        (&[east, south, ..], ..) => Some([f64::NAN, east, 0.0, f64::NAN, 0.0, -south]),
        (.., &[east, x_by_row, _, x, y_by_column, north, _, y, ..]) => {
            Some([x, east, x_by_row, y, y_by_column, north])
        }
        _ => None,
    };
    let mut metadata = Metadata {
        placing: transform.map(|it| Placing::of_transform(it, "its GeoTIFF tags")).transpose()?,
        crs: Keys { directory, doubles, texts }.crs()?,
        no_data: parse_number(&no_data),
        ..Metadata::default()
    };
    if !gdal.is_empty() {
        read_gdal_xml(&gdal, &mut metadata)
            .map_err(|cause| format!("its GDAL metadata is not sound: {cause}"))?;
    }
    Ok(metadata)
}

impl Keys {
    /// The value of a key, if it is kept in the tag with this number.
    fn entry(&self, wanted: Key, tag: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks().0.iter().skip(1);
        entries.find_map(|&[key, place, _, value]| {
            (key == wanted as u16 && place == tag).then_some(value)
        })
    }

    fn code(&self, key: Key) -> Option<u16> {
        self.entry(key, 0).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn number(&self, key: Key) -> Option<f64> {
        self.doubles.get(usize::from(self.entry(key, Tag::GeoDoubleParamsTag.to_u16())?)).copied()
    }

    fn length(&self, key: Key) -> Fallible<Option<f64>> {
        let known = |code| {
            length_of_code(code).ok_or(format!("its unit of length, EPSG {code}, is not known"))
        };
        Ok(self.code(key).map(known).transpose()?)
    }

    /// That of its EPSG code, with whatever the other keys spell out.
    fn crs(&self) -> Fallible<Option<Crs>> {
        let is_geographic = self.code(Key::ModelType) == Some(2);
        let code = self.code(if is_geographic { Key::GeographicCrs } else { Key::ProjectedCrs });
        // ArcGIS writes what it has no code for as text.
        let named = code.and_then(Crs::of_epsg).or_else(|| Crs::of_wkt(&self.texts));
        let mut crs = named.unwrap_or(Crs::new(match (code, self.code(Key::Method)) {
            _ if is_geographic => Projection::Geographic,
            // 3785 was once the code of Web Mercator.
            (Some(3785), _) | (_, Some(7)) => Projection::Mercator,
            (_, Some(17)) => Projection::Equirectangular,
            _ => Projection::Local,
        }));
        let spelt_unit = match (is_geographic, self.code(Key::AngularUnits)) {
            (false, _) => self.length(Key::LinearUnits)?.or(self.number(Key::LinearUnitSize)),
            (true, Some(9101)) => Some(1.0),
            (true, Some(9104)) => Some(1_f64.to_radians() / 3600.0),
            (true, Some(9105)) => Some(0.9_f64.to_radians()),
            (true, _) => None,
        };
        crs.unit = spelt_unit.or(crs.unit);
        let vertical =
            self.code(Key::VerticalCrs).and_then(Crs::of_epsg).and_then(|it| it.height_unit);
        let spelt_height =
            self.length(Key::VerticalUnits)?.map(|it| it.copysign(vertical.unwrap_or(1.0)));
        crs.height_unit = spelt_height.or(vertical).or(crs.height_unit);
        crs.radius = self.number(Key::SemiMajorAxis).unwrap_or(crs.radius);
        let of_axes =
            self.number(Key::SemiMinorAxis).map(|minor| crs.radius / (crs.radius - minor));
        crs.set_inverse_flattening(of_axes.or(self.number(Key::InverseFlattening)));
        let latitude = |key| self.number(key).map(f64::to_radians);
        crs.true_latitude = latitude(Key::StandardParallel).unwrap_or(crs.true_latitude);
        crs.origin_latitude = latitude(Key::CentreLatitude).unwrap_or(crs.origin_latitude);
        crs.scale = self.number(Key::Scale).unwrap_or(crs.scale);
        crs.false_northing = self.number(Key::FalseNorthing).unwrap_or(crs.false_northing);
        Ok(Some(crs).filter(|crs| is_geographic || crs.unit.or(crs.height_unit).is_some()))
    }
}
