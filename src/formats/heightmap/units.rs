//! Decides how far apart the samples are, and what their heights mean. Each answer comes with words
//! for where it came from.

use glam::DVec2;

use super::{
    Fallible, HeightSamples, Options, brief,
    crs::{Crs, Projection, length_of_name},
    fitting::MAX_HEIGHT,
};

/// The distance between samples where nothing else gives one, in m.
const USUAL_CELL: f64 = 4.0;
/// Samples that all lie this near to zero are shares of 0 to 1, give or take some overshoot.
const SHARES: f64 = 1.5;

/// Turns a sample into a height.
#[derive(Clone, Copy)]
pub struct HeightUnit {
    /// Metres to a unit, and at zero.
    pub scale: f64,
    pub offset: f64,
}

impl HeightUnit {
    pub fn metres(self, sample: f64) -> f64 {
        sample * self.scale + self.offset
    }
}

/// The distance between samples to the east and to the south, in m.
pub fn cell(
    samples: &HeightSamples,
    options: &Options,
    notices: &mut Vec<String>,
) -> Fallible<(DVec2, String)> {
    if let Some(cell) = options.cell {
        return Ok((DVec2::splat(cell.into()), "--cell-size".into()));
    }
    let Some(placing) = samples.metadata.placing else {
        return Ok((DVec2::splat(USUAL_CELL), "assumed; see --cell-size".into()));
    };
    let is_known = |crs: &Crs| crs.unit.is_some() || crs.projection == Projection::Geographic;
    let crs = samples.metadata.crs.filter(is_known).unwrap_or_else(|| {
        let far = placing.corner + placing.step * samples.whole.as_dvec2();
        let fits_globe = placing.corner.abs().max(far.abs()).cmple(DVec2::new(361.0, 91.0)).all();
        let (projection, unit) = match fits_globe && placing.step.abs().max_element() < 1.0 {
            true => (Projection::Geographic, "degrees on the Earth"),
            false => (Projection::Local, "metres"),
        };
        notices.push(format!(
            "its coordinates have no known unit, and are taken as {unit}; --cell-size changes that"
        ));
        Crs::new(projection)
    });
    let (cell, how) =
        crs.on_ground(placing.step, placing.corner.y + placing.step.y * samples.middle_row());
    if !(cell.is_finite() && cell.min_element() > 0.0) {
        return Err("its cell size is no length; give --cell-size".into());
    }
    Ok((cell, format!("{}, {how}", placing.source)))
}

/// `None` if the heights have no unit, and take their size from the planet.
pub fn height(
    samples: &HeightSamples,
    options: &Options,
    notices: &mut Vec<String>,
) -> Fallible<(Option<HeightUnit>, String)> {
    if let Some(scale) = options.scale {
        return Ok((
            Some(HeightUnit { scale: scale.into(), offset: 0.0 }),
            "--height-scale".into(),
        ));
    }
    let file = &samples.metadata;
    let (scale, offset) = (file.scale.unwrap_or(1.0), file.offset.unwrap_or(0.0));
    if !(scale.is_normal() && offset.is_finite()) {
        return Err(
            format!("its scale is {scale} and its offset {offset}; give --height-scale").into()
        );
    }
    let is_scaled = (scale, offset) != (1.0, 0.0);
    let named = file.unit.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let of_band = named.and_then(length_of_name);
    if let (Some(name), None) = (named, of_band) {
        notices.push(format!("its unit, {name:?}, is no known length; --height-scale gives one"));
    }
    let of_crs = file.crs.and_then(|crs| crs.height_unit);
    let across = file.crs.filter(|crs| crs.projection != Projection::Geographic);
    let feet_across = across.and_then(|crs| crs.unit).filter(|unit| (0.3..0.31).contains(unit));
    let farthest = samples.range.0.abs().max(samples.range.1.abs());
    let fills_range = farthest <= SHARES || (file.is_sixteen_bit && farthest > MAX_HEIGHT);

    let (unit, source) = match (file.unit_source, of_band, of_crs, feet_across) {
        (Some(source), ..) => return Ok((Some(HeightUnit { scale, offset }), source.into())),
        (_, Some(unit), ..) => {
            (unit.copysign(of_crs.unwrap_or(1.0)), format!("its band, in {}", named.unwrap_or("")))
        }
        (_, _, Some(unit), _) => (unit, format!("its vertical system, in units of {unit:.4} m")),
        _ if !is_scaled && (file.is_picture || (file.placing.is_none() && fills_range)) => {
            return Ok((None, "no unit, so they span relief.height; see --height-scale".into()));
        }
        (.., Some(foot)) => {
            notices.push(format!(
                "it is in feet across and gives no unit for height, which is taken as feet too; \
                 for metres, give --height-scale {scale}"
            ));
            (foot, "feet assumed".into())
        }
        _ => (1.0, "metres assumed; see --height-scale".into()),
    };
    let source = match is_scaled {
        true => format!("its scale of {} and offset of {}; {source}", scale as f32, brief(offset)),
        false => source,
    };
    Ok((Some(HeightUnit { scale: scale * unit, offset: offset * unit }), source))
}
