//! The Map dialog, which shows the whole world.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::game::{
    sim::GeneratedWorld,
    ui::{
        dialog_stack::{Dialog, Dialogs, showing},
        egui_setup::Panels,
        map::{MINIMAP_SIDE, MapPainter},
        widgets::theme,
    },
};

/// The room that the title and the margins take from the screen, in points.
const SURROUND: f32 = 110.0;

pub fn plugin(app: &mut App) {
    let is_open = showing(Some(Dialog::Map)).and_then(resource_exists::<GeneratedWorld>);
    app.add_systems(EguiPrimaryContextPass, show_map.in_set(Panels).run_if(is_open));
}

fn show_map(
    mut contexts: EguiContexts,
    map: MapPainter,
    world: Res<GeneratedWorld>,
    mut dialogs: ResMut<Dialogs>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let side = (context.viewport_rect().size().min_elem() - SURROUND).max(MINIMAP_SIDE);
    let name = theme::capitalised(world.recipe.planet.name());
    let title = format!("{name}, {:.1} km across", map.world_metres() / 1000.0);
    if theme::dialog(context, &title, |ui| map.paint(ui, side, Vec2::ZERO, map.world_metres())) {
        dialogs.close();
    }
    Ok(())
}
