//! The prompts of a raid, while it is in the air.

use bevy::prelude::*;

use crate::game::{
    sim::{DroneAwareness, FlightRecord, HasRelic, Instruments, JUMP_HEIGHT, Player, Raid},
    ui::{
        hud::prompts::{JobPrompt, loud},
        input::{BindingHints, Control},
        widgets::theme,
    },
};

/// A filter for the player's lander on a raid, while they are aboard.
type Raiding = (With<Player>, With<Raid>);

pub fn prompt(
    lander: Single<(&Instruments, &FlightRecord, Has<HasRelic>), Raiding>,
    drones: Query<&DroneAwareness>,
    hints: BindingHints,
    mut prompt: ResMut<JobPrompt>,
) {
    let (now, record, has_relic) = *lander;
    let is_under_fire = drones.iter().any(|it| it.is_engaged());
    *prompt = if has_relic {
        let (climb, left) = (hints.of(Control::Climb), (JUMP_HEIGHT - now.altitude).max(0.0));
        let color = if is_under_fire { theme::WARNING } else { theme::ACCENT };
        JobPrompt::Urgent(loud(
            &format!("Hold {climb}: {left:.0} m more to the jump height"),
            color,
        ))
    } else if is_under_fire && !record.has_landed {
        JobPrompt::Urgent(loud("UNDER FIRE: LAND, OR GET AWAY", theme::WARNING))
    } else {
        let next = hints.of(Control::NextSite);
        JobPrompt::Reminder(format!(
            "Drones fire on a lander that comes close  ·  {next} marks another place to land"
        ))
    };
}
