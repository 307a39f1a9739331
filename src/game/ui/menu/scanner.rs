//! Gives the survey scanner its place beside the menu, and its buttons.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use super::choices::Menu;
use crate::game::{
    sim::Phase,
    ui::{
        dialog_stack::showing,
        egui_setup::{InterfaceShown, Panels},
        files::{Preferences, UserFolders},
        input::{Actions, BindingHints, Control, MenuAction},
        toasts::Toasts,
        widgets::theme,
    },
    view::Scanner,
};

/// The size of the scanner's picture, in points.
const PICTURE_SIZE: egui::Vec2 = egui::vec2(400.0, 250.0);
/// The room that the buttons take under it, in points.
const BUTTONS_HEIGHT: f32 = 50.0;

pub fn plugin(app: &mut App) {
    let is_on = || in_state(Phase::Menu).and_then(showing(None));
    app.add_systems(EguiPrimaryContextPass, show_scanner.in_set(Panels).run_if(is_on()));
    app.add_systems(
        Update,
        hide_scanner.run_if(not(is_on()).and_then(resource_equals(InterfaceShown(true)))),
    );
}

/// The scanner's buttons, each of which also answers to a key.
#[derive(SystemParam)]
struct Buttons<'w, 's> {
    actions: Actions<'w, 's, MenuAction>,
    hints: BindingHints<'w>,
}

impl Buttons<'_, '_> {
    /// Returns the action that was asked for, if any.
    fn show(&self, ui: &mut Ui) -> Option<MenuAction> {
        let mut asked = None;
        for (action, control, name) in [
            (MenuAction::RollSeed, Control::RollSeed, "New seed"),
            (MenuAction::SaveSurvey, Control::SaveSurvey, "Save"),
            (MenuAction::ToggleCrt, Control::Crt, "CRT"),
        ] {
            let text = RichText::new(format!("{}  {name}", self.hints.of(control))).small();
            if ui.button(text).clicked() || self.actions.just_pressed(&action) {
                asked = Some(action);
            }
        }
        asked
    }
}

fn hide_scanner(mut scanner: ResMut<Scanner>) {
    scanner.place = None;
}

fn show_scanner(
    mut commands: Commands,
    mut contexts: EguiContexts,
    buttons: Buttons,
    mut scanner: ResMut<Scanner>,
    mut menu: ResMut<Menu>,
    mut preferences: ResMut<Preferences>,
) -> Result {
    let (context, mut asked) = (contexts.ctx_mut()?, None);
    theme::panel(context, "scanner", Align2::RIGHT_BOTTOM, |ui| {
        ui.set_width(PICTURE_SIZE.x - theme::PANEL_PADDING);
        ui.spacing_mut().button_padding = egui::vec2(8.0, 2.0);
        ui.horizontal(|ui| {
            ui.label(theme::caption("SURVEY"));
            asked = buttons.show(ui);
        });
    });
    match asked {
        Some(MenuAction::RollSeed) => menu.roll_seed(),
        Some(MenuAction::SaveSurvey) => commands.run_system_cached(save_survey),
        Some(MenuAction::ToggleCrt) => preferences.crt ^= true,
        _ => {}
    }
    scanner.place = Some(picture_place(context.viewport_rect()));
    scanner.has_crt = preferences.crt;
    Ok(())
}

/// Where the picture goes, from -1 to 1 across the screen, with y up.
fn picture_place(screen: egui::Rect) -> Rect {
    let corner = screen.max - egui::vec2(theme::INSET, theme::INSET + BUTTONS_HEIGHT);
    let [a, b] =
        [corner, corner - PICTURE_SIZE].map(|at| (at - screen.center()) / screen.size() * 2.0);
    Rect::new(a.x, -a.y, b.x, -b.y)
}

fn save_survey(scanner: Res<Scanner>, folders: Res<UserFolders>, mut toasts: ResMut<Toasts>) {
    let Some(survey) = &scanner.survey else { return };
    let stem = jiff::ZonedDateTime::now().strftime("mountain-%Y%m%d-%H%M%S").to_string();
    match survey.clone().finished().keep(&folders.pictures(), &stem) {
        Ok(path) => toasts.tell(format!("Saved {}", path.display())),
        Err(error) => toasts.warn(format!("No picture: {error}")),
    }
}
