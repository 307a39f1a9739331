//! `planetfall unpack`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, failure::tell};
use crate::formats::unpack::unpack;

/// The arguments of `unpack`.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to; give it to the game as `--data`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    for (path, is_written) in unpack(&args.folder)? {
        if is_written {
            writeln!(io::stdout(), "{}", path.display())?;
        } else {
            tell(&format!("{} is already there, and is left as it is", path.display()));
        }
    }
    Ok(())
}
