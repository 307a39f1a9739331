//! Writes a file so that it appears whole or not at all.
//!
//! It is first written with no name, so that nothing is left behind however the program ends. Only
//! then is it copied beside its place, and renamed.

use std::{
    error::Error,
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
    sync::RwLock,
};

use tempfile::NamedTempFile;

/// Held for reading while a temporary file has a name.
static NAMED: RwLock<()> = RwLock::new(());

/// A file that could not be written, and why.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: String,
}

impl WriteError {
    pub(super) fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// The temporary file that is being filled.
pub type Sink<'a> = BufWriter<&'a File>;

/// A result whose error becomes the cause of a [`WriteError`].
type Fallible<T> = Result<T, Box<dyn Error>>;

/// What is at a path that is to be written.
enum Target {
    /// Nothing, or a plain file with these permissions; at the end of any links.
    File(PathBuf, Option<fs::Permissions>),
    /// A pipe or a device, which is written into and never replaced.
    Stream,
}

impl Target {
    fn of(path: &Path) -> Fallible<Self> {
        match path.metadata() {
            Ok(found) if found.is_dir() => Err("it is a folder".into()),
            Ok(found) if found.permissions().readonly() => Err("it is read-only".into()),
            Ok(found) if !found.is_file() => Ok(Self::Stream),
            Ok(found) => Ok(Self::File(path.canonicalize()?, Some(found.permissions()))),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            Err(_) => match path.read_link() {
                Ok(target) => Self::of(&path.with_file_name("").join(target)),
                Err(_) => Ok(Self::File(path.to_owned(), None)),
            },
        }
    }
}

/// Fails as writing would, so that a bad path is reported before any long work.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    let tried = Target::of(path).and_then(|target| match target {
        Target::File(real, _) => Ok(tempfile::tempfile_in(folder_for(&real)?).map(drop)?),
        Target::Stream => Ok(()),
    });
    tried.map_err(|cause| WriteError::new(path, cause))
}

pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut Sink<'_>) -> Fallible<()>,
) -> Result<(), WriteError> {
    let written = Target::of(path).and_then(|target| match target {
        Target::File(real, permissions) => write_beside(&real, write, |temporary| {
            permissions.map_or(Ok(()), |old| temporary.as_file().set_permissions(old))?;
            Ok(temporary.persist(&real).map(drop)?)
        }),
        Target::Stream => {
            let mut whole = fill(tempfile::tempfile()?, write)?;
            Ok(io::copy(&mut whole, &mut File::options().write(true).open(path)?).map(drop)?)
        }
    });
    written.map_err(|cause| WriteError::new(path, cause))
}

/// Returns whether it was written, which it is not if the file exists.
pub fn create_atomically(
    path: &Path,
    write: impl FnOnce(&mut Sink<'_>) -> Fallible<()>,
) -> Result<bool, WriteError> {
    let created = write_beside(path, write, |temporary| match temporary.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        persisted => Ok(persisted.is_ok()),
    });
    created.map_err(|cause| WriteError::new(path, cause))
}

/// Ends the program as soon as no temporary file has a name.
pub fn exit_cleanly(code: i32) {
    let _no_more = NAMED.write();
    std::process::exit(code);
}

fn folder_for(path: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(path)?.with_file_name("");
    fs::create_dir_all(&folder).map(|()| folder)
}

/// Returns the file, ready to be read.
fn fill(mut file: File, write: impl FnOnce(&mut Sink<'_>) -> Fallible<()>) -> Fallible<File> {
    let mut sink = BufWriter::new(&file);
    write(&mut sink)?;
    sink.flush()?;
    drop(sink);
    file.rewind()?;
    Ok(file)
}

/// Hands `rename` a whole temporary file in the folder of `path`.
fn write_beside<T>(
    path: &Path,
    write: impl FnOnce(&mut Sink<'_>) -> Fallible<()>,
    rename: impl FnOnce(NamedTempFile) -> io::Result<T>,
) -> Fallible<T> {
    let folder = folder_for(path)?;
    let mut whole = fill(tempfile::tempfile_in(&folder)?, write)?;
    let _named = NAMED.read();
    // `File::create_new` gives the usual permissions; a plain temporary file is private.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut whole, temporary.as_file_mut())?;
    Ok(rename(temporary)?)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    fn write(path: &Path, text: &str) -> Result<(), String> {
        write_atomically(path, |sink| Ok(sink.write_all(text.as_bytes())?))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_keeps_its_mode_and_its_link_and_a_read_only_one_its_contents() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        write(&link, "first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, "second").unwrap();
        assert!(
            link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640
        );
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write(&file, "third").unwrap_err().ends_with("it is read-only"));
        assert!(check_writable(&file).is_err() && check_writable(folder.path()).is_err());
        assert_eq!(fs::read_to_string(file).unwrap(), "second");
    }

    #[test]
    fn a_pipe_is_written_into_and_nothing_shows_while_a_file_is_being_written() {
        let folder = tempfile::tempdir().unwrap();
        let count = || fs::read_dir(folder.path()).unwrap().count();
        write_atomically(&folder.path().join("file"), |_| {
            assert_eq!(count(), 0);
            Ok(())
        })
        .unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
            write(&pipe, "through").unwrap();
            assert_eq!(reader.join().unwrap(), "through");
        });
        assert!(pipe.metadata().unwrap().file_type().is_fifo() && count() == 2);
    }
}
