//! What the careful bot does about the drones that it can see. It reacts late and aims a little
//! off, as a player does.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    game::sim::astronaut::Walker,
    raid::{
        DroneKind,
        aiming::Target,
        awareness::Alertness,
        bolt_tool::{BOLT_SPEED, BoltTool},
        gait::FootControls,
        roaming::WalkQuery,
        suit::{FULL_SHIELD, Suit},
    },
};

/// From first seeing a drone to firing, in s, and how far its aim wanders, in radians.
const REACTION_SECONDS: f32 = 0.35;
const AIM_WOBBLE: f32 = 0.025;
/// It lets the tool rest at this heat.
const HOTTEST: f32 = 0.88;
/// It stands and fights a drone within this distance, in m, but for no longer than this, in s.
const FIGHTING_RANGE: f32 = 26.0;
const PATIENCE: f32 = 10.0;
/// It changes the side that it dodges to this often, in s.
const DODGE_SECONDS: f32 = 0.7;
/// It backs away from a crawler within the first distance, and flies over one within the second.
const CRAWLER_DISTANCES: [f32; 2] = [12.0, 4.5];
/// It circles a warden at this distance, in m.
const CIRCLING_DISTANCE: f32 = 2.2;
/// It remembers this many places on its way in, this many metres apart, to fall back along.
const FOOTSTEPS: usize = 40;
const FOOTSTEP_METRES: f32 = 1.0;

/// A drone that is in sight.
pub struct Sighted {
    pub kind: DroneKind,
    pub target: Target,
    pub facing: Vec3,
    pub alertness: Alertness,
    pub charge: Option<f32>,
}

/// All that a decision is made from.
pub struct Encounter<'a> {
    pub walking: WalkQuery<'a>,
    pub walker: &'a Walker,
    pub suit: &'a Suit,
    pub tool: &'a BoltTool,
    pub has_relic: bool,
    /// The unit vector along the route.
    pub onward: Vec2,
    pub drones: Vec<Sighted>,
}

impl Encounter<'_> {
    fn offset(&self, drone: &Sighted) -> Vec3 {
        drone.target.centre - self.walker.shoulders()
    }

    fn is_shielded(&self, drone: &Sighted) -> bool {
        drone.kind.deflects(drone.facing, -self.offset(drone))
    }

    /// A crawler on its way comes first, and a warden behind its shield last.
    fn most_urgent(&self) -> Option<&Sighted> {
        let leisure = |drone: &&Sighted| {
            let weight = match (drone.kind, drone.alertness) {
                _ if self.is_shielded(drone) => 20.0,
                (DroneKind::Crawler, Alertness::Hunting) => 0.4,
                (_, Alertness::Hunting) => 1.0,
                _ => 2.0,
            };
            weight * self.offset(drone).length()
        };
        self.drones.iter().min_by(|a, b| leisure(a).total_cmp(&leisure(b)))
    }

    /// Whether a few steps along `way` are over safe ground.
    fn is_open(&self, way: Vec2) -> bool {
        let feet = self.walker.feet;
        let under = feet.with_y(self.walking.ground.firm_floor_under(feet + 0.5 * Vec3::Y));
        let reached = self.walking.walk_straight(under, way.normalize_or_zero(), 1);
        reached.xz().distance(feet.xz()) > 0.9
    }
}

/// What the bot remembers from tick to tick.
#[derive(Default)]
pub struct Tactics {
    clock: f32,
    /// How long there has been a drone in sight, and how many there were on the last tick.
    engaged_for: f32,
    last_count: usize,
    is_falling_back: bool,
    footsteps: VecDeque<Vec3>,
}

impl Tactics {
    pub fn decide(&mut self, now: &Encounter<'_>, seconds: f32) -> FootControls {
        self.clock += seconds;
        self.engaged_for = match now.drones.len() {
            0 => 0.0,
            count if count < self.last_count => self.engaged_for.min(REACTION_SECONDS),
            _ => self.engaged_for + seconds,
        };
        self.last_count = now.drones.len();
        self.is_falling_back = !now.has_relic
            && now.suit.shield < if self.is_falling_back { 0.9 * FULL_SHIELD } else { 1.0 };

        let urgent = now.most_urgent();
        let ahead = now.onward.extend(0.0).xzy().normalize_or(Vec3::NEG_Z);
        let is_near_crawler = now.drones.iter().any(|drone| {
            let is_near = now.offset(drone).xz().length() < CRAWLER_DISTANCES[1];
            drone.kind == DroneKind::Crawler && (is_near || drone.charge.is_some())
        });
        let is_near_shield = urgent.is_some_and(|drone| {
            now.is_shielded(drone) && now.offset(drone).length() < 2.0 * CIRCLING_DISTANCE
        });
        FootControls {
            travel: self.travel(now, urgent),
            aim: urgent.map_or(ahead, |drone| self.aim_at(now, drone)),
            jump: is_near_crawler || (is_near_shield && !now.has_relic && now.walker.fuel > 0.5),
            fire: urgent.is_some_and(|drone| !now.is_shielded(drone))
                && self.engaged_for >= REACTION_SECONDS
                && now.tool.heat < HOTTEST,
        }
    }

    fn aim_at(&self, now: &Encounter<'_>, drone: &Sighted) -> Vec3 {
        let eye = now.walker.shoulders();
        let wobble = Vec3::new(5.3, 7.1, 3.7).map(|rate| (rate * self.clock).sin()) * AIM_WOBBLE;
        ((drone.target.lead(eye, BOLT_SPEED) - eye).normalize_or_zero() + wobble)
            .normalize_or(Vec3::X)
    }

    fn travel(&mut self, now: &Encounter<'_>, urgent: Option<&Sighted>) -> Vec2 {
        let feet = now.walker.feet;
        let Some(drone) = urgent else {
            self.remember(feet);
            return if self.is_falling_back { Vec2::ZERO } else { now.onward };
        };
        let (toward, distance) = now.offset(drone).xz().normalize_and_length();
        let side = (self.clock / DODGE_SECONDS * std::f32::consts::PI).sin().signum();
        let weaving = now.onward + 0.7 * side * now.onward.perp();
        let choices = match drone.kind {
            _ if now.has_relic => [weaving, now.onward],
            _ if self.is_falling_back && !self.footsteps.is_empty() => return self.retrace(feet),
            _ if self.engaged_for > PATIENCE || distance > FIGHTING_RANGE => [weaving, now.onward],
            DroneKind::Warden if distance > CIRCLING_DISTANCE + 1.0 => [weaving, now.onward],
            DroneKind::Warden => {
                let inward = toward * (0.5 * (distance - CIRCLING_DISTANCE)).clamp(-1.0, 1.0);
                let rearward = -toward.perp().dot(drone.facing.xz()).signum() * toward.perp();
                [rearward + inward, now.onward]
            }
            DroneKind::Crawler if distance < CRAWLER_DISTANCES[0] => {
                [-toward, toward.perp() * side]
            }
            DroneKind::Crawler | DroneKind::Sentry => {
                [side, -side].map(|side| toward.perp() * side)
            }
        };
        self.remember(feet);
        let fallback = if choices[1] == now.onward { now.onward } else { Vec2::ZERO };
        choices.into_iter().find(|&way| now.is_open(way)).unwrap_or(fallback).normalize_or_zero()
    }

    fn remember(&mut self, feet: Vec3) {
        // Coming back to a place forgets the loop since.
        let is_here = |step: &Vec3| step.distance(feet) < FOOTSTEP_METRES;
        match self.footsteps.iter().position(is_here) {
            Some(index) => self.footsteps.truncate(index + 1),
            None => self.footsteps.push_back(feet),
        }
        if self.footsteps.len() > FOOTSTEPS {
            self.footsteps.pop_front();
        }
    }

    fn retrace(&mut self, feet: Vec3) -> Vec2 {
        let is_here = |step: &mut Vec3| step.xz().distance(feet.xz()) < FOOTSTEP_METRES;
        self.footsteps.pop_back_if(is_here);
        self.footsteps.back().map_or(Vec2::ZERO, |&step| (step - feet).xz().normalize_or_zero())
    }
}
