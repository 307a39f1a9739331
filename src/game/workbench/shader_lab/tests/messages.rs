//! What each kind of mistake is said to be, and where.

use super::*;

/// A fragment shader's body, the text at the fault's location, and the fault's message.
const MISTAKES: [(&str, &str, &str); 16] = [
    (
        "let uv = face.at.xz; return vec4f(ramp(0.0, 1.0, uv));",
        "ramp(",
        "argument 3 of `ramp(start: f32, end: f32, value: f32)` must be `f32`, not `uv: vec2<f32>`",
    ),
    (
        "return vec4f(ramp(0.0, face.at.x));",
        "ramp(",
        "`ramp(start: f32, end: f32, value: f32)` takes 3 arguments, not 2",
    ),
    ("return face.at.zyx;", "face.at", "`fragment` must return `vec4<f32>`, not a `vec3<f32>`"),
    ("let a = face.at;", "", "`fragment` must return `vec4<f32>`, but can end without doing so"),
    (
        "var a = 1.0; a = face.at.xz; return vec4f(a);",
        "face.at",
        "this holds a `f32`, and cannot be set to a `vec2<f32>`",
    ),
    (
        "let a = face.at; return vec4f(a + face.at.xz, 1.0);",
        "a + ",
        "`+` cannot be used between `a: vec3<f32>` and a `vec2<f32>`",
    ),
    (
        "if face.at.x { discard; } return face.clip;",
        "face.at",
        "a condition must be a `bool`, not a `f32`",
    ),
    ("return vec4f(face.at.xz, 1.0);", "vec4f(", "a `vec4<f32>` needs 4 components, not 3"),
    ("return vec4f(sin(face.at.x > 1.0));", "sin", "wrong type passed as argument #1 to `sin`"),
    ("let foam = 1.0; return vec4f(faom);", "faom", "`faom`; did you mean `foam`?"),
    ("return vec4f(smothstep(0.0, 1.0, 0.5));", "smothstep", "; did you mean `smoothstep`?"),
    ("return vec4f(surface_at(face.at.xz).depht);", "depht", "`depht`; did you mean `depth`?"),
    (
        "return vec4f(fractal(face.at.xz, 2));",
        "fractal",
        "; import it as `planetfall::noise::fractal`",
    ),
    ("return vec4f(1.0)", "}", "expected `;`"),
    ("#ifdef FINE\nreturn vec4f(1.0);", "", "endif"),
    ("return vec4f(1.0); // user(tint) = #12", "// user", "declare a parameter as"),
];

fn text_at(data: &Path, fault: &ShaderFault) -> String {
    let text = fs::read_to_string(shader_path(data, &fault.file)).unwrap();
    text.lines().nth(fault.line - 1).unwrap().chars().skip(fault.column - 1).collect()
}

#[test]
fn each_kind_of_mistake_is_named_in_the_authors_terms_at_its_place() {
    let data = unpacked_folder();
    let mut game = river(data.path());
    set(&mut game, "look.shaders.liquid=mine");
    let misreported = MISTAKES.into_iter().filter_map(|(body, at, message)| {
        write_liquid(data.path(), "", body);
        reload(&mut game);
        let fault = &game.get::<Problems>().errors[0];
        let is_right =
            fault.message.contains(message) && text_at(data.path(), fault).starts_with(at);
        (!is_right).then(|| format!("{fault}\n"))
    });
    let misreported: String = misreported.collect();
    assert!(misreported.is_empty(), "{misreported}");
}

#[test]
fn a_mistake_for_another_quality_is_a_warning_and_the_edit_still_draws() {
    let data = unpacked_folder();
    let mut game = river(data.path());
    let body = "#ifdef FINE\nlet a = missing;\n#endif\nreturn vec4f(1.0, 0.0, 1.0, 1.0);";
    write_liquid(data.path(), "", body);
    set(&mut game, "look.shaders.liquid=mine");
    assert!(shows_after_reload(&mut game, MAGENTA));
    game.settle(true).unwrap();
    let Problems { errors, warnings, .. } = game.get();
    assert!(errors.is_empty() && warnings.len() == 1, "{warnings:?}");
    assert!(
        warnings[0].message.ends_with("(with FINE)")
            && text_at(data.path(), &warnings[0]) == "missing;"
    );
}

#[test]
fn every_variant_of_every_built_in_shader_and_example_compiles() {
    let data = unpacked_folder();
    // Every shader imports this, so all count as edited.
    fs::write(shader_path(data.path(), "scene.wgsl"), original("scene.wgsl") + "// Edited")
        .unwrap();
    let mut game = river(data.path());
    set(&mut game, "look.shaders={ liquid = 'example_acid', terrain = 'example_contours' }");
    game.settle(true).unwrap();
    let Problems { errors, warnings, .. } = game.get();
    assert!(errors.is_empty() && warnings.is_empty(), "{errors:?} {warnings:?}");
    assert_eq!(game.get::<crate::game::view::LiveShaders>().approved.len(), 2);
}
