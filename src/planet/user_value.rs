//! The values under `[look.user]`, which shaders declare for themselves.

use std::{fmt, mem};

use toml_edit::Value;

use super::{FREE_RANGE, Rgb};

/// The value of one shader parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum UserValue {
    Number(f32),
    Toggle(bool),
    Color(Rgb),
    /// Two to four numbers.
    Vector(Vec<f32>),
    /// The name of a PNG file in `assets/textures/`.
    Texture(String),
}

impl UserValue {
    /// What a value may be, in words.
    pub fn allowed() -> String {
        format!(
            "a number from {} to {}, a list of 2 to 4 such numbers, true or false, a colour such as \
             \"#ff8800\", or the name of a PNG file",
            FREE_RANGE.start(),
            FREE_RANGE.end()
        )
    }

    pub fn from_toml(value: &Value) -> Option<Self> {
        let number = |value: &Value| {
            let number = value.as_float().or(value.as_integer().map(|whole| whole as f64))? as f32;
            FREE_RANGE.contains(&number).then_some(number)
        };
        match value {
            Value::Boolean(toggle) => Some(Self::Toggle(*toggle.value())),
            Value::Array(list) => Self::vector(list.iter().map(number)),
            Value::String(text) => Self::word(text.value().trim()),
            _ => number(value).map(Self::Number),
        }
    }

    /// As it is typed in a shader's comment, where nothing needs quotes.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse().ok().filter(|it| FREE_RANGE.contains(it));
        let text = text.trim().trim_matches(['"', '\'']);
        match text.strip_prefix(['[', '(']).and_then(|list| list.strip_suffix([']', ')'])) {
            Some(list) => Self::vector(list.split(',').map(number)),
            None => number(text).map(Self::Number).or_else(|| Self::word(text)),
        }
    }

    fn vector(numbers: impl Iterator<Item = Option<f32>>) -> Option<Self> {
        let numbers: Vec<f32> = numbers.collect::<Option<_>>()?;
        (2..=4).contains(&numbers.len()).then_some(Self::Vector(numbers))
    }

    fn word(text: &str) -> Option<Self> {
        let lower = text.to_lowercase();
        (lower.parse().ok().map(Self::Toggle))
            .or_else(|| Rgb::parse(text).map(Self::Color))
            .or_else(|| lower.ends_with(".png").then(|| Self::Texture(text.into())))
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Vector(own), Self::Vector(other)) => own.len() == other.len(),
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }

    /// Its kind, in words.
    pub fn kind(&self) -> String {
        match self {
            Self::Number(_) => "a number".into(),
            Self::Toggle(_) => "true or false".into(),
            Self::Color(_) => "a colour".into(),
            Self::Vector(numbers) => format!("a list of {} numbers", numbers.len()),
            Self::Texture(_) => "the name of a PNG file".into(),
        }
    }
}

/// As a planet file spells it.
impl fmt::Display for UserValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Toggle(toggle) => write!(out, "{toggle}"),
            Self::Color(color) => write!(out, "\"{color}\""),
            Self::Vector(numbers) => write!(out, "{numbers:?}"),
            Self::Texture(name) => write!(out, "{}", Value::from(name.as_str())),
        }
    }
}

#[test]
fn each_kind_reads_back_from_a_file_and_from_a_comment_and_nothing_else_is_read() {
    use UserValue::*;
    for (typed, value) in [
        (".5", Number(0.5)),
        ("TRUE", Toggle(true)),
        ("#80FF20", Color(Rgb::hex(0x80ff20))),
        ("( 1,-2e-7 )", Vector(vec![1.0, -2e-7])),
        ("Tom's \"scum\".PNG", Texture("Tom's \"scum\".PNG".into())),
    ] {
        assert_eq!(UserValue::parse(typed).as_ref(), Some(&value));
        assert_eq!(UserValue::from_toml(&value.to_string().parse().unwrap()), Some(value));
    }
    for wrong in ["nan", "1e7", "[1]", "[1, 2, 3, 4, 5]", "[1, true]", "'#fff'", "'scum.jpg'"] {
        assert_eq!(UserValue::parse(wrong), None, "{wrong}");
        assert_eq!(UserValue::from_toml(&wrong.parse().unwrap()), None, "{wrong}");
    }
}
