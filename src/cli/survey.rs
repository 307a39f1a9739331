//! `planetfall survey`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{
    Failure,
    world_args::{WorldArgs, png_path},
};
use crate::{
    formats::{check_writable, survey::Survey},
    worldgen::overview::Overview,
};

/// The arguments of `survey`.
#[derive(clap::Args)]
pub struct Args {
    /// The picture to write
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    out: PathBuf,
    /// Show it on the CRT shader, four times as large; this needs an adapter
    #[cfg(feature = "game")]
    #[arg(long)]
    crt: bool,
    #[command(flatten)]
    world: WorldArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    check_writable(&args.out)?;
    write(args)?;
    Ok(writeln!(io::stdout(), "{}", args.out.display())?)
}

fn write(args: &Args) -> Result<(), Failure> {
    #[cfg(feature = "game")]
    if args.crt {
        use crate::game::{
            headless::{View, shot},
            view::Quality,
        };
        let settings = super::render_args::settings(&args.world, Some(Quality::Medium))?;
        let (size, output) =
            (4 * crate::formats::survey::SIZE, shot::Output::Pngs(vec![args.out.clone()]));
        shot::take(
            settings,
            &shot::Shot { view: View::Survey, site: 0, size, output, time: 0.0, fps: 30.0 },
        )?;
        return Ok(());
    }
    let world = args.world.recipe()?.generate()?;
    Ok(Survey::new(Overview::of_world(&world), world.planet()).finished().write(&args.out)?)
}
