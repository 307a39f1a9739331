// Stands in for one fragment shader after another, while the shader lab measures what each costs.

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.0);
}
