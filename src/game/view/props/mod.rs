//! The props round the viewer, each an entity. Those of one model share a mesh and a material, so
//! Bevy draws them as instances in one call.
//!
//! Nothing pops in: a tile is filled on the frame that it comes within reach, and by then
//! `shaders/props.wgsl` has shrunk its props to nothing.

mod mesh_builder;
mod models;
#[cfg(test)]
mod tests;

use std::f32::consts::FRAC_PI_2;

use bevy::{
    camera::visibility::VisibilityRange, mesh::MeshTag, platform::collections::HashMap, prelude::*,
};

use super::{
    Quality, ViewSystems,
    shading::{ActiveLook, MaterialKind, PROP_REACH_BITS},
    terrain::{CurrentGround, TerrainShown, TerrainViewer},
};
use crate::{
    game::sim::{GeneratedWorld, GroundChanged},
    planet::Props,
    voxel::props::{Prop, PropKind},
    worldgen::{columns::Area, floor, span},
};

/// Props come and go in squares of this many columns.
const TILE_SIDE: i32 = 8;
/// How far a tile's ground may stand above the grid's height at its centre, in m.
const TILE_RELIEF: f32 = 24.0;
/// How many models each kind has.
const VARIANTS: usize = 3;
/// The lowest-ranked props show within this share of the reach.
const LEAST_REACH: f32 = 0.35;

pub fn plugin(app: &mut App) {
    let is_outdated =
        resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>);
    let systems = (
        clear_tiles.run_if(is_outdated.or_eager(have_settings_changed)),
        clear_changed_tiles,
        follow_viewer,
    );
    app.init_resource::<PropModels>().init_resource::<PropTiles>();
    let build = build_models.run_if(resource_changed::<Quality>);
    app.add_systems(Update, build.in_set(ViewSystems::Prepare));
    app.add_systems(Update, systems.chain().in_set(ViewSystems::Stream));
}

/// Marks a prop's entity.
#[derive(Component)]
pub struct PropInstance;

/// The meshes of each kind of prop, as fine as the quality asks.
#[derive(Resource, Default)]
struct PropModels(HashMap<PropKind, [Handle<Mesh>; VARIANTS]>);

/// The parent of each filled tile's props, by its place in tiles.
#[derive(Resource, Default)]
struct PropTiles(HashMap<IVec2, Entity>);

fn build_models(
    mut models: ResMut<PropModels>,
    mut meshes: ResMut<Assets<Mesh>>,
    quality: Res<Quality>,
) {
    for kind in PropKind::ALL {
        let build = |variant| meshes.add(models::build(kind, variant, *quality != Quality::Low));
        models.0.insert(kind, std::array::from_fn(build));
    }
}

fn have_settings_changed(look: Res<ActiveLook>, mut last: Local<Props>) -> bool {
    std::mem::replace(&mut *last, look.props.clone()) != look.props
}

fn clear_tiles(mut commands: Commands, mut tiles: ResMut<PropTiles>) {
    tiles.0.drain().for_each(|(_, tile)| commands.entity(tile).despawn());
}

/// They are filled again on this same frame.
fn clear_changed_tiles(
    mut commands: Commands,
    mut tiles: ResMut<PropTiles>,
    mut changes: MessageReader<GroundChanged>,
) {
    for area in changes.read() {
        let (min, max) = area.bounds();
        for place in span(tile_at(min - 1.0), tile_at(max)) {
            tiles.0.remove(&place).into_iter().for_each(|tile| commands.entity(tile).despawn());
        }
    }
}

fn follow_viewer(
    mut commands: Commands,
    mut tiles: ResMut<PropTiles>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    ground: CurrentGround,
    models: Res<PropModels>,
    (look, quality, shown): (Res<ActiveLook>, Res<Quality>, Res<TerrainShown>),
) {
    let (Some(world), Some(query)) = (&ground.world, ground.query()) else { return };
    let (eye, reach) = (viewer.translation, quality.settings().prop_reach);
    let area = |place: IVec2| Area::new(place * TILE_SIDE, UVec2::splat(TILE_SIDE as u32));
    let distance = |place: IVec2| {
        let (min, max) = area(place).bounds();
        let above = (eye.y - world.rough_height(min.midpoint(max)) - TILE_RELIEF).max(0.0);
        eye.xz().clamp(min, max).distance(eye.xz()).hypot(above)
    };
    // The margin keeps a hovering viewer from filling the same tile again and again.
    let is_left_behind = |place: IVec2| !shown.0 || distance(place) > reach + TILE_SIDE as f32;
    for (_, tile) in tiles.0.extract_if(|&place, _| is_left_behind(place)) {
        commands.entity(tile).despawn();
    }
    for place in span(tile_at(eye.xz() - reach), tile_at(eye.xz() + reach)) {
        if shown.0 && !tiles.0.contains_key(&place) && distance(place) < reach {
            let props = query.props(area(place), &look.props);
            let tile = (Name::new("Props"), Transform::default(), Visibility::default());
            let tile = commands.spawn(tile).id();
            for prop in &props {
                commands.spawn((instance(prop, reach, &models), ChildOf(tile)));
            }
            tiles.0.insert(place, tile);
        }
    }
}

fn tile_at(at: Vec2) -> IVec2 {
    floor(at / TILE_SIDE as f32)
}

fn instance(prop: &Prop, farthest: f32, models: &PropModels) -> impl Bundle {
    let reach = (farthest * LEAST_REACH.lerp(1.0, prop.rank * prop.rank)).floor();
    let transform = Transform {
        translation: prop.foot,
        rotation: Quat::from_rotation_y(f32::from(prop.quarter_turns) * FRAC_PI_2),
        scale: Vec3::ONE.with_y(prop.stature),
    };
    let mesh = models.0[&prop.kind][(prop.variety * VARIANTS as f32) as usize].clone();
    let tag = MeshTag(reach as u32 | u32::from(prop.ground.number()) << PROP_REACH_BITS);
    let range = VisibilityRange::abrupt(0.0, reach);
    (PropInstance, Mesh3d(mesh), MaterialKind::Props, transform, tag, range)
}
