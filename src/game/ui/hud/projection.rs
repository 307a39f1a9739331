//! Goes between places in the world and egui's points on the screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Pos2};

use crate::game::view::SceneCamera;

/// Whatever is not this far in front of the camera has no place on the screen.
const NEAREST_METRES: f32 = 0.5;

/// The scene camera's projection, from this frame's pose.
#[derive(SystemParam)]
pub struct ScreenProjection<'w, 's> {
    camera: Single<'w, 's, (&'static Projection, &'static Transform), With<SceneCamera>>,
}

impl ScreenProjection<'_, '_> {
    /// The line of sight through a point on screen.
    pub fn ray(&self, screen: egui::Rect, at: Pos2) -> Ray3d {
        let ((lens, pose), at) = (*self.camera, (at - screen.center()) / screen.size() * 2.0);
        let matrix = lens.get_clip_from_view();
        let ahead = Vec3::new(at.x / matrix.x_axis.x, -at.y / matrix.y_axis.y, -1.0);
        Ray3d::new(pose.translation, Dir3::new(pose.rotation * ahead).unwrap_or(Dir3::NEG_Z))
    }

    /// Where the camera is.
    pub(super) fn eye(&self) -> Vec3 {
        self.camera.1.translation
    }

    /// A point of the world in clip space.
    pub(super) fn clip(&self, point: Vec3) -> Vec4 {
        let (lens, pose) = *self.camera;
        lens.get_clip_from_view()
            * (pose.rotation.inverse() * (point - pose.translation)).extend(1.0)
    }

    /// Where a point of the world is on screen, or `None` if it is behind the camera.
    pub fn project(&self, screen: egui::Rect, point: Vec3) -> Option<Pos2> {
        let clip = self.clip(point);
        (clip.w > NEAREST_METRES).then(|| ndc_to_screen(screen, clip.xy() / clip.w))
    }
}

/// From normalised device coordinates, which run from -1 to 1 with y up.
pub fn ndc_to_screen(screen: egui::Rect, ndc: Vec2) -> Pos2 {
    screen.center() + egui::vec2(ndc.x, -ndc.y) * screen.size() / 2.0
}
