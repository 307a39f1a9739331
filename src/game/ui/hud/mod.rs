//! What the player sees over the tunnel and the landscape.

mod instruments;
mod jobs;
mod labels;
mod layout;
mod markers;
mod minimap;
mod on_foot;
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

pub fn plugin(app: &mut App) {
    let is_playing = (in_state(PlanetPhase::Flight).or_else(in_state(PlanetPhase::OnFoot)))
        .and_then(resource_exists::<GeneratedWorld>);
    app.configure_sets(
        EguiPrimaryContextPass,
        Hud.in_set(Panels).run_if(is_playing.and_then(showing(None))),
    );
    app.add_plugins((instruments::plugin, markers::plugin, prompts::plugin, minimap::plugin));
    app.add_plugins((outlook::plugin, progress::plugin, on_foot::plugin, jobs::plugin))
        .add_systems(Update, stripe_steep_ground);
}

/// The panels and marks, which are drawn while no dialog covers them. Each system draws only if the
/// player's actor is of the kind that it asks for.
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
