//! The solid ground round the lander, built from voxels within the tick.
//!
//! It is a single collider that moves with the craft, so there is no seam to catch on, and nothing
//! here waits for a mesh.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{GeneratedWorld, GroundChanged, LooseGround, Tick, Track};
use crate::{
    voxel::{Beds, Chunk, Voxel, sand::Edits},
    worldgen::{self, columns::Area},
};

/// No part of the craft is farther than this from its centre, in m.
const CRAFT: f32 = 5.0;
/// The collider has room to spare for this long a flight, in s, within these bounds, in m. A small
/// one is quick to build, which matters when sliding ground keeps changing it.
const SLACK_SECONDS: f32 = 0.2;
const SLACK: [f32; 2] = [1.5, 4.0];
/// Voxels deeper than this under every open side are left out.
const SHELL: i32 = 3;
/// Ground that moves is built again at most this often, in ticks. The legs feel it at once.
const REST: u32 = 16;

pub fn plugin(app: &mut App) {
    app.add_observer(remove_ground);
    app.add_systems(
        FixedUpdate,
        (note_changes.before(Tick::Sense), follow_lander.in_set(Tick::Sense)),
    );
}

#[derive(Component, Deref)]
pub struct Ground {
    centre: Vec3,
    /// From `centre` along each axis, in m.
    reach: i32,
    is_stale: bool,
    ticks: u32,
    #[deref]
    chunk: Chunk,
}

impl Ground {
    pub fn around(centre: Vec3, reach: i32, world: &worldgen::World, edits: &Edits) -> Self {
        let area =
            Area::new(centre.xz().floor().as_ivec2() - reach, UVec2::splat(2 * reach as u32 + 1));
        let chunk = Chunk::edited(world, area, Beds::True, edits);
        Self { centre, reach, is_stale: false, ticks: 0, chunk }
    }

    /// The first solid surface at or below `point`, to the grain.
    pub fn floor_under(&self, point: Vec3, edits: &Edits) -> f32 {
        match edits.surface_under(point) {
            Some(changed) => changed.max(self.surface_under(point, Voxel::is_tree)),
            None => self.surface_under(point, Voxel::is_solid),
        }
    }

    pub fn is_liquid(&self, point: Vec3) -> bool {
        self.chunk.get(self.chunk.locate(point)) == Voxel::LIQUID
    }
}

fn remove_ground(
    _: On<Remove, Track>,
    mut commands: Commands,
    grounds: Query<Entity, With<Ground>>,
) {
    grounds.iter().for_each(|ground| commands.entity(ground).despawn());
}

fn note_changes(mut grounds: Query<&mut Ground>, mut changes: MessageReader<GroundChanged>) {
    for (min, max) in changes.read().map(|area| area.bounds()) {
        for mut ground in &mut grounds {
            let centre = ground.centre.xz();
            ground.is_stale |=
                (centre.clamp(min, max) - centre).abs().max_element() <= ground.reach as f32;
        }
    }
}

pub fn follow_lander(
    mut commands: Commands,
    track: Single<&Track>,
    mut old: Option<Single<(Entity, &mut Ground)>>,
    (world, loose): (Res<GeneratedWorld>, Res<LooseGround>),
    time: Res<Time>,
) {
    let (centre, speed) = (track.now.position, track.now.velocity.length());
    let needed = CRAFT + speed * time.delta_secs();
    if let Some((entity, ground)) = old.as_deref_mut() {
        ground.ticks += 1;
        if (ground.centre - centre).abs().max_element() + needed < ground.reach as f32
            && !(ground.is_stale && ground.ticks >= REST)
        {
            return;
        }
        commands.entity(*entity).despawn();
    }
    let reach = needed + (speed * SLACK_SECONDS).clamp(SLACK[0], SLACK[1]);
    let ground = Ground::around(centre, reach.ceil() as i32, &world, &loose.edits);
    let (shell, place) = (shell(&ground), Transform::from_translation(ground.origin.as_vec3()));
    let mut ground =
        commands.spawn((Name::new("Ground"), place, GlobalTransform::from(place), ground));
    if !shell.is_empty() {
        ground.insert((Collider::voxels(Vec3::ONE, &shell), Friction::coefficient(1.0)));
    }
}

/// The solid voxels within reach that are near open space.
fn shell(Ground { chunk, centre, reach, .. }: &Ground) -> Vec<IVec3> {
    let middle = chunk.locate(*centre).y;
    let layers = (middle - reach).max(0)..(middle + reach + 1).min(chunk.size.y);
    let all = layers.flat_map(|y| {
        (0..chunk.size.z).flat_map(move |z| (0..chunk.size.x).map(move |x| IVec3::new(x, y, z)))
    });
    let is_open = |at: IVec3| !chunk.get(at.clamp(IVec3::NEG_ONE, chunk.size)).is_solid();
    let is_near_open = |at: IVec3| {
        (1..=SHELL).any(|far| {
            IVec3::AXES.iter().any(|&axis| is_open(at + axis * far) || is_open(at - axis * far))
        })
    };
    all.filter(|&at| !is_open(at) && is_near_open(at)).collect()
}
