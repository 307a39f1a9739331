//! Keeps a ghost of the player's best flight at each job in each world, and chooses the ghosts to show.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    folders::UserFolders,
    logbook::{has_job_ended, why_not_logged},
    preferences::Preferences,
};
use crate::{
    formats::{ghost::Ghost, saved},
    game::{
        sim::{
            ActiveExpedition, FlightPlan, FlightRecord, GeneratedWorld, Phase, PlayerLander,
            Rehearsal, Verdict,
        },
        ui::toasts::Toasts,
        view::{GhostKind, ShownGhosts},
    },
    jobs::Track,
};

pub fn plugin(app: &mut App) {
    let is_quick_flight = || not(resource_exists::<ActiveExpedition>);
    app.init_resource::<BestGhost>().init_resource::<ShownGhosts>();
    app.add_systems(
        OnEnter(Phase::OnPlanet),
        (open_best, introduce_rival).chain().run_if(is_quick_flight()),
    );
    app.add_systems(
        Update,
        (keep_best.run_if(has_job_ended.and_then(is_quick_flight())), choose_ghosts),
    );
}

/// The ghost that the command line asked for.
#[derive(Resource)]
pub struct RivalGhost {
    ghost: Ghost,
    track: Arc<Track>,
}

impl RivalGhost {
    pub fn new(mut ghost: Ghost) -> Self {
        Self { track: std::mem::take(&mut ghost.poses).into(), ghost }
    }
}

/// The player's best at the present job, as it stood when this attempt began.
#[derive(Resource, Default)]
struct BestGhost {
    /// With no poses, and with no score if there is no such flight.
    heading: Ghost,
    track: Arc<Track>,
}

fn open_best(
    mut best: ResMut<BestGhost>,
    world: Res<GeneratedWorld>,
    plan: Res<FlightPlan>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    let hash = match world.is_changed() {
        true => format!("{:016x}", world.hash()),
        false => best.heading.world.clone(),
    };
    let heading = Ghost {
        planet: world.recipe.planet.name().into(),
        seed: world.recipe.seed,
        size: world.layout.size.max_element(),
        world: hash,
        job: plan.job,
        site: plan.site_index(&world),
        difficulty: plan.difficulty,
        ..default()
    };
    let path = folders.ghosts().map(|folder| folder.join(heading.file_name()));
    let stored: Option<Ghost> =
        path.map(|path| toasts.warning_of(|warnings| saved::load(&path, warnings)));
    let Ghost { score, poses, .. } = stored.unwrap_or_default();
    *best = BestGhost { heading: Ghost { score, ..heading }, track: poses.into() };
}

fn introduce_rival(
    rival: If<Res<RivalGhost>>,
    best: Res<BestGhost>,
    world: Res<GeneratedWorld>,
    mut toasts: ResMut<Toasts>,
) {
    let Ghost { planet, seed, size, job, score, .. } = &rival.ghost;
    if !world.is_changed() {
        return;
    }
    if *job != best.heading.job {
        toasts.warn(format!("The ghost flies only on the job “{}”.", job.spec().name));
    } else if rival.ghost.world != best.heading.world {
        toasts.warn(format!(
            "The ghost was flown in another world ({planet}, seed {seed}, {size} m), or in another \
             version of it. It may pass through the land."
        ));
    } else {
        toasts.tell(format!("The ghost scored {score}."));
    }
}

fn keep_best(
    player: Single<(&Verdict, &FlightRecord), With<PlayerLander>>,
    mut best: ResMut<BestGhost>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    let (&Verdict { score, .. }, record) = *player;
    let is_best = why_not_logged(record).is_none() && score > best.heading.score;
    let Some(folder) = folders.ghosts().filter(|_| is_best) else { return };
    best.heading.score = score;
    let (path, poses) = (folder.join(best.heading.file_name()), record.track.clone());
    // Another run of the game may have done better meanwhile.
    let keep = |stored: &mut Ghost| {
        if score > stored.score {
            *stored = Ghost { poses, ..best.heading.clone() };
        }
    };
    if toasts.warning_of(|warnings| saved::update(&path, warnings, keep)).is_some() {
        toasts.tell(format!("Your best here. Its ghost is in {}", path.display()));
    }
}

fn choose_ghosts(
    mut shown: ResMut<ShownGhosts>,
    best: Res<BestGhost>,
    rival: Option<Res<RivalGhost>>,
    rehearsal: Res<Rehearsal>,
    expedition: Option<Res<ActiveExpedition>>,
    preferences: Res<Preferences>,
    phase: Res<State<Phase>>,
) {
    let is_quick_flight = expedition.is_none();
    let rival =
        rival.as_ref().filter(|rival| is_quick_flight && rival.ghost.job == best.heading.job);
    let own = (is_quick_flight && best.track.seconds() > 0.0).then_some(&best.track);
    let ghosts = [
        (GhostKind::Rival, rival.map(|rival| &rival.track)),
        (GhostKind::Best, own.filter(|_| preferences.ghosts)),
        (
            GhostKind::Autopilot,
            rehearsal.run().map(|run| &run.track).filter(|_| preferences.ghosts),
        ),
    ];
    let present = ghosts.into_iter().filter(|_| *phase == Phase::OnPlanet);
    shown.0 = present.filter_map(|(kind, track)| Some((kind, track?.clone()))).collect();
}
