//! The action sets, one for each context, and the controls that drive each action.
//!
//! Keep each set small: on every frame, leafwing looks for a clash between each two of its buttons.

use bevy::{prelude::*, reflect::GetTypeRegistration};
use leafwing_input_manager::prelude::*;

use super::{binding::Binding, controls::Control};

/// A system parameter: the state of one action set.
///
/// The keyboard and the gamepad add up on an axis, so read it with `clamped_value` or
/// `clamped_axis_pair`.
pub type Actions<'w, 's, A> = Single<'w, 's, &'static ActionState<A>>;

/// The actions of one context.
pub trait ActionSet: Actionlike + GetTypeRegistration {
    /// Adds one device's inputs to `map`. `binding` gives what a control is bound to there.
    fn bind(map: &mut InputMap<Self>, binding: impl Fn(Control) -> Binding);
}

/// What the pilot of a lander does.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlightAction {
    /// Right and forward are positive.
    #[actionlike(DualAxis)]
    Move,
    /// Right is positive.
    #[actionlike(Axis)]
    Turn,
    /// Up, or more throttle, is positive.
    #[actionlike(Axis)]
    Climb,
    FullThrust,
    CutEngine,
    NextMode,
    ToggleAutopilot,
    NextSite,
    Winch,
    /// In the air, this works the hook.
    ClimbOut,
}

impl ActionSet for FlightAction {
    fn bind(map: &mut InputMap<Self>, binding: impl Fn(Control) -> Binding) {
        let turn = VirtualAxis::new(binding(Control::TurnLeft), binding(Control::TurnRight));
        map.insert_dual_axis(Self::Move, movement(&binding))
            .insert_axis(Self::Turn, turn)
            .insert_axis(Self::Climb, climbing(&binding))
            .insert(Self::FullThrust, binding(Control::FullThrust))
            .insert(Self::CutEngine, binding(Control::CutEngine))
            .insert(Self::NextMode, binding(Control::FlightMode))
            .insert(Self::ToggleAutopilot, binding(Control::Autopilot))
            .insert(Self::NextSite, binding(Control::NextSite))
            .insert(Self::Winch, binding(Control::Winch))
            .insert(Self::ClimbOut, binding(Control::ClimbOut));
    }
}

/// What the astronaut does.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FootAction {
    /// Right and forward are positive.
    #[actionlike(DualAxis)]
    Move,
    Jump,
    Fire,
    Use,
}

impl ActionSet for FootAction {
    fn bind(map: &mut InputMap<Self>, binding: impl Fn(Control) -> Binding) {
        map.insert_dual_axis(Self::Move, movement(&binding))
            .insert(Self::Jump, binding(Control::Jump))
            .insert(Self::Fire, binding(Control::Fire))
            .insert(Self::Use, binding(Control::Use));
    }
}

/// What moves the chase, shoulder and photo cameras.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CameraAction {
    /// Right and up are positive.
    #[actionlike(DualAxis)]
    Look,
    /// While this is held, the mouse turns the camera.
    MouseLook,
    /// Between the chase and belly cameras.
    Switch,
    /// Flies the photo camera. Right and forward are positive.
    #[actionlike(DualAxis)]
    Move,
    /// Raises the photo camera.
    #[actionlike(Axis)]
    Climb,
    /// Speeds the photo camera up.
    Hurry,
}

impl ActionSet for CameraAction {
    fn bind(map: &mut InputMap<Self>, binding: impl Fn(Control) -> Binding) {
        let [up, down, left, right] =
            [Control::LookUp, Control::LookDown, Control::LookLeft, Control::LookRight]
                .map(&binding);
        map.insert_dual_axis(Self::Look, VirtualDPad::new(up, down, left, right))
            .insert(Self::MouseLook, binding(Control::Orbit))
            .insert(Self::Switch, binding(Control::Camera))
            .insert_dual_axis(Self::Move, movement(&binding))
            .insert_axis(Self::Climb, climbing(&binding))
            .insert(Self::Hurry, binding(Control::FullThrust));
    }
}

/// What opens a dialog, or moves the trip on, without a menu.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShortcutAction {
    SkipAhead,
    Retry,
    Rewind,
    NextPlanet,
    Pause,
    PhotoCamera,
    SavePicture,
    Map,
    Help,
}

impl ActionSet for ShortcutAction {
    fn bind(map: &mut InputMap<Self>, binding: impl Fn(Control) -> Binding) {
        map.insert(Self::SkipAhead, binding(Control::Climb))
            .insert(Self::Retry, binding(Control::Retry))
            .insert(Self::Rewind, binding(Control::Rewind))
            .insert(Self::NextPlanet, binding(Control::NextPlanet))
            .insert(Self::Pause, binding(Control::Pause))
            .insert(Self::PhotoCamera, binding(Control::PhotoCamera))
            .insert(Self::SavePicture, binding(Control::SavePicture))
            .insert(Self::Map, binding(Control::Map))
            .insert(Self::Help, binding(Control::Help));
    }
}

/// What works the menus and the survey scanner.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MenuAction {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Cancel,
    RollSeed,
    SaveSurvey,
    ToggleCrt,
}

impl ActionSet for MenuAction {
    fn bind(map: &mut InputMap<Self>, binding: impl Fn(Control) -> Binding) {
        map.insert(Self::Up, binding(Control::MenuUp))
            .insert(Self::Down, binding(Control::MenuDown))
            .insert(Self::Left, binding(Control::MenuLeft))
            .insert(Self::Right, binding(Control::MenuRight))
            .insert(Self::Confirm, binding(Control::Confirm))
            .insert(Self::Cancel, binding(Control::Cancel))
            .insert(Self::RollSeed, binding(Control::RollSeed))
            .insert(Self::SaveSurvey, binding(Control::SaveSurvey))
            .insert(Self::ToggleCrt, binding(Control::Crt));
    }
}

fn movement(binding: impl Fn(Control) -> Binding) -> VirtualDPad {
    let [forward, backward, left, right] =
        [Control::Forward, Control::Backward, Control::Left, Control::Right].map(binding);
    VirtualDPad::new(forward, backward, left, right)
}

fn climbing(binding: impl Fn(Control) -> Binding) -> VirtualAxis {
    VirtualAxis::new(binding(Control::Descend), binding(Control::Climb))
}

/// A run condition, for what should stay out of the picture.
pub fn is_taking_picture(shortcuts: Actions<ShortcutAction>) -> bool {
    shortcuts.just_pressed(&ShortcutAction::SavePicture)
}
