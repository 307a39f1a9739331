//! The ways in which generation can fail.

/// Why no world was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side of the world is outside the limits.
    #[error("a world's sides must be 128 to 65,536 m long, not {metres} m")]
    #[non_exhaustive]
    Size {
        /// The side that was asked for.
        metres: u32,
    },
    /// Generation was stopped before its last stage.
    #[error("generation was cancelled")]
    Cancelled,
    /// A stage failed, which is a fault in this crate.
    #[error("generation failed: {0}")]
    #[non_exhaustive]
    Failed(String),
    /// The system would not start the worker threads.
    #[error("cannot start worker threads: {0}")]
    #[non_exhaustive]
    Threads(String),
}
