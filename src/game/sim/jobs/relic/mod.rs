//! The job `relic`: land where you choose, go in on foot, take the relic, get back, and climb to
//! the jump height. A landing ends nothing here.

pub(super) mod bot;
mod requests;
mod tactics;
mod wayfinder;

use bevy::{ecs::query::QueryData, prelude::*};

pub use bot::RaidBot;
pub use requests::RaidRequest;
pub use wayfinder::Wayfinder;

use super::verdict::{Judged, Verdict};
use crate::{
    flight::{Motion, ending::Ending},
    game::sim::{
        GeneratedWorld, Ground,
        actor::{ActorMotion, Hitbox, Player},
        astronaut::{
            Astronaut, AstronautSuit, Dead, HasRelic, InReach, UseButton, Walker, use_hatches,
        },
        drones::{Drone, drone},
        fight::{FightEvent, FightEventKind},
        lander::{Engine, FlightRecord, Instruments, Lander},
        phase::Phase,
        tick::TickSystems,
    },
    raid::{
        DroneKind,
        aiming::is_in_sight,
        garrison::{Garrison, Post},
        roaming::WalkQuery,
        score::Tally,
        suit::FULL_SHIELD,
    },
};

/// With the relic aboard, the job is done this high above the ground, in m.
pub const JUMP_HEIGHT: f32 = 100.0;
/// The relic can be taken from this far off, in m.
const RELIC_REACH: f32 = 2.8;
/// What it adds to a lander, in kg.
const RELIC_MASS: f32 = 700.0;
/// Reserves start this high over their posts, in m.
const RESERVE_DROP: f32 = 45.0;
/// Two more sentries come down this far from the lander, and this many radians to each side of
/// the way to the site.
const AMBUSH_DISTANCE: u32 = 22;
const AMBUSH_ANGLE: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(requests::plugin);
    app.add_systems(
        FixedUpdate,
        (
            post_garrison.in_set(TickSystems::Sense),
            take_relic.in_set(TickSystems::Use).after(use_hatches),
        ),
    );
}

/// On the player's lander, for as long as its job is `relic`.
#[derive(Component, Default)]
pub struct Raid {
    pub tally: Tally,
    /// `None` until the guards have been posted.
    garrison: Option<Garrison>,
}

/// Marks the relic, while it is on its altar.
#[derive(Component)]
pub struct Relic;

fn post_garrison(
    mut commands: Commands,
    lander: Single<(&mut Raid, &Lander, &FlightRecord), Added<Raid>>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
) {
    let (mut raid, lander, record) = lander.into_inner();
    let walking = WalkQuery { world: &world, ground: &ground };
    raid.garrison = Garrison::of(walking, lander.target, record.difficulty);
    let Some(Garrison { relic, guards, .. }) = &raid.garrison else { return };
    let motion = ActorMotion::new(Motion { position: *relic, ..default() });
    commands.spawn((Name::new("Relic"), Relic, motion, DespawnOnExit(Phase::OnPlanet)));
    guards.iter().for_each(|&post| _ = commands.spawn(drone(post, 0.0)));
}

/// What taking the relic reads and writes, of an astronaut.
#[derive(QueryData)]
#[query_data(mutable)]
struct Thief {
    entity: Entity,
    astronaut: &'static Astronaut,
    walker: &'static Walker,
    suit: &'static mut AstronautSuit,
    reach: &'static mut InReach,
    button: &'static UseButton,
}

fn take_relic(
    mut commands: Commands,
    mut thief: Single<Thief, Without<Dead>>,
    relic: Single<(Entity, &ActorMotion), With<Relic>>,
    landers: Query<(&Raid, &ActorMotion)>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
    mut events: MessageWriter<FightEvent>,
) -> Result {
    let (at, hands) = (relic.1.current.position, thief.walker.shoulders());
    if hands.distance(at) > RELIC_REACH || !is_in_sight(&ground, hands, at) {
        return Ok(());
    }
    *thief.reach = InReach::Relic;
    if thief.button.0 {
        let (raid, lander) = landers.get(thief.astronaut.lander)?;
        commands.entity(relic.0).despawn();
        commands.entity(thief.entity).insert(HasRelic);
        thief.suit.shield = FULL_SHIELD;
        events.write(FightEventKind::RelicTaken.at(at));
        let reserves = raid.garrison.iter().flat_map(|garrison| garrison.reserves.iter().copied());
        let ambush = ambush(WalkQuery { world: &world, ground: &ground }, &lander.current, at);
        reserves.chain(ambush).for_each(|post| _ = commands.spawn(drone(post, RESERVE_DROP)));
    }
    Ok(())
}

/// The sentries that come down by the lander, to cut off the way back from `altar`.
fn ambush(walking: WalkQuery<'_>, lander: &Motion, altar: Vec3) -> [Post; 2] {
    let parked = lander.position.with_y(walking.ground.firm_floor_under(lander.position));
    let inward = (altar - parked).xz().normalize_or(Vec2::X);
    [-AMBUSH_ANGLE, AMBUSH_ANGLE].map(|angle| {
        let feet =
            walking.walk_straight(parked, Vec2::from_angle(angle).rotate(inward), AMBUSH_DISTANCE);
        Post { kind: DroneKind::Sentry, beat: [feet, parked] }
    })
}

pub(super) fn keep_tally(
    mut raids: Query<&mut Raid, Without<Verdict>>,
    walkers: Query<&ActorMotion, With<Walker>>,
    new_drones: Query<(), Added<Drone>>,
    relics: Query<(), With<Relic>>,
    mut events: MessageReader<FightEvent>,
    suits: Query<&AstronautSuit, With<Player>>,
    time: Res<Time>,
) {
    let kinds: Vec<_> = events.read().map(|event| event.kind).collect();
    let count =
        |is_counted: fn(&&FightEventKind) -> bool| kinds.iter().filter(is_counted).count() as u32;
    let Ok(Raid { tally, .. }) = raids.single_mut().map(Mut::into_inner) else { return };
    if tally.seconds > 0.0 || !walkers.is_empty() {
        tally.seconds += time.delta_secs();
    }
    for ActorMotion { previous, current } in &walkers {
        tally.walked_m += previous.position.xz().distance(current.position.xz());
    }
    tally.harm = suits.iter().next().map_or(0.0, |suit| suit.harm_taken);
    tally.drones += new_drones.count() as u32;
    tally.destroyed += count(|kind| matches!(kind, FightEventKind::Destroyed(_)));
    tally.shots_at_player += count(|kind| **kind == FightEventKind::DroneFired);
    if !relics.is_empty() {
        tally.sightings += count(|kind| **kind == FightEventKind::Sighting);
    }
}

pub(super) fn load_relic(mut engines: Query<&mut Engine, Added<HasRelic>>) {
    engines.iter_mut().for_each(|mut engine| engine.tank.cargo = RELIC_MASS);
}

/// A filter for the player's lander while they fly it with the relic, and have yet to escape.
type Escaping = (With<Player>, With<HasRelic>, Without<Verdict>);

pub(super) fn escape(
    mut commands: Commands,
    lander: Single<(Judged, &Raid, &Instruments), Escaping>,
    world: Res<GeneratedWorld>,
) {
    let (lander, raid, now) = lander.into_inner();
    if now.altitude >= JUMP_HEIGHT {
        let verdict = Verdict::new(&world, &lander, Ending::Escaped);
        let card = raid.tally.card(verdict.damage, verdict.site_kind);
        // With no hitbox, it is out of the fight.
        commands.entity(lander.entity).remove::<Hitbox>().insert(verdict.with_card(card));
    }
}
