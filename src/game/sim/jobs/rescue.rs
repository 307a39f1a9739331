//! The job `rescue`: land near each of three people, wait while they walk over, and fly them all to
//! a camp.

use bevy::prelude::*;

use super::{
    progress::{self, JobProgress},
    verdict::{Judged, Verdict},
};
use crate::{
    SiteKind,
    flight::{Motion, craft::facing, ending::Ending, score::harshness},
    game::sim::{
        GeneratedWorld, Ground,
        actor::ActorMotion,
        lander::{Engine, FlightRecord, Instruments, Lander},
        navigation::{Navigation, NeedsNavmesh},
        phase::Phase,
    },
    jobs::{
        Job, Place,
        rescue::{BOARDING_RANGE, PEOPLE, PERSON_MASS, Person, Stranding, WALKING_RANGE},
    },
    raid::{
        footing::{HEIGHT, STEP},
        roaming::WalkQuery,
    },
};

/// Someone with no way to the lander looks again this often, and says so after this long, by when
/// a navmesh has been built; in s.
const LOOKING_INTERVAL: f32 = 0.5;
const LOOKING_SECONDS: f32 = 1.8;
/// A lander that is near someone, and slower than this in m/s, has come for them.
const CALLING_SPEED: f32 = 6.0;
/// How fast a body follows a step up or down, in 1/s.
const STEPPING: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_message::<Boarded>().add_plugins(progress::plugin::<Rescue>);
    app.add_systems(OnEnter(Phase::OnPlanet), spawn_survivors.after(progress::begin::<Rescue>));
}

/// On the player's lander, for as long as its job is `rescue`.
#[derive(Component, Clone, Default)]
pub struct Rescue {
    /// The time at which each person came aboard, in s.
    boarded_at: [Option<f32>; PEOPLE],
    /// The hardest touchdown so far.
    hardest: Option<Motion>,
}

impl JobProgress for Rescue {
    const JOB: Job = Job::Rescue;
}

impl Rescue {
    pub fn aboard(&self) -> usize {
        self.boarded_at.iter().flatten().count()
    }
}

/// Written when someone has come aboard.
#[derive(Message)]
pub struct Boarded;

/// Someone who has yet to come aboard.
#[derive(Component)]
pub struct Survivor {
    pub person: Person,
    pub state: SurvivorState,
    index: usize,
    feet: Vec3,
    /// The corners that are still to be walked to, with the next one last.
    corners: Vec<Vec3>,
    /// How long there has been a lander near with no way to it, in s.
    looking_for: f32,
}

/// What a [`Survivor`] is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurvivorState {
    Waiting,
    Coming,
    /// A lander is down nearby, but they cannot get to it.
    CutOff,
}

fn stranding(world: &GeneratedWorld) -> Option<&Stranding> {
    if let Some(Place::Stranding(it)) = world.place(Job::Rescue) { Some(it) } else { None }
}

fn spawn_survivors(mut commands: Commands, rescue: Single<&Rescue>, world: Res<GeneratedWorld>) {
    let people = stranding(&world).into_iter().flat_map(|stranding| stranding.people).enumerate();
    for (index, person) in people.filter(|&(index, _)| rescue.boarded_at[index].is_none()) {
        let (feet, state) = (person.feet, SurvivorState::Waiting);
        let position = feet + Vec3::Y * 0.5 * HEIGHT;
        commands.spawn((
            (Name::new("Survivor"), DespawnOnExit(Phase::OnPlanet)),
            Survivor { person, state, index, feet, corners: Vec::new(), looking_for: 0.0 },
            ActorMotion::new(Motion { position, ..default() }),
        ));
    }
}

pub(super) fn find_ways(
    mut commands: Commands,
    lander: Single<(Entity, &Instruments, &FlightRecord), With<Rescue>>,
    mut survivors: Query<&mut Survivor>,
    navigation: Res<Navigation>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    let (entity, now, record) = *lander;
    let parked = now.motion.position.with_y(now.motion.feet());
    for mut survivor in &mut survivors {
        let Survivor { person, state, feet, corners, looking_for, .. } = &mut *survivor;
        if !record.is_down() || feet.distance(parked) > WALKING_RANGE {
            (*state, *looking_for) = (SurvivorState::Waiting, 0.0);
            corners.clear();
        } else if corners.is_empty() && (record.has_landed || *looking_for > 0.0) {
            let is_due = *looking_for % LOOKING_INTERVAL < time.delta_secs();
            let walking = WalkQuery { world: &world, ground: &ground };
            let look = || person.way_to(walking, navigation.navmesh.as_deref(), *feet, parked);
            corners.extend(is_due.then(look).flatten().into_iter().flatten().rev());
            *looking_for += time.delta_secs();
            *state = match corners.is_empty() {
                false => SurvivorState::Coming,
                true if *looking_for > LOOKING_SECONDS => SurvivorState::CutOff,
                true => SurvivorState::Waiting,
            };
        }
    }
    match survivors.iter().any(|it| it.corners.is_empty() && it.looking_for > 0.0) {
        true => commands.entity(entity).insert(NeedsNavmesh),
        false => commands.entity(entity).remove::<NeedsNavmesh>(),
    };
}

/// A way is checked as it is found, so they follow it without looking where they tread.
pub(super) fn walk_survivors(
    mut commands: Commands,
    lander: Single<(&mut Rescue, &Instruments, &FlightRecord), Without<Verdict>>,
    mut survivors: Query<(Entity, &mut Survivor, &mut ActorMotion)>,
    ground: Res<Ground>,
    mut boardings: MessageWriter<Boarded>,
    time: Res<Time>,
) {
    let ((mut rescue, now, record), seconds) = (lander.into_inner(), time.delta_secs());
    for (entity, mut survivor, mut motion) in &mut survivors {
        let Survivor { person, feet, corners, index, state, .. } = &mut *survivor;
        let goal = corners.last().map_or(feet.xz(), |corner| corner.xz());
        let stride = feet.xz().move_towards(goal, person.pace() * seconds) - feet.xz();
        let probe = *feet + stride.extend(STEP + 0.4).xzy();
        *feet = probe.with_y(ground.firm_floor_under(probe));
        corners.pop_if(|corner| corner.xz().distance(feet.xz()) < 0.01);

        let to_lander = (now.motion.position - *feet).xz();
        let height = motion.current.position.y.lerp(feet.y + 0.5 * HEIGHT, STEPPING * seconds);
        let turned = facing(stride.try_normalize().unwrap_or(to_lander));
        let rotation = motion.current.rotation.slerp(turned, STEPPING * seconds);
        let velocity = stride.extend(0.0).xzy() / seconds;
        motion.advance(Motion { position: feet.with_y(height), rotation, velocity, ..default() });
        if *state == SurvivorState::Coming && to_lander.length() < BOARDING_RANGE {
            rescue.boarded_at[*index] = Some(record.seconds);
            commands.entity(entity).despawn();
            boardings.write(Boarded);
        }
    }
}

/// The lander makes for whoever it is close to, or else the chosen one; and last for the camp.
pub(super) fn choose_spot(
    lander: Single<(&Rescue, &mut Lander, &mut Engine, &Instruments)>,
    survivors: Query<&Survivor>,
) {
    let (rescue, mut lander, mut engine, now) = lander.into_inner();
    engine.tank.cargo = PERSON_MASS * rescue.aboard() as f32;
    let mut waiting: Vec<_> = survivors.iter().collect();
    waiting.sort_by_key(|survivor| survivor.index);
    let is_close = |survivor: &&Survivor| {
        let is_slow = now.motion.horizontal_speed() < CALLING_SPEED;
        is_slow && survivor.feet.distance(now.motion.position) < WALKING_RANGE
    };
    if let Some(close) = waiting.iter().position(is_close) {
        lander.choice = close;
    }
    let chosen = lander.choice.checked_rem(waiting.len()).map(|index| waiting[index]);
    lander.make_for(chosen.map(|survivor| survivor.person.landing));
}

pub(super) fn finish(
    mut commands: Commands,
    lander: Single<(Judged, &mut Rescue), Without<Verdict>>,
    world: Res<GeneratedWorld>,
) {
    let (lander, mut rescue) = lander.into_inner();
    let (Some(contact), Some(stranding)) = (lander.landing(), stranding(&world)) else { return };
    let limits = lander.record.limits();
    let is_harder = |earlier: &Motion| harshness(earlier, limits) > harshness(&contact, limits);
    let hardest = rescue.hardest.filter(is_harder).unwrap_or(contact);
    rescue.hardest = Some(hardest);
    if rescue.aboard() == PEOPLE {
        let verdict = Verdict::new(&world, &lander, Ending::Rescued);
        let waits = stranding.people.iter().zip(rescue.boarded_at);
        let hurt_wait = waits.filter(|(person, _)| person.is_hurt).filter_map(|it| it.1).sum();
        let card = stranding.card(&world, verdict.seconds, hurt_wait, &hardest, limits);
        let is_at_camp = verdict.site_kind == SiteKind::Camp && verdict.is_at_site();
        commands.entity(lander.entity).insert_if(verdict.with_card(card), || is_at_camp);
    }
}
