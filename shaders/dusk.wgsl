// The light that lingers after the sun has set, in the sky and on the clouds.
#define_import_path planetfall::dusk

#import planetfall::{noise::ramp, scene::scene}

// Dusk begins with the sun at the first of these sines, peaks at the second and ends at the third.
const DUSK = vec3f(0.06, -0.03, -0.28);
// The sun's colour is multiplied by these, for the air that its light has then come through: on the
// horizon, and higher up.
const LOW_TINT = vec3f(1.5, 0.62, 0.06);
const HIGH_TINT = vec3f(0.12, 0.06, 0.12);
const CLOUD_TINT = vec3f(1.1, 0.34, 0.2);

// The sun's colour at the height of dusk, and black by day, at night, and where there is no air.
fn dusk_light() -> vec3f {
    let strength = ramp(DUSK.x, DUSK.y, scene.sun.y) * ramp(DUSK.z, DUSK.y, scene.sun.y);
    return scene.look.sun.color * strength * strength * min(scene.air, 1.0);
}

// The glow over where the sun has set: a fiery band on the horizon, and a paler one above it.
fn afterglow(view_direction: vec3f) -> vec3f {
    let sunward = 0.5 + 0.5 * dot(view_direction, scene.sun);
    let lowness = 1.0 / (1.0 + 11.0 * max(view_direction.y + scene.dip, 0.0));
    let band = lowness * sunward * sunward;
    return dusk_light() * (LOW_TINT * band * band + HIGH_TINT * lowness * sunward);
}

// The light on the side of a cloud that faces the sun.
fn light_on_clouds() -> vec3f {
    return scene.look.sky.cloud_color + CLOUD_TINT * dusk_light();
}
