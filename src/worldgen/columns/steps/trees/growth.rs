//! How each shape of tree grows. Lengths are shares of the tree's height unless they say otherwise.

use std::f32::consts::TAU;

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{
    sculpture::{Clump, Limb, Sculpture, TreePart, disc},
    species::TreeShape,
};
use crate::worldgen::{RandomStream, SIDES};

/// Only trunks and roots are lower than this, so there is room to walk; in m.
pub const HEADROOM: f32 = 3.0;
/// A giant's roots reach no farther than this.
pub const GIANT_ROOTS: f32 = 0.2;
/// Trees of this height or more have roots that show, in m.
const ROOTED_HEIGHT: f32 = 12.5;
/// The height from one tier of a conifer to the next, in m.
const TIER: i32 = 3;
/// The radii of a limb that is one voxel thick.
const THIN: [f32; 2] = [0.0; 2];

/// A tree of about `height` m.
pub fn grow(shape: TreeShape, height: f32, is_giant: bool, stream: RandomStream) -> Sculpture {
    let mut grower = Grower { tree: Sculpture::default(), height, rng: stream.rng() };
    match (shape, is_giant) {
        (TreeShape::Broadleaf | TreeShape::Umbrella, true) => grower.giant(),
        (TreeShape::Broadleaf, false) => grower.broadleaf(),
        (TreeShape::Umbrella, false) => grower.umbrella(),
        (TreeShape::Palm, _) => grower.palm(),
        (TreeShape::Conifer, false) => grower.conifer(),
        (TreeShape::Conifer, true) => grower.giant_conifer(),
    }
    grower.tree
}

/// A tree that is being grown.
struct Grower {
    tree: Sculpture,
    /// What it will reach, in m.
    height: f32,
    rng: Xoshiro256PlusPlus,
}

impl Grower {
    /// A length between two shares of the tree's height, in m.
    fn length(&mut self, least: f32, most: f32) -> f32 {
        self.height * self.rng.random_range(least..=most)
    }

    /// `count` directions, spread roughly evenly round the compass.
    fn ways(&mut self, count: u32) -> Vec<Vec2> {
        let first = self.rng.random_range(0.0..TAU);
        let way = |index: u32| {
            let place = index as f32 + self.rng.random_range(-0.15..0.15);
            Vec2::from_angle(first + TAU * place / count as f32)
        };
        (0..count).map(way).collect()
    }

    /// The four ways along the axes, in a random order. Thin branches keep to them, since on any
    /// other course they would be a jumble of corners.
    fn sides(&mut self) -> [Vec2; 4] {
        let first = SIDES[self.rng.random_range(0..4)].as_vec2();
        let aside = if self.rng.random() { first.perp() } else { -first.perp() };
        [first, aside, -first, -aside]
    }

    fn trunk(&mut self, top: f32, radii: [f32; 2]) {
        let to = Vec3::Y * top;
        self.tree.limb(Limb { from: Vec3::ZERO, bend: 0.5 * to, to, radii });
    }

    /// Knees of wood at the foot of a tall tree.
    fn roots(&mut self) {
        if self.height >= ROOTED_HEIGHT {
            let [tall, _, low, _] = self.sides().map(|side| side.as_ivec2());
            self.tree.fill(tall, 0, self.rng.random_range(1..=2), TreePart::Wood);
            self.tree.fill(low, 0, 1, TreePart::Wood);
        }
    }

    fn buttresses(&mut self, count: u32, reach: f32) {
        for way in self.ways(count) {
            let (toe, height) = (way * self.length(0.8 * reach, reach), self.length(0.3, 0.42));
            self.tree.buttress(toe, height);
        }
    }

    /// A branch that leaves the trunk at `fork` m, and curves up into a clump. `sag` is 0 for one
    /// that is straight, and 1 for one that sets out level.
    fn bough(&mut self, fork: f32, sag: f32, radii: [f32; 2], clump: Clump) {
        let (from, to) = (Vec3::Y * fork, clump.base);
        let bend = from.midpoint(to).lerp(to.with_y(fork), sag);
        self.tree.limb(Limb { from, bend, to, radii });
        self.tree.clump(clump);
    }

    /// Boughs that climb round the trunk, each with its clump, under one that crowns them.
    fn broadleaf(&mut self) {
        let fork = self.length(0.27, 0.33).max(HEADROOM);
        let top = self.length(0.76, 0.8).max(fork + 2.0);
        self.trunk(top, THIN);
        self.roots();
        let count = if self.height < ROOTED_HEIGHT { 3 } else { 4 };
        for (way, climb) in self.sides().into_iter().zip([0.0, 0.2, 0.12, 0.06]).take(count) {
            let fork = fork + climb * self.height;
            let base = place(way * self.length(0.25, 0.3), fork + self.length(0.14, 0.18));
            let (radius, thickness) = (self.length(0.21, 0.25), self.length(0.17, 0.2));
            self.bough(fork, 0.7, THIN, Clump { base, radius, thickness });
        }
        let radius = self.length(0.27, 0.31);
        let thickness = self.length(0.22, 0.25);
        self.tree.clump(Clump { base: Vec3::Y * top, radius, thickness });
    }

    /// A bare trunk that splays into thin, flat plates of leaves.
    fn umbrella(&mut self) {
        let fork = self.length(0.5, 0.56).max(HEADROOM);
        self.trunk(fork, THIN);
        self.roots();
        let plates = [(0.9, 0.12, 0.33), (0.79, 0.25, 0.23), (0.7, 0.27, 0.18)];
        for (way, (level, out, radius)) in self.sides().into_iter().zip(plates) {
            let base = place(way * self.height * out, (self.height * level).max(fork + 1.0));
            let radius = self.length(radius - 0.03, radius);
            let thickness = self.length(0.09, 0.11);
            self.bough(fork, 0.45, THIN, Clump { base, radius, thickness });
        }
    }

    /// A trunk that leans and then straightens, under fronds that arch and droop.
    fn palm(&mut self) {
        let top = place(Vec2::X * self.length(0.1, 0.22), (self.height - 2.0).max(HEADROOM + 1.0))
            .round();
        let bend = top.with_y(0.45 * top.y);
        self.tree.limb(Limb { from: Vec3::ZERO, bend, to: top, radii: THIN });
        let heart = top.as_ivec3();
        self.tree.fill(heart.xz(), heart.y, heart.y + 2, TreePart::Leaves);
        for side in SIDES {
            // The long fronds rise before they fall, and the short ones between them only hang.
            for (way, share, arch) in [(side, 0.46, 1.2), (side + side.perp(), 0.27, 0.3)] {
                let length = self.length(share - 0.06, share).round().max(2.0);
                let droop = length * self.rng.random_range(0.25..0.45);
                let level = |out: f32| {
                    let along = out / length;
                    let rise = arch * 4.0 * along * (1.0 - along) - droop * along * along;
                    (top.y + rise).round().max(HEADROOM) as i32
                };
                for out in 1..=length as i32 {
                    // Each column shares a layer with the last, so that the frond stays whole.
                    let [last, here] = [out - 1, out].map(|out| level(out as f32));
                    let (low, high) = (here.min(last), here.max(last) + 1);
                    self.tree.fill(heart.xz() + way * out, low, high, TreePart::Leaves);
                }
            }
        }
    }

    /// Skirts of needles that narrow toward the tip, with the trunk showing between them.
    fn conifer(&mut self) {
        let (lowest, tip) = (self.length(0.2, 0.26).max(HEADROOM) as i32, self.height as i32);
        self.trunk(self.height - 3.0, THIN);
        for level in (lowest..tip - 1).step_by(TIER as usize) {
            let up = (level - lowest) as f32 / (tip - lowest) as f32;
            let radius = self.length(0.27, 0.3).lerp(1.0, up).max(1.1);
            for (column, out) in disc(Vec2::ZERO, radius) {
                let rise = 1.0 + (TIER as f32 - 0.6) * (1.0 - out).powf(1.3);
                self.tree.fill(column, level, level + rise.round() as i32, TreePart::Leaves);
            }
        }
        self.tree.fill(IVec2::ZERO, (tip - TIER).max(lowest), tip + 1, TreePart::Leaves);
    }

    /// A fluted column with whorls of level boughs, which close up into a spire.
    fn giant_conifer(&mut self) {
        const WHORLS: u32 = 7;
        self.trunk(0.93 * self.height, [0.055 * self.height, 0.0]);
        self.buttresses(5, 0.7 * GIANT_ROOTS);
        for up in (0..WHORLS).map(|whorl| whorl as f32 / WHORLS as f32) {
            let (level, size) = (self.height * 0.34.lerp(0.92, up), 1.0 - 0.82 * up);
            for way in self.ways(4) {
                let level = level + self.length(-0.015, 0.015);
                let base = place(way * size * self.length(0.1, 0.14), level);
                let (radius, thickness) =
                    (1.0 + size * self.length(0.07, 0.09), 0.055 * self.height);
                self.bough(level - 1.0, 1.0, THIN, Clump { base, radius, thickness });
            }
        }
        let (base, thickness) = (Vec3::Y * 0.89 * self.height, 0.11 * self.height);
        self.tree.clump(Clump { base, radius: 1.05, thickness });
    }

    /// A thick trunk on buttress roots, with two storeys of boughs over the forest, and creepers.
    fn giant(&mut self) {
        let (girth, top) = (0.056 * self.height, self.length(0.86, 0.88));
        self.trunk(top, [girth, 0.5 * girth]);
        self.buttresses(6, GIANT_ROOTS);
        for (count, fork, level, out) in [(4, 0.48, 0.66, 0.31), (3, 0.64, 0.79, 0.23)] {
            for way in self.ways(count) {
                let base = place(
                    way * self.length(out - 0.03, out),
                    self.length(level - 0.035, level + 0.035),
                );
                let (radius, thickness) = (self.length(0.14, 0.17), self.length(0.08, 0.1));
                let fork = self.length(fork - 0.04, fork + 0.04).max(HEADROOM);
                self.bough(fork, 0.6, [0.6 * girth, 0.0], Clump { base, radius, thickness });
                self.creeper(base + place(way.perp() * 0.6 * radius, 0.0));
            }
        }
        let radius = self.length(0.18, 0.2);
        self.tree.clump(Clump { base: Vec3::Y * top, radius, thickness: self.height - top });
    }

    fn creeper(&mut self, from: Vec3) {
        let (from, length) = (from.round().as_ivec3(), self.length(0.06, 0.2) as i32);
        self.tree.fill(from.xz(), from.y - length, from.y, TreePart::Leaves);
    }
}

/// The point that is `aside` of the trunk, and `up` from its foot.
fn place(aside: Vec2, up: f32) -> Vec3 {
    aside.extend(up).xzy()
}
