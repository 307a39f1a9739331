//! `planetfall doctor`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{
    Failure,
    world_args::{default_data_folder, folder},
};
use crate::game::doctor::{self, DoctorReport};

/// The arguments of `doctor`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds assets/planets/ and shaders/
    #[arg(long, value_name = "DIR", default_value_os_t = default_data_folder(), value_parser = folder)]
    data: PathBuf,
    /// Print one JSON object instead of the list
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let report = doctor::examine(&args.data);
    Ok(if args.json { super::print_json(&report) } else { print_list(report) }?)
}

fn print_list(report: DoctorReport) -> io::Result<()> {
    let sections = [
        ("version", vec![report.version.into()]),
        ("system", vec![report.system]),
        ("adapters", report.adapters),
        ("display", report.display),
        ("audio", vec![report.audio]),
        ("gamepads", report.gamepads),
        ("folders", report.folders),
        ("edited shaders", report.edited_shaders),
        ("lost device", report.lost_device.into_iter().collect()),
    ];
    for (name, lines) in sections {
        let text =
            if lines.is_empty() { "none".into() } else { lines.join(&format!("\n{:16}", "")) };
        writeln!(io::stdout(), "{name:16}{text}")?;
    }
    Ok(())
}
