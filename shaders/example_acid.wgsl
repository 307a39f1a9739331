// An example of a planet's own liquid shader: acid, with a scum of bubbles that rides the current.
//
// Choose it in the shader lab, or name it under `[look.shaders]`. Each comment below makes a control
// in the lab, and a function of that name here.

// user(acid) = #c8ff20
// user(depths) = #30a808
// user(scum_color) = #ffffb0
// user(scum) = bubbles.png linear
// user(scum_size) = [11, 11] in 1..30
// user(scum_amount) = 0.2 in 0..1
// user(glows) = true

#import bevy_pbr::mesh_view_bindings::view
#import planetfall::{
    flow::waves,
    lighting::{air_color, finish, haze_at, sky_light},
    liquid::{LiquidFace, churn, drift_at, liquid_face, or_debug_view, phases_of},
    noise::ramp,
    probe::probe,
    scene::scene,
    shadows::sun_past_skyline,
    surface::surface_at,
    voxel::{Packed, pixel_size},
}

@vertex
fn vertex(packed: Packed) -> LiquidFace {
    return liquid_face(packed);
}

@fragment
fn fragment(face: LiquidFace) -> @location(0) vec4f {
    // The depth, the shore and the current here, with any painted flow laid over it.
    let surface = surface_at(face.at.xz);
    let drift = drift_at(face, surface, vec2f(1.5, 0.4));
    // Two copies of the UVs, which the current carries along in turn.
    let phase = phases_of(drift, 0.0);
    let wave = waves(phase) * ramp(0.9, 0.08, pixel_size(face.at) / scene.look.liquid.scale);

    let tiling = scene.look.liquid.scale / scum_size();
    let bubbles = dot(vec2f(scum(phase.uv_a * tiling).r, scum(phase.uv_b * tiling).r), phase.weights);
    let gathering = ramp(-3.0, 0.0, surface.shore) + 0.5 * churn(face.at, surface) + 2.0 * max(wave.w, 0.0);
    let cover = saturate(bubbles * (2.0 * scum_amount() + gathering));
    // With the probe on, these show beside the cursor.
    probe(face.clip, vec4f(bubbles, gathering, cover, 0.0));

    let normal = normalize(vec3f(-0.1 * wave.y, 1.0, -0.1 * wave.z));
    let light = sky_light(normal) + scene.sun_color * scene.sun.y * sun_past_skyline(surface, 0.0);
    let body = mix(acid(), depths(), ramp(0.0, 9.0, surface.depth - 0.4 * surface.shore - 7.0 * wave.w));
    let ray = reflect(normalize(face.at - view.world_position), normal);
    let mirrored = mix(0.3 * body * light, air_color(ray), 0.35 * pow(1.0 - saturate(ray.y), 5.0));
    let lit = mix(mirrored, 0.5 * scum_color() * light, cover);
    let glow = 0.4 * f32(glows()) * mix(body, scum_color(), cover);
    return or_debug_view(finish(lit, glow, haze_at(face.at)), face, surface, drift, phase);
}
