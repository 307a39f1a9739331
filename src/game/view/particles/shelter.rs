//! Keeps weather out of caves and rooms. Hanabi's particles cannot see the world, so each effect is
//! handed a coarse grid of the land's height as properties, and the box of the room that the viewer
//! is in. A particle under that grid or in that box ends its life.

use bevy::prelude::*;
use bevy_hanabi::{Attribute, EffectProperties, ExprWriter, SetAttributeModifier};

use crate::worldgen::{self, columns::Area};

/// Samples along a side; two `Vec4`s hold a row.
const SIDE: usize = 8;
/// The distance between samples, in m.
const SPACING: i32 = 14;
/// Where the first sample is.
const CORNER: &str = "roof_corner";
/// The middle of the room, and half its size.
const ROOM_MIDDLE: &str = "room_middle";
const ROOM_HALF: &str = "room_half";

fn name(half_row: usize) -> String {
    format!("roof_{half_row}")
}

/// Ages a particle to its end once it is under the grid or in the room.
pub fn modifier(writer: &ExprWriter) -> SetAttributeModifier {
    let property = |name: &str| writer.prop(writer.add_property(name, Vec4::ZERO.into()));
    let (at, corner) = (writer.attr(Attribute::POSITION), property(CORNER));
    let [east, south] =
        [at.clone().x() - corner.clone().x(), at.clone().z() - corner.y()].map(|along| {
            (along / writer.lit(SPACING as f32))
                .clamp(writer.lit(0.0), writer.lit(SIDE as f32 - 1.0))
        });

    // Bilinear interpolation, as a sum in which all but four weights are 0.
    let roof = (0..2 * SIDE).fold(writer.lit(0.0), |sum, half_row| {
        let columns = Vec4::new(0.0, 1.0, 2.0, 3.0) + 4.0 * (half_row % 2) as f32;
        let across = writer.lit(1.0) - (writer.lit(columns) - east.clone()).abs();
        let down = writer.lit(1.0) - (writer.lit((half_row / 2) as f32) - south.clone()).abs();
        sum + property(&name(half_row)).dot(across.saturate()) * down.saturate()
    });
    let [middle, half] = [ROOM_MIDDLE, ROOM_HALF]
        .map(|name| writer.prop(writer.add_property(name, Vec3::ZERO.into())));
    // Hanabi puts no brackets round a difference before `.x`, so a function call must come between.
    let inset = (half - (at.clone() - middle).abs()).saturate();
    let indoors = inset.clone().x().min(inset.clone().y()).min(inset.z());
    let aging = (roof - at.y()).max(indoors).saturate() * writer.attr(Attribute::LIFETIME);
    SetAttributeModifier::new(Attribute::AGE, (writer.attr(Attribute::AGE) + aging).expr())
}

/// Tells an effect the height of the land round `centre`.
pub fn update_roof(world: &worldgen::World, centre: Vec2, properties: &mut EffectProperties) {
    let min = ((centre / SPACING as f32).round().as_ivec2() - SIDE as i32 / 2) * SPACING;
    let area = Area { min, size: UVec2::splat(SIDE as u32), step: SPACING };
    let corner = area.centre_of(IVec2::ZERO);
    properties.set(CORNER, Vec4::new(corner.x, corner.y, 0.0, 0.0).into());
    let columns = world.columns_without_caves(area);
    for (half_row, four) in columns.cells.as_chunks::<4>().0.iter().enumerate() {
        // A little low, so that nothing vanishes in the open air of a gully.
        properties.set(&name(half_row), Vec4::from(four.map(|column| column.height - 2.0)).into());
    }
}

/// Tells an effect which room the viewer is in. Out of doors, its box is empty.
pub fn update_room(world: &worldgen::World, viewer: Vec3, properties: &mut EffectProperties) {
    let room = world.room_at(viewer.floor().as_ivec3());
    // The box takes in the walls, so that a particle has gone before it is through them.
    let (min, max) = room.map_or(default(), |room| (room.min - 2, room.max + 2));
    properties.set(ROOM_MIDDLE, (0.5 * (min + max).as_vec3()).into());
    properties.set(ROOM_HALF, (0.5 * (max - min).as_vec3()).into());
}
