use std::fs::{self, File};

use serde_json::json;
use tempfile::tempdir;
use tiff::{
    decoder::{Decoder, DecodingResult},
    encoder::{TiffEncoder, colortype::Gray32Float},
};

use super::*;

pub fn read_floats(path: &Path) -> Vec<f32> {
    match Decoder::new(File::open(path).unwrap()).unwrap().read_image().unwrap() {
        DecodingResult::F32(samples) => samples,
        _ => panic!("not floats"),
    }
}

fn write_floats(path: &Path, width: u32, samples: &[f32]) {
    let mut encoder = TiffEncoder::new(File::create(path).unwrap()).unwrap();
    encoder.write_image::<Gray32Float>(width, samples.len() as u32 / width, samples).unwrap();
}

#[test]
fn the_report_describes_the_world_and_no_file_is_written() {
    let folder = tempdir().unwrap();
    let report =
        &reports(folder.path(), "generate --planet Cinder --size 1000 --seed 18446744073709551615")
            [0];
    assert_eq!([&report["planet"], &report["seed"]], [&json!("cinder"), &json!(u64::MAX)]);
    assert_eq!([&report["size"], &report["grid"]], [&json!([1000, 1000]), &json!([250, 250])]);
    assert_eq!([&report["rivers"], &report["sites"][2]["kind"]], [&json!(8), &json!("lair")]);
    assert_eq!(report["stages"][4]["name"], "drainage");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_region_is_that_part_of_the_whole_layer() {
    let folder = tempdir().unwrap();
    let at = |file: &str| folder.path().join(file);
    reports(folder.path(), "generate --size 300 --out all --layers ground,tiles,map,flow,liquid");
    reports(
        folder.path(),
        "generate --size 300 --out part --layers ground,tiles --region 100,140,150,3",
    );
    let (all, tiles) = (read_floats(&at("all/ground.tif")), read_png(&at("all/tiles.png")).2);
    let rows = || (140..143).flat_map(|row| row * 300 + 100..row * 300 + 250);
    assert!(read_floats(&at("part/ground.tif")).into_iter().eq(rows().map(|index| all[index])));
    assert!(read_png(&at("part/tiles.png")).2.into_iter().eq(rows().map(|index| tiles[index])));
    assert_eq!(read_png(&at("all/map.png")).0, 300);
    assert_eq!(fs::read_dir(at("all")).unwrap().count(), 6);
}

#[test]
fn a_heightmap_reaches_drainage_untouched_and_can_be_finished() {
    let folder = tempdir().unwrap();
    let samples: Vec<f32> =
        (0..60 * 40_u16).map(|index| (f32::from(index) * 0.37).sin() * 9.0).collect();
    write_floats(&folder.path().join("in.TIF"), 60, &samples);
    let given = "generate --planet atoll --heightmap in.TIF --cell-size 5 --height-scale 2";
    let report = &reports(folder.path(), &format!("{given} --out out --layers height,map"))[0];
    assert_eq!(
        (&report["size"], &report["heightmap"]["cell_m"]),
        (&json!([300, 200]), &json!(5.0))
    );
    assert!(
        read_floats(&folder.path().join("out/height.tif"))
            .into_iter()
            .eq(samples.iter().map(|height| height * 2.0))
    );
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.toml"), "\r\n[rivers]\r\ncount = -1\r\n").unwrap();
    write_floats(&folder.path().join("holes.tif"), 40, &[f32::NAN; 1600]);
    for (arguments, message) in [
        ("--planet bad.toml", "bad.toml:3: `rivers.count` must be a whole number from 0 to 1000"),
        ("--planet missing.toml", "cannot read missing.toml"),
        ("--planet mars", "atoll, cinder, dune, rime, verdant"),
        ("--set river.count=1", "did you mean `rivers`?"),
        ("--size 127", "128..=65536"),
        ("--size 128 --out x --region 100,0,29,1", "does not fit in 128 × 128"),
        ("--until relief --out x", "needs the stage `trees`"),
        ("--out x --layers glb", "at most 2048 m a side"),
        ("--heightmap bad.toml", "must end in .png"),
        ("--heightmap holes.tif", "1600 samples have no data"),
        ("--data nowhere", "no such folder"),
    ] {
        assert_fails(&mut planetfall(folder.path(), &format!("generate {arguments}")), 2, message);
    }
    assert_fails(
        &mut planetfall(folder.path(), "generate --size 65536 --repeat 1000 --out bad.toml/x"),
        1,
        "cannot write",
    );
}

#[test]
fn the_trace_and_the_json_give_the_same_stages_and_those_make_up_the_total() {
    let folder = tempdir().unwrap();
    let report = reports(folder.path(), "generate --threads 2 --trace trace.json").remove(0);
    let trace: Value =
        serde_json::from_slice(&fs::read(folder.path().join("trace.json")).unwrap()).unwrap();
    let (events, stages) =
        (trace["traceEvents"].as_array().unwrap(), report["stages"].as_array().unwrap());
    let traced: Vec<_> = events.iter().filter(|event| event["cat"] == "stage").collect();
    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!((traced.len(), stages.len()), (13, 13));
    for (event, stage) in traced.iter().zip(stages) {
        assert_eq!(event["name"], stage["name"]);
        assert!((number(&event["dur"]) / 1000.0 - number(&stage["ms"])).abs() < 0.002);
    }
    let share =
        stages.iter().map(|stage| number(&stage["ms"])).sum::<f64>() / number(&report["total_ms"]);
    assert!((0.95..=1.0).contains(&share), "{share}");
    assert_eq!(stages[0]["bytes"], 4 << 20);
    assert_eq!(traced[0]["args"]["bytes"], 4 << 20);
    assert_eq!(trace["otherData"]["planet"], report["planet"]);
    assert_eq!(trace["otherData"]["seed"], report["seed"].to_string());
    assert_eq!(events.iter().filter(|event| event["name"] == "thread_name").count(), 2);
}

#[test]
fn unpacked_files_are_used_and_never_overwritten() {
    let folder = tempdir().unwrap();
    let unpack = || planetfall(folder.path(), "unpack mine").output().unwrap();
    assert!(unpack().status.success());
    let [planet, shader] = ["assets/planets/dune.toml", "shaders/sky.wgsl"]
        .map(|file| folder.path().join("mine").join(file));
    fs::write(&planet, "gravity = 1").unwrap();
    fs::remove_file(&shader).unwrap();
    let again = unpack();
    assert!(again.status.success() && stderr(&again).contains("dune.toml is already there"));
    assert_eq!(fs::read_to_string(shader).unwrap(), include_str!("../../shaders/sky.wgsl"));
    assert_fails(
        &mut planetfall(folder.path(), "generate --planet dune --data mine"),
        2,
        "unknown key `gravity`",
    );
}

#[test]
fn under_scripts_play_the_data_folder_is_the_checkout_unless_another_is_given_or_at_hand() {
    let [checkout, elsewhere] = [(); 2].map(|()| tempdir().unwrap());
    fs::create_dir_all(checkout.path().join("assets/planets")).unwrap();
    fs::write(checkout.path().join("assets/planets/mine.toml"), "").unwrap();
    let finds_mine = |flags: &str| {
        let arguments = format!("generate --size 128 --planet mine {flags}");
        let mut command = planetfall(elsewhere.path(), &arguments);
        let output = command.env("PLANETFALL_CHECKOUT", checkout.path()).output().unwrap();
        assert!(output.status.success() || stderr(&output).contains("there is no planet `mine`"));
        output.status.success()
    };
    assert!(finds_mine("") && !finds_mine("--data ."));
    for own in ["shaders", "assets/planets"].map(|folder| elsewhere.path().join(folder)) {
        fs::create_dir_all(&own).unwrap();
        assert!(!finds_mine(""), "{own:?}");
        fs::remove_dir(own).unwrap();
    }
}

#[test]
fn exported_ground_comes_back_within_one_step() {
    let folder = tempdir().unwrap();
    reports(
        folder.path(),
        "generate --size 400 --out out --layers png16,r16,ground --region 10,20,300,300",
    );
    assert_fails(
        &mut planetfall(folder.path(), "generate --size 400 --out out --layers r16"),
        1,
        "the ground.png of another export",
    );
    let info: Value =
        serde_json::from_slice(&fs::read(folder.path().join("out/ground.json")).unwrap()).unwrap();
    let [min, max] = ["min", "max"].map(|key| info[key].as_f64().unwrap() as f32);
    let (step, raw) =
        ((max - min) / 65_535.0, fs::read(folder.path().join("out/ground.r16")).unwrap());
    let exported: Vec<_> = raw
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| min + step * f32::from(u16::from_le_bytes(bytes)))
        .collect();
    let voxels = read_floats(&folder.path().join("out/ground.tif"));
    let near =
        exported.iter().zip(&voxels).filter(|&(smooth, voxel)| (smooth - voxel).abs() <= 0.51);
    assert!(
        near.count() > 85_000
            && exported.iter().filter(|height| height.fract().abs() > 0.1).count() > 60_000
    );
    for file in ["ground.png", "ground.r16"] {
        let again = reports(
            folder.path(),
            &format!("generate --planet rime --heightmap out/{file} --out back --layers height"),
        );
        let heights = read_floats(&folder.path().join("back/height.tif"));
        assert_eq!((&again[0]["size"], heights.len()), (&json!([300, 300]), exported.len()));
        assert!(heights.iter().zip(&exported).all(|(back, out)| (back - out).abs() <= step));
    }
}

#[test]
fn survey_writes_320_by_200_pixels_in_at_most_32_colours() {
    let folder = tempdir().unwrap();
    assert!(
        planetfall(folder.path(), "survey --size 900 --out a.png")
            .output()
            .unwrap()
            .status
            .success()
    );
    let (width, height, indices) = read_png(&folder.path().join("a.png"));
    let used: std::collections::BTreeSet<_> = indices.into_iter().collect();
    assert!((width, height) == (320, 200) && used.len() > 20 && used.last() < Some(&32));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_plain_error_and_a_closed_pipe_a_quiet_end() {
    let folder = tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = planetfall(folder.path(), "generate --size 128").stdout(writer).output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
    let full = File::create("/dev/full").unwrap();
    assert_fails(planetfall(folder.path(), "generate --size 128").stdout(full), 1, "cannot print");
    // A limit on the size of files fails a write part-way, as a full disk does.
    let script =
        "trap '' XFSZ; ulimit -f 20; exec \"$0\" generate --size 400 --out out --layers r16";
    let mut limited = Command::new("sh");
    assert_fails(
        limited.args(["-c", script, env!("CARGO_BIN_EXE_planetfall")]).current_dir(folder.path()),
        1,
        "cannot write",
    );
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_the_limits_is_refused_within_a_gibibyte() {
    let folder = tempdir().unwrap();
    for (name, bytes) in [("huge.r16", 2 * 20_000 * 20_000), ("huge.toml", 1 << 33)] {
        File::create(folder.path().join(name)).unwrap().set_len(bytes).unwrap();
    }
    let mut header =
        png::Encoder::new(File::create(folder.path().join("huge.png")).unwrap(), 60_000, 60_000)
            .write_header()
            .unwrap();
    header.write_chunk(png::chunk::IDAT, &[0x78, 1]).unwrap();
    drop(header);
    for (arguments, message) in [
        ("--heightmap huge.r16", "16384 a side"),
        ("--heightmap huge.png", "16384 a side"),
        ("--planet huge.toml", "1 MiB"),
        ("--size 65537", "65536"),
    ] {
        let script = format!("ulimit -v 1048576; exec \"$0\" generate {arguments}");
        assert_fails(
            Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_planetfall")])
                .current_dir(folder.path()),
            2,
            message,
        );
    }
}

#[test]
fn repeats_give_medians_and_a_baseline_tells_a_real_change_from_too_few_runs() {
    let folder = tempdir().unwrap();
    let mut before = reports(folder.path(), "generate --size 300 --repeat 5").remove(0);
    assert_eq!(before["total_runs_ms"][2], before["total_ms"]);
    assert_eq!(before["stages"][0]["runs_ms"].as_array().unwrap().len(), 5);

    // An hour for each run, which no machine's noise can reach.
    before["total_runs_ms"] = serde_json::json!([3.6e6, 3.6e6, 3.6e6, 3.6e6, 3.6e6]);
    fs::write(folder.path().join("slow.json"), format!("\u{feff}{before}\r\n")).unwrap();
    fs::write(folder.path().join("old.json"), r#"{"total_ms":3.6e6,"stages":[]}"#).unwrap();
    for (arguments, is_noise) in [
        ("5 --baseline slow.json", false),
        ("4 --baseline slow.json", true),
        ("5 --baseline old.json", true),
    ] {
        let after =
            reports(folder.path(), &format!("generate --size 300 --repeat {arguments}")).remove(0);
        assert_eq!(after["total_change"]["is_noise"], is_noise, "{arguments}");
        assert!(after["total_change"]["share"].as_f64().unwrap() < -0.9);
    }
    fs::write(folder.path().join("table.txt"), "stage ms").unwrap();
    assert_fails(
        &mut planetfall(folder.path(), "generate --baseline table.txt"),
        2,
        "generate --json",
    );
}
