//! Opens the files in `tests/released/`, which are as a release wrote them.

use std::{fs, path::PathBuf};

use serde_json::json;
use tempfile::tempdir;

use super::{generate::read_floats, *};

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/5d9a64d").join(path)
}

/// That each value is also read is tested in `src/planet/catalogue.rs`.
#[test]
fn each_released_planet_file_generates_a_world_of_its_own_with_no_warning() {
    let mut hashes = std::collections::BTreeSet::new();
    for name in ["acid swamp", "atoll", "cinder", "dune", "rime", "verdant"] {
        let output = planetfall(&released("planets"), "generate --size 512 --json --planet")
            .arg(format!("{name}.toml"))
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{}", stderr(&output));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["planet"], name);
        assert!(report["sites"].as_array().unwrap().len() >= 3, "{name}");
        assert!(hashes.insert(report["hash"].to_string()), "{name}");
    }
}

#[test]
fn released_ground_imports_at_the_size_and_heights_that_its_json_gives() {
    let info: Value =
        serde_json::from_slice(&fs::read(released("ground/ground.json")).unwrap()).unwrap();
    let [min, max] = ["min", "max"].map(|key| info[key].as_f64().unwrap() as f32);
    let step = (max - min) / 65_535.0;
    let samples = fs::read(released("ground/ground.r16")).unwrap();
    let height = |&bytes| min + step * f32::from(u16::from_le_bytes(bytes));
    let expected: Vec<_> = samples.as_chunks().0.iter().map(height).collect();
    for file in ["ground.png", "ground.r16"] {
        let folder = tempdir().unwrap();
        for name in [file, "ground.json"] {
            fs::copy(released("ground").join(name), folder.path().join(name)).unwrap();
        }
        let arguments = format!("generate --heightmap {file} --out out --layers height");
        assert_eq!(reports(folder.path(), &arguments)[0]["size"], json!([128, 128]));
        let heights = read_floats(&folder.path().join("out/height.tif"));
        assert_eq!(heights.len(), expected.len());
        assert!(
            heights.iter().zip(&expected).all(|(read, written)| (read - written).abs() <= step)
        );
    }
}
