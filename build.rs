//! Chooses the shaders and planets that are built into the program, and writes each set to
//! `OUT_DIR` as a table of file names and texts. docs/building.md says what is embedded when.

#[path = "src/planet/data_files.rs"]
mod data_files;

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use data_files::{CHECKOUT_VARIABLE, DataFiles, PLANET_FILES, SHADER_FILES, real_name};

/// Any other planet in the folder is a user's own. `exclude` in Cargo.toml names these too.
const BUILT_IN_PLANETS: [&str; 5] =
    ["atoll.toml", "cinder.toml", "dune.toml", "rime.toml", "verdant.toml"];

/// The text of each file, by its name in lower case.
type Texts = BTreeMap<String, String>;

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed={CHECKOUT_VARIABLE}");
    let (shaders, mut planets) = if env::var_os(CHECKOUT_VARIABLE).is_some() {
        // The crate is compiled again whenever this script runs, so it runs only for changed Rust.
        watch_rust(Path::new("src"))?;
        (fallbacks(&SHADER_FILES, &out)?, fallbacks(&PLANET_FILES, &out)?)
    } else {
        watch(Path::new(SHADER_FILES.folder));
        for name in BUILT_IN_PLANETS {
            watch(&Path::new(PLANET_FILES.folder).join(name));
        }
        (on_disk(&SHADER_FILES, Path::new(".")), on_disk(&PLANET_FILES, Path::new(".")))
    };
    planets.retain(|name, _| BUILT_IN_PLANETS.contains(&name.as_str()));
    for name in BUILT_IN_PLANETS {
        assert!(planets.contains_key(name), "cannot read {}/{name}", PLANET_FILES.folder);
    }
    write_table(&out.join("shaders.rs"), shaders)?;
    write_table(&out.join("planets.rs"), planets)
}

/// Copies that an edit in progress cannot have broken: of each file the committed version, or else
/// the one last embedded, or else the working file.
fn fallbacks(files: &DataFiles, out: &Path) -> io::Result<Texts> {
    let (committed, mut last_embedded) = (committed(files), on_disk(files, out));
    let mut texts = on_disk(files, Path::new("."));
    if !committed.is_empty() {
        // Only git can tell a file that the project has dropped from one deleted by accident.
        last_embedded.retain(|name, _| texts.contains_key(name));
    }
    texts.extend(last_embedded);
    texts.extend(committed);

    let kept = out.join(files.folder);
    fs::create_dir_all(&kept)?;
    files.list(out).into_iter().try_for_each(|(_, path)| fs::remove_file(path))?;
    texts.iter().try_for_each(|(name, text)| fs::write(kept.join(name), text))?;
    Ok(texts)
}

fn on_disk(files: &DataFiles, root: &Path) -> Texts {
    let read = |(name, path): (String, PathBuf)| {
        let warn = |error: &_| println!("cargo::warning=cannot read {}: {error}", path.display());
        Some((name, fs::read_to_string(&path).inspect_err(warn).ok()?))
    };
    files.list(root).into_iter().filter_map(read).collect()
}

/// The files as git's `HEAD` has them; none if there is no git or no repository.
fn committed(files: &DataFiles) -> Texts {
    let paths = git(&["ls-tree", "-z", "--name-only", "HEAD", &format!("{}/", files.folder)]);
    let read = |path: &str| {
        let name = real_name(Path::new(path), files.extension)?;
        Some((name, git(&["cat-file", "blob", &format!("HEAD:./{path}")])?))
    };
    paths.unwrap_or_default().split('\0').filter_map(read).collect()
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

/// Watches each file and not the folder, in which an editor's swap file would count as a change.
fn watch_rust(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            watch_rust(&path)?;
        } else if real_name(&path, "rs").is_some() {
            watch(&path);
        }
    }
    Ok(())
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// Writes an expression of type `&[(&str, &str)]`; a string's `Debug` form is a Rust literal.
fn write_table(path: &Path, texts: Texts) -> io::Result<()> {
    fs::write(path, format!("&{:?}", Vec::from_iter(texts)))
}
