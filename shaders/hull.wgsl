// What a model's surfaces are made of: foil, panels, glass and hot metal, and the soot on them.
// `craft.wgsl` lights them.
#define_import_path planetfall::hull

#import planetfall::noise::{hash, hash_pair, next_octave, noise, plates, ramp, sloped_noise}

// A point on a model, laid flat for its patterns.
struct Spot {
    uv: vec2f,    // in metres: round the model's axis, and up its side
    pixel: f32,   // a pixel's width there, in metres
}

// How a point answers to light.
struct Coat {
    albedo: vec3f,
    tilt: vec2f,      // of its normal, along u and v
    metalness: f32,   // 1 if it only mirrors, in its own colour
    gloss: f32,       // 0 for matt, and 1 for a mirror
    glow: vec3f,      // the light that it gives off
}

// 1 while detail of this size is several pixels wide, and 0 before it can shimmer.
fn resolved(spot: Spot, size_m: f32) -> f32 {
    return ramp(0.8 * size_m, 0.25 * size_m, spot.pixel);
}

// The slope of noise that is folded where it crosses zero, which makes sharp creases.
fn creases(at: vec2f) -> vec2f {
    let folded = sloped_noise(at);
    return folded.yz * sign(folded.x);
}

// The sizes of the flat facets of foil, of the creases across them, and of the finest wrinkles.
const FACET_M = 0.3;
const CREASE_M = 0.17;
const WRINKLE_M = 0.06;

fn foil(albedo: vec3f, spot: Spot) -> Coat {
    // Foil hangs in folds, so its facets are taller than they are wide.
    let facet = plates(spot.uv * vec2f(1.3, 0.8) / FACET_M).y;
    var tilt = 0.5 * (fract(facet * vec2f(17.0, 59.0)) - 0.5);
#ifdef FINE
    let askew = next_octave(spot.uv) / 2.0;
    tilt += 0.22 * creases(askew / CREASE_M + 9.0 * facet) * resolved(spot, CREASE_M);
    tilt += 0.13 * creases(spot.uv / WRINKLE_M) * resolved(spot, WRINKLE_M);
#endif
    return Coat(albedo, tilt, 0.8, 0.75, vec3f(0.0));
}

const PANEL_M = vec2f(0.62, 0.46);
const SEAM_WIDTH_M = 0.018;
// Rivets run beside the seams, this far from them and from each other.
const RIVET_INSET_M = 0.05;
const RIVET_SPACING_M = 0.1;
const RIVET_RADIUS_M = 0.013;

fn panels(albedo: vec3f, spot: Spot) -> Coat {
    // Every other row is set off by half a panel.
    let row = floor(spot.uv.y / PANEL_M.y);
    let grid = spot.uv / PANEL_M + vec2f(0.5 * row, 0.0);
    let to_seams = (0.5 - abs(fract(grid) - 0.5)) * PANEL_M;
    // A seam that is thinner than a pixel is drawn wider and fainter.
    let width = max(SEAM_WIDTH_M, spot.pixel);
    let seam = ramp(width, 0.3 * width, min(to_seams.x, to_seams.y)) * SEAM_WIDTH_M / width;
    let random = hash_pair(vec2i(floor(grid)));
    var tone = (0.84 + 0.2 * random.x) * (1.0 - 0.85 * seam);
#ifdef FINE
    let along = (fract(spot.uv.x / RIVET_SPACING_M) - 0.5) * RIVET_SPACING_M;
    let to_rivet = length(vec2f(along, to_seams.y - RIVET_INSET_M));
    let rivet = ramp(RIVET_RADIUS_M, 0.5 * RIVET_RADIUS_M, to_rivet);
    tone *= 1.0 - 0.55 * rivet * resolved(spot, 3.0 * RIVET_RADIUS_M);
#endif
    return Coat(albedo * tone, 0.06 * (random - 0.5), 0.0, 0.3, vec3f(0.0));
}

const CABIN_LIGHT = vec3f(1.0, 0.46, 0.12);
// The wall of instruments is this far behind the glass, and has a lamp in some squares of this size.
const CABIN_DEPTH_M = 0.35;
const INSTRUMENT_M = 0.11;
const INSTRUMENT_COLOR = vec3f(0.1, 0.9, 1.0);

// `slant` is how far the line of sight runs along u and v for each metre that it goes in.
fn window(albedo: vec3f, spot: Spot, slant: vec2f) -> Coat {
    let wall = spot.uv + slant * CABIN_DEPTH_M;
    var glow = CABIN_LIGHT * (0.75 + 0.8 * noise(wall * 2.5));
#ifdef FINE
    let grid = wall / INSTRUMENT_M;
    let within = abs(fract(grid) - 0.5);
    let square = ramp(0.42, 0.34, max(within.x, within.y)) * resolved(spot, INSTRUMENT_M);
    let random = hash(vec2i(floor(grid)));
    let instrument = select(0.3 * glow, INSTRUMENT_COLOR, random > 0.94);
    glow = mix(glow, instrument, square * step(0.7, random));
#endif
    return Coat(albedo, vec2f(0.0), 0.0, 1.0, glow);
}

// The cooling tubes that run down an engine's bell.
const BELL_TUBES = 56.0;
const TUBE_M = 0.08;
const HOT_METAL = vec3f(1.5, 0.16, 0.015);
// Where heat has tempered the metal, it is tinted by this.
const TEMPERED = vec3f(1.5, 0.95, 0.75);

// `local` is from the bell's centre, and `heat` runs from 0 to 1.
fn nozzle(albedo: vec3f, spot: Spot, local: vec3f, heat: f32) -> Coat {
    let tube = sin(atan2(local.x, local.z) * BELL_TUBES) * resolved(spot, TUBE_M);
    let toward_throat = ramp(-0.45, 0.5, local.y);
    let tint = mix(vec3f(1.0), TEMPERED, toward_throat);
    let glow = HOT_METAL * heat * toward_throat * toward_throat * (1.0 - 0.3 * tube);
    return Coat(albedo * tint, vec2f(0.35 * tube, 0.0), 0.7, 0.55, glow);
}

const SOOT = vec3f(0.018, 0.015, 0.013);

// Dulls a coat with soot, which licks upward in streaks. An `amount` of 1 covers nearly all.
fn sooted(coat: Coat, spot: Spot, amount: f32) -> Coat {
#ifdef FINE
    let fine = noise(spot.uv * vec2f(17.0, 3.0)) * resolved(spot, 0.06);
    let streaks = noise(spot.uv * vec2f(4.5, 0.9)) + 0.5 * fine;
#else
    let streaks = 0.0;
#endif
    let cover = 0.96 * ramp(0.0, 0.9, amount * (1.0 + 1.3 * streaks));
    let clean = 1.0 - cover;
    let albedo = mix(SOOT, coat.albedo, clean * clean);
    return Coat(albedo, coat.tilt, coat.metalness * clean, coat.gloss * clean, coat.glow);
}
