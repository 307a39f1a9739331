//! The planet file's `[look]` as a uniform. Both the WGSL struct and the numbers that fill it are
//! made from the declarations in `planet/look.rs`, so a new key needs no other change.

use bevy::{prelude::*, render::render_resource::ShaderType};

use super::look::linear;
use crate::planet::{Look, Section, Slot};

/// The room that the uniform has for the look.
const VECTORS: usize = 128;

/// Every value of a look, where the shaders expect it.
#[derive(ShaderType, Clone, Copy)]
pub struct LookUniform {
    vectors: [Vec4; VECTORS],
}

impl Default for LookUniform {
    fn default() -> Self {
        Self { vectors: [Vec4::ZERO; VECTORS] }
    }
}

impl LookUniform {
    pub fn new(look: &Look) -> Self {
        let (mut packed, mut numbers) = (Self::default(), Vec::new());
        pack(&mut look.clone(), &mut numbers);
        bytemuck::cast_slice_mut(&mut packed.vectors)[..numbers.len()].copy_from_slice(&numbers);
        packed
    }
}

/// Lays the values out by WGSL's rules for the struct that [`declare`] writes.
fn pack(section: &mut dyn Section, numbers: &mut Vec<f32>) {
    let align = |numbers: &mut Vec<f32>| numbers.resize(numbers.len().next_multiple_of(4), 0.0);
    align(numbers);
    numbers.extend([0.0; 4]);
    for key in section.keys() {
        match key.slot {
            Slot::Number(value, _) => numbers.push(*value),
            Slot::Count(value, _) => numbers.push(*value as f32),
            Slot::Flag(value) => numbers.push(f32::from(*value)),
            Slot::Choice(value) => numbers.push(value.index() as f32),
            Slot::Color(color) => {
                align(numbers);
                numbers.extend(linear(*color).to_array());
            }
            Slot::Table(table) => pack(table, numbers),
            Slot::Text(_) | Slot::Layers(_) | Slot::Free(_) => {}
        }
    }
    align(numbers);
}

/// The WGSL struct `Look`, and one for each of its tables.
pub fn wgsl() -> String {
    declare(&mut Look::default(), "Look")
}

/// A struct in a uniform must be aligned to 16 bytes, which its first member sees to.
fn declare(section: &mut dyn Section, name: &str) -> String {
    let (mut inner, mut members) = (String::new(), String::new());
    for key in section.keys() {
        let kind = match key.slot {
            Slot::Color(_) => "vec3f".into(),
            Slot::Table(table) => {
                let kind = format!("{name}_{}", key.name);
                inner += &declare(table, &kind);
                kind
            }
            Slot::Text(_) | Slot::Layers(_) | Slot::Free(_) => continue,
            _ => "f32".into(),
        };
        members += &format!("    {}: {kind},\n", key.name);
    }
    format!("{inner}struct {name} {{\n    aligner: vec4f,\n{members}}}\n")
}

#[cfg(feature = "game")]
#[test]
fn the_numbers_lie_where_the_shader_compiler_expects_them() {
    use wgpu::naga::{TypeInner, front::wgsl::parse_str};
    let module = parse_str(&declare(&mut Look::default(), "Look")).unwrap();
    let offset = |kind: &str, member: &str| {
        let (_, found) =
            module.types.iter().find(|(_, found)| found.name.as_deref() == Some(kind)).unwrap();
        let TypeInner::Struct { members, .. } = &found.inner else { panic!() };
        members.iter().find(|found| found.name.as_deref() == Some(member)).unwrap().offset as usize
            / 4
    };
    let look = Look::default();
    let packed = LookUniform::new(&look);
    for (table, key, value) in [
        ("sun", "strength", look.sun.strength),
        ("sky", "cloud_color", linear(look.sky.cloud_color).x),
        ("liquid", "scale", look.liquid.scale),
        ("weather", "fire_jets", look.weather.fire_jets),
    ] {
        let at = offset("Look", table) + offset(&format!("Look_{table}"), key);
        assert_eq!(packed.vectors[at / 4][at % 4], value, "{table}.{key}");
    }
}
