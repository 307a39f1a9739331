//! The arguments of every command that renders.

use glam::UVec2;

use super::{Failure, numbers::number_in, world_args::WorldArgs};
use crate::game::{
    Given, Settings,
    headless::HeadlessError,
    view::{DebugView, Quality},
};

const MAX_RESOLUTION: u32 = 8192;

/// How to render, and which world.
#[derive(clap::Args)]
pub struct RenderArgs {
    /// Chosen from the adapter if not given; `shot` takes high
    #[arg(long, ignore_case = true)]
    quality: Option<Quality>,
    /// Draw the scene at this share of the resolution, from 0.25 to 1; the interface stays sharp.
    /// If not given, a window follows the frame time down to 0.5, and `shot` and `bench` take 1
    #[arg(long, value_name = "SHARE", value_parser = number_in(0.25..=1.0))]
    render_scale: Option<f32>,
    /// Show the workings of the flow in place of water or lava, or the navmesh
    #[arg(long, value_name = "NAME", default_value = "off", ignore_case = true)]
    debug_view: DebugView,
    #[command(flatten)]
    world: WorldArgs,
}

impl RenderArgs {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let Self { quality, render_scale, debug_view, ref world } = *self;
        Ok(Settings { render_scale, debug_view, ..settings(world, quality)? })
    }
}

pub fn settings(world: &WorldArgs, quality: Option<Quality>) -> Result<Settings, Failure> {
    Ok(Settings {
        recipe: world.recipe()?,
        given: Given { planet: world.names_planet(), seed: world.seed.is_some(), job: None },
        catalogue: world.catalogue(),
        data: world.data.clone(),
        quality,
        render_scale: None,
        debug_view: DebugView::Off,
    })
}

pub fn resolution(text: &str) -> Result<UVec2, String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_RESOLUTION).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.map(UVec2::from).ok_or_else(|| format!("expected WxH, each from 1 to {MAX_RESOLUTION}"))
}

impl From<HeadlessError> for Failure {
    fn from(error: HeadlessError) -> Self {
        match error {
            HeadlessError::Shader(_) | HeadlessError::NoSubject(_) => {
                Self::Input(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}
