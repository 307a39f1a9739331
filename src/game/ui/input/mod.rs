//! Turns keys, mouse buttons and gamepads into actions, and sets up `leafwing-input-manager`.
//!
//! The player binds each [`Control`], such as "forward", to a [`Binding`] on each [`Device`]. Every
//! [`ActionSet`] builds its `InputMap` from those, and systems read it as [`Actions`].
//!
//! To add a context: write its enum and `ActionSet` in `actions.rs`, add any new controls to the
//! table in `controls.rs`, and add its `action_set_plugin` below.

mod actions;
mod binding;
mod camera;
mod capture;
mod controls;
mod devices;
mod hints;
mod input_kind;
mod key_labels;
mod navigation;
mod piloting;
mod pointer;
#[cfg(test)]
pub mod tests;
mod walking;

use bevy::{input::InputSystems, prelude::*};
use leafwing_input_manager::{
    plugin::InputManagerSystem, prelude::*, user_input::updating::InputRegistration,
};

use actions::{ActionSet, CameraAction, FlightAction, FootAction};
pub use actions::{Actions, MenuAction, ShortcutAction, is_taking_picture};
pub use binding::{Binding, Device};
pub use capture::InputCapture;
pub use controls::{Bindings, Control};
pub use devices::Devices;
pub use hints::BindingHints;
pub use key_labels::KeyLabels;
pub use piloting::HandControls;
pub use pointer::PointerWanted;

pub fn plugin(app: &mut App) {
    app.add_plugins((actions_plugin, piloting::plugin, walking::plugin));
    app.add_plugins((camera::plugin, pointer::plugin, navigation::plugin));
}

/// Keeps every action set up to date. It needs neither egui nor the view.
fn actions_plugin(app: &mut App) {
    app.init_resource::<Bindings>().init_resource::<PointerWanted>();
    app.add_plugins((devices::plugin, capture::plugin, key_labels::plugin));
    app.add_plugins((
        action_set_plugin::<FlightAction>,
        action_set_plugin::<FootAction>,
        action_set_plugin::<CameraAction>,
        action_set_plugin::<ShortcutAction>,
        action_set_plugin::<MenuAction>,
    ));
    app.register_input_kind::<Binding>(InputControlKind::Button);
    // Leafwing leaves these unordered, though `Tick` clears the store that `Unify` fills.
    app.configure_sets(PreUpdate, InputManagerSystem::Tick.before(InputManagerSystem::Unify));
    app.configure_sets(PreUpdate, InputManagerSystem::Filter.after(InputSystems));
}

fn action_set_plugin<A: ActionSet>(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<A>::default());
    app.world_mut().spawn((Name::new(A::short_type_path()), InputMap::<A>::default()));
    let build = build_map::<A>.run_if(resource_changed::<Bindings>);
    app.add_systems(PreUpdate, build.before(InputManagerSystem::Update));
}

fn build_map<A: ActionSet>(mut map: Single<&mut InputMap<A>>, bindings: Res<Bindings>) {
    **map = default();
    for device in Device::ALL {
        A::bind(&mut map, |control| bindings.of(control, device));
    }
    for spare in [Bindings::other_shift, Bindings::second_key] {
        A::bind(&mut map, |control| spare(&bindings, control).unwrap_or(Binding::Unbound));
    }
}
