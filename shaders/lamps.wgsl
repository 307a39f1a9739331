// The lamps that move: landers' beams and flames, and any other entity with a `Lamp`.
#define_import_path planetfall::lamps

#import planetfall::scene::{per_pixel, scene}

// This gives a lamp a size, so that it stays finite up close; in m².
const LAMP_SIZE_SQUARED = 9.0;
// The share of a beam that spills out all round.
const SPILL = 0.07;

// The light of one lamp on a surface.
fn one_lamp(index: u32, at: vec3f, normal: vec3f) -> vec3f {
    let to_lamp = scene.lamp_places[index].xyz - at;
    let cone = scene.lamp_cones[index];
    let distance_squared = dot(to_lamp, to_lamp) + 1e-4;
    let direction = to_lamp * inverseSqrt(distance_squared);
    // A cone fades over its outer half. That of a lamp that shines all round has no edge.
    let inward = (-dot(direction, cone.xyz) - cone.w) / (1.0001 - cone.w);
    let beam = max(saturate(1.5 * inward), step(cone.w, -0.999));
    // Wrapped a little round the side, as if some had bounced.
    let lambert = saturate(0.15 + 0.85 * dot(normal, direction));
    let share = (SPILL + beam * beam) * lambert / (distance_squared + LAMP_SIZE_SQUARED);
    return scene.lamp_colors[index].rgb * share;
}

// The share of a lamp's light that shows in daylight, to eyes that are used to the sun.
const SHARE_BY_DAY = 0.22;

// The light of all the lamps, or at low quality of the one that matters most. `sky_share` is how
// much of the sky's light reaches the place.
fn lamp_light(at: vec3f, normal: vec3f, sky_share: f32) -> vec3f {
    var sum = vec3f(0.0);
#ifdef FINE
    let count = u32(per_pixel(f32(scene.lamp_count), at.x));
    for (var index = 0u; index < count; index++) {
        sum += one_lamp(index, at, normal);
    }
#else ifndef DISTANT
    sum = one_lamp(0u, at, normal);
#endif
    let daylight = sky_share * saturate(1.0 + 6.0 * scene.sun.y);
    return sum * mix(1.0, SHARE_BY_DAY, daylight);
}
