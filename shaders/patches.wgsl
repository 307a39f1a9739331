// How the ground's colour varies from patch to patch. The plants that stand on it follow suit.
#define_import_path planetfall::patches

#import planetfall::{materials::DRY_GRASS, noise::{next_octave, noise, ramp}, scene::scene}

// The sizes of the three octaves of colour patches.
const LARGE_PATCH_M = 310.0;
const MIDDLE_PATCH_M = 45.0;
const SMALL_PATCH_M = 11.0;

// Noise round zero that varies the colour from patch to patch.
fn patches_at(at: vec2f, cell_m: f32) -> f32 {
    let large = 0.8 * noise(at / LARGE_PATCH_M);
    let middle = 0.75 * noise(next_octave(at) / (2.0 * MIDDLE_PATCH_M));
    let small = 0.4 * noise(at / SMALL_PATCH_M) * ramp(8.0, 2.0, cell_m);
    return (middle + large + small) * scene.look.light.patches;
}

// How much patches change each channel: plants turn yellow, and the rest only brighter.
const PLANT_PATCH_TINT = vec3f(0.6, 0.3, 0.0);
const PATCH_TINT = vec3f(0.3);

// `color` as it is in a patch. Grass also dries out there.
fn patched(color: vec3f, patches: f32, is_plant: bool, is_grass: bool) -> vec3f {
    let dryness = saturate(0.9 * patches + 0.12) * f32(is_grass);
    let dried = mix(color, scene.palette[DRY_GRASS].rgb, dryness);
    return dried * (1.0 + patches * select(PATCH_TINT, PLANT_PATCH_TINT, is_plant));
}
