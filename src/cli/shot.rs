//! `planetfall shot`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use glam::UVec2;
use serde::Serialize;

use super::{
    Failure,
    render_args::{RenderArgs, resolution},
    world_args::{check_site, number_in, png_path},
};
use crate::game::{
    headless::{
        View,
        shot::{self, Shot},
    },
    view::Quality,
};

/// The arguments of `shot`.
#[derive(clap::Args)]
pub struct Args {
    /// What to show
    #[arg(long, value_name = "NAME", ignore_case = true)]
    view: View,
    /// The picture to write
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    out: PathBuf,
    /// The shader clock, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = number_in(0.0..=1e6))]
    time: f32,
    /// Write this many frames, as FILE-0000.png and so on
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    frames: Option<u16>,
    /// Frames to a second of game time
    #[arg(long, value_name = "F", default_value_t = 30.0, requires = "frames", value_parser = number_in(4.0..=1000.0))]
    fps: f32,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = resolution)]
    resolution: UVec2,
    /// The site that is flown to or shown, counting from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    site: usize,
    /// Print one JSON object instead of the files' names
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    render: RenderArgs,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report {
    files: Vec<String>,
    triangles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    flow: Option<[f32; 2]>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut settings = args.render.settings()?;
    check_site(args.site, &settings.recipe)?;
    settings.quality.get_or_insert(Quality::High);
    let files = match args.frames {
        None => vec![args.out.clone()],
        Some(frames) => (0..frames).map(|frame| numbered(&args.out, frame)).collect(),
    };
    let shot = Shot {
        view: args.view,
        site: args.site,
        size: args.resolution,
        files,
        time: args.time.into(),
        fps: args.fps,
    };
    let contents = shot::take(settings, &shot)?;
    let files = shot.files.iter().map(|file| file.display().to_string()).collect();
    let report =
        Report { files, triangles: contents.triangles, flow: contents.flow.map(Into::into) };
    Ok(if args.json {
        super::print_json(&report)
    } else {
        writeln!(io::stdout(), "{}", report.files.join("\n"))
    }?)
}

fn numbered(path: &Path, frame: u16) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{frame:04}.png"));
    path.with_file_name(name)
}
