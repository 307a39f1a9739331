// Things that are only light: bolts, shields, sight cones, beacons and blasts. It also darkens, for
// footprints and the marks of bolts. It is drawn with premultiplied alpha.

#import bevy_pbr::{mesh_functions::{get_tag, get_world_from_local}, mesh_view_bindings::view}
#import planetfall::projection::to_clip

// A vertex of a glowing shape.
struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // How much it shines where it faces the camera (r), at its rim (g) and along a lattice (b), and
    // how much it hides what is behind it (a).
    @location(2) amounts: vec4f,
}

// A point on the shape, as the vertex shader hands it to the fragment shader.
struct Glow {
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) local: vec3f,
    @location(2) normal: vec3f,
    @location(3) amounts: vec4f,
    // rgb is the colour, and alpha the strength. They come in the bytes of the mesh's tag.
    @location(4) @interpolate(flat) tint: vec4f,
}

@vertex
fn vertex(in: Vertex) -> Glow {
    let world_from_local = get_world_from_local(in.instance);
    let origin = world_from_local[3].xyz;
    let offset = (world_from_local * vec4f(in.position, 0.0)).xyz;
    let normal = (world_from_local * vec4f(in.normal, 0.0)).xyz;
    let tint = unpack4x8unorm(get_tag(in.instance));
    return Glow(to_clip(origin, offset), origin + offset, in.position, normal, in.amounts, tint);
}

// The cells of the lattice in one unit of the shape, and the share of a cell that its lines take.
const LATTICE_CELLS = 4.0;
const LINE_WIDTH = 0.12;

// 1 on the lines where three sets of slanted planes cut the shape, and 0 between them.
fn lattice(local: vec3f) -> f32 {
    let level = local.x + local.z;
    let planes = vec3f(local.y, 0.5 * local.y + 0.87 * level, 0.5 * local.y - 0.87 * level);
    let to_line = abs(fract(planes * LATTICE_CELLS) - 0.5);
    return saturate(1.0 - min(to_line.x, min(to_line.y, to_line.z)) / LINE_WIDTH);
}

// A shape fades out between these distances from the camera, so that it never fills the screen.
const NEAR_FADE_M = vec2f(0.4, 1.8);
// Light that is brighter than this starts to turn white.
const WHITE_HOT = 1.5;

@fragment
fn fragment(glow: Glow) -> @location(0) vec4f {
    let sight = glow.at - view.world_position;
    let facing = abs(dot(normalize(sight), normalize(glow.normal)));
    let rim = (1.0 - facing) * (1.0 - facing);
    let shine = dot(glow.amounts.rgb, vec3f(facing * facing, rim, lattice(glow.local)));
    let strength = glow.tint.a * smoothstep(NEAR_FADE_M.x, NEAR_FADE_M.y, length(sight));
    let light = shine * strength;
    let whiteness = 0.35 * max(light - WHITE_HOT, 0.0);
    // Some cover under the light keeps its colour against bright ground.
    let cover = saturate(glow.amounts.a * strength + 0.45 * light);
    return vec4f(glow.tint.rgb * light + whiteness, cover);
}
