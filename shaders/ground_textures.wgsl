// The textures of the land and of leaves. `color` is the voxel's own, and sizes are in metres.
#define_import_path planetfall::ground_textures

#import planetfall::{
    materials::{BOULDER, CLIFF, DRY_GRASS, LUSH_GRASS, SAND, SNOW},
    noise::{hash, noise, ramp},
    scene::scene,
    texture::{Canvas, Texel, bumps, cells, grains, joint, matt, visible},
}

const TAU = 6.2831853;

// Turf or snow hangs this far over the edge of a step, and its fringe up to as far again.
const OVERHANG_M = 0.22;

// 1 on a level face and in the fringe that hangs over a step, and 0 on the bare side under it.
fn cover(canvas: Canvas) -> f32 {
    let tufts = bumps(canvas, vec2f(0.07, 4.0)).x + bumps(canvas, vec2f(0.4, 4.0)).x;
    let below_fringe = 1.0 - fract(canvas.uv.y) - OVERHANG_M * (1.3 + tufts);
    let fringe = ramp(canvas.pixel_m, -canvas.pixel_m, below_fringe) * canvas.has_open_top;
    return mix(1.0, mix(0.8, fringe, visible(canvas, 0.35)), canvas.is_wall);
}

// Blades that lie this way and that in clumps, over soil with stones in it.
fn turf(canvas: Canvas, color: vec3f) -> Texel {
    let clumps = bumps(canvas, vec2f(0.55));
    let is_combed = step(0.0, bumps(canvas, vec2f(0.23)).x) * (1.0 - canvas.is_wall);
    let blades = bumps(canvas, mix(vec2f(0.025, 0.13), vec2f(0.13, 0.025), is_combed));
    let speckle = 0.6 * blades.x + 0.2 * grains(canvas, 0.125);
    // From close by, what shows is the shade between the blades that stand on it.
    let undergrowth = 1.0 - 0.3 * visible(canvas, 0.3);
    // Tussocks and worn spots still show from the height of a landing.
    let tussocks = bumps(canvas, vec2f(1.9)).x + 0.6 * bumps(canvas, vec2f(4.3)).x;
    let mottle = clumps.x * vec3f(0.55, 0.35, 0.2) + tussocks * vec3f(0.6, 0.4, 0.25);
    let grass = color * undergrowth * (1.0 + mottle + speckle);

    let stones = cells(canvas, vec2f(0.24, 0.17));
    let is_stone = step(0.32, stones.dice.x) * ramp(0.45, 0.35, length(stones.offset));
    let earth = scene.look.ground.soil * (1.0 + 0.5 * stones.dice.y + 0.4 * grains(canvas, 0.05));
    let soil = mix(earth, 0.7 * scene.look.ground.smooth_rock, is_stone);

    let covered = cover(canvas);
    let slope = mix(-0.8 * stones.offset, 0.12 * clumps.yz + 0.15 * blades.yz, covered);
    return matt(mix(soil, grass, covered), slope);
}

const RIPPLE_SPACING_M = 0.33;
const DRIFT_SPACING_M = 2.6;
const RIPPLE_SLOPE = 0.1;
// The way that ripples run across, on a level face.
const RIPPLE_HEADING = vec2f(0.87, 0.5);

// Ripples that wander and fork, with grit on them. The side of a step shows its layers instead.
fn sand(canvas: Canvas, color: vec3f) -> Texel {
    let heading = mix(RIPPLE_HEADING, vec2f(0.12, 1.6), canvas.is_wall);
    let wander = 2.6 * noise(canvas.uv / 2.3) + 0.7 * noise(canvas.uv.yx / 0.6);
    let phase = TAU * (dot(canvas.uv, heading) / RIPPLE_SPACING_M + wander);
    let strength = visible(canvas, 0.5 * RIPPLE_SPACING_M) * ramp(-0.45, 0.1, noise(canvas.uv / 5.0));
    // The second harmonic makes the lee side steeper.
    let slope = heading * RIPPLE_SLOPE * (cos(phase) + 0.35 * cos(2.0 * phase)) * strength;
    let grit = 0.3 * grains(canvas, 0.02) + 0.12 * grains(canvas, 0.06);
    let swells = bumps(canvas, vec2f(1.7));
    // Drifts lie the same way as the ripples, and show from farther off.
    let drift_phase = dot(canvas.uv, heading) / DRIFT_SPACING_M + 1.6 * noise(canvas.uv / 9.0);
    let drifts = (fract(drift_phase) - 0.5) * ramp(1.0, 0.85, fract(drift_phase));
    let relief = 0.22 * swells.x + 0.24 * drifts * visible(canvas, 0.3 * DRIFT_SPACING_M);
    let shade = 1.0 + 0.07 * sin(phase) * strength + grit + relief;
    let side = 1.0 - 0.28 * canvas.is_wall * visible(canvas, 0.8);
    return matt(color * shade * side, slope * (1.0 - 0.6 * canvas.is_wall) + 0.06 * swells.yz);
}

// This share of snow's grains are mirrors.
const GLINT_SHARE = 0.012;

// Ridges that the wind has carved, and grains that glint.
fn snow(canvas: Canvas, color: vec3f) -> Texel {
    let ridges = bumps(canvas, vec2f(1.6, 0.45));
    let crust = bumps(canvas, vec2f(0.11));
    // A grain that covers many pixels would show as a square.
    let coarse = grains(canvas, 0.08) * step(0.025, canvas.pixel_m);
    let fine = select(grains(canvas, 0.012), grains(canvas, 0.03), canvas.pixel_m > 0.01);
    let is_glint = step(0.5 - GLINT_SHARE, max(fine, coarse));
    let packed = mix(vec3f(0.62, 0.74, 0.92), vec3f(1.0), cover(canvas));
    let albedo = color * packed * (1.0 + 0.1 * ridges.x + 1.5 * is_glint);
    return Texel(albedo, 0.14 * ridges.yz + 0.07 * crust.yz, 0.1 + 8.0 * is_glint, vec3f(0.0));
}

// Cracks in rock glow up to this far from lava.
const HOT_ROCK_M = 5.0;

// Facets with cracks between them: beds in a cliff, or columns of basalt on a planet with lava.
fn rock(canvas: Canvas, color: vec3f, cracking: f32, shore: f32) -> Texel {
    let wall_size = mix(vec2f(1.5, 0.42), vec2f(0.5, 2.2), scene.lava);
    var warped = canvas;
    warped.uv += 0.1 * bumps(canvas, vec2f(0.35)).yz;
    let slab = cells(warped, mix(vec2f(0.8), wall_size, canvas.is_wall));
    let chip = cells(warped, vec2f(0.23, 0.17));
    let weathering = bumps(canvas, vec2f(2.1));
    let is_weathered = ramp(-0.3, 0.15, weathering.x + 0.3 * scene.lava);
    let crack = joint(canvas, slab, 0.022) * cracking * is_weathered;

    let grit = 0.16 * chip.dice.x + 0.22 * grains(canvas, 0.03);
    let shade = 1.0 + 0.3 * slab.dice.x + 0.25 * weathering.x + grit;
    let slope = 0.3 * slab.dice - 0.25 * slab.offset + 0.22 * chip.dice;
    let heat = scene.lava * ramp(HOT_ROCK_M, 0.0, shore);
    let embers = scene.look.liquid.shallow * scene.look.lava.heat * crack * heat * heat * 1.5;
    return Texel(color * shade * (1.0 - 0.7 * crack), slope, 0.015 * scene.lava, embers);
}

// The texture of a kind of ground. `shore` is the distance to the nearest liquid.
fn ground_texture(kind: u32, canvas: Canvas, color: vec3f, shore: f32) -> Texel {
    if kind == LUSH_GRASS || kind == DRY_GRASS {
        return turf(canvas, color);
    } else if kind == SAND {
        return sand(canvas, color);
    } else if kind == SNOW {
        return snow(canvas, color);
    }
    return rock(canvas, color, select(1.0, 0.4, kind == BOULDER), shore);
}

// Sprays of leaves that face every way, with dark gaps between them.
fn foliage_texture(canvas: Canvas, color: vec3f) -> Texel {
    let leaf = cells(canvas, vec2f(0.27, 0.2));
    let spray = bumps(canvas, vec2f(0.7));
    let gap = ramp(0.32, 0.62, length(leaf.offset) - 0.3 * spray.x);
    let shade = 1.0 + 0.18 * leaf.shown + leaf.dice.x * vec3f(0.8, 0.55, 0.3) + 0.45 * spray.x;
    let slope = 0.8 * leaf.dice + 0.2 * spray.yz;
    return Texel(color * shade * (1.0 - 0.65 * gap), slope, 0.015, vec3f(0.0));
}

const PLAIN_GRAINS_PER_M = 5.0;

// The one texture of low quality: square grains, and soil under a fringe of turf.
fn plain_texture(kind: u32, canvas: Canvas, color: vec3f) -> Texel {
    let grain = hash(vec2i(floor(canvas.uv * PLAIN_GRAINS_PER_M))) - 0.5;
    let shown = saturate(1.3 - canvas.pixel_m * PLAIN_GRAINS_PER_M * 1.3);
    let is_under_fringe = canvas.is_wall * step(fract(canvas.uv.y), 0.72 + 0.2 * grain);
    let is_grass = kind == LUSH_GRASS || kind == DRY_GRASS;
    let side = select(0.8 * color, scene.look.ground.soil, is_grass);
    let is_bare_side = is_under_fringe * f32(kind < CLIFF) * saturate(1.5 - 4.0 * canvas.pixel_m);
    return matt(mix(color, side, is_bare_side) * (1.0 + 0.26 * grain * shown), vec2f(0.0));
}
