//! What the pilot sees over the tunnel and the landscape.

mod instruments;
mod layout;
mod markers;
mod minimap;
mod outlook;
mod progress;
mod projection;
mod prompts;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    dialog_stack::{Dialogs, showing},
    egui_setup::{InterfaceShown, Panels},
};
use crate::game::{
    sim::{GeneratedWorld, PlanetPhase},
    view::SteepGroundStripes,
};

pub use projection::ScreenProjection;

/// The names of the panels that are shown in flight, which markers keep clear of.
const PANELS: [&str; 5] = ["minimap", "motion", "engine", "prompt", "toasts"];

pub fn plugin(app: &mut App) {
    let is_flying = in_state(PlanetPhase::Flight).and_then(resource_exists::<GeneratedWorld>);
    app.configure_sets(
        EguiPrimaryContextPass,
        Hud.in_set(Panels).run_if(is_flying.and_then(showing(None))),
    );
    app.add_plugins((instruments::plugin, markers::plugin, prompts::plugin, minimap::plugin));
    app.add_plugins((outlook::plugin, progress::plugin)).add_systems(Update, stripe_steep_ground);
}

/// The panels and marks of a flight. They are drawn while no dialog covers it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Hud;

fn stripe_steep_ground(
    mut stripes: ResMut<SteepGroundStripes>,
    phase: Option<Res<State<PlanetPhase>>>,
    dialogs: Res<Dialogs>,
    shown: Res<InterfaceShown>,
) {
    let is_flying = phase.is_some_and(|phase| *phase == PlanetPhase::Flight);
    stripes.0 = is_flying && dialogs.top().is_none() && shown.0;
}
