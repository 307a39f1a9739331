//! The lander's parts, each put together from simple shapes. They are all laid out round the
//! lander's centre; it faces -z, and has its hatch and ladder at the back, toward the chase camera.

mod cabin;
mod legs;
mod stage;

use std::f32::consts::{FRAC_PI_4, PI};

use bevy::{mesh::VertexAttributeValues, prelude::*};

pub use legs::bend;

use crate::{
    flight::pieces::{Piece, quarter},
    game::view::{
        actors::shapes::{Skin, joined, lathe},
        shading::Finish,
    },
    worldgen::ramp,
};

const GOLD: Skin = Finish::Foil.with_color([0.95, 0.52, 0.07]);
const COPPER: Skin = Finish::Foil.with_color([0.62, 0.2, 0.035]);
const SILVER: Skin = Finish::Foil.with_color([0.62, 0.63, 0.66]);
const BLACK_FOIL: Skin = Finish::Foil.with_color([0.035, 0.033, 0.035]);
const PANELS: Skin = Finish::Panels.with_color([0.72, 0.73, 0.74]);
const GREY_PANELS: Skin = Finish::Panels.with_color([0.17, 0.18, 0.2]);
const WHITE: Skin = Finish::Paint.with_color([0.8, 0.8, 0.78]);
const DARK: Skin = Finish::Paint.with_color([0.035, 0.037, 0.045]);
const RED: Skin = Finish::Paint.with_color([0.7, 0.07, 0.03]);
const YELLOW: Skin = Finish::Paint.with_color([0.9, 0.58, 0.03]);
const STEEL: Skin = Finish::Metal.with_color([0.36, 0.37, 0.4]);
const CHROME: Skin = Finish::Metal.with_color([0.7, 0.72, 0.75]);
const NOZZLE: Skin = Finish::Nozzle.with_color([0.15, 0.14, 0.16]);
const WINDOW: Skin = Finish::Window.with_color([0.01, 0.03, 0.06]);
const LAMP: Skin = Finish::Lamp.with_color([1.0, 0.92, 0.7]);
const RED_LAMP: Skin = Finish::Lamp.with_color([1.0, 0.04, 0.02]);
const GREEN_LAMP: Skin = Finish::Lamp.with_color([0.03, 0.8, 0.15]);

/// One piece of the lander, which can move or break off by itself.
pub struct PartMesh {
    pub name: &'static str,
    /// It lies round its own centre, which is at `centre` on the lander.
    pub mesh: Mesh,
    pub centre: Vec3,
    /// What it comes off with. The descent stage has none.
    pub piece: Option<Piece>,
}

/// Every part, always in the same order. With `is_fine` off they are coarser and have no fittings.
pub fn build(is_fine: bool) -> Result<Vec<PartMesh>> {
    let mut parts = Vec::new();
    let mut add = |name, make: fn(&mut Shapes), quarter_turns: u8, piece| -> Result {
        let mut shapes = Shapes { is_fine, all: Vec::new() };
        make(&mut shapes);
        parts.push(PartMesh::new(
            name,
            joined(shapes.all)?.rotated_by(quarter(quarter_turns)),
            piece,
        ));
        Ok(())
    };
    add("Descent stage", stage::descent_stage, 0, None)?;
    add("Engine bell", stage::bell, 0, Some(Piece::Bell))?;
    add("Fuel tank", stage::tank, 1, Some(Piece::Tank(1)))?;
    add("Oxidiser tank", stage::tank, 3, Some(Piece::Tank(3)))?;
    add("Ladder", stage::ladder, 0, Some(Piece::Ladder))?;
    add("Cabin", cabin::cabin, 0, Some(Piece::Cabin))?;
    add("Hatch", cabin::hatch, 0, Some(Piece::Hatch))?;
    add("Dish", cabin::dish, 0, Some(Piece::Dish))?;
    add("Antenna", cabin::antenna, 0, Some(Piece::Cabin))?;
    for leg in 0..4 {
        add("Leg", legs::leg, leg, Some(Piece::Leg(leg)))?;
        add("Foot", legs::foot, leg, Some(Piece::Foot(leg)))?;
        add("Thrusters", cabin::thrusters, leg, Some(Piece::Cabin))?;
    }
    Ok(parts)
}

/// The turn that takes the back of the hull to another of its eight sides.
fn side(eighths: u8) -> Quat {
    Quat::from_rotation_y(FRAC_PI_4 * f32::from(eighths))
}

impl PartMesh {
    fn new(name: &'static str, mut mesh: Mesh, piece: Option<Piece>) -> Self {
        let vectors = |attribute| -> Vec<Vec3> {
            let values = mesh.attribute(attribute).and_then(VertexAttributeValues::as_float3);
            values.unwrap_or_default().iter().map(|&vector| vector.into()).collect()
        };
        let [points, normals] = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL].map(vectors);
        if let Some(VertexAttributeValues::Float32x4(skins)) =
            mesh.attribute_mut(Mesh::ATTRIBUTE_COLOR)
        {
            for (skin, (&at, &normal)) in skins.iter_mut().zip(points.iter().zip(&normals)) {
                skin[3] += 0.99 * soot_exposure(at, normal);
            }
        }
        // The farthest points toward the corners and the faces of a cube.
        let diagonals =
            (0..4).flat_map(|leg| [1.0, -1.0].map(|y| quarter(leg) * Vec3::new(1.0, y, 1.0)));
        let ways = diagonals.chain(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
        let farthest =
            |way: Vec3| points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let outermost: Vec<_> = ways.filter_map(farthest).collect();
        let centre = outermost.iter().sum::<Vec3>() / outermost.len() as f32;
        Self { name, mesh: mesh.translated_by(-centre), centre, piece }
    }
}

/// How readily soot settles on a point, from 0 to 1: most low down, and on what faces the flame.
fn soot_exposure(at: Vec3, normal: Vec3) -> f32 {
    let to_flame = (Vec3::new(0.0, -3.0, 0.0) - at).normalize();
    let lowness = 0.75 * ramp(0.9, -1.1, at.y) * ramp(7.0, 2.0, at.xz().length());
    (0.12 + lowness + 0.25 * normal.dot(to_flame).max(0.0)).min(1.0)
}

/// The shapes of one part, as they are gathered.
struct Shapes {
    is_fine: bool,
    all: Vec<Mesh>,
}

impl Shapes {
    fn add(&mut self, shapes: impl IntoIterator<Item = Mesh>) {
        self.all.extend(shapes);
    }

    /// Small things, which are left out at `low`.
    fn add_fittings(&mut self, shapes: impl IntoIterator<Item = Mesh>) {
        if self.is_fine {
            self.add(shapes);
        }
    }

    /// A [`lathe`] with as many sides as its width calls for.
    fn add_round(&mut self, profile: &[[f32; 2]], place: Transform, skin: Skin) {
        let radius = profile.iter().map(|point| point[0]).fold(0.0, f32::max);
        let sides = if self.is_fine { 8.0 + 24.0 * radius } else { 4.0 + 8.0 * radius };
        self.add([lathe(profile, sides as u16, skin).transformed_by(place)]);
    }

    fn add_ball(&mut self, centre: Vec3, radius: f32, skin: Skin) {
        let rings: u8 = if self.is_fine { 10 } else { 4 };
        let point = |ring| {
            let (out, down) = (PI * f32::from(ring) / f32::from(rings)).sin_cos();
            [radius * out, -radius * down]
        };
        let profile: Vec<_> = (0..=rings).map(point).collect();
        self.add_round(&profile, Transform::from_translation(centre), skin);
    }

    /// A length of the eight-sided hull. Radii are to its corners.
    fn add_hull(&mut self, profile: &[[f32; 2]], skin: Skin) {
        self.add([lathe(profile, 8, skin).with_computed_flat_normals()]);
    }
}

#[test]
fn each_piece_has_a_part_that_lies_in_its_rigid_body() {
    let parts = build(true).unwrap();
    for piece in Piece::all() {
        let bounds = piece.bounds();
        let is_inside = |part: &PartMesh| {
            let local = bounds.rotation.inverse() * (part.centre - bounds.centre);
            part.piece == Some(piece) && local.abs().cmple(bounds.half_size + 0.1).all()
        };
        assert!(parts.iter().any(is_inside), "{piece:?}");
    }
}
