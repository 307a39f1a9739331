//! The classes of ground and of foliage, and their colours.

use super::Block;
use crate::planet::{Look, Rgb};

/// Declares the enum together with its `ALL`, so that neither can miss a variant.
macro_rules! tiles {
    ($($name:ident,)+) => {
        /// A column's surface class.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Tile { $($name),+ }

        impl Tile {
            pub const ALL: [Self; [$(Tile::$name),+].len()] = [$(Self::$name),+];
        }
    };
}

// A tile's place here is its index in `tiles.png`, so a new one goes last.
tiles! {
    DeepLiquid,
    ShallowLiquid,
    Sand,
    LushGrass,
    DryGrass,
    SmoothRock,
    RawRock,
    Snow,
    Cliff,
    Boulder,
    Paving,
    Marking,
    Masonry,
    Timber,
    Canvas,
    Beacon,
    Gravel,
}

impl Tile {
    pub fn color(self, look: &Look) -> Rgb {
        match self {
            Self::DeepLiquid => look.liquid.deep,
            Self::ShallowLiquid => look.liquid.shallow,
            Self::Sand => look.ground.sand,
            Self::LushGrass => look.ground.lush_grass,
            Self::DryGrass => look.ground.dry_grass,
            Self::SmoothRock | Self::Boulder => look.ground.smooth_rock,
            Self::RawRock => look.ground.raw_rock,
            Self::Snow => look.ground.snow,
            Self::Cliff => look.ground.cliff,
            Self::Timber => look.ground.wood,
            Self::Paving => look.buildings.paving,
            Self::Marking => Rgb::hex(0xf4c430),
            Self::Masonry => look.buildings.stone,
            Self::Canvas => look.buildings.canvas,
            Self::Beacon => Rgb::hex(0x50e8ff),
            Self::Gravel => look.buildings.gravel,
        }
    }

    /// Dry land that nothing stands on.
    pub fn is_bare_ground(self) -> bool {
        use Tile::*;
        match self {
            Sand | LushGrass | DryGrass | SmoothRock | RawRock | Snow | Cliff => true,
            DeepLiquid | ShallowLiquid | Boulder => false,
            Paving | Marking | Masonry | Timber | Canvas | Beacon | Gravel => false,
        }
    }
}

impl Block {
    /// The class that it has in exported layers. Air has none.
    pub fn nearest_tile(self) -> Option<Tile> {
        Some(match self {
            Self::Air => return None,
            Self::Leaves(_) => Tile::LushGrass,
            Self::Rock => Tile::Cliff,
            Self::Masonry | Self::Carving | Self::Plating => Tile::Masonry,
            Self::Paving | Self::Steel => Tile::Paving,
            Self::Marking => Tile::Marking,
            Self::Gravel => Tile::Gravel,
            Self::Timber | Self::Planks | Self::Thatch => Tile::Timber,
            Self::Canvas => Tile::Canvas,
            Self::Window | Self::Lantern | Self::Beacon | Self::Crystal => Tile::Beacon,
        })
    }
}

/// The colour of a tree's crown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foliage {
    Dark,
    Light,
    Blossom,
}

impl Foliage {
    pub fn color(self, look: &Look) -> Rgb {
        match self {
            Self::Dark => look.ground.leaves,
            Self::Light => look.ground.light_leaves,
            Self::Blossom => look.ground.blossom,
        }
    }
}
