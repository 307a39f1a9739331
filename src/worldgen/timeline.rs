//! Records `tracing` spans: who did what, and when. Every time that the program reports for a
//! generation is read from here.
//!
//! Each generation has a subscriber of its own, so runs never mix and no log filter can hide one.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use tracing::{
    Dispatch, Event, Metadata, Subscriber, dispatcher,
    field::{Empty, Field, Visit},
    level_filters::LevelFilter,
    span::{Attributes, Id, Record},
};

/// Bounds the memory of a timeline that is never closed.
const MOST_SPANS: usize = 100_000;

/// A timed piece of work on one thread. Times count from when the timeline was made.
#[derive(Clone, Debug, Default)]
pub struct Span {
    pub label: String,
    /// What tells it from others of its label, such as a chunk's place.
    pub detail: String,
    /// An index into [`Recording::threads`].
    pub thread: usize,
    pub start: Duration,
    pub end: Option<Duration>,
    /// For a stage: its number, and the size of its output.
    pub stage: Option<u64>,
    pub bytes: Option<u64>,
    /// For the whole generation: the cells of its grid.
    pub cells: Option<u64>,
    /// For a part of the game's frame, as against background work: that frame's number.
    pub frame: Option<u64>,
}

/// All that a timeline has recorded.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub spans: Vec<Span>,
    /// A track that is known only by its name has no id.
    pub threads: Vec<(Option<ThreadId>, String)>,
    pub closed: Option<Duration>,
}

/// A part of one of the game's frames, which was timed without `tracing`.
#[derive(Clone, Debug)]
pub struct FrameSpan {
    pub frame: u64,
    pub track: &'static str,
    pub label: &'static str,
    pub start: Instant,
    pub end: Instant,
}

impl Recording {
    /// Adds as much of `span` as lies between `origin` and the recording's close.
    pub fn add(&mut self, span: &FrameSpan, origin: Instant) {
        let [start, end] = [span.start, span.end].map(|time| {
            time.saturating_duration_since(origin).min(self.closed.unwrap_or(Duration::MAX))
        });
        if start < end && self.spans.len() < MOST_SPANS {
            let (thread, label) = (self.thread(None, span.track), span.label.into());
            let (end, frame) = (Some(end), Some(span.frame));
            self.spans.push(Span { label, thread, start, end, frame, ..Span::default() });
        }
    }

    fn thread(&mut self, id: Option<ThreadId>, name: &str) -> usize {
        let known = self.threads.iter().position(|known| known.0 == id && known.1 == name);
        known.unwrap_or_else(|| {
            self.threads.push((id, name.into()));
            self.threads.len() - 1
        })
    }
}

/// A handle for recording spans and reading them back. Clones share one recording.
#[derive(Clone, Debug)]
pub struct Timeline {
    recorder: Recorder,
    dispatch: Dispatch,
}

impl Default for Timeline {
    fn default() -> Self {
        let recorder = Recorder { started: Instant::now(), recording: Arc::default() };
        Self { dispatch: Dispatch::new(recorder.clone()), recorder }
    }
}

impl Timeline {
    /// Records the spans that `work` opens on this thread.
    pub fn record<T>(&self, work: impl FnOnce() -> T) -> T {
        dispatcher::with_default(&self.dispatch, work)
    }

    pub fn read(&self) -> MutexGuard<'_, Recording> {
        self.recorder.lock()
    }

    /// The time so far, or until it was closed.
    pub fn length(&self) -> Duration {
        self.read().closed.unwrap_or_else(|| self.recorder.started.elapsed())
    }

    pub fn add(&self, span: &FrameSpan) {
        self.read().add(span, self.recorder.started);
    }

    pub fn close(&self) {
        self.read().closed.get_or_insert_with(|| self.recorder.started.elapsed());
    }
}

/// A span on the timeline that this thread records to, if there is one.
pub fn open(label: &str) -> tracing::Span {
    let is_recording = dispatcher::get_default(|dispatch| {
        let recording = dispatch.downcast_ref::<Recorder>().map(Recorder::lock);
        recording.is_some_and(|so_far| so_far.closed.is_none() && so_far.spans.len() < MOST_SPANS)
    });
    match is_recording {
        true => tracing::info_span!(
            "work",
            label,
            detail = Empty,
            stage = Empty,
            bytes = Empty,
            cells = Empty
        ),
        false => tracing::Span::none(),
    }
}

pub fn timed<T>(label: &str, work: impl FnOnce() -> T) -> T {
    open(label).in_scope(work)
}

pub fn timed_with<T>(label: &str, detail: &str, work: impl FnOnce() -> T) -> T {
    let span = open(label);
    span.record("detail", detail);
    span.in_scope(work)
}

/// The `tracing` subscriber behind a timeline.
#[derive(Clone, Debug)]
struct Recorder {
    started: Instant,
    recording: Arc<Mutex<Recording>>,
}

impl Recorder {
    fn lock(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, id: &Id, change: impl FnOnce(&mut Span)) {
        change(&mut self.lock().spans[id.into_u64() as usize - 1]);
    }
}

impl Subscriber for Recorder {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == module_path!()
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(LevelFilter::INFO)
    }

    fn new_span(&self, attributes: &Attributes<'_>) -> Id {
        let (mut recording, here) = (self.lock(), thread::current());
        let thread = recording.thread(Some(here.id()), here.name().unwrap_or("unnamed"));
        let mut span = Span { thread, start: self.started.elapsed(), ..Span::default() };
        attributes.record(&mut span);
        recording.spans.push(span);
        Id::from_u64(recording.spans.len() as u64)
    }

    fn record(&self, id: &Id, values: &Record<'_>) {
        self.change(id, |span| values.record(span));
    }

    /// A span lasts from when it is opened until it is dropped, which may be on another thread.
    fn try_close(&self, id: Id) -> bool {
        self.change(&id, |span| span.end = Some(self.started.elapsed()));
        true
    }

    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
    fn event(&self, _: &Event<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
}

impl Visit for Span {
    fn record_str(&mut self, field: &Field, text: &str) {
        *if field.name() == "label" { &mut self.label } else { &mut self.detail } = text.into();
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        *match field.name() {
            "stage" => &mut self.stage,
            "bytes" => &mut self.bytes,
            _ => &mut self.cells,
        } = Some(value);
    }

    fn record_debug(&mut self, _: &Field, _: &dyn fmt::Debug) {}
}

#[test]
fn spans_nest_on_their_own_timeline_until_it_is_closed() {
    let (timeline, other) = (Timeline::default(), Timeline::default());
    timed("on no timeline", || {});
    timeline.record(|| {
        timed("outer", || {
            timed("inner", || {});
            other.record(|| timed("elsewhere", || {}));
        });
        timeline.close();
        timed("late", || {});
    });
    let [outer, inner] = <[Span; 2]>::try_from(timeline.read().spans.clone()).unwrap();
    assert_eq!([outer.label, inner.label], ["outer", "inner"]);
    assert!(outer.start <= inner.start && inner.end.unwrap() <= outer.end.unwrap());
    assert_eq!(other.read().spans[0].label, "elsewhere");
}
