//! A player's own files: small TOML documents that carry a format version. One that cannot be
//! understood is moved aside, and never written over.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use toml_edit::DocumentMut;

use super::atomic_write::write_atomically;
use crate::planet::read_text;

/// A value that is kept in a file of its own.
pub trait Saved: Serialize + DeserializeOwned + Default {
    const FORMAT: i64;

    /// Brings a document of this older `format` up to the next one.
    fn migrate(_format: i64, _document: &mut DocumentMut) {}

    /// Says what is wrong with values that have the right types.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// Reads the file, or gives the defaults. Whatever the player should know is added to `warnings`.
pub fn load<T: Saved>(path: &Path, warnings: &mut Vec<String>) -> T {
    read_or_move_aside(path, warnings).unwrap_or_default()
}

/// Reads a file that is not the game's to move, or says what is wrong with it.
pub fn read<T: Saved>(path: &Path) -> Result<T, String> {
    parse(&read_text(path).map_err(|error| error.to_string())?)
}

/// Applies `change` to what the file holds now, which another run of the game may have written, and
/// returns the result if it could be saved.
pub fn update<T: Saved>(
    path: &Path,
    warnings: &mut Vec<String>,
    change: impl FnOnce(&mut T),
) -> Option<T> {
    let mut value = read_or_move_aside(path, warnings)?;
    change(&mut value);
    let written = write_atomically(path, |sink| {
        write!(sink, "format = {}\n{}", T::FORMAT, toml_edit::ser::to_string_pretty(&value)?)?;
        sink.flush()?;
        Ok(sink.get_ref().sync_all()?)
    });
    written.map_err(|error| warnings.push(format!("Not saved: {error}"))).ok().map(|()| value)
}

/// `None` if a file that must be kept is still in the way.
fn read_or_move_aside<T: Saved>(path: &Path, warnings: &mut Vec<String>) -> Option<T> {
    let problem = match read_text(path) {
        Ok(text) => match parse(&text) {
            Ok(value) => return Some(value),
            Err(problem) => problem,
        },
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Some(T::default());
        }
        Err(error) => error.to_string(),
    };
    let aside = free_name(path);
    let moved = fs::rename(path, &aside);
    warnings.push(match &moved {
        Ok(()) => format!(
            "{}: {problem}. It is kept as {}.",
            path.display(),
            aside.file_name()?.display()
        ),
        Err(error) => format!(
            "{}: {problem}. It cannot be moved aside ({error}), so nothing is saved.",
            path.display()
        ),
    });
    moved.ok().map(|()| T::default())
}

fn free_name(path: &Path) -> PathBuf {
    let mut names = (1_u32..).map(|count| path.with_extension(format!("kept-{count}.toml")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn parse<T: Saved>(text: &str) -> Result<T, String> {
    let text = text.to_lowercase();
    let locate = |span: Option<std::ops::Range<usize>>, message: &str| {
        let line = |start| text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
        format!(
            "{}{}",
            span.map(|span| format!("line {}: ", line(span.start))).unwrap_or_default(),
            message.trim()
        )
    };
    let mut document: DocumentMut = text
        .parse()
        .map_err(|error: toml_edit::TomlError| locate(error.span(), error.message()))?;
    match document.remove("format").and_then(|format| format.as_integer()) {
        Some(format) if (1..=T::FORMAT).contains(&format) => {
            (format..T::FORMAT).for_each(|older| T::migrate(older, &mut document));
        }
        Some(format) if format > T::FORMAT => {
            return Err(format!("a newer Planetfall wrote it, in format {format}"));
        }
        _ => return Err(format!("it must start with `format = {}`", T::FORMAT)),
    }
    let value: T = toml_edit::de::from_document(document)
        .map_err(|error| error.to_string().trim().replace('\n', " "))?;
    value.check().map(|()| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A small document to save.
    #[derive(Debug, Default, PartialEq, Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Note {
        volume: f32,
        name: String,
    }

    impl Saved for Note {
        const FORMAT: i64 = 1;
    }

    #[test]
    fn what_is_saved_comes_back_however_it_is_retyped() {
        let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
        let (path, name) = (folder.path().join("new/note.toml"), "a \"b\"\n[c] \\ é");
        update(&path, &mut warnings, |note: &mut Note| note.name = name.into());
        update(&path, &mut warnings, |note: &mut Note| note.volume = 1.0);
        assert_eq!(load::<Note>(&path, &mut warnings), Note { volume: 1.0, name: name.into() });
        fs::write(&path, "\u{feff}\r\n  FORMAT=1\r\n\r\nVolume =  1  # loud\r\n").unwrap();
        assert_eq!((load::<Note>(&path, &mut warnings).volume, warnings), (1.0, vec![]));
    }

    #[test]
    fn damaged_and_newer_files_are_kept_aside_with_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note.toml");
        let cases: [(&[u8], _); 6] = [
            (b"format = 2\nsomething = 1", "newer"),
            (b"format = 1\nvolume = ", "line 2"),
            (b"format = 1\nvolum = 1", "volum"),
            (b"format = 1\nvolume = 'loud'", "volume"),
            (b"", "format = 1"),
            (b"\xff\xfe", "UTF-8"),
        ];
        for (count, (bytes, cause)) in (1..).zip(cases) {
            let mut warnings = Vec::new();
            fs::write(&path, bytes).unwrap();
            assert!(update(&path, &mut warnings, |_: &mut Note| {}).is_some());
            assert!(warnings[0].contains(cause), "{warnings:?}");
            assert_eq!(
                fs::read(folder.path().join(format!("note.kept-{count}.toml"))).unwrap(),
                bytes
            );
        }
    }

    #[test]
    fn a_folder_that_cannot_be_written_gives_a_warning() {
        let (not_a_folder, mut warnings) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
        assert_eq!(
            update(&not_a_folder.path().join("note.toml"), &mut warnings, |_: &mut Note| {}),
            None
        );
        assert!(warnings[0].starts_with("Not saved: cannot write"), "{warnings:?}");
    }
}
