// All the light that falls on the ground and on what stands there, for terrain and props alike.
#define_import_path planetfall::ground_light

#import planetfall::{
    lamps::lamp_light,
    lighting::{fire_light, lava_light, sky_light},
    noise::{noise, ramp},
    scene::{per_pixel, scene},
    surface::Surface,
}

// A point that is to be lit.
struct LitPoint {
    at: vec3f,
    normal: vec3f,
    lift: f32,       // its height above the ground, in metres
    occlusion: f32,  // 1 in the open, and less in a corner
    sun: f32,        // the share of the sun that reaches it
    baked: vec4f,    // what `baked_light` gives
}

// The share of the sky's light that is left in the deepest cave, so that its shape can be guessed.
const DARKEST = 0.055;

// The sun, the sky, lava, and every kind of lamp.
fn light_on(point: LitPoint, surface: Surface) -> vec3f {
    // `VALLEYS` is left out at low quality unless there is lava, which saves reading the flow map.
#ifdef VALLEYS
    let open_sky = mix(surface.openness, 1.0, saturate(point.lift / 9.0));
    var local = lava_light(surface, point.lift, point.normal) * point.baked.a;
#else
    let open_sky = 0.85 * surface.normal.y;
    var local = vec3f(0.0);
#endif
    local += point.baked.rgb + lamp_light(point.at, point.normal, point.baked.a);
#ifdef FINE
    local += fire_light(point.at, point.normal);
#endif
    let lambert = max(dot(point.normal, scene.sun), 0.0);
    let sunlight = scene.sun_color * point.sun * lambert * (0.5 + 0.5 * point.occlusion);
    let sky_share = (0.5 + 0.5 * open_sky) * mix(DARKEST, 1.0, point.baked.a);
    return sunlight + (sky_light(point.normal) * sky_share + local) * point.occlusion;
}

// The share of the colour that the darkest soot takes away.
const SOOT_OPACITY = 0.9;

// The share of a colour that is left under soot. Scorch marks are spheres, so they lie on whatever
// surface is there. In each, w's whole part is the radius and its fraction is the darkness.
fn soot_transmittance(at: vec3f) -> f32 {
    var left = 1.0;
#ifdef FINE
    let count = u32(per_pixel(f32(scene.scorch_count), at.x));
    for (var index = 0u; index < count; index++) {
        let mark = scene.scorches[index];
        let offset = (at - mark.xyz) / floor(mark.w);
        let away = length(offset);
        if away < 1.0 {
            let rays = noise(offset.xz / (away + 0.01) * 4.0 + mark.xz);
            let falloff = ramp(0.8 + 0.4 * rays, 0.15, away);
            left *= 1.0 - SOOT_OPACITY * fract(mark.w) * falloff;
        }
    }
#else ifndef DISTANT
    // A software renderer pays for a pass of even an empty loop, so there are two plain marks.
    for (var index = 0u; index < 2u; index++) {
        let mark = scene.scorches[index];
        let offset = (at - mark.xyz) / max(floor(mark.w), 1.0);
        let falloff = saturate(1.0 - 1.6 * dot(offset, offset));
        left *= 1.0 - SOOT_OPACITY * fract(mark.w) * falloff * f32(index < scene.scorch_count);
    }
#endif
    return left;
}
