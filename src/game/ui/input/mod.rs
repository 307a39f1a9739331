//! Turns keys, mouse buttons and gamepads into [`Action`]s, by `leafwing-input-manager`.

mod actions;
mod bindings;
pub mod looking;
pub mod navigation;
pub mod piloting;
pub mod shortcuts;
#[cfg(test)]
mod tests;

use bevy::{ecs::system::SystemParam, prelude::*};
use leafwing_input_manager::{
    buttonlike::ButtonValue,
    plugin::InputManagerSystem,
    prelude::{updating::CentralInputStore, *},
};

use super::Preferences;
pub use actions::Action;
use bindings::DEAD_ZONE;
pub use bindings::{Binding, Bindings};

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default()).init_resource::<InputMaps>();
    app.init_resource::<Attention>()
        .world_mut()
        .spawn((Name::new("Player"), ActionState::<Action>::default()));
    let before = (follow_bindings.run_if(resource_changed::<Preferences>), keep_taps);
    app.add_systems(
        PreUpdate,
        before.after(InputManagerSystem::Unify).before(InputManagerSystem::Update),
    );
    app.add_systems(PreUpdate, read_inputs.in_set(InputManagerSystem::Update));
    app.add_systems(
        PreUpdate,
        (weigh_sticks, mute).chain().in_set(InputManagerSystem::ManualControl),
    );
}

/// One for each action. On every frame, leafwing looks for clashes between each two actions of a map,
/// which for one map of them all takes a tenth of the frame's budget.
#[derive(Resource, Default)]
struct InputMaps(Vec<InputMap<Action>>);

/// What the player's hands are busy with.
#[derive(Resource, Default)]
pub struct Attention {
    pub is_typing: bool,
    pub is_rebinding: bool,
    /// Which of each action's bindings to name: that of the device last used.
    slot: usize,
}

#[derive(SystemParam)]
pub struct Actions<'w, 's> {
    state: Single<'w, 's, &'static ActionState<Action>>,
}

impl Actions<'_, '_> {
    pub fn began(&self, action: Action) -> bool {
        self.state.just_pressed(&action)
    }

    /// From 0 to 1.
    pub fn amount(&self, action: Action) -> f32 {
        self.state.button_value(&action)
    }

    pub fn axis(&self, less: Action, more: Action) -> f32 {
        self.amount(more) - self.amount(less)
    }

    /// Right and forward.
    pub fn stick(&self) -> Vec2 {
        Vec2::new(
            self.axis(Action::Left, Action::Right),
            self.axis(Action::Backward, Action::Forward),
        )
        .clamp_length_max(1.0)
    }
}

/// Names bindings for the player.
#[derive(SystemParam)]
pub struct KeyNames<'w> {
    preferences: Res<'w, Preferences>,
    attention: Res<'w, Attention>,
}

impl KeyNames<'_> {
    pub fn of(&self, action: Action) -> Binding {
        let both = self.preferences.bindings.of(action);
        Some(both[self.attention.slot])
            .filter(|&binding| binding != Binding::Unbound)
            .unwrap_or(both[0])
    }
}

fn follow_bindings(mut maps: ResMut<InputMaps>, preferences: Res<Preferences>) {
    maps.0 = Action::ALL.iter().map(|&action| preferences.bindings.input_map(action)).collect();
}

fn read_inputs(
    mut state: Single<&mut ActionState<Action>>,
    (maps, store): (Res<InputMaps>, Res<CentralInputStore>),
    mut pads: Query<Entity, With<Gamepad>>,
) {
    for map in &maps.0 {
        state.update(map.process_actions(Some(pads.reborrow()), &store, ClashStrategy::PressAll));
    }
}

/// Leafwing misses a press that ends within its frame, which is common when frames are slow.
fn keep_taps(
    mut store: ResMut<CentralInputStore>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
) {
    let pressed = ButtonValue::from_pressed(true);
    keys.get_just_pressed().for_each(|&key| store.update_buttonlike(key, pressed));
    mouse.get_just_pressed().for_each(|&button| store.update_buttonlike(button, pressed));
}

/// Leafwing gives a stick's direction as all or nothing.
fn weigh_sticks(
    mut state: Single<&mut ActionState<Action>>,
    pads: Query<&Gamepad>,
    preferences: Res<Preferences>,
) {
    let Some(pad) = pads.iter().next() else { return };
    for action in Action::ALL {
        let [one, other] = preferences.bindings.of(*action).map(|binding| binding.deflection(pad));
        let past = (one.max(other) - DEAD_ZONE) / (1.0 - DEAD_ZONE);
        if past > 0.0 {
            // Any less would count as a release.
            state.set_button_value(action, past.max(0.03));
        }
    }
}

/// What is typed or offered as a binding is no action, for as long as it is held.
fn mute(
    mut state: Single<&mut ActionState<Action>>,
    mut attention: ResMut<Attention>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    pads: Query<&Gamepad>,
) {
    let on_keys = keys.get_pressed().chain(keys.get_just_pressed()).next().is_some();
    let on_mouse = mouse.get_pressed().next().is_some();
    let on_pad = pads.iter().any(|pad| {
        pad.get_pressed().next().is_some()
            || pad.left_stick().length().max(pad.right_stick().length()) > 2.0 * DEAD_ZONE
    });
    let is_busy = on_keys || on_mouse || on_pad;
    if is_busy {
        attention.slot = usize::from(on_pad);
    }
    if attention.is_rebinding || (attention.is_typing && on_keys) {
        state.disable();
    } else if !is_busy {
        state.enable();
    }
}
