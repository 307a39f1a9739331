// What the procedural textures are painted on, what they give back, and the patterns that they
// share. Every pattern fades to its average before it is small enough to shimmer.
#define_import_path planetfall::texture

#import planetfall::noise::{hash, hash_pair, ramp, sloped_noise}

// A point on the plane of a voxel's face.
struct Canvas {
    uv: vec2f,          // in metres: across the face, and then up it, or south if it is level
    plane: f32,         // where the face lies along its normal, which tells parallel faces apart
    is_wall: f32,       // 1 on an upright face, and 0 on a level one
    has_open_top: f32,  // 1 if there is air over the face's voxel
    pixel_m: f32,       // how much of the face one pixel covers
}

// What a texture gives for one point.
struct Texel {
    albedo: vec3f,
    slope: vec2f,  // of the bumps, along the two directions of `uv`
    gloss: f32,    // the strength of the sun's highlight
    emissive: vec3f,
}

// A texel that is neither glossy nor glowing.
fn matt(albedo: vec3f, slope: vec2f) -> Texel {
    return Texel(albedo, slope, 0.0, vec3f(0.0));
}

// 1 while a feature of this size covers a few pixels, and 0 once it is down to one.
fn visible(canvas: Canvas, size_m: f32) -> f32 {
    return ramp(1.0, 3.0, size_m / canvas.pixel_m);
}

// Smooth bumps of these sizes along the two axes. x is their height, in -0.5..0.5, and yz its slope.
fn bumps(canvas: Canvas, size_m: vec2f) -> vec3f {
    let finest = min(size_m.x, size_m.y);
    let field = sloped_noise(canvas.uv / size_m + 17.31 * canvas.plane * canvas.is_wall);
    return field * vec3f(1.0, finest / size_m) * visible(canvas, finest);
}

// Square grains of this size, each in -0.5..0.5.
fn grains(canvas: Canvas, size_m: f32) -> f32 {
    let grain = vec2i(floor(canvas.uv / size_m)) + 131 * i32(canvas.plane);
    return (hash(grain) - 0.5) * visible(canvas, size_m);
}

// 1 within `half_width_m` of a line, smoothed over a pixel, and fainter where it is thinner than one.
fn line(canvas: Canvas, distance_m: f32, half_width_m: f32) -> f32 {
    let blurred = max(half_width_m, canvas.pixel_m);
    return saturate(1.5 * (1.0 - abs(distance_m) / blurred)) * half_width_m / blurred;
}

// A point in one piece of a pattern, such as a brick, a plate of rock or a leaf.
struct Piece {
    offset: vec2f,  // from the piece's middle, where its edge is about 0.5 away
    edge_m: f32,    // the distance to its edge
    dice: vec2f,    // two random numbers in -0.5..0.5 for the whole piece
    shown: f32,     // what `visible` gives for its size; `offset` and `dice` fade with it
}

// Rectangles in rows. Each row is shifted by `stagger` of a piece from the one below.
fn bricks(canvas: Canvas, size_m: vec2f, stagger: f32) -> Piece {
    var uv = canvas.uv / size_m;
    uv.x += stagger * floor(uv.y);
    let offset = fract(uv) - 0.5;
    let to_edge = (0.5 - abs(offset)) * size_m;
    let dice = hash_pair(vec2i(floor(uv)) + 57 * i32(canvas.plane)) - 0.5;
    let shown = visible(canvas, min(size_m.x, size_m.y));
    return Piece(offset * shown, min(to_edge.x, to_edge.y), dice * shown, shown);
}

// Voronoi cells. Each cell's point keeps to its middle, so four are searched and not nine.
fn cells(canvas: Canvas, size_m: vec2f) -> Piece {
    let uv = canvas.uv / size_m + 5.37 * canvas.plane;
    let first = floor(uv - 0.5);
    var nearest = vec2f(9.0);
    var piece: Piece;
    for (var index = 0; index < 4; index++) {
        let cell = first + vec2f(f32(index & 1), f32(index >> 1u));
        let jitter = hash_pair(vec2i(cell));
        let offset = uv - cell - 0.15 - 0.7 * jitter;
        let away = length(offset);
        let is_nearest = away < nearest.x;
        nearest = select(vec2f(nearest.x, min(nearest.y, away)), vec2f(away, nearest.x), is_nearest);
        piece.offset = select(piece.offset, offset, is_nearest);
        piece.dice = select(piece.dice, fract(jitter * 37.0) - 0.5, is_nearest);
    }
    let finest = min(size_m.x, size_m.y);
    let shown = visible(canvas, finest);
    let edge_m = 0.5 * (nearest.y - nearest.x) * finest;
    return Piece(piece.offset * shown, edge_m, piece.dice * shown, shown);
}

// 1 in the joint or crack round a piece.
fn joint(canvas: Canvas, piece: Piece, half_width_m: f32) -> f32 {
    return line(canvas, piece.edge_m, half_width_m) * piece.shown;
}
