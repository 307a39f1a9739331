//! Watches what each lander touches, damages it, and reports when it comes to rest, whole or not.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_rapier3d::prelude::*;

use super::{
    body::LanderCollider,
    components::{FreeFlight, Instruments, LanderDamage, Legs, Wreck},
    flight::ENGINE_INTAKE,
    record::FlightRecord,
};
use crate::{
    flight::{
        Motion,
        craft::INERTIA,
        damage::Part,
        ending::{Breach, Ending, Obstacle},
        touchdown::{Touch, is_toppled},
    },
    game::sim::{GeneratedWorld, Ground, actor::ActorMotion, tick::TickSystems},
    planet::LiquidKind,
};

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
pub(super) struct Judged {
    entity: Entity,
    colliders: &'static Children,
    motion: &'static ActorMotion,
    free_flight: &'static FreeFlight,
    instruments: &'static Instruments,
    legs: &'static Legs,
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
    /// The parts that press on something, the hardest pressed first.
    fn pressed_parts(&self, colliders: &Children) -> Result<Vec<Part>> {
        let rapier = self.rapier.single()?;
        // Contacts with voxels are solved in clusters, whose impulses only the raw pair has.
        let impulse = |collider| -> f32 {
            rapier.contact_pairs_with(collider).map(|pair| pair.raw.total_impulse_magnitude()).sum()
        };
        let all = self.colliders.iter_many(colliders).map(|(id, its)| (impulse(id), its.part));
        let mut pressed: Vec<_> = all.filter(|&(impulse, _)| impulse > 0.0).collect();
        pressed.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(pressed.into_iter().map(|(_, part)| part).collect())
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
    fn obstacle(&self, lander: &JudgedItem, push: Vec3) -> Obstacle {
        let column =
            self.ground.column_reader()(lander.motion.current.position.xz().floor().as_ivec2());
        match push.normalize_or(Vec3::Y).y {
            _ if lander.legs.touches() => Obstacle::Ground,
            _ if column.is_under_leaves() && lander.instruments.altitude > 1.0 => Obstacle::Tree,
            ..-0.5 => Obstacle::Roof,
            ..0.5 if lander.instruments.altitude > 1.0 => Obstacle::Wall,
            _ => Obstacle::Ground,
        }
    }
}

pub(super) fn judge_contacts(
    mut commands: Commands,
    mut landers: Query<Judged, Without<Wreck>>,
    contacts: Contacts,
    mut rests: MessageWriter<CameToRest>,
    time: Res<Time>,
) -> Result {
    for mut lander in &mut landers {
        let &ActorMotion { previous, current } = lander.motion;
        let pressed = contacts.pressed_parts(lander.colliders)?;
        let over_lava = contacts.height_over_lava(&current);
        let is_leg = |part: &Part| matches!(part, Part::Leg(_));
        let touch = Touch {
            legs: lander.legs.touches() || pressed.iter().any(is_leg),
            hull: !pressed.iter().all(is_leg),
            lava: over_lava < 0.0,
        };
        let push = take_damage(&mut lander, touch, pressed.first().copied());
        lander.damage.endure(over_lava, time.delta_secs());
        let judged = lander.record.judge.watch(&previous, &current, touch, time.delta_secs());
        let was_at_rest = std::mem::replace(&mut lander.record.is_at_rest, judged.is_some());

        let wrecked = wreck_of(&lander, &contacts, push)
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

/// Returns the change of velocity that contacts made in this tick.
fn take_damage(lander: &mut JudgedItem, touch: Touch, hardest_pressed: Option<Part>) -> Vec3 {
    let &ActorMotion { previous, current } = lander.motion;
    if touch.legs && lander.record.is_aloft() {
        lander.damage.touch_down(&previous, lander.record.difficulty.limits());
    }
    let push = current.velocity - lander.free_flight.velocity.linear;
    if let Some(part) = hardest_pressed {
        let twist = current.spin - lander.free_flight.velocity.angular;
        let speed = (push.length_squared() + INERTIA * twist.length_squared()).sqrt();
        lander.damage.take_blow(part, speed, current.rotation.inverse() * push);
    }
    push
}

fn wreck_of(lander: &JudgedItem, contacts: &Contacts, push: Vec3) -> Option<(Wreck, Ending)> {
    let is_under = contacts.ground.is_liquid(lander.motion.current.position + ENGINE_INTAKE);
    if lander.damage.heat >= 1.0 || (is_under && contacts.has_lava()) {
        Some((Wreck::Burned, Ending::Burned))
    } else if is_under {
        Some((Wreck::Flooded, Ending::Sank))
    } else if lander.damage.dents >= 1.0 {
        // A knock can take several ticks, so its speed may be from a little earlier.
        let moments = lander.record.contact.into_iter().chain([lander.motion.previous]);
        let impact = moments.max_by(|a, b| a.velocity.length().total_cmp(&b.velocity.length()))?;
        let breach = Breach::worst(&impact, lander.record.difficulty.limits());
        let ending = match (contacts.obstacle(lander, push), breach) {
            (Obstacle::Ground, Some(breach)) => Ending::OverLimit(breach),
            (obstacle, _) => Ending::Struck(obstacle, impact.velocity.length()),
        };
        Some((Wreck::BrokenUp, ending))
    } else {
        None
    }
}
