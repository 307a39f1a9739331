//! Trees. A world grows a few dozen models, once each, and stamps them over its columns, turned and
//! mirrored. `planting` says where they stand, `growth` grows them with the tools in `sculpture`,
//! and `model` keeps them as runs at each level of detail.
//!
//! Trunks and roots have no bottom, and take only the voxels above the ground. So every tree meets
//! the ground, however that is sloped, rounded to wide columns or dug away.

mod growth;
mod model;
mod planting;
mod sculpture;
mod species;
#[cfg(test)]
mod tests;

use glam::IVec2;

use crate::worldgen::{
    World,
    columns::{Area, Block, PlacedRun, Placement, Run, overlay::Stamps},
    span,
};
use model::TreeModel;
pub use model::TreeModels;
use planting::Planter;
pub use planting::Tree;
use sculpture::TreePart;

/// Columns of this width or more span whole trees, and show one as a block; in m.
const BLOCK_STEP: i32 = 8;
/// That block's share of the tree's height.
const BLOCK_HEIGHT: f32 = 0.72;

pub fn stamp(world: &World, area: &Area, stamps: &mut Stamps) {
    if world.planet().trees.cover == 0.0 {
        return;
    }
    let planter = Planter::new(world, area);
    if area.step >= BLOCK_STEP {
        for column in span(IVec2::ZERO, area.size.as_ivec2() - 1) {
            let Some(tree) = planter.tree_near(area.centre_of(column)) else { continue };
            let high =
                tree.base + (BLOCK_HEIGHT * tree.species.height(&world.planet().trees)) as i32;
            let run = Run { low: Run::BOTTOMLESS, high, block: Block::Leaves(tree.foliage) };
            stamps.push((column, PlacedRun { run, placement: Placement::AboveGround }));
        }
    } else {
        planter.trees().for_each(|tree| stamp_tree(world, &tree, area, stamps));
    }
    planter.giants().for_each(|giant| stamp_tree(world, &giant, area, stamps));
}

impl World {
    /// The trees whose trunks stand in `area`.
    pub(crate) fn trees_in(&self, area: Area) -> Vec<Tree> {
        let planter = Planter::new(self, &area);
        let is_inside = |tree: &Tree| area.column_at(tree.trunk).as_uvec2().cmplt(area.size).all();
        planter.trees().chain(planter.giants()).filter(is_inside).collect()
    }
}

fn stamp_tree(world: &World, tree: &Tree, area: &Area, stamps: &mut Stamps) {
    let trunk = area.column_at(tree.trunk);
    for model_run in TreeModel::of(world, tree.species).runs(area.step) {
        let column = trunk + tree.orientation.apply(model_run.column);
        if column.as_uvec2().cmplt(area.size).all() {
            let block = match model_run.part {
                TreePart::Wood => Block::Timber,
                TreePart::Leaves => Block::Leaves(tree.foliage),
            };
            let low = model_run.low.map_or(Run::BOTTOMLESS, |low| tree.base + low);
            let run = Run { low, high: tree.base + model_run.high, block };
            stamps.push((column, PlacedRun { run, placement: Placement::AboveGround }));
        }
    }
}
