//! Hands the shaders to Bevy: at first the copies built into the binary, and later whatever
//! [`LiveShaders`] is set to.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::discriminant,
};

use bevy::{asset::uuid::Uuid, ecs::system::SystemParam, prelude::*, shader::ValidateShader};
use xxhash_rust::xxh3::xxh3_128;

use super::{
    ActiveLook, generated,
    own_shaders::{OwnShader, ShaderRole},
    parameters::{Parameter, Parameters, Storage, declared_in},
    supersede::supersede,
};
use crate::{
    formats::{
        shader_draft::normalise,
        unpack::{SHADERS, SHADERS_FOLDER},
    },
    game::view::ViewSystems,
    planet::Look,
};

/// Ends the name of a module that has no file, in place of `.wgsl`.
const GENERATED: &str = " (generated)";

pub fn plugin(app: &mut App) {
    app.insert_resource(LiveShaders { files: built_in(), approved: default() });
    app.init_resource::<ShaderOverride>().init_resource::<Parameters>();
    app.add_systems(
        Update,
        install_shaders.after(ViewSystems::Prepare).before(ViewSystems::Describe),
    );
}

/// Shaders' texts by file name, as their authors wrote them.
pub type ShaderFiles = BTreeMap<String, String>;

/// The shaders that are drawing.
#[derive(Resource, Clone, PartialEq)]
pub struct LiveShaders {
    pub files: ShaderFiles,
    /// Those that are known to work in a role. A planet that names any other gets the usual one.
    pub approved: BTreeSet<OwnShader>,
}

/// Shaders that were live earlier, and for now draw in place of the [`LiveShaders`].
#[derive(Resource, Default, PartialEq)]
pub struct ShaderOverride(pub Option<LiveShaders>);

/// The one or the other.
#[derive(SystemParam)]
pub struct DrawnShaders<'w> {
    live: Res<'w, LiveShaders>,
    overriding: Res<'w, ShaderOverride>,
}

impl DrawnShaders<'_> {
    pub fn get(&self) -> &LiveShaders {
        self.overriding.0.as_ref().unwrap_or(&self.live)
    }
}

impl LiveShaders {
    /// The file that draws in this role, if it is not the usual one.
    pub fn own_shader(&self, role: ShaderRole, look: &Look) -> Option<String> {
        role.named_in(look).filter(|own| self.approved.contains(own)).map(|own| own.file)
    }
}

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

pub fn is_generated(file_name: &str) -> bool {
    file_name.ends_with(GENERATED)
}

/// Whether others can import it.
fn is_module(text: &str) -> bool {
    text.lines().any(|line| line.trim().starts_with("#define_import_path"))
}

/// Whether it draws only on a planet that names it.
pub fn is_optional(file_name: &str, text: &str) -> bool {
    let is_extra = !is_built_in(file_name) || file_name.starts_with("example_");
    is_extra && !is_module(text) && text.contains("@fragment")
}

/// The same for every version of a file, so that pipelines follow its edits.
pub fn id(file_name: &str) -> Uuid {
    Uuid::from_u128(xxh3_128(format!("planetfall/{file_name}").as_bytes()))
}

pub fn handle(file_name: &str) -> Handle<Shader> {
    id(file_name).into()
}

/// The file as it is compiled, as if no other file had parameters.
pub fn shader(file_name: &str, text: &str) -> Shader {
    let declared = declared_in([(&file_name.to_owned(), &text.to_owned())]).unwrap_or_default();
    complete(file_name, text, &Parameters::new(declared))
}

/// The file with its generated items, if it has any, and the functions that read its parameters.
fn complete(file_name: &str, text: &str, parameters: &Parameters) -> Shader {
    let items = generated::items_of(file_name);
    let source = items.map_or_else(|| text.to_owned(), |items| supersede(text, &items));
    let own = parameters.all.iter().filter(|parameter| parameter.file == file_name);
    let getters: String = own.map(Parameter::wgsl).collect();
    Shader::from_wgsl(format!("{source}\n{getters}"), format!("{SHADERS_FOLDER}/{file_name}"))
}

pub fn install_shaders(
    drawn: DrawnShaders,
    look: Option<Res<ActiveLook>>,
    mut shaders: ResMut<Assets<Shader>>,
    mut parameters: ResMut<Parameters>,
    mut installed: Local<[Option<String>; 3]>,
) -> Result {
    let chosen = ShaderRole::ALL.map(|role| drawn.get().own_shader(role, look.as_ref()?));
    if chosen == *installed && !drawn.live.is_changed() && !drawn.overriding.is_changed() {
        return Ok(());
    }
    let (files, built_in) = (&drawn.get().files, built_in());
    let is_in_use = |name: &String| {
        !is_optional(name, &files[name]) || chosen.iter().flatten().any(|chosen| chosen == name)
    };
    let mut declared = declared_in(files).unwrap_or_default();
    declared.retain(|it| it.storage == Storage::Numbered || is_in_use(&it.file));
    parameters.set_if_neq(Parameters::new(declared));

    let is_edited = |name: &String| built_in.get(name) != files.get(name);
    let is_any_module_edited = files.iter().any(|(name, text)| is_edited(name) && is_module(text));
    for (name, text) in files.iter().filter(|(name, _)| is_in_use(name)) {
        let mut new = complete(name, text, &parameters);
        // An index out of bounds could lose the device. Checks cost time, so only edits get them.
        if !is_module(text) && (is_any_module_edited || is_edited(name)) {
            new.validate_shader = ValidateShader::Enabled;
        }
        let is_same = |old: &Shader| {
            old.source.as_str() == new.source.as_str()
                && discriminant(&old.validate_shader) == discriminant(&new.validate_shader)
        };
        if !shaders.get(&handle(name)).is_some_and(is_same) {
            shaders.insert(&handle(name), new)?;
        }
    }
    *installed = chosen;
    Ok(())
}
