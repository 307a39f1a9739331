//! Saves the screen as a PNG named for the moment.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::folders::UserFolders;
use crate::{
    formats::write_rgb_png,
    game::ui::{input::is_taking_picture, toasts::Toasts},
    worldgen::Grid,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (take_picture.run_if(is_taking_picture), report_pictures));
}

/// A picture that is being written. The task ends with where it is, or why it is not.
#[derive(Component)]
struct Saving(Task<Result<String, String>>);

fn take_picture(mut commands: Commands) {
    commands.spawn(Screenshot::primary_window()).observe(save_picture);
}

fn save_picture(
    captured: On<ScreenshotCaptured>,
    mut commands: Commands,
    folders: Res<UserFolders>,
) {
    let name =
        jiff::ZonedDateTime::now().strftime("planetfall-%Y-%m-%d-%H%M%S-%3f.png").to_string();
    let (image, path) = (captured.image.clone(), folders.pictures().join(name));
    let save = async move {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let pixels = image.try_into_dynamic().map_err(|error| error.to_string())?.into_rgb8();
        let picture = Grid { width, height, cells: pixels.as_chunks().0.to_vec() };
        write_rgb_png(&path, &picture).map_err(|error| error.to_string())?;
        Ok(path.display().to_string())
    };
    commands.spawn((Name::new("Picture"), Saving(IoTaskPool::get().spawn(save))));
}

fn report_pictures(
    mut commands: Commands,
    mut pictures: Query<(Entity, &mut Saving)>,
    mut toasts: ResMut<Toasts>,
) {
    for (entity, mut saving) in &mut pictures {
        match check_ready(&mut saving.0) {
            Some(Ok(path)) => toasts.tell(format!("Saved {path}")),
            Some(Err(problem)) => toasts.warn(format!("No picture: {problem}")),
            None => continue,
        }
        commands.entity(entity).despawn();
    }
}
