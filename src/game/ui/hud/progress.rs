//! What is being made while hyperspace plays.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use crate::{
    game::{
        sim::{ActiveExpedition, Destination, Generation, Phase, SceneryStatus},
        ui::{
            dialog_stack::showing,
            egui_setup::Panels,
            input::{BindingHints, Control},
            widgets::theme,
        },
        view::TerrainStatus,
    },
    jobs::expedition::LAST_SITE,
    worldgen::Stage,
};

pub fn plugin(app: &mut App) {
    let in_transit = in_state(Phase::Hyperspace).or_else(in_state(Phase::Entry));
    app.add_systems(
        EguiPrimaryContextPass,
        show_progress.in_set(Panels).run_if(in_transit.and_then(showing(None))),
    );
}

fn show_progress(
    mut contexts: EguiContexts,
    destination: Res<Destination>,
    generation: Res<Generation>,
    terrain: Res<TerrainStatus>,
    scenery: Res<SceneryStatus>,
    hints: BindingHints,
    expedition: Option<Res<ActiveExpedition>>,
) -> Result {
    let log = generation.log();
    let meshed = terrain.built as f32 / (terrain.built + terrain.queued).max(1) as f32;
    let mut hint = match expedition {
        Some(expedition) if expedition.visits.len() == LAST_SITE => "The last site".into(),
        Some(expedition) => format!("Planet {} of {LAST_SITE}", expedition.visits.len() + 1),
        None => format!("{} turns back", hints.of(Control::Cancel)),
    };
    let doing = match log.running {
        Some(stage) => stage.name(),
        None if log.finished.len() < Stage::COUNT => "starting".into(),
        None if !scenery.is_ready() => "voxels".into(),
        None => {
            hint += &format!("  ·  {} skips ahead", hints.of(Control::Confirm));
            "ready".into()
        }
    };
    theme::panel(contexts.ctx_mut()?, "progress", Align2::LEFT_BOTTOM, |ui| {
        ui.heading(theme::capitalised(destination.planet.name()));
        ui.monospace(format!("seed {}  ·  {doing}", destination.seed));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for stage in 0..Stage::COUNT {
                theme::bar(ui, 14.0, f32::from(stage < log.finished.len()), theme::ACCENT);
            }
            theme::bar(ui, 50.0, meshed, theme::ACCENT);
        });
        ui.label(theme::caption(hint));
    });
    Ok(())
}
