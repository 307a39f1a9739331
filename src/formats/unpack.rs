//! The built-in shaders, planets and textures: writes them out for editing, and finds the edited ones.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::atomic_write::{WriteError, create_atomically};
use crate::planet::{
    PLANETS, PLANETS_FOLDER,
    data_files::{DataFiles, SHADER_FILES},
};

/// The file name and text of each built-in shader, as `build.rs` chose them.
pub static SHADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
pub const SHADERS_FOLDER: &str = SHADER_FILES.folder;

pub const TEXTURE_FILES: DataFiles = DataFiles { folder: "assets/textures", extension: "png" };
/// The file name and bytes of each built-in texture. They are kept apart from that folder, so that
/// painting over one compiles nothing.
pub static TEXTURES: &[(&str, &[u8])] =
    &[("bubbles.png", include_bytes!("../../assets/built-in/bubbles.png"))];

/// The lower-cased file name and the path of each shader in `data/shaders`. Strays are left out.
pub fn shader_files(data: &Path) -> Vec<(String, PathBuf)> {
    SHADER_FILES.list(data)
}

/// Returns each file, with whether it was written. One that is already there is left as it is.
pub fn unpack(data: &Path) -> Result<Vec<(PathBuf, bool)>, WriteError> {
    let texts = [(SHADERS_FOLDER, SHADERS), (PLANETS_FOLDER, PLANETS)].into_iter();
    let texts = texts.flat_map(|(folder, files)| {
        files.iter().map(move |(name, text)| (data.join(folder).join(name), text.as_bytes()))
    });
    let textures =
        TEXTURES.iter().map(|&(name, bytes)| (data.join(TEXTURE_FILES.folder).join(name), bytes));
    let write = |(path, bytes): (PathBuf, &[u8])| {
        let is_written = create_atomically(&path, |sink| Ok(sink.write_all(bytes)?))?;
        Ok((path, is_written))
    };
    texts.chain(textures).map(write).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_built_in_shaders_and_planets_are_the_working_files() {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
        let read = |path| fs::read_to_string(path).unwrap();
        assert_eq!(SHADERS.len(), shader_files(checkout).len());
        for (name, path) in shader_files(checkout) {
            assert!(SHADERS.contains(&(&name, &read(path))), "{name}");
        }
        for (name, text) in PLANETS {
            assert_eq!(*text, read(checkout.join(PLANETS_FOLDER).join(name)));
        }
    }

    #[cfg(unix)]
    #[test]
    fn shaders_are_found_in_any_letter_case_and_through_links_but_strays_are_not() {
        use std::os::unix::fs::symlink;
        let data = tempfile::tempdir().unwrap();
        assert_eq!(shader_files(data.path()), []);
        let at = |name| data.path().join("shaders").join(name);
        fs::create_dir_all(at("folder.wgsl")).unwrap();
        for name in ["Sky.WGSL", ".DS_Store", "lighting.wgsl~", "#sky.wgsl#", "._sky.wgsl"] {
            fs::write(at(name), "").unwrap();
        }
        symlink("Sky.WGSL", at("linked.wgsl")).unwrap();
        symlink("me@host.123", at(".#sky.wgsl")).unwrap();
        symlink("nowhere", at("dangling.wgsl")).unwrap();
        assert_eq!(
            shader_files(data.path()),
            [("sky.wgsl".into(), at("Sky.WGSL")), ("linked.wgsl".into(), at("linked.wgsl"))]
        );
    }
}
