//! Where a site's relic lies and its drones are posted. Both follow from the site's plan: its inner
//! room, its halls, its yard, its gate and its clearings. The difficulty and the kind of site decide how many.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{DroneKind, roaming::WalkQuery};
use crate::{
    flight::Difficulty,
    worldgen::{RandomStream, Site, SiteKind, World, structures::Room},
};

/// The relic floats this far over its altar, in m.
const RELIC_HEIGHT: f32 = 1.0;
/// The warden stands this far from the relic, toward the door; in m.
const WARDEN_STANDOFF: f32 = 3.2;
/// The longest beat, in m to each side of its middle.
const HALF_BEAT: u32 = 9;
/// Yard posts keep this far from the pad and from the yard's edge, in m.
const PAD_BERTH: f32 = 4.0;
const WALL_BERTH: f32 = 3.0;
/// On the way in from a clearing there is one crawler and then one sentry, to be met alone. They
/// are at least this far from it, in m, so that the sentry does not see a lander there.
const PICKETS: [(DroneKind, u32); 2] = [(DroneKind::Crawler, 42), (DroneKind::Sentry, 72)];
/// No sentry is posted this near any clearing, in m.
const CLEARING_BERTH: f32 = 60.0;
/// The sky is open over a place with nothing within this many metres above it.
const OPEN_SKY: f32 = 40.0;
/// The places that are tried for each post.
const TRIES: u32 = 60;

/// Where one drone is stationed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    pub kind: DroneKind,
    /// It starts on the ground at the first point, facing the second. A sentry goes to and fro.
    pub beat: [Vec3; 2],
}

/// All that defends one site.
#[derive(Clone, Debug, PartialEq)]
pub struct Garrison {
    pub relic: Vec3,
    pub guards: Vec<Post>,
    /// These come down when the relic is taken.
    pub reserves: Vec<Post>,
}

/// How many of each post there are.
struct Strength {
    sentries: u32,
    crawlers: u32,
    reserves: u32,
}

impl Strength {
    fn of(site: SiteKind, difficulty: Difficulty) -> Self {
        let level = u32::from(site == SiteKind::Lair)
            + match difficulty {
                Difficulty::Easy => 0,
                Difficulty::Normal => 1,
                Difficulty::Hard => 3,
            };
        Self { sentries: 2 + level, crawlers: 1 + level, reserves: 2 + 2 * level }
    }
}

impl Garrison {
    /// `None` for a site with no inner room, which is a camp.
    pub fn of(walking: WalkQuery<'_>, site: usize, difficulty: Difficulty) -> Option<Self> {
        let (world, index) = (walking.world, site);
        let (site, structure) = (&world.sites[index], world.structure(index));
        let inner = structure.rooms.iter().find(|room| room.is_inner)?;
        let rng = RandomStream::new(world.recipe.seed, "garrison").branch(index as u64).rng();
        let (mut planner, strength) =
            (Planner { walking, site, rng }, Strength::of(site.kind, difficulty));

        let middle = (inner.min + inner.max).as_vec3().with_y(0.0) / 2.0;
        let altar = planner.floor_at(middle.xz(), inner.min.y as f32 + 2.5);
        let mut guards = vec![planner.warden(altar, inner), planner.at_gate(structure.entrance)];
        let halls = structure.rooms.iter().filter(|room| !room.is_inner);
        guards.extend(
            halls.take(strength.crawlers as usize).filter_map(|hall| planner.in_hall(hall)),
        );
        guards.extend(planner.round_yard(strength.sentries, |_| DroneKind::Sentry));
        guards.extend(planner.round_yard(strength.crawlers, |_| DroneKind::Crawler));
        // The way from one clearing may pass close by the other.
        let is_clear_of_clearings = |post: &Post| {
            let is_far = |from: Site| post.beat[0].xz().distance(from.centre()) > CLEARING_BERTH;
            post.kind != DroneKind::Sentry || clearings(world, index).all(is_far)
        };
        for clearing in clearings(world, index) {
            let picket =
                |(kind, metres)| planner.picket(kind, clearing.centre(), altar.xz(), metres);
            guards.extend(PICKETS.into_iter().filter_map(picket).filter(is_clear_of_clearings));
        }
        let by_turns = |post| if post % 2 == 0 { DroneKind::Sentry } else { DroneKind::Crawler };
        let reserves = planner.round_yard(strength.reserves, by_turns);
        Some(Self { relic: altar + Vec3::Y * RELIC_HEIGHT, guards, reserves })
    }
}

/// Level ground at the ends of a site's paths, beyond its drones' sight, as places to land on.
pub fn clearings(world: &World, site: usize) -> impl Iterator<Item = Site> {
    let ends = world.paths(site).iter().map(|path| path.end());
    ends.map(move |Vec3 { x, y, z }| Site { x, y, z, ..world.sites[site] })
}

/// Finds the posts of one site.
struct Planner<'a> {
    walking: WalkQuery<'a>,
    site: &'a Site,
    rng: Xoshiro256PlusPlus,
}

impl Planner<'_> {
    fn floor_at(&self, at: Vec2, below: f32) -> Vec3 {
        let probe = at.extend(below).xzy();
        probe.with_y(self.walking.ground.firm_floor_under(probe))
    }

    fn warden(&self, altar: Vec3, room: &Room) -> Post {
        let door = room.door.as_vec3() + 0.5;
        let standoff = WARDEN_STANDOFF.min(0.7 * altar.xz().distance(door.xz()));
        let feet = self.floor_at(altar.xz().move_towards(door.xz(), standoff), door.y + 1.0);
        Post { kind: DroneKind::Warden, beat: [feet, door] }
    }

    /// A sentry that goes from the main gate out toward `entrance`.
    fn at_gate(&self, entrance: Vec3) -> Post {
        let (gate, outward) = self.site.exits()[0];
        let feet = self.floor_at(gate - outward, self.site.yard_height() + 1.5);
        let way = (entrance - feet).xz().normalize_or(outward);
        let beat = [feet, self.walking.walk_straight(feet, way, HALF_BEAT)];
        Post { kind: DroneKind::Sentry, beat }
    }

    /// On the first dry, open ground that is at least `metres` along the line between two places.
    fn picket(&self, kind: DroneKind, from: Vec2, to: Vec2, metres: u32) -> Option<Post> {
        let (way, length) = (to - from).normalize_and_length();
        let feet = (metres..(length as u32).min(metres + TRIES)).find_map(|along| {
            let at = (from + way * along as f32).floor() + 0.5;
            self.open_ground(at, self.walking.ground.surface_at(at).top as f32)
        })?;
        Some(self.post(kind, feet, way.perp()))
    }

    /// The ground near this height, if a drone can stand there under the open sky.
    fn open_ground(&self, at: Vec2, height: f32) -> Option<Vec3> {
        let feet = self.walking.foothold(at.extend(height).xzy(), at)?;
        self.walking
            .ground
            .raycast(feet + 0.5 * Vec3::Y, Vec3::Y, OPEN_SKY)
            .is_none()
            .then_some(feet)
    }

    /// A sentry's beat runs both ways `along` a unit vector.
    fn post(&self, kind: DroneKind, feet: Vec3, along: Vec2) -> Post {
        let beat = match kind {
            DroneKind::Sentry => {
                [-along, along].map(|way| self.walking.walk_straight(feet, way, HALF_BEAT))
            }
            DroneKind::Crawler | DroneKind::Warden => [feet, self.site.position()],
        };
        Post { kind, beat }
    }

    fn in_hall(&mut self, room: &Room) -> Option<Post> {
        let (min, max) = (room.min.as_vec3(), room.max.as_vec3());
        let feet = (0..TRIES).find_map(|_| {
            let at = min.xz() + (max - min).xz() * Vec2::from(self.rng.random::<[f32; 2]>());
            self.walking.foothold(min, at.floor() + 0.5).filter(|place| place.y == min.y)
        })?;
        Some(Post { kind: DroneKind::Crawler, beat: [feet, room.door.as_vec3()] })
    }

    /// `count` posts under the open sky, spread evenly round the pad.
    fn round_yard(&mut self, count: u32, kind: impl Fn(u32) -> DroneKind) -> Vec<Post> {
        let start: f32 = self.rng.random();
        let turn = |post: u32| (start + post as f32) / count as f32;
        (0..count).map(|post| self.in_yard(kind(post), turn(post))).collect()
    }

    /// Near this share of a turn round the pad, or else on the pad itself.
    fn in_yard(&mut self, kind: DroneKind, turn: f32) -> Post {
        let (site, extent) = (self.site, self.site.extent());
        let nearest = site.kind.pad_radius() + PAD_BERTH;
        let farthest = (extent.half_width.min(extent.front) as f32 - 2.0 * WALL_BERTH).max(nearest);
        let found = (0..TRIES).find_map(|attempt| {
            let stray = self.rng.random_range(-0.5..0.5) * attempt as f32 / TRIES as f32;
            let out = Vec2::from_angle(TAU * (turn + stray));
            let at = site.centre() + out * self.rng.random_range(nearest..=farthest);
            Some((self.open_ground(at.floor() + 0.5, site.yard_height())?, out.perp()))
        });
        let (feet, along) = found.unwrap_or((site.position(), Vec2::X));
        self.post(kind, feet, along)
    }
}
