//! A world's tree models, each kept as runs for columns of 1, 2, 4 and 8 m.
//!
//! Wide columns get the crown's outline alone, with a flat underside and a straight trunk, since
//! branches would cost many faces where they are too far off to be seen.

use std::{collections::BTreeMap, sync::OnceLock};

use glam::{FloatExt, IVec2, IVec3, Vec3Swizzles};

use super::{
    sculpture::{Sculpture, TreePart},
    shapes::TreeShape,
};
use crate::{planet::Trees, worldgen::World};

/// Models of each shape, from the smallest to the largest.
pub const SIZES: usize = 10;
pub const GIANT_SIZES: usize = 4;
/// The least and greatest height of a tree, as multiples of its shape's usual one.
const HEIGHTS: [f32; 2] = [0.7, 1.25];
/// The same of a giant, as multiples of the planet's tree height.
const GIANT_HEIGHTS: [f32; 2] = [3.0, 3.9];
/// How far rounding to voxels may widen a tree, in m.
const ROUNDING: f32 = 1.5;
/// In wider columns a crown reaches the ground, as the gap under it is not worth its faces; in m.
const WIDEST_TRUNK: i32 = 2;

/// Which model a tree has.
#[derive(Clone, Copy, Debug)]
pub struct Species {
    pub shape: TreeShape,
    /// Below [`SIZES`], or below [`GIANT_SIZES`] for a giant.
    pub size: usize,
    pub is_giant: bool,
}

impl Species {
    /// How tall it is, in m.
    pub fn height(self, trees: &Trees) -> f32 {
        let ([least, most], sizes, stature) = match self.is_giant {
            true => (GIANT_HEIGHTS, GIANT_SIZES, 1.0),
            false => (HEIGHTS, SIZES, self.shape.stature()),
        };
        trees.height * stature * least.lerp(most, (self.size as f32 + 0.5) / sizes as f32)
    }

    /// No voxel of it is farther from the foot of its trunk along x or z, in m.
    pub fn reach(self, trees: &Trees) -> f32 {
        self.shape.spread() * self.height(trees) + ROUNDING
    }

    /// The longest reach of any giant, or of any other tree.
    pub fn widest_reach(trees: &Trees, is_giant: bool) -> f32 {
        let size = if is_giant { GIANT_SIZES } else { SIZES } - 1;
        let reaches = TreeShape::ALL.map(|shape| Self { shape, size, is_giant }.reach(trees));
        reaches.into_iter().fold(0.0, f32::max)
    }

    pub fn model(self, world: &World) -> &TreeModel {
        let (shape, slot) = (self.shape as usize, self.size + usize::from(self.is_giant) * SIZES);
        world.column_cache.tree_models.0[shape][slot].get_or_init(|| {
            let stream = world.streams.tree_models.branch(shape as u64).branch(slot as u64);
            let height = self.height(&world.planet().trees);
            TreeModel::new(&self.shape.grow(height, self.is_giant, stream), self.is_giant)
        })
    }
}

/// Every model of a world, by shape and size. Each is grown when it is first wanted.
#[derive(Default)]
pub struct TreeModels([[OnceLock<TreeModel>; SIZES + GIANT_SIZES]; TreeShape::ALL.len()]);

/// Like voxels in one column of a model. Heights are in m from its base.
#[derive(Clone, Copy, Debug)]
pub struct ModelRun {
    /// Counted from the column at the foot of the trunk.
    pub column: IVec2,
    /// `None` if it goes down to the ground.
    pub low: Option<i32>,
    pub high: i32,
    pub part: TreePart,
}

/// One tree's runs, at each level of detail from the finest.
pub struct TreeModel([Vec<ModelRun>; 4]);

impl TreeModel {
    fn new(tree: &Sculpture, is_giant: bool) -> Self {
        let fine = runs_of(tree);
        let [two, four, eight] = [2, 4, 8].map(|step| outline(&fine, step, is_giant));
        Self([fine, two, four, eight])
    }

    /// For columns of `step` m, which is at most 8. One that is no power of two gets the next wider.
    pub fn runs(&self, step: i32) -> &[ModelRun] {
        &self.0[(step as u32).next_power_of_two().ilog2() as usize]
    }
}

fn runs_of(tree: &Sculpture) -> Vec<ModelRun> {
    let mut runs: Vec<ModelRun> = Vec::new();
    for (IVec3 { y, .. }, column, part) in tree.voxels().map(|(at, part)| (at, at.xz(), part)) {
        match runs.last_mut() {
            Some(run) if (run.column, run.high, run.part) == (column, y, part) => run.high += 1,
            _ => runs.push(ModelRun { column, low: (y > 0).then_some(y), high: y + 1, part }),
        }
    }
    runs
}

/// Runs of 1 m columns, gathered by the wide column that they are in.
type Gathered = BTreeMap<[i32; 2], Vec<ModelRun>>;

/// The topmost of the runs that are `wanted` in each 1 m column, by column of `step` m.
fn gather(fine: &[ModelRun], step: i32, wanted: impl Fn(&ModelRun) -> bool) -> Gathered {
    let mut gathered = Gathered::new();
    for column in fine.chunk_by(|a, b| a.column == b.column) {
        if let Some(&top) = column.iter().rfind(|run| wanted(run)) {
            let wide = (top.column + step / 2).div_euclid(IVec2::splat(step));
            gathered.entry(wide.into()).or_default().push(top);
        }
    }
    gathered
}

fn mean(heights: impl Iterator<Item = i32>) -> i32 {
    let (count, sum) = heights.fold((0, 0), |(count, sum), height| (count + 1, sum + height));
    (sum + count / 2) / count.max(1)
}

/// The model for columns that are `step` m wide.
fn outline(fine: &[ModelRun], step: i32, is_giant: bool) -> Vec<ModelRun> {
    let is_half_full = |runs: &[ModelRun]| 2 * runs.len() as i32 >= step * step;
    let mean_top = |runs: &[ModelRun]| mean(runs.iter().map(|run| run.high));
    let mut crown = gather(fine, step, |run| run.part == TreePart::Leaves);
    // The trunk stands under the fullest column, and of those under the highest.
    let heart = crown.iter().max_by_key(|(_, runs)| (runs.len(), mean_top(runs)));
    let heart = heart.map_or([0; 2], |(&column, _)| column);
    crown.retain(|&column, runs| column == heart || is_half_full(runs));

    // The middle of a column, where it has leaves, keeps a spire that the mean would blunt.
    let top = |column: IVec2, runs: &[ModelRun]| {
        let middle = runs.iter().find(|run| run.column == column * step);
        (column, middle.map_or(mean_top(runs), |run| run.high))
    };
    let mut tops: Vec<_> = crown.iter().map(|(&column, runs)| top(column.into(), runs)).collect();
    // Tops fall into terraces as high as a column is wide, whose faces merge.
    let peak = tops.iter().map(|&(_, high)| high).max().unwrap_or(0);
    for (_, high) in &mut tops {
        *high = peak - (peak - *high + (step - 1) / 2) / step * step;
    }
    let underside = mean(crown.values().flatten().filter_map(|run| run.low));
    let underside = tops.iter().map(|&(_, high)| high - 1).fold(underside, i32::min);

    let low = (step <= WIDEST_TRUNK || is_giant).then_some(underside);
    let wood = |column: [i32; 2], high| ModelRun {
        column: column.into(),
        low: None,
        high,
        part: TreePart::Wood,
    };
    let roots = gather(fine, step, |run| is_giant && run.low.is_none());
    let roots = roots.iter().filter(|(_, runs)| is_half_full(runs));
    let roots = roots.map(|(&column, runs)| wood(column, mean_top(runs).min(underside)));
    let leaves =
        tops.iter().map(|&(column, high)| ModelRun { column, low, high, part: TreePart::Leaves });
    roots.chain(low.map(|low| wood(heart, low))).chain(leaves).collect()
}
