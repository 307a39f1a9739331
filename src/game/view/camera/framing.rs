//! How high the chase camera's boom must swing, and where the camera must aim, to keep the lander
//! and what lies under it in one picture. Every angle here is in radians below the horizontal.

use bevy::prelude::*;

use crate::worldgen::ramp;

/// The lander sits this far below the middle of the picture, when nothing else needs the room.
pub const LANDER_OFFSET: f32 = 0.13;
/// The boom swings no higher than this.
pub const STEEPEST_BOOM: f32 = 1.45;
/// The shares of the picture's upper and lower halves that subjects may use. Prompts take the top.
const UPPER_SHARE: f32 = 0.74;
const LOWER_SHARE: f32 = 0.86;
/// In a narrow window, the instruments reach across the bottom.
const NARROW_LOWER_SHARE: f32 = 0.64;
/// The share of that room which the boom leaves spare, since it lags.
const SLACK: f32 = 0.06;
/// From the boom's pivot to the top of the lander, in m.
const LANDER_TOP: f32 = 3.0;
/// A window that is narrower than this for its height sees more above and below, not less aside.
const NARROWEST_ASPECT: f32 = 1.6;
const WIDEST_FIELD: f32 = 2.4;

/// What must be in the picture besides the lander: points from the boom's pivot, with -z ahead.
pub struct Subjects {
    pub pad: Vec3,
    pub ground: Vec3,
    /// How far the camera goes to take the ground in, from 0 to 1.
    pub ground_weight: f32,
}

/// The subjects, and the lens that it must fit.
pub struct Framing {
    subjects: Subjects,
    /// From the middle of the picture, as far up and down as a subject may be.
    above: f32,
    below: f32,
}

/// The vertical field of view for a window, given that for a wide one.
pub fn field_for(wide_field: f32, aspect: f32) -> f32 {
    let half_height = (0.5 * wide_field).tan() * (NARROWEST_ASPECT / aspect).max(1.0);
    (2.0 * half_height.atan()).min(WIDEST_FIELD)
}

impl Framing {
    pub fn new(subjects: Subjects, wide_field: f32, aspect: f32) -> Self {
        let angle_to = |share: f32| (share * (0.5 * field_for(wide_field, aspect)).tan()).atan();
        let lower_share = NARROW_LOWER_SHARE.lerp(LOWER_SHARE, ramp(1.1, NARROWEST_ASPECT, aspect));
        Self { subjects, above: angle_to(UPPER_SHARE), below: angle_to(lower_share) }
    }

    /// The lowest boom, from `least` up, from whose end everything fits.
    pub fn boom_pitch(&self, least: f32, length: f32) -> f32 {
        let room = (self.above + self.below) * (1.0 - SLACK);
        let fits = |pitch| self.lowest(pitch, length) - lander_top(pitch, length) <= room;
        let (mut low, mut high) = (least, STEEPEST_BOOM);
        for _ in 0..12 {
            let middle = low.midpoint(high);
            *(if fits(middle) { &mut high } else { &mut low }) = middle;
        }
        low
    }

    /// Where the camera aims from the end of this boom. If not all fits, the lander comes first.
    pub fn aim(&self, pitch: f32, length: f32) -> f32 {
        let for_subjects = self.lowest(pitch, length) - self.below;
        let for_lander = lander_top(pitch, length) + self.above;
        (pitch - LANDER_OFFSET).max(for_subjects).min(for_lander)
    }

    fn lowest(&self, pitch: f32, length: f32) -> f32 {
        let seen_at = |at: Vec3| (length * pitch.sin() - at.y).atan2(length * pitch.cos() - at.z);
        let Subjects { pad, ground, ground_weight } = self.subjects;
        seen_at(pad).max(pitch).max(pitch.lerp(seen_at(ground), ground_weight))
    }
}

fn lander_top(pitch: f32, length: f32) -> f32 {
    pitch - (LANDER_TOP / length).atan()
}
