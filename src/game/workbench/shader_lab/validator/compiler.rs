//! Compiles one set of shader files as Bevy would, and says where they are wrong.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use bevy::shader::Shader;
use naga_oil::compose::{Composer, ComposerError, NagaModuleDescriptor, ShaderDefValue};
use wgpu::naga::{Module, valid::Capabilities};

use super::{
    changes::Changes,
    fault::{self, ShaderFault},
    imports::{self, ImportGraph, Modules, imported_by, module_name},
};
use crate::game::view::{parameters::declared_in, shader_files};

/// Shader defs, by name.
pub type ShaderDefs = HashMap<String, ShaderDefValue>;

/// The edited files of some [`Changes`], linked with the engine's modules.
pub struct Compiler<'a> {
    changes: Changes<'a>,
    modules: Modules,
    graph: ImportGraph,
    composer: Composer,
}

impl<'a> Compiler<'a> {
    /// Fails if a declaration or an import is wrong.
    pub fn new(
        changes: Changes<'a>,
        engine_modules: &Modules,
        past_imports: &ImportGraph,
    ) -> Result<Self, ShaderFault> {
        let files = changes.edited;
        declared_in(files).map_err(|fault| ShaderFault::from_declaration(&fault, files))?;
        let modules = imports::link(engine_modules.clone(), changes, past_imports)?;
        let mut graph = ImportGraph::default();
        graph.add_files(files);
        let composer = Composer::default().with_capabilities(Capabilities::all());
        Ok(Self { changes, modules, graph, composer })
    }

    /// The first changed file among `file` and everything that it imports.
    pub fn first_change_under(&self, file: &str) -> Option<&'a str> {
        let module_of = |file: &str| module_name(&self.shader(file));
        let dependencies = self.graph.dependencies(&module_of(file));
        let mut changed = self.changes.files();
        changed.find(|&other| other == file || dependencies.contains(module_of(other).as_str()))
    }

    /// An error that has no location is blamed on `suspect`.
    pub fn compile(
        &mut self,
        file: &str,
        defs: &ShaderDefs,
        suspect: &str,
    ) -> Result<Module, ShaderFault> {
        let (shader, changes) = (self.shader(file), self.changes);
        let compile = AssertUnwindSafe(|| {
            self.compose(&shader, defs).map_err(|error| {
                // Unchecked, the same source gives the module that the error's numbers refer to.
                self.composer.validate = false;
                let message = fault::describe(&error, self.compose(&shader, defs).ok().as_ref());
                self.composer.validate = true;
                ShaderFault::from_compiler(&error, &message, &self.composer, changes.edited)
                    .unwrap_or_else(|| changes.blame(suspect, message))
            })
        });
        let crash = |_| Err(changes.blame(suspect, "the shader compiler crashed on this".into()));
        catch_unwind(compile).unwrap_or_else(crash).map_err(|mut fault| {
            if !changes.affect(&fault.file) {
                fault.message += &format!(", since {suspect} changed");
            }
            fault
        })
    }

    fn shader(&self, file: &str) -> Shader {
        shader_files::shader(file, &self.changes.edited[file])
    }

    fn compose(
        &mut self,
        shader: &Shader,
        defs: &ShaderDefs,
    ) -> Result<Module, Box<ComposerError>> {
        add_imports(&mut self.composer, &self.modules, shader)?;
        let descriptor = NagaModuleDescriptor { shader_defs: defs.clone(), ..shader.into() };
        Ok(self.composer.make_naga_module(descriptor)?)
    }
}

fn add_imports(
    composer: &mut Composer,
    modules: &Modules,
    shader: &Shader,
) -> Result<(), Box<ComposerError>> {
    for module in imported_by(shader).filter_map(|name| modules.get(&name)) {
        if !composer.contains_module(&module_name(module)) {
            add_imports(composer, modules, module)?;
            composer.add_composable_module(module.into())?;
        }
    }
    Ok(())
}
