// From the world to the screen.
#define_import_path planetfall::projection

#import bevy_pbr::mesh_view_bindings::view

// The clip-space position of the point at `offset` from `origin`, such as a vertex from its model.
// 30 km out, an f32 has steps of 2 mm, and `view.clip_from_world` would round to them differently on
// every frame. Taking the camera's position off first leaves only small numbers to be rounded.
fn to_clip(origin: vec3f, offset: vec3f) -> vec4f {
    let from_camera = (origin - view.world_position) + offset;
    let in_view = (view.view_from_world * vec4f(from_camera, 0.0)).xyz;
    return view.clip_from_view * vec4f(in_view, 1.0);
}
