// Lays the interface, which has premultiplied alpha, over the enlarged scene.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var scene_sampler: sampler;
@group(0) @binding(2) var panels: texture_2d<f32>;

@fragment
fn fragment(pixel: FullscreenVertexOutput) -> @location(0) vec4f {
    let behind = textureSampleLevel(scene, scene_sampler, pixel.uv, 0.0).rgb;
    let in_front = textureLoad(panels, vec2i(pixel.position.xy), 0);
    return vec4f(in_front.rgb + behind * (1.0 - in_front.a), 1.0);
}
