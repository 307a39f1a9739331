//! Takes a picture of the scene, without the interface.

use std::sync::{Arc, OnceLock};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::RgbImage;

use crate::game::{
    ui::InterfaceShown,
    view::{Canvas, Scanner},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<HasHidInterface>().add_systems(First, restore_interface);
}

/// A picture that is filled in a few frames after it is taken. It is `None` if that failed.
pub type PendingPicture = Arc<OnceLock<Option<RgbImage>>>;

/// Whether the interface was put away for the last frame's picture.
#[derive(Resource, Default)]
struct HasHidInterface(bool);

/// Takes pictures. Use it before the interface is drawn.
#[derive(SystemParam)]
pub struct Capture<'w, 's> {
    commands: Commands<'w, 's>,
    canvas: Res<'w, Canvas>,
    scanner: Res<'w, Scanner>,
    interface: ResMut<'w, InterfaceShown>,
    has_hid_interface: ResMut<'w, HasHidInterface>,
}

impl Capture<'_, '_> {
    /// Of this frame, shrunk to at most `widest` pixels across.
    pub fn take(&mut self, widest: u32) -> PendingPicture {
        // A scene that is drawn at another scale has an image to itself, but the scanner is not in it.
        let mut target = self.canvas.scene_target();
        if self.canvas.scaled_scene.is_none() || self.scanner.place.is_some() {
            target = self.canvas.screen_target();
            self.has_hid_interface.0 |= std::mem::take(&mut self.interface.0);
        }
        let pending = PendingPicture::default();
        let delivered = pending.clone();
        let deliver = move |captured: On<ScreenshotCaptured>| {
            let picture = captured.image.clone().try_into_dynamic().ok();
            let shrunk = picture
                .map(|it| if it.width() > widest { it.thumbnail(widest, widest) } else { it });
            _ = delivered.set(shrunk.map(|picture| picture.into_rgb8()));
        };
        self.commands.spawn(Screenshot(target)).observe(deliver);
        pending
    }
}

fn restore_interface(mut has_hid: ResMut<HasHidInterface>, mut interface: ResMut<InterfaceShown>) {
    interface.0 |= std::mem::take(&mut has_hid.0);
}
