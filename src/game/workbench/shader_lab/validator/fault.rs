//! What is wrong with a shader, and where in the file as its author sees it.

use std::{error::Error, fmt, iter};

use naga_oil::compose::{Composer, ComposerError, ComposerErrorInner};
use wgpu::naga::Span;

use crate::{formats::unpack::SHADERS_FOLDER, game::view::ShaderFiles};

/// Lines shown on each side of the fault.
const CONTEXT_LINES: usize = 2;
/// Each is cut off after this many characters.
const MAX_COLUMNS: usize = 200;
/// What naga_oil appends to an imported name, before the module's name in base 32.
const DECORATION: &str = "X_naga_oil_mod_X";
/// naga_oil keeps a module's number above these bits of a span.
const SPAN_MASK: usize = (1 << 21) - 1;

/// An error in a shader file, with its location and the lines round it.
#[derive(Clone, Debug)]
pub struct ShaderFault {
    /// The file's name within `shaders/`.
    pub file: String,
    /// The line and the column count from 1.
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// Whether the location is only that of the first change, since the error has none.
    pub is_guess: bool,
    /// The lines round it, each with its number.
    excerpt: Vec<(usize, String)>,
}

impl ShaderFault {
    /// A fault at byte `offset` of `text`.
    pub fn new(file: &str, text: &str, offset: usize, message: String) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        let excerpt = (1_usize..)
            .zip(text.lines())
            .filter(|(number, _)| number.abs_diff(line) <= CONTEXT_LINES)
            .map(|(number, text)| (number, text.chars().take(MAX_COLUMNS).collect()))
            .collect();
        Self { file: file.into(), line, column, message, is_guess: false, excerpt }
    }

    /// `None` if the compiler gives no location in one of `files`.
    pub fn from_compiler(
        error: &ComposerError,
        composer: &Composer,
        files: &ShaderFiles,
    ) -> Option<Self> {
        let start = narrowest_span(error)?.to_range()?.start & SPAN_MASK;
        let start = start.checked_sub(error.source.offset())?;
        let file = error.source.path(composer).strip_prefix(SHADERS_FOLDER)?.strip_prefix('/')?;
        let (text, preprocessed) = (files.get(file)?, error.source.source(composer));
        let offset = offset_in_original(preprocessed.get(..start)?, text);
        Some(Self::new(file, text, offset, describe(error)))
    }

    /// As `path:line:column`.
    pub fn location(&self) -> String {
        format!("{SHADERS_FOLDER}/{}:{}:{}", self.file, self.line, self.column)
    }

    /// The lines round the fault, with a caret under it.
    pub fn listing(&self) -> String {
        let caret = format!("\n     | {}^", " ".repeat(self.column.min(MAX_COLUMNS) - 1));
        let list = |(number, text): &(usize, String)| {
            let caret = if *number == self.line { caret.as_str() } else { "" };
            format!("{number:>4} | {}{caret}", text.replace('\t', " "))
        };
        self.excerpt.iter().map(list).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for ShaderFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}\n{}", self.location(), self.message, self.listing())
    }
}

/// An error with its causes, and with names as they were written.
pub fn describe(error: &ComposerError) -> String {
    let top: &dyn Error = match &error.inner {
        ComposerErrorInner::HeaderValidationError(error)
        | ComposerErrorInner::ShaderValidationError(error) => error.as_inner(),
        other => other,
    };
    let causes: Vec<_> =
        iter::successors(Some(top), |&error| error.source()).map(ToString::to_string).collect();
    undecorate(&causes.join(": "))
}

fn undecorate(text: &str) -> String {
    let mut parts = text.split(DECORATION);
    let first = parts.next().unwrap_or_default();
    let is_module_name = |letter: char| letter.is_ascii_alphanumeric();
    iter::once(first).chain(parts.map(|part| part.trim_start_matches(is_module_name))).collect()
}

fn narrowest_span(error: &ComposerError) -> Option<Span> {
    match &error.inner {
        ComposerErrorInner::WgslParseError(error) => Some(error.labels().next()?.0),
        ComposerErrorInner::HeaderValidationError(error)
        | ComposerErrorInner::ShaderValidationError(error) => {
            // They run from the function down to the operands, which may be declared far above.
            let start = |span: &Span| span.to_range().map(|range| range.start);
            let module = |span: &Span| start(span).map(|start| start & !SPAN_MASK);
            let spans = || error.spans().map(|(span, _)| *span);
            let outer = spans().next()?;
            spans().filter(|span| module(span) == module(&outer)).max_by_key(start)
        }
        _ => None,
    }
}

/// The byte of `original` that corresponds to the end of `preprocessed`. Preprocessing keeps the
/// lines and their separators, but changes the length of imported names.
fn offset_in_original(preprocessed: &str, original: &str) -> usize {
    let is_separator = |letter: char| !letter.is_alphanumeric() && !"_:#{}".contains(letter);
    let lines = preprocessed.matches('\n').count();
    let line_start: usize = original.split_inclusive('\n').take(lines).map(str::len).sum();
    let last_line = preprocessed.rsplit('\n').next().unwrap_or_default();
    let separators = last_line.matches(is_separator).count();
    let words = original[line_start..].split_inclusive(is_separator).take(separators);
    line_start + words.map(str::len).sum::<usize>()
}
