//! The pieces that come off a lander: a foot that snaps, or all of them in a crash. Each is an
//! actor with a rigid body, which meets the ground and nothing else.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use rand::RngExt;

use super::{
    body::LANDER_GROUP,
    components::{Instruments, LanderDamage, Wreck},
    flight::limit_energy,
    touchdown::judge_contacts,
};
use crate::{
    flight::{Motion, damage::LegState, pieces::Piece},
    game::sim::{
        actor::{ActorMotion, record_motion},
        ground::{Ground, NeedsGround},
        tick::TickSystems,
    },
    worldgen::RandomStream,
};

/// How far an explosion throws a small piece on level ground, at most, in m.
const EXPLOSION_THROW: f32 = 22.0;
/// How far a foot flies when its leg snaps, in m.
const SNAP_THROW: f32 = 3.0;
/// The share of the lander's level speed that its pieces keep.
const KEPT_SPEED: f32 = 0.35;
/// How fast a piece spins at most, in rad/s, for each m/s that it is thrown at.
const SPIN_PER_SPEED: f32 = 0.7;
/// How fast air and liquid slow a piece, in 1/s.
const AIR_DRAG: f32 = 0.08;
const LIQUID_DRAG: f32 = 6.0;
/// A contact sends a piece up no faster than this, in m/s. Sand that closes round it would
/// otherwise shoot it out.
const HIGHEST_BOUNCE: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            drag_pieces.in_set(TickSystems::Push),
            limit_bounces.in_set(TickSystems::Record).after(limit_energy).before(record_motion),
            shed_pieces.in_set(TickSystems::Judge).after(judge_contacts),
        ),
    );
}

/// On a loose piece: which one it is.
#[derive(Component, Deref)]
pub struct LoosePiece(Piece);

/// On a loose piece: the lander that it came off.
#[derive(Component)]
#[relationship(relationship_target = Wreckage)]
pub struct WreckageOf(Entity);

/// On a lander: the pieces that it has lost, which are despawned with it.
#[derive(Component)]
#[relationship_target(relationship = WreckageOf, linked_spawn)]
pub struct Wreckage(Vec<Entity>);

/// On a lander: its legs as they were on the last tick, so that a foot comes off only once.
#[derive(Component)]
pub(super) struct LastLegStates(pub [LegState; 4]);

fn shed_pieces(
    mut commands: Commands,
    mut landers: Query<(Entity, &ActorMotion, &Instruments, &LanderDamage, &mut LastLegStates)>,
    new_wrecks: Query<&Wreck, Added<Wreck>>,
) {
    for (lander, motion, now, damage, mut last) in &mut landers {
        let is_blown_up = new_wrecks.get(lander).is_ok_and(|wreck| wreck.is_blown_up());
        let before = std::mem::replace(&mut last.0, damage.legs());
        let comes_off = |piece: &Piece| match *piece {
            Piece::Foot(leg) if before[usize::from(leg)] == LegState::Snapped => false,
            Piece::Foot(leg) if damage.legs()[usize::from(leg)] == LegState::Snapped => true,
            _ => is_blown_up,
        };
        // The pieces carry on with the speed from before the impact.
        let whole = Motion { velocity: motion.previous.velocity, ..motion.current };
        let range = if is_blown_up { EXPLOSION_THROW } else { SNAP_THROW };
        for piece in Piece::all().filter(comes_off) {
            commands
                .spawn((body(piece, throw(piece, &whole, range, now.gravity)), WreckageOf(lander)));
        }
    }
}

/// Up and away from the lander's centre. The bulkier a piece is, the less of `range` it goes.
fn throw(piece: Piece, lander: &Motion, range: f32, gravity: f32) -> Motion {
    let bounds = piece.bounds();
    let position = lander.position + lander.rotation * bounds.centre;
    let seed = u64::from(position.x.to_bits()) << 32 | u64::from(position.y.to_bits());
    let mut rng = RandomStream::new(seed, "wreck").rng();
    let mut signed = || Vec3::from(rng.random::<[f32; 3]>()) * 2.0 - 1.0;
    let range =
        range * (0.65 + 0.35 * signed().x) / (1.0 + 0.5 * bounds.half_size.element_product());
    let outward = (position - lander.position + signed()).with_y(0.0).normalize_or(Vec3::X);
    // The speed that carries it that far, at 45 degrees.
    let speed = (range * gravity).sqrt();
    let thrown = (outward + Vec3::Y * (1.6 + 0.5 * signed().y)).normalize() * speed;
    Motion {
        position,
        rotation: lander.rotation * bounds.rotation,
        velocity: thrown + KEPT_SPEED * lander.velocity.with_y(0.0),
        spin: signed() * SPIN_PER_SPEED * speed / bounds.half_size.length().max(1.0),
    }
}

fn body(piece: Piece, motion: Motion) -> impl Bundle {
    let half = piece.bounds().half_size;
    (
        (Name::new(format!("{piece:?}")), LoosePiece(piece), ActorMotion::new(motion)),
        Transform::from_translation(motion.position).with_rotation(motion.rotation),
        (RigidBody::Dynamic, Ccd::enabled(), Damping::default()),
        Velocity { linear: motion.velocity, angular: motion.spin },
        (Collider::cuboid(half.x, half.y, half.z), Restitution::coefficient(0.4)),
        // Pieces start inside each other and the lander, so they must pass through both.
        (CollisionGroups::new(LANDER_GROUP, !LANDER_GROUP), NeedsGround { radius: half.length() }),
    )
}

fn drag_pieces(
    mut pieces: Query<(&ActorMotion, &mut Damping), With<LoosePiece>>,
    ground: Res<Ground>,
) {
    for (motion, mut damping) in &mut pieces {
        let drag = if ground.is_liquid(motion.current.position) { LIQUID_DRAG } else { AIR_DRAG };
        damping.set_if_neq(Damping { linear_damping: drag, angular_damping: drag.max(0.4) });
    }
}

fn limit_bounces(mut pieces: Query<(&ActorMotion, &mut Velocity), With<LoosePiece>>) {
    for (motion, mut velocity) in &mut pieces {
        let fastest = motion.current.velocity.y.max(HIGHEST_BOUNCE);
        if velocity.linear.y > fastest {
            velocity.linear.y = fastest;
        }
    }
}
