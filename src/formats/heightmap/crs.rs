//! Coordinate reference systems, as far as they decide how long a step on the map is on the ground.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::metadata::parse_number;

/// A coordinate reference system.
#[derive(Clone, Copy)]
pub struct Crs {
    pub projection: Projection,
    /// Metres to a unit of the map, or radians if it is geographic. `None` if it is not given.
    pub unit: Option<f64>,
    /// Metres to a unit of height, which is negative for depths.
    pub height_unit: Option<f64>,
    /// The body's equatorial radius, in m.
    pub radius: f64,
    pub flattening: f64,
    /// The latitude at which a projection has its stated `scale`, and that of its origin; in radians.
    pub true_latitude: f64,
    pub origin_latitude: f64,
    pub scale: f64,
    /// The origin's northing, in map units.
    pub false_northing: f64,
}

/// How a map is laid out.
#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    /// Longitude and latitude.
    Geographic,
    /// Stretched both ways toward the poles.
    Mercator,
    /// Stretched to the east toward the poles. Most maps of the Moon and Mars are.
    Equirectangular,
    /// Any other is made for its area, and is true to a few percent there.
    Local,
}

impl Crs {
    /// On the Earth, with no unit.
    pub fn new(projection: Projection) -> Self {
        Self {
            projection,
            unit: None,
            height_unit: None,
            radius: 6_378_137.0,
            flattening: 1.0 / 298.257_223_563,
            true_latitude: 0.0,
            origin_latitude: 0.0,
            scale: 1.0,
            false_northing: 0.0,
        }
    }

    pub fn metric(projection: Projection) -> Self {
        Self { unit: Some(1.0), ..Self::new(projection) }
    }

    pub fn of_epsg(code: u16) -> Option<Self> {
        Self::of_wkt(epsg_utils::epsg_to_wkt2(code.into()).ok()?)
    }

    /// Picks what it needs out of well-known text, of version 1, 2 or Esri's.
    pub fn of_wkt(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(|it: char| it.is_whitespace() || it == '_', "");
        let split = ["vertcs[", "vertcrs["].iter().find_map(|key| text.find(key));
        let (across, up) = text.split_at(split.unwrap_or(text.len()));
        let has = |words: &[&str]| words.iter().any(|word| across.contains(word));
        let method = ["projection[\"", "method[\""].iter().find_map(|key| across.split_once(key));
        let method = method.and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
        let is = |names: &[&str]| names.iter().any(|name| method.starts_with(name));
        let mut crs = Self::new(match () {
            _ if !has(&["projcs[", "projcrs["]) && has(&["geogcs[", "geogcrs[", "geodcrs["]) => {
                Projection::Geographic
            }
            _ if is(&["mercator", "popularvisualisation"]) => Projection::Mercator,
            _ if is(&["equirect", "equidistantcyl", "platecarree"]) => Projection::Equirectangular,
            _ => Projection::Local,
        });
        // A system's own unit comes after those of its parts.
        let is_angle = crs.projection == Projection::Geographic && has(&["angleunit["]);
        crs.unit = last_number(across, if is_angle { "angleunit[" } else { "unit[" }, 0);
        let is_depth = up.contains(",down") || last_number(up, "\"direction", 0) == Some(-1.0);
        crs.height_unit = last_number(up, "unit[", 0).map(|it| if is_depth { -it } else { it });
        for key in ["spheroid[", "ellipsoid["] {
            crs.radius = last_number(across, key, 0).unwrap_or(crs.radius);
            crs.set_inverse_flattening(last_number(across, key, 1));
        }
        let parameter = |names: &[&str]| {
            names.iter().find_map(|name| last_number(across, &format!("parameter[\"{name}"), 0))
        };
        let latitude = |names| parameter(names).unwrap_or(0.0).to_radians();
        crs.true_latitude = latitude(&["standardparallel1", "latitudeof1st"]);
        crs.origin_latitude = latitude(&["latitudeoforigin", "latitudeofnaturalorigin"]);
        crs.scale = parameter(&["scalefactor"]).unwrap_or(1.0);
        crs.false_northing = parameter(&["falsenorthing"]).unwrap_or(0.0);
        crs.unit.or(crs.height_unit).map(|_| crs)
    }

    /// That of a sphere is given as 0.
    pub fn set_inverse_flattening(&mut self, inverse: Option<f64>) {
        self.flattening =
            inverse.map_or(self.flattening, |it| if it > 1.0 { 1.0 / it } else { 0.0 });
    }

    /// The ground that `step` covers at the northing or latitude `y`, in m; and how that was found.
    pub fn on_ground(&self, step: DVec2, y: f64) -> (DVec2, String) {
        let is_geographic = self.projection == Projection::Geographic;
        let unit = self.unit.unwrap_or(if is_geographic { 1_f64.to_radians() } else { 1.0 });
        let (step, northing) = (step.abs() * unit, (y - self.false_northing) * unit);
        let parallel = self.radius * self.scale * self.true_latitude.cos();
        // The step in radians, and the latitude.
        let (angles, latitude, name) = match self.projection {
            Projection::Local if unit == 1.0 => return (step, "in metres".into()),
            Projection::Local => return (step, format!("in units of {unit:.4} m")),
            Projection::Geographic => (step, y * unit, "in degrees"),
            Projection::Mercator => {
                let latitude = (northing / parallel).sinh().atan();
                (step * DVec2::new(1.0, latitude.cos()) / parallel, latitude, "in Mercator")
            }
            Projection::Equirectangular => {
                let latitude = self.origin_latitude + northing / self.radius;
                (step / DVec2::new(parallel, self.radius), latitude, "in equirectangular")
            }
        };
        // The ellipsoid's radii of curvature, along the parallel and the meridian.
        let eccentricity_squared = self.flattening * (2.0 - self.flattening);
        let squash = 1.0 - eccentricity_squared * latitude.sin().powi(2);
        let radii = DVec2::new(latitude.cos(), (1.0 - eccentricity_squared) / squash);
        let is_on_body = latitude.abs() < FRAC_PI_2;
        let metres =
            if is_on_body { angles * radii * self.radius / squash.sqrt() } else { DVec2::NAN };
        let (degrees, km) = (latitude.to_degrees(), self.radius / 1000.0);
        (metres, format!("{name}, at latitude {degrees:.1}° on a radius of {km:.0} km"))
    }
}

/// In the last node that starts with `key`, a number from those that follow its quoted name.
fn last_number(text: &str, key: &str, index: usize) -> Option<f64> {
    let numbers = text.rsplit_once(key)?.1.split_once("\",")?.1;
    parse_number(numbers.split([',', ']']).nth(index)?)
}

/// Metres to a unit of length, by its EPSG code.
pub fn length_of_code(code: u16) -> Option<f64> {
    UNITS.iter().find(|unit| unit.0 == code).map(|unit| unit.1)
}

/// The same by any of its usual names.
pub fn length_of_name(name: &str) -> Option<f64> {
    let name = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let name = name.replace("meter", "metre").replace("metres", "metre").replace("feet", "foot");
    UNITS.iter().find(|unit| unit.2.contains(&name.as_str())).map(|unit| unit.1)
}

/// Each unit's EPSG code, its length in m, and its names.
const UNITS: [(u16, f64, &[&str]); 10] = [
    (9001, 1.0, &["m", "metre"]),
    (9002, 0.3048, &["ft", "foot", "internationalfoot"]),
    (9003, 1200.0 / 3937.0, &["ussurveyfoot", "usft", "ftus", "footus", "usfoot"]),
    (9005, 0.304_797_265_4, &["clarkesfoot"]),
    (9095, 0.304_800_749_1, &["britishfoot1936"]),
    (9014, 1.8288, &["fathom", "fathoms"]),
    (9036, 1000.0, &["km", "kilometre"]),
    (1033, 0.01, &["cm", "centimetre"]),
    (1025, 0.001, &["mm", "millimetre"]),
    // EPSG has no decimetre, and no unit has this code.
    (u16::MAX, 0.1, &["dm", "decimetre"]),
];
