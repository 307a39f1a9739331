//! A bot that does the job `relic` with a player's controls. It knows the map, which is the site's
//! path and the navmesh, and the two places that the HUD marks. Drones it knows only by sight.
//!
//! This file gets it there and back; `tactics.rs` decides what it does about drones.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Relic, hover_after_escape,
    tactics::{Encounter, Sighted, Tactics},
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
        lander::{BotStyle, Lander, LanderControls, fly_autopilots},
        navigation::Navigation,
        tick::TickSystems,
    },
    raid::{
        aiming::is_in_sight,
        gait::FootControls,
        roaming::{Route, WalkQuery},
    },
    worldgen,
};

/// How often it looks for a new route, in s.
const ROUTE_SECONDS: f32 = 0.4;
/// It takes one in this many of a path's points as a waypoint.
const WAYPOINT_STRIDE: usize = 8;
/// It is stuck if it gets less than this far in this long; in m and s.
const STUCK_METRES: f32 = 1.0;
const STUCK_SECONDS: f32 = 1.0;
/// It notices drones this far off, in m.
const SIGHT: f32 = 36.0;

pub fn plugin(app: &mut App) {
    let systems = (fly, go_on_foot).chain().after(fly_autopilots).before(hover_after_escape);
    app.add_systems(FixedUpdate, systems.in_set(TickSystems::Steer));
}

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

    /// Takes a route to the last of `waypoints` that the navmesh has a way to. With none, it makes
    /// for the one after the nearest.
    fn find_route(&mut self, navigation: &Navigation, feet: Vec3, waypoints: &[Vec3]) {
        let distance = |index: &usize| waypoints[*index].distance(feet);
        let nearest = (0..waypoints.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let next = nearest.map_or(0, |index| (index + 1).min(waypoints.len() - 1));
        let mut onward = waypoints[next..].iter().rev();
        let found = onward.find_map(|&to| Some((to, Route::along(navigation.path(feet, to)?))));
        (self.waypoint, self.route) = found.unwrap_or((waypoints[next], default()));
        self.route_age = 0.0;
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
fn fly(lander: Single<Aboard, (With<Player>, With<RaidBot>)>) {
    let AboardItem { mut controls, mut button, reach, has_relic } = lander.into_inner();
    match has_relic {
        true => controls.0 = Controls { climb: 1.0, ..default() },
        false => button.0 = *reach == InReach::Hatch,
    }
}

/// What the bot works, and reads, in the lander.
#[derive(QueryData)]
#[query_data(mutable)]
struct Aboard {
    controls: &'static mut LanderControls,
    button: &'static mut UseButton,
    reach: &'static InReach,
    has_relic: Has<HasRelic>,
}

/// What the bot works, and reads, on foot.
#[derive(QueryData)]
#[query_data(mutable)]
struct OnFoot {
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
struct Visible {
    drone: &'static Drone,
    motion: &'static ActorMotion,
    hitbox: &'static Hitbox,
    awareness: &'static DroneAwareness,
    attack: &'static Attack,
}

#[expect(clippy::too_many_arguments, reason = "these are all that the bot knows")]
fn go_on_foot(
    mut me: Single<OnFoot, With<Astronaut>>,
    lander: Single<(&mut RaidBot, &Lander, &ActorMotion)>,
    relics: Query<&ActorMotion, With<Relic>>,
    drones: Query<Visible>,
    navigation: Res<Navigation>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    let ((mut bot, lander, parked), seconds) = (lander.into_inner(), time.delta_secs());
    let (feet, eye) = (me.walker.feet, me.walker.shoulders());
    bot.route_age += seconds;
    if bot.route_age > ROUTE_SECONDS {
        let relic = relics.iter().next().map(|relic| relic.current.position - Vec3::Y);
        let parked = parked.current.position.with_y(parked.current.feet());
        bot.find_route(&navigation, feet, &waypoints(&world, lander.target, parked, relic));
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

/// From the lander along the site's main path to the relic or, once that is taken, back again.
fn waypoints(world: &worldgen::World, site: usize, parked: Vec3, relic: Option<Vec3>) -> Vec<Vec3> {
    let path = world.paths(site).first().into_iter();
    let outward = path.flat_map(|path| path.points.iter().copied().step_by(WAYPOINT_STRIDE));
    let mut waypoints: Vec<_> = [world.sites[site].position()].into_iter().chain(outward).collect();
    waypoints.push(parked);
    if let Some(relic) = relic {
        waypoints.reverse();
        waypoints.push(relic);
    }
    waypoints
}
