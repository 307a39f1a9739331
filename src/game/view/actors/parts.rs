//! Flat-shaded shapes that models are put together from, for `MaterialKind::Craft`.

use bevy::prelude::*;

/// A part's vertex colour, from `Finish::with_color`.
pub type Skin = [f32; 4];

/// Any shape, at `place` in its model.
pub fn part(shape: impl Into<Mesh>, place: Transform, skin: Skin) -> Mesh {
    let mesh = shape.into().with_removed_attribute(Mesh::ATTRIBUTE_UV_0).transformed_by(place);
    let mesh = mesh.with_duplicated_vertices().with_computed_flat_normals();
    let colors = vec![skin; mesh.count_vertices()];
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

/// A rod between two points.
pub fn strut(from: Vec3, to: Vec3, radius: f32, skin: Skin) -> Mesh {
    let upright = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    let place = Transform::from_translation(from.midpoint(to)).with_rotation(upright);
    part(Cylinder::new(radius, from.distance(to)).mesh().resolution(6), place, skin)
}

/// A box with its centre `at`.
pub fn block(size: [f32; 3], at: [f32; 3], skin: Skin) -> Mesh {
    part(Cuboid::from_size(size.into()), Transform::from_translation(at.into()), skin)
}
