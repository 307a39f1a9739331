//! The materials that each style builds with.

use super::pieces::roofs::Roof;
use crate::{planet::BuildingStyle, worldgen::columns::Block};

/// What the pieces that all styles share are made of. Temples are of stone in every style.
#[derive(Clone, Copy)]
pub struct Kit {
    pub style: BuildingStyle,
    pub wall: Block,
    /// Posts, beams and legs.
    pub frame: Block,
    /// Floors, gantries and stairs.
    pub deck: Block,
    /// The lower walls of a stronghold.
    pub rampart: Block,
    pub roofing: Block,
    /// The roof of a tower.
    pub cap: Roof,
    /// The roof of a gatehouse.
    pub span: Roof,
    /// The ground that is walked on.
    pub lane: Block,
}

impl Kit {
    pub fn of(style: BuildingStyle) -> Self {
        use Block::*;
        let (wall, frame, deck, rampart, roofing, cap, lane) = match style {
            BuildingStyle::Stilts => (Planks, Timber, Planks, Timber, Canvas, Roof::Tent, Gravel),
            BuildingStyle::Foundry => (Masonry, Steel, Steel, Masonry, Plating, Roof::Low, Paving),
            BuildingStyle::Coral => (Masonry, Carving, Planks, Masonry, Thatch, Roof::Hip, Gravel),
            BuildingStyle::Lodge => (Planks, Timber, Planks, Masonry, Thatch, Roof::Spire, Gravel),
            BuildingStyle::Domes => (Plating, Steel, Steel, Plating, Plating, Roof::Dome, Paving),
        };
        let span = match style {
            BuildingStyle::Stilts => Roof::Saddle,
            BuildingStyle::Foundry | BuildingStyle::Domes => Roof::Barrel,
            BuildingStyle::Coral => Roof::Hip,
            BuildingStyle::Lodge => Roof::Gable,
        };
        Self { style, wall, frame, deck, rampart, roofing, cap, span, lane }
    }

    /// Whether it builds in metal, and so has aerials and panels where others have flags and crops.
    pub fn is_industrial(&self) -> bool {
        self.frame == Block::Steel
    }

    /// Posts that are too thin to be of stone.
    pub fn pole(&self) -> Block {
        if self.is_industrial() { Block::Steel } else { Block::Timber }
    }
}
