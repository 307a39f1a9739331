//! `planetfall play`

use std::path::PathBuf;

use super::{Failure, render_args::RenderArgs};
use crate::{
    formats::{ghost::Ghost, saved},
    game::{
        self, Screen,
        workbench::{self, Tool, TraceFile},
    },
    jobs::Job,
};

/// The arguments of `play`.
#[derive(clap::Args)]
#[group(id = "play")]
pub struct Args {
    /// The job that the menu starts on
    #[arg(long, ignore_case = true)]
    job: Option<Job>,
    /// Fly against the ghost in this file; the menu starts on its world and its job
    #[arg(long, value_name = "FILE")]
    ghost: Option<PathBuf>,
    /// Go straight to the world, with a free camera and this tool open
    #[arg(long, value_name = "TOOL", ignore_case = true)]
    open: Option<Tool>,
    /// Write each world's timeline, through to meshing and upload, as Chrome trace JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    render: RenderArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut settings = args.render.settings()?;
    settings.given.job = args.job;
    let read = |path: &PathBuf| {
        saved::read::<Ghost>(path)
            .map_err(|cause| Failure::Input(format!("{}: {cause}", path.display())))
    };
    let (ghost, given) = (args.ghost.as_ref().map(read).transpose()?, settings.given);
    let mut app =
        game::app(settings, Screen::Window).map_err(|error| Failure::Other(error.to_string()))?;
    if let Some(ghost) = ghost {
        game::race_ghost(&mut app, ghost, given);
    }
    if let Some(tool) = args.open {
        workbench::open_tool(tool, app.world_mut());
    }
    if let Some(path) = &args.trace {
        crate::formats::check_writable(path)?;
        app.insert_resource(TraceFile(path.clone()));
    }
    match app.run().is_success() {
        true => Ok(()),
        false => Err(Failure::Other("the game stopped on the error logged above".into())),
    }
}
