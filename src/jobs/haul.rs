//! The job `haul`: the crates, where they stand, what harms one, and what a delivery is worth.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Job, Spot, clock,
    places::start_for,
    spots::{is_within_reach, landing_ground, likely_places},
};
use crate::{
    flight::{
        Motion,
        score::{ScoreCard, ScorePart},
    },
    raid::roaming::WalkQuery,
    worldgen::{RandomStream, World},
};

/// The depot is looked for at these distances from the camp, in m, in turn.
const DISTANCES: [Range<f32>; 3] = [520.0..760.0, 200.0..520.0, 760.0..1100.0];
/// Its crates stand this far apart, in m.
const GAPS: Range<f32> = 15.0..60.0;
/// How many places are tried at each distance, and how many depots are checked for their fuel.
const TRIES: usize = 1200;
const MOST_DEPOTS: usize = 3;
/// A crate shrugs off a blow of the first speed, in m/s, and one of the second smashes it.
const BLOW_SPEEDS: [f32; 2] = [2.6, 12.0];
/// The sling that a crate is lifted by stands this far over its lid, in m.
const SLING_HEIGHT: f32 = 1.1;
/// Full points for time go to a haul that takes this long, in s, besides flying at this many m/s.
const HANDLING_SECONDS: f32 = 36.0;
const BRISK_SPEED: f32 = 26.0;
/// A crate this far from the pad's centre, in m, gets half of the points for accuracy.
const HALVING_MISS: f32 = 9.0;

/// Which of a depot's three crates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrateSize {
    Medium,
    Light,
    Heavy,
}

/// The facts about one size of crate.
pub struct CrateSpec {
    /// With what it pays, for its marker.
    pub label: &'static str,
    pub name: &'static str,
    pub mass: f32,
    /// Half the length of its edges, in m.
    pub half_size: f32,
    /// What the score is multiplied by.
    pub bonus: f32,
}

impl CrateSize {
    /// The autopilot takes the first.
    pub const ALL: [Self; 3] = [Self::Medium, Self::Light, Self::Heavy];

    pub fn spec(self) -> CrateSpec {
        let spec =
            |name, label, mass, half_size, bonus| CrateSpec { label, name, mass, half_size, bonus };
        match self {
            Self::Light => spec("light crate", "light crate (80% score)", 600.0, 0.9, 0.8),
            Self::Medium => spec("medium crate", "medium crate (100% score)", 1400.0, 1.15, 1.0),
            Self::Heavy => spec("heavy crate", "heavy crate (125% score)", 2600.0, 1.45, 1.25),
        }
    }

    /// Where the hook goes, from the crate's centre.
    pub fn eye(self) -> Vec3 {
        Vec3::Y * (self.spec().half_size + SLING_HEIGHT)
    }

    /// The same in the world.
    pub fn eye_of(self, motion: &Motion) -> Vec3 {
        motion.position + motion.rotation * self.eye()
    }
}

/// The damage from a contact that changes a crate's speed by this many m/s. It is smashed at 1.
pub fn blow_damage(speed: f32) -> f32 {
    (speed - BLOW_SPEEDS[0]).max(0.0) / (BLOW_SPEEDS[1] - BLOW_SPEEDS[0])
}

/// Where the crates stand, in the order of [`CrateSize::ALL`].
#[derive(Clone, Debug, PartialEq)]
pub struct Depot {
    pub spots: [Spot; 3],
}

impl Depot {
    pub(super) fn find(walking: WalkQuery<'_>) -> Option<Self> {
        let (world, camp) = (walking.world, walking.world.sites[0]);
        let heaviest = CrateSize::Heavy.spec().mass;
        let can_be_hauled = |depot: &Self| {
            let stops = [depot.spots[0].as_site(world), camp];
            is_within_reach(world, Job::Haul, start_for(world, depot.spots[0]), &stops, heaviest)
        };
        DISTANCES.into_iter().find_map(|distances| {
            let stream = RandomStream::new(world.recipe.seed, "haul");
            // The less climb there is, the more of the fuel goes on the haul itself.
            let cost = |at: &Vec2| {
                (world.rough_height(*at) - camp.y).abs() + 120.0 * stream.rolls(at.as_ivec2())[0]
            };
            let mut places = likely_places(world, camp.centre(), distances);
            places.sort_by_cached_key(|at| cost(at) as u32);
            let depots = places.into_iter().take(TRIES).filter_map(|at| Self::at(walking, at));
            depots.take(MOST_DEPOTS).find(can_be_hauled)
        })
    }

    fn at(walking: WalkQuery<'_>, at: Vec2) -> Option<Self> {
        let mut found = vec![landing_ground(walking, at)?];
        for near in likely_places(walking.world, at, GAPS) {
            if found.len() < 3 && found.iter().all(|it| it.xz().distance(near) >= GAPS.start) {
                found.extend(landing_ground(walking, near));
            }
        }
        let positions: [Vec3; 3] = found.try_into().ok()?;
        let spot =
            |size: CrateSize| Spot { name: size.spec().label, position: positions[size as usize] };
        Some(Self { spots: CrateSize::ALL.map(spot) })
    }

    /// The points for a crate that was set down after `seconds`, `miss` m from the pad's centre.
    pub fn card(
        &self,
        world: &World,
        size: CrateSize,
        damage: f32,
        miss: f32,
        seconds: f32,
    ) -> ScoreCard {
        let distance = self.spots[0].position.distance(world.sites[0].position());
        let slowness = world.planet().flight.gravity.powf(-0.3);
        let CrateSpec { name, bonus, .. } = size.spec();
        let card = ScoreCard::new([
            ScorePart {
                name: "TIME",
                best: 450,
                share: slowness * (HANDLING_SECONDS + distance / BRISK_SPEED) / seconds,
                detail: format!("{} for {distance:.0} m", clock(seconds)),
                advice: "Fly fast on the way, and start to slow down early, so that it swings less.",
            },
            ScorePart {
                name: "CARE",
                best: 300,
                share: 1.0 - damage,
                detail: format!("{:.0}% damaged", 100.0 * damage),
                advice: "A crate that still swings is dented as it meets the pad.",
            },
            ScorePart {
                name: "ACCURACY",
                best: 250,
                share: 1.0 / (1.0 + miss / HALVING_MISS),
                detail: format!("{miss:.1} m from the pad's centre"),
                advice: "Winch in before you set it down: a short rope is easier to aim.",
            },
        ]);
        ScoreCard { bonus: (bonus != 1.0).then(|| (bonus, format!("the {name}"))), ..card }
    }
}
