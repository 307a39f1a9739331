//! Films the liquid and measures its motion. Each test also turns the cure off, to show that the
//! measure can fail.

use glam::{Mat2, Vec2};
use tempfile::{TempDir, tempdir};

use super::{
    render::{edit_shader, with_shader},
    *,
};

const SIDE: usize = 96;

struct Film {
    /// Brightness, by frame and pixel.
    frames: Vec<Vec<f32>>,
    report: Value,
}

fn film(folder: &TempDir, arguments: &str) -> Film {
    let shot = format!(
        "shot --size 1400 --quality low --resolution {SIDE}x{SIDE} --out film.png {arguments}"
    );
    let report = reports(folder.path(), &shot).remove(0);
    let read = |file: &Value| {
        let samples = read_png(&folder.path().join(file.as_str().unwrap())).2;
        samples
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, _]| f32::from(red).midpoint(green.into()))
            .collect()
    };
    Film { frames: report["files"].as_array().unwrap().iter().map(read).collect(), report }
}

fn without(file: &str, cure: &str, instead: &str) -> TempDir {
    with_shader(file, |text| text.replace(cure, instead))
}

/// The central half of the picture.
fn middle() -> impl Iterator<Item = usize> + Clone {
    let half = SIDE / 4..3 * SIDE / 4;
    half.clone().flat_map(move |row| half.clone().map(move |column| row * SIDE + column))
}

fn mean(values: impl Iterator<Item = f32> + Clone) -> f32 {
    values.clone().sum::<f32>() / values.count() as f32
}

fn range(values: impl Iterator<Item = f32> + Clone) -> f32 {
    values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
}

impl Film {
    fn change(&self, step: usize, pixel: usize) -> f32 {
        self.frames[step + 1][pixel] - self.frames[step][pixel]
    }

    fn steps(&self) -> std::ops::Range<usize> {
        0..self.frames.len() - 1
    }

    /// How far a pixel's sharpest change stands above the changes beside it, in levels of 255.
    fn pop(&self) -> f32 {
        mean(middle().map(|pixel| {
            let changes: Vec<_> = self.steps().map(|step| self.change(step, pixel).abs()).collect();
            changes
                .array_windows()
                .map(|[before, now, after]| now - before.max(*after))
                .fold(0.0, f32::max)
        }))
    }

    /// The shift to the right and down that best explains the changes, by least squares.
    fn motion(&self) -> Vec2 {
        let (mut weights, mut sum) = (Mat2::ZERO, Vec2::ZERO);
        for (step, pixel) in self.steps().flat_map(|step| middle().map(move |pixel| (step, pixel)))
        {
            let frame = &self.frames[step];
            let slope =
                Vec2::from([1, SIDE].map(|next| (frame[pixel + next] - frame[pixel - next]) / 2.0));
            weights += Mat2::from_cols(slope * slope.x, slope * slope.y);
            sum -= slope * self.change(step, pixel);
        }
        weights.inverse() * sum
    }

    /// 1 if every pixel brightens and dims together, and near 0 if each keeps its own time.
    fn unison(&self) -> f32 {
        let whole = range(self.frames.iter().map(|frame| mean(middle().map(|pixel| frame[pixel]))));
        whole / mean(middle().map(|pixel| range(self.frames.iter().map(|frame| frame[pixel]))))
    }

    /// The largest change of the whole picture, as a multiple of the first.
    fn jolt(&self) -> f32 {
        let size = |step| mean(middle().map(|pixel| self.change(step, pixel).abs()));
        self.steps().map(size).fold(0.0, f32::max) / size(0)
    }
}

#[test]
fn the_second_phase_hides_the_pop_of_the_first() {
    let cycle = "--view current --frames 125 --fps 60";
    let [both, one] = ["off", "single-phase"]
        .map(|view| film(&tempdir().unwrap(), &format!("{cycle} --debug-view {view}")).pop());
    assert!(both < 3.0 && one > 6.0, "{both} {one}");
}

#[test]
fn water_and_lava_move_the_way_of_the_current() {
    let degrees_off = |folder: TempDir, planet: &str| {
        let film = film(&folder, &format!("--planet {planet} --view current --frames 30 --fps 60"));
        let flow =
            Vec2::from([0, 1].map(|axis| film.report["flow"][axis].as_f64().unwrap() as f32));
        film.motion().angle_to(flow).to_degrees().abs()
    };
    let [water, lava] = ["verdant", "cinder"].map(|planet| degrees_off(tempdir().unwrap(), planet));
    let reversed = degrees_off(without("flow.wgsl", "uv - bounded", "uv + bounded"), "verdant");
    assert!(water < 20.0 && lava < 20.0 && reversed > 120.0, "{water} {lava} {reversed}");
}

#[test]
fn waterfalls_go_down() {
    let sinking = |folder: TempDir| {
        // Level water also runs down the picture, toward the camera, so it is painted black.
        edit_shader(folder.path(), "water.wgsl", |text| {
            text.replace("or_debug_view(color,", "or_debug_view(vec4f(0.0, 0.0, 0.0, 1.0),")
        });
        edit_shader(folder.path(), "props.wgsl", |text| text.replace("scene.time", "0.0"));
        let still =
            "--set look.weather.spray=0 --set look.weather.density=0 --set look.life.birds=0";
        film(&folder, &format!("--view waterfall --frames 12 --fps 30 {still}")).motion().y
    };
    let down = sinking(tempdir().unwrap());
    let up = sinking(without("falls.wgsl", "time - sheet.place.y", "time + sheet.place.y"));
    assert!(down > 0.002 && up < -0.002, "{down} {up}");
}

#[test]
fn the_surface_does_not_pulse_as_one() {
    let cycle =
        "--view current --frames 16 --fps 8 --debug-view weights --set look.liquid.scale=0.5";
    let offset = film(&tempdir().unwrap(), cycle).unison();
    let in_step =
        film(&without("flow.wgsl", "PHASE_SPREAD * noise", "0.0 * noise"), cycle).unison();
    assert!(offset < 0.5 && in_step > 0.95, "{offset} {in_step}");
}

#[test]
fn nothing_jumps_when_a_clock_wraps() {
    // The count of cycles wraps after 256 of them, and the time of day after an hour.
    for (wrap, uncured) in [
        (256.0 * 1.7, without("flow.wgsl", " & vec2i(255)", "")),
        (
            3600.0,
            without("liquid.wgsl", "scene.flow_cycles", "scene.time / scene.look.liquid.cycle"),
        ),
    ] {
        let across = format!(
            "--view current --frames 8 --fps 60 --set look.liquid.cycle=1.7 --time {}",
            wrap - 0.06
        );
        let [cured, uncured] =
            [tempdir().unwrap(), uncured].map(|folder| film(&folder, &across).jolt());
        assert!(cured < 1.5 && uncured > 3.0, "at {wrap} s: {cured} {uncured}");
    }
}
