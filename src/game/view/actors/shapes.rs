//! Shapes that models are put together from, for `MaterialKind::Craft`.

use std::f32::consts::TAU;

use bevy::{asset::RenderAssetUsages, prelude::*};

/// A part's vertex colour, from `Finish::with_color`.
pub type Skin = [f32; 4];

/// A lathed profile keeps a sharp edge where it bends by more than the angle with this cosine.
const CREASE_COSINE: f32 = 0.7;

/// Any shape, flat shaded, at `place` in its model.
pub fn part(shape: impl Into<Mesh>, place: Transform, skin: Skin) -> Mesh {
    let mesh = shape.into().with_removed_attribute(Mesh::ATTRIBUTE_UV_0).transformed_by(place);
    let mesh = mesh.with_duplicated_vertices().with_computed_flat_normals();
    let colors = vec![skin; mesh.count_vertices()];
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

/// A box with its centre `at`.
pub fn block(size: [f32; 3], at: [f32; 3], skin: Skin) -> Mesh {
    part(Cuboid::from_size(size.into()), Transform::from_translation(at.into()), skin)
}

/// A rod between two points.
pub fn strut(from: Vec3, to: Vec3, radius: f32, skin: Skin) -> Mesh {
    let sides = if radius < 0.06 { 4 } else { 8 };
    let tube = lathe(&[[radius, 0.0], [radius, from.distance(to)]], sides, skin);
    tube.transformed_by(pointing(from, to - from))
}

/// A place at `from` whose y axis points along `direction`.
pub fn pointing(from: Vec3, direction: Vec3) -> Transform {
    Transform::from_translation(from)
        .with_rotation(Quat::from_rotation_arc(Vec3::Y, direction.normalize()))
}

/// A smooth surface of revolution about y. The profile's points are [radius, y], and rise where the
/// surface faces outward. The middle of one side faces +z.
pub fn lathe(profile: &[[f32; 2]], sides: u16, skin: Skin) -> Mesh {
    let facing = |segment: usize| {
        let [from, to] = [segment, segment + 1].map(|point| Vec2::from(profile[point]));
        (from - to).perp().normalize()
    };
    let segments = profile.len() - 1;
    let vertex = |segment: usize, side: u16, is_end: bool| {
        let next = if is_end { (segment + 1).min(segments - 1) } else { segment.saturating_sub(1) };
        let (own, next) = (facing(segment), facing(next));
        let normal = if own.dot(next) > CREASE_COSINE { (own + next).normalize() } else { own };
        let turn = Quat::from_rotation_y(TAU * (f32::from(side) - 0.5) / f32::from(sides));
        let point = Vec2::from(profile[segment + usize::from(is_end)]);
        [point, normal].map(|flat| turn * Vec3::new(0.0, flat.y, flat.x))
    };
    let mut vertices = Vec::new();
    for (segment, side) in (0..segments).flat_map(|at| (0..sides).map(move |side| (at, side))) {
        let [a, b, c, d] = [(0, false), (1, false), (1, true), (0, true)]
            .map(|(across, is_end)| vertex(segment, side + across, is_end));
        // On the axis, a quad is only a triangle.
        vertices.extend([a, b, c].into_iter().filter(|_| profile[segment][0] > 0.0));
        vertices.extend([a, c, d].into_iter().filter(|_| profile[segment + 1][0] > 0.0));
    }
    let (positions, normals): (Vec<_>, Vec<_>) = vertices.iter().map(|&[at, n]| (at, n)).unzip();
    Mesh::new(default(), RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![skin; vertices.len()])
}

/// A flat polygon that shows from both sides. Every corner must be in sight of the first.
pub fn sheet(corners: &[Vec3], skin: Skin) -> Mesh {
    let both_sides = |edge: &[Vec3]| [corners[0], edge[0], edge[1], corners[0], edge[1], edge[0]];
    let positions: Vec<_> = corners[1..].windows(2).flat_map(both_sides).collect();
    let mesh = Mesh::new(default(), RenderAssetUsages::default());
    part(mesh.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions), default(), skin)
}

/// One mesh of all these shapes.
pub fn joined(shapes: impl IntoIterator<Item = Mesh>) -> Result<Mesh> {
    let mut shapes = shapes.into_iter();
    let mut whole = shapes.next().ok_or("a model needs at least one shape")?;
    shapes.try_for_each(|shape| whole.merge(&shape))?;
    Ok(whole)
}

/// A smooth ball.
pub fn ball(centre: Vec3, radius: f32, skin: Skin) -> Mesh {
    const RINGS: u8 = 8;
    let point = |ring: u8| {
        let (out, down) = (0.5 * TAU * f32::from(ring) / f32::from(RINGS)).sin_cos();
        [radius * out.max(0.0), -radius * down]
    };
    lathe(&(0..=RINGS).map(point).collect::<Vec<_>>(), 14, skin).translated_by(centre)
}
