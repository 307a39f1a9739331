//! Parsers for the numbers that flags take.

use std::ops::RangeInclusive;

use glam::UVec2;

/// Parses a number within `range`, which NaN never is.
pub fn number_in(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub fn width_and_height(text: &str) -> Result<UVec2, &'static str> {
    let (width, height) = text.split_once([',', 'x', 'X']).unwrap_or_default();
    let size = width.trim().parse().and_then(|x| Ok(UVec2::new(x, height.trim().parse()?)));
    size.map_err(|_| "expected W,H: two whole numbers")
}
