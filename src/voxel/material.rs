//! What voxels are made of. The shaders' constants and palette are generated from this list.

use crate::{
    planet::{Look, Rgb},
    worldgen::columns::{Block, Foliage, Tile},
};

/// Declares the enum together with its `ALL`, so that neither can miss a variant.
macro_rules! materials {
    ($($(#[$doc:meta])+ $name:ident = $number:literal,)+) => {
        /// What a voxel is made of. The planet decides how each material looks, so `Sand` is also
        /// ash, and the liquids are also lava.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum VoxelMaterial {
            $($(#[$doc])+ $name = $number,)+
        }

        impl VoxelMaterial {
            /// Every material, in the order of their numbers.
            pub(crate) const ALL: [Self; [$($number),+].len()] = [$(Self::$name),+];
        }
    };
}

// Users' edited shaders hold these numbers, so none may change. A new material goes last.
materials! {
    /// Liquid over a deep bed.
    DeepLiquid = 0,
    /// Liquid over a shallow bed.
    ShallowLiquid = 1,
    /// Beaches, banks and dunes.
    Sand = 2,
    /// The grass of the lowlands.
    LushGrass = 3,
    /// The grass of the uplands.
    DryGrass = 4,
    /// The rock above the grass, on the beds of liquids, and in the mouths of caves.
    SmoothRock = 5,
    /// The rock of the peaks.
    RawRock = 6,
    /// The ground above the snow line.
    Snow = 7,
    /// Steep faces, and the bedrock under dry land.
    Cliff = 8,
    /// A rock that lies on the ground.
    Boulder = 9,
    /// Landing pads, paths and stairs.
    Paving = 10,
    /// The ring and cross painted on a landing pad.
    Marking = 11,
    /// A temple's walls, and the foundation under paving.
    Masonry = 12,
    /// Tree trunks, posts and stockades.
    Timber = 13,
    /// Tents.
    Canvas = 14,
    /// The lights round a landing site.
    Beacon = 15,
    /// The crowns of most trees.
    DarkLeaves = 16,
    /// The crowns of palms and of lighter groves.
    LightLeaves = 17,
    /// The crown of the odd tree that stands out.
    Blossom = 18,
    /// Sand that has slid, or been blown or poured, as it is drawn. Queries report it as `Sand`.
    TurnedSand = 19,
    /// Snow that has slid, or been blown or poured, as it is drawn. Queries report it as `Snow`.
    TurnedSnow = 20,
    /// The pale panels of domes and tanks.
    Plating = 21,
    /// Girders, gantries and masts.
    Steel = 22,
    /// A pane with a light behind it.
    Window = 23,
    /// Decks, and the walls of huts.
    Planks = 24,
    /// The roofs of huts.
    Thatch = 25,
    /// The ornamented courses in masonry.
    Carving = 26,
    /// The paths that lead out from a site.
    Gravel = 27,
    /// Glowing crystals in caves.
    Crystal = 28,
    /// A warm lamp.
    Lantern = 29,
}

const _: () = {
    let mut index = 0;
    while index < VoxelMaterial::ALL.len() {
        assert!(VoxelMaterial::ALL[index].number() as usize == index, "numbers must count up");
        index += 1;
    }
};

impl VoxelMaterial {
    /// The number that voxels, vertices and shaders know it by.
    pub(crate) const fn number(self) -> u8 {
        self as u8
    }

    #[inline]
    pub(crate) fn of_tile(tile: Tile) -> Self {
        match tile {
            Tile::DeepLiquid => Self::DeepLiquid,
            Tile::ShallowLiquid => Self::ShallowLiquid,
            Tile::Sand => Self::Sand,
            Tile::LushGrass => Self::LushGrass,
            Tile::DryGrass => Self::DryGrass,
            Tile::SmoothRock => Self::SmoothRock,
            Tile::RawRock => Self::RawRock,
            Tile::Snow => Self::Snow,
            Tile::Cliff => Self::Cliff,
            Tile::Boulder => Self::Boulder,
            Tile::Paving => Self::Paving,
            Tile::Marking => Self::Marking,
            Tile::Masonry => Self::Masonry,
            Tile::Timber => Self::Timber,
            Tile::Canvas => Self::Canvas,
            Tile::Beacon => Self::Beacon,
            Tile::Gravel => Self::Gravel,
        }
    }

    #[inline]
    pub(crate) fn of_foliage(foliage: Foliage) -> Self {
        match foliage {
            Foliage::Dark => Self::DarkLeaves,
            Foliage::Light => Self::LightLeaves,
            Foliage::Blossom => Self::Blossom,
        }
    }

    /// `None` for air.
    #[inline]
    pub(crate) fn of_block(block: Block) -> Option<Self> {
        Some(match block {
            Block::Air => return None,
            Block::Rock => Self::Cliff,
            Block::Masonry => Self::Masonry,
            Block::Carving => Self::Carving,
            Block::Paving => Self::Paving,
            Block::Marking => Self::Marking,
            Block::Gravel => Self::Gravel,
            Block::Timber => Self::Timber,
            Block::Planks => Self::Planks,
            Block::Thatch => Self::Thatch,
            Block::Canvas => Self::Canvas,
            Block::Plating => Self::Plating,
            Block::Steel => Self::Steel,
            Block::Window => Self::Window,
            Block::Lantern => Self::Lantern,
            Block::Beacon => Self::Beacon,
            Block::Crystal => Self::Crystal,
            Block::Leaves(foliage) => Self::of_foliage(foliage),
        })
    }

    /// How grains of `kind`, which is sand or snow, are drawn once they have moved.
    pub(crate) fn turned(kind: Tile) -> Self {
        if kind == Tile::Snow { Self::TurnedSnow } else { Self::TurnedSand }
    }

    /// Its entry in the shaders' palette.
    pub(crate) fn color(self, look: &Look) -> Rgb {
        match self {
            Self::DeepLiquid => Tile::DeepLiquid.color(look),
            Self::ShallowLiquid => Tile::ShallowLiquid.color(look),
            Self::Sand | Self::TurnedSand => Tile::Sand.color(look),
            Self::LushGrass => Tile::LushGrass.color(look),
            Self::DryGrass => Tile::DryGrass.color(look),
            Self::SmoothRock => Tile::SmoothRock.color(look),
            Self::RawRock => Tile::RawRock.color(look),
            Self::Snow | Self::TurnedSnow => Tile::Snow.color(look),
            Self::Cliff => Tile::Cliff.color(look),
            Self::Boulder => Tile::Boulder.color(look),
            Self::Paving => Tile::Paving.color(look),
            Self::Marking => Tile::Marking.color(look),
            Self::Masonry => Tile::Masonry.color(look),
            Self::Timber => Tile::Timber.color(look),
            Self::Canvas => Tile::Canvas.color(look),
            Self::Beacon => Tile::Beacon.color(look),
            Self::DarkLeaves => Foliage::Dark.color(look),
            Self::LightLeaves => Foliage::Light.color(look),
            Self::Blossom => Foliage::Blossom.color(look),
            Self::Plating => look.buildings.plating,
            Self::Steel => look.buildings.steel,
            Self::Window | Self::Lantern => look.buildings.lamps,
            Self::Planks => look.buildings.planks,
            Self::Thatch => look.buildings.thatch,
            Self::Carving => look.buildings.carving,
            Self::Gravel => look.buildings.gravel,
            Self::Crystal => look.props.crystal_color,
        }
    }

    /// The material that shaders from the first release draw in its place. A new material gets an
    /// arm of its own, which names the closest of those listed here.
    pub(crate) const fn nearest_released(self) -> Self {
        match self {
            Self::DeepLiquid
            | Self::ShallowLiquid
            | Self::Sand
            | Self::LushGrass
            | Self::DryGrass
            | Self::SmoothRock
            | Self::RawRock
            | Self::Snow
            | Self::Cliff
            | Self::Boulder
            | Self::Paving
            | Self::Marking
            | Self::Masonry
            | Self::Timber
            | Self::Canvas
            | Self::Beacon
            | Self::DarkLeaves
            | Self::LightLeaves
            | Self::Blossom
            | Self::TurnedSand
            | Self::TurnedSnow => self,
            Self::Plating | Self::Carving => Self::Masonry,
            Self::Steel | Self::Gravel => Self::Paving,
            Self::Planks | Self::Thatch => Self::Timber,
            Self::Window | Self::Crystal | Self::Lantern => Self::Beacon,
        }
    }
}

#[test]
fn released_materials_keep_their_numbers_and_any_other_stands_in_as_one_of_them() {
    let released = "DeepLiquid ShallowLiquid Sand LushGrass DryGrass SmoothRock RawRock Snow Cliff \
        Boulder Paving Marking Masonry Timber Canvas Beacon DarkLeaves LightLeaves Blossom \
        TurnedSand TurnedSnow";
    for (number, name) in (0..).zip(released.split(' ')) {
        let material = VoxelMaterial::ALL[usize::from(number)];
        assert_eq!((format!("{material:?}").as_str(), material.number()), (name, number));
        assert_eq!(material.nearest_released(), material);
    }
    assert!(VoxelMaterial::ALL.iter().all(|material| material.nearest_released().number() < 21));
}

#[test]
fn each_tile_and_foliage_has_the_colour_of_its_material() {
    let look = &crate::Planet::built_in("verdant").unwrap().config.look;
    for tile in Tile::ALL {
        let material = VoxelMaterial::of_tile(tile);
        assert_eq!(material.color(look), tile.color(look), "{tile:?}");
    }
    for foliage in [Foliage::Dark, Foliage::Light, Foliage::Blossom] {
        assert_eq!(VoxelMaterial::of_foliage(foliage).color(look), foliage.color(look));
    }
}
