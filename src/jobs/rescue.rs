//! The job `rescue`: where people are stranded, how they get to a lander, and what it is worth.

use std::{f32::consts::TAU, ops::Range};

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::{
    Job, Spot, clock,
    places::start_for,
    spots::{is_within_reach, landing_ground, likely_places},
};
use crate::{
    flight::{
        Limits, Motion,
        score::{ScoreCard, ScorePart, softness},
    },
    planet::LiquidKind,
    raid::{footing::liquid_depth, roaming::WalkQuery},
    voxel::navmesh::Navmesh,
    worldgen::{RandomStream, World},
};

pub const PEOPLE: usize = 3;
/// What each adds to the craft, in kg.
pub const PERSON_MASS: f32 = 130.0;
/// People set out for a lander that is this near, and board it from this near its centre; in m.
pub const WALKING_RANGE: f32 = 75.0;
pub const BOARDING_RANGE: f32 = 3.5;
/// How fast they go, in m/s: sound, and hurt.
const PACES: [f32; 2] = [6.0, 3.0];
/// They are looked for at these distances from the camp, in m, in turn.
const DISTANCES: [Range<f32>; 3] = [130.0..340.0, 90.0..640.0, 500.0..1000.0];
/// No two are nearer together than this, in m.
const LEAST_GAP: f32 = 110.0;
/// Each stands this far from safe ground to land on, in m.
const WALKS: Range<f32> = 16.0..36.0;
/// A metre of climb from the camp counts as this many of distance.
const CLIMB_COST: f32 = 2.5;
/// How many places are tried for each kind of refuge.
const TRIES: usize = 160;
/// A lander within this distance of someone's landing spot, in m, can be reached by way of it.
const NEAR_SPOT: f32 = 9.0;
/// Full points go to a pilot who takes this long for each stop, in s, and flies at this many m/s.
const STOP_SECONDS: f32 = 17.0;
const BRISK_SPEED: f32 = 24.0;

/// The kind of place that someone is stranded in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refuge {
    CaveFloor,
    Sandbar,
    Ledge,
    Clearing,
}

impl Refuge {
    /// For a marker, after the word for the person.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::CaveFloor => " in a cave",
            Self::Sandbar => " on a sandbar",
            Self::Ledge => " on a ledge",
            Self::Clearing => "",
        }
    }

    /// Whether the grid hints at one within a walk of `at`.
    fn is_likely(self, world: &World, at: Vec2) -> bool {
        let height = world.rough_height(at);
        let mut rises = bearings().map(|way| world.rough_height(at + WALKS.end * way) - height);
        match self {
            Self::CaveFloor => world.planet().caves.amount > 0.0 && rises.any(|rise| rise > 14.0),
            Self::Sandbar => {
                world.planet().liquid.kind == LiquidKind::Water
                    && WALKS.contains(&world.terrain.shore.distance[world.layout.cell_at(at)])
            }
            Self::Ledge => rises.any(|rise| rise < -14.0),
            Self::Clearing => true,
        }
    }

    /// Whether someone at `feet`, who came there along `way`, is in one.
    fn holds(self, walking: WalkQuery<'_>, feet: Vec3, way: Vec2) -> bool {
        let ahead = walking.ground.surface_at(feet.xz() + 5.0 * way);
        match self {
            Self::CaveFloor => feet.y + 3.0 < walking.ground.surface_at(feet.xz()).top as f32,
            Self::Sandbar => ahead.level.is_some_and(|level| feet.y - (level as f32) < 2.5),
            Self::Ledge => feet.y - ahead.surface() as f32 > 5.0,
            Self::Clearing => walking.ground.raycast(feet + Vec3::Y, Vec3::Y, 40.0).is_none(),
        }
    }
}

fn bearings() -> impl Iterator<Item = Vec2> {
    (0..12_u8).map(|turn| Vec2::from_angle(TAU * f32::from(turn) / 12.0))
}

/// Someone who waits to be rescued.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    pub refuge: Refuge,
    pub feet: Vec3,
    /// Safe ground that they can walk to.
    pub landing: Spot,
    /// One of them is hurt: slow, and the most urgent.
    pub is_hurt: bool,
}

impl Person {
    /// In m/s.
    pub fn pace(&self) -> f32 {
        PACES[usize::from(self.is_hurt)]
    }

    /// Someone in such a refuge, as long a walk as may be from a landing at `at`.
    fn near(walking: WalkQuery<'_>, refuge: Refuge, at: Vec2) -> Option<Self> {
        let landing = Spot { name: "safe ground", position: landing_ground(walking, at)? };
        let from = landing.position.with_y(walking.ground.firm_floor_under(landing.position));
        let stand = |way: Vec2| {
            let (mut feet, mut found) = (from, None);
            for _ in 0..WALKS.end as u32 {
                feet = walking.walk_straight(feet, way, 1);
                let is_fit = feet.xz().distance(at) >= WALKS.start
                    && liquid_depth(walking.ground, feet) == 0.0
                    && refuge.holds(walking, feet, way);
                found = if is_fit { Some(feet) } else { found };
            }
            found.filter(|&feet| can_walk_straight(walking, feet, at, 1.0))
        };
        let stands = bearings().filter_map(stand);
        // The more uneven the walk, the worse the ground is to land on by them.
        let feet = stands.max_by(|a, b| (a.y - from.y).abs().total_cmp(&(b.y - from.y).abs()))?;
        Some(Self { refuge, feet, landing, is_hurt: false })
    }

    /// The corners of a walk from `feet` to a lander whose pads are at `parked`, if there is one.
    pub fn way_to(
        &self,
        walking: WalkQuery<'_>,
        navmesh: Option<&Navmesh>,
        feet: Vec3,
        parked: Vec3,
    ) -> Option<Vec<Vec3>> {
        let landing = self.landing.position;
        let is_level = (parked.y - landing.y).abs() < NEAR_SPOT;
        if can_walk_straight(walking, feet, parked.xz(), BOARDING_RANGE - 1.0) && is_level {
            return Some(vec![feet, parked]);
        }
        let by_landing = parked.distance(landing) < NEAR_SPOT
            && can_walk_straight(walking, feet, landing.xz(), 1.0);
        if by_landing {
            return Some(vec![feet, landing, parked]);
        }
        navmesh?.path(feet, navmesh?.nearest(parked, BOARDING_RANGE - 1.0)?)
    }
}

fn can_walk_straight(walking: WalkQuery<'_>, feet: Vec3, to: Vec2, within: f32) -> bool {
    let (way, distance) = (to - feet.xz()).normalize_and_length();
    let metres = (distance - within).max(0.0).ceil() as u32;
    walking.walk_straight(feet, way, metres).xz().distance(to) <= within + 0.01
}

/// The people of one rescue, in the order of the shortest flight that ends at the camp.
#[derive(Clone, Debug, PartialEq)]
pub struct Stranding {
    pub people: [Person; PEOPLE],
}

impl Stranding {
    pub(super) fn find(walking: WalkQuery<'_>) -> Option<Self> {
        let world = walking.world;
        DISTANCES.into_iter().filter_map(|distances| Self::at(walking, distances)).find(|found| {
            let landings = found.people.iter().map(|person| person.landing.as_site(world));
            let stops: Vec<_> = landings.chain([world.sites[0]]).collect();
            let start = start_for(world, found.people[0].landing);
            is_within_reach(world, Job::Rescue, start, &stops, 0.0)
        })
    }

    /// The rarest refuges come first, and clearings make up the number.
    fn at(walking: WalkQuery<'_>, distances: Range<f32>) -> Option<Self> {
        use Refuge::*;
        let (world, camp) = (walking.world, walking.world.sites[0].position());
        let mut rng = RandomStream::new(world.recipe.seed, "rescue").rng();
        let mut cost = |at: Vec2| {
            let climb = (world.rough_height(at) - camp.y).abs();
            (at.distance(camp.xz()) + CLIMB_COST * climb) * rng.random_range(1.0..1.6)
        };
        let likely = likely_places(world, camp.xz(), distances);
        let mut places: Vec<_> = likely.into_iter().map(|at| (cost(at), at)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut people: Vec<Person> = Vec::new();
        for refuge in [CaveFloor, Sandbar, Ledge, Clearing, Clearing, Clearing] {
            let is_apart = |at: Vec2| people.iter().all(|it| it.feet.xz().distance(at) > LEAST_GAP);
            let tries =
                places.iter().filter(|&&(_, at)| is_apart(at) && refuge.is_likely(world, at));
            let most = if refuge == Clearing { 10 * TRIES } else { TRIES };
            let found = tries.take(most).find_map(|&(_, at)| Person::near(walking, refuge, at));
            people.extend(found);
            if people.len() == PEOPLE {
                break;
            }
        }
        let mut people: [Person; PEOPLE] = people.try_into().ok()?;
        people[rng.random_range(0..PEOPLE)].is_hurt = true;
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let tours = orders.map(|order| Self { people: order.map(|index| people[index]) });
        tours.into_iter().min_by(|a, b| a.length(camp).total_cmp(&b.length(camp)))
    }

    /// From the first person by way of the others to the camp, in m.
    fn length(&self, camp: Vec3) -> f32 {
        let stops = self.people.iter().map(|person| person.landing.position);
        stops.clone().zip(stops.skip(1).chain([camp])).map(|(from, to)| from.distance(to)).sum()
    }

    /// The points for a rescue that ended after `seconds`. `hurt_wait` is how long the one who is
    /// hurt waited, and `hardest` the hardest touchdown.
    pub fn card(
        &self,
        world: &World,
        seconds: f32,
        hurt_wait: f32,
        hardest: &Motion,
        limits: Limits,
    ) -> ScoreCard {
        let flying = self.length(world.sites[0].position()) / BRISK_SPEED;
        // Under weak gravity, every stop and start takes longer.
        let slowness = world.planet().flight.gravity.powf(-0.3);
        let brisk = slowness * (flying + STOP_SECONDS * (PEOPLE + 1) as f32);
        ScoreCard::new([
            ScorePart {
                name: "TIME",
                best: 500,
                share: brisk / seconds,
                detail: format!("{} to the camp", clock(seconds)),
                advice: "Land right by them, if the ground allows: their walk is your time.",
            },
            ScorePart {
                name: "URGENCY",
                best: 300,
                share: (0.4 * brisk / hurt_wait).sqrt(),
                detail: format!("the hurt one waited {}", clock(hurt_wait)),
                advice: "Fetch the one who is hurt first, even if the way round is longer.",
            },
            softness(200, hardest, limits),
        ])
    }
}
