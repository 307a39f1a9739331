//! `planetfall shot`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use glam::UVec2;
use serde::Serialize;

use super::{
    Failure,
    numbers::number_in,
    render_args::{RenderArgs, resolution},
    world_args::check_site,
};
use crate::{
    formats::gif_loop::{MOST_FPS, MOST_PIXELS},
    game::{
        headless::{
            View,
            shot::{self, Output, Shot},
        },
        view::Quality,
    },
};

/// The length of a GIF, if `--frames` is not given.
const GIF_FRAMES: u16 = 60;

/// The arguments of `shot`.
#[derive(clap::Args)]
pub struct Args {
    /// What to show
    #[arg(long, value_name = "NAME", ignore_case = true)]
    view: View,
    /// The picture to write: a .png, or a .gif that loops
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    out: PathBuf,
    /// The shader clock, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = number_in(0.0..=1e6))]
    time: f32,
    /// Write this many frames, as FILE-0000.png and so on; a GIF has 60 if not given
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
    let output = output(args)?;
    let files = match &output {
        Output::Pngs(files) => &files[..],
        Output::Gif(file, _) => std::slice::from_ref(file),
    };
    files.iter().try_for_each(|file| crate::formats::check_writable(file))?;
    let files = files.iter().map(|file| file.display().to_string()).collect();
    let shot = Shot {
        view: args.view,
        site: args.site,
        size: args.resolution,
        output,
        time: args.time.into(),
        fps: args.fps,
    };
    let contents = shot::take(settings, &shot)?;
    let report =
        Report { files, triangles: contents.triangles, flow: contents.flow.map(Into::into) };
    Ok(if args.json {
        super::print_json(&report)
    } else {
        writeln!(io::stdout(), "{}", report.files.join("\n"))
    }?)
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let path =
        Some(PathBuf::from(text)).filter(|it| has_ending(it, "png") || has_ending(it, "gif"));
    path.ok_or("its name must end in .png or .gif")
}

fn output(args: &Args) -> Result<Output, Failure> {
    if !has_ending(&args.out, "gif") {
        return Ok(Output::Pngs(match args.frames {
            None => vec![args.out.clone()],
            Some(frames) => (0..frames).map(|frame| numbered(&args.out, frame)).collect(),
        }));
    }
    let frames = args.frames.unwrap_or(GIF_FRAMES);
    let most_frames = MOST_PIXELS / args.resolution.as_u64vec2().element_product();
    if u64::from(frames) > most_frames {
        return Err(Failure::Input(format!("a GIF of this size has at most {most_frames} frames")));
    }
    if args.fps > MOST_FPS {
        return Err(Failure::Input(format!("a GIF has at most {MOST_FPS} frames a second")));
    }
    Ok(Output::Gif(args.out.clone(), frames.into()))
}

fn numbered(path: &Path, frame: u16) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{frame:04}.png"));
    path.with_file_name(name)
}
