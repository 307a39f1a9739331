//! `world.glb`: a region's voxels as binary glTF 2.0.
//!
//! Each mesh has a primitive for each of its materials. The buffer holds the flow map, then the indices,
//! which all primitives share, and then each one's vertices.

mod faces;
mod materials;

use std::{error::Error, io::Write};

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use self::faces::{Faces, Part, Quad};
use crate::{
    voxel::VoxelMaterial,
    worldgen::{World, columns::Area},
};

/// The numbers that glTF takes from OpenGL.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const CLAMP_TO_EDGE: u32 = 33_071;
const ARRAY_BUFFER: u32 = 34_962;
const ELEMENT_ARRAY_BUFFER: u32 = 34_963;

/// The floats of a vertex: its position and its normal, and for liquid its UV.
fn floats_in(part: Part) -> usize {
    if part == Part::Liquid { 8 } else { 6 }
}

/// `flow_map` is a PNG that covers `region`.
pub fn write(
    sink: &mut impl Write,
    world: &World,
    region: Area,
    flow_map: &[u8],
) -> Result<(), Box<dyn Error>> {
    let faces = faces::of_region(world, region);
    let most_quads = faces.values().map(Vec::len).max().unwrap_or(0);
    let (document, buffer_bytes) = describe(world, &faces, flow_map.len(), most_quads);
    let mut text = serde_json::to_vec(&document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let length =
        |bytes: usize| u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| "it is over 4 GiB");

    let whole = length(28 + text.len() + buffer_bytes)?;
    sink.write_all(
        [*b"glTF", 2_u32.to_le_bytes(), whole, length(text.len())?, *b"JSON"].as_flattened(),
    )?;
    sink.write_all(&text)?;
    sink.write_all([length(buffer_bytes)?, *b"BIN\0"].as_flattened())?;
    sink.write_all(flow_map)?;
    sink.write_all(&[0; 3][..flow_map.len().next_multiple_of(4) - flow_map.len()])?;
    for quad in 0..most_quads as u32 {
        sink.write_all(
            [0, 1, 2, 0, 2, 3].map(|corner| (4 * quad + corner).to_le_bytes()).as_flattened(),
        )?;
    }
    for (&(part, _), quads) in &faces {
        for vertex in quads.iter().flat_map(|quad| vertices(quad, region.size.as_vec2())) {
            sink.write_all(vertex.map(f32::to_le_bytes)[..floats_in(part)].as_flattened())?;
        }
    }
    Ok(())
}

fn vertices(quad: &Quad, region: Vec2) -> [[f32; 8]; 4] {
    let normal = (quad[1] - quad[0]).cross(quad[2] - quad[0]).normalize();
    quad.map(|at| {
        let uv = at.xz() / region;
        [at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y]
    })
}

/// The JSON, and the length of the buffer that it describes.
fn describe(
    world: &World,
    faces: &Faces,
    picture_bytes: usize,
    most_quads: usize,
) -> (Value, usize) {
    let (mut views, mut end) = (Vec::new(), 0);
    let mut add_view = |bytes: usize, mut view: Value| {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), end.into(), bytes.into());
        end += bytes.next_multiple_of(4);
        push(&mut views, view)
    };
    let picture = add_view(picture_bytes, json!({}));
    let indices = add_view(24 * most_quads, json!({ "target": ELEMENT_ARRAY_BUFFER }));
    let (mut accessors, mut materials, mut primitives) = (Vec::new(), Vec::new(), Vec::new());
    for (&(part, number), quads) in faces {
        let (stride, count) = (4 * floats_in(part), 4 * quads.len());
        let view =
            add_view(stride * count, json!({ "target": ARRAY_BUFFER, "byteStride": stride }));
        let floats = |offset: usize, kind: &str| json!({ "bufferView": view, "byteOffset": offset, "componentType": FLOAT, "count": count, "type": kind });
        let (mut positions, corners) = (floats(0, "VEC3"), quads.as_flattened().iter().copied());
        positions["min"] = json!(corners.clone().fold(Vec3::MAX, Vec3::min).to_array());
        positions["max"] = json!(corners.fold(Vec3::MIN, Vec3::max).to_array());
        let mut attributes = json!({
            "POSITION": push(&mut accessors, positions),
            "NORMAL": push(&mut accessors, floats(12, "VEC3")),
        });
        if part == Part::Liquid {
            attributes["TEXCOORD_0"] = push(&mut accessors, floats(24, "VEC2")).into();
        }
        let corners = json!({ "bufferView": indices, "componentType": UNSIGNED_INT, "count": 6 * quads.len(), "type": "SCALAR" });
        let material =
            materials::material(world.planet(), part, VoxelMaterial::ALL[usize::from(number)]);
        let primitive = json!({
            "attributes": attributes,
            "indices": push(&mut accessors, corners),
            "material": push(&mut materials, material),
        });
        primitives.push((part, primitive));
    }
    let (mut meshes, mut nodes) = (Vec::new(), Vec::new());
    for of_part in primitives.chunk_by(|a, b| a.0 == b.0) {
        let name = format!("{:?}", of_part[0].0).to_lowercase();
        let primitives: Vec<_> = of_part.iter().map(|(_, primitive)| primitive).collect();
        let mesh = push(&mut meshes, json!({ "name": name, "primitives": primitives }));
        nodes.push(json!({ "name": name, "mesh": mesh }));
    }
    let document = json!({
        "asset": { "version": "2.0", "generator": "Planetfall" },
        "scene": 0,
        "scenes": [{ "name": world.recipe.planet.name(), "nodes": Vec::from_iter(0..nodes.len()) }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "textures": [{ "name": "flow", "source": 0, "sampler": 0 }],
        "samplers": [{ "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }],
        "images": [{ "name": "flow", "bufferView": picture, "mimeType": "image/png" }],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": end }],
    });
    (document, end)
}

/// Returns the index by which other objects refer to it.
fn push(list: &mut Vec<Value>, object: Value) -> usize {
    list.push(object);
    list.len() - 1
}
