//! The job `haul`: hook one of a depot's crates, and set it down whole on the camp's pad.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    progress::{self, JobProgress},
    verdict::{Judged, Verdict},
};
use crate::{
    flight::{
        Motion,
        ending::Ending,
        guidance,
        rope::{Rope, SLACK, fairlead},
    },
    game::sim::{
        GeneratedWorld, Ground,
        actor::ActorMotion,
        astronaut::UseButton,
        cargo::{Crate, Line, Winch, crate_body},
        lander::{Instruments, Lander, LanderControls, Pilot},
        phase::Phase,
    },
    jobs::{
        Job, Place, Spot,
        haul::{CrateSize, Depot},
    },
    worldgen::span,
};

/// A crate is delivered once it has stood on the pad for this long, in s: slower than this, in
/// m/s, and no higher over it than this, in m.
const SETTLING_SECONDS: f32 = 0.6;
const SETTLED_SPEED: f32 = 0.4;
const SETTLED_HEIGHT: f32 = 0.3;
/// The autopilot comes down to this height over a crate's foot, in m. It hooks it from within this
/// many metres to one side, and at no more than this many m/s.
const HOOKING_HEIGHT: f32 = 11.0;
const HOOKING_OFFSET: f32 = 2.5;
const HOOKING_SPEED: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.add_plugins(progress::plugin::<Haul>);
    app.add_systems(OnEnter(Phase::OnPlanet), spawn_crates.after(progress::begin::<Haul>));
}

/// On the player's lander, for as long as its job is `haul`.
#[derive(Component, Clone, Default)]
pub struct Haul {
    /// Each crate as it last was, by its size, and the one that is on the rope.
    crates: [Option<(Crate, Motion)>; CrateSize::ALL.len()],
    hooked: Option<(CrateSize, Rope)>,
    /// How long a crate has stood on the pad, in s.
    settled_for: f32,
}

impl JobProgress for Haul {
    const JOB: Job = Job::Haul;
}

fn depot(world: &GeneratedWorld) -> Option<&Depot> {
    if let Some(Place::Depot(depot)) = world.place(Job::Haul) { Some(depot) } else { None }
}

fn spawn_crates(
    mut commands: Commands,
    lander: Single<(Entity, &Haul, &ActorMotion)>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
) {
    let ((lander, haul, craft), mut winch) = (*lander, Winch::default());
    for (size, spot) in
        CrateSize::ALL.into_iter().zip(depot(&world).into_iter().flat_map(|it| it.spots))
    {
        let new = (
            Crate { size, damage: 0.0, is_burning: false },
            Motion { position: spot.position, ..default() },
        );
        let (state, mut motion) = haul.crates[size as usize].unwrap_or(new);
        // It starts clear of the ground, which a rewind may have put back round it.
        let half = size.spec().half_size;
        let corners =
            span(IVec2::NEG_ONE, IVec2::ONE).map(|at| (half * at.as_vec2()).extend(half).xzy());
        let floors = corners.map(|corner| ground.firm_floor_under(motion.position + corner));
        let resting = floors.fold(f32::MIN, f32::max) + half;
        let is_new = haul.crates[size as usize].is_none();
        motion.position.y = if is_new { resting } else { motion.position.y.max(resting) };
        let load = commands.spawn(crate_body(state, motion)).id();
        if let Some((_, rope)) = haul.hooked.filter(|&(hooked, _)| hooked == size) {
            let span = size.eye_of(&motion).distance(fairlead(&craft.current));
            winch.line = Some(Line::new(load, Rope { length: span + SLACK, strain: 0.0, ..rope }));
        }
    }
    commands.entity(lander).insert(winch);
}

/// Notes where the crates are. The lander makes for the chosen one, or with one hooked for the camp.
pub(super) fn follow_crates(
    lander: Single<(&mut Haul, &mut Lander, &Winch)>,
    crates: Query<(&Crate, &ActorMotion)>,
) {
    let (mut haul, mut lander, winch) = lander.into_inner();
    for (&state, motion) in &crates {
        haul.crates[state.size as usize] = Some((state, motion.current));
    }
    let size_of = |load: Entity| crates.get(load).ok().map(|(state, _)| state.size);
    haul.hooked = winch.line.as_ref().and_then(|line| Some((size_of(line.load)?, line.rope)));
    if let Some((size, _)) = haul.hooked {
        lander.choice = size as usize;
    }
    let chosen = haul.crates[lander.choice % haul.crates.len()].filter(|_| haul.hooked.is_none());
    let spot = |(state, motion): (Crate, Motion)| Spot {
        name: state.size.spec().label,
        position: state.underside(&motion),
    };
    lander.make_for(chosen.map(spot));
}

pub(super) fn finish(
    mut commands: Commands,
    lander: Single<(Judged, &mut Haul, &mut Winch), Without<Verdict>>,
    world: Res<GeneratedWorld>,
    time: Res<Time>,
) {
    let ((lander, mut haul, mut winch), pad) = (lander.into_inner(), world.sites[0]);
    let miss = |motion: &Motion| motion.position.xz().distance(pad.centre());
    let is_on_pad = |(state, motion): &(Crate, Motion)| {
        miss(motion) < pad.kind.pad_radius()
            && state.underside(motion).y < pad.y + SETTLED_HEIGHT
            && motion.velocity.length() < SETTLED_SPEED
    };
    let crates = haul.crates.into_iter().flatten();
    let (lost, on_pad) =
        (crates.clone().find(|it| it.0.damage >= 1.0), crates.clone().find(is_on_pad));
    haul.settled_for = on_pad.map_or(0.0, |_| haul.settled_for + time.delta_secs());
    let verdict = match (lost, on_pad.zip(depot(&world))) {
        (Some((lost, _)), _) => {
            let ending = if lost.is_burning { Ending::CrateBurned } else { Ending::CrateSmashed };
            Verdict::new(&world, &lander, ending)
        }
        (_, Some(((Crate { size, damage, .. }, motion), depot)))
            if haul.settled_for >= SETTLING_SECONDS =>
        {
            let card = depot.card(&world, size, damage, miss(&motion), lander.record.seconds);
            Verdict { miss_m: miss(&motion), ..Verdict::new(&world, &lander, Ending::Delivered) }
                .with_card(card)
        }
        _ => return,
    };
    winch.release(&mut commands, lander.entity);
    commands.entity(lander.entity).insert(verdict);
}

/// What the autopilot reads and works, on a haul.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Hauling {
    lander: &'static Lander,
    pilot: &'static Pilot,
    winch: &'static Winch,
    now: &'static Instruments,
    controls: &'static mut LanderControls,
    button: &'static mut UseButton,
}

/// The autopilot makes as if to land in the air over the crate, hooks it, and then lands the crate.
pub(super) fn fly(hauling: Single<Hauling, Without<Verdict>>, world: Res<GeneratedWorld>) {
    let HaulingItem { lander, pilot, winch, now, mut controls, mut button } = hauling.into_inner();
    if *pilot != Pilot::Autopilot {
        return;
    }
    let mut site = lander.destination(&world);
    if winch.line.is_some() {
        controls.0 = guidance::steer_load(&world, &site, now);
    } else {
        site.y += HOOKING_HEIGHT;
        controls.0 = guidance::steer(&world, &site, now);
        button.0 = winch.in_reach.is_some()
            && site.centre().distance(now.motion.position.xz()) < HOOKING_OFFSET
            && now.motion.velocity.length() < HOOKING_SPEED;
    }
}
