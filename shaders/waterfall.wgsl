// A waterfall's sheet: glassy where it bends over the lip, and white and frayed below.

#import bevy_pbr::mesh_view_bindings::view
#import planetfall::{
    falls::{Sheet, Vertex, coverage, ropes, sheet_at, strands},
    lighting::{air_color, finish, sky_light},
    noise::ramp,
    scene::scene,
    shadows::{sun_past_skyline, sun_visibility},
    surface::surface_at,
    underwater::{haze_or_murk, scattered_color},
}

// Places a vertex of the sheet.
@vertex
fn vertex(in: Vertex) -> Sheet {
    return sheet_at(in);
}

// Water has turned white this many seconds after the lip.
const WHITENING_SECONDS = 0.9;
const FRAYING = 0.3;
// Shadows on spray are this many times softer than on the ground.
const SHADOW_SPREAD = 4.0;

// Shades the sheet, with premultiplied alpha.
@fragment
fn fragment(sheet: Sheet) -> @location(0) vec4f {
    let surges = strands(sheet, 1.7, 2.0) + 0.7 * strands(sheet, 0.55, 4.0);
    var threads = 0.0;
#ifdef FINE
    threads = 0.6 * strands(sheet, 0.16, 5.0) + 0.4 * strands(sheet, 0.3, 19.0);
#endif
    let thickness = 0.7 * ropes(sheet, 2.3) + 0.6 * surges + 0.6 * threads;
    let whiteness = ramp(0.1, 1.0, sheet.place.y / WHITENING_SECONDS + 0.25 + 0.9 * thickness);

    let view_direction = normalize(sheet.at - view.world_position);
    let normal = faceForward(normalize(sheet.normal), view_direction, sheet.normal);
    let surface = surface_at(sheet.at.xz);
    let baked = sun_past_skyline(surface, max(sheet.at.y - surface.height, 0.0));
    let sun = scene.sun_color * sun_visibility(sheet.at, normal, baked, SHADOW_SPREAD);
    // Spray scatters the sun every way, so it is bright even from behind.
    let light = sun * (0.3 + 0.35 * max(dot(normal, scene.sun), 0.0)) + sky_light(vec3f(0.0, 1.0, 0.0));

    let ray = reflect(view_direction, normal);
    let glass = scattered_color(2.5) * light * 1.3 + 0.18 * air_color(vec3f(ray.x, abs(ray.y), ray.z));
    let thinness = ramp(0.3, -0.6, surges + threads);
    let hollows = mix(vec3f(1.0), 0.22 + 0.3 * scene.look.liquid.shallow, thinness);
    let spray = scene.look.liquid.bright * hollows * (0.42 * light + 0.42 * light.b);
    let color = finish(mix(glass, spray, whiteness), vec3f(0.0), haze_or_murk(sheet.at));
    return color * coverage(sheet, thickness, FRAYING) * 0.92;
}
