// Where the clouds are. The layer, the sky and the shadows on the land all read this one pattern,
// so each shadow lies under its own cloud.
#define_import_path planetfall::clouds

#import planetfall::{noise::{next_octave, noise, ramp}, scene::scene}

// The width of a cloud, at a `cloud_size` of 1.
const CLOUD_SIZE_M = 760.0;
// From the layer's base to the tops of its tallest clouds.
const CLOUD_LAYER_DEPTH_M: f32 = 480.0;
// The height above the base at which clouds are widest.
const CLOUD_WAIST_M: f32 = 120.0;
// The radii of the cloud that a flight begins in, and of the gap that lets the sun onto its site.
const BANK_RADIUS_M = 330.0;
const GAP_RADIUS_M = 650.0;

// The share of the sky that is under cloud. There is none without air.
fn cloudiness() -> f32 {
    return scene.look.sky.clouds * f32(scene.air > 0.0);
}

// A world x and z in clouds' widths, carried along by the wind.
fn cloud_uv(at: vec2f) -> vec2f {
    return (at - scene.cloud_drift) / (CLOUD_SIZE_M * scene.look.sky.cloud_size) + scene.seed;
}

// 1 at no offset, falling smoothly to 0 at `radius`.
fn mound(offset: vec2f, radius: f32) -> f32 {
    let inside = saturate(1.0 - dot(offset, offset) / (radius * radius));
    return inside * inside;
}

// How much cloud stands over a world x and z: negative in clear air, 0 at a cloud's edge, and about
// 0.5 in the heart of a large one.
fn cloud_cover(at: vec2f) -> f32 {
    let uv = cloud_uv(at);
    let pattern = noise(uv) + 0.5 * noise(next_octave(uv));
    let cover = pattern - 0.45 + 0.75 * cloudiness();
    let banked = mix(cover, 0.3, mound(at - scene.cloud_bank, BANK_RADIUS_M));
    let opened = banked - 0.6 * mound(at - scene.cloud_gap, GAP_RADIUS_M);
    return opened - saturate(1.0 - 12.0 * cloudiness());
}

// Shadows are cast as if the sun stood no lower than this sine, so that they stay within reach.
const LOWEST_SUN = 0.1;

// The share of the sun that gets past the clouds, to a position in the world.
fn sun_past_cloud_layer(at: vec3f) -> f32 {
    let below = scene.cloud_base + CLOUD_WAIST_M - at.y;
    let crossing = at.xz + scene.sun.xz * below / max(scene.sun.y, LOWEST_SUN);
    let shadow = ramp(-0.02, 0.14, cloud_cover(crossing)) * ramp(-CLOUD_WAIST_M, 0.0, below);
    return 1.0 - scene.look.light.cloud_shadows * shadow;
}

// The colour of cloud that the sun does not reach. `air` is the colour of the sky behind it.
fn cloud_shade(air: vec3f) -> vec3f {
    return 0.5 * scene.look.sky.ambient * scene.look.sky.cloud_color + 0.35 * air;
}
