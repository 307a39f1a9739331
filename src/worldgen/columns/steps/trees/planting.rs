//! Where trees stand. Each square of a lattice holds one if the forest map allows. Giants have a
//! wider lattice of their own, and no other tree grows among their roots.

use glam::{IVec2, Vec2};

use super::{
    growth::GIANT_ROOTS,
    model::WIDEST_STEP,
    species::{GIANT_SIZES, SIZES, Species, TreeShape},
};
use crate::{
    planet::Trees,
    worldgen::{
        SIDES, World,
        columns::{
            Area, Foliage,
            steps::{backdrop, classify::TileClassifier, land::LandSampler},
        },
        floor, span,
    },
};

/// Side of a lattice square, in m.
const PITCH: f32 = 10.0;
/// Side of a square of the giants' lattice, in m.
const GIANT_PITCH: f32 = 72.0;
/// No tree stands nearer to a giant than this share of the giant's height.
const GIANT_CLEARING: f32 = 0.3;
/// Giants stand on no steeper ground than this, in rise per metre.
const GIANT_STEEPEST: f32 = 0.6;
/// Wider columns stand their trees on the grid, since they cannot show its detail; in m.
const DETAILED_STEP: i32 = 2;
/// On a slope a trunk is longer by the rise over this many metres, which leaves room uphill.
const UPHILL_ROOM: f32 = 2.0;
/// The share of trees that are in blossom.
const BLOSSOM_SHARE: f32 = 0.025;
/// The size of groves of light or dark trees, in m.
const GROVE_SIZE: f32 = 150.0;

/// One of the eight ways to turn and mirror a model.
#[derive(Clone, Copy)]
pub struct Orientation {
    swaps_axes: bool,
    signs: IVec2,
}

impl Orientation {
    fn pick(roll: f32) -> Self {
        let bits = (roll * 8.0) as i32;
        Self { swaps_axes: bits & 4 != 0, signs: IVec2::new(bits & 1, bits >> 1 & 1) * 2 - 1 }
    }

    #[inline]
    pub fn apply(self, offset: IVec2) -> IVec2 {
        self.signs * if self.swaps_axes { IVec2::new(offset.y, offset.x) } else { offset }
    }
}

/// One tree in the world.
#[derive(Clone, Copy)]
pub struct Tree {
    /// The middle of its trunk's column, in m.
    pub trunk: Vec2,
    /// The height from which its model counts, in m.
    pub base: i32,
    pub species: Species,
    pub orientation: Orientation,
    pub foliage: Foliage,
}

/// Finds the trees that reach into one area.
pub struct Planter<'a> {
    world: &'a World,
    trees: &'a Trees,
    /// The area's corners, widened by the column that a wide model may be off by; in m.
    bounds: (Vec2, Vec2),
    /// Only for columns that are fine enough to show the detail of the ground.
    land: Option<LandSampler<'a>>,
    steepest: f32,
    is_near_structures: bool,
    giants: Vec<Tree>,
}

impl<'a> Planter<'a> {
    pub fn new(world: &'a World, area: &Area) -> Self {
        let (trees, (min, max)) = (&world.planet().trees, area.grown(1).bounds());
        let reach = Species::widest_reach(trees, true) + Species::widest_reach(trees, false);
        let mut planter = Self {
            world,
            trees,
            bounds: (min, max),
            land: (area.step <= DETAILED_STEP).then(|| LandSampler::new(world, 1)),
            steepest: TileClassifier::new(&world.planet().ground).never_cliff(),
            is_near_structures: world
                .has_structures_within(floor(min - 2.0 * reach), floor(max + 2.0 * reach)),
            giants: Vec::new(),
        };
        if area.step <= WIDEST_STEP {
            let squares = planter.squares(GIANT_PITCH, reach);
            planter.giants = squares.filter_map(|square| planter.giant_in(square)).collect();
        }
        planter
    }

    /// All but the giants, in an order that is the same for every area.
    pub fn trees(&self) -> impl Iterator<Item = Tree> {
        let squares = self.squares(PITCH, Species::widest_reach(self.trees, false));
        squares.filter_map(|square| self.tree_in(square))
    }

    pub fn giants(&self) -> impl Iterator<Item = Tree> {
        self.giants.iter().copied().filter(|giant| self.reaches_area(giant.trunk, giant.species))
    }

    /// The tree in the lattice square that holds `at`.
    pub fn tree_near(&self, at: Vec2) -> Option<Tree> {
        self.tree_in(floor(at / PITCH))
    }

    fn squares(&self, pitch: f32, reach: f32) -> impl Iterator<Item = IVec2> + use<> {
        span(floor((self.bounds.0 - reach) / pitch), floor((self.bounds.1 + reach) / pitch))
    }

    fn reaches_area(&self, trunk: Vec2, species: Species) -> bool {
        let outside = trunk - trunk.clamp(self.bounds.0, self.bounds.1);
        outside.abs().max_element() <= species.reach(self.trees)
    }

    /// Whether roots can spread to `at`. The forest map is clear of liquid and paths.
    fn is_woodland(&self, at: Vec2) -> bool {
        let (world, at) = (self.world, backdrop::source(self.world, at).at);
        world.forest[world.layout.cell_at(at)] > 0 && self.is_gentle(at)
    }

    /// Whether the grid has no cliff at `at`. The forest map knows only the slope in the middle of
    /// each cell, and a cliff may begin within one.
    fn is_gentle(&self, at: Vec2) -> bool {
        self.world.terrain.slope.bilinear(self.world.layout.on_grid(at)) <= self.steepest
    }

    fn tree_in(&self, square: IVec2) -> Option<Tree> {
        let stream = self.world.streams.trees;
        let [chance, east, south, bulk] = stream.rolls(square);
        let trunk = place_in(square, PITCH, Vec2::new(east, south));
        let [kind, tint, turn, _] = stream.branch(0).rolls(square);
        let (shape, size) = (TreeShape::pick(self.trees, kind), (bulk * SIZES as f32) as usize);
        let species = Species { shape, size, is_giant: false };
        let is_crowded = |giant: &Tree| {
            giant.trunk.distance(trunk) < GIANT_CLEARING * giant.species.height(self.trees)
        };
        if !self.reaches_area(trunk, species) || self.giants.iter().any(is_crowded) {
            return None;
        }
        self.plant(trunk, species, chance, [tint, turn])
    }

    fn giant_in(&self, square: IVec2) -> Option<Tree> {
        let stream = self.world.streams.trees.branch(1);
        let [chance, east, south, bulk] = stream.rolls(square);
        let trunk = place_in(square, GIANT_PITCH, Vec2::new(east, south));
        let [kind, tint, turn, _] = stream.branch(0).rolls(square);
        let shape = TreeShape::pick(self.trees, kind);
        let species = Species { shape, size: (bulk * GIANT_SIZES as f32) as usize, is_giant: true };
        if shape == TreeShape::Palm || chance >= self.trees.giants {
            return None;
        }
        let roots = GIANT_ROOTS * species.height(self.trees) / 2.0;
        let has_room = || {
            let around = span(IVec2::splat(-2), IVec2::splat(2))
                .map(|at| at.as_vec2().clamp_length_max(2.0));
            around.map(|at| trunk + at * roots).all(|at| self.is_woodland(at))
        };
        self.plant(trunk, species, chance / self.trees.giants, [tint, turn]).filter(|_| has_room())
    }

    /// The tree, if the forest map is above `chance` there and the ground will bear it.
    fn plant(
        &self,
        trunk: Vec2,
        species: Species,
        chance: f32,
        [tint, turn]: [f32; 2],
    ) -> Option<Tree> {
        let (world, source) = (self.world, backdrop::source(self.world, trunk));
        if chance * 255.0 >= world.forest[world.layout.cell_at(source.at)].into() {
            return None;
        }
        let taps = world.terrain.height.taps(world.layout.on_grid(source.at));
        let ground = world.terrain.height.blend(&taps) + source.lift;
        let slope = world.terrain.slope.blend(&taps);
        let has_cliff_at_roots =
            || !SIDES.iter().all(|side| self.is_gentle(source.at + side.as_vec2()));
        let is_steep = slope > self.steepest
            || (species.is_giant && slope > GIANT_STEEPEST)
            || (self.land.is_some() && !species.is_giant && has_cliff_at_roots());
        let is_in_sea = source.is_backdrop && world.recipe.has_sea() && ground < 2.0;
        let may_be_mouth = world.caves.as_ref().is_some_and(|caves| caves.openness(slope) > 0.5);
        if is_steep || is_in_sea || may_be_mouth || self.touches_structure(trunk, species) {
            return None;
        }
        let ground = self.land.as_ref().map_or(ground, |land| land.column(trunk).height);
        let grove = world.streams.trees.perlin(trunk / GROVE_SIZE);
        let foliage = match tint {
            _ if tint > 1.0 - BLOSSOM_SHARE => Foliage::Blossom,
            _ if species.shape == TreeShape::Palm || tint < 0.3 + 0.8 * grove => Foliage::Light,
            _ => Foliage::Dark,
        };
        let base = floor(Vec2::splat(ground + UPHILL_ROOM * slope + 0.5)).x;
        Some(Tree { trunk, base, species, orientation: Orientation::pick(turn), foliage })
    }

    fn touches_structure(&self, trunk: Vec2, species: Species) -> bool {
        self.is_near_structures && {
            let reach = species.reach(self.trees) + 1.0;
            self.world.has_structures_within(floor(trunk - reach), floor(trunk + reach))
        }
    }
}

/// The middle of a column in a lattice square. It leaves a margin, so that no two trunks touch.
fn place_in(square: IVec2, pitch: f32, rolls: Vec2) -> Vec2 {
    floor((square.as_vec2() + rolls * 0.75) * pitch).as_vec2() + 0.5
}
