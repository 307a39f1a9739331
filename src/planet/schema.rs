//! How a key is declared: once, with its type, range, default and help.
//!
//! [`section!`] turns such declarations into a plain struct and a list of [`Key`]s. Reading files,
//! `--set`, the reference page, the workbench and the shaders all walk that list, so they cannot
//! disagree.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use super::{Layer, UserValue};

/// A table of the planet file.
pub trait Section {
    fn keys(&mut self) -> Vec<Key<'_>>;
}

/// One entry of a table, with its help and the place for its value.
pub struct Key<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub slot: Slot<'a>,
}

/// Where a key's value lives, and what may be put there.
pub enum Slot<'a> {
    Number(&'a mut f32, RangeInclusive<f32>),
    Count(&'a mut u32, RangeInclusive<u32>),
    Flag(&'a mut bool),
    Text(&'a mut String),
    Color(&'a mut Rgb),
    Choice(&'a mut dyn Choice),
    Table(&'a mut dyn Section),
    Layers(&'a mut Vec<Layer>),
    Free(&'a mut BTreeMap<String, UserValue>),
}

pub const MAX_LAYERS: usize = 16;
pub const FREE_RANGE: RangeInclusive<f32> = -1e6..=1e6;

impl Slot<'_> {
    /// What the key accepts, in words.
    pub fn allowed(&self) -> String {
        match self {
            Self::Number(_, range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Count(_, range) if range.start() == range.end() => range.start().to_string(),
            Self::Count(_, range) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Self::Flag(_) => "true or false".into(),
            Self::Text(_) => "text in quotes".into(),
            Self::Color(_) => "a colour such as \"#ff8800\"".into(),
            Self::Choice(choice) => format!("one of {}", choice.names().join(", ")),
            Self::Table(_) => "a table".into(),
            Self::Layers(_) => format!("a list of up to {MAX_LAYERS} tables"),
            Self::Free(_) => format!("a table in which each value is {}", UserValue::allowed()),
        }
    }

    /// Takes the value of the same key in another planet. Tables and lists are left as they are.
    pub fn copy_from(self, other: Slot<'_>) {
        match (self, other) {
            (Self::Number(value, _), Slot::Number(other, _)) => *value = *other,
            (Self::Count(value, _), Slot::Count(other, _)) => *value = *other,
            (Self::Flag(value), Slot::Flag(other)) => *value = *other,
            (Self::Text(value), Slot::Text(other)) => value.clone_from(other),
            (Self::Color(value), Slot::Color(other)) => *value = *other,
            (Self::Choice(value), Slot::Choice(other)) => value.choose(other.index()),
            _ => {}
        }
    }

    /// The value as a file would spell it; `None` for tables and lists.
    pub fn spelled(&self) -> Option<String> {
        match self {
            Self::Number(value, _) => Some(value.to_string()),
            Self::Count(value, _) => Some(value.to_string()),
            Self::Flag(value) => Some(value.to_string()),
            Self::Text(value) => Some(toml_edit::Value::from(value.as_str()).to_string()),
            Self::Color(value) => Some(format!("\"{value}\"")),
            Self::Choice(value) => Some(format!("\"{}\"", value.name())),
            Self::Table(_) | Self::Layers(_) | Self::Free(_) => None,
        }
    }
}

/// An enum whose variants are spelled as words in the file.
pub trait Choice {
    fn names(&self) -> &'static [&'static str];
    fn index(&self) -> usize;
    fn name(&self) -> &'static str;
    fn choose(&mut self, index: usize);
}

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text);
        let valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| valid).map(Self::hex)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Declares a table. Each key reads `name: Type = default => SlotKind(range)`.
macro_rules! section {
    ($(#[$meta:meta])* $name:ident {$(
        $(#[doc = $help:literal])+
        $key:ident: $type:ty = $default:expr => $slot:ident $(($range:expr))?,
    )+}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub(crate) $key: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl $crate::planet::schema::Section for $name {
            fn keys(&mut self) -> Vec<$crate::planet::schema::Key<'_>> {
                vec![$($crate::planet::schema::Key {
                    name: stringify!($key),
                    help: concat!($($help),+),
                    slot: $crate::planet::schema::Slot::$slot(&mut self.$key $(, $range)?),
                },)+]
            }
        }
    };
}

/// Declares a [`Choice`].
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $crate::planet::schema::Choice for $name {
            fn names(&self) -> &'static [&'static str] {
                &[$($word),+]
            }
            fn index(&self) -> usize {
                *self as usize
            }
            fn name(&self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
            fn choose(&mut self, index: usize) {
                *self = [$(Self::$variant),+][index];
            }
        }
    };
}

pub(super) use {choice, section};
