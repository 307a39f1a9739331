//! A glTF material for each voxel material, in the planet's colours.

use serde_json::{Value, json};

use super::faces::Part;
use crate::{
    planet::{FlowPlacement, LiquidKind, PlanetConfig, Rgb},
    voxel::VoxelMaterial,
};

/// How much of its bed water hides.
const WATER_ALPHA: f32 = 0.85;

pub fn material(planet: &PlanetConfig, part: Part, of: VoxelMaterial) -> Value {
    use VoxelMaterial::{Beacon, Crystal, Lantern, Window};
    let (liquid, is_lava) = (&planet.look.liquid, planet.liquid.kind == LiquidKind::Lava);
    let (name, color, roughness, alpha) = match part {
        Part::Liquid if is_lava => ("Lava".into(), linear(liquid.shallow), 0.7, 1.0),
        Part::Liquid => {
            let [shallow, deep] = [liquid.shallow, liquid.deep].map(linear);
            ("Water".into(), shallow.lerp(deep, 0.7), 0.12, WATER_ALPHA)
        }
        _ => (format!("{of:?}"), linear(of.color(&planet.look)), 0.95, 1.0),
    };
    let mut material = json!({
        "name": name,
        "alphaMode": if alpha < 1.0 { "BLEND" } else { "OPAQUE" },
        "pbrMetallicRoughness": {
            "baseColorFactor": color.extend(alpha).to_array(),
            "metallicFactor": 0.0,
            "roughnessFactor": roughness,
        },
    });
    if matches!(of, Beacon | Crystal | Lantern | Window) || (part == Part::Liquid && is_lava) {
        material["emissiveFactor"] = json!(color.to_array());
    }
    if part == Part::Liquid {
        // glTF has no slot for a flow map, and importers drop a texture that is in none.
        material["occlusionTexture"] = json!({ "index": 0, "strength": 0.0 });
        material["extras"] =
            json!({ "flow_texture": 0, "flow_speed": FlowPlacement::default().speed });
    }
    material
}

/// From sRGB.
fn linear(color: Rgb) -> glam::Vec3 {
    let channels = color.0.map(|byte| f32::from(byte) / 255.0);
    channels
        .map(|it| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
        .into()
}
