//! Checks the imports between shader modules. Bevy waits for ever on a module that does not exist,
//! and overflows its stack on a circle.

use std::collections::{BTreeMap, BTreeSet};

use bevy::shader::Shader;

use super::{changes::Changes, fault::ShaderFault};
use crate::{
    game::view::{ShaderFiles, shader_files},
    planet::did_you_mean,
};

/// Shaders, by the name that imports them.
pub type Modules = BTreeMap<String, Shader>;

/// Which modules import which, as pairs of the importer's name and the imported one's.
#[derive(Clone, Default)]
pub struct ImportGraph(BTreeSet<(String, String)>);

impl ImportGraph {
    pub fn add_files(&mut self, files: &ShaderFiles) {
        for (file, text) in files {
            let shader = shader_files::shader(file, text);
            self.0.extend(imported_by(&shader).map(|import| (module_name(&shader), import)));
        }
    }

    /// What `module` imports, and what those do, and so on.
    pub fn dependencies(&self, module: &str) -> BTreeSet<&str> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![module]);
        while let Some(module) = pending.pop() {
            for (importer, import) in &self.0 {
                if importer == module && reached.insert(import.as_str()) {
                    pending.push(import);
                }
            }
        }
        reached
    }
}

pub fn module_name(shader: &Shader) -> String {
    shader.import_path.module_name().into_owned()
}

pub fn imported_by(shader: &Shader) -> impl Iterator<Item = String> {
    shader.imports.iter().map(|import| import.module_name().into_owned())
}

/// Adds the edited files to the engine's `modules`, if their names and imports are sound. Bevy never
/// forgets an import, so `past_imports` count toward a circle too.
pub fn link(
    mut modules: Modules,
    changes: Changes<'_>,
    past_imports: &ImportGraph,
) -> Result<Modules, ShaderFault> {
    let files = changes.edited;
    let mut shaders: Vec<_> =
        files.iter().map(|(file, text)| (file, shader_files::shader(file, text))).collect();
    // Of two files that clash, the changed one is at fault.
    shaders.sort_by_key(|(file, _)| changes.affect(file));
    for (file, shader) in &shaders {
        let name = module_name(shader);
        if let Some(other) = modules.insert(name.clone(), shader.clone()) {
            let message = format!("{} already defines `{name}`", other.path);
            return Err(fault_at_module(file, &files[*file], &name, message));
        }
    }
    let mut graph = past_imports.clone();
    graph.add_files(changes.good);
    graph.add_files(files);
    for (file, shader) in shaders.iter().rev() {
        for import in imported_by(shader) {
            let message = if !modules.contains_key(&import) {
                let hint = did_you_mean(&import, modules.keys().map(String::as_str));
                format!("there is no module `{import}` to import{hint}")
            } else if graph.dependencies(&import).contains(module_name(shader).as_str()) {
                format!(
                    "`{import}` imports this module, or did earlier in this run, which makes a circle"
                )
            } else {
                continue;
            };
            return Err(fault_at_module(file, &files[*file], &import, message));
        }
    }
    Ok(modules)
}

/// A fault where `text` names `module`. An import in braces names it only in parts.
fn fault_at_module(file: &str, text: &str, module: &str, message: String) -> ShaderFault {
    let mut spellings = [module].into_iter().chain(module.rsplit("::"));
    let offset = spellings.find_map(|word| find_in_code(text, word));
    ShaderFault::new(file, text, offset.unwrap_or(0), message)
}

/// The first byte at which `word` stands whole, outside a comment.
fn find_in_code(text: &str, word: &str) -> Option<usize> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word).map(|(offset, _)| offset).find(|&offset| {
        let before = text[..offset].rsplit('\n').next().unwrap_or_default();
        let after = &text[offset + word.len()..];
        !before.contains("//") && !before.ends_with(is_in_word) && !after.starts_with(is_in_word)
    })
}
