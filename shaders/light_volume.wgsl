// Reads the light volume, which the CPU bakes: a box of voxels round the camera that holds how much
// sky reaches into caves and rooms, and the glow of lanterns and crystals.
#define_import_path planetfall::light_volume

#import planetfall::{noise::ramp, scene::scene, surface::map_sampler}

@group(#{MATERIAL_BIND_GROUP}) @binding(16) var light_volume: texture_3d<f32>;

// The volume fades out over this share of the way from its centre to its sides.
const VOLUME_FADE = 0.25;
const LANTERN_BRIGHTNESS = 1.6;
const CRYSTAL_BRIGHTNESS = 1.6;

fn volume_uvw(at: vec3f) -> vec3f {
    return (at - scene.light_volume.xyz) / vec3f(textureDimensions(light_volume));
}

// 1 well within the volume, and 0 outside it.
fn within_volume(at: vec3f) -> f32 {
    let offset = 2.0 * abs(volume_uvw(at) - 0.5);
    let outward = max(length(offset.xz), offset.y);
    return scene.light_volume.w * ramp(0.96, 0.96 - VOLUME_FADE, outward);
}

// The light in the air at `at`: rgb is the glow of lanterns and crystals, and alpha the share of
// the sky's light. Outside the volume there is no glow, and the share is `sky_outside`.
fn baked_light(at: vec3f, sky_outside: f32) -> vec4f {
#ifdef DISTANT
    return vec4f(0.0, 0.0, 0.0, sky_outside);
#else
    let texel = textureSampleLevel(light_volume, map_sampler, volume_uvw(at), 0.0);
    // Solid voxels are all zeros, so dividing by alpha takes them out of the filtering.
    let light = texel.rgb / max(texel.a, 1e-3);
    let nearness = light.gb * light.gb;
    let falloff = nearness * (0.15 + nearness * nearness);
    let glow = scene.look.buildings.lamps * LANTERN_BRIGHTNESS * falloff.x
        + scene.look.props.crystal_color * CRYSTAL_BRIGHTNESS * falloff.y;
    let trust = within_volume(at) * saturate(50.0 * texel.a);
    return mix(vec4f(0.0, 0.0, 0.0, sky_outside), vec4f(glow, light.r), trust);
#endif
}

// 1 if the voxel that holds `at` is air or liquid. It means nothing outside the volume.
fn is_open(at: vec3f) -> f32 {
    let last = vec3i(textureDimensions(light_volume)) - 1;
    let voxel = clamp(vec3i(floor(at - scene.light_volume.xyz)), vec3i(0), last);
    return textureLoad(light_volume, voxel, 0).a;
}
