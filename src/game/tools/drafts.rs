//! Every planet as it is being edited. Whether an edit comes from a control or from the file, a new
//! look shows at once, and anything else makes the world again in the background.

use std::path::PathBuf;

use bevy::prelude::*;

use super::polling::Polling;
use crate::{
    Planet,
    formats::draft::Draft,
    game::{
        sim::{Destination, Voyage, WorldgenRequest},
        ui::{Menu, Sheet, Sheets, Toasts},
    },
    planet::Catalogue,
};

/// How long an edit must stand before its world is made, in s.
const DWELL: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (follow_files.run_if(has_file_changed), apply_edits, regenerate).chain(),
    );
}

#[derive(Resource)]
pub struct Drafts {
    pub all: Vec<Draft>,
    /// Where new planets go.
    pub folder: PathBuf,
    /// Seconds until the world is made again.
    due: Option<f32>,
}

impl Drafts {
    /// `given` has the command line's changes, which count as edits.
    pub fn open(catalogue: &Catalogue, given: &Planet) -> Self {
        let sources = catalogue.names().map(|name| catalogue.source(&name));
        let all = sources
            .filter_map(|(path, built_in)| Draft::open(path, built_in.unwrap_or_default()).ok());
        let mut drafts = Self { all: all.collect(), folder: catalogue.folder.clone(), due: None };
        if let Some(draft) = drafts.named(given.name()) {
            draft.planet = given.clone();
        }
        drafts
    }

    pub fn named(&mut self, name: &str) -> Option<&mut Draft> {
        self.all.iter_mut().find(|draft| draft.planet.name() == name)
    }
}

fn has_file_changed(drafts: Res<Drafts>, mut polling: Polling<bool>) -> bool {
    let look = || {
        let watchers: Vec<_> = drafts.all.iter().map(Draft::watcher).collect();
        move || watchers.iter().any(|has_changed| has_changed())
    };
    polling.poll(look) == Some(true)
}

fn follow_files(mut drafts: ResMut<Drafts>, mut menu: ResMut<Menu>, mut toasts: ResMut<Toasts>) {
    for draft in &mut drafts.all {
        match (draft.follow_file(), &draft.problem) {
            (true, Some(problem)) => toasts.warn(format!("{problem}. The planet stays as it was.")),
            (true, None) => menu.offer(&draft.planet),
            (false, _) => {}
        }
    }
}

fn apply_edits(
    mut drafts: ResMut<Drafts>,
    mut destination: ResMut<Destination>,
    mut menu: ResMut<Menu>,
) {
    // A change that was noticed would start the attract mode afresh.
    let planet = &mut destination.bypass_change_detection().0.planet;
    let Some(edited) =
        drafts.named(planet.name()).map(|draft| &draft.planet).filter(|&edited| edited != planet)
    else {
        return;
    };
    let reshapes = !edited.makes_same_world(planet);
    planet.clone_from(edited);
    menu.offer(planet);
    if reshapes {
        drafts.due = Some(DWELL);
    }
}

fn regenerate(
    mut drafts: ResMut<Drafts>,
    (destination, phase, time): (Res<Destination>, Res<State<Voyage>>, Res<Time>),
    mut sheets: ResMut<Sheets>,
    mut requests: MessageWriter<WorldgenRequest>,
) {
    drafts.due = drafts.due.map(|left| left - time.delta_secs());
    if drafts.due.take_if(|left| *left <= 0.0).is_some() {
        requests.write(WorldgenRequest::Replace(destination.0.clone().into()));
        // The flight will start over, and only the photo camera does not follow it.
        if matches!(phase.get(), Voyage::Flight | Voyage::Debrief) && !sheets.holds(Sheet::Photo) {
            sheets.open(Sheet::Photo);
        }
    }
}
