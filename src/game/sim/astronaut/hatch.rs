//! Climbing out of a lander and back in. The [`Player`] mark goes along.

use std::f32::consts::FRAC_PI_4;

use bevy::{ecs::query::QueryData, prelude::*};

use super::components::*;
use crate::{
    flight::{Controls, Motion, craft},
    game::sim::{
        GeneratedWorld, Ground,
        actor::{ActorMotion, Player},
        departure::Departure,
        ground::NeedsGround,
        lander::{FlightRecord, Lander, LanderControls, Pilot, Wreck},
        navigation::NeedsNavmesh,
        phase::Phase,
        tick::TickSystems,
    },
    raid::footing::{HEIGHT, has_headroom, liquid_depth},
    voxel::VoxelQuery,
    worldgen::structures::Structure,
};

/// The hatch can be used from this far from the lander's centre, in m.
const HATCH_REACH: f32 = 6.5;
/// The astronaut is put down this far from that centre, in m, and as far above the ground.
const EXIT_DISTANCES: [f32; 2] = [4.4, 6.0];
const EXIT_DROP: f32 = 1.0;
/// A capsule that is lifted for a step stays within this many metres of the body's centre.
const GROUND_RADIUS: f32 = 3.0;

pub fn plugin(app: &mut App) {
    let systems = (find_hatches, use_hatches.run_if(not(resource_exists::<Departure>))).chain();
    app.add_message::<ClimbedOut>().add_systems(FixedUpdate, systems.in_set(TickSystems::Use));
    app.add_systems(
        FixedUpdate,
        release_buttons.after(TickSystems::Use).before(TickSystems::Fight),
    );
}

/// On a lander that nobody may climb out of.
#[derive(Component)]
pub struct HatchSealed;

/// Written when an astronaut leaves this lander.
#[derive(Message)]
pub struct ClimbedOut(pub Entity);

/// The player's actor, of either kind, as it stands to a hatch.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct AtHatch {
    entity: Entity,
    astronaut: Option<&'static Astronaut>,
    motion: &'static ActorMotion,
    suit: Option<&'static AstronautSuit>,
    reach: &'static mut InReach,
    button: &'static UseButton,
    has_relic: Has<HasRelic>,
    is_sealed: Has<HatchSealed>,
}

fn find_hatches(
    mut players: Query<AtHatch, With<Player>>,
    landers: Query<(&ActorMotion, &FlightRecord), Without<Wreck>>,
    dead: Query<(), With<Dead>>,
) {
    for mut player in &mut players {
        let lander = player.astronaut.map_or(player.entity, |astronaut| astronaut.lander);
        let is_usable = landers.get(lander).is_ok_and(|(motion, record)| match player.astronaut {
            Some(_) => {
                motion.current.position.distance(player.motion.current.position) < HATCH_REACH
            }
            // One press too many at the hatch must not put the player back under fire.
            None => record.has_landed && !player.is_sealed && !player.has_relic,
        });
        let is_usable = is_usable && !dead.contains(player.entity);
        player.reach.set_if_neq(if is_usable { InReach::Hatch } else { InReach::Nothing });
    }
}

pub fn use_hatches(
    mut commands: Commands,
    player: Single<AtHatch, With<Player>>,
    landers: Query<(&Lander, &FlightRecord)>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
    mut exits: MessageWriter<ClimbedOut>,
) -> Result {
    if !player.button.0 || *player.reach != InReach::Hatch {
        return Ok(());
    }
    let suit = player.suit.copied().unwrap_or_default();
    if let Some(astronaut) = player.astronaut {
        let mut lander = commands.entity(astronaut.lander);
        lander.insert((Player, suit)).insert_if(HasRelic, || player.has_relic);
        commands.entity(player.entity).despawn();
    } else {
        let parked = (Pilot::External, LanderControls(Controls::level(0.0)));
        commands.entity(player.entity).remove::<Player>().insert(parked);
        let (motion, (lander, record)) = (&player.motion.current, landers.get(player.entity)?);
        let heading = first_heading(motion, world.structure(lander.target));
        let who = Astronaut { lander: player.entity, upgrades: record.upgrades() };
        commands.spawn((astronaut(who, motion, heading, &ground), suit, Player));
        exits.write(ClimbedOut(player.entity));
    }
    Ok(())
}

fn release_buttons(mut buttons: Query<&mut UseButton>) {
    buttons.iter_mut().for_each(|mut button| button.0 = false);
}

/// Toward the inner room of the site, or else with the ladder to the left.
fn first_heading(lander: &Motion, site: &Structure) -> Quat {
    let inner = site.rooms.iter().find(|room| room.is_inner);
    let way =
        inner.map_or(lander.heading() * Vec3::X, |room| room.door.as_vec3() - lander.position);
    craft::facing(way.xz())
}

fn astronaut(
    astronaut: Astronaut,
    parked: &Motion,
    heading: Quat,
    ground: &VoxelQuery,
) -> impl Bundle + use<> {
    let feet = way_out(parked, heading * Vec3::X, ground);
    let position = feet + Vec3::Y * 0.5 * HEIGHT;
    (
        (Name::new("Astronaut"), astronaut, Walker { feet, ..default() }),
        ActorMotion::new(Motion { position, rotation: heading, ..default() }),
        (NeedsGround { radius: GROUND_RADIUS }, NeedsNavmesh, DespawnOnExit(Phase::OnPlanet)),
    )
}

/// On the dry side that is most toward `right`, which keeps the hull out of the shoulder camera's
/// way; or else on the roof.
fn way_out(lander: &Motion, right: Vec3, ground: &VoxelQuery) -> Vec3 {
    let side = |eighths: u8| {
        lander.heading() * Quat::from_rotation_y(f32::from(eighths) * FRAC_PI_4) * Vec3::Z
    };
    let place = |(out, distance): (Vec3, f32)| {
        let probe = (lander.position + out * distance).floor() + 0.5;
        let floor = probe.with_y(ground.firm_floor_under(probe));
        let feet = floor + Vec3::Y * EXIT_DROP;
        let is_fit = (floor.y - lander.feet()).abs() < craft::STANCE
            && liquid_depth(ground, floor) == 0.0
            && has_headroom(ground, floor)
            && has_headroom(ground, feet);
        is_fit.then_some(feet)
    };
    // The legs stand on the diagonals.
    let mut near = [0, 2, 4, 6].map(|eighths| (side(eighths), EXIT_DISTANCES[0]));
    near.sort_by(|a, b| b.0.dot(right).total_cmp(&a.0.dot(right)));
    let far = (0..8).map(|eighths| (side(eighths), EXIT_DISTANCES[1]));
    let roof = lander.position.with_y(lander.feet() + craft::HEIGHT + 0.2);
    near.into_iter().chain(far).find_map(place).unwrap_or(roof)
}
