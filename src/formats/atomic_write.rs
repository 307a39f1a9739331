//! Writes a file so that it appears whole or not at all.

use std::{
    error::Error,
    fs::File,
    io::{BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// A file that could not be written, and why.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: String,
}

/// The temporary file that is being filled.
pub type Sink<'a> = BufWriter<&'a File>;

pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut Sink<'_>) -> Result<(), Box<dyn Error>>,
) -> Result<(), WriteError> {
    // Through a link, to the file that it names.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = temporary(&real, write)
        .and_then(|temporary| Ok(temporary.persist(&real).map_err(|failure| failure.error)?));
    written
        .map(drop)
        .map_err(|cause| WriteError { path: path.to_owned(), cause: cause.to_string() })
}

/// Returns whether it was written, which it is not if the file exists.
pub fn create_atomically(
    path: &Path,
    write: impl FnOnce(&mut Sink<'_>) -> Result<(), Box<dyn Error>>,
) -> Result<bool, WriteError> {
    let created =
        temporary(path, write).and_then(|temporary| match temporary.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
                Err(failure.error.into())
            }
            persisted => Ok(persisted.is_ok()),
        });
    created.map_err(|cause| WriteError { path: path.to_owned(), cause: cause.to_string() })
}

/// A temporary file beside `path`.
fn temporary(
    path: &Path,
    write: impl FnOnce(&mut Sink<'_>) -> Result<(), Box<dyn Error>>,
) -> Result<NamedTempFile, Box<dyn Error>> {
    let folder = std::path::absolute(path)?.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    // `File::create_new` gives the usual permissions; a plain temporary file is private.
    let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut sink = BufWriter::new(temporary.as_file());
    write(&mut sink)?;
    sink.flush()?;
    drop(sink);
    Ok(temporary)
}
