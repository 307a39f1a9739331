//! The WGSL that mirrors Rust, and so is generated from it: structs, constants and the unpacking of
//! vertices. `docs/shader-reference.md` shows it.

use super::{
    bindings::{FIRST_TEXTURE, REPEATING_SAMPLER},
    look_uniform,
    parameters::{TEXTURES, texture_name},
    uniforms::{BLOBS, FIRE_JETS, FlowUniform, SURFACE_MAPS, SceneUniform},
};
use crate::{
    formats::survey,
    planet::{Look, Section, Slot},
    voxel::{Vertex, VertexField, VoxelMaterial},
};

/// How `shaders/craft.wgsl` lights a surface. It travels in the alpha of the vertex colour,
/// whose fraction says how readily soot settles there.
#[derive(Clone, Copy, Debug)]
pub enum Finish {
    Paint = 0,
    Foil = 1,
    /// Bare metal, or glass.
    Metal = 2,
    Lamp = 3,
    /// Paint, with seams and rivets.
    Panels = 4,
    /// Glass with a lit room behind it.
    Window = 5,
    /// Ribbed metal that glows with the engine.
    Nozzle = 6,
}

impl Finish {
    const ALL: [Self; 7] = [
        Self::Paint,
        Self::Foil,
        Self::Metal,
        Self::Lamp,
        Self::Panels,
        Self::Window,
        Self::Nozzle,
    ];

    /// The vertex colour for this finish in a linear colour.
    pub const fn with_color(self, [red, green, blue]: [f32; 3]) -> [f32; 4] {
        [red, green, blue, self as u8 as f32]
    }
}

/// A prop's `MeshTag` holds how far off it shows in this many bits, and above them the number of
/// the material that it stands on.
pub const PROP_REACH_BITS: u32 = 8;

/// Which of the planet's colours `shaders/props.wgsl` gives a part of a prop.
#[derive(Clone, Copy, Debug)]
pub enum Pigment {
    /// That of the voxel under it.
    Ground,
    Leaves,
    Reed,
    Flower,
    Accent,
    Wood,
    Rock,
    Ice,
    Crystal,
    Ember,
}

impl Pigment {
    const ALL: [Self; 10] = {
        use Pigment::*;
        [Ground, Leaves, Reed, Flower, Accent, Wood, Rock, Ice, Crystal, Ember]
    };
}

/// What a value that a shader reports to the probe is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProbeLabel {
    Position,
    Normal,
    Current,
    Depth,
    Phase,
    Color,
    /// Whatever a shader hands to `probe`.
    Custom,
}

impl ProbeLabel {
    pub const ALL: [Self; 7] = {
        use ProbeLabel::*;
        [Position, Normal, Current, Depth, Phase, Color, Custom]
    };
}

/// The modules that have no file: the name of each under `planetfall::`, and its items.
pub fn modules() -> [(&'static str, String); 9] {
    let materials = VoxelMaterial::ALL.map(|material| enum_constant(material, material.number()));
    let finishes = Finish::ALL.map(|finish| enum_constant(finish, finish as u8));
    let pigments = Pigment::ALL.map(|pigment| enum_constant(pigment, pigment as u8));
    let labels = ProbeLabel::ALL.map(|label| enum_constant(label, label as u8));
    let [width, height] = survey::SIZE.to_array();
    let limits = format!(
        "const FIRE_JETS: i32 = {FIRE_JETS};\n\
         const BLOBS: i32 = {BLOBS};\n\
         const PROP_REACH_BITS: u32 = {PROP_REACH_BITS}u;\n\
         const SURFACE_MAPS: i32 = {SURFACE_MAPS};\n\
         const SURVEY_SIZE: vec2f = vec2f({width}.0, {height}.0);\n"
    );
    [
        ("materials", materials.concat()),
        ("finishes", finishes.concat()),
        ("pigments", pigments.concat()),
        ("choices", choices(&mut Look::default(), "")),
        ("limits", limits),
        ("probe_labels", labels.concat()),
        ("user_textures", user_textures()),
        ("flow_uniform", FlowUniform::wgsl()),
        ("look", look_uniform::wgsl()),
    ]
}

fn user_textures() -> String {
    let bind = |index: u32, name: &str, kind: &str| {
        format!("@group(#{{MATERIAL_BIND_GROUP}}) @binding({index}) var {name}: {kind};\n")
    };
    let textures = (0..TEXTURES)
        .map(|slot| bind(FIRST_TEXTURE + slot as u32, &texture_name(slot), "texture_2d<f32>"));
    bind(REPEATING_SAMPLER, "repeating", "sampler") + &textures.collect::<String>()
}

/// The items that complete the file of this name. They stay in its module, where users' shaders
/// import them from.
pub fn items_of(file_name: &str) -> Option<String> {
    match file_name {
        "scene.wgsl" => Some(SceneUniform::wgsl()),
        "voxel.wgsl" => {
            let numbers =
                |material: VoxelMaterial| (material.number(), material.nearest_released().number());
            Some(vertex_unpacking(&VoxelMaterial::ALL.map(numbers)))
        }
        _ => None,
    }
}

/// `LushGrass` becomes `LUSH_GRASS`.
fn enum_constant(variant: impl std::fmt::Debug, number: u8) -> String {
    let name = format!("{variant:?}");
    let letters = name.char_indices().flat_map(|(at, letter)| {
        let gap = (at > 0 && letter.is_uppercase()).then_some('_');
        gap.into_iter().chain([letter.to_ascii_uppercase()])
    });
    format!("const {}: u32 = {number}u;\n", letters.collect::<String>())
}

/// A constant for each word that a key can be set to, such as `WEATHER_KIND_SNOW`.
fn choices(section: &mut dyn Section, prefix: &str) -> String {
    let mut constants = String::new();
    for key in section.keys() {
        let prefix = format!("{prefix}{}_", key.name);
        match key.slot {
            Slot::Table(table) => constants += &choices(table, &prefix),
            Slot::Choice(choice) => {
                for (index, word) in choice.names().iter().enumerate() {
                    let name = format!("{prefix}{word}").to_uppercase();
                    constants += &format!("const {name}: f32 = {index}.0;\n");
                }
            }
            _ => {}
        }
    }
    constants
}

/// `materials` pairs each material's number with that of the nearest released one.
fn vertex_unpacking(materials: &[(u8, u8)]) -> String {
    let fields = Vertex::FIELDS.map(|VertexField { name, shift, bits }| {
        format!("    let {name} = (packed.bits >> {shift}u) & {}u;\n", (1_u32 << bits) - 1)
    });
    let stand_ins =
        materials.iter().filter(|(own, released)| own != released).map(|(own, released)| {
            format!("    kind = select(kind, {released}u, material == {own}u);\n")
        });
    let (fields, stand_ins) = (fields.concat(), stand_ins.collect::<String>());
    format!(
        "struct Packed {{
    @builtin(instance_index) instance: u32,
    @location(0) bits: u32,
}}

struct Corner {{
    // The position in the world.
    at: vec3f,
    // Zero on distant land, which has no faces of its own.
    normal: vec3f,
    // Ambient occlusion: 0 in the deepest corner, and 1 in the open.
    openness: f32,
    // Always one of DEEP_LIQUID to TURNED_SNOW: for a later material, the one that is most like it.
    kind: u32,
    // The voxel's width.
    size: f32,
    // The voxel's own material.
    material: u32,
}}

fn unpack(packed: Packed) -> Corner {{
{fields}    var kind = material;
{stand_ins}    // A face is twice its axis, plus 1 if it points the negative way.
    let normal = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)) * (1.0 - 2.0 * f32(face & 1u));
    // Chunks are only scaled and moved, so five numbers of the transform will do.
    let rows = &bevy_pbr::mesh_bindings::mesh[packed.instance].world_from_local;
    let scale = vec2f((*rows)[0].x, (*rows)[1].y);
    let origin = vec3f((*rows)[0].w, (*rows)[1].w, (*rows)[2].w);
    let at = vec3f(vec3u(x, y, z)) * scale.xyx + origin;
    return Corner(at, normal, f32(openness) / 3.0, kind, scale.x, material);
}}
"
    )
}

#[cfg(test)]
mod tests {
    use std::{env, fs, path::Path};

    use super::*;

    #[test]
    fn a_later_material_is_unpacked_as_the_kind_of_its_nearest_released_one() {
        let unpacking = vertex_unpacking(&[(12, 12), (21, 12)]);
        let stand_ins: Vec<_> = unpacking.lines().filter(|line| line.contains("select")).collect();
        assert_eq!(stand_ins, ["    kind = select(kind, 12u, material == 21u);"]);
    }

    #[test]
    fn the_shader_reference_shows_what_is_generated() {
        let completions =
            ["scene", "voxel"].map(|module| (module, items_of(&format!("{module}.wgsl")).unwrap()));
        // The look's struct only repeats the planet keys.
        let modules = modules().into_iter().filter(|(name, _)| *name != "look");
        let sections: String = (completions.into_iter().chain(modules))
            .map(|(name, items)| format!("\n## `planetfall::{name}`\n\n```wgsl\n{items}```\n"))
            .collect();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/shader-reference.md");
        let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let wanted = page.split("\n## ").next().unwrap().to_owned() + &sections;
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &wanted).unwrap();
        } else {
            assert!(page == wanted, "run `UPDATE_DOCS=1 scripts/test --lib reference`");
        }
    }
}
