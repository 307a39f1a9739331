//! The prompts and the panel of a run.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::panel;
use crate::{
    game::{
        sim::{FlightRecord, GeneratedWorld, Player, Run},
        ui::{
            hud::prompts::{JobPrompt, loud},
            input::{BindingHints, Control},
            widgets::theme,
        },
        view::ShownGhosts,
    },
    jobs::run::PENALTY_SECONDS,
};

/// A missed gate is told of for this long, in s.
const MISS_SECONDS: f32 = 1.8;

pub fn prompt(
    lander: Single<(&Run, &FlightRecord), With<Player>>,
    world: Res<GeneratedWorld>,
    hints: BindingHints,
    mut prompt: ResMut<JobPrompt>,
) {
    let ((run, record), Some(course)) = (*lander, world.course()) else { return };
    let [sprint, left, right, down, up] = [
        Control::FullThrust,
        Control::TurnLeft,
        Control::TurnRight,
        Control::Descend,
        Control::Climb,
    ]
    .map(|it| hints.of(it));
    let forward = match hints.is_stick(Control::Forward) {
        true => "the stick forward".into(),
        false => hints.of(Control::Forward),
    };
    let has_just_missed =
        run.latest.is_some_and(|it| it.is_missed && record.seconds < it.seconds + MISS_SECONDS);
    *prompt = match run.next {
        _ if has_just_missed => {
            JobPrompt::Urgent(loud(&format!("MISSED: +{PENALTY_SECONDS} s. Fly on"), theme::ACCENT))
        }
        _ if record.has_landed => {
            JobPrompt::Urgent(format!("Not there yet: hold {up}, and follow the marker").into())
        }
        _ if run.is_past_last_gate(course) => {
            JobPrompt::Reminder("The clock has stopped. Land softly at the finish".into())
        }
        0 => JobPrompt::Instruction(format!(
            "Hold {forward} and {sprint}, and turn with {left} and {right}, to fly through the amber ring"
        )),
        1 | 2 => JobPrompt::Instruction(
            "Turn for the next ring early: facing a hillside slows the craft down".into(),
        ),
        3 | 4 => JobPrompt::Instruction(format!(
            "Low in a ring scores more: keep clear of the trees, and hold {down}"
        )),
        _ => JobPrompt::Silence,
    };
}

pub fn show_panel(
    mut contexts: EguiContexts,
    lander: Single<(&Run, &FlightRecord)>,
    world: Res<GeneratedWorld>,
    ghosts: Res<ShownGhosts>,
) -> Result {
    let ((run, record), Some(course)) = (*lander, world.course()) else { return Ok(()) };
    panel(contexts.ctx_mut()?, run.seconds(course, record.seconds), |ui| {
        ui.monospace(format!("{} GATES TO GO", course.gates.len() - run.next));
        if run.missed > 0 {
            ui.monospace(format!("{} MISSED", run.missed));
        }
        for (kind, track) in &ghosts.0 {
            if let Some(lead) = run.lead_over(course, track) {
                let (word, color) =
                    if lead > 0.0 { ("ahead of", theme::GUIDE) } else { ("behind", theme::FAINT) };
                ui.label(
                    theme::caption(format!("{:.1} s {word} {}", lead.abs(), kind.name()))
                        .color(color),
                );
            }
        }
    });
    Ok(())
}
