//! The real renderer, offscreen. With no GPU it runs on lavapipe.

use std::{collections::HashSet, fs};

use tempfile::tempdir;

use super::*;

const SMALL: &str = "shot --size 700 --resolution 192x108 --out out.png";

pub fn render(folder: &Path, arguments: &str) -> Vec<[u8; 3]> {
    reports(folder, &format!("{SMALL} {arguments}"));
    let (width, height, samples) = read_png(&folder.join("out.png"));
    assert_eq!((width, height), (192, 108));
    samples.as_chunks().0.to_vec()
}

fn colours(pixels: &[[u8; 3]]) -> usize {
    pixels.iter().collect::<HashSet<_>>().len()
}

pub fn share(pixels: &[[u8; 3]], matches: impl Fn([u8; 3]) -> bool) -> f32 {
    pixels.iter().filter(|&&pixel| matches(pixel)).count() as f32 / pixels.len() as f32
}

pub fn with_shader(name: &str, edit: impl Fn(String) -> String) -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    edit_shader(folder.path(), name, edit);
    folder
}

pub fn edit_shader(folder: &Path, name: &str, edit: impl Fn(String) -> String) {
    let original =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders").join(name))
            .unwrap();
    fs::create_dir_all(folder.join("shaders")).unwrap();
    assert_ne!(edit(original.clone()), original);
    fs::write(folder.join("shaders").join(name), edit(original)).unwrap();
}

#[test]
fn every_shader_draws_at_every_quality() {
    let folder = tempdir().unwrap();
    for quality in ["low", "medium", "high"] {
        let picture =
            |arguments| render(folder.path(), &format!("--quality {quality} {arguments}"));
        let (water, lava) = (picture("--view river"), picture("--view river --planet cinder"));
        assert!(
            colours(&water) > 2000
                && share(&water, |[red, green, blue]| green > red.max(blue)) > 0.2
        );
        assert!(
            colours(&lava) > 1000 && share(&lava, |[red, _, blue]| red > 200 && blue < 90) > 0.001
        );
        assert!(colours(&picture("--view hyperspace")) > 2000);
    }
}

#[test]
fn a_scaled_scene_has_fewer_pixels_and_the_interface_over_it_stays_sharp() {
    // In place of hyperspace: red if the scene is 384 pixels wide, and blue if it is 96.
    let by_width = "
        #import bevy_pbr::mesh_view_bindings::view
        @vertex
        fn vertex(@location(0) corner: vec3f) -> @builtin(position) vec4f {
            return vec4f(corner.xy, 1.0, 1.0);
        }
        @fragment
        fn fragment() -> @location(0) vec4f {
            return vec4f(f32(view.viewport.z == 384.0), 0.0, f32(view.viewport.z == 96.0), 1.0);
        }";
    let folder = with_shader("transit.wgsl", |_| by_width.into());
    let [full, scaled] = [1.0, 0.25].map(|scale| {
        let shot = "shot --size 256 --resolution 384x216 --out out.png --quality low";
        reports(folder.path(), &format!("{shot} --view hyperspace --render-scale {scale}"));
        read_png(&folder.path().join("out.png")).2.as_chunks::<3>().0.to_vec()
    });
    assert!(share(&full, |pixel| pixel == [255, 0, 0]) > 0.5);
    assert!(share(&scaled, |pixel| pixel == [0, 0, 255]) > 0.5);
    // Only the interface has any green, and it has the same in both, pixel for pixel.
    assert!(share(&full, |[_, green, _]| green > 120) > 0.002);
    let differing = full.iter().zip(&scaled).filter(|(a, b)| a[1].abs_diff(b[1]) > 8).count();
    assert_eq!(differing, 0);
}

#[test]
fn a_shader_folder_from_the_first_release_draws_with_its_edits_and_is_not_touched() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/5d9a64d/shaders");
    let folder = tempdir().unwrap();
    let shaders = folder.path().join("shaders");
    fs::create_dir(&shaders).unwrap();
    // Each edit paints in a colour of its own. The terrain's also needs the kinds' old numbers, the
    // scene's fields, and a function that the user has added to `lighting.wgsl`.
    let edits = [
        ("sky.wgsl", "tone_map(color) * dither + sun", "vec3f(1.0, 0.0, 1.0)"),
        (
            "craft.wgsl",
            "select(tone_map(color), 3.0 * hull.skin.rgb, finish == 3u)",
            "vec3f(0.0, 1.0, 1.0)",
        ),
        (
            "lighting.wgsl",
            "fn tone_map(",
            "fn mine() -> f32 { return f32(scene.reach == 11000.0); }\nfn tone_map(",
        ),
        ("lighting.wgsl", "tone_map(mix(lit, haze.rgb, haze.a))", "vec3f(0.0, 0.0, 1.0)"),
        (
            "terrain.wgsl",
            "    return finish(",
            "    if kind == LUSH_GRASS { return vec4f(planetfall::lighting::mine(), 1.0, 0.0, 1.0); }\n    return finish(",
        ),
        // These two no longer match the game, as will be so for any folder once the game moves on.
        ("scene.wgsl", "struct Scene {", "struct Scene {\n    outdated: vec4f,"),
        ("voxel.wgsl", "bits >> 27u", "bits >> 29u"),
    ];
    let files: Vec<_> = (fs::read_dir(released).unwrap().map(|entry| entry.unwrap()))
        .map(|entry| {
            let mut text = fs::read_to_string(entry.path()).unwrap();
            for (_, from, to) in edits.iter().filter(|(file, ..)| entry.file_name() == *file) {
                assert!(text.contains(from), "{from}");
                text = text.replace(from, to);
            }
            (shaders.join(entry.file_name()), text)
        })
        .collect();
    files.iter().for_each(|(path, text)| fs::write(path, text).unwrap());

    let picture = render(folder.path(), "--quality low --view touchdown");
    let [sky, craft, lighting, terrain] =
        [[255, 0, 255], [0, 255, 255], [0, 0, 255], [255, 255, 0]]
            .map(|color| share(&picture, |pixel| pixel == color));
    assert!(
        sky > 0.005 && craft > 0.005 && lighting > 0.05 && terrain > 0.02,
        "{sky} {craft} {lighting} {terrain}"
    );
    assert!(files.iter().all(|(path, text)| fs::read_to_string(path).unwrap() == *text));
    assert_eq!(fs::read_dir(shaders).unwrap().count(), files.len());
}

#[test]
fn a_shader_in_the_folder_replaces_the_built_in_one() {
    let paint =
        |text: String| text.replace("tone_map(color) * dither + sun", "vec3f(1.0, 0.0, 1.0)");
    let folder =
        with_shader("sky.wgsl", |text| format!("\u{feff}{}", paint(text).replace('\n', "\r\n")));
    assert!(
        share(&render(folder.path(), "--quality low --view vista"), |pixel| pixel == [255, 0, 255])
            > 0.05
    );
}

#[test]
fn a_shader_or_pipeline_error_fails_the_shot() {
    for (file, from, to, message) in [
        ("craft.wgsl", "let finish =", "let finish = =", "shaders/craft.wgsl:"),
        ("craft.wgsl", "#import planetfall::", "#import planetfell::", "no module `planetfell::"),
        ("surface.wgsl", "@binding(3)", "@binding(9)", "binding"),
    ] {
        let folder = with_shader(file, |text| text.replace(from, to));
        assert_fails(
            &mut planetfall(folder.path(), &format!("{SMALL} --quality low --view menu")),
            2,
            message,
        );
        assert!(!folder.path().join("out.png").exists());
    }
}

#[test]
fn a_view_with_no_subject_says_so() {
    let folder = tempdir().unwrap();
    assert_fails(
        &mut planetfall(folder.path(), &format!("{SMALL} --planet dune --view river")),
        2,
        "has no river",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_or_adapter_is_explained() {
    let folder = tempdir().unwrap();
    assert_fails(&mut planetfall(folder.path(), ""), 1, "`planetfall fly`");
    let mut shot = planetfall(folder.path(), &format!("{SMALL} --view menu"));
    assert_fails(shot.env("WGPU_BACKEND", "metal"), 1, "mesa-vulkan-drivers");
}

/// A shader that branches on the uniform makes lavapipe leak megabytes a frame; see `per_pixel`.
#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_frames_drawn() {
    use std::{process::Stdio, thread, time::Duration};

    for view in ["entry", "touchdown", "crater --planet cinder"] {
        let folder = tempdir().unwrap();
        // Too brief for anything new to come into view, and be compiled.
        let film = format!("{SMALL} --quality low --frames 70 --fps 1000 --view {view}");
        let mut game = planetfall(folder.path(), &film).stdout(Stdio::null()).spawn().unwrap();
        // Within each frame, lavapipe takes about 40 MiB and gives it back. So one reading says little,
        // and the peaks of two runs of ten frames are compared.
        let mut peak_until = |frame: &str| {
            let mut peak = 0;
            while !folder.path().join(frame).exists() {
                assert!(game.try_wait().unwrap().is_none());
                let status = fs::read_to_string(format!("/proc/{}/status", game.id())).unwrap();
                let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
                peak = peak.max(line.trim_end_matches("kB").trim().parse::<u32>().unwrap() / 1024);
                thread::sleep(Duration::from_millis(1));
            }
            peak
        };
        let [_, early, _, late] =
            [5, 15, 55, 65].map(|frame| peak_until(&format!("out-{frame:04}.png")));
        assert!(game.wait().unwrap().success());
        assert!(0 < late && late < early + 40, "{view}: {early} MiB, then {late}");
    }
}

#[test]
fn a_gif_of_a_planets_own_shader_moves_and_a_missing_texture_is_an_error_at_its_declaration() {
    let folder = tempdir().unwrap();
    let acid = "shot --view river --size 700 --quality low --resolution 96x54 --out out.gif \
                --set look.shaders.liquid=example_acid";
    let mut command = planetfall(
        folder.path(),
        &format!("{acid} --frames 8 --fps 10 --set look.user.glow=false"),
    );
    let output = command.output().unwrap();
    assert!(
        output.status.success() && stderr(&output).contains("did you mean `glows`?"),
        "{}",
        stderr(&output)
    );
    let gif = gif::Decoder::new(fs::File::open(folder.path().join("out.gif")).unwrap()).unwrap();
    let frames: HashSet<_> = gif.into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert_eq!(frames.len(), 8);

    let missing = "shaders/example_acid.wgsl:9:1: cannot use assets/textures/bubles.png";
    assert_fails(
        &mut planetfall(folder.path(), &format!("{acid} --set look.user.scum=bubles.png")),
        2,
        missing,
    );
    assert_fails(
        &mut planetfall(folder.path(), &format!("{acid} --frames 9 --fps 60")),
        2,
        "at most 50",
    );
}

#[test]
fn the_scanner_is_as_sharp_at_any_render_scale() {
    let folder = tempdir().unwrap();
    let [full, half] = [1.0, 0.5].map(|scale| {
        render(folder.path(), &format!("--view survey --quality low --render-scale {scale}"))
    });
    assert!(colours(&full) > 500 && full == half);
}
