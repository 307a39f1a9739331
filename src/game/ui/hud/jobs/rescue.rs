//! The prompts and the panel of a rescue.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::panel;
use crate::{
    game::{
        sim::{ActorMotion, FlightRecord, Instruments, Player, Rescue, Survivor, SurvivorState},
        ui::{
            hud::prompts::{JobPrompt, loud},
            input::{BindingHints, Control},
            widgets::theme,
        },
    },
    jobs::rescue::{PEOPLE, WALKING_RANGE},
};

/// The choice of where to land is explained within this distance of someone, in m.
const NEAR: f32 = 130.0;

pub fn prompt(
    lander: Single<(&Rescue, &Instruments, &FlightRecord), With<Player>>,
    survivors: Query<(&Survivor, &ActorMotion)>,
    hints: BindingHints,
    mut prompt: ResMut<JobPrompt>,
) {
    let (rescue, now, record) = *lander;
    let distances = survivors
        .iter()
        .map(|(it, at)| (it.state, at.current.position.distance(now.motion.position)));
    let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
    let (climb, next) = (hints.of(Control::Climb), hints.of(Control::NextSite));
    let urgent = |text: String| JobPrompt::Urgent(loud(&text, theme::ACCENT));
    *prompt = match nearest {
        Some((SurvivorState::Coming, metres)) => {
            urgent(format!("On their way: {metres:.0} m. Wait for them"))
        }
        Some((SurvivorState::CutOff, _)) => {
            urgent(format!("They cannot get to you here: hold {climb}, and try the safe ground"))
        }
        Some((_, ..WALKING_RANGE)) if now.is_down => {
            JobPrompt::Urgent("Down. Let go, and they will come".into())
        }
        _ if record.has_landed => {
            let onward = if nearest.is_some() { "the next flare" } else { "the camp" };
            urgent(format!(
                "{} of {PEOPLE} aboard. Hold {climb}, and fly to {onward}",
                rescue.aboard()
            ))
        }
        Some((_, ..NEAR)) => JobPrompt::Reminder(
            "Land on the safe ground, or nearer to them for a shorter wait".into(),
        ),
        Some(_) => JobPrompt::Reminder(format!(
            "Fly to a flare. The hurt one counts most  ·  {next} marks another"
        )),
        None => JobPrompt::Reminder("Everyone is aboard: land at the camp".into()),
    };
}

pub fn show_panel(
    mut contexts: EguiContexts,
    lander: Single<(&Rescue, &FlightRecord)>,
    survivors: Query<&Survivor>,
) -> Result {
    let (rescue, record) = *lander;
    panel(contexts.ctx_mut()?, record.seconds, |ui| {
        ui.monospace(format!("{} OF {PEOPLE} ABOARD", rescue.aboard()));
        if survivors.iter().any(|it| it.person.is_hurt && it.state != SurvivorState::Coming) {
            ui.label(theme::caption("The sooner the hurt one is aboard, the more points"));
        }
    });
    Ok(())
}
