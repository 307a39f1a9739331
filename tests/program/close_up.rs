//! What is drawn near the ground: shadows, lamps, clear water and night. Most of these paint one
//! quantity magenta in a shader, and count the pixels.

use tempfile::{TempDir, tempdir};

use super::render::{render, share, with_shader};

const STILL_AIR: &str = "--set look.weather.density=0 --set look.exhaust.dust=0";
/// The line of `terrain.wgsl` that marks are put before.
const LAST_LIGHT: &str = "    point.occlusion =";

/// Terrain is magenta wherever `condition` holds, just before it is lit.
fn terrain_marked(condition: &str, edit: impl Fn(String) -> String) -> TempDir {
    let mark = format!("    if {condition} {{ return vec4f(1.0, 0.0, 1.0, 1.0); }}\n{LAST_LIGHT}");
    with_shader("terrain.wgsl", |text| edit(text.replace(LAST_LIGHT, &mark)))
}

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red.min(blue).saturating_sub(green) > 40
}

fn brightness(pixels: &[[u8; 3]]) -> f32 {
    pixels.as_flattened().iter().map(|&level| f32::from(level)).sum::<f32>()
        / (3 * pixels.len()) as f32
}

#[test]
fn multisampling_never_extrapolates_occlusion() {
    // Magenta is bad occlusion that is drawn, and green is any that had to be clamped.
    let clamped = "if abs(in.at_and_openness.w - 0.5) > 0.55 { return vec4f(0.0, 1.0, 0.0, 1.0); }";
    let [cured, uncured] = [true, false].map(|is_cured| {
        let folder = terrain_marked("abs(face.openness - 0.5) > 0.55", |text| match is_cured {
            true => text.replace(LAST_LIGHT, &format!("    {clamped}\n{LAST_LIGHT}")),
            false => (text.replace("perspective, centroid", "perspective, center"))
                .replace("saturate(in.at_and_openness.w)", "in.at_and_openness.w"),
        });
        let view = "--quality high --view site --planet dune --set caves.amount=0";
        render(folder.path(), &format!("{view} {STILL_AIR}"))
    });
    let is_green = |[red, green, blue]: [u8; 3]| green.saturating_sub(red.max(blue)) > 40;
    assert_eq!(share(&cured, is_magenta), 0.0);
    assert!(share(&cured, is_green) < 0.002 && share(&uncured, is_magenta) > 0.1);
}

#[test]
fn the_landers_shadow_falls_away_from_the_sun_with_shadow_maps_and_without() {
    // Only the pad's shade is marked, and only on the side of the lander that is named.
    for quality in ["low", "medium"] {
        let [behind, before] = ["<", ">"].map(|side| {
            let sunward = "dot(at.xz - scene.craft.xz, normalize(scene.sun.xz))";
            let on_pad = "distance(at.xz, scene.craft.xz) < 8.0";
            let condition = format!("point.sun < 0.3 && {on_pad} && {sunward} {side} 0.0");
            // This sun puts the shadow in the gap between the HUD's panels.
            let sun = "--set look.sun.elevation=60 --set look.sun.bearing=340";
            let view = format!("--view touchdown --planet atoll {sun}");
            let folder = terrain_marked(&condition, |text| text);
            share(&render(folder.path(), &format!("--quality {quality} {view}")), is_magenta)
        });
        assert!(behind > 0.001 && before < 0.2 * behind, "{quality}: {behind} {before}");
    }
}

#[test]
fn at_night_the_land_is_dark_but_can_be_seen_and_lamps_light_it() {
    let view =
        |elevation: i32| format!("--quality low --view site --set look.sun.elevation={elevation}");
    let [day, night] =
        [30, -30].map(|sun| brightness(&render(tempdir().unwrap().path(), &view(sun))));
    assert!(night < 0.5 * day && night > 8.0, "{day} {night}");

    let indoors = format!("--quality medium --view interior {STILL_AIR}");
    let lamps_out = with_shader("lamps.wgsl", |text| text.replace(".rgb * share", ".rgb * 0.0"));
    let [lit, unlit] =
        [tempdir().unwrap(), lamps_out].map(|folder| brightness(&render(folder.path(), &indoors)));
    assert!(lit > 1.1 * unlit, "{lit} {unlit}");
}

#[test]
fn the_true_bed_shows_through_water_and_murk_hides_it() {
    let folder = terrain_marked("depth > 1.2", |text| text);
    let [clear, murky] = [0.02, 1.0].map(|murk| {
        let view = format!("--quality medium --view current --set look.water.murk={murk}");
        share(&render(folder.path(), &view), is_magenta)
    });
    assert!(clear > 0.1 && murky < 0.01, "{clear} {murky}");
}
