//! `planetfall play`

use std::path::PathBuf;

use super::{Failure, render_args::RenderArgs};
use crate::game::{
    self, Screen,
    sim::Job,
    workbench::{self, Tool, TraceFile},
};

/// The arguments of `play`.
#[derive(clap::Args)]
#[group(id = "play")]
pub struct Args {
    /// The job that the menu starts on
    #[arg(long, ignore_case = true)]
    job: Option<Job>,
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
    let mut app =
        game::app(settings, Screen::Window).map_err(|error| Failure::Other(error.to_string()))?;
    if let Some(tool) = args.open {
        workbench::open_tool(tool, app.world_mut());
    }
    if let Some(path) = &args.trace {
        app.insert_resource(TraceFile(path.clone()));
    }
    match app.run().is_success() {
        true => Ok(()),
        false => Err(Failure::Other("the game stopped on the error logged above".into())),
    }
}
