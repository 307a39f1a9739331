//! Suggests what an unknown name in a shader was meant to be.

use std::collections::BTreeSet;

use super::imports::module_name;
use crate::{
    game::view::{ShaderFiles, shader_files},
    planet::did_you_mean,
};

/// The names of WGSL's own that are most used, and so most misspelled.
const BUILT_IN_NAMES: &str = "abs acos all any asin atan atan2 bool ceil clamp cos cross degrees \
    distance dot dpdx dpdy exp exp2 f32 floor fract fwidth i32 inverseSqrt length log log2 mat2x2f \
    mat3x3f mat4x4f max min mix normalize pow radians reflect refract round saturate select sign sin \
    smoothstep sqrt step tan tanh textureDimensions textureLoad textureSample textureSampleLevel \
    transpose trunc u32 vec2f vec2i vec2u vec3f vec3i vec3u vec4f vec4i vec4u";

/// What to add to a parser's `message` about `file`; it is empty unless a name is unknown.
pub fn for_message(message: &str, file: &str, files: &ShaderFiles) -> String {
    let name = message.split('`').nth(1).unwrap_or_default();
    let source = |file: &str| shader_files::shader(file, &files[file]);
    if message.starts_with("invalid field accessor") {
        let sources: Vec<_> = files.keys().map(|file| source(file)).collect();
        let lines = sources.iter().flat_map(|shader| code_lines(shader.source.as_str()));
        let fields = lines.filter_map(|line| {
            words(line.trim_end().strip_suffix(',')?.split_once(": ")?.0).last()
        });
        return did_you_mean(name, fields);
    }
    if !message.starts_with("no definition in scope") {
        return String::new();
    }
    let own = source(file);
    let modules: Vec<_> = files.keys().map(|file| source(file)).collect();
    let modules =
        || modules.iter().filter(|shader| module_name(shader).starts_with("planetfall::"));
    let home = modules().find(|shader| items(shader.source.as_str()).any(|item| item == name));
    if let Some(home) = home.filter(|home| home.path != own.path) {
        return format!("; import it as `{}::{name}`", module_name(home));
    }
    let mut known: BTreeSet<_> = code_lines(own.source.as_str()).flat_map(words).collect();
    known.extend(BUILT_IN_NAMES.split(' '));
    known.extend(modules().flat_map(|shader| items(shader.source.as_str())));
    did_you_mean(name, known)
}

fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.split("//").next())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with(char::is_alphabetic))
}

/// The names that a module declares.
fn items(text: &str) -> impl Iterator<Item = &str> {
    code_lines(text).filter_map(|line| match line.split_once(' ')? {
        ("fn" | "const" | "struct", rest) => words(rest).next(),
        (first, _) if first.starts_with("@group") => words(line.split_once(':')?.0).last(),
        _ => None,
    })
}
