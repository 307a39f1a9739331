// The layer of cloud.

#import planetfall::space::Pixel

@vertex
fn vertex(@location(0) corner: vec3f) -> Pixel {
    return Pixel(vec4f(corner.xy, 0.0, 1.0), corner.xy);
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(0.0);
}
