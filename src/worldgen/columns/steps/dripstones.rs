//! Pillars, stalactites and stalagmites, which fill some of a cave back in with rock.
//!
//! Each column's share of one grows from that column's own floor and roof, so none can float, and
//! sand and craters treat them as any other rock.

use glam::{FloatExt, Vec2};

use crate::worldgen::{RandomStream, World, columns::chambers, floor, ramp};

/// Each square of these sides holds at most one pillar, or one stalactite, wholly inside it; in m.
const PILLAR_PITCH: f32 = 23.0;
const STALACTITE_PITCH: f32 = 7.0;
/// The least and greatest radius of a pillar's foot, and of a stalactite's root, in m.
const PILLAR_RADII: [f32; 2] = [4.5, 9.0];
const STALACTITE_RADII: [f32; 2] = [1.5, 3.1];
/// A pillar's waist, as a share of its foot.
const WAIST: f32 = 0.25;
/// The longest stalactite, in m and as a share of its chamber's height.
const LONGEST: f32 = 15.0;
const LONGEST_SHARE: f32 = 0.42;
/// A stalagmite's height, as a share of the stalactite that drips on it.
const STALAGMITE_SHARE: f32 = 0.65;
/// Stalactites hang in thickets about this far apart, in m.
const THICKET_SIZE: f32 = 37.0;
/// Wider columns show no pillars, or no stalactites and stalagmites; in m.
const WIDEST_PILLAR_STEP: i32 = 2;
const WIDEST_STALACTITE_STEP: i32 = 1;

/// The formations that one column is part of. Each share runs from 0 at its rim to 1 at its core.
#[derive(Default)]
struct Formations {
    pillar: f32,
    stalactite: f32,
    has_stalagmite: bool,
}

/// What is left of the `hollow` of the column at `at`, which is `step` m wide.
pub fn fill(world: &World, at: Vec2, step: i32, hollow: u128) -> u128 {
    let (stream, amount) = (world.streams.dripstones, world.planet().caves.pillars);
    if hollow == 0 || amount == 0.0 || step > WIDEST_PILLAR_STEP {
        return hollow;
    }
    let mut formations = Formations::default();
    if let Some(pillar) = Spot::over(at, stream, PILLAR_PITCH, PILLAR_RADII)
        && pillar.chance < amount
    {
        formations.pillar = (pillar.inward / (1.0 - WAIST)).min(1.0).powi(3);
    }
    if step <= WIDEST_STALACTITE_STEP
        && let Some(spot) = Spot::over(at, stream.branch(0), STALACTITE_PITCH, STALACTITE_RADII)
    {
        let thicket = ramp(-0.15, 0.3, stream.perlin(spot.centre / THICKET_SIZE));
        let chance = amount * (0.1 + 1.5 * thicket);
        if spot.chance < chance {
            formations.stalactite = spot.inward.powf(1.4) * 0.45.lerp(1.0, spot.bulk);
            formations.has_stalagmite = spot.chance < 0.5 * chance;
        }
    }
    chambers(hollow).fold(0, |left, chamber| {
        let (down, up) = formations.lengths(chamber.len() as f32);
        let (roof, floor) = (chamber.start + down, chamber.end.saturating_sub(up));
        left | u128::MAX.unbounded_shl(roof) & !u128::MAX.unbounded_shl(floor)
    })
}

impl Formations {
    /// How many voxels hang from the roof, and stand on the floor, of a chamber `height` m high.
    fn lengths(&self, height: f32) -> (u32, u32) {
        let pillar = 0.5 * height * self.pillar;
        let hanging = self.stalactite * LONGEST.min(LONGEST_SHARE * height);
        let standing = if self.has_stalagmite { STALAGMITE_SHARE * hanging } else { 0.0 };
        ((pillar.max(hanging) + 0.5) as u32, (pillar.max(standing) + 0.5) as u32)
    }
}

/// A round place for a formation, as one column in it sees it.
struct Spot {
    centre: Vec2,
    /// From 0 at its rim to 1 at its centre.
    inward: f32,
    /// Rolls in 0..1, for whether it is used and for how large it is.
    chance: f32,
    bulk: f32,
}

impl Spot {
    fn over(at: Vec2, stream: RandomStream, pitch: f32, [least, most]: [f32; 2]) -> Option<Self> {
        let square = floor(at / pitch);
        let [chance, bulk, east, south] = stream.rolls(square);
        let radius = least.lerp(most, bulk);
        let corner = square.as_vec2() * pitch + radius;
        // In the middle of a column, so that it comes to a point.
        let centre =
            floor(corner + Vec2::new(east, south) * (pitch - 2.0 * radius)).as_vec2() + 0.5;
        let inward = 1.0 - centre.distance(at) / radius;
        (inward > 0.0).then_some(Self { centre, inward, chance, bulk })
    }
}
