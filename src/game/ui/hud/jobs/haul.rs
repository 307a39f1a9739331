//! The prompts and the panel of a haul.

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{WIDTH, panel};
use crate::game::{
    sim::{
        ActorMotion, Crate, FlightRecord, GeneratedWorld, Instruments, Player, Winch, WinchEvent,
    },
    ui::{
        hud::prompts::{JobPrompt, loud},
        input::{BindingHints, Control},
        widgets::theme,
    },
};

/// A crate or the pad is spoken of as near within this distance, in m.
const NEAR: f32 = 70.0;
/// A crate that is faster across than this, in m/s, should not be set down.
const SWINGING_SPEED: f32 = 2.0;
/// A rope with more strain than this is warned of.
const STRAINED: f32 = 0.35;
/// A snapped rope is told of for this long, in s.
const SNAPPED_SECONDS: f32 = 3.0;

pub fn prompt(
    lander: Single<(&Winch, &Instruments, &FlightRecord), With<Player>>,
    crates: Query<(&Crate, &ActorMotion)>,
    mut events: MessageReader<WinchEvent>,
    world: Res<GeneratedWorld>,
    hints: BindingHints,
    mut prompt: ResMut<JobPrompt>,
    mut snapped_at: Local<Option<f32>>,
) -> Result {
    let (winch, now, record) = *lander;
    let [hook, wind, up, down] =
        [Control::ClimbOut, Control::Winch, Control::Climb, Control::Descend]
            .map(|it| hints.of(it));
    let snaps = events.read().filter(|&&event| event == WinchEvent::Snapped).count();
    *snapped_at = if snaps > 0 { Some(record.seconds) } else { *snapped_at };
    let has_just_snapped =
        snapped_at.is_some_and(|at| (at..at + SNAPPED_SECONDS).contains(&record.seconds));
    let (instruction, pad) = (|text: &str| JobPrompt::Instruction(text.into()), world.sites[0]);
    let from_here =
        |motion: &ActorMotion| motion.current.position.xz().distance(now.motion.position.xz());
    *prompt = match (&winch.line, winch.in_reach) {
        (Some(line), _) if line.snag.is_some() => {
            JobPrompt::Urgent(loud("SNAGGED: BACK OFF", theme::WARNING))
        }
        (Some(line), _) if line.rope.strain > STRAINED => {
            JobPrompt::Urgent(loud("THE ROPE IS GIVING: EASE OFF", theme::WARNING))
        }
        (Some(line), _) => {
            let motion = crates.get(line.load)?.1.current;
            let (miss, is_swinging) = (
                motion.position.xz().distance(pad.centre()),
                motion.horizontal_speed() > SWINGING_SPEED,
            );
            match miss {
                _ if miss < 0.8 * pad.kind.pad_radius() && is_swinging => {
                    instruction("Stop steering, and wait for the swing to die down")
                }
                _ if miss < 0.8 * pad.kind.pad_radius() => {
                    instruction(&format!("Hold {down} to set the crate down"))
                }
                ..NEAR => instruction("Slow down, and bring the crate over the pad"),
                _ if now.clearance < 3.0 => instruction(&format!("Hold {up} to lift it")),
                _ => instruction(&format!(
                    "Carry it to the camp  ·  {wind} winches in or out  ·  {hook} drops it"
                )),
            }
        }
        (None, Some(load)) => {
            let name = crates.get(load)?.0.size.spec().name;
            JobPrompt::Urgent(loud(&format!("{hook} hooks the {name}"), theme::ACCENT))
        }
        _ if has_just_snapped => {
            JobPrompt::Urgent(loud("THE ROPE SNAPPED: HOOK IT AGAIN", theme::ACCENT))
        }
        _ if record.has_landed => {
            JobPrompt::Urgent(format!("Hold {up}: a crate is hooked from the air").into())
        }
        _ if crates.iter().any(|(_, motion)| from_here(motion) < NEAR) => instruction(&format!(
            "Bring the white ring over a crate, and hold {down} until the hook reaches"
        )),
        _ => JobPrompt::Reminder(
            "Fly down to the crates. A heavier one scores more, and swings harder".into(),
        ),
    };
    Ok(())
}

pub fn show_panel(
    mut contexts: EguiContexts,
    lander: Single<(&Winch, &Instruments, &FlightRecord)>,
    crates: Query<&Crate>,
) -> Result {
    let (winch, now, record) = *lander;
    let load = winch.line.as_ref().and_then(|line| Some((line.rope, crates.get(line.load).ok()?)));
    panel(contexts.ctx_mut()?, record.seconds, |ui| {
        let Some((rope, load)) = load else {
            ui.monospace("HOOK EMPTY");
            return;
        };
        ui.monospace(format!("{:.0} kg, {:.0} m up", load.size.spec().mass, now.clearance));
        ui.monospace(format!("ROPE {:.0} m", rope.length));
        ui.monospace(format!("STRAIN {:.0}%", 100.0 * rope.strain));
        theme::bar(
            ui,
            WIDTH,
            rope.strain,
            if rope.strain > STRAINED { theme::WARNING } else { theme::ACCENT },
        );
        ui.monospace(format!("DAMAGE {:.0}%", 100.0 * load.damage));
        theme::bar(ui, WIDTH, load.damage, theme::ACCENT);
    });
    Ok(())
}
