// Hands values to the shader lab's probe, which shows them beside the cursor.
//
// These are for fragment shaders, and `clip` is the fragment's `@builtin(position)`. They compile to
// nothing while the probe is off.
#define_import_path planetfall::probe

#import bevy_pbr::mesh_view_bindings::view
#import planetfall::{probe_labels, scene::scene}

#ifdef PROBE
const MOST_READINGS = 128u;

struct Reading {
    value: vec4f,
    depth: f32,
    label: u32,
}

struct Readings {
    count: atomic<u32>,
    list: array<Reading, MOST_READINGS>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(17) var<storage, read_write> readings: Readings;
#endif

// Reports a value under one of `planetfall::probe_labels`, if this is the pixel under the cursor.
fn report(clip: vec4f, label: u32, value: vec4f) {
#ifdef PROBE
    if all(vec2i(clip.xy) == vec2i(scene.probe * view.viewport.zw)) {
        let index = atomicAdd(&readings.count, 1u);
        if index < MOST_READINGS {
            readings.list[index] = Reading(value, clip.z, label);
        }
    }
#endif
}

// Reports a value of your own. Pad a shorter one: `probe(face.clip, vec4f(uv, foam, 0.0))`.
fn probe(clip: vec4f, value: vec4f) {
    report(clip, probe_labels::CUSTOM, value);
}

// Reports a pixel's final colour, and returns it.
fn probed_color(clip: vec4f, color: vec4f) -> vec4f {
    report(clip, probe_labels::COLOR, color);
    return color;
}

// Reports where a point is, and which way it faces.
fn probe_point(clip: vec4f, at: vec3f, normal: vec3f) {
    report(clip, probe_labels::POSITION, vec4f(at, 0.0));
    report(clip, probe_labels::NORMAL, vec4f(normal, 0.0));
}
