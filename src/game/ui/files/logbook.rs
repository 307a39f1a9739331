//! The logbook: the best score flown by hand at each job on each planet, on an expedition, and in
//! the world of the day.

use std::path::PathBuf;

use bevy::prelude::*;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};

use super::folders::{UserFile, UserFolders};
use crate::{
    flight::Difficulty,
    formats::saved::Saved,
    game::{
        sim::{
            ActiveExpedition, FlightRecord, GeneratedWorld, PlanetPhase, PlayerLander, Rehearsal,
            Verdict,
        },
        ui::toasts::Toasts,
    },
    jobs::{Job, Medal, daily::WorldOfTheDay},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, open_logbook).add_systems(
        Update,
        (
            log_flight.run_if(has_job_ended.and_then(not(resource_exists::<ActiveExpedition>))),
            log_expedition.run_if(resource_exists_and_changed::<ActiveExpedition>),
        ),
    );
}

/// The contents of `logbook.toml`.
#[derive(Resource, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logbook {
    pub best: Vec<Entry>,
    /// The best in the latest world of the day that was flown.
    pub of_the_day: Option<Entry>,
}

/// The best score for one planet, job and difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// `None` for an expedition.
    pub planet: Option<String>,
    /// `None` for an expedition of mixed jobs. Those of format 1 were all landings.
    pub job: Option<Job>,
    pub difficulty: Difficulty,
    pub score: u32,
    /// The autopilot's score in the same world, if that is known.
    pub par: Option<u32>,
    /// As text, since TOML's whole numbers end at 2⁶³.
    pub seed: String,
    pub date: String,
}

impl Entry {
    pub fn medal(&self) -> Option<Medal> {
        Medal::of(self.score, self.par?)
    }

    /// What it competes in.
    fn contest(&self) -> (Option<String>, Option<Job>, Difficulty) {
        (self.planet.clone(), self.job, self.difficulty)
    }
}

impl Saved for Logbook {
    const FORMAT: i64 = 2;

    /// Format 1 knew no job but `land`.
    fn migrate(_format: i64, document: &mut DocumentMut) {
        if let Some(best) = document.get_mut("best") {
            let entries = std::mem::take(best).into_array_of_tables().map(|mut entries| {
                entries
                    .iter_mut()
                    .for_each(|entry| _ = entry.entry("job").or_insert("land".into()));
                Item::ArrayOfTables(entries)
            });
            *best = entries.unwrap_or_else(|other| other);
        }
    }
}

impl UserFile for Logbook {
    fn path(folders: &ProjectDirs) -> PathBuf {
        folders.data_dir().join("logbook.toml")
    }
}

impl Logbook {
    /// Keeps `entry` if it is the best of its kind, and returns whether it was.
    pub(super) fn record(&mut self, entry: &Entry) -> bool {
        let is_rival = |other: &Entry| other.contest() == entry.contest();
        if entry.score == 0
            || self.best.iter().any(|other| is_rival(other) && other.score >= entry.score)
        {
            return false;
        }
        self.best.retain(|other| !is_rival(other));
        self.best.push(entry.clone());
        self.best.sort_by_key(Entry::contest);
        true
    }

    /// The same for the world of the day, whose seed tells one day from another.
    fn record_of_the_day(&mut self, entry: &Entry) -> bool {
        let is_better = |old: &Entry| old.seed != entry.seed || old.score < entry.score;
        let is_best = entry.score > 0 && self.of_the_day.as_ref().is_none_or(is_better);
        self.of_the_day = if is_best { Some(entry.clone()) } else { self.of_the_day.take() };
        is_best
    }

    /// Records `entry` here and in the file, and returns whether it was a best.
    fn log(
        &mut self,
        entry: &Entry,
        is_of_the_day: bool,
        folders: &UserFolders,
        toasts: &mut Toasts,
    ) -> bool {
        let add = |logbook: &mut Self| {
            logbook.record(entry) | (is_of_the_day && logbook.record_of_the_day(entry))
        };
        let is_best = add(self);
        // Another run of the game may have written to it.
        let stored = is_best.then(|| folders.update(toasts, |stored| _ = add(stored))).flatten();
        stored.iter().flat_map(|stored| &stored.best).for_each(|entry| _ = self.record(entry));
        is_best
    }
}

/// The world of the day, by this computer's calendar.
pub fn today() -> WorldOfTheDay {
    let date = jiff::ZonedDateTime::now().date();
    WorldOfTheDay::on(
        date.year().unsigned_abs(),
        date.month().unsigned_abs(),
        date.day().unsigned_abs(),
    )
}

/// What keeps a quick flight out of the logbook, if anything does.
pub fn why_not_logged(record: &FlightRecord) -> Option<&'static str> {
    let hop = if record.job == Job::Land { "This was a hop" } else { "You flew on after a crash" };
    let reasons = [
        (record.had_autopilot, "The autopilot flew"),
        (record.was_rewound, "You rewound"),
        (record.hopped_at.is_some(), hop),
    ];
    reasons.into_iter().find_map(|(is_so, reason)| is_so.then_some(reason))
}

/// A run condition: the debrief has just begun.
pub(super) fn has_job_ended(phase: Option<Res<State<PlanetPhase>>>) -> bool {
    phase.is_some_and(|phase| phase.is_changed() && *phase == PlanetPhase::Debrief)
}

fn open_logbook(mut commands: Commands, folders: Res<UserFolders>, mut toasts: ResMut<Toasts>) {
    commands.insert_resource(folders.load::<Logbook>(&mut toasts));
}

fn date() -> String {
    jiff::ZonedDateTime::now().date().to_string()
}

fn log_flight(
    player: Single<(&Verdict, &FlightRecord), With<PlayerLander>>,
    world: If<Res<GeneratedWorld>>,
    rehearsal: Res<Rehearsal>,
    mut logbook: ResMut<Logbook>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    let (verdict, record) = *player;
    let entry = Entry {
        planet: Some(world.recipe.planet.name().to_owned()),
        job: Some(record.job),
        difficulty: record.difficulty,
        score: verdict.score,
        par: rehearsal.run().map(|run| run.score),
        seed: world.recipe.seed.to_string(),
        date: date(),
    };
    if why_not_logged(record).is_none() {
        logbook.log(&entry, today().is(&world.recipe, record.job), &folders, &mut toasts);
    }
}

fn log_expedition(
    expedition: Res<ActiveExpedition>,
    mut logbook: ResMut<Logbook>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    let (difficulty, score, seed) =
        (expedition.difficulty, expedition.earnings(), expedition.seed.to_string());
    let entry = Entry { planet: None, job: None, difficulty, score, par: None, seed, date: date() };
    let counts = expedition.finale.is_some() && !expedition.is_practice;
    if counts && logbook.log(&entry, false, &folders, &mut toasts) {
        toasts.tell(format!("A new best in the logbook: {score}"));
    }
}
