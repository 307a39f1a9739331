//! A timeline as Chrome trace JSON, which Perfetto opens.

use std::{path::Path, time::Duration};

use serde_json::{Map, Value, json};

use super::atomic_write::{WriteError, write_atomically};
use crate::{
    Recipe,
    worldgen::{Timeline, profiling::Profile, timeline::Span},
};

/// `recipe` is the world that the timeline is of.
pub fn write(path: &Path, timeline: &Timeline, recipe: &Recipe) -> Result<(), WriteError> {
    let (length, recording) = (timeline.length(), timeline.read().clone());
    let (planet, seed) = (recipe.planet.name(), recipe.seed);
    let title = json!({ "name": format!("{planet}, seed {seed}") });
    let process = json!({ "ph": "M", "name": "process_name", "pid": 1, "args": title });
    let threads = recording.threads.iter().enumerate().map(|(thread, (_, name))| {
        let args = json!({ "name": name });
        json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": thread + 1, "args": args })
    });
    let spans = recording.spans.iter().filter_map(event);
    let profile = Profile::of(&recording, length);
    // As asynchronous events, which get a track of their own.
    let critical_path = profile.critical_path().into_iter().flat_map(|step| {
        [("b", step.start), ("e", step.end)].map(|(phase, ms)| {
            let name = profile.label_of(&step);
            json!({ "ph": phase, "name": name, "cat": "critical path", "id": 1, "pid": 1, "ts": 1e3 * ms })
        })
    });
    let events = [process].into_iter().chain(threads).chain(spans).chain(critical_path);
    let size = recipe.layout().ok().map(|layout| layout.size.to_array());
    // The seed is text, since JavaScript would round a large one.
    let about = json!({ "planet": planet, "seed": seed.to_string(), "size": size });
    let trace = json!({ "traceEvents": events.collect::<Vec<_>>(), "otherData": about });
    write_atomically(path, |sink| Ok(serde_json::to_writer(sink, &trace)?))
}

fn event(span: &Span) -> Option<Value> {
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1000.0;
    let numbers = [("frame", span.frame), ("bytes", span.bytes), ("cells", span.cells)];
    let numbers =
        numbers.into_iter().filter_map(|(name, value)| Some((name.into(), value?.into())));
    let detail = (!span.detail.is_empty()).then(|| ("detail".into(), span.detail.as_str().into()));
    let category = match (span.stage, span.frame) {
        (Some(_), _) => "stage",
        (_, Some(_)) => "frame",
        _ => "work",
    };
    Some(json!({
        "ph": "X",
        "name": span.label,
        "cat": category,
        "pid": 1,
        "tid": span.thread + 1,
        "ts": microseconds(span.start),
        "dur": microseconds(span.end? - span.start),
        "args": numbers.chain(detail).collect::<Map<_, _>>(),
    }))
}
