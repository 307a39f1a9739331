//! Sliders that shaders declare for themselves, in a comment such as
//! `// user(0): wobble = 0.5 in 0..2`.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;

use crate::planet::{FREE_RANGE, Look};

/// The most that can be declared.
pub const COUNT: usize = 16;

/// The sliders that the live shaders declare.
#[derive(Resource, Default)]
pub struct UserSliders(pub Vec<UserSlider>);

/// One declared slider. A shader reads it as `user(index)`.
#[derive(Debug, PartialEq)]
pub struct UserSlider {
    pub index: usize,
    pub name: String,
    pub default: f32,
    pub range: RangeInclusive<f32>,
}

/// A file, a place in it in bytes, and what is wrong there.
pub type Misdeclared<'a> = (&'a str, usize, String);

impl UserSlider {
    /// What the planet file sets it to, or else its default.
    pub fn value(&self, look: &Look) -> f32 {
        let set = look.user.get(&self.name);
        set.copied().unwrap_or(self.default)
    }

    /// From what follows `user(`, in lower case.
    fn parse(text: &str) -> Option<Self> {
        let (index, text) = text.split_once(')')?;
        let (name, text) = text.trim().strip_prefix(':')?.split_once('=')?;
        let (default, range) = text.split_once("in")?;
        let (low, high) = range.split_once("..")?;
        let number =
            |text: &str| text.trim().parse().ok().filter(|number| FREE_RANGE.contains(number));
        let (index, default, range) =
            (index.trim().parse().ok()?, number(default)?, number(low)?..=number(high)?);
        let is_sound = index < COUNT && range.contains(&default) && !name.trim().is_empty();
        is_sound.then(|| Self { index, name: name.trim().into(), default, range })
    }
}

impl UserSliders {
    /// `files` are shaders' texts by file name.
    pub fn declared_in(files: &BTreeMap<String, String>) -> Result<Self, Misdeclared<'_>> {
        let mut sliders: Vec<UserSlider> = Vec::new();
        for (file, text) in files {
            for (at, _) in text.match_indices("//") {
                let comment =
                    text[at + 2..].lines().next().unwrap_or_default().trim().to_lowercase();
                let Some(declaration) =
                    comment.strip_prefix("user").and_then(|rest| rest.trim().strip_prefix('('))
                else {
                    continue;
                };
                let form = || {
                    format!(
                        "declare a slider as `// user(0): name = 0.5 in 0..2`, numbered below {COUNT}"
                    )
                };
                let new =
                    UserSlider::parse(declaration).ok_or_else(|| (file.as_str(), at, form()))?;
                match sliders.iter().find(|old| old.index == new.index || old.name == new.name) {
                    None => sliders.push(new),
                    Some(old) if *old == new => {}
                    Some(old) => {
                        return Err((
                            file,
                            at,
                            format!("user({}) is already declared as `{}`", old.index, old.name),
                        ));
                    }
                }
            }
        }
        Ok(Self(sliders))
    }
}

#[test]
fn a_slider_is_read_however_it_is_typed_and_a_wrong_one_is_refused() {
    let read = |text: &str| {
        let files = [("a.wgsl".to_owned(), text.to_owned())].into();
        UserSliders::declared_in(&files).map(|sliders| sliders.0).map_err(|(_, at, _)| at)
    };
    let spin = UserSlider { index: 3, name: "spin".into(), default: 0.5, range: -1.0..=2.0 };
    assert_eq!(
        read("// users\nlet a = user(3); //User (3) :Spin=0.5 IN -1 .. 2\r\n"),
        Ok(vec![spin])
    );
    for wrong in ["(16): a = 0 in 0..1", "(0): a = 5 in 0..1", "(0): a", "(1): b = 0 in 0..1"] {
        assert_eq!(read(&format!("// user(1): c = 0 in 0..1\n// user{wrong}")), Err(26), "{wrong}");
    }
}
