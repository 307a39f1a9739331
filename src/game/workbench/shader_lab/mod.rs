//! F5: the planet's look as controls, the shader clock and the debug views. Open or not, the lab
//! also reloads edited shader files, once they have been validated.

mod clock;
mod fault_panel;
mod user_sliders;
mod validator;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{ComboBox, Ui},
};
use clap::ValueEnum;

pub use validator::ShaderValidator;

use super::{
    bookmarks::show_bookmarks,
    panel::{Tool, ToolPanel, is_open},
    planet_editor::{CurrentDraft, show_keys},
    widgets::heading,
};
use crate::{
    formats::draft::PlanetDraft,
    game::{
        ui::{Panels, theme},
        view::{DebugView, LookOverride, ShaderClock, UserSliders},
    },
    planet::{LiquidKind, Section},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((validator::plugin, fault_panel::plugin, clock::plugin));
    app.add_systems(
        EguiPrimaryContextPass,
        show_lab.in_set(Panels).run_if(is_open(Tool::ShaderLab)),
    );
    let is_left_on = resource_exists::<LookOverride>.and_then(not(is_open(Tool::ShaderLab)));
    app.add_systems(Update, remove_look_override.run_if(is_left_on));
}

fn show_lab(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut draft: CurrentDraft,
    mut clock: ResMut<ShaderClock>,
    mut debug_view: ResMut<DebugView>,
    look_override: Option<Res<LookOverride>>,
    sliders: Res<UserSliders>,
) -> Result {
    panel.show(Tool::ShaderLab, |ui| {
        draft.show_save(ui);
        show_bookmarks(ui, &mut commands);
        let Some(draft) = draft.get() else { return };
        let mut shows_saved = look_override.is_some();
        ui.horizontal(|ui| {
            ui.label("Show");
            theme::choices(ui, &mut shows_saved, [(false, "A: edited"), (true, "B: saved")]);
            choose_debug_view(ui, &mut debug_view);
        });
        if shows_saved {
            commands.insert_resource(LookOverride::of(&draft.saved));
        } else {
            commands.remove_resource::<LookOverride>();
        }
        heading(ui, "CLOCK");
        clock::show_controls(ui, &mut clock);
        ui.add_enabled_ui(!shows_saved, |ui| show_look(ui, draft, &sliders));
    })
}

fn choose_debug_view(ui: &mut Ui, view: &mut DebugView) {
    let views = DebugView::value_variants();
    let mut index = views.iter().position(|other| other == view).unwrap_or_default();
    let name = |index: usize| {
        views[index].to_possible_value().map_or(String::new(), |value| value.get_name().into())
    };
    ui.label("  Debug view");
    ComboBox::from_id_salt("debug view").show_index(ui, &mut index, views.len(), name);
    *view = views[index];
}

fn show_look(ui: &mut Ui, draft: &mut PlanetDraft, sliders: &UserSliders) {
    let is_lava = draft.planet.config.liquid.kind == LiquidKind::Lava;
    let (look, saved) = (&mut draft.planet.config.look, &mut draft.saved.config.look);
    heading(ui, "YOUR SLIDERS");
    user_sliders::show(ui, sliders, look, saved);
    heading(ui, "LOOK");
    show_keys(ui, look.keys(), saved, &["liquid", if is_lava { "lava" } else { "water" }]);
}

/// "B: saved" lasts only while the lab is open.
fn remove_look_override(mut commands: Commands) {
    commands.remove_resource::<LookOverride>();
}
