//! Runs the built program, and the public plugins, as a user would. It is all one test binary, since each links Bevy.

#[cfg(feature = "game")]
mod bench;
#[cfg(feature = "game")]
mod close_up;
#[cfg(feature = "game")]
mod doctor;
#[cfg(unix)]
mod embedding;
mod exports;
#[cfg(feature = "game")]
mod flow;
#[cfg(feature = "game")]
mod fly;
mod generate;
#[cfg(feature = "game")]
mod host;
mod released;
#[cfg(feature = "game")]
mod render;

use std::{
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

/// The program with these space-separated arguments, in `folder`, with no display.
fn planetfall(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_planetfall"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The JSON lines of a command that must succeed without logging an error.
fn reports(folder: &Path, arguments: &str) -> Vec<Value> {
    let output = planetfall(folder, arguments).arg("--json").output().unwrap();
    assert!(output.status.success() && !stderr(&output).contains("ERROR"), "{}", stderr(&output));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn assert_fails(command: &mut Command, code: i32, message: &str) {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {}", stderr(&output));
    assert!(stderr(&output).contains(message) && output.stdout.is_empty(), "{}", stderr(&output));
}

/// Width, height and samples.
fn read_png(path: &Path) -> (u32, u32, Vec<u8>) {
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    (frame.width, frame.height, samples)
}
