// What waterfalls and lavafalls share: their sheets, and the strands that ride down them.
#define_import_path planetfall::falls

#import bevy_pbr::mesh_functions::get_world_from_local
#import planetfall::{
    noise::{hash, ramp},
    scene::scene,
    voxel::{pixel_size, project},
}

// A vertex of a fall's mesh.
struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) place: vec4f,
}

// A point on a sheet.
struct Sheet {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal: vec3f,
    // x is metres along the lip, y seconds since the lip, z metres from the nearer bank, and w the
    // share of the fall's time that has gone.
    @location(2) place: vec4f,
}

// A broad fall parts into spouts of about this width, the strongest faster by this many m/s.
const SPOUT_WIDTH_M = 4.5;
const SPOUT_SPEED = 2.2;

// The vertex shader of both kinds of fall.
fn sheet_at(in: Vertex) -> Sheet {
    // Where more comes over the lip it is thrown farther, which folds the sheet into separate arcs.
    let share = hourly_noise(vec2f(in.place.x / SPOUT_WIDTH_M, 0.0)) + 0.5;
    let outward = vec3f(in.normal.x, 0.0, in.normal.z) * SPOUT_SPEED * max(in.place.y, 0.0);
    let at = (get_world_from_local(in.instance) * vec4f(in.position + share * outward, 1.0)).xyz;
    return Sheet(project(at), at, in.normal, in.place);
}

// Value noise that repeats every 3,600 cells along y, as the clock does every hour.
fn hourly_noise(at: vec2f) -> f32 {
    let cell = vec2i(floor(at));
    let ease = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    let rows = (cell.y + vec2i(36000, 36001)) % 3600;
    let near = vec2f(hash(vec2i(cell.x, rows.x)), hash(vec2i(cell.x, rows.y)));
    let far = vec2f(hash(vec2i(cell.x + 1, rows.x)), hash(vec2i(cell.x + 1, rows.y)));
    let across = mix(near, far, ease.x);
    return mix(across.x, across.y, ease.y) - 0.5;
}

// Noise in -0.5..0.5 that belongs to the liquid, since it goes by when that left the lip. So it
// speeds up and stretches as it falls. `per_second` must be a whole number.
fn strands(sheet: Sheet, width_m: f32, per_second: f32) -> f32 {
    let departure = scene.time - sheet.place.y;
    let shown = ramp(0.7, 2.0, width_m / pixel_size(sheet.at));
    return hourly_noise(vec2f(sheet.place.x / width_m, departure * per_second)) * shown;
}

// Ropes that keep their places, from the bumps in the lip; in -0.5..0.5.
fn ropes(sheet: Sheet, width_m: f32) -> f32 {
    return hourly_noise(vec2f(sheet.place.x / width_m, 0.0));
}

// How much of a sheet is there at all. It fades in at the lip, and frays toward the banks and the
// foot and between spouts, wherever `thickness` is low.
fn coverage(sheet: Sheet, thickness: f32, fraying: f32) -> f32 {
    let down = saturate(sheet.place.w);
    let edge = ramp(0.0, 1.0 + 2.0 * down, sheet.place.z + 0.3);
    let gap = ramp(-0.12, -0.4, ropes(sheet, SPOUT_WIDTH_M)) * ramp(3.0, 6.0, sheet.place.z);
    let body = edge - 0.4 - 0.6 * gap - fraying * down + thickness * (0.3 + 1.4 * down);
    return ramp(0.0, 0.4, body) * ramp(-0.45, -0.05, sheet.place.y);
}
