//! The logbook: the best score flown by hand on each planet, and on an expedition, by difficulty.

use std::path::PathBuf;

use bevy::prelude::*;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use super::folders::{UserFile, UserFolders};
use crate::{
    flight::Difficulty,
    formats::saved::Saved,
    game::{
        sim::{ActiveExpedition, Destination, FlightRecord, PlanetPhase, Player, Raid, Verdict},
        ui::toasts::Toasts,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, open_logbook);
    // Not `OnEnter`, in which an expedition has yet to add up its points.
    let has_ended = state_changed::<PlanetPhase>.and_then(in_state(PlanetPhase::Debrief));
    app.add_systems(Update, log_flight.run_if(has_ended));
}

/// The contents of `logbook.toml`.
#[derive(Resource, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logbook {
    pub best: Vec<Entry>,
}

/// The best score for one planet and difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// `None` for an expedition.
    pub planet: Option<String>,
    pub difficulty: Difficulty,
    pub score: u32,
    /// As text, since TOML's whole numbers end at 2⁶³.
    pub seed: String,
    pub date: String,
}

impl Saved for Logbook {
    const FORMAT: i64 = 1;
}

impl UserFile for Logbook {
    fn path(folders: &ProjectDirs) -> PathBuf {
        folders.data_dir().join("logbook.toml")
    }
}

impl Logbook {
    /// Keeps `entry` if it is the best of its kind, and returns whether it was.
    pub(super) fn record(&mut self, entry: &Entry) -> bool {
        let is_rival =
            |other: &Entry| (&other.planet, other.difficulty) == (&entry.planet, entry.difficulty);
        if entry.score == 0
            || self.best.iter().any(|other| is_rival(other) && other.score >= entry.score)
        {
            return false;
        }
        self.best.retain(|other| !is_rival(other));
        self.best.push(entry.clone());
        self.best.sort_by_key(|entry| (entry.planet.clone(), entry.difficulty));
        true
    }
}

/// What keeps a quick flight out of the logbook, if anything does.
pub fn why_not_logged(record: &FlightRecord) -> Option<&'static str> {
    let reasons = [
        (record.had_autopilot, "The autopilot flew"),
        (record.was_rewound, "You rewound"),
        (record.is_hop, "This was a hop"),
    ];
    reasons.into_iter().find_map(|(is_so, reason)| is_so.then_some(reason))
}

fn open_logbook(mut commands: Commands, folders: Res<UserFolders>, mut toasts: ResMut<Toasts>) {
    commands.insert_resource(folders.load::<Logbook>(&mut toasts));
}

/// A filter for the player's lander, unless it is on a raid, which the logbook has no place for.
type Logged = (With<Player>, Without<Raid>);

fn log_flight(
    player: Single<(&Verdict, &FlightRecord), Logged>,
    destination: Res<Destination>,
    expedition: Option<Res<ActiveExpedition>>,
    mut logbook: ResMut<Logbook>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    let (verdict, record) = *player;
    let (planet, score, is_practice) = match expedition {
        Some(expedition) => (None, expedition.points, expedition.is_practice),
        None => {
            let is_practice = why_not_logged(record).is_some();
            (Some(destination.planet.name().to_owned()), verdict.score, is_practice)
        }
    };
    let date = jiff::ZonedDateTime::now().date().to_string();
    let entry = Entry {
        planet,
        difficulty: record.difficulty,
        score,
        seed: destination.seed.to_string(),
        date,
    };
    if !is_practice && logbook.record(&entry) {
        toasts.tell(format!("A new best in the logbook: {score}"));
        if let Some(stored) =
            folders.update(&mut toasts, |stored: &mut Logbook| _ = stored.record(&entry))
        {
            // Another run of the game may have written to it.
            stored.best.iter().for_each(|entry| _ = logbook.record(entry));
        }
    }
}
