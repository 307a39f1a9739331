//! Several gamepads at once, and those that are not gamepads at all.

use bevy::{
    ecs::system::RunSystemOnce,
    input::gamepad::{RawGamepadAxisChangedEvent, RawGamepadEvent},
};

use super::*;

fn set_axis(app: &mut App, pad: Entity, axis: GamepadAxis, value: f32) -> Vec2 {
    let change = RawGamepadAxisChangedEvent::new(pad, axis, value);
    app.world_mut().write_message(RawGamepadEvent::Axis(change));
    tick(app, 1);
    lander::<LanderControls>(app).stick
}

#[test]
fn the_device_last_used_flies_and_one_that_rests_off_centre_does_not() {
    use GamepadAxis::{LeftStickX, LeftStickY};
    let app = &mut flying("dune", 0);
    let [pedals, pad] = [(); 2].map(|()| connect_gamepad(app));
    assert_eq!(set_axis(app, pedals, LeftStickY, -1.0), Vec2::NEG_Y);
    assert_eq!(set_axis(app, pad, LeftStickX, 1.0), Vec2::X);
    assert_eq!(set_axis(app, pedals, LeftStickY, -0.97), Vec2::X, "noise is not use");
    assert_eq!(set_axis(app, pad, LeftStickX, 0.0), Vec2::ZERO);
    assert_eq!(set_axis(app, pedals, LeftStickY, 1.0), Vec2::Y);
    assert_eq!(controls_while(app, &[(Binding::Key(KeyCode::KeyA), 1.0)]).stick, Vec2::NEG_X);
    assert_eq!(lander::<LanderControls>(app).stick, Vec2::ZERO);
    let hint = |hints: BindingHints| hints.of(Control::Forward);
    assert_eq!(app.world_mut().run_system_once(hint).unwrap(), "W");
}

#[test]
fn an_axis_at_rest_off_centre_is_never_chosen_as_a_binding_and_mutes_nothing_else() {
    let app = &mut flying("dune", 0);
    let pedals = connect_gamepad(app);
    let is_chosen = |app: &mut App| {
        let ask = |devices: Devices| devices.is_chosen(Binding::Minus(GamepadAxis::RightStickY));
        app.world_mut().run_system_once(ask).unwrap()
    };
    set_axis(app, pedals, GamepadAxis::RightStickY, -1.0);
    assert!(is_chosen(app));
    for is_rebinding in [true, false] {
        app.world_mut().resource_mut::<InputCapture>().is_rebinding = is_rebinding;
        tick(app, 2);
        assert!(!is_chosen(app));
    }
    for pause in Device::ALL.map(|device| Bindings::default().of(Control::Pause, device)) {
        let pauses = |app: &mut App| actions(app).just_pressed(&ShortcutAction::Pause);
        assert!(read_while(app, &[(pause, 1.0)], pauses), "{pause}");
    }
}

#[test]
fn a_trigger_that_trembles_at_rest_presses_nothing() {
    let app = &mut flying("dune", 0);
    connect_gamepad(app);
    let trigger = Binding::Pad(GamepadButton::RightTrigger2);
    let climbs = [1.0, 0.04, 0.1].map(|pull| controls_while(app, &[(trigger, pull)]).climb);
    assert_eq!(climbs, [1.0, 0.0, 0.1]);
}
