//! Watches `shaders/`, and lets an edit through to the renderer only once it has passed a trial
//! against every pipeline in use. Until then the last good version keeps drawing.

mod fault;
mod imports;
mod panel;
#[cfg(test)]
mod tests;
mod trial;

use std::{collections::BTreeMap, fs, path::Path};

use bevy::{
    prelude::*,
    render::renderer::RenderDevice,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::DataFolder;
use super::polling::Polling;
use crate::{
    formats::unpack::SHADERS_FOLDER,
    game::view::{LiveShaders, PipelineHealth, ShaderFiles, shaders},
    planet::read_text,
};
use fault::Fault;
use trial::Trial;

pub fn plugin(app: &mut App) {
    app.init_resource::<Guard>().add_plugins(panel::plugin).add_systems(Startup, read_folder);
    app.add_systems(Update, (watch_folder, finish_trial, start_trial).chain());
}

/// By file name: the text, or why there is none.
type Found = BTreeMap<String, Result<String, String>>;

#[derive(Resource, Default)]
pub struct Guard {
    pub faults: Vec<Fault>,
    found: Found,
    is_found_new: bool,
    /// How many pipelines the live shaders have been tried against.
    tried: usize,
    trial: Option<Task<(ShaderFiles, Vec<Fault>)>>,
    /// The imports of every version that has been live.
    history: imports::Edges,
}

impl Guard {
    pub fn is_busy(&self, health: &PipelineHealth) -> bool {
        self.trial.is_some() || self.is_found_new || self.tried < health.own.len()
    }

    fn take_in(&mut self, mut found: Found) {
        // A file that was never there is no fault: the built-in copy stands in for it.
        for name in self.found.keys().filter(|name| shaders::is_built_in(name)) {
            found.entry(name.clone()).or_insert_with(|| Err("the file is gone".into()));
        }
        self.is_found_new |= found != self.found;
        self.found = found;
    }
}

fn read_folder(mut guard: ResMut<Guard>, data: Res<DataFolder>) {
    guard.take_in(find_shaders(&data.0));
}

fn watch_folder(mut guard: ResMut<Guard>, data: Res<DataFolder>, mut polling: Polling<Found>) {
    let look = || {
        let data = data.0.clone();
        move || find_shaders(&data)
    };
    if let Some(found) = polling.poll(look) {
        guard.take_in(found);
    }
}

fn find_shaders(data: &Path) -> Found {
    let entries = fs::read_dir(data.join(SHADERS_FOLDER)).into_iter().flatten().flatten();
    entries
        .map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()))
        .filter(|(name, _)| name.ends_with(".wgsl") && !name.starts_with('.'))
        .map(|(name, path)| (name, read_shader(&path)))
        .collect()
}

fn read_shader(path: &Path) -> Result<String, String> {
    let text = shaders::plain(&read_text(path).map_err(|error| error.to_string())?);
    if text.trim().is_empty() { Err("the file is empty".into()) } else { Ok(text) }
}

fn start_trial(
    mut guard: ResMut<Guard>,
    (live, health): (Res<LiveShaders>, Res<PipelineHealth>),
    (assets, device): (Res<Assets<Shader>>, Res<RenderDevice>),
) {
    if guard.trial.is_some() || health.own.is_empty() || !guard.is_busy(&health) {
        return;
    }
    let has_new_pipelines =
        std::mem::replace(&mut guard.tried, health.own.len()) < health.own.len();
    guard.is_found_new = false;
    let is_built_in = live.0 == shaders::built_in();
    if is_built_in
        && guard
            .found
            .iter()
            .all(|(name, text)| text.as_ref().ok() == live.0.get(name) && text.is_ok())
    {
        guard.faults.clear();
        return;
    }
    let trial = Trial::new(&device, &health.own, &assets, guard.history.clone());
    let (live, found) = (live.0.clone(), guard.found.clone());
    // Not the compute pool, where it would wait behind the chunks.
    guard.trial = Some(IoTaskPool::get().spawn(async move {
        // A pipeline that is new may use lines that no other did, such as those for another quality.
        let is_unsound =
            has_new_pipelines && !is_built_in && trial.run(&shaders::built_in(), &live).is_err();
        admit(&trial, if is_unsound { shaders::built_in() } else { live }, found)
    }));
}

/// As many of the changes as pass, and the faults of the rest.
fn admit(trial: &Trial, mut good: ShaderFiles, found: Found) -> (ShaderFiles, Vec<Fault>) {
    let (mut wanted, mut faults) = (good.clone(), Vec::new());
    wanted.retain(|name, _| shaders::is_built_in(name) || found.contains_key(name));
    for (name, text) in found {
        match text {
            Ok(text) => drop(wanted.insert(name, text)),
            Err(problem) => faults.push(Fault::new(&name, "", 0, problem)),
        }
    }
    let Err(together) = trial.run(&good, &wanted) else { return (wanted, faults) };
    wanted.retain(|name, text| good.get(name) != Some(text));
    let mut alone = Vec::new();
    if wanted.len() > 1 {
        for file in wanted {
            let next = good.clone().into_iter().chain([file]).collect();
            match trial.run(&good, &next) {
                Ok(()) => good = next,
                Err(fault) => alone.push(fault),
            }
        }
    }
    faults.extend(if together.is_guess && !alone.is_empty() { alone } else { vec![together] });
    (good, faults)
}

fn finish_trial(mut guard: ResMut<Guard>, mut live: ResMut<LiveShaders>) {
    let Some((good, faults)) = guard.trial.as_mut().and_then(check_ready) else { return };
    guard.history.extend(imports::edges(&live.0));
    live.set_if_neq(LiveShaders(good));
    (guard.trial, guard.faults) = (None, faults);
}
