//! F7: brushes that change the ground, and that paint the flow map.

mod cursor;
mod flow;
mod flow_files;
mod ground;
mod painted_flow;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use painted_flow::FlowOverride;

use self::{
    flow::{FlowBrush, FlowControls},
    ground::{GroundBrush, GroundControls},
};
use super::{
    bookmarks::show_bookmarks,
    panel::{Tool, ToolPanel, Workbench, is_open},
    planet_editor::CurrentDraft,
    widgets::heading,
};
use crate::game::{
    sim::{GeneratedWorld, Ground, GroundRequest},
    ui::{Panels, theme},
};

pub fn plugin(app: &mut App) {
    let has_ground = resource_exists::<Ground>.and_then(resource_exists::<GeneratedWorld>);
    let on_land = (
        (ground::use_brush, ground::outline_active_regions).run_if(resource_equals(Target::Ground)),
        flow::use_brush.run_if(resource_equals(Target::Flow)),
    );
    let systems = (show_brush, on_land.run_if(has_ground)).chain();
    app.init_resource::<Target>().init_resource::<GroundBrush>().init_resource::<FlowBrush>();
    app.add_plugins(painted_flow::plugin);
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Panels).run_if(is_open(Tool::Brush)));
    app.add_systems(Update, keep_sand_moving_in_pause.run_if(resource_changed::<Workbench>));
}

/// What the brush works on.
#[derive(Resource, Default, PartialEq)]
enum Target {
    #[default]
    Ground,
    Flow,
}

/// The free camera pauses the game, and the brush is no use on sand that stands still.
fn keep_sand_moving_in_pause(
    workbench: Res<Workbench>,
    mut requests: MessageWriter<GroundRequest>,
) {
    requests.write(GroundRequest::RunInPause(workbench.open == Some(Tool::Brush)));
}

fn show_brush(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut draft: CurrentDraft,
    mut target: ResMut<Target>,
    mut ground: GroundControls,
    mut flow: FlowControls,
) -> Result {
    panel.show(Tool::Brush, |ui| {
        draft.show_save(ui);
        show_bookmarks(ui, &mut commands);
        heading(ui, "BRUSH  ·  hold the left button on the land");
        let targets = [(Target::Ground, "The ground"), (Target::Flow, "The flow map")];
        ui.horizontal(|ui| theme::choices(ui, &mut *target, targets));
        match *target {
            Target::Ground => ground.show(ui, &mut draft.history),
            Target::Flow => draft.get().into_iter().for_each(|draft| flow.show(ui, draft)),
        }
    })
}
