// The layer of cloud, as a volume that the craft can fly through. Each pixel's ray strides through
// clear air by its distance from the nearest cloud, and creeps through cloud until it is lost.
//
// Without `FINE` this is not drawn, and `sky.wgsl` draws the same clouds flat.

#import bevy_pbr::mesh_view_bindings::view
#import planetfall::{
    clouds::{CLOUD_LAYER_DEPTH_M, CLOUD_WAIST_M, cloud_cover, cloud_shade},
    dusk::{afterglow, light_on_clouds},
    lighting::{air_color, haze_amount, tone_map},
    noise::{next_octave, noise, ramp},
    scene::{per_pixel, scene},
    space::{Pixel, sight_through},
    surface::surface_at,
}

// Places a corner of the full-screen triangle. Each pixel finds its own depth.
@vertex
fn vertex(@location(0) corner: vec3f) -> Pixel {
    return Pixel(vec4f(corner.xy, 0.5, 1.0), corner.xy);
}

// Value noise in three dimensions, in -0.5..0.5: two slices of the flat kind, blended.
fn solid_noise(at: vec3f) -> f32 {
    let slice = at.xz + floor(at.y) * vec2f(37.0, 17.0);
    return mix(noise(slice), noise(slice + vec2f(37.0, 17.0)), ramp(0.0, 1.0, fract(at.y)));
}

// How much cover it takes to fill the layer down to its base, and up to its top.
const BASE_COVER = 0.3;
const TOP_COVER = 0.62;
// The room that is left for billows, over the base and under the top.
const MARGIN_M = 60.0;

// How deep in a smooth cloud a point is, in units of cover; negative outside. Its y is from the base.
fn inside_dome(at: vec3f) -> f32 {
    let down = max(1.0 - at.y / CLOUD_WAIST_M, 0.0);
    let up = max(at.y - CLOUD_WAIST_M, 0.0) / (CLOUD_LAYER_DEPTH_M - CLOUD_WAIST_M);
    let narrowed = cloud_cover(at.xz) - BASE_COVER * down * down - TOP_COVER * up * sqrt(up);
    let within_layer = min(at.y, CLOUD_LAYER_DEPTH_M - at.y) / MARGIN_M - 1.0;
    return min(narrowed, within_layer * BILLOW_REACH);
}

// The sizes of the three octaves of billows, and how far each moves a cloud's surface, in cover.
const BILLOW_M = vec3f(140.0, 52.0, 19.0);
const BILLOW_DEPTH = vec3f(0.32, 0.17, 0.08);
// Billows never reach farther out of a cloud than this, in cover.
const BILLOW_REACH = 0.13;

// Round lumps with sharp folds between them.
fn billow(at: vec3f, size_m: f32) -> f32 {
    let turned = next_octave(at.xz - scene.cloud_drift) / 2.0;
    return abs(solid_noise(vec3f(turned.x, at.y, turned.y) / size_m)) - 0.22;
}

// All the octaves that steps of this length can make out.
fn billows(at: vec3f, step_m: f32) -> f32 {
    let weights = BILLOW_DEPTH * saturate(vec3f(9.0, 1.6, 1.6) - 0.5 * step_m / BILLOW_M);
    var sum = weights.x * billow(at, BILLOW_M.x) + weights.y * billow(at.zyx, BILLOW_M.y);
    if weights.z > 0.0 {
        sum += weights.z * billow(at, BILLOW_M.z);
    }
    return sum;
}

// The light that a metre of cloud stops, and the depth, in cover, at which it gets that dense.
const EXTINCTION = 0.045;
const EDGE_SOFTNESS = 0.05;
// How far toward the sun a point looks for what shades it: near for the billows, and far for the bulk.
const SHADING_M = vec2f(45.0, 190.0);
const SUNLIT_BRIGHTNESS = 1.15;

// The share of the sun that gets to a point in a cloud.
fn sun_within(at: vec3f) -> f32 {
    let near = at + scene.sun * SHADING_M.x;
    let near_depth = inside_dome(near) + BILLOW_DEPTH.x * billow(near, BILLOW_M.x);
    let far_depth = inside_dome(at + scene.sun * SHADING_M.y);
    let shading = 9.0 * max(near_depth + 0.02, 0.0) + 7.0 * max(far_depth + 0.03, 0.0);
    // Light that has been scattered many times gets much deeper.
    return 0.8 * exp(-shading) + 0.2 * exp(-0.25 * shading);
}

// Clouds fade out between these distances.
const FADE_M = vec2f(7000.0, 19000.0);

// How far a ray goes to rise by `rise` over a land that curves away; `FADE_M.y` if it never does.
// `side` is 1 for the last time that it is at that height, and -1 for the first.
fn distance_to_rise(direction: vec3f, rise: f32, side: f32) -> f32 {
    let bend = max(scene.curvature * dot(direction.xz, direction.xz), 1e-12);
    let discriminant = direction.y * direction.y + 4.0 * bend * rise;
    let root = 2.0 * rise / (direction.y + side * sqrt(max(discriminant, 0.0)));
    return select(FADE_M.y, min(root, FADE_M.y), discriminant > 0.0 && root > 0.0);
}

// The distances between which a ray is in the layer.
fn span_in_layer(direction: vec3f, height: f32) -> vec2f {
    let up_through_base = distance_to_rise(direction, -height, 1.0);
    let down_through_base = distance_to_rise(direction, -height, -1.0);
    let up_through_top = distance_to_rise(direction, CLOUD_LAYER_DEPTH_M - height, 1.0);
    let down_through_top = distance_to_rise(direction, CLOUD_LAYER_DEPTH_M - height, -1.0);
    var start = select(0.0, up_through_base, height < 0.0);
    start = select(start, down_through_top, height > CLOUD_LAYER_DEPTH_M);
    return vec2f(start, min(up_through_top, down_through_base));
}

// What a ray has gathered. All but the opacity are weighted by it.
struct Gathered {
    opacity: f32,
    sun: f32,       // the share of the sun on what it saw
    sky: f32,       // how open that was to the sky
    distance: f32,
}

// A stride in clear air, for each unit of cover that the nearest cloud is away.
const STRIDE_M = 520.0;
// A ray stops at this opacity, which counts as whole.
const OPAQUE = 0.96;
const THICKEST_STEP = 1.5;

// `jitter` runs from 0 to 1, and turns the bands between steps into a fine grain.
fn march(direction: vec3f, span: vec2f, jitter: f32) -> Gathered {
    let eye = view.world_position - vec3f(0.0, scene.cloud_base, 0.0);
    let bend = scene.curvature * dot(direction.xz, direction.xz);
    let steps = per_pixel(scene.cloud_steps, jitter);
    var sum = Gathered(0.0, 0.0, 0.0, 0.0);
    var away = span.x;
    for (var step = 0.0; step < steps && away < span.y && sum.opacity < OPAQUE; step += 1.0) {
        // Steps lengthen with distance, and as they run out.
        let creep = (380.0 + 0.5 * away) / steps * (1.0 + 3.0 * step * step / (steps * steps));
        let along = away + jitter * creep;
        let at = eye + direction * along + vec3f(0.0, bend * along * along, 0.0);
        var inside = inside_dome(at);
        away += max(creep, -(inside + BILLOW_REACH) * STRIDE_M);
        if inside > -BILLOW_REACH {
            let lumps = billows(at, creep);
            inside += lumps;
            if inside > 0.0 {
                // No one step may count for much, or the jitter would show.
                let thickness = min(EXTINCTION * creep, THICKEST_STEP);
                let filled = ramp(0.0, EDGE_SOFTNESS + 0.0005 * creep, inside);
                let seen = (1.0 - sum.opacity) * (1.0 - exp(-thickness * filled));
                sum.opacity += seen;
                sum.sun += seen * sun_within(at);
                sum.sky += seen * saturate(0.2 + at.y / 280.0 + 4.5 * lumps - 1.5 * inside);
                sum.distance += seen * along;
            }
        }
    }
    return sum;
}

// Cloud is never drawn nearer than this, so the craft stays in sight.
const NEAREST_M = 75.0;
// Cloud thins within this height of the ground, so that peaks stand in it without a hard line.
const GROUND_FADE_M = 70.0;

// A pixel of cloud, with premultiplied alpha, at the mean depth of what shows in it.
struct Cloud {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(pixel: Pixel) -> Cloud {
#ifdef FINE
    let direction = sight_through(pixel.screen);
    let span = span_in_layer(direction, view.world_position.y - scene.cloud_base);
    // Interleaved gradient noise, whose grain is the least visible.
    let jitter = fract(52.982918 * fract(dot(pixel.clip.xy, vec2f(0.06711056, 0.00583715))));
    let seen = march(direction, span, jitter);
    if seen.opacity < 0.002 {
        discard;
    }
    let away = max(seen.distance / seen.opacity, NEAREST_M);
    let at = view.world_position + direction * away;
    let air = air_color(direction) + afterglow(direction);

    // Thin cloud in front of the sun is lined with silver.
    let lining = 1.0 + 1.2 * pow(max(dot(direction, scene.sun), 0.0), 8.0);
    let shade = cloud_shade(air) * (0.55 + 0.75 * seen.sky / seen.opacity);
    let sunlit = light_on_clouds() * SUNLIT_BRIGHTNESS * lining * seen.sun / seen.opacity;
    let color = mix(shade + sunlit, air, haze_amount(at));

    let over_ground = ramp(0.0, GROUND_FADE_M, at.y - surface_at(at.xz).height);
    let opacity = min(seen.opacity / OPAQUE, 1.0) * ramp(FADE_M.y, FADE_M.x, away) * over_ground;
    let clip = view.clip_from_world * vec4f(at, 1.0);
    return Cloud(vec4f(tone_map(color), 1.0) * opacity, clip.z / clip.w);
#else
    return Cloud(vec4f(0.0), 0.0);
#endif
}
