//! Makes [`Binding`] a kind of leafwing input.
//!
//! Leafwing's own kinds fall short in two ways. They miss a press that ends within its frame, which
//! is common when frames are slow, and they give a stick's direction as all or nothing.

use bevy::{ecs::system::StaticSystemParam, prelude::*};
use leafwing_input_manager::{
    buttonlike::ButtonValue,
    clashing_inputs::BasicInputs,
    prelude::*,
    user_input::updating::{CentralInputStore, UpdatableInput},
};

use super::{binding::Binding, capture::InputCapture, devices::Devices};

impl UpdatableInput for Binding {
    type SourceData = (Devices<'static, 'static>, Res<'static, InputCapture>);

    fn compute(mut store: ResMut<CentralInputStore>, source: StaticSystemParam<Self::SourceData>) {
        let (devices, capture) = &*source;
        for (binding, amount) in devices.pressed().filter(|&(it, _)| !capture.withholds(it)) {
            store.update_buttonlike(binding, ButtonValue::new(true, amount));
        }
    }
}

impl UserInput for Binding {
    fn kind(&self) -> InputControlKind {
        InputControlKind::Button
    }

    /// Only chords clash, and a binding is never one. Saying so keeps the search for them cheap.
    fn decompose(&self) -> BasicInputs {
        BasicInputs::None
    }
}

impl Buttonlike for Binding {
    fn get_pressed(&self, store: &CentralInputStore, _: Entity) -> Option<bool> {
        store.pressed(self)
    }

    fn value(&self, store: &CentralInputStore, _: Entity) -> f32 {
        store.button_value(self)
    }

    fn get_value(&self, store: &CentralInputStore, _: Entity) -> Option<f32> {
        Some(store.button_value(self))
    }

    fn press(&self, world: &mut World) {
        self.set_value(world, 1.0);
    }

    fn release(&self, world: &mut World) {
        self.set_value(world, 0.0);
    }

    /// Sends what the device would, which is how tests press things.
    fn set_value(&self, world: &mut World, value: f32) {
        match *self {
            Self::Unbound => {}
            Self::Key(key) => key.set_value(world, value),
            Self::Mouse(button) => button.set_value(world, value),
            Self::Pad(button) => button.set_value(world, value),
            Self::Plus(axis) => GamepadControlAxis::new(axis).set_value(world, value),
            Self::Minus(axis) => GamepadControlAxis::new(axis).set_value(world, -value),
        }
    }
}
