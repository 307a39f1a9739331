//! The Controls dialog: it lists the controls, and any of them can be chosen and bound anew.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use crate::game::ui::{
    dialog_stack::{Dialog, Dialogs, showing},
    egui_setup::Panels,
    files::Preferences,
    input::{Binding, BindingHints, Bindings, Control, Device, Devices, InputCapture},
    widgets::theme,
};

/// How long a new binding is waited for. A gamepad has no button to spare for cancelling.
const REBIND_TIMEOUT_SECONDS: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>().add_systems(Update, await_binding);
    app.add_systems(
        EguiPrimaryContextPass,
        show_controls.in_set(Panels).run_if(showing(Some(Dialog::Controls))),
    );
}

/// The binding that the player is about to replace, if any.
#[derive(Resource, Default)]
struct Rebinding {
    target: Option<(Control, Device)>,
    seconds_left: f32,
}

fn await_binding(
    mut rebinding: ResMut<Rebinding>,
    mut capture: ResMut<InputCapture>,
    mut preferences: ResMut<Preferences>,
    devices: Devices,
    time: Res<Time>,
) {
    capture.is_rebinding = rebinding.target.is_some();
    let Some((control, device)) = rebinding.target else { return };
    rebinding.seconds_left -= time.delta_secs();
    let can_take_escape =
        device == Device::Keyboard && matches!(control, Control::Pause | Control::Cancel);
    // The left button works the menus, so it is only for what is done with the pointer captured.
    let can_take_click = device == Device::Keyboard
        && matches!(control, Control::Jump | Control::Fire | Control::Use);
    let is_cancelled = (devices.is_chosen(Binding::Key(KeyCode::Escape)) && !can_take_escape)
        || (devices.is_chosen(Binding::Mouse(MouseButton::Left)) && !can_take_click)
        || rebinding.seconds_left < 0.0;
    let is_chosen = |&binding: &Binding| binding.device() == device && devices.is_chosen(binding);
    if is_cancelled {
        rebinding.target = None;
    } else if let Some(binding) = Binding::all().find(is_chosen) {
        preferences.bindings.bind(control, binding);
        rebinding.target = None;
    }
}

fn show_controls(
    mut contexts: EguiContexts,
    mut preferences: ResMut<Preferences>,
    mut rebinding: ResMut<Rebinding>,
    mut capture: ResMut<InputCapture>,
    mut dialogs: ResMut<Dialogs>,
    hints: BindingHints,
) -> Result {
    let is_done = theme::dialog(contexts.ctx_mut()?, "Controls", |ui| {
        ui.horizontal(|ui| {
            for (column, half) in Control::ALL.chunks(Control::ALL.len().div_ceil(2)).enumerate() {
                ui.vertical(|ui| {
                    list_controls(ui, column, half, &preferences.bindings, &hints, &mut rebinding);
                });
            }
        });
        ui.horizontal(|ui| {
            if ui.button("Reset all").clicked() {
                preferences.bindings = default();
            }
            ui.label(theme::caption(
                "Choose a binding to change it.  The wheel zooms.  F3 to F7 are the workbench.",
            ));
        });
    });
    capture.is_rebinding |= rebinding.target.is_some();
    if is_done {
        dialogs.close();
    }
    Ok(())
}

fn list_controls(
    ui: &mut Ui,
    column: usize,
    controls: &[Control],
    bindings: &Bindings,
    hints: &BindingHints,
    rebinding: &mut Rebinding,
) {
    ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
    egui::Grid::new(("controls", column)).spacing([5.0, 3.0]).show(ui, |ui| {
        for &control in controls {
            ui.small(control.label());
            for device in Device::ALL {
                let target = Some((control, device));
                let text = match bindings.of(control, device) {
                    _ if rebinding.target == target => "press one…".into(),
                    Binding::Unbound => "–".into(),
                    _ => hints.in_full_on(control, device),
                };
                if ui.add(binding_button(text, device)).clicked() {
                    *rebinding = Rebinding { target, seconds_left: REBIND_TIMEOUT_SECONDS };
                }
            }
            ui.end_row();
        }
    });
}

fn binding_button(text: String, device: Device) -> egui::Button<'static> {
    let (color, width) = match device {
        Device::Keyboard => (theme::ACCENT, 92.0),
        Device::Gamepad => (theme::TEXT, 124.0),
    };
    egui::Button::new(RichText::new(text).small().color(color)).min_size(egui::vec2(width, 0.0))
}
