// An example of a planet's own terrain shader: a relief model, tinted by height, with contour lines.
//
// Choose it in the shader lab, or name it under `[look.shaders]`.

// user(lowland) = #6f9a58
// user(highland) = #f0dcc0
// user(ink) = #8a4a20
// user(interval) = 10 in 2..100

#import planetfall::{
    lighting::{finish, haze_at, sky_light},
    noise::ramp,
    probe::{probe, probe_point, probed_color},
    scene::scene,
    surface::surface_at,
    voxel::{Packed, pixel_size, project, unpack},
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
    let normal = normalize(cross(dpdy(in.at), dpdx(in.at)));
    // One layer of voxels in each interval is inked, and fades as it gets thinner than a pixel.
    let layer = floor(in.at.y - 0.01);
    let on_line = f32(fract(layer / interval()) * interval() < 0.99) * ramp(4.0, 1.0, pixel_size(in.at));
    let tint = mix(lowland(), highland(), ramp(scene.lowest, scene.peak, in.at.y));

    // The smooth land, without its voxel steps, shades the hills as a map does: with no shadows.
    let hillside = normalize(normal + surface_at(in.at.xz).normal);
    var light = sky_light(normal) + 0.6 * scene.sun_color * ramp(-0.6, 1.0, dot(hillside, scene.sun));
    // `FINE` is defined at medium and high quality. The lab checks both ways, whichever is drawn.
#ifdef FINE
    light *= 0.6 + 0.4 * in.openness;
#endif

    probe_point(in.clip, in.at, normal);
    probe(in.clip, vec4f(layer, on_line, 0.0, 0.0));
    let albedo = 0.6 * mix(tint, ink(), on_line);
    return probed_color(in.clip, finish(albedo * light, vec3f(0.0), haze_at(in.at)));
}
