//! How a command fails, and with which exit code.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use crate::{
    GenerateError, PlanetError,
    formats::{WriteError, heightmap::HeightmapError},
};

/// Why a command failed, as a message for the user.
pub enum Failure {
    /// Bad arguments or input files: exit 2.
    Input(String),
    /// Anything else: exit 1.
    Other(String),
    /// Whatever was reading stdout has had enough, as `head` does: exit 0, and say nothing.
    ClosedStdout,
}

/// Unlike `eprintln!`, this does not panic on a closed pipe.
pub fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (Self::Input(message) | Self::Other(message)) = &self else { return ExitCode::SUCCESS };
        tell(&format!("error: {message}"));
        ExitCode::from(if matches!(self, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<PlanetError> for Failure {
    fn from(error: PlanetError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<HeightmapError> for Failure {
    fn from(error: HeightmapError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Size { .. } => Self::Input(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::Other(error.to_string())
    }
}

/// Commands do no I/O of their own but printing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedStdout,
            _ => Self::Other(format!("cannot print the result: {error}")),
        }
    }
}
