//! Steps the sand on a thread of its own.
//!
//! Each step is reported a fixed number of steps after it was started, however soon it was done. So
//! what the caller sees never depends on the speed of either thread.

use std::{
    collections::VecDeque,
    sync::{Mutex, mpsc},
    thread,
};

use super::{Sand, SandReport};

/// How many steps late a report is. A frame that holds no more steps need not wait for any.
pub const LAG: usize = 2;
const ALIVE: &str = "the sand's thread lives as long as its `SandThread`";

/// A change to the sand, to be made on its thread.
type Order = Box<dyn FnOnce(&mut Sand) + Send + Sync>;

/// The handle through which the game orders changes to the sand and reads its reports.
pub struct SandThread {
    orders: Vec<Order>,
    outbox: mpsc::Sender<Vec<Order>>,
    /// The lock is never contended; it only lets threads share a `&SandThread`.
    inbox: Mutex<mpsc::Receiver<SandReport>>,
    /// For each of the last steps, oldest first: whether the thread was given it.
    started: VecDeque<bool>,
    /// Steps until the latest order is reported on.
    unanswered: usize,
    report: SandReport,
}

impl SandThread {
    /// The thread ends when this is dropped.
    pub fn new(mut sand: Sand) -> Self {
        let ((outbox, batches), (reports, inbox)) =
            (mpsc::channel::<Vec<Order>>(), mpsc::channel());
        thread::spawn(move || {
            batches.into_iter().try_for_each(|orders| {
                orders.into_iter().for_each(|order| order(&mut sand));
                sand.step();
                reports.send(sand.report()).ok()
            })
        });
        let (inbox, started) = (Mutex::new(inbox), [false; LAG].into());
        Self {
            orders: Vec::new(),
            outbox,
            inbox,
            started,
            unanswered: 0,
            report: SandReport::default(),
        }
    }

    /// Has something done to the sand before its next step.
    pub fn order(&mut self, order: impl FnOnce(&mut Sand) + Send + Sync + 'static) {
        self.orders.push(Box::new(order));
        self.unanswered = LAG + 1;
    }

    /// Starts a step, and takes in the one that is due. Returns whether there is a new report.
    pub fn step(&mut self) -> bool {
        let is_due = self.started.pop_front() == Some(true);
        if is_due {
            let new = self.inbox.get_mut().expect(ALIVE).recv().expect(ALIVE);
            let old = std::mem::replace(&mut self.report, new);
            if self.report.is_moving {
                // Freeing its patches is a tenth of a millisecond that this thread can be spared.
                self.orders.push(Box::new(move |_| drop(old)));
            }
        }
        self.unanswered = self.unanswered.saturating_sub(1);
        let has_work = !self.is_at_rest();
        if has_work {
            self.outbox.send(std::mem::take(&mut self.orders)).expect(ALIVE);
        }
        self.started.push_back(has_work);
        is_due
    }

    /// While it is, a step leaves the thread asleep.
    pub fn is_at_rest(&self) -> bool {
        self.unanswered == 0 && !self.report.is_moving
    }

    pub fn report(&self) -> &SandReport {
        &self.report
    }
}
