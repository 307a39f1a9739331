// A quicker `surface_at`, for low quality. The vertex shader chooses one surface map for a whole
// triangle, so that no pixel has to read where all four lie.
#define_import_path planetfall::chosen_map

#import planetfall::{
    limits::SURFACE_MAPS,
    scene::scene,
    surface::{Surface, outwardness, read_map, surface_at},
}

// An entry of `scene.maps`, and its index. Hand both on with `@interpolate(flat)`.
struct ChosenMap {
    map: vec4f,
    layer: f32,
}

// A triangle is taken to reach this many voxels from the corner that chooses for it. What little lies
// beyond a map's edge is given the values there.
const TRIANGLE_REACH = 3.0;

// The finest map that covers a triangle at a world x and z, among voxels of this width.
fn choose_map(at: vec2f, voxel_m: f32) -> ChosenMap {
    var chosen = ChosenMap(scene.maps[SURFACE_MAPS - 1], f32(SURFACE_MAPS - 1));
    for (var layer = SURFACE_MAPS - 2; layer >= 0; layer--) {
        let map = scene.maps[layer];
        let margin = 2.0 * TRIANGLE_REACH * voxel_m / (map.z * scene.map_side);
        if outwardness(map, at) + margin < 1.0 {
            chosen = ChosenMap(map, f32(layer));
        }
    }
    return chosen;
}

// The surface at a world x and z, from that map. It needs only what every release of `surface.wgsl`
// has, since a user's edited copy may be an old one.
fn surface_on(chosen: ChosenMap, at: vec2f) -> Surface {
    let texels = read_map(i32(chosen.layer), chosen.map, at);
    let light = texels[0];
    let flow = texels[1];
    let normal = vec3f(light.z, sqrt(saturate(1.0 - dot(light.zw, light.zw))), light.w);
    let depth = max(flow.w - 1.0, 0.0);
#ifdef PAINTED_FLOW
    let current = surface_at(at).flow;
#else
    let current = flow.xy;
#endif
    return Surface(light.y, light.x, normal, min(flow.w, 1.0), current, flow.z, depth, chosen.map.z);
}
