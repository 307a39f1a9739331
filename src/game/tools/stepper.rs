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

use super::guard::Guard;
use crate::{
    formats::WriteError,
    game::{
        self, Screen, Settings, StartError,
        view::{Canvas, PipelineHealth, Scanner, TerrainStats},
    },
    worldgen::Grid,
};

#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{0}")]
    Shader(String),
    #[error("this world has no {0}; try another seed or planet")]
    NoSubject(&'static str),
    #[error("{0}")]
    Failed(String),
}

pub struct Stepper {
    pub app: App,
    /// Whether a shader that is kept from the renderer is an error.
    pub is_strict: bool,
    picture: Handle<Image>,
}

impl Stepper {
    pub fn new(settings: Settings, size: UVec2) -> Result<Self, CaptureError> {
        let mut app = game::app(settings, Screen::Offscreen(size))?;
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let picture = app.world().resource::<Canvas>().offscreen.clone().unwrap_or_default();
        Ok(Self { app, is_strict: true, picture })
    }

    /// As cheap as it gets, with the planets and shaders of `data`.
    #[cfg(test)]
    pub fn tiny(recipe: crate::Recipe, data: &std::path::Path) -> Self {
        let settings = Settings {
            recipe,
            catalogue: crate::planet::Catalogue::with_folder(data),
            data: data.into(),
            quality: Some(game::view::Quality::Low),
            render_scale: 1.0,
            debug_view: default(),
        };
        Self::new(settings, UVec2::new(96, 54)).unwrap()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Sets how much game time each frame takes.
    pub fn set_pace(&mut self, seconds: f32) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
    }

    pub fn resize(&mut self, size: UVec2) {
        Canvas::resize(&self.picture, size, &mut self.app.world_mut().resource_mut());
    }

    /// One frame, drawn to the end.
    pub fn step(&mut self) -> Result<(), CaptureError> {
        self.app.update();
        let drawn = self.get::<RenderDevice>().poll(PollType::wait_indefinitely());
        drawn.map_err(|error| CaptureError::Failed(error.to_string()))?;
        let (guard, health) = (self.get::<Guard>(), self.get::<PipelineHealth>());
        let kept_out = guard.faults.first().filter(|_| self.is_strict).map(ToString::to_string);
        // The guard explains a fault better than the renderer, once it has caught up.
        let fault =
            kept_out.or(health.fault().filter(|_| !guard.is_busy(health)).map(str::to_owned));
        fault.map_or(Ok(()), |fault| Err(CaptureError::Shader(fault)))
    }

    pub fn is_compiling(&self) -> bool {
        let health = self.get::<PipelineHealth>();
        health.compiling || self.get::<Guard>().is_busy(health)
    }

    /// Steps until every chunk is built, if there is a world, and every pipeline is ready.
    pub fn settle(&mut self, has_world: bool) -> Result<(), CaptureError> {
        // Each thing that becomes ready may ask for another on the next frame.
        let mut calm_frames = 0;
        while calm_frames < 3 {
            self.step()?;
            let is_built = !has_world || self.get::<TerrainStats>().is_complete;
            calm_frames =
                if is_built && !self.is_compiling() && !self.get::<Scanner>().is_scanning() {
                    calm_frames + 1
                } else {
                    0
                };
            if calm_frames == 0 {
                thread::sleep(Duration::from_millis(15));
            }
        }
        Ok(())
    }

    /// Draws the next frame and reads it back, with its triangle count. Time stands still while it is fetched.
    pub fn snap(&mut self) -> Result<(Grid<[u8; 3]>, usize), CaptureError> {
        let (sender, receiver) = mpsc::channel();
        let deliver =
            move |captured: On<ScreenshotCaptured>| drop(sender.send(captured.image.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.picture.clone())).observe(deliver);
        self.step()?;
        let triangles = self.get::<TerrainStats>().triangles;
        self.set_pace(0.0);
        self.set_drawing(false);
        let image = loop {
            match receiver.try_recv() {
                Ok(image) => break image,
                Err(_) => self.step()?,
            }
        };
        self.set_drawing(true);
        let cells = image
            .data
            .iter()
            .flat_map(|bytes| bytes.as_chunks().0)
            .map(|&[red, green, blue, _]| [red, green, blue]);
        Ok((
            Grid {
                width: image.width() as usize,
                height: image.height() as usize,
                cells: cells.collect(),
            },
            triangles,
        ))
    }

    pub fn set_drawing(&mut self, is_active: bool) {
        let world = self.app.world_mut();
        world
            .query::<&mut Camera>()
            .iter_mut(world)
            .for_each(|mut camera| camera.is_active = is_active);
    }
}
