//! Parameters that shaders declare for themselves, in comments.
//!
//! `// user(wobble) = 0.5 in 0..2` gives its file a function `wobble()`, whose value comes from the
//! planet's `[look.user]`. A numbered slider, `// user(0): wobble = 0.5 in 0..2`, is read from any
//! file as `user(0)`.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::planet::{FREE_RANGE, Look, UserValue, did_you_mean};

/// How many numbered sliders, other values and textures can be in use at once.
pub const NUMBERED: usize = 16;
pub const VALUES: usize = 32;
pub const TEXTURES: usize = 6;

const NUMBERED_FORM: &str =
    "declare a slider as `// user(0): name = 0.5 in 0..2`, numbered below 16";
const NAMED_FORM: &str = "declare a parameter as `// user(name) = VALUE`, where VALUE is like one of \
    `0.5 in 0..2`, `[1, 0] in -1..1`, `true`, `#80ff20`, `scum.png` and `bumps.png linear`";

/// The parameters of the shaders that are drawing.
#[derive(Resource, Default, PartialEq)]
pub struct Parameters {
    pub all: Vec<Parameter>,
    /// The first for which there was no room. It reads another's value.
    pub overflow: Option<Misdeclared>,
}

/// One declaration.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub file: String,
    /// The byte at which its comment starts.
    pub at: usize,
    pub name: String,
    pub default: UserValue,
    /// For a number or a vector.
    pub range: RangeInclusive<f32>,
    /// Whether a texture holds data, and not sRGB colour.
    pub is_linear: bool,
    pub storage: Storage,
    /// Its place in that storage.
    pub slot: usize,
}

/// Where a parameter's value is kept for the shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    /// In `scene.user`.
    Numbered,
    /// In `scene.parameters`.
    Value,
    /// In one of the bindings of `planetfall::user_textures`.
    Texture,
}

/// What is wrong with a declaration, and at which byte of which file.
#[derive(Clone, Debug, PartialEq)]
pub struct Misdeclared {
    pub file: String,
    pub at: usize,
    pub problem: String,
}

impl Parameter {
    /// Its key under `[look.user]`.
    pub fn key(&self) -> String {
        self.name.to_lowercase()
    }

    /// What the planet file sets it to, or else its default.
    pub fn value<'a>(&'a self, look: &'a Look) -> &'a UserValue {
        let set = look.user.get(&self.key());
        set.filter(|set| set.is_same_kind(&self.default)).unwrap_or(&self.default)
    }

    pub fn misdeclared(&self, problem: String) -> Misdeclared {
        Misdeclared { file: self.file.clone(), at: self.at, problem }
    }

    /// The functions that read it. A numbered slider has none.
    pub fn wgsl(&self) -> String {
        let (name, value) =
            (&self.name, format!("planetfall::scene::scene.parameters[{}]", self.slot));
        let getter = |kind: &str, part: &str| {
            format!("fn {name}() -> {kind} {{ return {value}.{part}; }}\n")
        };
        match &self.default {
            _ if self.storage == Storage::Numbered => String::new(),
            UserValue::Number(_) => getter("f32", "x"),
            UserValue::Toggle(_) => getter("bool", "x > 0.5"),
            UserValue::Color(_) => getter("vec3f", "rgb"),
            UserValue::Vector(all) => getter(&format!("vec{}f", all.len()), &"xyzw"[..all.len()]),
            UserValue::Texture(_) => {
                let (module, texture) = ("planetfall::user_textures", texture_name(self.slot));
                let from = format!("{module}::{texture}, {module}::repeating, uv");
                format!(
                    "fn {name}(uv: vec2f) -> vec4f {{ return textureSample({from}); }}\n\
                     fn {name}_at_level(uv: vec2f, level: f32) -> vec4f \
                     {{ return textureSampleLevel({from}, level); }}\n"
                )
            }
        }
    }

    /// From what follows `user(`.
    fn parse(file: &str, at: usize, text: &str) -> Result<Self, &'static str> {
        let (label, rest) = text.split_once(')').ok_or(NAMED_FORM)?;
        let Ok(number) = label.trim().parse::<usize>() else {
            let value =
                rest.trim().strip_prefix(['=', ':']).filter(|_| is_identifier(label.trim()));
            return value.and_then(|value| Self::new(file, at, label, value)).ok_or(NAMED_FORM);
        };
        let named = rest.trim().strip_prefix(':').and_then(|rest| rest.split_once('='));
        let slider =
            named.and_then(|(name, value)| Self::new(file, at, &name.to_lowercase(), value));
        let is_sound = |slider: &Self| {
            number < NUMBERED
                && !slider.name.is_empty()
                && matches!(slider.default, UserValue::Number(_))
        };
        let slider = slider.filter(is_sound).ok_or(NUMBERED_FORM)?;
        Ok(Self { storage: Storage::Numbered, slot: number, ..slider })
    }

    fn new(file: &str, at: usize, name: &str, text: &str) -> Option<Self> {
        let (text, lower) = (text.trim(), text.trim().to_ascii_lowercase());
        let without_linear = lower.strip_suffix("linear").map(|rest| &text[..rest.len()]);
        let ranged = lower.rsplit_once("in").filter(|(_, range)| parse_range(range).is_some());
        let value = ranged.map(|(value, _)| value).or(without_linear).unwrap_or(text);
        let default = UserValue::parse(value)?;
        let range = match (ranged, &default) {
            (Some((_, range)), UserValue::Number(_) | UserValue::Vector(_)) => parse_range(range)?,
            (None, UserValue::Toggle(_) | UserValue::Color(_) | UserValue::Texture(_)) => 0.0..=1.0,
            _ => return None,
        };
        let (is_sound, storage) = match &default {
            UserValue::Texture(_) => (true, Storage::Texture),
            _ if without_linear.is_some() => return None,
            UserValue::Number(number) => (range.contains(number), Storage::Value),
            UserValue::Vector(all) => (all.iter().all(|it| range.contains(it)), Storage::Value),
            UserValue::Toggle(_) | UserValue::Color(_) => (true, Storage::Value),
        };
        let (file, name, is_linear) = (file.into(), name.trim().into(), without_linear.is_some());
        is_sound.then_some(Self { file, at, name, default, range, is_linear, storage, slot: 0 })
    }

    /// Why it cannot be declared after `old`, if it cannot.
    fn clash_with(&self, old: &Self) -> Option<String> {
        let is_same = (self.slot, &self.name, &self.default, &self.range)
            == (old.slot, &old.name, &old.default, &old.range);
        match [self, old].map(|parameter| parameter.storage == Storage::Numbered) {
            [true, true] if !is_same && (self.slot == old.slot || self.name == old.name) => {
                Some(format!("user({}) is already declared as `{}`", old.slot, old.name))
            }
            [false, false] if self.file == old.file && self.key() == old.key() => {
                Some(format!("`{}` is already declared in this file", old.name))
            }
            _ => None,
        }
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|it| it.is_alphanumeric() || it == '_')
}

fn parse_range(text: &str) -> Option<RangeInclusive<f32>> {
    let number = |text: &str| text.trim().parse().ok().filter(|it| FREE_RANGE.contains(it));
    let (low, high) = text.split_once("..")?;
    Some(number(low)?..=number(high)?)
}

/// The name of a texture's binding. naga_oil allows no digit at the end of an imported name.
pub fn texture_name(slot: usize) -> String {
    format!("texture_{}", char::from(b'a' + slot as u8))
}

/// The declarations in `files`, which are names and texts. Only numbered ones have their slots yet.
pub fn declared_in<'a>(
    files: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> Result<Vec<Parameter>, Misdeclared> {
    let mut all: Vec<Parameter> = Vec::new();
    for (file, text) in files {
        for (at, declaration) in comments(text) {
            let new = Parameter::parse(file, at, declaration).map_err(|form| Misdeclared {
                file: file.clone(),
                at,
                problem: form.into(),
            })?;
            if let Some(clash) = all.iter().find_map(|old| new.clash_with(old)) {
                return Err(new.misdeclared(clash));
            }
            if all.iter().filter(|old| old.file == *file).count() >= NUMBERED + VALUES + TEXTURES {
                return Err(new.misdeclared(too_many()));
            }
            all.push(new);
        }
    }
    Ok(all)
}

/// Where each comment that starts with `user(` is, and what follows that.
fn comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices("//").filter_map(|(at, _)| {
        let (word, rest) = text[at + 2..].trim_start_matches([' ', '\t']).split_at_checked(4)?;
        let rest = word.eq_ignore_ascii_case("user").then_some(rest)?.lines().next()?;
        Some((at, rest.trim().strip_prefix('(')?))
    })
}

fn too_many() -> String {
    format!(
        "the shaders of one planet may declare {VALUES} values and {TEXTURES} textures, and no more"
    )
}

impl Parameters {
    /// Gives each named parameter a slot.
    pub fn new(mut all: Vec<Parameter>) -> Self {
        let mut overflow = None;
        for (storage, room) in [(Storage::Value, VALUES), (Storage::Texture, TEXTURES)] {
            for (slot, parameter) in all.iter_mut().filter(|it| it.storage == storage).enumerate() {
                parameter.slot = slot % room;
                if slot == room {
                    overflow = Some(parameter.misdeclared(too_many()));
                }
            }
        }
        Self { all, overflow }
    }

    /// What is wrong with each value under `[look.user]` that no shader will read.
    pub fn unread_values(&self, look: &Look) -> Vec<String> {
        let keys: Vec<_> = self.all.iter().map(Parameter::key).collect();
        let complaint = |(name, value): (&String, &UserValue)| {
            let readers = || self.all.iter().filter(|it| it.key() == *name);
            let problem = match readers().next() {
                None => {
                    let hint = did_you_mean(name, keys.iter().map(String::as_str));
                    format!("is declared by none of this planet's shaders{hint}")
                }
                Some(_) if readers().any(|it| it.default.is_same_kind(value)) => return None,
                Some(it) => {
                    format!("is {}, but {} wants {}", value.kind(), it.file, it.default.kind())
                }
            };
            Some(format!("`look.user.{name}` {problem}"))
        };
        look.user.iter().filter_map(complaint).collect()
    }
}

#[cfg(test)]
mod tests;
