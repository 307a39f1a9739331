// An example of a planet's own terrain shader: a relief model, tinted by height, with contour lines.
//
// To use it, set `terrain = "example_contours.wgsl"` under `[look.shaders]`, or choose it in the
// shader lab.

// user(lowland) = #6f9a58
// user(highland) = #f0dcc0
// user(ink) = #502810
// user(interval) = 10 in 2..100

#import planetfall::{
    lighting::{finish, haze_at, sky_light},
    noise::ramp,
    probe::{probe, probe_point, probed_color},
    scene::scene,
    shadows::sun_past_skyline,
    surface::surface_at,
    voxel::{Packed, project, unpack},
}

// What the vertex shader hands to the fragment shader.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    // Ambient occlusion: 0 in a tight corner, and 1 in the open.
    @location(1) openness: f32,
}

@vertex
fn vertex(packed: Packed) -> Varyings {
    let corner = unpack(packed);
    return Varyings(project(corner.at), corner.at, corner.openness);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // The smooth land, without its voxel steps.
    let surface = surface_at(in.at.xz);
    // Half a voxel off, so that no line lies along a flat floor.
    let contours = (surface.height + 0.5) / interval();
    let on_line = ramp(1.5, 0.5, abs(fract(contours + 0.5) - 0.5) / max(fwidth(contours), 1e-4));
    let tint = mix(lowland(), highland(), ramp(scene.lowest, scene.peak, in.at.y));

    var light = sky_light(surface.normal);
    light += scene.sun_color * max(dot(surface.normal, scene.sun), 0.0) * sun_past_skyline(surface, 0.0);
    // `FINE` is defined at medium and high quality. The lab checks both ways, whichever is drawn.
#ifdef FINE
    light *= 0.6 + 0.4 * in.openness;
#endif

    probe_point(in.clip, in.at, surface.normal);
    probe(in.clip, vec4f(contours, on_line, 0.0, 0.0));
    let albedo = 0.6 * mix(tint, ink(), on_line);
    return probed_color(in.clip, finish(albedo * light, vec3f(0.0), haze_at(in.at)));
}
