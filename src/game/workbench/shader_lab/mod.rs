//! F5: the planet's shaders, their parameters and its look, with ways to edit and inspect them. Open
//! or not, the lab also reloads edited shaders and textures, once they have been validated.

mod clock;
mod editor;
mod inspect;
mod lost_device;
mod parameter_controls;
mod problems;
mod shader_choice;
#[cfg(test)]
mod tests;
mod textures;
mod validator;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{ComboBox, Ui},
};
use clap::ValueEnum;

pub use editor::ShaderDrafts;
pub use problems::Problems;
pub use textures::Textures;
pub use validator::ShaderValidator;

use self::{
    editor::ShaderFolder,
    inspect::{InspectionControls, Shown},
    parameter_controls::ParameterControls,
};
use super::{
    bookmarks::show_bookmarks,
    panel::{Tool, ToolPanel, is_open},
    planet_editor::{CurrentDraft, show_keys},
    widgets::{heading, labelled_row},
};
use crate::{
    formats::draft::PlanetDraft,
    game::{
        ui::{Panels, Toasts},
        view::{DebugView, ShaderClock},
    },
    planet::{LiquidKind, Section},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((validator::plugin, textures::plugin, problems::plugin));
    app.add_plugins((clock::plugin, editor::plugin, inspect::plugin, lost_device::plugin));
    app.add_systems(
        EguiPrimaryContextPass,
        show_lab.in_set(Panels).run_if(is_open(Tool::ShaderLab)),
    );
}

/// The controls that change the planet.
#[derive(SystemParam)]
struct LookControls<'w> {
    folder: ShaderFolder<'w>,
    parameters: ParameterControls<'w>,
    toasts: ResMut<'w, Toasts>,
}

fn show_lab(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut draft: CurrentDraft,
    mut clock: ResMut<ShaderClock>,
    mut debug_view: ResMut<DebugView>,
    mut inspection: InspectionControls,
    mut look: LookControls,
) -> Result {
    panel.show(Tool::ShaderLab, |ui| {
        draft.show_save(ui);
        show_bookmarks(ui, &mut commands);
        heading(ui, "INSPECT");
        ui.horizontal(|ui| inspection.show_comparison(ui, &mut clock));
        clock::show_controls(ui, &mut clock);
        choose_debug_view(ui, &mut debug_view);
        inspection.show_instruments(ui);
        if let Some(draft) = draft.get() {
            ui.add_enabled_ui(inspection.comparison.shown != Shown::B, |ui| look.show(ui, draft));
        }
    })
}

fn choose_debug_view(ui: &mut Ui, view: &mut DebugView) {
    let views = DebugView::value_variants();
    let mut index = views.iter().position(|other| other == view).unwrap_or_default();
    let name = |index: usize| {
        views[index].to_possible_value().map_or(String::new(), |value| value.get_name().into())
    };
    labelled_row(ui, "debug view", "F4 steps through them.", None, |ui| {
        ComboBox::from_id_salt("debug view").show_index(ui, &mut index, views.len(), name);
    });
    *view = views[index];
}

impl LookControls<'_> {
    fn show(&mut self, ui: &mut Ui, draft: &mut PlanetDraft) {
        heading(ui, "SHADERS");
        if let Err(error) = shader_choice::show(ui, &mut draft.planet, &mut self.folder) {
            self.toasts.warn(error.to_string());
        }
        let is_lava = draft.planet.config.liquid.kind == LiquidKind::Lava;
        let (look, saved) = (&mut draft.planet.config.look, &mut draft.saved.config.look);
        heading(ui, "THEIR PARAMETERS");
        self.parameters.show(ui, look, saved);
        heading(ui, "LOOK");
        show_keys(ui, look.keys(), saved, &["liquid", if is_lava { "lava" } else { "water" }]);
    }
}
