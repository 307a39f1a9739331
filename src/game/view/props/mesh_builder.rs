//! The few shapes that every prop's model is made of.

use std::f32::consts::TAU;

use bevy::{asset::RenderAssetUsages, prelude::*};

use crate::game::view::shading::Pigment;

/// How a shape is coloured, and how it moves.
#[derive(Clone, Copy)]
pub struct Coat {
    pub pigment: Pigment,
    /// What the pigment is multiplied by, at the shape's start and at its end.
    pub brightness: [f32; 2],
    /// Whether the wind bends it.
    pub sways: bool,
}

/// Triangles for `shaders/props.wgsl`, which draws both of their sides.
#[derive(Default)]
pub struct MeshBuilder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// Brightness, whether it sways, and the pigment's number.
    coats: Vec<[f32; 4]>,
}

impl MeshBuilder {
    /// Each corner comes with how far along its shape it is, from 0 to 1.
    pub fn triangle(&mut self, corners: [(Vec3, f32); 3], coat: Coat) {
        let [a, b, c] = corners.map(|(at, _)| at);
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        for (at, along) in corners {
            let brightness = coat.brightness[0].lerp(coat.brightness[1], along);
            self.positions.push(at);
            self.normals.push(normal);
            self.coats.push([
                brightness,
                f32::from(coat.sways),
                f32::from(coat.pigment as u8),
                0.0,
            ]);
        }
    }

    /// A flat strip along `spine`, which ends in a point. `side` is half its width at the start.
    pub fn blade(&mut self, spine: &[Vec3], side: Vec3, coat: Coat) {
        let edges = |joint: usize| {
            let along = joint as f32 / (spine.len() - 1) as f32;
            [-1.0, 1.0].map(|way| (spine[joint] + side * way * (1.0 - along * along), along))
        };
        for joint in 1..spine.len() {
            let ([a, b], [c, d]) = (edges(joint - 1), edges(joint));
            self.triangle([a, b, d], coat);
            self.triangle([a, d, c], coat);
        }
    }

    /// A faceted solid of revolution round the y axis of `place`. `profile` is pairs of a radius
    /// and a height.
    pub fn lathe(&mut self, place: Transform, sides: u8, profile: &[(f32, f32)], coat: Coat) {
        let corner = |ring: usize, side: u8| {
            let (radius, height) = profile[ring];
            let out = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides)) * radius;
            (place * Vec3::new(out.x, height, out.y), ring as f32 / (profile.len() - 1) as f32)
        };
        for (ring, side) in
            (1..profile.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side)))
        {
            let [a, b] = [side, side + 1].map(|side| corner(ring - 1, side));
            let [c, d] = [side, side + 1].map(|side| corner(ring, side));
            self.triangle([a, d, b], coat);
            self.triangle([a, c, d], coat);
        }
    }

    pub fn build(self) -> Mesh {
        Mesh::new(default(), RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.coats)
    }
}
