//! What is wrong with a shader, and where in the file as its author sees it.

use std::fmt;

use naga_oil::compose::{Composer, ComposerError, ComposerErrorInner};
use wgpu::naga::{Module, Span};

use super::{explain, hints};
use crate::{
    formats::unpack::SHADERS_FOLDER,
    game::view::{ShaderFiles, parameters::Misdeclared},
};

/// Lines shown on each side of the fault.
const CONTEXT_LINES: usize = 2;
/// This many characters of each are shown, round the fault's column.
const COLUMNS_SHOWN: usize = 76;
/// naga_oil keeps a module's number above these bits of a span.
const SPAN_MASK: usize = (1 << 21) - 1;

/// An error in a shader file, with its location and the lines round it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderFault {
    /// The file's name within `shaders/`.
    pub file: String,
    /// The line and the column count from 1.
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// Whether the location is only that of the first change, since the error has none.
    pub is_guess: bool,
    /// The lines round it, with a caret under it.
    pub listing: String,
}

impl ShaderFault {
    /// A fault at byte `offset` of `text`.
    pub fn new(file: &str, text: &str, offset: usize, message: String) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        let listing = list(text, line, column);
        Self { file: file.into(), line, column, message, is_guess: false, listing }
    }

    pub fn from_declaration(fault: &Misdeclared, files: &ShaderFiles) -> Self {
        let text = files.get(&fault.file).map_or("", String::as_str);
        Self::new(&fault.file, text, fault.at, fault.problem.clone())
    }

    /// `None` if the compiler gives no location in one of `files`.
    pub fn from_compiler(
        error: &ComposerError,
        message: &str,
        composer: &Composer,
        files: &ShaderFiles,
    ) -> Option<Self> {
        let file = error.source.path(composer).strip_prefix(SHADERS_FOLDER)?.strip_prefix('/')?;
        let (text, preprocessed) = (files.get(file)?, error.source.source(composer));
        let start = narrowest_span(error)?.to_range()?.start & SPAN_MASK;
        let start = start.checked_sub(error.source.offset())?;
        let offset = offset_in_original(preprocessed.get(..start)?, text);
        let hint = hints::for_message(message, file, files);
        Some(Self::new(file, text, offset, format!("{message}{hint}")))
    }

    /// As `path:line:column`.
    pub fn location(&self) -> String {
        format!("{SHADERS_FOLDER}/{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for ShaderFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}\n{}", self.location(), self.message, self.listing)
    }
}

/// Long lines are cut at either end, so that the caret is always in view.
fn list(text: &str, line: usize, column: usize) -> String {
    let skipped = if column < COLUMNS_SHOWN - 8 { 0 } else { column - COLUMNS_SHOWN / 2 };
    let show = |(number, text): (usize, &str)| {
        let shown: String = text.chars().skip(skipped).take(COLUMNS_SHOWN).collect();
        let [before, after] = [skipped > 0, text.chars().count() > skipped + COLUMNS_SHOWN]
            .map(|is_cut| if is_cut { '…' } else { ' ' });
        let row = format!("{number:>4} |{before}{}{after}", shown.replace('\t', " "));
        let caret = format!("\n     | {}^", " ".repeat(column - 1 - skipped));
        format!("{}{}", row.trim_end(), if number == line { &caret } else { "" })
    };
    let near =
        (1_usize..).zip(text.lines()).filter(|(number, _)| number.abs_diff(line) <= CONTEXT_LINES);
    near.map(show).collect::<Vec<_>>().join("\n")
}

/// What is wrong, with names as they were written. `module` is the one that was found invalid.
pub fn describe(error: &ComposerError, module: Option<&Module>) -> String {
    match &error.inner {
        ComposerErrorInner::HeaderValidationError(error)
        | ComposerErrorInner::ShaderValidationError(error) => {
            explain::invalid_module(error.as_inner(), module)
        }
        other => explain::with_causes(other),
    }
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

#[test]
fn the_caret_is_in_view_and_under_the_fault_however_long_the_line() {
    for indent in [0, 66, 67, 68, 300] {
        let text = format!("// é\n{}mist{}", "é".repeat(indent), " +".repeat(90));
        let fault = ShaderFault::new("a.wgsl", &text, text.find("mist").unwrap(), String::new());
        let rows: Vec<Vec<char>> = fault.listing.lines().map(|row| row.chars().collect()).collect();
        assert_eq!((fault.line, fault.column), (2, indent + 1));
        assert_eq!(rows[1][rows[2].len() - 1..][..4], ['m', 'i', 's', 't'], "{}", fault.listing);
        assert!(rows.iter().all(|row| row.len() <= COLUMNS_SHOWN + 8));
    }
}
