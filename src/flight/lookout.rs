//! What lies round the craft and in its way.

/// What Assisted must allow for, beyond the ground straight below.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lookout;
