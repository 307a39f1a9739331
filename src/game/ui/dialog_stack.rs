//! Which dialogs are open. They lie over whatever else is on screen, one on another, and the
//! simulation pauses under them.

use bevy::{prelude::*, window::WindowFocused};

use crate::game::sim::{Intent, Paused, Phase, PlanetPhase};

pub fn plugin(app: &mut App) {
    let is_under_way = not(in_state(Phase::Menu).or_else(in_state(PlanetPhase::Debrief)));
    let systems = (
        follow_intents,
        open_pause.run_if(has_lost_focus.and_then(is_under_way).and_then(showing(None))),
        pause_under_dialogs,
    );
    app.init_resource::<Dialogs>().add_systems(Last, systems.chain());
}

/// A screen that the player opens and closes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Pause,
    Map,
    Controls,
    Settings,
    Logbook,
    OpenFile,
    /// The photo camera, which flies freely.
    Photo,
    /// An expedition's star map or, once that is over, its summary.
    StarMap,
    /// These two ask before an expedition is thrown away.
    EndExpedition,
    ReplaceExpedition,
}

/// The open dialogs, in the order that they were opened. Only the top one is drawn.
#[derive(Resource, Default)]
pub struct Dialogs(Vec<Dialog>);

impl Dialogs {
    pub fn top(&self) -> Option<Dialog> {
        self.0.last().copied()
    }

    pub fn holds(&self, dialog: Dialog) -> bool {
        self.0.contains(&dialog)
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.0.retain(|&open| open != dialog);
        self.0.push(dialog);
    }

    /// Closes the top one.
    pub fn close(&mut self) {
        self.0.pop();
    }
}

/// A run condition: this dialog is on top or, for `None`, no dialog is open.
pub fn showing(dialog: Option<Dialog>) -> impl Fn(Res<Dialogs>) -> bool + Clone {
    move |dialogs| dialogs.top() == dialog
}

fn follow_intents(mut intents: MessageReader<Intent>, mut dialogs: ResMut<Dialogs>) {
    use Intent::*;
    for intent in intents.read() {
        match intent {
            Embark(expedition) if expedition.is_between_jobs() => dialogs.0 = vec![Dialog::StarMap],
            GiveUp | Abandon => dialogs.0 = vec![Dialog::StarMap],
            Jump(_) | Depart(_) | TurnBack | Retry | Rewind | Embark(_) | FlyOn(_) => {
                dialogs.0.clear()
            }
            Choose(_) | EditPlanet(_) | Plan(_) | Skip | Pause(_) | Buy(_) => {}
        }
    }
}

fn has_lost_focus(mut changes: MessageReader<WindowFocused>) -> bool {
    changes.read().last().is_some_and(|change| !change.focused)
}

fn open_pause(mut dialogs: ResMut<Dialogs>) {
    dialogs.open(Dialog::Pause);
}

fn pause_under_dialogs(
    dialogs: Res<Dialogs>,
    phase: Res<State<Phase>>,
    paused: Res<Paused>,
    mut intents: MessageWriter<Intent>,
) {
    let is_covered = dialogs.top().is_some() && *phase != Phase::Menu;
    if dialogs.is_changed() || (is_covered && !paused.get()) {
        intents.write(Intent::Pause(is_covered));
    }
}
