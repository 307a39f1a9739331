// Lays the interface, which has premultiplied alpha, over the enlarged scene.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var scene_sampler: sampler;
@group(0) @binding(2) var panels: texture_2d<f32>;

// The sRGB curve as a cubic, which is within a third of a level in 8 bits.
fn linear_from_srgb(color: vec3f) -> vec3f {
    let curve = 0.0016 + color * (0.01346 + color * (0.65838 + color * 0.32903));
    return select(curve, color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn fragment(pixel: FullscreenVertexOutput) -> @location(0) vec4f {
    // Its bytes are filtered as they are. A software renderer would otherwise decode all four texels.
    let behind = linear_from_srgb(textureSampleLevel(scene, scene_sampler, pixel.uv, 0.0).rgb);
    let in_front = textureLoad(panels, vec2i(pixel.position.xy), 0);
    return vec4f(in_front.rgb + behind * (1.0 - in_front.a), 1.0);
}
