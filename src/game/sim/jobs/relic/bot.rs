//! A bot that does the job `relic` with a player's controls. It knows the way that the HUD shows,
//! and drones only by sight.
//!
//! This file gets it there and back; `tactics.rs` decides what it does about drones.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    tactics::{Encounter, Sighted, Tactics},
    wayfinder::{Way, Wayfinder},
};
use crate::{
    flight::Controls,
    game::sim::{
        GeneratedWorld, Ground,
        actor::{ActorMotion, Hitbox, Player},
        astronaut::{
            Astronaut, AstronautControls, AstronautSuit, AstronautTool, HasRelic, InReach,
            UseButton, Walker,
        },
        drones::{Attack, Drone, DroneAwareness},
        lander::{BotStyle, LanderControls},
    },
    raid::{
        aiming::is_in_sight,
        gait::FootControls,
        roaming::{Route, WalkQuery},
    },
};

/// How often it looks for a new route, in s.
const ROUTE_SECONDS: f32 = 0.4;
/// It is stuck if it gets less than this far in this long; in m and s.
const STUCK_METRES: f32 = 3.0;
const STUCK_SECONDS: f32 = 1.3;
/// It notices drones this far off, in m.
const SIGHT: f32 = 36.0;

/// On a lander whose raid the bot plays.
#[derive(Component)]
pub struct RaidBot {
    style: BotStyle,
    tactics: Tactics,
    route: Route,
    /// Where the route leads, or where it makes straight for if there is none.
    waypoint: Vec3,
    route_age: f32,
    /// Where it last got somewhere, and how long it has been trying since, in s.
    last_progress: Vec3,
    stuck_for: f32,
}

impl RaidBot {
    pub fn new(style: BotStyle) -> Self {
        let (tactics, route, nowhere) = (default(), default(), Vec3::ZERO);
        let (waypoint, last_progress) = (nowhere, nowhere);
        Self {
            style,
            tactics,
            route,
            waypoint,
            route_age: f32::INFINITY,
            last_progress,
            stuck_for: 0.0,
        }
    }

    /// Whether it wants to travel, and for a while has got nowhere.
    fn is_stuck(&mut self, feet: Vec3, travel: Vec2, seconds: f32) -> bool {
        self.stuck_for += seconds;
        if travel == Vec2::ZERO || feet.xz().distance(self.last_progress.xz()) > STUCK_METRES {
            (self.last_progress, self.stuck_for) = (feet, 0.0);
        }
        self.stuck_for > STUCK_SECONDS
    }
}

/// The autopilot lands. The bot then climbs out, or with the relic aboard, climbs away.
pub fn fly(lander: Single<Aboard, (With<Player>, With<RaidBot>)>) {
    let AboardItem { mut controls, mut button, reach, has_relic } = lander.into_inner();
    match has_relic {
        true => controls.0 = Controls { climb: 1.0, ..default() },
        false => button.0 = *reach == InReach::Hatch,
    }
}

/// What the bot works, and reads, in the lander.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Aboard {
    controls: &'static mut LanderControls,
    button: &'static mut UseButton,
    reach: &'static InReach,
    has_relic: Has<HasRelic>,
}

/// What the bot works, and reads, on foot.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct OnFoot {
    controls: &'static mut AstronautControls,
    button: &'static mut UseButton,
    reach: &'static InReach,
    walker: &'static Walker,
    suit: &'static AstronautSuit,
    tool: &'static AstronautTool,
    has_relic: Has<HasRelic>,
}

/// What a drone shows of itself.
#[derive(QueryData)]
pub struct Visible {
    drone: &'static Drone,
    motion: &'static ActorMotion,
    hitbox: &'static Hitbox,
    awareness: &'static DroneAwareness,
    attack: &'static Attack,
}

pub fn go_on_foot(
    mut me: Single<OnFoot, With<Astronaut>>,
    mut bot: Single<&mut RaidBot>,
    drones: Query<Visible>,
    wayfinder: Wayfinder,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    let seconds = time.delta_secs();
    let (feet, eye) = (me.walker.feet, me.walker.shoulders());
    bot.route_age += seconds;
    if bot.route_age > ROUTE_SECONDS {
        let Way { waypoint, corners } = wayfinder.way_from(feet);
        (bot.waypoint, bot.route, bot.route_age) = (waypoint, Route::along(corners), 0.0);
    }
    let direct = (bot.waypoint - feet).xz().normalize_or_zero();
    let onward = bot.route.way_from(feet).unwrap_or(direct);
    me.button.0 = *me.reach == if me.has_relic { InReach::Hatch } else { InReach::Relic };
    if bot.style == BotStyle::Reckless {
        let aim = onward.extend(0.0).xzy().normalize_or(me.controls.aim);
        me.controls.0 = FootControls { travel: onward, aim, ..default() };
        return;
    }

    let is_seen = |it: &VisibleItem| {
        let at = it.motion.current.position;
        at.distance(eye) < SIGHT && is_in_sight(&ground, eye, at)
    };
    let sighted = drones.iter().filter(is_seen).map(|it| Sighted {
        kind: it.drone.kind,
        target: it.hitbox.target(it.motion),
        facing: it.motion.current.rotation * Vec3::NEG_Z,
        alertness: it.awareness.alertness,
        charge: it.attack.charge,
    });
    let encounter = Encounter {
        walking: WalkQuery { world: &world, ground: &ground },
        walker: me.walker,
        suit: me.suit,
        tool: me.tool,
        has_relic: me.has_relic,
        onward,
        drones: sighted.collect(),
    };
    let mut controls = bot.tactics.decide(&encounter, seconds);
    if bot.is_stuck(feet, controls.travel, seconds) {
        // It flies for as long as there is fuel, and edges ever farther round what is in the way.
        controls.jump = me.walker.fuel > if me.walker.is_grounded { 0.9 } else { 0.0 };
        let swerve = bot.stuck_for.sin() * (0.4 * (bot.stuck_for - STUCK_SECONDS)).min(3.0);
        controls.travel = Vec2::from_angle(swerve).rotate(controls.travel);
    }
    me.controls.0 = controls;
}
