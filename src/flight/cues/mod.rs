//! What a pilot is shown and told: where the craft is going, what is there, and what to do.

pub mod forecast;
pub mod hazard;
pub mod outlook;
pub mod prompt;
