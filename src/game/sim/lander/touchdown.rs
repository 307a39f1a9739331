//! Watches what each lander touches, damages it, and reports when it comes to rest, whole or not.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_rapier3d::prelude::*;

use super::{
    body::LanderCollider,
    components::{Engine, FreeFlight, Instruments, LanderDamage, Legs, Wreck},
    flight::ENGINE_INTAKE,
    record::FlightRecord,
};
use crate::{
    flight::{
        Motion,
        craft::INERTIA,
        damage::Part,
        ending::{Ending, Obstacle},
        legs::Support,
        touchdown::{Touch, is_toppled},
    },
    game::sim::{GeneratedWorld, Ground, actor::ActorMotion, tick::TickSystems},
    planet::LiquidKind,
};

/// A lander lies on its hull when that bears this share of its weight, and it is slower than this, in m/s.
const BORNE_SHARE: f32 = 0.2;
const LYING_SPEED: f32 = 1.5;
/// Under leaves and higher than this over the ground, in m, whatever is hit is a tree.
const LOWEST_BRANCH: f32 = 2.0;
/// One knock lasts no longer than this.
const KNOCK_SECONDS: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.add_message::<CameToRest>()
        .add_systems(FixedUpdate, judge_contacts.in_set(TickSystems::Judge));
}

/// Written when a lander settles, comes down too hard, or is wrecked. It ends nothing by itself:
/// that is for the lander's job to decide.
#[derive(Message)]
pub struct CameToRest {
    pub lander: Entity,
    pub ending: Ending,
}

/// What judging reads and writes, of a lander.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Watched {
    entity: Entity,
    colliders: &'static Children,
    motion: &'static ActorMotion,
    free_flight: &'static FreeFlight,
    instruments: &'static Instruments,
    legs: &'static Legs,
    engine: &'static Engine,
    damage: &'static mut LanderDamage,
    record: &'static mut FlightRecord,
}

/// Finds what a lander is touching.
#[derive(SystemParam)]
pub(super) struct Contacts<'w, 's> {
    colliders: Query<'w, 's, (Entity, &'static LanderCollider)>,
    rapier: ReadRapierContext<'w, 's>,
    ground: Res<'w, Ground>,
    world: Res<'w, GeneratedWorld>,
}

impl Contacts<'_, '_> {
    /// The part that presses hardest on something, if any does.
    fn hardest_pressed(&self, colliders: &Children) -> Result<Option<Part>> {
        let rapier = self.rapier.single()?;
        // Contacts with voxels are solved in clusters, whose impulses only the raw pair has.
        let impulse = |collider| -> f32 {
            rapier.contact_pairs_with(collider).map(|pair| pair.raw.total_impulse_magnitude()).sum()
        };
        let all = self.colliders.iter_many(colliders).map(|(id, its)| (impulse(id), its.part));
        let pressed = all.filter(|&(impulse, _)| impulse > 0.0);
        Ok(pressed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part))
    }

    fn has_lava(&self) -> bool {
        self.world.planet().liquid.kind == LiquidKind::Lava
    }

    /// From the pads down to lava, in m, or ∞ if there is none straight below.
    fn height_over_lava(&self, motion: &Motion) -> f32 {
        let surface = self.ground.liquid_under(motion.position);
        let is_exposed = self.has_lava() && surface > self.ground.floor_under(motion.position);
        if is_exposed { motion.feet() - surface } else { f32::INFINITY }
    }

    /// What gave the lander a `push`, going by its direction and the place.
    fn obstacle(&self, motion: &Motion, touch: Touch, push: Vec3) -> Obstacle {
        let column = self.ground.column_reader()(motion.position.xz().floor().as_ivec2());
        let is_up_a_tree = motion.feet() > column.ground.surface() as f32 + LOWEST_BRANCH;
        match push.normalize_or(Vec3::Y).y {
            _ if column.is_under_leaves() && is_up_a_tree => Obstacle::Tree,
            _ if touch.legs => Obstacle::Ground,
            ..-0.5 => Obstacle::Roof,
            ..0.5 => Obstacle::Wall,
            _ => Obstacle::Ground,
        }
    }
}

pub(super) fn judge_contacts(
    mut commands: Commands,
    mut landers: Query<Watched, Without<Wreck>>,
    contacts: Contacts,
    mut rests: MessageWriter<CameToRest>,
    time: Res<Time>,
) -> Result {
    for mut lander in &mut landers {
        let &ActorMotion { previous, current } = lander.motion;
        let pressed = contacts.hardest_pressed(lander.colliders)?;
        let over_lava = contacts.height_over_lava(&current);
        // The change of velocity that contacts made in this tick.
        let push = current.velocity - lander.free_flight.velocity.linear;
        let weight = lander.instruments.gravity * time.delta_secs();
        let floor_under = |point| contacts.ground.firm_floor_under(point);
        let touch = Touch {
            legs: lander.legs.touches()
                || Support::new(&current, lander.damage.leg_losses(), floor_under).touches(),
            hull: pressed.is_some()
                && push.y > BORNE_SHARE * weight
                && current.velocity.length() < LYING_SPEED,
            engine: lander.engine.output > 0.0,
            lava: over_lava < 0.0,
        };
        // Bolts have done their harm earlier in the tick.
        let is_shot_down = lander.damage.dents >= 1.0;
        take_damage(&mut lander, touch, pressed, push);
        lander.damage.endure(over_lava, current.horizontal_speed(), time.delta_secs());
        let judged = lander.record.judge.watch(&previous, &current, touch, time.delta_secs());
        let was_at_rest = std::mem::replace(&mut lander.record.is_at_rest, judged.is_some());
        lander.record.has_landed = judged == Some(Ending::Landed);
        if lander.record.has_landed {
            lander.record.last_landing = lander.record.contact;
        }

        let wrecked = (is_shot_down.then_some((Wreck::BrokenUp, Ending::ShotDown)))
            .or_else(|| wreck_of(&lander, &contacts, touch, push))
            .or(judged.filter(|_| is_toppled(&current)).map(|ending| (Wreck::Toppled, ending)));
        if let Some((wreck, ending)) = wrecked {
            commands.entity(lander.entity).insert(wreck);
            rests.write(CameToRest { lander: lander.entity, ending });
        } else if let Some(ending) = judged.filter(|_| !was_at_rest) {
            rests.write(CameToRest { lander: lander.entity, ending });
        }
    }
    Ok(())
}

fn take_damage(lander: &mut WatchedItem, touch: Touch, hardest_pressed: Option<Part>, push: Vec3) {
    let &ActorMotion { previous, current } = lander.motion;
    if touch.legs && !lander.record.was_touching() {
        lander.damage.touch_down(&previous, lander.record.limits());
    }
    if let Some(part) = hardest_pressed {
        let twist = current.spin - lander.free_flight.velocity.angular;
        let speed = (push.length_squared() + INERTIA * twist.length_squared()).sqrt();
        lander.damage.take_blow(part, speed, current.rotation.inverse() * push);
    }
}

fn wreck_of(
    lander: &WatchedItem,
    contacts: &Contacts,
    touch: Touch,
    push: Vec3,
) -> Option<(Wreck, Ending)> {
    let is_under = contacts.ground.is_liquid(lander.motion.current.position + ENGINE_INTAKE);
    if lander.damage.heat >= 1.0 || (is_under && contacts.has_lava()) {
        Some((Wreck::Burned, Ending::Burned))
    } else if is_under {
        Some((Wreck::Flooded, Ending::Sank))
    } else if lander.damage.dents >= 1.0 {
        let ending =
            match (contacts.obstacle(&lander.motion.current, touch, push), lander.record.breach) {
                (Obstacle::Ground, Some(breach)) => Ending::OverLimit(breach),
                (obstacle, _) => Ending::Struck(obstacle, speed_of_knock(lander)),
            };
        Some((Wreck::BrokenUp, ending))
    } else {
        None
    }
}

/// A knock can take several ticks, so its speed may be from a little earlier.
fn speed_of_knock(lander: &WatchedItem) -> f32 {
    let since = lander.record.seconds - KNOCK_SECONDS;
    let recent = lander.record.descent.last().filter(|sample| sample.seconds > since);
    let earlier = recent.map_or(0.0, |sample| sample.situation.motion.velocity.length());
    earlier.max(lander.motion.previous.velocity.length())
}
