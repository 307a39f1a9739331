//! Hands the shaders to Bevy: at first the copies built into the binary, and later whatever
//! [`LiveShaders`] is set to.

use std::collections::BTreeMap;

use bevy::{asset::uuid::Uuid, prelude::*};
use xxhash_rust::xxh3::xxh3_128;

use super::{generated, sliders::UserSliders, supersede::supersede};
use crate::formats::unpack::{SHADERS, SHADERS_FOLDER};

/// Ends the name of a module that has no file, in place of `.wgsl`.
const GENERATED: &str = " (generated)";

pub fn plugin(app: &mut App) {
    app.insert_resource(LiveShaders(built_in())).init_resource::<UserSliders>();
    app.add_systems(First, install_shaders.run_if(resource_changed::<LiveShaders>));
}

/// Shaders' texts by file name, as their authors wrote them.
pub type ShaderFiles = BTreeMap<String, String>;

/// The shaders that are drawing.
#[derive(Resource, PartialEq)]
pub struct LiveShaders(pub ShaderFiles);

/// The embedded files, and the generated modules.
pub fn built_in() -> ShaderFiles {
    let files = SHADERS.iter().map(|&(name, text)| (name.to_owned(), normalise(text)));
    let modules = generated::modules().map(|(name, items)| {
        (format!("{name}{GENERATED}"), format!("#define_import_path planetfall::{name}\n{items}"))
    });
    files.chain(modules).collect()
}

pub fn is_built_in(file_name: &str) -> bool {
    file_name.ends_with(GENERATED) || SHADERS.iter().any(|&(name, _)| name == file_name)
}

/// Drops a byte-order mark and carriage returns.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The same for every version of a file, so that pipelines follow its edits.
pub fn handle(file_name: &str) -> Handle<Shader> {
    Uuid::from_u128(xxh3_128(format!("planetfall/{file_name}").as_bytes())).into()
}

/// The file as it is compiled, with its generated items if it has any.
pub fn shader(file_name: &str, text: &str) -> Shader {
    let items = generated::items_of(file_name);
    let source = items.map_or_else(|| text.to_owned(), |items| supersede(text, &items));
    Shader::from_wgsl(source, format!("{SHADERS_FOLDER}/{file_name}"))
}

fn install_shaders(
    live: Res<LiveShaders>,
    mut shaders: ResMut<Assets<Shader>>,
    mut sliders: ResMut<UserSliders>,
) -> Result {
    for (name, text) in &live.0 {
        let new = shader(name, text);
        if shaders.get(&handle(name)).is_none_or(|old| old.source.as_str() != new.source.as_str()) {
            shaders.insert(&handle(name), new)?;
        }
    }
    *sliders = UserSliders::declared_in(&live.0).unwrap_or_default();
    Ok(())
}
