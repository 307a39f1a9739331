//! Trees. Each square of a lattice holds one if the forest map allows, and each crown is a span of
//! heights over every column that it covers.

use glam::{IVec2, Vec2};

use super::{backdrop, classify::TileClassifier};
use crate::{
    planet::Trees,
    worldgen::{
        Grid, World,
        columns::{Area, Block, Foliage, PlacedRun, Placement, Run, overlay::Stamps},
        floor, span,
    },
};

/// Side of a lattice square, in m.
const PITCH: f32 = 8.0;
/// No crown reaches farther from its trunk, as a share of the planet's tree height.
const WIDEST_CROWN: f32 = 0.8;

/// The outline of a tree.
#[derive(Clone, Copy, PartialEq)]
enum CrownShape {
    Broadleaf,
    Umbrella,
    Palm,
    Conifer,
}

impl CrownShape {
    /// The crown's radius, as a share of the tree's height.
    fn crown_share(self) -> f32 {
        match self {
            Self::Broadleaf => 0.44,
            Self::Umbrella => 0.38,
            Self::Palm => 0.42,
            Self::Conifer => 0.26,
        }
    }

    /// Its usual height, as a multiple of the planet's tree height.
    fn stature(self) -> f32 {
        match self {
            Self::Broadleaf => 1.0,
            Self::Umbrella => 1.6,
            Self::Palm => 1.05,
            Self::Conifer => 1.15,
        }
    }
}

/// One tree. Its trunk stands at (x, z) on ground of the given height; all are in m.
struct Tree {
    trunk: Vec2,
    ground: f32,
    height: f32,
    shape: CrownShape,
    foliage: Foliage,
}

impl Tree {
    fn radius(&self) -> f32 {
        self.height * self.shape.crown_share()
    }

    /// The crown's bottom and top above the ground, at `offset` from the trunk.
    fn crown(&self, offset: Vec2) -> Option<(f32, f32)> {
        let (height, out) = (self.height, offset.length() / self.radius());
        let dome = (1.0 - out * out).max(0.0).sqrt();
        let (along, across) = (offset.abs().max_element(), offset.abs().min_element());
        let span = match self.shape {
            CrownShape::Broadleaf => (height * (0.56 - 0.14 * dome), height * (0.6 + 0.4 * dome)),
            CrownShape::Umbrella => (height * 0.82, height * (0.86 + 0.14 * dome)),
            CrownShape::Palm if across > 0.6 && along - across > 0.6 => return None,
            CrownShape::Palm => (height - 1.0 - 3.0 * out * out, height + 0.4 - 2.4 * out * out),
            CrownShape::Conifer => (height * 0.2, height * (1.05 - 0.8 * out)),
        };
        (out < 1.0).then_some(span)
    }

    fn canopy(&self, (low, high): (f32, f32), trunk: bool) -> Canopy {
        let whole = floor(Vec2::new(low, high) + self.ground + 0.5);
        Canopy { low: whole.x, high: whole.y.max(whole.x + 1), foliage: self.foliage, trunk }
    }
}

/// The part of a tree over one column: leaves in `low..high`, and perhaps a trunk under them.
#[derive(Clone, Copy)]
struct Canopy {
    low: i32,
    high: i32,
    foliage: Foliage,
    trunk: bool,
}

pub fn stamp(world: &World, area: &Area, stamps: &mut Stamps) {
    let canopy = world.canopy(*area);
    for at in canopy.within(IVec2::ZERO, IVec2::MAX) {
        let Some(Canopy { low, high, foliage, trunk }) = canopy[at] else { continue };
        // Far off, the gap under a crown is too small to be worth its faces.
        let low = if area.step > 2 { Run::BOTTOMLESS } else { low };
        let wood = trunk.then_some(Run { low: Run::BOTTOMLESS, high: low, block: Block::Timber });
        let runs = wood.into_iter().chain([Run { low, high, block: Block::Leaves(foliage) }]);
        stamps.extend(runs.map(|run| (at, PlacedRun { run, placement: Placement::AboveGround })));
    }
}

impl World {
    fn canopy(&self, area: Area) -> Grid<Option<Canopy>> {
        let mut canopy = Grid::filled(area.size, None);
        if self.planet().trees.cover == 0.0 {
            return canopy;
        }
        let steepest = TileClassifier::new(&self.planet().ground).never_cliff();
        if area.step as f32 >= PITCH {
            // One column now spans whole trees, so it shows the one nearest its centre as a block.
            return Grid::from_fn(area.size, |column| {
                let tree = self.tree_in(floor(area.centre_of(column) / PITCH), steepest)?;
                Some(tree.canopy((0.0, 0.8 * tree.height), false))
            });
        }
        let (reach, (min, max)) = (WIDEST_CROWN * self.planet().trees.height, area.bounds());
        let squares = span(floor((min - reach) / PITCH), floor((max + reach) / PITCH));
        for tree in squares.filter_map(|square| self.tree_in(square, steepest)) {
            let [min, max] =
                [-tree.radius(), tree.radius()].map(|out| area.column_at(tree.trunk + out));
            let trunk = area.column_at(tree.trunk);
            for column in canopy.within(min, max) {
                if let Some(span) = tree.crown(((column - trunk) * area.step).as_vec2()) {
                    let new = tree.canopy(span, column == trunk);
                    canopy[column] = Some(canopy[column].map_or(new, |old| overlap(old, new)));
                }
            }
        }
        canopy
    }

    fn tree_in(&self, square: IVec2, steepest: f32) -> Option<Tree> {
        let [chance, east, south, bulk] = self.streams.trees.rolls(square);
        let trunk =
            floor((square.as_vec2() + Vec2::new(east, south) * 0.8) * PITCH).as_vec2() + 0.5;
        let source = backdrop::source(self, trunk);
        if chance * 255.0 >= self.forest[self.layout.cell_at(source.at)].into() {
            return None;
        }
        let taps = self.terrain.height.taps(self.layout.on_grid(source.at));
        let ground = self.terrain.height.blend(&taps) + source.lift;
        // The forest map knows only the cell's slope, and a cliff may begin within the cell.
        let is_steep = self.terrain.slope.blend(&taps) > steepest;
        if is_steep || (source.is_backdrop && self.recipe.has_sea() && ground < 2.0) {
            return None;
        }
        let [kind, tint, ..] = self.streams.trees.branch(0).rolls(square);
        let shape = pick_shape(&self.planet().trees, kind);
        let stature = shape.stature() * (0.7 + 0.55 * bulk);
        let grove = self.streams.trees.perlin(trunk / 150.0);
        let foliage = match tint {
            _ if tint > 0.975 => Foliage::Blossom,
            _ if shape == CrownShape::Palm || tint < 0.3 + 0.8 * grove => Foliage::Light,
            _ => Foliage::Dark,
        };
        Some(Tree { trunk, ground, height: self.planet().trees.height * stature, shape, foliage })
    }
}

fn pick_shape(trees: &Trees, roll: f32) -> CrownShape {
    let mut left = roll * (trees.broadleaf + trees.umbrella + trees.palm + trees.conifer);
    let mix = [
        (trees.umbrella, CrownShape::Umbrella),
        (trees.palm, CrownShape::Palm),
        (trees.conifer, CrownShape::Conifer),
    ];
    let picked = mix.into_iter().find(|(weight, _)| {
        left -= weight;
        left < 0.0
    });
    picked.map_or(CrownShape::Broadleaf, |(_, shape)| shape)
}

/// Crowns that touch grow together; otherwise the higher one shades the lower out.
fn overlap(a: Canopy, b: Canopy) -> Canopy {
    let (lower, higher) = if a.high < b.high { (a, b) } else { (b, a) };
    let grown_together = lower.high + 1 >= higher.low || lower.trunk;
    let low = if grown_together { lower.low.min(higher.low) } else { higher.low };
    Canopy { low, trunk: a.trunk || b.trunk, ..higher }
}
