//! Landing sites: what each kind is, the plot that it takes up, and the search for places.

mod plot;
mod search;

use glam::{IVec2, Vec2, Vec3};

pub use plot::{CRAG_SKIRT, Extent, PlotSize, RoundedRect};
pub use search::{SiteSearch, choose};

/// What is built at a landing site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SiteKind {
    /// A wide pad among huts or domes, on level ground.
    Camp,
    /// A small platform in the court of a ruin, on a height.
    Temple,
    /// A tight pad in a stronghold, in a gorge or before a cave.
    Lair,
}

impl SiteKind {
    pub(crate) const ALL: [Self; 3] = [Self::Camp, Self::Temple, Self::Lair];

    /// Radius of the flat, clear pad, in m.
    pub(crate) fn pad_radius(self) -> f32 {
        match self {
            Self::Camp => 20.0,
            Self::Temple => 10.0,
            Self::Lair => 11.0,
        }
    }

    /// Radius of the largest circle round the pad that a yard of full size holds, in m.
    pub(crate) fn yard_radius(self) -> f32 {
        let Extent { half_width, front, back, .. } = Extent::of(self, PlotSize::Full);
        half_width.min(front).min(back) as f32
    }

    /// Width of the bank between the yard and natural ground, in m.
    pub(crate) fn bank_width(self) -> f32 {
        match self {
            Self::Camp | Self::Temple => 24.0,
            Self::Lair => 14.0,
        }
    }

    /// Height of the pad above the yard, in m.
    pub(crate) fn pad_height(self) -> i32 {
        match self {
            Self::Camp | Self::Lair => 0,
            Self::Temple => 3,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Camp => "camp",
            Self::Temple => "temple",
            Self::Lair => "lair",
        }
    }
}

/// A flat, dry place to land, clear from above.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Site {
    /// What is built there.
    pub kind: SiteKind,
    /// The pad's centre, in m east of the world's.
    pub x: f32,
    /// Height of the pad, in m.
    pub y: f32,
    /// The pad's centre, in m south of the world's.
    pub z: f32,
    /// The axis that leads from the pad to the main gate.
    #[serde(skip)]
    pub(crate) front: IVec2,
    #[serde(skip)]
    pub(crate) size: PlotSize,
}

impl Site {
    pub(crate) fn position(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn centre(&self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }
}
