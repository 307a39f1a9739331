//! Where each drone goes and looks: along its beat, over the navmesh, or round its quarry.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{components::*, senses::CurrentQuarry};
use crate::{
    flight::craft,
    game::sim::{
        GeneratedWorld, Ground, actor::ActorMotion, lander::Lander, navigation::Navigation,
    },
    raid::{
        DroneKind,
        awareness::Alertness,
        roaming::{Route, WalkQuery},
    },
    voxel::VoxelQuery,
};

/// A route is asked for again at this age, in s, and only one is asked for in a tick.
const ROUTE_SECONDS: f32 = 0.5;
/// A goal is reached within this distance, in m.
const ARRIVAL: f32 = 1.2;
/// A sentry that sees its quarry keeps between these distances from it, in m.
const FIRING_RANGE: [f32; 2] = [7.0, 17.0];
/// It circles at this share of its speed, and changes direction this often, in s.
const CIRCLING_SHARE: f32 = 0.4;
const CIRCLING_SECONDS: f32 = 2.5;
/// A searching drone moves at this share of its hunting speed, and so does a crawler that is lit.
const CAUTIOUS_SHARE: f32 = 0.45;
/// A warden goes no farther than this from its post, in m, while the relic is in place.
const LEASH: f32 = 2.5;
/// A sentry that is not hunting looks down by this slope, and sweeps this many radians each way.
const DOWNWARD_GAZE: f32 = -0.3;
const SWEEP: f32 = 0.45;
/// How fast a drone takes up its height, in 1/s, and the fastest that it comes down, in m/s.
const SETTLING: f32 = 9.0;
const DESCENT_SPEED: f32 = 16.0;
/// Drones that overlap are pushed apart at this speed, in m/s.
const SEPARATION: f32 = 3.0;
/// A lander pushes this many times as hard, which is more than a sentry can push back.
const HULL_SEPARATION: f32 = 2.5;

/// What moving reads and writes, of a drone.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mover {
    drone: &'static Drone,
    awareness: &'static DroneAwareness,
    attack: &'static Attack,
    roaming: &'static mut Roaming,
    motion: &'static mut ActorMotion,
}

impl MoverItem<'_, '_> {
    fn goal(&self) -> Vec3 {
        match (self.awareness.alertness, self.drone.kind) {
            (Alertness::Calm, DroneKind::Sentry) => self.roaming.beat[1],
            (Alertness::Calm, _) => self.roaming.beat[0],
            _ => self.awareness.last_known,
        }
    }

    fn has_arrived(&self) -> bool {
        self.goal().xz().distance(self.roaming.feet.xz()) < ARRIVAL
    }

    /// Its velocity along x and z, if nothing were in the way.
    fn wanted_velocity(&mut self, quarry: &CurrentQuarry) -> Vec2 {
        let (kind, feet, spec) = (self.drone.kind, self.roaming.feet, self.drone.kind.spec());
        let (direct, distance) = (self.goal() - feet).xz().normalize_and_length();
        let along_route = self.roaming.route.way_from(feet).unwrap_or(direct);
        let onward = if self.has_arrived() { Vec2::ZERO } else { along_route };
        let is_leashed = !quarry.is_some_and(|quarry| quarry.has_relic)
            && (feet.xz() + onward).distance(self.roaming.beat[0].xz()) > LEASH;
        let is_at_lander = quarry.is_some_and(|quarry| quarry.is_lander);
        let cautious = onward * CAUTIOUS_SHARE * spec.hunting_speed;
        match (kind, self.awareness.alertness) {
            _ if self.roaming.is_descending(kind) => Vec2::ZERO,
            (DroneKind::Sentry, Alertness::Calm) => onward * spec.calm_speed,
            (_, Alertness::Calm) => cautious,
            _ if quarry.is_none() => Vec2::ZERO,
            (DroneKind::Warden, _) if is_leashed => Vec2::ZERO,
            (_, Alertness::Searching) => cautious,
            (DroneKind::Crawler, _) if is_at_lander => Vec2::ZERO,
            (DroneKind::Crawler, _) if self.attack.charge.is_some() => cautious,
            (DroneKind::Sentry, _) if self.awareness.has_sight && distance < FIRING_RANGE[1] => {
                let side = (self.roaming.clock / CIRCLING_SECONDS * std::f32::consts::PI).sin();
                let back = if distance < FIRING_RANGE[0] { -direct } else { Vec2::ZERO };
                (direct.perp() * side + back) * CIRCLING_SHARE * spec.hunting_speed
            }
            (DroneKind::Warden, _) if self.awareness.has_sight && distance < FIRING_RANGE[0] => {
                Vec2::ZERO
            }
            _ => onward * spec.hunting_speed,
        }
    }

    /// The way that it wants to look, as it moves at `velocity`.
    fn gaze(&self, velocity: Vec2) -> Vec3 {
        let Roaming { facing, beat, clock, .. } = *self.roaming;
        let to_quarry = self.awareness.last_known - self.motion.current.position;
        let (is_calm, kind) = (self.awareness.alertness == Alertness::Calm, self.drone.kind);
        let onward = velocity.try_normalize().map(|way| way.extend(0.0).xzy());
        let looking_round = Quat::from_rotation_y(0.4) * facing.with_y(0.0).normalize_or(Vec3::X);
        match kind {
            DroneKind::Crawler => onward.unwrap_or(facing),
            // It is committed to a shot once it winds up, which is the moment to get round it.
            DroneKind::Warden if self.attack.charge.is_some() => facing,
            DroneKind::Warden if is_calm => (beat[1] - beat[0]).with_y(0.0),
            DroneKind::Warden => to_quarry.with_y(0.0),
            DroneKind::Sentry if self.awareness.has_sight && !is_calm => to_quarry,
            DroneKind::Sentry => {
                let swept = onward.map(|way| Quat::from_rotation_y(SWEEP * clock.sin()) * way);
                swept.unwrap_or(looking_round).with_y(DOWNWARD_GAZE)
            }
        }
    }
}

/// The drone whose route is oldest gets a new one.
pub fn find_routes(
    mut drones: Query<Mover>,
    navigation: Res<Navigation>,
    quarry: Res<CurrentQuarry>,
) {
    let due =
        drones.iter_mut().filter(|it| it.roaming.route_age > ROUTE_SECONDS && !it.has_arrived());
    let oldest = due.max_by(|a, b| a.roaming.route_age.total_cmp(&b.roaming.route_age));
    let Some(mut mover) = oldest else { return };
    // One who is in the air is followed by the ground under them.
    let is_current = |centre: Vec3| centre.distance(mover.goal()) < ARRIVAL;
    let goal = quarry
        .filter(|quarry| is_current(quarry.target.centre))
        .map_or(mover.goal(), |quarry| quarry.feet);
    let path = navigation.path_toward(mover.roaming.feet, goal);
    (mover.roaming.route, mover.roaming.route_age) =
        (path.map(Route::along).unwrap_or_default(), 0.0);
}

pub fn roam(
    mut drones: Query<Mover>,
    landers: Query<&ActorMotion, (With<Lander>, Without<Drone>)>,
    quarry: Res<CurrentQuarry>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    let (walking, seconds) = (WalkQuery { world: &world, ground: &ground }, time.delta_secs());
    let all: Vec<_> = drones.iter().map(|mover| mover.motion.current.position).collect();
    for mut mover in &mut drones {
        let (kind, before) = (mover.drone.kind, mover.motion.current.position);
        let spec = kind.spec();
        if mover.has_arrived()
            && kind == DroneKind::Sentry
            && mover.awareness.alertness == Alertness::Calm
        {
            mover.roaming.beat.reverse();
        }
        let wanted = mover.wanted_velocity(&quarry);
        let gaze = mover.gaze(wanted).normalize_or(mover.roaming.facing);
        let neighbours =
            all.iter().copied().filter(|other| other.distance(before) < 2.0 * spec.radius);
        // A crawler fits under a hull, and a sentry goes round.
        let hulls = landers.iter().map(|lander| lander.current.position);
        let hulls =
            hulls.filter(|hull| kind == DroneKind::Sentry && hull.distance(before) < craft::REACH);
        let away = |other: Vec3| (before - other).xz().normalize_or_zero();
        let apart =
            neighbours.map(away).sum::<Vec2>() + HULL_SEPARATION * hulls.map(away).sum::<Vec2>();

        let roaming = &mut *mover.roaming;
        roaming.feet = walking.walk(roaming.feet, (wanted + apart * SEPARATION) * seconds);
        let height =
            roaming.feet.y + hover(&ground, kind, roaming.feet, wanted.normalize_or_zero());
        roaming.height += ((height - roaming.height) * SETTLING).max(-DESCENT_SPEED) * seconds;
        roaming.facing = roaming.facing.rotate_towards(gaze, spec.turn_rate * seconds).normalize();
        (roaming.route_age, roaming.clock) = (roaming.route_age + seconds, roaming.clock + seconds);
        let motion = roaming.motion((roaming.feet.with_y(roaming.height) - before) / seconds);
        mover.motion.advance(motion);
    }
}

/// The height to keep over `feet`. A sentry ducks under a roof or a lintel that is on its `way`.
fn hover(ground: &VoxelQuery, kind: DroneKind, feet: Vec3, way: Vec2) -> f32 {
    let spec = kind.spec();
    let room_at = |ahead: f32| {
        let probe = (feet.xz() + way * ahead).extend(feet.y + 1.5).xzy();
        let roof =
            ground.roof_over(probe, spec.hover).filter(|_| !ground.voxel(probe).is_firm())?;
        Some(roof - feet.y - spec.radius)
    };
    match kind {
        DroneKind::Sentry => {
            [0.0, 1.0, 2.0].into_iter().filter_map(room_at).fold(spec.hover, f32::min)
        }
        DroneKind::Crawler | DroneKind::Warden => spec.hover,
    }
}
