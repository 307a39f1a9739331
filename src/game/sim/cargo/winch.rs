//! A lander's winch. Its rope is a Rapier rope joint, so the load really pulls on the craft; when
//! the rope snags, it is two joints that meet at the snag.
//!
//! A joint would pass on any jerk, however hard. So each tick first works out the impulse that the
//! rope is about to be asked for, and a rope that could not bear it snaps before the solver sees it.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::*;

use super::crates::Crate;
use crate::{
    flight::{
        Motion, Sling,
        rope::{FAIRLEAD, Rope, SLACK, can_hook, fairlead, is_taut},
    },
    game::sim::{
        GeneratedWorld, Ground,
        actor::ActorMotion,
        astronaut::UseButton,
        lander::{Engine, FlightRecord, FreeFlight, LanderControls, Slung, Wreck},
        phase::Phase,
    },
};

/// The rope cannot snag within this distance of the hook, in m.
const HOOK_LENGTH: f32 = 1.0;
/// A load that is this far off the ground, in m, hangs on the rope even if that is slack just now.
const ALOFT: f32 = 0.4;

/// Written for what can be heard of a winch.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum WinchEvent {
    Hooked,
    Dropped,
    Snagged,
    Snapped,
}

/// On a lander that can carry a crate. The [`UseButton`] hooks one, and drops it.
#[derive(Component, Default)]
pub struct Winch {
    pub line: Option<Line>,
    /// The crate that the hook would go into, if it is empty.
    pub in_reach: Option<Entity>,
}

/// The rope, while it has a load.
pub struct Line {
    pub load: Entity,
    pub rope: Rope,
    /// Where it has caught on something, if it has.
    pub snag: Option<Vec3>,
    /// The entities that hold its joints. With none, it is tied anew on the next tick.
    joints: Vec<Entity>,
}

impl Line {
    pub fn new(load: Entity, rope: Rope) -> Self {
        Self { load, rope, snag: None, joints: Vec::new() }
    }

    fn untie(&mut self, commands: &mut Commands) {
        self.joints.drain(..).for_each(|joint| commands.entity(joint).try_despawn());
    }
}

impl Winch {
    /// Lets go of any load. `lander` is the entity that this is on.
    pub fn release(&mut self, commands: &mut Commands, lander: Entity) {
        if let Some(mut line) = self.line.take() {
            line.untie(commands);
            commands.entity(lander).remove::<Slung>();
        }
    }
}

/// What a winch's systems read and write, of its lander.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Hoisting {
    entity: Entity,
    winch: &'static mut Winch,
    motion: &'static ActorMotion,
    engine: &'static Engine,
    controls: &'static LanderControls,
    free_flight: &'static FreeFlight,
}

/// Crates, with their motion.
type Crates<'w, 's> = Query<'w, 's, (Entity, &'static Crate, &'static ActorMotion)>;

/// A crate's eye, and its motion.
fn eye_of(crates: &Crates, load: Entity) -> Result<(Vec3, Crate, Motion)> {
    let (_, &state, &ActorMotion { current, .. }) = crates.get(load)?;
    Ok((state.size.eye_of(&current), state, current))
}

pub(super) fn work_hooks(
    mut commands: Commands,
    mut landers: Query<(Hoisting, &UseButton, &FlightRecord, Has<Wreck>)>,
    crates: Crates,
    mut events: MessageWriter<WinchEvent>,
) {
    for (mut lander, button, record, is_wrecked) in &mut landers {
        let (craft, is_loaded) = (lander.motion.current, lander.winch.line.is_some());
        let eyes = crates.iter().map(|(load, it, motion)| (load, it.size.eye_of(&motion.current)));
        let aside = |eye: Vec3| eye.xz().distance(craft.position.xz());
        // On the ground, the button works the hatch.
        let nearest = (eyes.filter(|&(_, eye)| can_hook(&craft, eye)))
            .min_by(|a, b| aside(a.1).total_cmp(&aside(b.1)))
            .filter(|_| !is_loaded && !is_wrecked && !record.is_down());
        lander.winch.in_reach = nearest.map(|(load, _)| load);
        if is_loaded && (is_wrecked || (button.0 && !record.has_landed)) {
            lander.winch.release(&mut commands, lander.entity);
            events.write(WinchEvent::Dropped);
        } else if let Some((load, eye)) = nearest.filter(|_| button.0) {
            let length = eye.distance(fairlead(&craft)) + SLACK;
            let rope = Rope { length, strain: 0.0, strength: record.upgrades().winch_factor() };
            lander.winch.line = Some(Line::new(load, rope));
            events.write(WinchEvent::Hooked);
        }
    }
}

/// A taut rope catches on whatever it is drawn across, and comes free once the way is clear again.
pub(super) fn find_snags(
    mut commands: Commands,
    mut landers: Query<Hoisting>,
    crates: Crates,
    ground: Res<Ground>,
    mut events: MessageWriter<WinchEvent>,
) -> Result {
    for mut lander in &mut landers {
        let top = fairlead(&lander.motion.current);
        let Some(line) = &mut lander.winch.line else { continue };
        let (eye, ..) = eye_of(&crates, line.load)?;
        let span = top.distance(eye);
        let hit = ground.firm_raycast(top, eye - top, span - HOOK_LENGTH);
        match (line.snag, hit) {
            (None, Some(hit)) if is_taut(span, line.rope.length) => {
                (line.snag, line.rope.length) = (Some(hit.point.into()), hit.distance + SLACK);
                events.write(WinchEvent::Snagged);
            }
            (Some(_), None) => (line.snag, line.rope.length) = (None, span + SLACK),
            _ => continue,
        }
        line.untie(&mut commands);
    }
    Ok(())
}

pub(super) fn wind_ropes(
    mut commands: Commands,
    mut landers: Query<Hoisting>,
    crates: Crates,
    mut joints: Query<&mut ImpulseJoint>,
    mut events: MessageWriter<WinchEvent>,
    time: Res<Time>,
) -> Result {
    for mut lander in &mut landers {
        let (entity, craft, mass) =
            (lander.entity, lander.motion.current, lander.engine.tank.mass());
        let is_winched_in = lander.controls.is_winched_in;
        let Some(line) = &mut lander.winch.line else { continue };
        let (eye, load, load_motion) = eye_of(&crates, line.load)?;
        let (way, span) = (fairlead(&craft) - line.snag.unwrap_or(eye)).normalize_and_length();
        // A snag does not give at all.
        let (parting, moved_mass) = match line.snag {
            Some(_) => (craft.velocity.dot(way), mass),
            None => {
                line.rope.wind(span, is_winched_in, time.delta_secs());
                let parting = (craft.velocity - load_motion.velocity).dot(way);
                (parting, (mass.recip() + load.size.spec().mass.recip()).recip())
            }
        };
        let is_jerked = span + parting * time.delta_secs() > line.rope.length;
        if line.rope.would_snap(f32::from(is_jerked) * parting * moved_mass) {
            lander.winch.release(&mut commands, entity);
            events.write(WinchEvent::Snapped);
        } else if line.joints.is_empty() {
            line.joints = tie(&mut commands, entity, line, load.size.eye(), eye);
        } else if line.snag.is_none() {
            *joints.get_mut(line.joints[0])? =
                rope_joint(entity, FAIRLEAD, load.size.eye(), line.rope.length);
        }
    }
    Ok(())
}

/// Spawns a line's joints. The load's eye is at `local_eye` on it, and at `eye` in the world.
fn tie(
    commands: &mut Commands,
    lander: Entity,
    line: &Line,
    local_eye: Vec3,
    eye: Vec3,
) -> Vec<Entity> {
    let length = line.rope.length;
    let Some(at) = line.snag else {
        let joint = rope_joint(lander, FAIRLEAD, local_eye, length);
        return vec![commands.spawn((Name::new("Rope"), joint, ChildOf(line.load))).id()];
    };
    let place = Transform::from_translation(at);
    let snag = commands.spawn((
        (Name::new("Snag"), RigidBody::Fixed, place, GlobalTransform::from(place)),
        (rope_joint(lander, FAIRLEAD, Vec3::ZERO, length), DespawnOnExit(Phase::OnPlanet)),
    ));
    let snag = snag.id();
    let below = rope_joint(snag, Vec3::ZERO, local_eye, at.distance(eye) + SLACK);
    vec![snag, commands.spawn((Name::new("Rope"), below, ChildOf(line.load))).id()]
}

/// From a point on `other` to a point on the body that it is put on, or under.
fn rope_joint(other: Entity, on_other: Vec3, on_own: Vec3, length: f32) -> ImpulseJoint {
    let rope = RopeJointBuilder::new(length).local_anchor1(on_other).local_anchor2(on_own);
    ImpulseJoint::new(other, rope)
}

/// Strains each rope by what it has just done to its lander, and tells the lander what it carries.
pub(super) fn weigh_loads(
    mut commands: Commands,
    mut landers: Query<Hoisting>,
    crates: Crates,
    ground: Res<Ground>,
    world: Res<GeneratedWorld>,
    time: Res<Time>,
) -> Result {
    for mut lander in &mut landers {
        let (entity, craft, mass) =
            (lander.entity, lander.motion.current, lander.engine.tank.mass());
        let pulled = craft.velocity - lander.free_flight.velocity.linear;
        let Some(line) = &mut lander.winch.line else { continue };
        let (eye, load, motion) = eye_of(&crates, line.load)?;
        let (way, span) = (line.snag.unwrap_or(eye) - fairlead(&craft)).normalize_and_length();
        let is_taut = is_taut(span, line.rope.length);
        let tension = f32::from(is_taut) * mass * pulled.dot(way) / time.delta_secs();
        line.rope.bear(tension, time.delta_secs());

        let underside = load.underside(&motion);
        let floor = ground.floor_under(motion.position).max(ground.liquid_under(motion.position));
        let clearance = (underside.y - floor).max(0.0);
        let borne = f32::from(line.snag.is_none() && (is_taut || clearance > ALOFT));
        let passing = (motion.velocity - craft.velocity).reject_from_normalized(way);
        let climb = passing.length_squared() / (2.0 * world.planet().flight.pull());
        let sling = Sling {
            mass: borne * load.size.spec().mass,
            drop: (craft.feet() - underside.y).max(0.0),
            offset: borne * (motion.position - craft.position).xz(),
            velocity: borne * passing.xz(),
            swing: borne * (1.0 + way.y + climb / span.max(1.0)),
        };
        commands.entity(entity).insert(Slung { sling, clearance });
    }
    Ok(())
}
