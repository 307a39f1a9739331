//! Keeps a navmesh round the player, and builds it again as they move on or the ground changes.
//!
//! Each build runs on a thread of its own, and is taken up a fixed number of ticks after it began,
//! however soon it was done. So a raid never depends on how fast that thread is.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::prelude::*;

use super::{
    Ground, GroundChanged,
    actor::{ActorMotion, Player},
    phase::Phase,
    tick::TickSystems,
};
use crate::{
    voxel::{VoxelQuery, navmesh::Navmesh},
    worldgen::{Timeline, columns::Area, timeline::timed},
};

/// How long a build is given. A tick waits for one that takes longer.
const LAG_TICKS: u32 = 48;
/// The mesh moves once the player is this far from its centre along an axis, in m.
const RECENTRING_METRES: f32 = 32.0;
/// How far from a goal a path toward it may end, in m.
const GOAL_REACH: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Navigation>().add_systems(OnExit(Phase::OnPlanet), forget_navmesh);
    let systems = (collect_navmesh, start_navmesh).chain();
    app.add_systems(FixedUpdate, systems.in_set(TickSystems::Sense));
}

/// Asks for the navmesh to be kept round this actor, while it is the player's.
#[derive(Component)]
pub struct NeedsNavmesh;

/// The navmesh, and how long its builds have taken. There is none until it is asked for.
#[derive(Resource, Default)]
pub struct Navigation {
    pub navmesh: Option<Arc<Navmesh>>,
    /// The spans of the latest build.
    pub timeline: Option<Timeline>,
    /// The longest build so far, in ms.
    pub longest_ms: f32,
    under_way: Option<Build>,
    /// The ground that has changed since the latest build began.
    changed: Vec<Area>,
}

/// A navmesh that is being built.
struct Build {
    thread: JoinHandle<(Navmesh, Timeline)>,
    ticks_left: u32,
}

impl Navigation {
    /// The corners of a walk between two places, if the navmesh holds one.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        self.navmesh.as_ref()?.path(from, to)
    }

    /// The same, but a goal that is off the navmesh is approached as nearly as it can be.
    pub fn path_toward(&self, from: Vec3, goal: Vec3) -> Option<Vec<Vec3>> {
        self.path(from, self.navmesh.as_ref()?.nearest(goal, GOAL_REACH)?)
    }
}

fn forget_navmesh(mut navigation: ResMut<Navigation>) {
    *navigation = default();
}

fn collect_navmesh(mut navigation: ResMut<Navigation>) -> Result {
    let is_due = |build: &mut Build| {
        build.ticks_left -= 1;
        build.ticks_left == 0
    };
    if let Some(build) = navigation.under_way.take_if(is_due) {
        let (navmesh, timeline) = build.thread.join().map_err(|_| "a navmesh build panicked")?;
        navigation.longest_ms = navigation.longest_ms.max(1e3 * timeline.length().as_secs_f32());
        (navigation.navmesh, navigation.timeline) = (Some(navmesh.into()), Some(timeline));
    }
    Ok(())
}

fn start_navmesh(
    mut navigation: ResMut<Navigation>,
    mut changes: MessageReader<GroundChanged>,
    players: Query<&ActorMotion, (With<Player>, With<NeedsNavmesh>)>,
    ground: Res<Ground>,
) -> Result {
    let Navigation { navmesh, under_way, changed, .. } = &mut *navigation;
    for &area in changes.read().map(|change| &**change) {
        let is_new = !changed.iter().any(|known| known.min == area.min);
        changed.extend((is_new && (navmesh.is_some() || under_way.is_some())).then_some(area));
    }
    let Some(here) = players.iter().next().map(|motion| motion.current.position.xz()) else {
        return Ok(());
    };
    let centre = navmesh.as_ref().map(|navmesh| navmesh.centre());
    let kept = centre.filter(|&centre| (centre - here).abs().max_element() < RECENTRING_METRES);
    if under_way.is_some() || (kept.is_some() && changed.is_empty()) {
        return Ok(());
    }
    let (old, changed, centre) = (navmesh.clone(), std::mem::take(changed), kept.unwrap_or(here));
    let ground = VoxelQuery::clone(&ground);
    let build = move || match old {
        Some(old) => old.rebuilt(&ground, centre, &changed),
        None => Navmesh::build(&ground, centre),
    };
    let thread = thread::Builder::new().name("navmesh".into()).spawn(|| {
        let timeline = Timeline::default();
        let navmesh = timeline.record(|| timed("navmesh", build));
        timeline.close();
        (navmesh, timeline)
    })?;
    *under_way = Some(Build { thread, ticks_left: LAG_TICKS });
    Ok(())
}
