//! Terrain following: what stands in the craft's way, and the climb or the speed that clears it.
//!
//! It scans a strip as wide as the craft and as long as it needs to stop. Each thing in the strip
//! asks for a climb that tops it in time, and for a speed from which the craft could stop short of
//! it or climb over it. The strictest of each wins.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::landing::windiness;
use crate::flight::{
    Controls, Situation, assisted,
    controls::braking_speed,
    craft::{EARTH_GRAVITY, HEIGHT, PADS, REACH},
};
use crate::{
    voxel::VoxelQuery,
    worldgen::{World, columns::TALLEST_OVERLAY, ramp},
};

/// Drifting more slowly than this, in m/s, the craft may come right down to the ground: in calm
/// air, and in a wind that it must gather speed against.
const STANDSTILL: [f32; 2] = [0.8, 2.2];
/// In a turn, the ground between its path and its stick is scanned at this spacing, in radians.
const FAN_SPACING: f32 = 0.15;
const MOST_STRIPS: f32 = 3.0;
/// Within this many radians of each other, one strip does for both.
const SAME_WAY: f32 = 0.03;
/// A strip is sampled each metre, and from this far off, in m, ever more coarsely.
const FINE_RANGE: f32 = 25.0;
/// The share of gravity that slows a climb which is no longer needed.
const COASTING_SHARE: f32 = 0.75;
/// The height kept over the land once moving, in m, and what each m/s adds to it.
const SKIM_HEIGHT: f32 = 2.0;
const SKIM_HEIGHT_PER_SPEED: f32 = 0.12;
/// The share of its weight that the plan counts on to brake with.
const BRAKING_SHARE: f32 = 0.35;
/// Under a ceiling it counts on this share instead, and climbs only what even the second share, or
/// this many m/s², could not stop it short of.
const RACING_SHARES: [f32; 2] = [0.6, 0.9];
const HARDEST_BRAKING: f32 = 7.0;
/// It still follows the land up by this much at a time, in m, when it is over that ceiling.
const LEAST_RISE: f32 = 3.0;
/// How long the craft takes to lean or to start climbing, in s.
const LAG: f32 = 1.2;
/// The most speed that the craft gathers in that time, in m/s.
const SPEED_GAIN: f32 = 9.0;
/// The rate of climb that the plan counts on at 1 g, in m/s.
const CLIMB_RATE: f32 = 14.0;
/// The share of its rate of climb that it counts on for what is still far off.
const LATE_CLIMB_SHARE: f32 = 0.6;
/// It makes up a shortfall of height over about this long, in s.
const CLOSING_SECONDS: f32 = 1.0;
/// How far a pad hangs below its usual place when the craft leans hard, in m.
const PAD_DIP: f32 = 1.5;
/// The gap that it stops short of a wall by, in m.
const BERTH: f32 = 1.5;
/// A roof that is higher over the craft than this, in m, is no concern.
const HIGHEST_ROOF: f32 = 25.0;

/// What Assisted must allow for, beyond the ground straight below. `None` sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lookout {
    /// The slowest climb that clears the land ahead, in m/s. Below zero, it is a descent.
    pub least_climb: Option<f32>,
    /// The most that is safe in the direction of the stick, in m/s.
    pub top_speed: Option<f32>,
    /// From the top of the craft up to a roof, in m.
    pub headroom: Option<f32>,
}

impl Lookout {
    pub fn new(world: &World, ground: &VoxelQuery, controls: &Controls, now: &Situation) -> Self {
        let headroom = headroom(world, ground, now);
        let (moving, asked) =
            (now.motion.velocity.xz(), assisted::asked_velocity(controls, now).xz());
        let scanner = Scanner { world, ground, now, headroom };
        let along_stick = asked.try_normalize().map(|way| scanner.scan(way, asked.length()));
        let is_moving = moving.length() > STANDSTILL[0].lerp(STANDSTILL[1], windiness(now));
        let turn = along_stick.map_or(0.0, |_| moving.angle_to(asked));
        let strips = match along_stick {
            _ if !is_moving => 0.0,
            Some(_) if turn.abs() < SAME_WAY => 0.0,
            Some(_) => (turn.abs() / FAN_SPACING).ceil().min(MOST_STRIPS),
            None => 1.0,
        };
        let along_path = (0..strips as u8).map(|strip| {
            let way = Vec2::from_angle(turn * f32::from(strip) / strips).rotate(moving.normalize());
            scanner.scan(way, 0.0)
        });
        Self {
            least_climb: along_path.chain(along_stick).map(|ask| ask.climb).reduce(f32::max),
            top_speed: along_stick.map(|ask| ask.speed),
            headroom,
        }
    }
}

/// The room between the top of the craft and the lowest roof over it, if there is one.
pub fn headroom(world: &World, ground: &VoxelQuery, now: &Situation) -> Option<f32> {
    let (position, top) = (now.motion.position, now.motion.feet() + HEIGHT);
    if is_in_open_sky(world, position) {
        return None;
    }
    let shoulders = PADS.map(|pad| 0.5 * pad.with_y(0.0)).into_iter().chain([Vec3::ZERO]);
    let roofs = shoulders.filter_map(|aside| ground.roof_over(position + aside, HIGHEST_ROOF));
    roofs.reduce(f32::min).map(|roof| roof - top)
}

/// Whether a point is above all that could stand there. Asking costs no voxels.
pub fn is_in_open_sky(world: &World, point: Vec3) -> bool {
    point.y > world.rough_height(point.xz()) + TALLEST_OVERLAY
}

/// What one strip of land asks of the craft, in m/s.
#[derive(Clone, Copy)]
struct Ask {
    climb: f32,
    speed: f32,
}

impl Ask {
    /// What open sky asks.
    const NOTHING: Self = Self { climb: f32::MIN, speed: f32::MAX };
}

/// Scans strips of land from where the craft is.
struct Scanner<'a> {
    world: &'a World,
    ground: &'a VoxelQuery,
    now: &'a Situation,
    headroom: Option<f32>,
}

/// How the craft is going along one strip, in m/s.
#[derive(Clone, Copy)]
struct Pace {
    now: f32,
    /// What it may have gathered by the time that it can react.
    soon: f32,
}

impl Scanner<'_> {
    /// `asked` is the speed that the stick asks for along `way`.
    fn scan(&self, way: Vec2, asked: f32) -> Ask {
        let motion = self.now.motion;
        let now = motion.velocity.xz().dot(way).max(0.0);
        let pace = Pace { now, soon: now.max(asked.min(now + SPEED_GAIN)).max(STANDSTILL[0]) };
        let reach = REACH + BERTH + pace.soon * (2.0 * LAG + pace.soon / (2.0 * self.braking()));
        let gap = (SKIM_HEIGHT + SKIM_HEIGHT_PER_SPEED * pace.soon)
            * ramp(0.0, 3.0, pace.soon.max(asked));
        // A dive goes on for this far before it can be stopped.
        let dive = motion.velocity.y.min(0.0).powi(2) / self.now.braking();
        let feet = motion.feet() - self.now.sling.drop - dive;
        let (mut ask, mut distance) = (Ask::NOTHING, -REACH);
        while distance < reach {
            let (rise, room) =
                (self.top_across(way, distance) - feet, (distance - REACH - BERTH).max(0.0));
            if self.can_climb(rise) && (self.is_under_ceiling(rise) || !self.can_stop(room, pace)) {
                ask.climb = ask.climb.max(self.climb_for(rise + gap, room, pace));
            }
            if rise + PAD_DIP > 0.0 && distance > REACH {
                ask.speed = ask.speed.min(self.speed_for(rise, room, pace));
            }
            distance += (distance / FINE_RANGE).max(1.0);
        }
        ask
    }

    /// The climb to ask for now, in order to be `rise` m higher within `room` m.
    fn climb_for(&self, rise: f32, room: f32, pace: Pace) -> f32 {
        // It climbs as late as it safely can, to stay close to the land.
        let later = (room / pace.soon - LAG).max(0.0) * LATE_CLIMB_SHARE * self.climb_rate();
        // Any faster than it could coast up to the top from, it would shoot far above.
        let coasting = (2.0 * COASTING_SHARE * self.now.gravity * rise.max(0.0)).sqrt();
        ((rise - later) / CLOSING_SECONDS).min(coasting)
    }

    /// The speed from which it could stop within `room` m, or else climb `rise` m.
    fn speed_for(&self, rise: f32, room: f32, pace: Pace) -> f32 {
        // What it is doing now goes on for a moment, whatever it is asked.
        let left = (room - 0.5 * LAG * pace.now).max(0.0);
        let to_stop = braking_speed(left, self.braking(), 0.5 / LAG);
        let seconds_up = LAG + (rise + PAD_DIP * ramp(-PAD_DIP, 0.0, rise)) / self.climb_rate();
        let will_climb = self.can_climb(rise) && self.is_under_ceiling(rise);
        if will_climb { to_stop.max(left / seconds_up) } else { to_stop }
    }

    fn can_climb(&self, rise: f32) -> bool {
        self.headroom.is_none_or(|headroom| headroom > rise)
    }

    fn braking(&self) -> f32 {
        self.now.ceiling.map_or(BRAKING_SHARE, |_| RACING_SHARES[0]) * self.now.gravity
    }

    fn is_under_ceiling(&self, rise: f32) -> bool {
        self.now
            .ceiling
            .is_none_or(|ceiling| rise < (ceiling - self.now.motion.feet()).max(LEAST_RISE))
    }

    /// Whether the hardest braking would stop it within `room` m.
    fn can_stop(&self, room: f32, pace: Pace) -> bool {
        let braking = (RACING_SHARES[1] * self.now.gravity).min(HARDEST_BRAKING);
        pace.now * (0.4 * LAG + pace.now / (2.0 * braking)) <= room
    }

    fn climb_rate(&self) -> f32 {
        (CLIMB_RATE * (self.now.gravity / EARTH_GRAVITY).sqrt()).min(LAG * self.now.braking())
    }

    /// The highest thing to clear, on a line across the strip.
    fn top_across(&self, way: Vec2, distance: f32) -> f32 {
        let (feet, middle) =
            (self.now.motion.feet(), self.now.motion.position.xz() + way * distance);
        if is_in_open_sky(self.world, middle.extend(feet).xzy()) {
            return f32::MIN;
        }
        let mut column_at = self.ground.column_reader();
        let tops = (-4..=4_i8).map(|lane| {
            let at = middle + way.perp() * f32::from(lane) * (REACH / 4.0);
            column_at(at.floor().as_ivec2()).top_to_clear(feet as i32, (feet + HEIGHT) as i32)
        });
        tops.max().unwrap_or(i32::MIN) as f32
    }
}
