//! Takes in a planet file that the player has opened from outside the data folder.

use bevy::prelude::*;

use super::drafts::Drafts;
use crate::game::{
    sim::{Intent, IntentSystems, Phase},
    ui::{Menu, PlanetFileOpened, Toasts},
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_planet_files.before(IntentSystems));
}

fn open_planet_files(
    mut opened: MessageReader<PlanetFileOpened>,
    mut drafts: ResMut<Drafts>,
    mut menu: ResMut<Menu>,
    mut toasts: ResMut<Toasts>,
    phase: Res<State<Phase>>,
    mut intents: MessageWriter<Intent>,
) {
    for PlanetFileOpened(path) in opened.read() {
        match drafts.add_file(path) {
            Ok(planet) => {
                menu.open(&planet);
                intents.write_batch((*phase != Phase::Menu).then_some(Intent::TurnBack));
            }
            Err(problem) => toasts.warn(problem),
        }
    }
}

#[test]
fn an_opened_planet_file_is_chosen_unless_it_is_broken_or_would_replace_unsaved_edits() {
    use crate::{
        game::{headless::OffscreenGame, sim::Destination},
        worldgen::test_recipe,
    };
    let data = tempfile::tempdir().unwrap();
    let mut game = OffscreenGame::tiny(test_recipe("dune", 1, 300, &[]), data.path());
    game.set_drawing(false);
    let mut drafts = game.app.world_mut().resource_mut::<Drafts>();
    drafts.named("rime").unwrap().planet.set("flight.gravity=0.7").unwrap();
    for (file, text, chosen, warning) in [
        ("Mine.TOML", "flight.gravity = 0.25", ("mine", 0.25), ""),
        ("dune.toml", "flight.gravity = 0.5", ("dune", 0.5), ""),
        ("mine.toml", "flight.gravty = 1", ("dune", 0.5), "gravty"),
        ("rime.toml", "flight.gravity = 1", ("dune", 0.5), "unsaved"),
    ] {
        let path_buf = data.path().join(file);
        std::fs::write(&path_buf, text).unwrap();
        game.app.insert_resource(Toasts::default());
        game.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        (0..6).for_each(|_| game.step().unwrap());
        let (planet, said) = (&game.get::<Destination>().planet, game.get::<Toasts>().texts());
        assert_eq!((planet.name(), planet.config.flight.gravity), chosen);
        assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{said}");
    }
}
