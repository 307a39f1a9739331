// What level lava and lavafalls share: the light that heat gives, and the styles of falling.
#define_import_path planetfall::lava_glow

#import planetfall::{
    choices::{LIQUID_FALLS_CLINKER, LIQUID_FALLS_CURTAIN},
    noise::ramp,
    scene::scene,
}

// How lava looks as it falls.
struct FallStyle {
    frequency: vec2f,  // scales the pattern across and down the fall
    melt: f32,
    smoothness: f32,   // how much of the crust is smoothed away
}

const ROPES = FallStyle(vec2f(3.0, 0.35), 0.6, 0.0);
const CURTAIN = FallStyle(vec2f(0.7, 0.3), 0.9, 0.85);
const CLINKER = FallStyle(vec2f(1.6, 1.3), 0.3, 0.0);

// `select` for styles, since WGSL's own takes no structs.
fn select_style(if_false: FallStyle, if_true: FallStyle, condition: bool) -> FallStyle {
    return FallStyle(
        select(if_false.frequency, if_true.frequency, condition),
        select(if_false.melt, if_true.melt, condition),
        select(if_false.smoothness, if_true.smoothness, condition),
    );
}

// The style that the planet names. A `switch` would branch on the uniform: see `per_pixel`.
fn fall_style() -> FallStyle {
    let choice = scene.look.liquid.falls;
    let style = select_style(ROPES, CURTAIN, choice == LIQUID_FALLS_CURTAIN);
    return select_style(style, CLINKER, choice == LIQUID_FALLS_CLINKER);
}

// The hottest lava is this many times as bright as its colour, so that it blooms.
const HOTTEST_BRIGHTNESS = 1.9;

// The light that lava of this heat emits: none, then the `shallow` colour, then the `bright` one.
fn emission(heat: f32) -> vec3f {
    let warm = scene.look.liquid.shallow * (0.25 * heat + 3.0 * heat * heat);
    let hot = scene.look.liquid.bright * HOTTEST_BRIGHTNESS;
    return mix(warm, hot, ramp(0.55, 1.05, heat)) * scene.look.lava.heat;
}
