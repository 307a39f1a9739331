//! The minimap, which is centred on the player.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use super::Hud;
use crate::game::ui::{
    map::{MINIMAP_SIDE, MapPainter},
    widgets::theme,
};

/// How much land it covers, unless that is under a fifth of the world or more than all of it.
const SPAN_METRES: f32 = 1900.0;
/// How much it covers on foot.
const WALKING_SPAN_METRES: f32 = 450.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_minimap.in_set(Hud));
}

fn show_minimap(mut contexts: EguiContexts, map: MapPainter) -> Result {
    let span = match map.is_on_foot() {
        true => WALKING_SPAN_METRES.min(map.world_metres()),
        false => SPAN_METRES.clamp(map.world_metres() / 5.0, map.world_metres()),
    };
    theme::panel(contexts.ctx_mut()?, "minimap", Align2::LEFT_TOP, |ui| {
        map.paint(ui, MINIMAP_SIDE, map.player_position(), span);
    });
    Ok(())
}
