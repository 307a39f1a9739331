// The destination, seen from space. It is no map of the world that is generated, but it is painted
// by the same planet file: its classes of ground, forests, snow, liquid, cloud and air.
//
// A `height` runs from 0 at sea level, or on the lowest plains, to 1 on the peaks.
#define_import_path planetfall::globe

#import planetfall::{
    clouds::cloudiness,
    materials::{CLIFF, DARK_LEAVES, DRY_GRASS, LUSH_GRASS, RAW_ROCK, SAND, SMOOTH_ROCK, SNOW},
    noise::{fractal, hash_pair, next_octave, noise, ramp, sloped_noise},
    scene::scene,
}

// The way to the sun, relative to the camera. `craft.wgsl` lights the craft by the same.
const SPACE_SUN_DIRECTION = vec3f(-0.72, 0.42, 0.5);
const CONTINENT_FREQUENCY = 3.6;
// How fast the globe turns, in continents a second.
const GLOBE_SPIN = 0.012;
#ifdef FINE
const LAND_OCTAVES = 8;
const CLOUD_OCTAVES = 6;
#else
const LAND_OCTAVES = 4;
const CLOUD_OCTAVES = 3;
#endif

// fBm in about -0.6..0.6, and in yz its slope.
fn relief(uv: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    var point = uv;
    var amplitude = 1.0;
    // Turns an octave's slope back into the first one's axes.
    var unturn = mat2x2f(1.0, 0.0, 0.0, 1.0);
    for (var octave = 0; octave < LAND_OCTAVES; octave++) {
        let layer = sloped_noise(point);
        sum += amplitude * vec3f(layer.x, layer.yz * unturn);
        point = next_octave(point);
        unturn = mat2x2f(1.4, 1.05, -1.05, 1.4) * unturn;
        amplitude *= 0.52;
    }
    return sum;
}

// The slope of a field of bowls with raised rims, at most one to each unit cell.
fn crater_slope(at: vec2f) -> vec2f {
    let random = hash_pair(vec2i(floor(at)));
    let radius = 0.3 * random.x * random.x + 0.001;
    let offset = (fract(at) - 0.5 - (random.yx - 0.5) * (1.0 - 3.0 * radius)) / radius;
    let out = length(offset);
    return offset * (ramp(1.0, 0.85, out) - 0.4 * ramp(0.85, 1.0, out) * ramp(1.5, 1.0, out));
}

// 0 below the top of a class of ground, and 1 above it. A class with no height is never seen.
fn above(class_top: f32, height: f32) -> f32 {
    return select(ramp(-0.04, 0.04, height - class_top), 1.0, class_top <= 0.0);
}

// `patchiness` is a second noise, for forests and strata.
fn land_albedo(height: f32, patchiness: f32, latitude: f32) -> vec3f {
    let tops = scene.ground_classes;
    let wooded = ramp(0.12, -0.12, patchiness + 0.7 * (0.5 - scene.tree_cover));
    let forest = wooded * saturate(10.0 * scene.tree_cover) * ramp(0.8, 0.55, height);
    var grass = mix(scene.palette[LUSH_GRASS], scene.palette[DRY_GRASS], above(tops.y, height));
    grass = mix(grass, scene.palette[DARK_LEAVES], forest);
    let rock = mix(scene.palette[SMOOTH_ROCK], scene.palette[RAW_ROCK], above(tops.w, height));
    var land = mix(grass, rock, above(max(tops.y, tops.z), height));
    land = mix(scene.palette[SAND], land, above(tops.x, height));
    // Cliffs break through the high ground.
    land = mix(land, scene.palette[CLIFF], 0.8 * ramp(0.45, 0.85, height + 0.6 * patchiness));

    // The snow line falls toward the poles.
    let snow = ramp(-0.07, 0.07, height + 0.5 * latitude * latitude - scene.snow_line);
    let tone = 0.9 + 0.6 * patchiness;
    return mix(land * tone, 0.75 * scene.palette[SNOW], snow * step(scene.snow_line, 1.0)).rgb;
}

// The depth of the liquid; negative on land. With no sea there are lakes, and rivers between them.
fn liquid_depth(height: f32, patchiness: f32) -> f32 {
    let river = 0.04 * ramp(0.8, 0.0, height) - abs(patchiness) - 0.002;
    let depth = max(-height, select(river, -1.0, scene.wetness > 0.75));
    return select(-1.0, depth, scene.wetness > 0.0);
}

// The cloud cover, from 0 to 1: fBm stretched east to west, and wound into swirls.
fn cloud_over(uv: vec2f, swirl: vec2f) -> f32 {
    let density = fractal(uv * vec2f(1.3, 2.4) + swirl + 31.0, CLOUD_OCTAVES);
    return ramp(0.0, 0.5, density - 0.3 + 0.45 * cloudiness()) * saturate(cloudiness() * 9.0);
}

// The light of the atmosphere, which is brightest at the limb and fades out beyond it.
fn atmosphere(radius: f32, normal: vec3f, sunward: f32) -> vec3f {
    // Toward the night side, the light has come through more air.
    let color = mix(scene.look.sky.horizon, scene.look.sky.zenith, 0.6 * ramp(-0.1, 0.5, sunward));
    let lit = color * sqrt(min(scene.air, 1.5)) * ramp(-0.4, 0.6, sunward);
    let over_globe = 0.03 + 0.97 * pow(1.0 - normal.z, 2.5);
    let beyond_limb = exp((1.0 - radius) * 30.0);
    return lit * 1.5 * select(beyond_limb, over_globe, radius < 1.0);
}

// The globe; premultiplied alpha. `point` and `edge_width`, over which its outline is antialiased,
// are in its radii.
fn globe(point: vec2f, edge_width: f32) -> vec4f {
    let radius = length(point);
    let normal = vec3f(point, sqrt(max(1.0 - radius * radius, 0.0)));
    let to_sun = normalize(SPACE_SUN_DIRECTION);
    let sunward = dot(normal, to_sun);
    let spin = vec2f(scene.time * GLOBE_SPIN + scene.seed, 3.0);
    let uv = point / (0.75 + normal.z) * CONTINENT_FREQUENCY + spin;

    // A sea leaves only the highest ground dry, as islands.
    let land = relief(uv);
    let height = select(0.36 + land.x, 2.4 * (land.x - 0.2), scene.wetness > 0.75);
    var slope = 0.15 * land.yz;
#ifdef FINE
    let patchiness = fractal(uv * 1.7 + 11.0, 5);
    let swirl = 0.3 * sloped_noise(uv * 0.8).zy * vec2f(1.0, -1.0);
    // With no air, nothing has worn the craters away.
    let craters = crater_slope(uv * 0.7) + crater_slope(next_octave(uv)) + crater_slope(uv.yx * 7.0);
    slope += 0.55 * craters * f32(scene.air == 0.0);
#else
    let patchiness = land.x + 0.1;
    let swirl = vec2f(0.5 * land.x);
#endif
    let depth = liquid_depth(height, patchiness);
    let wet = ramp(0.0, 0.012, depth);
    let water = mix(scene.look.liquid.shallow * 0.6, scene.look.liquid.deep, ramp(0.0, 0.14, depth));
    let liquid = mix(water, scene.look.liquid.deep, scene.lava);
    let ground = mix(land_albedo(clamp(height, 0.0, 0.95), patchiness, point.y), liquid, wet);

    let hillside = sunward - dot(slope, to_sun.xy) * (1.0 - wet);
    let daylight = ramp(-0.1, 0.12, sunward);
    var color = ground * (0.012 + 1.35 * max(hillside + 0.04, 0.0) * daylight);
    let glint = pow(max(reflect(-to_sun, normal).z, 0.0), 40.0);
    color += 0.45 * glint * wet * (1.0 - scene.lava);
    // Lava glows most where it is shallow, at the edges of its crust, and it lights its banks.
    let melt = mix(scene.look.liquid.bright, scene.look.liquid.shallow, ramp(-0.02, 0.025, depth));
    let banks = 0.1 * scene.look.liquid.shallow * ramp(-0.09, 0.0, depth);
    color += scene.lava * (melt * wet * (0.25 + ramp(0.16, 0.02, depth)) + banks);

    let cloud = 0.92 * cloud_over(uv, swirl);
#ifdef FINE
    color *= 1.0 - 0.55 * cloud_over(uv + 0.06 * to_sun.xy, swirl) * daylight;
#endif
    // Seen from above, cloud is paler than its colour from below.
    let tint = scene.look.sky.cloud_color;
    let sunlit_cloud = mix(tint, vec3f(tint.r), 0.5) * (0.01 + 1.5 * max(sunward + 0.06, 0.0));
    color = mix(color, sunlit_cloud, cloud);

    let coverage = ramp(1.0, 1.0 - edge_width, radius);
    return vec4f(color * coverage + atmosphere(radius, normal, sunward), coverage);
}
