//! The panel that the tools share, and the function keys that open them.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, FontId, TextStyle, Ui},
};

use crate::game::{
    ui::{CornerTaken, PointerWanted, theme},
    view::AwaitsNewPipelines,
};

/// The width that a tool has for its contents, in points.
pub const PANEL_WIDTH: f32 = 410.0;
/// The room left beside them for a scroll bar, and above them for the tabs, in points.
const SCROLL_BAR_WIDTH: f32 = 12.0;
const TABS_HEIGHT: f32 = 26.0;

/// Each tool, with the key that opens it and the name on its tab.
const TABS: [(Tool, KeyCode, &str); 4] = [
    (Tool::Profiler, KeyCode::F3, "Profiler"),
    (Tool::ShaderLab, KeyCode::F5, "Shader lab"),
    (Tool::PlanetEditor, KeyCode::F6, "Planet editor"),
    (Tool::Brush, KeyCode::F7, "Brush"),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Workbench>().add_systems(Update, (switch_tool, claim_screen).chain());
}

/// One of the workbench's tools.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Tool {
    Profiler,
    ShaderLab,
    PlanetEditor,
    Brush,
}

/// Which tool is open, if any.
#[derive(Resource, Default)]
pub struct Workbench {
    pub open: Option<Tool>,
}

impl Workbench {
    fn toggle(&mut self, tool: Tool) {
        self.open = (self.open != Some(tool)).then_some(tool);
    }
}

/// A run condition.
pub fn is_open(tool: Tool) -> impl Fn(Res<Workbench>) -> bool + Clone {
    move |workbench| workbench.open == Some(tool)
}

/// Draws the panel in the top right corner: a tab for each tool, over the open one's contents.
#[derive(SystemParam)]
pub struct ToolPanel<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    commands: Commands<'w, 's>,
}

impl ToolPanel<'_, '_> {
    pub fn show(&mut self, open: Tool, contents: impl FnOnce(&mut Ui)) -> Result {
        self.show_above(open, 0.0, contents)
    }

    /// Leaves `room` points free at the bottom of the screen.
    pub fn show_above(&mut self, open: Tool, room: f32, contents: impl FnOnce(&mut Ui)) -> Result {
        theme::panel(self.contexts.ctx_mut()?, &format!("{open:?}"), Align2::RIGHT_TOP, |ui| {
            ui.set_width(PANEL_WIDTH + SCROLL_BAR_WIDTH);
            make_compact(ui.style_mut());
            if let Some(tool) = ui.horizontal(|ui| show_tabs(ui, open)).inner {
                // Deferred, or the other tool could draw its panel in this pass as well.
                self.commands
                    .queue(move |world: &mut World| world.resource_mut::<Workbench>().toggle(tool));
            }
            theme::scrolling(ui, TABS_HEIGHT + room, |ui| {
                ui.set_width(PANEL_WIDTH);
                contents(ui);
            });
        });
        Ok(())
    }
}

/// Returns the tool whose tab was clicked.
fn show_tabs(ui: &mut Ui, open: Tool) -> Option<Tool> {
    let mut clicked = None;
    for (tool, key, name) in TABS {
        let tab = egui::Button::new(format!("{key:?}  {name}")).selected(tool == open);
        if ui.add(tab).clicked() {
            clicked = Some(tool);
        }
    }
    clicked
}

pub fn make_compact(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Monospace, FontId::monospace(11.5)),
    ]);
    style.drag_value_text_style = TextStyle::Monospace;
    style.spacing.item_spacing = egui::vec2(6.0, 4.0);
    style.spacing.button_padding = egui::vec2(7.0, 2.0);
    style.spacing.slider_width = 160.0;
    style.spacing.interact_size.x = 52.0;
}

fn switch_tool(mut workbench: ResMut<Workbench>, keys: Res<ButtonInput<KeyCode>>) {
    for (tool, key, _) in TABS {
        if keys.just_pressed(key) {
            workbench.toggle(tool);
        }
    }
}

fn claim_screen(
    workbench: Res<Workbench>,
    mut corner: ResMut<CornerTaken>,
    mut pointer: ResMut<PointerWanted>,
    mut awaits: ResMut<AwaitsNewPipelines>,
) {
    // The profiler must show the wait as a player has it.
    awaits.0 = workbench.open.is_some_and(|tool| tool != Tool::Profiler);
    (corner.0, pointer.0) = (workbench.open.is_some(), workbench.open.is_some());
}
