//! Finds planets by name: files in a data folder first, then the copies built into the binary.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{Planet, PlanetError, data_files::PLANET_FILES, name_of};

/// The file name and text of each built-in planet, as `build.rs` chose them.
pub static PLANETS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/planets.rs"));
pub const PLANETS_FOLDER: &str = PLANET_FILES.folder;

/// The planets that can be chosen by name: the built-in ones, and any files that were found.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// Where new planets go.
    pub folder: PathBuf,
    /// Each planet file, by the name of its planet.
    files: BTreeMap<String, PathBuf>,
}

impl Catalogue {
    /// The planets that ship with the game, whatever is on disk.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The built-in planets, joined or replaced by those in `data/assets/planets`.
    pub fn with_folder(data: &Path) -> Self {
        let files = PLANET_FILES.list(data).into_iter().map(|(_, path)| (name_of(&path), path));
        Self { folder: data.join(PLANETS_FOLDER), files: files.collect() }
    }

    /// The planets' names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        let built_in = PLANETS.iter().map(|(file_name, _)| name_of(Path::new(file_name)));
        built_in.chain(self.files.keys().cloned()).collect::<BTreeSet<_>>().into_iter()
    }

    /// Where the planet's file is or would be, and the copy that is built in.
    pub fn source(&self, name: &str) -> (PathBuf, Option<&'static str>) {
        let file_name = format!("{name}.toml");
        let built_in = PLANETS.iter().find(|(name, _)| *name == file_name).map(|&(_, text)| text);
        (self.files.get(name).cloned().unwrap_or(self.folder.join(file_name)), built_in)
    }

    /// Reads the planet of this name, in any letter case.
    pub fn load(&self, name: &str) -> Result<Planet, PlanetError> {
        let clean = name.trim().to_lowercase();
        match self.source(&clean) {
            (path, _) if self.files.contains_key(&clean) => Planet::from_file(path),
            (path, Some(text)) => Planet::parse(&path, text),
            _ => Err(PlanetError::Unknown { name: name.to_owned(), known: self.names().collect() }),
        }
    }

    /// Takes what a user typed as a file if it looks like a path, and as a name otherwise. Such a
    /// file joins the catalogue.
    pub fn resolve(&mut self, name_or_file: &Path) -> Result<Planet, PlanetError> {
        if is_toml(name_or_file) || name_or_file.components().count() > 1 {
            self.files.insert(name_of(name_or_file), name_or_file.to_owned());
            Planet::from_file(name_or_file)
        } else {
            self.load(&name_or_file.to_string_lossy())
        }
    }
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::Value;

    use super::*;

    const BUILT_IN: [&str; 5] = ["atoll", "cinder", "dune", "rime", "verdant"];

    #[test]
    fn a_folder_adds_its_planets_but_not_its_strays_and_the_built_in_ones_stay_five() {
        let data = tempfile::tempdir().unwrap();
        let folder = data.path().join(PLANETS_FOLDER);
        for name in ["old.toml", "rime.toml"] {
            fs::create_dir_all(folder.join(name)).unwrap();
        }
        for name in [".DS_Store", ".dune.toml.swp", "dune.toml~", "#dune.toml#", "._dune.toml"] {
            fs::write(folder.join(name), "not a planet").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("me@host.123", folder.join(".#dune.toml")).unwrap();
        fs::write(folder.join("mine.toml"), "flight.gravity = 0.1").unwrap();

        let catalogue = Catalogue::with_folder(data.path());
        assert!(catalogue.names().eq(["atoll", "cinder", "dune", "mine", "rime", "verdant"]));
        assert_eq!(catalogue.load("mine").unwrap().config.flight.gravity, 0.1);
        for name in BUILT_IN {
            assert_eq!(catalogue.load(name).unwrap(), Planet::built_in(name).unwrap());
        }
        assert!(Catalogue::built_in().names().eq(BUILT_IN));
    }

    /// Each plain value under `value`, with the steps that lead to it.
    fn leaves(value: &Value, path: &[String]) -> Vec<(Vec<String>, Value)> {
        let below = |step: String, value| leaves(value, &[path, &[step]].concat());
        match value {
            Value::Object(table) => {
                table.iter().flat_map(|(key, value)| below(key.clone(), value)).collect()
            }
            Value::Array(list) => (list.iter().enumerate())
                .flat_map(|(index, value)| below(index.to_string(), value))
                .collect(),
            _ => vec![(path.to_vec(), value.clone())],
        }
    }

    #[test]
    fn every_value_in_the_planet_files_of_release_5d9a64d_is_read() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/5d9a64d/planets");
        for name in BUILT_IN.into_iter().chain(["acid swamp"]) {
            let path = folder.join(format!("{name}.toml"));
            let read = Catalogue::built_in().resolve(&path).unwrap().config.values();
            let written = toml_edit::de::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
            let written = leaves(&written, &[]);
            assert!(written.len() > 20, "{name}");
            for (key, written) in written {
                let read: Value = serde_json::from_str(&read[&key]).unwrap();
                let as_f32 = |value: &Value| value.as_f64().map(|number| number as f32);
                let is_same_number = written.is_number() && as_f32(&read) == as_f32(&written);
                assert!(read == written || is_same_number, "{name} {key:?}: {read}, not {written}");
            }
        }
    }
}
