// A lavafall's sheet: molten ropes, with rafts of crust that tear apart as they speed up.

#import planetfall::{
    falls::{Sheet, Vertex, coverage, ropes, sheet_at, strands},
    lava_glow::{emission, fall_style},
    lighting::{finish, haze_at, sky_light},
    noise::ramp,
    scene::scene,
}

// Places a vertex of the sheet.
@vertex
fn vertex(in: Vertex) -> Sheet {
    return sheet_at(in);
}

// The crust has torn away this many seconds after the lip.
const TEARING_SECONDS = 0.7;

// Shades the sheet, with premultiplied alpha.
@fragment
fn fragment(sheet: Sheet) -> @location(0) vec4f {
    let style = fall_style();
    let width_m = 3.0 / style.frequency.x;
    let per_second = ceil(4.0 * style.frequency.y);
    let thickness = ropes(sheet, 1.6 * width_m) + 0.8 * strands(sheet, width_m, per_second);
    var crust = strands(sheet, 0.5 * width_m, 2.0 * per_second);
#ifdef FINE
    crust += 0.6 * strands(sheet, 0.17 * width_m, 5.0 * per_second);
#endif
    let torn = ramp(-0.4, TEARING_SECONDS, sheet.place.y);
    let crust_left = crust + 0.55 - 0.38 * torn - 0.75 * style.melt;
    let is_crust = ramp(0.0, 0.25, crust_left) * (1.0 - style.smoothness);
    // The sheet is thin toward the banks, where it cools to red.
    let cooling = 0.3 * ramp(3.5, 0.0, sheet.place.z);
    let molten = 0.54 + 0.22 * torn + 0.46 * thickness - 0.35 * crust - cooling;
    let heat = mix(molten, 0.16, is_crust);

    let lit = scene.look.liquid.deep * sky_light(sheet.normal);
    let color = finish(lit, emission(saturate(heat)), haze_at(sheet.at));
    return color * ramp(0.2, 0.6, coverage(sheet, thickness, 0.25 * (1.0 - style.smoothness)));
}
