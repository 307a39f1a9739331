//! Where the files that the tools edit are, and how changes to them are noticed.

use std::{path::PathBuf, time::Duration};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// The folder that holds `shaders/` and `assets/`.
#[derive(Resource)]
pub struct DataFolder(pub PathBuf);

/// Reads files five times a second, off the main thread. Unlike the system's file events, comparing
/// contents sees every way of saving, renames included.
#[derive(SystemParam)]
pub struct FilePoller<'w, 's, T: Send + 'static> {
    time: Res<'w, Time<Real>>,
    next_due: Local<'s, Duration>,
    task: Local<'s, Option<Task<T>>>,
}

impl<T: Send> FilePoller<'_, '_, T> {
    /// Makes the next read due at once.
    pub fn hurry(&mut self) {
        *self.next_due = Duration::ZERO;
    }

    /// When a read is due, calls `prepare`, and runs the function that it returns on the I/O pool.
    /// Returns the result of a read that has just finished.
    pub fn poll<Read>(&mut self, prepare: impl FnOnce() -> Read) -> Option<T>
    where
        Read: FnOnce() -> T + Send + 'static,
    {
        if self.task.is_none() && self.time.elapsed() >= *self.next_due {
            let read = prepare();
            *self.task = Some(IoTaskPool::get().spawn(async move { read() }));
            *self.next_due = self.time.elapsed() + POLL_INTERVAL;
        }
        let result = check_ready(self.task.as_mut()?)?;
        *self.task = None;
        Some(result)
    }
}
