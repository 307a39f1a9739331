//! How a run with no window fails.

use crate::{formats::WriteError, game::StartError};

/// Why there is no flight, picture or benchmark.
#[derive(Debug, thiserror::Error)]
pub enum HeadlessError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{0}")]
    Shader(String),
    #[error("this world has no {0}; try another seed or planet")]
    NoSubject(&'static str),
    #[error("{0}")]
    Failed(String),
}
