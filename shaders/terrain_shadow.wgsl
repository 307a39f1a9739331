// Draws chunks into the sun's shadow maps, which need only their depth.

#import bevy_pbr::mesh_view_bindings::view
#import planetfall::voxel::{Packed, unpack}

// Places a corner as the sun sees it.
@vertex
fn vertex(packed: Packed) -> @builtin(position) vec4f {
    var clip = view.clip_from_world * vec4f(unpack(packed).at, 1.0);
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    // A hill that is nearer the sun than the map begins must still cast its shadow.
    clip.z = min(clip.z, 1.0);
#endif
    return clip;
}
