//! A timeline as Chrome trace JSON, which Perfetto opens.

use std::{path::Path, time::Duration};

use serde_json::json;

use super::atomic_write::{WriteError, write_atomically};
use crate::worldgen::Timeline;

pub fn write(path: &Path, timeline: &Timeline) -> Result<(), WriteError> {
    let recording = timeline.read().clone();
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1000.0;
    let threads = recording.threads.iter().enumerate().map(|(thread, (_, name))| {
        let args = json!({ "name": name });
        json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": thread + 1, "args": args })
    });
    let spans = recording.spans.iter().filter_map(|span| {
        Some(json!({
            "ph": "X",
            "name": span.label,
            "cat": if span.stage.is_some() { "stage" } else { "work" },
            "pid": 1,
            "tid": span.thread + 1,
            "ts": microseconds(span.start),
            "dur": microseconds(span.end? - span.start),
        }))
    });
    let trace = json!({ "traceEvents": threads.chain(spans).collect::<Vec<_>>() });
    write_atomically(path, |sink| Ok(serde_json::to_writer(sink, &trace)?))
}
