// What water does to light: it absorbs it, focuses it on the bed, and hides what is far off.
#define_import_path planetfall::underwater

#import bevy_pbr::mesh_view_bindings::view
#import planetfall::{
    lighting::{haze_at, sky_light},
    noise::{noise, ramp},
    scene::scene,
}

const TAU = 6.2831853;
// The surface is drawn this many metres below the top of its voxels.
const SINK = 0.2;

// The share of each colour that is left after this many metres of water. What the water's shallow
// colour lacks goes first.
fn transmittance(metres: f32) -> vec3f {
    let tint = scene.look.liquid.shallow;
    let lack = 1.0 - tint / max(max(tint.r, tint.g), max(tint.b, 1e-3));
    return exp(-metres * scene.look.water.murk * (0.6 + 3.0 * lack));
}

// The share of daylight that gets down to this depth.
fn light_at_depth(depth: f32) -> vec3f {
    return transmittance(0.5 * depth);
}

// The albedo of the water itself, over a path this long: turquoise at first, and then deep.
fn scattered_color(metres: f32) -> vec3f {
    let deepness = 1.0 - exp(-1.6 * metres * scene.look.water.murk);
    return 0.6 * mix(scene.look.liquid.shallow, scene.look.liquid.deep, saturate(1.1 * deepness));
}

// The size of the net's meshes, and the seconds in which it comes round again.
const CAUSTIC_SIZE_M = 0.8;
const CAUSTIC_PERIOD_SECONDS = 9.0;

// What the ripples multiply the sun by on a bed: a moving net of bright lines.
fn caustics(at: vec3f, depth: f32) -> f32 {
    let turn = TAU * fract(scene.time / CAUSTIC_PERIOD_SECONDS);
    let sway = vec2f(cos(turn), sin(turn));
    let uv = (at.xz + 0.4 * at.y) / CAUSTIC_SIZE_M;
    let fold = noise(uv + sway) + noise(1.3 * uv.yx - sway + 7.0);
    let net = ramp(0.16, 0.0, abs(fold)) - 0.22;
    let nearness = ramp(110.0, 40.0, distance(at, view.world_position));
    return 1.0 + 4.0 * scene.look.water.caustics * net * ramp(0.1, 0.8, depth) * nearness;
}

// 1 while the camera is under the surface as it is drawn.
fn is_submerged() -> f32 {
    return step(SINK, scene.camera_depth);
}

// What lies between the camera and `at`, for `finish`: haze in the air, or murk under the surface.
fn haze_or_murk(at: vec3f) -> vec4f {
    let away = distance(at, view.world_position);
    let thickness = 0.55 * away * scene.look.water.murk;
#ifdef FINE
    let daylight = scene.sun_color * 0.4 * scene.sun.y + sky_light(vec3f(0.0, 1.0, 0.0));
    // The water is paler toward the surface.
    let rise = (at.y - view.world_position.y) / (away + 1e-3);
    let color = scattered_color(scene.camera_depth + 5.0 - 5.0 * rise) * daylight;
    let murk = vec4f(color, 1.0 - exp(-thickness));
#else
    let color = 0.25 * scene.look.liquid.shallow * scene.look.sky.horizon;
    let murk = vec4f(color, saturate(0.6 * thickness));
#endif
    return mix(haze_at(at), murk, is_submerged());
}
