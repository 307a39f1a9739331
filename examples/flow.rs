//! `FlowMapPlugin` alone in a plain Bevy app: `cargo run --release --example flow`

use bevy::prelude::*;
use planetfall::{FlowMapPlugin, FlowMaterial};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, FlowMapPlugin::default()))
        .add_systems(Startup, start)
        .run()
}

/// A whirlpool in a still pond, in m/s.
fn current(uv: Vec2) -> Vec2 {
    let offset = 6.0 * (uv - 0.5);
    (offset.perp() - 0.3 * offset) * 5.0 * (-0.5 * offset.length_squared()).exp()
}

/// The pond is deepest under the whirlpool, in m.
fn depth(uv: Vec2) -> f32 {
    8.0 * (-30.0 * uv.distance_squared(Vec2::splat(0.5))).exp()
}

fn start(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FlowMaterial>>,
) {
    let flow_map = FlowMaterial::bake_flow_map_with_depth(UVec2::splat(128), current, depth);
    let mut water = FlowMaterial::new(images.add(flow_map));
    water.ambient = LinearRgba::gray(0.5);
    water.sunlight = LinearRgba::rgb(1.0, 0.9, 0.75);
    water.sun = Dir3::new_unchecked(Vec3::new(0.0, 0.6, -0.8));
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(40.0)))),
        MeshMaterial3d(materials.add(water)),
    ));
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 50.0, 45.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}
