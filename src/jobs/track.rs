//! A flight as a list of poses, which a ghost flies again. Inputs would be smaller, but any change
//! to the physics would spoil them.

use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::flight::Motion;

/// The time between two poses, in s.
const INTERVAL: f32 = 0.125;
/// Twenty minutes of poses, which keeps a file under the limit of 1 MiB.
const MOST_POSES: usize = 9600;

/// Where a craft was, and how it was turned. It is stored as seven numbers in a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Pose {
    position: Vec3,
    rotation: Quat,
}

impl From<Pose> for String {
    fn from(Pose { position, rotation }: Pose) -> Self {
        let ([x, y, z], [i, j, k, w]) = (position.to_array(), rotation.to_array());
        format!("{x:.2} {y:.2} {z:.2} {i:.3} {j:.3} {k:.3} {w:.3}")
    }
}

impl TryFrom<String> for Pose {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.abs() < 1e6);
        let numbers: Option<Vec<_>> = text.split_whitespace().map(number).collect();
        let Some(&[x, y, z, i, j, k, w]) = numbers.as_deref() else {
            return Err("a pose is seven numbers: a position, and then a quaternion");
        };
        let rotation = Vec4::new(i, j, k, w).try_normalize().ok_or("a pose has no rotation")?;
        Ok(Self { position: Vec3::new(x, y, z), rotation: Quat::from_vec4(rotation) })
    }
}

/// The poses of one flight, at even intervals from its start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track(Vec<Pose>);

impl Track {
    /// Keeps this pose, `seconds` into the flight, if one is due.
    pub fn record(&mut self, seconds: f32, motion: &Motion) {
        let due = ((seconds / INTERVAL) as usize + 1).clamp(self.0.len(), MOST_POSES);
        self.0.resize(due, Pose { position: motion.position, rotation: motion.rotation });
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.0.len().saturating_sub(1) as f32 * INTERVAL
    }

    /// The position and rotation at this time, or `None` after the end.
    pub fn pose_at(&self, seconds: f32) -> Option<(Vec3, Quat)> {
        let at = seconds.max(0.0) / INTERVAL;
        let (before, after) = (self.0.get(at as usize)?, self.0.get(at as usize + 1)?);
        let position = before.position.lerp(after.position, at.fract());
        Some((position, before.rotation.slerp(after.rotation, at.fract())))
    }

    /// The time at which it came nearest to `point`.
    pub fn seconds_nearest(&self, point: Vec3) -> Option<f32> {
        let nearest = |(index, leg): (usize, &[Pose])| {
            let (from, stride) = (leg[0].position, leg[1].position - leg[0].position);
            let share =
                ((point - from).dot(stride) / stride.length_squared().max(1e-6)).clamp(0.0, 1.0);
            ((index as f32 + share) * INTERVAL, point.distance(from + share * stride))
        };
        let passes = self.0.windows(2).enumerate().map(nearest);
        passes.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(seconds, _)| seconds)
    }
}
