//! Starts the menu on the player's last choices, and keeps the new ones.

use bevy::prelude::*;

use super::choices::{Given, Menu};
use crate::{
    SiteKind,
    game::{
        sim::Phase,
        ui::{
            files::{LastChoices, UserFolders},
            toasts::Toasts,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Hyperspace), keep_choices);
    app.add_systems(
        Last,
        keep_choices.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>),
    );
}

impl Menu {
    pub fn recall(&mut self, last: &LastChoices, given: Given) {
        let is_named = |name: &Option<String>, offered: &str| {
            name.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case(offered))
        };
        self.difficulty = last.difficulty;
        let site = SiteKind::ALL.into_iter().find(|kind| is_named(&last.site, kind.name()));
        self.site = site.unwrap_or(self.site);
        if !given.planet {
            let planet = (self.planets.iter())
                .position(|(name, planet)| planet.is_ok() && is_named(&last.planet, name));
            (self.chosen, self.is_expedition) = (planet.unwrap_or(self.chosen), last.expedition);
        }
        self.job = given.job.unwrap_or(last.job);
        self.is_expedition &= given.job.is_none();
        if let Some(seed) = last.seed.as_ref().filter(|_| !given.seed) {
            self.seed.clone_from(seed);
        }
    }

    fn choices(&self) -> LastChoices {
        LastChoices {
            planet: Some(self.planets[self.chosen].0.clone()),
            seed: self.seed.trim().parse().ok().map(|seed: u64| seed.to_string()),
            expedition: self.is_expedition,
            job: self.job,
            difficulty: self.difficulty,
            site: Some(self.site.name().into()),
        }
    }
}

fn keep_choices(menu: Res<Menu>, folders: Res<UserFolders>, mut toasts: ResMut<Toasts>) {
    folders.update(&mut toasts, |stored: &mut LastChoices| *stored = menu.choices());
}

#[test]
fn the_menu_starts_on_the_last_choices_unless_the_command_line_makes_them() {
    use crate::{
        flight::Difficulty, formats::saved, jobs::Job, planet::Catalogue, worldgen::test_recipe,
    };
    let fresh = || Menu::new(test_recipe("verdant", 1, 900, &[]), Catalogue::built_in());
    let mut before = fresh();
    before.choose("rime");
    before.job = Job::Relic;
    (before.seed, before.difficulty, before.site) =
        (u64::MAX.to_string(), Difficulty::Hard, SiteKind::Lair);
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("menu.toml");
    saved::update(&path, &mut warnings, |stored| *stored = before.choices());
    let last: LastChoices = saved::load(&path, &mut warnings);
    let recalled = |last: &LastChoices, given| {
        let mut menu = fresh();
        menu.recall(last, given);
        menu.choices()
    };
    assert_eq!((recalled(&last, Given::default()), warnings.len()), (before.choices(), 0));
    let told = recalled(&last, Given { planet: true, seed: true, job: Some(Job::Land) });
    assert_eq!(
        told,
        LastChoices {
            planet: Some("verdant".into()),
            seed: Some("1".into()),
            job: Job::Land,
            ..last.clone()
        }
    );
    let gone = LastChoices { planet: Some("deleted".into()), ..last };
    assert_eq!(recalled(&gone, Given::default()).planet.unwrap(), "verdant");
}
