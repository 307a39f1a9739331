//! Opens a file that is dropped on the window, or chosen in the menu. A heightmap becomes the land of
//! every planet, and a planet file joins the menu.

use std::path::PathBuf;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::choices::Menu;
use crate::{
    Recipe,
    formats::heightmap::{self, HeightmapError, Reading},
    game::{
        sim::{Destination, Intent, Phase},
        ui::toasts::Toasts,
    },
    planet::is_toml,
    worldgen::Land,
};

pub fn plugin(app: &mut App) {
    app.add_message::<FileOpened>().add_message::<PlanetFileOpened>();
    let finish = use_heightmap.run_if(resource_exists::<PendingHeightmap>);
    app.add_systems(Update, (open_dropped_files, read_opened_files, finish).chain());
}

/// Written when the player has chosen a file of any kind.
#[derive(Message)]
pub struct FileOpened(pub PathBuf);

/// Written when that is a planet file. The workbench reads it, since it keeps every planet's edits.
#[derive(Message)]
pub struct PlanetFileOpened(pub PathBuf);

/// A heightmap that is being read.
#[derive(Resource)]
struct PendingHeightmap {
    name: String,
    task: Task<Result<Reading, HeightmapError>>,
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut opened: MessageWriter<FileOpened>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            opened.write(FileOpened(path_buf.clone()));
        }
    }
}

fn read_opened_files(mut commands: Commands, mut opened: MessageReader<FileOpened>) {
    for path in opened.read().map(|opened| opened.0.clone()) {
        if is_toml(&path) {
            commands.write_message(PlanetFileOpened(path));
            continue;
        }
        let name = path.file_name().unwrap_or_default().display().to_string();
        let task = IoTaskPool::get().spawn(async move { heightmap::read(&path, &default()) });
        commands.insert_resource(PendingHeightmap { name, task });
    }
}

fn use_heightmap(
    mut commands: Commands,
    mut pending: ResMut<PendingHeightmap>,
    mut menu: ResMut<Menu>,
    mut toasts: ResMut<Toasts>,
    destination: Res<Destination>,
    phase: Res<State<Phase>>,
    mut intents: MessageWriter<Intent>,
) {
    let Some(result) = check_ready(&mut pending.task) else { return };
    commands.remove_resource::<PendingHeightmap>();
    let Reading { land, summary, notices } = match result {
        Ok(reading) => reading,
        Err(error) => return toasts.warn(error.to_string()),
    };
    notices.iter().for_each(|notice| toasts.warn(format!("{}: {notice}", pending.name)));
    toasts.tell(format!("The land is now {}: {summary}.", pending.name));
    let land = Land::Imported(land);
    menu.set_land(land.clone());
    menu.is_expedition = false;
    intents.write(Intent::Choose(Recipe { land, ..Recipe::clone(&destination) }.into()));
    if *phase != Phase::Menu {
        intents.write(Intent::TurnBack);
    }
}

#[test]
fn a_dropped_heightmap_becomes_the_land_and_a_bad_one_changes_nothing() {
    use crate::game::sim::{self, tests::run_until};
    let (folder, recipe) =
        (tempfile::tempdir().unwrap(), crate::worldgen::test_recipe("dune", 1, 400, &[]));
    let mut app = sim::headless_app(plugin);
    app.add_message::<FileDragAndDrop>()
        .insert_resource(Destination::new(recipe.clone()))
        .insert_resource(Menu::new(recipe, default()));
    for (bytes, side) in [(7, 400), (2 * 50 * 50, 200)] {
        let path_buf = folder.path().join("land.r16");
        std::fs::write(&path_buf, vec![0; bytes]).unwrap();
        app.insert_resource(Toasts::default())
            .world_mut()
            .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        run_until(&mut app, |app| !app.world().resource::<Toasts>().is_empty());
        app.update();
        assert_eq!(app.world().resource::<Destination>().layout().unwrap().size.x, side);
    }
}
