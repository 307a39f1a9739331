//! Runs the whole game offscreen, one frame at a time.

use std::{sync::mpsc, thread, time::Duration};

use bevy::{
    prelude::*,
    render::{
        render_resource::PollType,
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};

use super::{
    HeadlessError,
    staging::{self, Staging},
};
use crate::{
    game::{
        self, Screen, Settings,
        view::{Canvas, PipelineHealth, Scanner, TerrainStatus},
        workbench::{Problems, ShaderValidator, Textures},
    },
    worldgen::Grid,
};

/// Each thing that becomes ready may ask for another on the next frame, so the view has settled only
/// after this many quiet frames in a row.
const QUIET_FRAMES: u32 = 3;

/// The game, drawing into an image and stepped by hand.
pub struct OffscreenGame {
    pub app: App,
    /// Whether a shader that is kept from the renderer is an error.
    pub is_strict: bool,
    picture: Handle<Image>,
}

impl OffscreenGame {
    pub fn new(settings: Settings, size: UVec2) -> Result<Self, HeadlessError> {
        let mut app = game::app(settings, Screen::Offscreen(size))?;
        app.add_plugins(staging::plugin);
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let picture = app.world().resource::<Canvas>().offscreen.clone().unwrap_or_default();
        Ok(Self { app, is_strict: true, picture })
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub(super) fn staging(&mut self) -> Mut<'_, Staging> {
        self.app.world_mut().resource_mut()
    }

    pub fn hold_shader_clock(&mut self, seconds: f64) {
        self.staging().shader_seconds = Some(seconds);
    }

    pub fn allow_warm_up(&mut self) {
        self.staging().warms_up = true;
    }

    pub fn hide_particles(&mut self) {
        self.staging().hides_particles = true;
    }

    /// Sets how much game time each frame takes.
    pub fn set_frame_seconds(&mut self, seconds: f32) {
        let duration = Duration::from_secs_f32(seconds);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(duration));
    }

    pub fn set_drawing(&mut self, is_active: bool) {
        let world = self.app.world_mut();
        for mut camera in world.query::<&mut Camera>().iter_mut(world) {
            camera.is_active = is_active;
        }
    }

    pub fn resize(&mut self, size: UVec2) {
        Canvas::resize(&self.picture, size, &mut self.app.world_mut().resource_mut());
    }

    /// One frame, drawn to the end.
    pub fn step(&mut self) -> Result<(), HeadlessError> {
        self.app.update();
        let drawn = self.get::<RenderDevice>().poll(PollType::wait_indefinitely());
        drawn.map_err(|error| HeadlessError::Failed(error.to_string()))?;
        let Problems { errors, in_renderer, .. } = self.get();
        let kept_out = errors.first().filter(|_| self.is_strict).map(ToString::to_string);
        kept_out.or(in_renderer.clone()).map_or(Ok(()), |fault| Err(HeadlessError::Shader(fault)))
    }

    pub fn step_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<(), HeadlessError> {
        while !is_done(self) {
            self.step()?;
        }
        Ok(())
    }

    pub fn is_compiling(&self) -> bool {
        let health = self.get::<PipelineHealth>();
        let is_loading = self.get::<Textures>().is_loading;
        health.is_compiling || is_loading || self.get::<ShaderValidator>().is_busy(health)
    }

    /// Steps until every chunk is built, if there is a world, and every pipeline is ready.
    pub fn settle(&mut self, has_world: bool) -> Result<(), HeadlessError> {
        let mut quiet_frames = 0;
        while quiet_frames < QUIET_FRAMES {
            self.step()?;
            let is_built = !has_world || self.get::<TerrainStatus>().is_ready();
            let is_checking = self.get::<ShaderValidator>().is_checking_variants();
            if is_built
                && !is_checking
                && !self.is_compiling()
                && !self.get::<Scanner>().is_scanning()
            {
                quiet_frames += 1;
            } else {
                quiet_frames = 0;
                thread::sleep(Duration::from_millis(15));
            }
        }
        Ok(())
    }

    /// Draws the next frame and reads it back, with its triangle count. It leaves time stopped.
    pub fn snap(&mut self) -> Result<(Grid<[u8; 3]>, usize), HeadlessError> {
        let (sender, receiver) = mpsc::channel();
        let deliver =
            move |captured: On<ScreenshotCaptured>| drop(sender.send(captured.image.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.picture.clone())).observe(deliver);
        self.step()?;
        let triangles = self.get::<TerrainStatus>().triangles;
        self.set_frame_seconds(0.0);
        self.set_drawing(false);
        let image = loop {
            match receiver.try_recv() {
                Ok(image) => break image,
                Err(_) => self.step()?,
            }
        };
        self.set_drawing(true);
        let pixels = image.data.iter().flat_map(|bytes| bytes.as_chunks().0);
        let cells = pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let (width, height) = (image.width() as usize, image.height() as usize);
        Ok((Grid { width, height, cells }, triangles))
    }
}

#[cfg(test)]
impl OffscreenGame {
    /// As cheap as it gets, with the planets and shaders of `data`.
    pub fn tiny(recipe: crate::Recipe, data: &std::path::Path) -> Self {
        let settings = Settings {
            recipe,
            given: default(),
            catalogue: crate::planet::Catalogue::with_folder(data),
            data: data.into(),
            quality: Some(game::view::Quality::Low),
            render_scale: None,
            debug_view: default(),
        };
        Self::new(settings, UVec2::new(96, 54)).unwrap()
    }

    /// For a test that never looks at the land.
    pub fn hold_back_terrain(&mut self) {
        self.staging().stops_streaming = true;
    }

    /// Jumps, and goes straight to the flight.
    pub fn land_on(
        &mut self,
        recipe: crate::Recipe,
    ) -> Result<crate::GeneratedWorld, HeadlessError> {
        self.staging().stops_streaming = true;
        let world = super::trip::jump(&mut self.app, recipe)?;
        super::trip::skip_to_planet(&mut self.app);
        self.staging().stops_streaming = false;
        Ok(world)
    }
}
