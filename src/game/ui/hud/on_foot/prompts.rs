//! The line at the top of the screen on foot: a danger, or else what can be used here, a lesson that
//! is still to be learned, or the goal.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_egui::{EguiContexts, egui::RichText};

use crate::{
    game::{
        sim::{
            ActorMotion, AstronautSuit, AstronautTool, Attack, BLAST_RADIUS, Drone, DroneAwareness,
            GeneratedWorld, Ground, HEAD_START_SECONDS, HasRelic, InReach, Player, Relic, Walker,
        },
        ui::{
            hud::{
                projection::ScreenProjection,
                prompts::{loud, show_line},
            },
            input::{BindingHints, Control},
            widgets::theme,
        },
    },
    planet::LiquidKind,
    raid::{DroneKind, aiming::is_in_sight, awareness::Alertness, gait::SWIMMING_DEPTH},
};

/// Running is learned after this many seconds of it, and the jetpack after this many.
const RUNNING_LESSON: f32 = 2.0;
const JETPACK_LESSON: f32 = 0.4;
/// The dots are explained until there has been this much running, in s.
const TRAIL_LESSON: f32 = 5.0;
/// The arrows that point to drones are explained for this long, in s.
const ARROW_LESSON: f32 = 3.0;
/// A drone is spoken of within this distance, in m.
const NEAR_DRONE: f32 = 40.0;

/// What the player has shown that they can do, since the game was started.
#[derive(Default)]
pub struct Lessons {
    seconds_run: f32,
    seconds_flown: f32,
    has_fired: bool,
    /// For how long there has been an arrow to explain, and the relic has been carried.
    seconds_flanked: f32,
    seconds_laden: f32,
}

/// What the prompts depend on, of the astronaut.
#[derive(QueryData)]
pub struct AstronautStatus {
    walker: &'static Walker,
    suit: &'static AstronautSuit,
    tool: &'static AstronautTool,
    reach: &'static InReach,
    has_relic: Has<HasRelic>,
}

/// All round the astronaut that a prompt can speak of.
#[derive(SystemParam)]
pub struct Nearby<'w, 's> {
    drones: Query<
        'w,
        's,
        (&'static Drone, &'static ActorMotion, &'static DroneAwareness, &'static Attack),
    >,
    relics: Query<'w, 's, (), With<Relic>>,
    projection: ScreenProjection<'w, 's>,
    world: Res<'w, GeneratedWorld>,
    ground: Res<'w, Ground>,
}

impl Nearby<'_, '_> {
    fn danger(&self, player: &AstronautStatusItem, hints: &BindingHints) -> Option<String> {
        let (walker, jump) = (player.walker, hints.of(Control::Jump));
        let is_by_lit_crawler = self.drones.iter().any(|(drone, motion, _, attack)| {
            let is_near = motion.current.position.distance(walker.feet) < BLAST_RADIUS;
            drone.kind == DroneKind::Crawler && attack.charge.is_some() && is_near
        });
        let is_seen = self.drones.iter().any(|(_, _, it, _)| it.is_engaged());
        if walker.depth > 0.0 && self.world.planet().liquid.kind == LiquidKind::Lava {
            Some(format!("LAVA: FLY OUT  ·  {jump}"))
        } else if is_by_lit_crawler {
            Some(format!("CRAWLER: GET AWAY, OR FLY WITH {jump}"))
        } else {
            (player.suit.shield == 0.0 && is_seen).then(|| "SHIELD DOWN: GET OUT OF SIGHT".into())
        }
    }

    fn is_on_screen(&self, at: Vec3) -> bool {
        let clip = self.projection.clip(at);
        clip.xy().abs().max_element() < clip.w
    }

    /// Whether a drone has the player in its sights from off the screen.
    fn is_flanked(&self) -> bool {
        self.drones.iter().any(|(_, motion, it, _)| {
            it.is_engaged() && !self.is_on_screen(motion.current.position)
        })
    }

    /// The nearest drone that is on the screen and in sight: its kind, whether it is hunting, and
    /// whether its shield is in the way.
    fn drone_in_view(&self, eye: Vec3) -> Option<(DroneKind, bool, bool)> {
        let distance = |motion: &ActorMotion| motion.current.position.distance(eye);
        let in_view = self.drones.iter().filter(|(_, motion, ..)| {
            let at = motion.current.position;
            distance(motion) < NEAR_DRONE
                && self.is_on_screen(at)
                && is_in_sight(&self.ground, eye, at)
        });
        let (drone, motion, awareness, _) =
            in_view.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        let (facing, toward) =
            (motion.current.rotation * Vec3::NEG_Z, eye - motion.current.position);
        Some((
            drone.kind,
            awareness.alertness == Alertness::Hunting,
            drone.kind.deflects(facing, toward),
        ))
    }
}

pub fn show_prompt(
    mut contexts: EguiContexts,
    player: Single<AstronautStatus, With<Player>>,
    nearby: Nearby,
    hints: BindingHints,
    mut lessons: Local<Lessons>,
    time: Res<Time>,
) -> Result {
    let walker = player.walker;
    lessons.seconds_run += time.delta_secs() * f32::from(walker.velocity.xz().length() > 2.0);
    lessons.seconds_flown += time.delta_secs() * f32::from(walker.is_jetting);
    lessons.seconds_laden =
        if player.has_relic { lessons.seconds_laden + time.delta_secs() } else { 0.0 };
    lessons.seconds_flanked += time.delta_secs() * f32::from(nearby.is_flanked());
    lessons.has_fired |= player.tool.heat > 0.0;
    let line: Option<RichText> = match nearby.danger(&player, &hints) {
        Some(danger) => Some(loud(&danger, theme::WARNING)),
        None if walker.turning_back > 0.0 => {
            Some(loud("EDGE OF THE WORLD: TURNING BACK", theme::ACCENT))
        }
        None if player.has_relic && lessons.seconds_laden < HEAD_START_SECONDS => {
            Some(loud("ALARM! THEIR WEAPONS ARE JAMMED: RUN", theme::ACCENT))
        }
        None => advice(&player, &nearby, &lessons, &hints).map(Into::into),
    };
    if let Some(line) = line {
        show_line(contexts.ctx_mut()?, line);
    }
    Ok(())
}

fn advice(
    player: &AstronautStatusItem,
    nearby: &Nearby,
    lessons: &Lessons,
    hints: &BindingHints,
) -> Option<String> {
    let [jump, fire, to_use] = [Control::Jump, Control::Fire, Control::Use].map(|it| hints.of(it));
    let has_relic_to_fetch = !nearby.relics.is_empty();
    Some(match (player.reach, nearby.drone_in_view(player.walker.shoulders())) {
        (InReach::Relic, _) => format!("{to_use} takes the relic, and wakes every drone"),
        (InReach::Hatch, _) if player.has_relic => format!("{to_use} climbs in"),
        _ if nearby.is_flanked() && lessons.seconds_flanked < ARROW_LESSON => {
            "A red arrow points to a drone that is after you".into()
        }
        (_, Some((DroneKind::Sentry, ..))) if player.has_relic => {
            "Zigzag: sentries fire at where you are going".into()
        }
        _ if player.has_relic => {
            "Fight your way back to the lander. Your shield recharges out of sight".into()
        }
        _ if player.walker.depth >= SWIMMING_DEPTH => format!("Hold {jump} to swim up"),
        _ if lessons.seconds_run < RUNNING_LESSON => match hints.is_stick(Control::Forward) {
            true => "One stick runs, and the other looks".into(),
            false => format!("{} runs, and the mouse looks", hints.movement_keys()),
        },
        (_, Some((.., true))) => {
            format!("The warden's shield stops your bolts: run or fly ({jump}) behind it")
        }
        (_, Some((DroneKind::Crawler, ..))) => {
            format!("A crawler explodes: shoot it from afar with {fire}")
        }
        (_, Some((DroneKind::Sentry, true, _))) => "Sidestep as it fires, and shoot back".into(),
        (_, Some((DroneKind::Sentry, ..))) => {
            format!("A sentry sees only in its cone: slip past, or shoot with {fire}")
        }
        (_, Some((DroneKind::Warden, ..))) => format!("You are past its shield: shoot with {fire}"),
        _ if has_relic_to_fetch && lessons.seconds_run < TRAIL_LESSON => {
            "The dots lead to the relic".into()
        }
        _ if lessons.seconds_flown < JETPACK_LESSON => {
            format!("Hold {jump} to fly. The jetpack refills on the ground")
        }
        _ if has_relic_to_fetch => {
            "Follow the dots, or fly over walls to find your own way in".into()
        }
        _ if !lessons.has_fired => format!("{fire} fires"),
        (InReach::Hatch, _) => format!("{to_use} climbs in"),
        (InReach::Nothing, _) => return None,
    })
}
