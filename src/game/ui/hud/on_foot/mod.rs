//! What the player sees on foot: gauges, the crosshair, markers and prompts.

mod gauges;
mod markers;
mod prompts;
mod trail;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::Hud;

pub fn plugin(app: &mut App) {
    let systems = (
        trail::show_trail,
        gauges::show_gauges,
        gauges::show_crosshair,
        gauges::show_hits,
        markers::mark_drones,
        markers::mark_goals,
        prompts::show_prompt,
    );
    app.add_systems(EguiPrimaryContextPass, systems.chain().in_set(Hud));
}
