// How much of the sun reaches a point. Near the camera the sun's shadow maps say, which hold the
// land and every model. Beyond them, and at low quality, the baked surface maps do, with a blob for
// each actor.
#define_import_path planetfall::shadows

#import bevy_pbr::mesh_view_bindings::{
    directional_shadow_textures, directional_shadow_textures_comparison_sampler, lights, view,
}
#import bevy_pbr::mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT
#import planetfall::{
    clouds::sun_past_cloud_layer, limits::BLOBS, noise::ramp, scene::scene, surface::Surface,
}

// The share of the sun that gets past hills, trees and roofs, by the surface maps. `lift` is the
// point's height above the ground.
fn sun_past_skyline(surface: Surface, lift: f32) -> f32 {
    // A coarser map has a wider penumbra, which hides its texels.
    let penumbra = scene.look.light.softness + 0.22 * surface.texel;
    return ramp(penumbra, -penumbra, surface.shadow - lift - 0.5 * penumbra);
}

// A blob is this sharp, and has faded away this far behind its actor.
const BLOB_SHARPNESS = 4.0;
const BLOB_REACH_M = 500.0;

// The share of the sun that gets past the spheres that stand in for actors.
fn sun_past_blobs(at: vec3f) -> f32 {
    var shade = 0.0;
#ifdef DISTANT
    let count = 1;
#else
    let count = BLOBS;
#endif
    for (var index = 0; index < count; index++) {
        let blob = scene.blobs[index];
        let offset = blob.xyz - at;
        let behind = dot(offset, scene.sun);
        let aside_squared = dot(offset, offset) - behind * behind;
        let cover = saturate(BLOB_SHARPNESS * (1.0 - aside_squared / (blob.w * blob.w + 1e-6)));
        shade = max(shade, cover * saturate(behind) * (1.0 - behind / BLOB_REACH_M));
    }
    return 1.0 - shade;
}

// Against shadow acne, a point is moved this many texels off its face and toward the sun.
const NORMAL_BIAS_TEXELS = 1.6;
const SUNWARD_BIAS_TEXELS = 1.0;
// Four filtered taps, in texels, on a square that is turned so that they share no row.
const TAP = vec2f(1.1, 0.45);
// The maps fade out over the last part of their reach.
const MAP_FADE_START = 0.8;

// x is the share of the sun that the shadow maps let through, and y how far they apply here.
// `spread` widens the penumbra, as a multiple of the usual.
fn read_shadow_maps(at: vec3f, normal: vec3f, spread: f32) -> vec2f {
    // In your own app, the first light counts if it casts shadows and shines as the sun does.
    let light = &lights.directional_lights[0];
    let has_maps = ((*light).flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
    let is_sun = f32(has_maps) * step(0.9999, dot((*light).direction_to_light, scene.sun));

    let ahead = -(view.view_from_world * vec4f(at, 1.0)).z;
    let last = min((*light).num_cascades - 1u, 3u);
    var index = 0u;
    for (var nearer = 0u; nearer < 3u; nearer++) {
        index += u32(ahead > (*light).cascades[nearer].far_bound);
    }
    index = min(index, last);
    let reach = (*light).cascades[last].far_bound + 1e-3;
    let cascade = (*light).cascades[index];

    let bias = normal * NORMAL_BIAS_TEXELS * spread + scene.sun * SUNWARD_BIAS_TEXELS;
    let clip = cascade.clip_from_world * vec4f(at + bias * cascade.texel_size, 1.0);
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let layer = i32((*light).depth_texture_base_index + index);
    var tap = TAP * spread / vec2f(textureDimensions(directional_shadow_textures));
    var lit = 0.0;
    for (var turn = 0; turn < 4; turn++) {
        lit += 0.25 * textureSampleCompareLevel(
            directional_shadow_textures,
            directional_shadow_textures_comparison_sampler,
            uv + tap,
            layer,
            clip.z,
        );
        tap = vec2f(-tap.y, tap.x);
    }
    return vec2f(lit, is_sun * ramp(reach, MAP_FADE_START * reach, ahead));
}

// Sharpens a `rough` share of the sun by the shadow maps, and dims it under the clouds.
fn refined_sun(at: vec3f, face_normal: vec3f, rough: f32, spread: f32) -> f32 {
#ifdef FINE
    let mapped = read_shadow_maps(at, face_normal, spread);
    return mix(rough, mapped.x, mapped.y) * sun_past_cloud_layer(at);
#else
    return rough;
#endif
}

// The share of the sun that reaches a point on a face. `baked` is what `sun_past_skyline` gives.
fn sun_visibility(at: vec3f, face_normal: vec3f, baked: f32, spread: f32) -> f32 {
    return refined_sun(at, face_normal, baked * sun_past_blobs(at), spread);
}
