//! The panel across the bottom of the screen, which holds the flame chart of one timeline.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, CursorIcon, Sense, Ui},
};

use super::{flame_chart::FlameChart, trace::export_trace, wait::Wait};
use crate::{
    game::{
        sim::{Generation, Navigation},
        ui::{Toasts, theme},
        workbench::{files::DataFolder, panel::make_compact},
    },
    worldgen::profiling::Profile,
};

/// The least height of the panel's contents, and the least room left over it; in points.
const LEAST_HEIGHT: f32 = 90.0;
const LEAST_ROOM_ABOVE: f32 = 200.0;

/// Which timeline is shown.
#[derive(Clone, Copy, Default, PartialEq)]
enum Subject {
    #[default]
    Wait,
    Frame,
    /// The latest build of the navmesh.
    Navmesh,
}

/// The state of the panel.
#[derive(Resource)]
pub struct TimelinePanel {
    /// Of its contents, in points.
    height: f32,
    subject: Subject,
    /// The frame that was last picked, with its number.
    frame: Option<(u64, Profile)>,
    chart: FlameChart,
}

impl Default for TimelinePanel {
    fn default() -> Self {
        Self { height: 236.0, subject: default(), frame: None, chart: default() }
    }
}

impl TimelinePanel {
    /// The room that it takes from the bottom of the screen, in points.
    pub fn room(&self) -> f32 {
        self.height + theme::PANEL_PADDING + theme::INSET / 2.0
    }

    pub fn pick_frame(&mut self, number: u64, profile: Profile) {
        (self.subject, self.frame, self.chart) =
            (Subject::Frame, Some((number, profile)), default());
    }

    /// The top edge, which can be dragged.
    fn show_handle(&mut self, ui: &mut Ui) {
        let edge = ui.max_rect().with_max_y(ui.max_rect().top()).translate(egui::vec2(0.0, -7.0));
        let handle = ui.interact(edge.expand(6.0), ui.id().with("edge"), Sense::DRAG);
        ui.painter().rect_filled(
            egui::Rect::from_center_size(edge.center(), egui::vec2(60.0, 3.0)),
            2,
            theme::FAINT,
        );
        let most = ui.ctx().viewport_rect().height() - LEAST_ROOM_ABOVE;
        let dragged = handle.on_hover_cursor(CursorIcon::ResizeVertical).drag_delta().y;
        self.height = (self.height - dragged).min(most).max(LEAST_HEIGHT);
    }
}

/// What the export button needs.
#[derive(SystemParam)]
pub struct Export<'w> {
    generation: Res<'w, Generation>,
    data: Res<'w, DataFolder>,
    toasts: ResMut<'w, Toasts>,
}

pub fn show_timeline(
    mut contexts: EguiContexts,
    mut panel: ResMut<TimelinePanel>,
    wait: Res<Wait>,
    navigation: Res<Navigation>,
    mut export: Export,
) -> Result {
    let (context, panel) = (contexts.ctx_mut()?, &mut *panel);
    let mut subjects = vec![(Subject::Wait, "The wait".to_owned())];
    subjects
        .extend(panel.frame.iter().map(|(number, _)| (Subject::Frame, format!("Frame {number}"))));
    subjects.extend(
        navigation.timeline.iter().map(|_| (Subject::Navmesh, "The latest navmesh".into())),
    );
    let contents = |ui: &mut Ui| {
        ui.ctx().move_to_top(ui.layer_id());
        make_compact(ui.style_mut());
        ui.set_width(context.viewport_rect().width() - 2.0 * theme::INSET - theme::PANEL_PADDING);
        ui.set_height(panel.height);
        panel.show_handle(ui);
        ui.horizontal(|ui| {
            let before = panel.subject;
            theme::choices(ui, &mut panel.subject, subjects);
            if ui.button("Zoom out").clicked() || panel.subject != before {
                panel.chart = default();
            }
            if ui.button("Export trace").clicked() {
                export_trace(&export.data.0, &export.generation, &mut export.toasts);
            }
            ui.label(theme::caption(
                "The wheel zooms, a drag pans, and a double click shows one span.",
            ));
        });
        match (panel.subject, &panel.frame, &navigation.timeline) {
            (Subject::Frame, Some((_, frame)), _) => panel.chart.show(ui, frame, &[]),
            (Subject::Navmesh, _, Some(timeline)) => {
                let length = timeline.length();
                let profile = Profile::of(&timeline.read(), length);
                panel.chart.show(ui, &profile, &[]);
            }
            _ => panel.chart.show(ui, &wait.profile, &wait.critical_path),
        }
    };
    let area =
        egui::Area::new("timeline".into()).anchor(Align2::CENTER_BOTTOM, [0.0, -theme::INSET]);
    area.fade_in(false).show(context, |ui| theme::opaque_frame().show(ui, contents));
    Ok(())
}
