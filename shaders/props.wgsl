// Grass, flowers, pebbles and the other props. Each is an instance of a small model, which bends in
// the wind and under the engine, and shrinks into the ground toward the end of its reach.

#import bevy_pbr::{mesh_functions::{get_tag, get_world_from_local}, mesh_view_bindings::view}
#import planetfall::{
    ground_light::{LitPoint, light_on, soot_transmittance},
    light_volume::baked_light,
    lighting::finish,
    limits::PROP_REACH_BITS,
    noise::{noise, ramp},
    patches::{patched, patches_at},
    pigments::{ACCENT, CRYSTAL, EMBER, FLOWER, GROUND, ICE, LEAVES, REED, WOOD},
    projection::to_clip,
    scene::scene,
    shadows::{sun_past_skyline, sun_visibility},
    surface::surface_at,
    underwater::haze_or_murk,
}

const TAU = 6.2831853;

// A vertex of a prop's model.
struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Its brightness, 1 if it sways, and one of `planetfall::pigments`.
    @location(2) coat: vec4f,
}

// A point on a prop, as the vertex shader hands it to the fragment shader.
struct Varyings {
    @builtin(position) clip: vec4f,
#ifdef FINE
    @location(0) @interpolate(perspective, centroid) at: vec3f,
    @location(1) @interpolate(perspective, centroid) albedo_and_glow: vec4f,
    @location(2) @interpolate(flat) normal_and_sway: vec4f,
#else
    // At low quality, a prop is shaded for each vertex instead of each pixel.
    @location(0) color: vec4f,
#endif
}

// The planet's colour for a pigment. `ground` is that of the voxel that the prop stands on.
fn pigment_color(pigment: u32, ground: vec3f) -> vec3f {
    let land = scene.look.ground;
    var color = mix(land.smooth_rock, ground, 0.25);
    color = select(color, ground, pigment == GROUND);
    color = select(color, mix(land.leaves, land.light_leaves, 0.45), pigment == LEAVES);
    color = select(color, mix(land.light_leaves, land.dry_grass, 0.6), pigment == REED);
    color = select(color, land.wood, pigment == WOOD);
    color = select(color, land.snow * vec3f(0.45, 0.72, 0.95), pigment == ICE);
    color = select(color, scene.look.props.flower_color, pigment == FLOWER);
    color = select(color, scene.look.props.accent_color, pigment == ACCENT);
    color = select(color, scene.look.props.crystal_color, pigment == CRYSTAL);
    return select(color, scene.look.liquid.shallow, pigment == EMBER);
}

// Gusts are this far apart, and lean a plant by this much for each m/s of wind.
const GUST_SPACING_M = 9.0;
const LEAN_PER_WIND = 0.045;
// The engine flattens plants from this high above them, and this far around.
const DOWNWASH_HEIGHT_M = 32.0;
const DOWNWASH_RADIUS_M = 17.0;

// How far a plant leans along x and z, for each metre of its height.
fn lean_at(at: vec3f) -> vec2f {
    let heading = scene.wind / (length(scene.wind) + 1e-3);
    let jitter = noise(at.xz / 4.0);
    let wave = dot(at.xz, heading) / GUST_SPACING_M - fract(scene.time / 3.0) + jitter;
    let flutter = sin(TAU * (fract(scene.time * 1.25) + 1.7 * (at.x - at.z)));
    let wind = scene.wind * LEAN_PER_WIND * (1.0 + 0.8 * sin(TAU * wave) + 0.25 * flutter);

    let outward = at.xz - scene.craft.xz;
    let away = length(outward) + 1e-3;
    let lowness = ramp(DOWNWASH_HEIGHT_M, 5.0, abs(scene.craft.y - at.y));
    let blast = sqrt(scene.throttle) * lowness * ramp(DOWNWASH_RADIUS_M, 3.0, away);
    let buffeting = 1.0 + 0.25 * sin(TAU * (fract(5.0 * scene.time) + 3.0 * jitter) - 1.5 * away);
    return wind + outward / away * 4.0 * blast * buffeting;
}

// Plants are lit mostly as the ground under them is, so that they blend into it.
const PLANT_UPRIGHTNESS = 0.62;
// The share of the sun that shines through a leaf.
const TRANSLUCENCY = 0.3;

// The final colour of a point on a prop.
fn shade(at: vec3f, albedo_and_glow: vec4f, face_normal: vec3f, sways: f32) -> vec4f {
    let view_direction = normalize(at - view.world_position);
    let normal = faceForward(face_normal, view_direction, face_normal);
    let surface = surface_at(at.xz);

    var point: LitPoint;
    point.at = at;
    point.normal = normalize(mix(normal, vec3f(0.0, 1.0, 0.0), PLANT_UPRIGHTNESS * sways));
    point.lift = max(at.y - surface.height, 0.0);
    point.occlusion = 1.0;
    point.baked = baked_light(at + vec3f(0.0, 0.3, 0.0), 1.0);
    let baked_sun = sun_past_skyline(surface, point.lift) * point.baked.a;
    point.sun = sun_visibility(at, vec3f(0.0, 1.0, 0.0), baked_sun, 1.0);

    let backlight = sways * TRANSLUCENCY * max(-dot(normal, scene.sun), 0.0) * point.sun;
    let light = light_on(point, surface) + scene.sun_color * backlight;
    let albedo = albedo_and_glow.rgb * soot_transmittance(at);
    let glow = albedo_and_glow.a;
    return finish(albedo * light * (1.0 - glow), albedo * glow * 1.4, haze_or_murk(at));
}

// A prop shrinks over this share of its reach.
const SHRINKING = 0.35;
// It also shrinks between these distances from the camera, or one fern would fill the picture.
const NEAR_M = vec2f(0.7, 1.7);

// Places a vertex, and finds its colour.
@vertex
fn vertex(in: Vertex) -> Varyings {
    let world_from_local = get_world_from_local(in.instance);
    let foot = world_from_local[3].xyz;
    let tag = get_tag(in.instance);
    let reach = f32(tag & ((1u << PROP_REACH_BITS) - 1u));
    let away = distance(foot, view.world_position);
    let size = ramp(reach, (1.0 - SHRINKING) * reach - 0.01, away) * ramp(NEAR_M.x, NEAR_M.y, away);

    var offset = (world_from_local * vec4f(in.position, 0.0)).xyz * size;
    // A stalk bends more toward its tip, and keeps its length.
    let lean = lean_at(foot + offset) * in.coat.y * min(1.0, 0.4 + offset.y);
    let bent = normalize(vec3f(lean.x, 1.0, lean.y)) * offset.y;
    let from_foot = vec3f(offset.x, 0.0, offset.z) + bent;
    let at = foot + from_foot;

    let pigment = u32(in.coat.z);
    var albedo = pigment_color(pigment, scene.palette[tag >> PROP_REACH_BITS].rgb);
    let glow = 0.75 * f32(pigment == CRYSTAL) + f32(pigment == EMBER);
    let normal = normalize((world_from_local * vec4f(in.normal, 0.0)).xyz);

    var out: Varyings;
    out.clip = to_clip(foot, from_foot);
#ifdef FINE
    albedo = patched(albedo, patches_at(foot.xz, 1.0), pigment <= REED, pigment == GROUND);
    out.at = at;
    out.albedo_and_glow = vec4f(albedo * in.coat.x, glow);
    out.normal_and_sway = vec4f(normal, in.coat.y);
#else
    out.color = shade(at, vec4f(albedo * in.coat.x, glow), normal, in.coat.y);
#endif
    return out;
}

// Shades a prop.
@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
#ifdef FINE
    return shade(in.at, in.albedo_and_glow, in.normal_and_sway.xyz, in.normal_and_sway.w);
#else
    return in.color;
#endif
}
