//! The shaders that a planet file names, to draw that planet in place of the usual ones.

use crate::planet::{Look, ShaderNames};

/// What a planet's own shader draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShaderRole {
    Liquid,
    Terrain,
    Sky,
}

/// A file in `shaders/`, in a role.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OwnShader {
    pub role: ShaderRole,
    pub file: String,
}

impl ShaderRole {
    pub const ALL: [Self; 3] = [Self::Liquid, Self::Terrain, Self::Sky];

    /// Its key under `[look.shaders]`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Liquid => "liquid",
            Self::Terrain => "terrain",
            Self::Sky => "sky",
        }
    }

    pub fn value_in(self, names: &mut ShaderNames) -> &mut String {
        match self {
            Self::Liquid => &mut names.liquid,
            Self::Terrain => &mut names.terrain,
            Self::Sky => &mut names.sky,
        }
    }

    /// The shader that `look` names for it, in any letter case and with or without its folder and
    /// its ending.
    pub fn named_in(self, look: &Look) -> Option<OwnShader> {
        let name = self.value_in(&mut look.shaders.clone()).trim().to_lowercase();
        let stem = name.trim_start_matches("shaders/").trim_end_matches(".wgsl");
        (!stem.is_empty()).then(|| OwnShader { role: self, file: format!("{stem}.wgsl") })
    }
}
