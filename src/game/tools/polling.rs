//! Looks at files five times a second, off the main thread.
//!
//! Comparing contents sees every way of saving, renames included.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

const PERIOD: Duration = Duration::from_millis(200);

#[derive(SystemParam)]
pub struct Polling<'w, 's, T: Send + 'static> {
    time: Res<'w, Time<Real>>,
    started: Local<'s, Duration>,
    look: Local<'s, Option<Task<T>>>,
}

impl<T: Send> Polling<'_, '_, T> {
    /// Starts the look that `next` makes, if one is due. Returns what a look has just found.
    pub fn poll<Look>(&mut self, next: impl FnOnce() -> Look) -> Option<T>
    where
        Look: FnOnce() -> T + Send + 'static,
    {
        if self.look.is_none() && self.time.elapsed() >= *self.started + PERIOD {
            let look = next();
            *self.look = Some(IoTaskPool::get().spawn(async move { look() }));
            *self.started = self.time.elapsed();
        }
        let found = check_ready(self.look.as_mut()?)?;
        *self.look = None;
        Some(found)
    }
}
