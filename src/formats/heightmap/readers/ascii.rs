//! Esri's ASCII grid: a header of names and numbers, then the samples, all parted by white space.

use std::{
    collections::HashMap,
    io::{BufRead, Read},
    path::Path,
};

use glam::{DVec2, UVec2};

use super::Source;
use crate::formats::heightmap::{
    Fallible, HeightSamples, Options,
    metadata::{Metadata, Placing, parse_number},
};

/// No number is longer, in bytes.
const LONGEST_WORD: usize = 400;
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

pub fn read(mut file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    if file.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        file.consume(3);
    }
    let (mut header, mut word) = (HashMap::new(), Vec::new());
    next_word(&mut file, &mut word)?;
    while let Some(key) = KEYS.iter().find(|key| word.eq_ignore_ascii_case(key.as_bytes())) {
        next_word(&mut file, &mut word)?;
        header.insert(*key, number(&word)?);
        next_word(&mut file, &mut word)?;
    }
    let any = |keys: &[&str]| keys.iter().find_map(|key| header.get(key).copied());
    let need = |keys: &[&str]| any(keys).ok_or(format!("its header has no `{}`", keys[0]));
    let size = DVec2::new(need(&["ncols"])?, need(&["nrows"])?);
    let cell = DVec2::new(need(&["cellsize", "dx"])?, need(&["cellsize", "dy"])?);
    let [west, south] = [["xllcorner", "xllcenter"], ["yllcorner", "yllcenter"]]
        .map(|keys| any(&keys).unwrap_or(0.0));
    let placing = Placing {
        corner: DVec2::new(west, south + size.y * cell.y),
        step: cell * DVec2::new(1.0, -1.0),
        source: "its header",
    };
    let metadata =
        Metadata { placing: Some(placing), no_data: any(&["nodata_value"]), ..Metadata::default() };
    let size = size.as_uvec2();
    let mut samples = HeightSamples::new(path, size, metadata, options)?;

    for y in 0..samples.rows().end {
        for at in (0..size.x).map(|x| UVec2::new(x, y)) {
            if word.is_empty() {
                return Err(format!("it is cut short, in row {} of {}", y + 1, size.y).into());
            }
            if samples.wants(at) {
                samples
                    .add(at, number(&word).map_err(|cause| format!("in row {}, {cause}", y + 1))?);
            }
            next_word(&mut file, &mut word)?;
        }
    }
    if samples.rows().end == size.y && number(&word).is_ok() {
        return Err(
            format!("it has more than the {} × {} samples of its header", size.x, size.y).into()
        );
    }
    Ok(samples)
}

/// Leaves `word` empty at the end of the file.
fn next_word(file: &mut Source, word: &mut Vec<u8>) -> Fallible<()> {
    word.clear();
    for byte in file.bytes() {
        match byte? {
            byte if !byte.is_ascii_whitespace() => word.push(byte),
            _ if word.is_empty() => {}
            _ => break,
        }
        if word.len() > LONGEST_WORD {
            return Err("it is no ASCII grid".into());
        }
    }
    Ok(())
}

fn number(word: &[u8]) -> Result<f64, String> {
    let text = String::from_utf8_lossy(word);
    parse_number(&text).ok_or_else(|| format!("{text:?} is no number"))
}
