//! The time that shaders animate by. It runs on through a pause, since editing a shader in another
//! window pauses the game.

use bevy::prelude::*;

/// Both counts wrap, so that they stay precise as `f32`s. Shaders hide the wrap.
const WRAP_CYCLES: f64 = 256.0;
const WRAP_SECONDS: f64 = 3600.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(ShaderClock { seconds: 0.0, speed: 1.0 });
    app.add_systems(PreUpdate, advance_clock);
}

/// The shaders' own time, which the shader lab can slow, stop and scrub.
#[derive(Resource)]
pub struct ShaderClock {
    pub seconds: f64,
    /// Its rate against real time.
    pub speed: f32,
}

impl ShaderClock {
    /// The seconds since the last full hour.
    pub fn wrapped_seconds(&self) -> f32 {
        (self.seconds % WRAP_SECONDS) as f32
    }

    /// How many cycles of this length have passed, as `shaders/flow.wgsl` counts them.
    pub fn cycles(&self, cycle_seconds: f32) -> f32 {
        (self.seconds / f64::from(cycle_seconds) % WRAP_CYCLES) as f32
    }
}

fn advance_clock(mut clock: ResMut<ShaderClock>, time: Res<Time>) {
    clock.seconds += time.delta_secs_f64() * f64::from(clock.speed);
}
