//! Names the usual causes of TOML that cannot be read, which the parser's own messages do not.

/// The cause, if `line` shows one. It may be a whole line of a file, or a setting's value.
pub fn slip_in(line: &str) -> Option<&'static str> {
    let squeezed = line.to_lowercase().replace(char::is_whitespace, "");
    let has_decimal_comma = |value: &str| {
        let digits = value.trim_start_matches(['"', '-', '+']).split_once(',');
        digits.is_some_and(|(whole, rest)| {
            whole.parse::<u64>().is_ok() && rest.starts_with(|it: char| it.is_ascii_digit())
        })
    };
    let mut values = squeezed.split('=');
    if squeezed.starts_with("[relief.layers]") {
        Some(SINGLE_BRACKETS)
    } else if values.clone().any(|value| value.trim_start_matches('"').starts_with(CURLY_QUOTES)) {
        Some("these are curly quotes, as a word processor makes; use straight ones (\")")
    } else if values.any(has_decimal_comma) {
        Some("this has a decimal comma; write 0.5 for 0,5, and 1000 for 1,000")
    } else {
        None
    }
}

pub const SINGLE_BRACKETS: &str = "each layer's heading needs double brackets: [[relief.layers]]";
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '‚'];

#[test]
fn each_usual_slip_is_named_in_a_file_and_in_a_setting() {
    use crate::Planet;
    let refusal = |text: &str| Planet::parse("a.toml".as_ref(), text).unwrap_err().to_string();
    for (text, line, cause) in [
        ("[flight]\r\ngravity = 0,5\r\n", 2, "decimal comma"),
        ("flight = { air = 1.0, gravity = 0,5 }", 1, "decimal comma"),
        ("flight.gravity = \"0,5\"", 1, "decimal comma"),
        ("\ndescription = “Hot, and dry”", 2, "curly quotes"),
        ("[liquid]\nkind = ‘lava’ # hot", 2, "curly quotes"),
        ("[relief.layers]\nkind = 'ridged'", 1, "double brackets"),
        ("[[relief.layers]]\n[ Relief.layers ]\n[relief.layers]", 3, "double brackets"),
    ] {
        let message = refusal(text);
        assert!(
            message.starts_with(&format!("a.toml:{line}:")) && message.contains(cause),
            "{message}"
        );
    }
    assert!(!refusal("look.user.a = [1,2").contains("comma;"));
    let mut planet = Planet::built_in("dune").unwrap();
    for (setting, cause) in
        [("flight.gravity=0,5", "decimal comma"), ("liquid.kind=“lava”", "curly")]
    {
        assert!(planet.set(setting).unwrap_err().to_string().contains(cause), "{setting}");
    }
    assert!(
        !planet.is_blank()
            && Planet::parse("a.toml".as_ref(), "\u{feff}# Mine\n").unwrap().is_blank()
    );
}
