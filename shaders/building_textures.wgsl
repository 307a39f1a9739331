// The textures of all that is built, and of trunks and crystals. `color` is the voxel's own, and
// sizes are in metres.
#define_import_path planetfall::building_textures

#import planetfall::{
    materials::{
        BEACON, CANVAS, CARVING, CRYSTAL, GRAVEL, LANTERN, MARKING, MASONRY, PAVING, PLANKS, PLATING,
        STEEL, THATCH, TIMBER, WINDOW,
    },
    noise::ramp,
    scene::scene,
    texture::{Canvas, Piece, Texel, bricks, bumps, cells, grains, joint, line, matt, visible},
}

// The slope that rounds a piece off toward its joints.
fn pillowed(canvas: Canvas, piece: Piece, width_m: f32) -> vec2f {
    return -piece.offset * 1.2 * joint(canvas, piece, width_m);
}

// Stains that run down walls and pool on floors, in about -0.7..0.7.
fn stains(canvas: Canvas) -> f32 {
    return bumps(canvas, vec2f(2.6)).x + 0.5 * bumps(canvas, vec2f(0.4, 0.4 + 2.0 * canvas.is_wall)).x;
}

// Dressed blocks. On a planet with water, moss grows from their joints.
fn masonry(canvas: Canvas, color: vec3f, size_m: vec2f) -> Texel {
    let block = bricks(canvas, size_m, 0.5);
    let pitting = bumps(canvas, vec2f(0.09));
    let stain = stains(canvas);
    let shade = 1.0 + 0.32 * block.dice.x + 0.35 * stain + 0.16 * pitting.x;
    let stone = color * shade * (1.0 - 0.55 * joint(canvas, block, 0.022));
    let dampness = saturate(2.0 * scene.wetness) * (1.0 - scene.lava);
    let mossiness = ramp(0.22, 0.42, 0.25 * joint(canvas, block, 0.12) + 0.3 * pitting.x - stain);
    let albedo = mix(stone, 0.8 * scene.look.ground.leaves, 0.7 * mossiness * dampness);
    return matt(albedo, pillowed(canvas, block, 0.06) + 0.1 * block.dice + 0.07 * pitting.yz);
}

// A frieze of nested diamonds and squares between two bands.
fn carving(canvas: Canvas, color: vec3f) -> Texel {
    let offset = fract(canvas.uv) - 0.5;
    let folded = abs(offset);
    let is_diamond = fract(0.5 * floor(canvas.uv.x)) > 0.25 && folded.y < 0.38;
    let ring = select(max(folded.x, folded.y), folded.x + folded.y, is_diamond);
    let relief = sin(ring * 39.0) * visible(canvas, 0.08);
    let outward = select(step(folded.yx, folded), vec2f(0.7), is_diamond) * sign(offset);
    let shade = 1.0 + 0.3 * clamp(2.0 * relief, -1.0, 1.0) + 0.35 * stains(canvas);
    return matt(color * shade, 0.5 * outward * cos(ring * 39.0) * visible(canvas, 0.08));
}

// Large slabs, scuffed and stained. Paint on them wears through.
fn paving(canvas: Canvas, color: vec3f, is_painted: bool) -> Texel {
    let slab = bricks(canvas, mix(vec2f(2.0), vec2f(1.0, 0.5), canvas.is_wall), 0.5 * canvas.is_wall);
    let scuffs = bumps(canvas, vec2f(0.13));
    let stain = stains(canvas);
    let wear = f32(is_painted) * ramp(0.25, 0.4, 0.7 * scuffs.x - 0.6 * stain);
    let base = mix(color, scene.look.buildings.paving, wear);
    let shade = 1.0 + 0.22 * slab.dice.x + 0.3 * stain + 0.2 * grains(canvas, 0.03);
    let albedo = base * shade * (1.0 - 0.6 * joint(canvas, slab, 0.025));
    return matt(albedo, 0.04 * (slab.dice + scuffs.yz));
}

fn gravel(canvas: Canvas, color: vec3f) -> Texel {
    let stone = cells(canvas, vec2f(0.16));
    let gap = ramp(0.3, 0.6, length(stone.offset));
    let shade = 1.0 + 0.1 * stone.shown + 0.55 * stone.dice.x - 0.4 * gap + 0.3 * stains(canvas);
    return matt(color * shade, -0.7 * stone.offset);
}

fn bark(canvas: Canvas, color: vec3f) -> Texel {
    let ridge = cells(canvas, vec2f(0.17, 0.17 + 0.8 * canvas.is_wall));
    let shade = 1.0 + 0.2 * ridge.shown + 0.4 * ridge.dice.x + 0.4 * stains(canvas);
    return matt(color * shade * (1.0 - 0.65 * joint(canvas, ridge, 0.025)), -0.9 * ridge.offset);
}

fn planks(canvas: Canvas, color: vec3f) -> Texel {
    let board = bricks(canvas, vec2f(3.0, 0.25), 0.37);
    let grain = bumps(canvas, vec2f(0.7, 0.025));
    let shade = 1.0 + 0.45 * board.dice.x + 0.3 * grain.x + 0.2 * stains(canvas);
    let albedo = color * shade * (1.0 - 0.7 * joint(canvas, board, 0.014));
    return matt(albedo, 0.12 * board.dice + 0.08 * grain.yz);
}

// Courses of straw, each of which shades the one below.
fn thatch(canvas: Canvas, color: vec3f) -> Texel {
    let straw = bumps(canvas, vec2f(0.035, 0.5));
    let bundles = bumps(canvas, vec2f(0.2, 0.9));
    let along_course = fract(2.0 * canvas.uv.y + 0.5 * straw.x + 0.4 * bundles.x);
    let course = (0.5 - along_course) * visible(canvas, 0.25);
    let shade = 1.0 + 0.5 * course + 0.5 * straw.x + 0.35 * bundles.x;
    return matt(color * shade, 0.25 * (straw.yz + bundles.yz));
}

// Widths of cloth that sag between their seams, with every other one faded.
fn cloth(canvas: Canvas, color: vec3f) -> Texel {
    let width = bricks(canvas, vec2f(0.5, 8.0), 0.0);
    let is_faded = (step(0.5, fract(canvas.uv.x)) - 0.5) * width.shown;
    let creases = bumps(canvas, vec2f(0.25, 0.8));
    let albedo = (color + 0.05 * (is_faded + 0.5)) * (1.0 + 0.2 * is_faded + 0.2 * stains(canvas));
    let sag = vec2f(0.5 * width.offset.x, 0.0);
    return matt(albedo * (1.0 - 0.3 * joint(canvas, width, 0.012)), sag + 0.1 * creases.yz);
}

// 1 on the rivet near each corner of a square metre.
fn rivets(canvas: Canvas) -> f32 {
    return line(canvas, length(abs(fract(canvas.uv) - 0.5) - 0.4), 0.03) * visible(canvas, 0.08);
}

fn plating(canvas: Canvas, color: vec3f) -> Texel {
    let panel = bricks(canvas, vec2f(2.0, 1.0), 0.5);
    let shade = 1.0 + 0.14 * panel.dice.x + 0.2 * stains(canvas) - 0.45 * rivets(canvas);
    let albedo = color * shade * (1.0 - 0.65 * joint(canvas, panel, 0.016));
    return Texel(albedo, 0.06 * panel.dice - 0.12 * panel.offset, 0.25, vec3f(0.0));
}

const RUST = vec3f(0.2, 0.07, 0.025);

// A braced frame on a wall, and a grating on a floor.
fn steel(canvas: Canvas, color: vec3f) -> Texel {
    let folded = abs(fract(canvas.uv) - 0.5);
    let frame = line(canvas, 0.5 - max(folded.x, folded.y), 0.15);
    let brace = line(canvas, folded.x - folded.y, 0.1);
    let bars = line(canvas, (fract(6.0 * canvas.uv.x) - 0.5) / 6.0, 0.055);
    let raised = mix(0.6, max(frame, mix(bars, brace, canvas.is_wall)), visible(canvas, 0.25));
    let rust = ramp(0.15, 0.5, stains(canvas)) * saturate(2.0 * scene.wetness);
    let albedo = mix(color, RUST, 0.6 * rust) * (0.4 + 0.95 * raised + 0.6 * rivets(canvas));
    return Texel(albedo, vec2f(0.0), 0.12 * raised, vec3f(0.0));
}

// A pane in a dark frame with a cross in it, which is brightest in the middle.
fn pane(canvas: Canvas, color: vec3f, brightness: f32, bar_m: f32) -> Texel {
    let folded = abs(fract(canvas.uv) - 0.5);
    let frame = line(canvas, 0.5 - max(folded.x, folded.y), 0.12);
    let bars = line(canvas, min(folded.x, folded.y), bar_m);
    let lit_glass = (1.0 - max(frame, bars)) * (1.3 - 1.1 * length(folded));
    let glass = mix(0.75, lit_glass, visible(canvas, 0.3));
    return Texel(0.5 * scene.look.buildings.steel, vec2f(0.0), 0.3, color * brightness * glass);
}

// Long facets, each with its own share of the glow.
fn crystal(canvas: Canvas, color: vec3f) -> Texel {
    var slanted = canvas;
    slanted.uv.x += 0.35 * canvas.uv.y;
    let facet = cells(slanted, vec2f(0.4, 0.9));
    let edge = joint(canvas, facet, 0.018);
    let glow = color * (0.75 + 0.9 * facet.dice.x + 0.5 * facet.offset.y) + 0.5 * edge * sqrt(color);
    return Texel(0.15 * color, facet.dice, 0.8, glow);
}

// The texture of any material that is neither ground nor leaves.
fn building_texture(material: u32, canvas: Canvas, color: vec3f) -> Texel {
    switch material {
        case MASONRY: { return masonry(canvas, color, vec2f(1.0, 0.5)); }
        case CARVING: { return carving(canvas, color); }
        case PAVING, MARKING: {
            // What is paint on a floor is gilded relief on a wall.
            if material == MARKING && canvas.is_wall > 0.5 {
                return carving(canvas, 0.7 * color);
            }
            return paving(canvas, color, material == MARKING);
        }
        case GRAVEL: { return gravel(canvas, color); }
        case TIMBER: { return bark(canvas, color); }
        case PLANKS: { return planks(canvas, color); }
        case THATCH: { return thatch(canvas, color); }
        case CANVAS: { return cloth(canvas, color); }
        case PLATING: { return plating(canvas, color); }
        case STEEL: { return steel(canvas, color); }
        case WINDOW, LANTERN, BEACON: {
            let is_window = material == WINDOW;
            return pane(canvas, color, select(2.0, 1.1, is_window), select(1e-4, 0.035, is_window));
        }
        case CRYSTAL: { return crystal(canvas, color); }
        default: { return matt(color, vec2f(0.0)); }
    }
}
