//! A recording, laid out for reading: spans nested on their tracks, and summed into a tree.

use std::time::Duration;

use crate::worldgen::timeline::{Recording, Span};

/// A span that has its place on a track. Times are in ms.
#[derive(Clone, Debug)]
pub struct Bar {
    pub span: Span,
    /// How many others it lies within.
    pub depth: usize,
    pub start: f64,
    pub end: f64,
}

/// All the spans that have one label and lie within the same labels, summed. Times are in ms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpanTotal {
    pub label: String,
    pub count: usize,
    pub total: f64,
    pub children: Vec<SpanTotal>,
}

/// What a recording comes to.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub length: f64,
    /// The name of each thread.
    pub tracks: Vec<String>,
    /// Track by track, in the order that they start.
    pub bars: Vec<Bar>,
    pub tree: Vec<SpanTotal>,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl SpanTotal {
    /// The time that none of its children accounts for.
    pub fn own_time(&self) -> f64 {
        (self.total - self.children.iter().map(|child| child.total).sum::<f64>()).max(0.0)
    }
}

impl Profile {
    /// A span that is still open is taken to end at `length`.
    pub fn of(recording: &Recording, length: Duration) -> Self {
        let end_of = |span: &Span| span.end.unwrap_or(length).min(length);
        let mut spans: Vec<_> = recording.spans.iter().filter(|span| span.start < length).collect();
        spans.sort_by_key(|span| (span.thread, span.start, std::cmp::Reverse(end_of(span))));
        let tracks = recording.threads.iter().map(|(_, name)| name.clone()).collect();
        let mut profile = Self { length: milliseconds(length), tracks, ..Self::default() };
        let mut open: Vec<&Span> = Vec::new();
        for span in spans {
            open.retain(|outer| outer.thread == span.thread && end_of(outer) > span.start);
            let (start, end) = (milliseconds(span.start), milliseconds(end_of(span)));
            profile.bars.push(Bar { span: span.clone(), depth: open.len(), start, end });
            let siblings = (open.iter())
                .fold(&mut profile.tree, |level, outer| &mut entry(level, &outer.label).children);
            let sum = entry(siblings, &span.label);
            (sum.count, sum.total) = (sum.count + 1, sum.total + end - start);
            open.push(span);
        }
        profile
    }
}

fn entry<'a>(level: &'a mut Vec<SpanTotal>, label: &str) -> &'a mut SpanTotal {
    let index = level.iter().position(|sum| sum.label == label).unwrap_or_else(|| {
        level.push(SpanTotal { label: label.into(), ..SpanTotal::default() });
        level.len() - 1
    });
    &mut level[index]
}

/// Of spans given as a label, a thread, and a start and end in ms. Those of thread 0 are frames.
#[cfg(test)]
pub fn test_profile(length: u64, spans: &[(&str, usize, u64, u64)]) -> Profile {
    let ms = Duration::from_millis;
    let spans = spans.iter().map(|&(label, thread, start, end)| Span {
        label: label.into(),
        thread,
        start: ms(start),
        end: Some(ms(end)),
        frame: (thread == 0).then_some(start),
        ..Span::default()
    });
    Profile::of(&Recording { spans: spans.collect(), ..Recording::default() }, ms(length))
}

#[test]
fn spans_in_any_order_are_nested_by_thread_and_summed_by_label() {
    let spans = [
        ("mesh", 1, 2, 8),
        ("chunk", 1, 0, 10),
        ("mesh", 2, 5, 9),
        ("chunk", 2, 5, 30),
        ("light", 1, 10, 12),
    ];
    let profile = test_profile(20, &spans);
    assert_eq!(profile.bars.iter().map(|bar| bar.depth).collect::<Vec<_>>(), [0, 1, 0, 0, 1]);
    let [chunk, light] = &profile.tree[..] else { panic!() };
    assert_eq!((chunk.count, chunk.total, chunk.own_time(), light.total), (2, 25.0, 15.0, 2.0));
    assert_eq!((chunk.children[0].count, chunk.children[0].total), (2, 10.0));
}
