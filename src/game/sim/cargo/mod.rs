//! Crates, and the winch that a lander lifts them with. `crate::flight::rope` holds the rope's rules.

mod crates;
mod winch;

use bevy::prelude::*;

pub use crates::{Crate, crate_body};
pub use winch::{Line, Winch, WinchEvent};

use super::tick::TickSystems;

pub fn plugin(app: &mut App) {
    let before_step =
        (winch::work_hooks, winch::find_snags, winch::wind_ropes, crates::push_crates);
    let after_step = (crates::judge_blows, winch::weigh_loads);
    app.add_message::<WinchEvent>().add_systems(
        FixedUpdate,
        (
            before_step.chain().in_set(TickSystems::Hoist),
            after_step.chain().in_set(TickSystems::Strain),
        ),
    );
}
