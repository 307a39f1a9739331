//! Loads the PNG files that shaders declare as textures, and loads them again when they change.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Cursor,
    path::Path,
    sync::Arc,
};

use bevy::prelude::*;

use crate::{
    formats::{
        png_file::{self, Stamp},
        texture::Texels,
        unpack::{TEXTURE_FILES, TEXTURES},
    },
    game::{
        view::{
            ActiveLook, UserImages, ViewSystems,
            parameters::{Misdeclared, Parameter, Parameters},
            shader_files::install_shaders,
        },
        workbench::files::{DataFolder, FilePoller},
    },
    planet::{Look, UserValue, did_you_mean},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Textures>().add_systems(
        Update,
        (load_textures, bind_textures).chain().after(install_shaders).before(ViewSystems::Describe),
    );
}

/// The textures that are in use.
#[derive(Resource, Default)]
pub struct Textures {
    /// What is wrong with any, at the comments that declare them.
    pub faults: Vec<Misdeclared>,
    /// The name of every picture that could be chosen.
    pub names: BTreeSet<String>,
    pub is_loading: bool,
    loaded: BTreeMap<Request, Loaded>,
}

/// A file's name in lower case, and whether it is read as colour.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Request {
    name: String,
    is_color: bool,
}

/// The last good version of a file, or else a placeholder.
#[derive(Clone)]
struct Loaded {
    stamp: Stamp,
    texels: Arc<Texels>,
    problem: Option<String>,
}

/// What a look at the folder found: every name, and every texture that was asked for.
type Survey = (BTreeSet<String>, BTreeMap<Request, Loaded>);

fn request_of(parameter: &Parameter, look: &Look) -> Option<Request> {
    let UserValue::Texture(name) = parameter.value(look) else { return None };
    let name = name.to_lowercase().trim_start_matches("assets/textures/").into();
    Some(Request { name, is_color: !parameter.is_linear })
}

fn load_textures(
    mut textures: ResMut<Textures>,
    parameters: Res<Parameters>,
    look: Res<ActiveLook>,
    data: Res<DataFolder>,
    mut poller: FilePoller<Survey>,
) {
    let wanted: BTreeSet<_> =
        parameters.all.iter().filter_map(|it| request_of(it, &look)).collect();
    let is_loading =
        |textures: &Textures| wanted.iter().any(|it| !textures.loaded.contains_key(it));
    if is_loading(&textures) {
        poller.hurry();
    }
    let prepare = || {
        let (data, wanted, known) = (data.0.clone(), wanted.clone(), textures.loaded.clone());
        move || survey(&data, wanted, &known)
    };
    if let Some(found) = poller.poll(prepare) {
        (textures.names, textures.loaded) = found;
    }
    textures.is_loading = is_loading(&textures);
}

fn survey(data: &Path, wanted: BTreeSet<Request>, known: &BTreeMap<Request, Loaded>) -> Survey {
    let files = BTreeMap::from_iter(TEXTURE_FILES.list(data));
    let built_in = TEXTURES.iter().map(|(name, _)| name.to_string());
    let names: BTreeSet<_> = files.keys().cloned().chain(built_in).collect();
    let load = |request: Request| {
        let (name, old) = (&request.name, known.get(&request));
        let stamp = files.get(name).and_then(|path| png_file::stamp(path));
        if let Some(old) = old.filter(|old| old.stamp == stamp) {
            return (request, old.clone());
        }
        let picture = match (files.get(name), TEXTURES.iter().find(|(own, _)| own == name)) {
            (Some(path), _) => png_file::read(path).map_err(|error| error.to_string()),
            (None, Some((_, bytes))) => {
                png_file::decode(Cursor::new(bytes)).map_err(|error| error.to_string())
            }
            (None, None) => Err(format!(
                "there is no such file{}",
                did_you_mean(name, names.iter().map(String::as_str))
            )),
        };
        let (texels, problem) = match picture {
            Ok(picture) => (Texels::with_mipmaps(picture, request.is_color).into(), None),
            Err(cause) => (
                old.map_or_else(|| Texels::placeholder().into(), |old| old.texels.clone()),
                Some(format!("cannot use {}/{name}: {cause}", TEXTURE_FILES.folder)),
            ),
        };
        (request, Loaded { stamp, texels, problem })
    };
    let loaded = wanted.into_iter().map(load).collect();
    (names, loaded)
}

fn bind_textures(
    mut textures: ResMut<Textures>,
    parameters: Res<Parameters>,
    look: Res<ActiveLook>,
    mut images: ResMut<UserImages>,
) {
    let (mut faults, mut slots) = (Vec::new(), UserImages::default().textures);
    for parameter in &parameters.all {
        let Some(loaded) = request_of(parameter, &look).and_then(|it| textures.loaded.get(&it))
        else {
            continue;
        };
        faults.extend(loaded.problem.clone().map(|problem| parameter.misdeclared(problem)));
        slots[parameter.slot] = Some(loaded.texels.clone());
    }
    textures.faults = faults;
    let address = |slot: &Option<Arc<Texels>>| slot.as_ref().map(Arc::as_ptr);
    if slots.iter().map(address).ne(images.textures.iter().map(address)) {
        images.textures = slots;
    }
}
