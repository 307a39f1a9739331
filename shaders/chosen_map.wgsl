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

// Whether a map covers a triangle at a world x and z, among voxels of this width.
fn covers(map: vec4f, at: vec2f, voxel_m: f32) -> bool {
    return outwardness(map, at) + 2.0 * TRIANGLE_REACH * voxel_m / (map.z * scene.map_side) < 1.0;
}

// The finest map that does.
fn choose_map(at: vec2f, voxel_m: f32) -> ChosenMap {
    let on_near = covers(scene.maps[0], at, voxel_m);
    let on_middle = covers(scene.maps[1], at, voxel_m);
    let on_far = covers(scene.maps[2], at, voxel_m);
    let layer = select(select(select(SURFACE_MAPS - 1, 2, on_far), 1, on_middle), 0, on_near);
    return ChosenMap(scene.maps[layer], f32(layer));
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
