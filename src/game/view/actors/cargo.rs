//! The models of a haul: crates, with a shaft of light over each, and the rope and its hook.

use bevy::{mesh::MeshTag, prelude::*};

use super::{
    glow::{GOAL_AMBER, glow_tag, shaft},
    lander::model::{LanderModel, PlayerModel},
    model::{GameTime, ModelOf, ModelSystems},
    shapes::{Skin, ball, block, joined, lathe, pointing, strut},
};
use crate::{
    flight::{
        craft::STANCE,
        rope::{FAIRLEAD, wanted_length},
    },
    game::{
        sim::{Crate, LanderControls, Verdict, Winch},
        view::{
            ViewSystems,
            lights::BlobShadow,
            shading::{Finish, MaterialKind},
            visibility,
        },
    },
    jobs::haul::CrateSize,
};

const FRAME: Skin = Finish::Metal.with_color([0.12, 0.13, 0.15]);
const BAND: Skin = Finish::Paint.with_color([0.85, 0.85, 0.8]);
const LAMP: Skin = Finish::Lamp.with_color([1.0, 0.5, 0.08]);
const CORD: Skin = Finish::Paint.with_color([0.9, 0.75, 0.35]);
const HOOK: Skin = Finish::Paint.with_color([0.95, 0.3, 0.02]);
const ROPE_RADIUS: f32 = 0.075;
/// The rope hangs from a bridle, which is tied this far to each side of the engine and is this
/// long; in m.
const BRIDLE: Vec2 = Vec2::new(1.7, 3.2);
/// An empty hook trails by about this many radians for each m/s, and swings to its place at this
/// rate, in 1/s.
const TRAILING: f32 = 0.018;
const SWINGING: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_rope).add_systems(
        Update,
        (
            spawn_crates.in_set(ModelSystems::Spawn),
            (show_wear, light_shafts).in_set(ModelSystems::Animate),
            place_rope.after(ModelSystems::Animate).in_set(ViewSystems::Pose),
        ),
    );
}

/// Marks a crate's model.
#[derive(Component)]
struct CrateModel;

/// Marks the shaft of light over a crate, which shows until one is hooked.
#[derive(Component)]
struct CrateShaft;

/// Which piece of the rope this is.
#[derive(Component, Clone, Copy)]
enum RopePart {
    /// On the side with this sign.
    Bridle(f32),
    /// From the bridle to a snag, and on from there.
    Upper,
    Lower,
    Hook,
}

fn crate_mesh(size: CrateSize) -> Result<Mesh> {
    let (half, eye) = (size.spec().half_size, size.eye());
    let paint = Finish::Panels.with_color(match size {
        CrateSize::Light => [0.08, 0.42, 0.62],
        CrateSize::Medium => [0.85, 0.5, 0.04],
        CrateSize::Heavy => [0.62, 0.1, 0.05],
    });
    let (side, bar) = (2.0 * half, 0.16 * half);
    let mut shapes = vec![
        block([side - bar; 3], [0.0; 3], paint),
        block([side - 0.9 * bar, 0.35 * half, side - 0.9 * bar], [0.0; 3], BAND),
        ball(eye, 0.2, FRAME),
    ];
    let edge = half - 0.5 * bar;
    for (a, b) in [(edge, edge), (edge, -edge), (-edge, edge), (-edge, -edge)] {
        shapes.extend([
            block([side, bar, bar], [0.0, a, b], FRAME),
            block([bar, side, bar], [a, 0.0, b], FRAME),
            block([bar, bar, side], [a, b, 0.0], FRAME),
            block([1.3 * bar; 3], [a, half, b], LAMP),
            strut(Vec3::new(a, half, b), eye, 0.05, CORD),
        ]);
    }
    joined(shapes)
}

fn spawn_crates(
    mut commands: Commands,
    crates: Query<(Entity, &Crate), Added<Crate>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (entity, state) in &crates {
        let light = (Mesh3d(meshes.add(shaft(state.size.eye().y + 1.0))), MaterialKind::Glow);
        commands.spawn((
            (Name::new("Crate model"), CrateModel, ModelOf(entity), MeshTag(0)),
            (Mesh3d(meshes.add(crate_mesh(state.size)?)), MaterialKind::Craft),
            BlobShadow { radius: 1.2 * state.size.spec().half_size },
            children![(CrateShaft, light, glow_tag(GOAL_AMBER, 0.7))],
        ));
    }
    Ok(())
}

/// The tag's last two bytes are the wreckage and the dents of `Wear` in `shaders/craft.wgsl`.
fn show_wear(mut models: Query<(&ModelOf, &mut MeshTag), With<CrateModel>>, crates: Query<&Crate>) {
    for (of, mut tag) in &mut models {
        let damage = crates.get(of.0).map_or(0.0, |state| state.damage);
        let shares = [0.0, 0.0, damage.floor(), damage];
        tag.set_if_neq(MeshTag(u32::from_le_bytes(shares.map(|share| (255.0 * share) as u8))));
    }
}

fn light_shafts(
    mut shafts: Query<&mut Visibility, With<CrateShaft>>,
    winches: Query<&Winch, Without<Verdict>>,
) {
    let is_wanted = winches.iter().any(|winch| winch.line.is_none());
    shafts.iter_mut().for_each(|mut shown| _ = shown.set_if_neq(visibility(is_wanted)));
}

fn spawn_rope(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    use RopePart::*;
    let metre = meshes.add(strut(Vec3::ZERO, Vec3::Y, ROPE_RADIUS, CORD));
    let hook = meshes.add(lathe(&[[0.0, -0.35], [0.3, -0.1], [0.3, 0.3], [0.0, 0.7]], 8, HOOK));
    for part in [Bridle(-1.0), Bridle(1.0), Upper, Lower, Hook] {
        let mesh = if matches!(part, Hook) { &hook } else { &metre };
        commands.spawn((
            Name::new("Rope model"),
            part,
            Mesh3d(mesh.clone()),
            MaterialKind::Craft,
            Visibility::Hidden,
        ));
    }
}

fn place_rope(
    mut parts: Query<(&RopePart, &mut Transform, &mut Visibility), Without<CrateModel>>,
    winches: Query<(&Winch, &LanderControls)>,
    lander: Single<&LanderModel, With<PlayerModel>>,
    models: Query<(&ModelOf, &Transform), With<CrateModel>>,
    crates: Query<&Crate>,
    time: GameTime,
    mut hanging: Local<Vec3>,
) {
    let Some((winch, controls)) = winches.iter().next().filter(|_| lander.wreck.is_none()) else {
        return parts
            .iter_mut()
            .for_each(|(.., mut shown)| _ = shown.set_if_neq(Visibility::Hidden));
    };
    let on_lander = |at: Vec3| lander.motion.position + lander.motion.rotation * at;
    let eye_of = |load: Entity| {
        let (_, place) = models.iter().find(|(of, _)| of.0 == load)?;
        Some(place.transform_point(crates.get(load).ok()?.size.eye()))
    };
    let (top, line) = (on_lander(FAIRLEAD), winch.line.as_ref());
    let room = lander.altitude.unwrap_or_default() + STANCE + FAIRLEAD.y - 0.3;
    let free = (Vec3::NEG_Y - TRAILING * lander.motion.velocity.with_y(0.0)).normalize()
        * wanted_length(controls.is_winched_in).min(room);
    // An empty hook reaches for a crate that it could take.
    let wanted = winch.in_reach.and_then(eye_of).map_or(free, |eye| eye + Vec3::Y - top);
    *hanging = match line.and_then(|line| eye_of(line.load)) {
        Some(eye) => eye - top,
        None => hanging.lerp(wanted, (SWINGING * time.delta_secs()).min(1.0)),
    };
    let hook = top + *hanging;
    let bend = line.and_then(|line| line.snag).unwrap_or(hook);
    let ring = top.move_towards(bend, BRIDLE.y);
    let between = |from: Vec3, to: Vec3| {
        pointing(from, (to - from).normalize_or(Vec3::Y))
            .with_scale(Vec3::ONE.with_y(from.distance(to).max(0.01)))
    };
    for (&part, mut place, mut shown) in &mut parts {
        shown.set_if_neq(Visibility::Inherited);
        *place = match part {
            RopePart::Bridle(side) => {
                between(on_lander(FAIRLEAD + Vec3::X * side * BRIDLE.x), ring)
            }
            RopePart::Upper => between(ring, bend),
            RopePart::Lower => between(bend, hook),
            RopePart::Hook => between(hook, top).with_scale(Vec3::ONE),
        };
    }
}
