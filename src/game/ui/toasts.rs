//! Short messages in a corner, which go away by themselves.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use super::{egui_setup::Panels, input::is_taking_picture, widgets::theme};

/// News stays this long, or as long as it takes to read.
const NEWS_SECONDS: f32 = 4.0;
const LETTERS_READ_A_SECOND: f32 = 14.0;
const WARNING_SECONDS: f32 = 15.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<CornerTaken>().add_systems(Update, age_toasts);
    app.add_systems(
        EguiPrimaryContextPass,
        show_toasts.in_set(Panels).run_if(not(is_taking_picture)),
    );
}

/// Whether another panel has the top right corner.
#[derive(Resource, Default)]
pub struct CornerTaken(pub bool);

/// The messages on screen: every recent warning, and the latest piece of news.
#[derive(Resource, Default)]
pub struct Toasts(Vec<Toast>);

/// One message.
struct Toast {
    text: String,
    is_warning: bool,
    seconds_left: f32,
}

impl Toasts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn tell(&mut self, text: String) {
        self.0.retain(|toast| toast.is_warning);
        let seconds_left = NEWS_SECONDS.max(text.len() as f32 / LETTERS_READ_A_SECOND);
        self.0.push(Toast { text, is_warning: false, seconds_left });
    }

    /// Does `work`, and shows each warning that it adds to the list that it is given.
    pub fn warning_of<T>(&mut self, work: impl FnOnce(&mut Vec<String>) -> T) -> T {
        let mut warnings = Vec::new();
        let result = work(&mut warnings);
        warnings.into_iter().for_each(|warning| self.warn(warning));
        result
    }

    #[cfg(test)]
    pub fn texts(&self) -> String {
        self.0.iter().map(|toast| toast.text.as_str()).collect()
    }

    pub fn warn(&mut self, text: String) {
        warn!("{text}");
        self.0.retain(|toast| toast.text != text);
        self.0.push(Toast { text, is_warning: true, seconds_left: WARNING_SECONDS });
    }
}

fn age_toasts(mut toasts: ResMut<Toasts>, time: Res<Time>) {
    toasts.0.iter_mut().for_each(|toast| toast.seconds_left -= time.delta_secs());
    toasts.0.retain(|toast| toast.seconds_left > 0.0);
}

fn show_toasts(mut contexts: EguiContexts, toasts: Res<Toasts>, taken: Res<CornerTaken>) -> Result {
    let anchor = if taken.0 { Align2::CENTER_TOP } else { Align2::RIGHT_TOP };
    if !toasts.is_empty() {
        theme::panel(contexts.ctx_mut()?, "toasts", anchor, |ui| {
            ui.ctx().move_to_top(ui.layer_id());
            ui.set_width(240.0);
            for toast in &toasts.0 {
                if toast.is_warning {
                    ui.label(theme::caption("WARNING").color(theme::WARNING));
                }
                ui.small(&toast.text);
            }
        });
    }
    Ok(())
}
