//! The falls of a finished world, as the view needs them.
//!
//! A plunge pool is a disc that is wider than its river, and a column takes the lowest level on
//! offer. So the lip is simply the arc of that disc's rim which lies in the river above.

use glam::Vec2;

use super::{River, RiverPoint};
use crate::worldgen::{Grid, GridLayout, World, ramp};

/// The pull of one Earth gravity, in m/s².
const EARTH_GRAVITY: f32 = 9.81;
/// Trees stand back from a plunge pool by this many metres, and as many again grow thinly.
const CLEARING: f32 = 14.0;

/// A sheer drop of at least [`WATERFALL`](super::WATERFALL) metres, across a whole river and into a pool.
#[derive(Clone, Debug)]
pub struct Fall {
    /// Points (x, z) about 1 m apart from bank to bank, where the upper liquid's columns end.
    pub lip: Vec<Vec2>,
    /// The unit vector downstream.
    pub heading: Vec2,
    /// The level of the liquid above, in m.
    pub top: i32,
    /// The level of the pool, in m.
    pub bottom: i32,
    /// The speed at the lip, in m/s. Liquid thrown at it along `heading` lands in the pool.
    pub speed: f32,
}

impl Fall {
    /// The fall from `brink` into the pool round `foot`; `gravity` is in m/s².
    fn new(brink: &RiverPoint, foot: &RiverPoint, gravity: f32) -> Self {
        let (heading, radius) = ((foot.at - brink.at).normalize(), foot.wet_half_width());
        let half_angle = (brink.wet_half_width() / radius).asin();
        let steps = (2.0 * half_angle * radius).round();
        let on_rim = |step: i32| {
            let turn = Vec2::from_angle(half_angle * (2.0 * step as f32 / steps - 1.0));
            foot.at - heading.rotate(turn) * radius
        };
        let flight_time = (2.0 * (brink.level - foot.level) as f32 / gravity).sqrt();
        Self {
            lip: (0..=steps as i32).map(on_rim).collect(),
            heading,
            top: brink.level,
            bottom: foot.level,
            speed: brink.speed.min(radius / flight_time),
        }
    }
}

impl World {
    /// Every fall, river by river from the source down.
    pub(crate) fn falls(&self) -> impl Iterator<Item = Fall> {
        let gravity = self.planet().flight.gravity * EARTH_GRAVITY;
        let falls = self.rivers.iter().flat_map(River::waterfalls);
        falls.map(move |(pair, _)| Fall::new(&pair[0], &pair[1], gravity))
    }
}

/// Thins a forest map round each plunge pool, so that no tree hides a fall.
pub fn clear_falls(mut forest: Grid<u8>, rivers: &[River], layout: &GridLayout) -> Grid<u8> {
    for (pair, drop) in rivers.iter().flat_map(River::waterfalls) {
        // The clearing lies mostly downstream, from where a fall is seen.
        let ahead = 0.5 * drop as f32;
        let centre = pair[1].at + (pair[1].at - pair[0].at).normalize() * ahead;
        let bare = pair[1].wet_half_width() + ahead + CLEARING;
        let outer = bare + CLEARING;
        for cell in forest.within(layout.cell_at(centre - outer), layout.cell_at(centre + outer)) {
            let kept = ramp(bare, outer, layout.centre_of(cell).distance(centre));
            forest[cell] = (f32::from(forest[cell]) * kept) as u8;
        }
    }
    forest
}
