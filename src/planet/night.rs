//! What the sky's colours become as the sun sets. A planet file gives those of day, and two of night.

use glam::Vec3;

use super::{Look, Rgb, Sun};

/// The sun's elevations, in degrees, between which its light fades out.
const SUNSET: [f32; 2] = [2.0, -2.0];
/// Those between which day gives way to night.
const TWILIGHT: [f32; 2] = [2.0, -12.0];
/// Against the horizon at night, how bright the zenith and the clouds are, in sRGB.
const NIGHT_ZENITH: f32 = 0.35;
const NIGHT_CLOUDS: f32 = 1.25;

impl Sun {
    /// The share of its light that reaches the ground: 1 by day, and 0 once it has set.
    pub fn share_risen(&self) -> f32 {
        1.0 - self.progress(SUNSET)
    }

    /// 0 by day, and 1 in full night.
    pub fn darkness(&self) -> f32 {
        1.0 - (1.0 - self.progress(TWILIGHT)).powf(1.5)
    }

    fn progress(&self, [start, end]: [f32; 2]) -> f32 {
        ((self.elevation - start) / (end - start)).clamp(0.0, 1.0)
    }
}

impl Look {
    /// This look as it is seen with the sun where it stands.
    pub fn at_its_hour(&self) -> Self {
        let (mut look, darkness) = (self.clone(), self.sun.darkness());
        let channels = |Rgb(color)| Vec3::from(color.map(f32::from));
        let darken = |day: &mut Rgb, night: Vec3| {
            day.0 = channels(*day).lerp(night, darkness).round().to_array().map(|part| part as u8);
        };
        let (sky, night) = (&mut look.sky, channels(self.sky.night));
        // Night never makes a sky brighter, as it would the black one of an airless planet.
        darken(&mut sky.horizon, night.min(channels(self.sky.horizon)));
        darken(&mut sky.zenith, (NIGHT_ZENITH * night).min(channels(self.sky.zenith)));
        darken(&mut sky.cloud_color, NIGHT_CLOUDS * night);
        darken(&mut sky.ambient, channels(self.sky.night_ambient));
        sky.stars = sky.stars.max(darkness.powi(3));
        look
    }
}

#[cfg(test)]
mod tests {
    use crate::Planet;

    #[test]
    fn the_sky_is_the_files_by_day_and_only_darkens_as_the_sun_sets_until_the_stars_are_out() {
        let mut planet = Planet::built_in("verdant").unwrap();
        let day = planet.config.look.clone();
        assert_eq!(day.at_its_hour(), day);
        let mut last = day.clone();
        for elevation in (-90..=2).rev() {
            planet.set(&format!("look.sun.elevation={elevation}")).unwrap();
            let look = planet.config.look.at_its_hour();
            assert!(look.sky.horizon.0 <= last.sky.horizon.0 && look.sky.stars >= last.sky.stars);
            assert!(look.sun.share_risen() <= last.sun.share_risen());
            last = look;
        }
        assert_eq!((last.sky.horizon, last.sky.ambient), (day.sky.night, day.sky.night_ambient));
        assert_eq!((last.sky.stars, last.sun.share_risen()), (1.0, 0.0));
    }
}
