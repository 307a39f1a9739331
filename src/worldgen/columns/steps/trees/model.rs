//! A world's tree models, each kept as runs for columns of each width up to 8 m.
//!
//! Wide columns get the crown's outline alone, with a flat underside and a straight trunk, since
//! branches would cost many faces where they are too far off to be seen.

use std::{collections::BTreeMap, sync::OnceLock};

use glam::{IVec2, Vec3Swizzles};

use super::{
    growth,
    sculpture::{Sculpture, TreePart},
    species::{GIANT_SIZES, SIZES, Species, TreeShape},
};
use crate::worldgen::World;

/// The widest columns that models are kept for, in m.
pub const WIDEST_STEP: i32 = 8;
/// In wider columns a crown reaches the ground, as the gap under it is not worth its faces; in m.
const WIDEST_TRUNK: i32 = 2;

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

/// One tree's runs, for each width of column from 1 m up.
pub struct TreeModel(Vec<Vec<ModelRun>>);

impl TreeModel {
    /// The model that `world` has for a species.
    pub fn of(world: &World, Species { shape, size, is_giant }: Species) -> &Self {
        let slot = size + usize::from(is_giant) * SIZES;
        world.column_cache.tree_models.0[shape as usize][slot].get_or_init(|| {
            let stream = world.streams.tree_models.branch(shape as u64).branch(slot as u64);
            let height = Species { shape, size, is_giant }.height(&world.planet().trees);
            let fine = runs_of(&growth::grow(shape, height, is_giant, stream));
            let outlines: Vec<_> =
                (2..=WIDEST_STEP).map(|step| outline(&fine, step, is_giant)).collect();
            Self([fine].into_iter().chain(outlines).collect())
        })
    }

    /// For columns of `step` m, which is at most [`WIDEST_STEP`].
    pub fn runs(&self, step: i32) -> &[ModelRun] {
        &self.0[step as usize - 1]
    }
}

fn runs_of(tree: &Sculpture) -> Vec<ModelRun> {
    let mut runs: Vec<ModelRun> = Vec::new();
    for (at, part) in tree.voxels() {
        let (column, y) = (at.xz(), at.y);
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
