//! The shapes and sizes that trees come in.

use glam::FloatExt;

use crate::planet::Trees;

/// Models of each shape, from the smallest to the largest.
pub const SIZES: usize = 10;
pub const GIANT_SIZES: usize = 4;
/// The least and greatest height of a tree, as multiples of its shape's usual one.
const HEIGHTS: [f32; 2] = [0.7, 1.25];
/// The same of a giant, as multiples of the planet's tree height.
const GIANT_HEIGHTS: [f32; 2] = [3.0, 3.9];
/// How far rounding to voxels may widen a tree, in m.
const ROUNDING: f32 = 1.5;

/// The outline of a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeShape {
    Broadleaf,
    Umbrella,
    Palm,
    Conifer,
}

impl TreeShape {
    pub const ALL: [Self; 4] = [Self::Broadleaf, Self::Umbrella, Self::Palm, Self::Conifer];

    /// Picks by the planet's weights, for a roll in 0..1.
    pub fn pick(trees: &Trees, roll: f32) -> Self {
        let mut left = roll * (trees.broadleaf + trees.umbrella + trees.palm + trees.conifer);
        let mix = [
            (trees.umbrella, Self::Umbrella),
            (trees.palm, Self::Palm),
            (trees.conifer, Self::Conifer),
        ];
        let picked = mix.into_iter().find(|(weight, _)| {
            left -= weight;
            left < 0.0
        });
        picked.map_or(Self::Broadleaf, |(_, shape)| shape)
    }

    /// Its usual height, as a multiple of the planet's tree height.
    fn stature(self) -> f32 {
        match self {
            Self::Broadleaf => 1.25,
            Self::Umbrella => 1.7,
            Self::Palm => 1.1,
            Self::Conifer => 1.3,
        }
    }

    /// How far it spreads from the foot of its trunk, as a share of its height.
    fn spread(self) -> f32 {
        match self {
            Self::Broadleaf => 0.55,
            Self::Umbrella => 0.48,
            Self::Palm => 0.68,
            Self::Conifer => 0.3,
        }
    }
}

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
}
