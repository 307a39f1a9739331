// The hot air over lava: a copy of its surface, lifted, that shows what is behind it rippling.

#import bevy_pbr::mesh_view_bindings::{view, view_transmission_sampler, view_transmission_texture}
#import planetfall::{
    liquid::{LiquidFace, liquid_face},
    noise::{ramp, sloped_noise},
    scene::scene,
    voxel::Packed,
}

// Places a corner of the hot air.
@vertex
fn vertex(packed: Packed) -> LiquidFace {
    return liquid_face(packed);
}

// How far the picture is pushed, in screen heights, and from how far off that shows.
const PUSH = 0.0022;
const REACH_M = 90.0;
// Ripples in a screen's height, and how many of them rise past a point each second.
const RIPPLES = vec2f(22.0, 44.0);
const RISE_PER_SECOND = 5.0;

// Draws the picture so far again, a little aside.
@fragment
fn fragment(face: LiquidFace) -> @location(0) vec4f {
    let uv = face.clip.xy / view.viewport.w * RIPPLES + vec2f(0.0, RISE_PER_SECOND * scene.time);
    let nearness = ramp(REACH_M, 0.2 * REACH_M, distance(face.at, view.world_position));
    let push = sloped_noise(uv).yz * PUSH * view.viewport.w * nearness * scene.look.lava.heat;
    let aside = (face.clip.xy + push) / vec2f(textureDimensions(view_transmission_texture));
    return textureSampleLevel(view_transmission_texture, view_transmission_sampler, aside, 0.0);
}
