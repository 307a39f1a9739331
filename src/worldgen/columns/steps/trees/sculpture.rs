//! The voxels of one tree while it is grown, and the tools that shape them.
//!
//! Places are in m from the foot of the trunk, and whole coordinates are the middles of voxels.

use std::collections::BTreeMap;

use glam::{FloatExt, IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};

use crate::worldgen::span;

/// Points along a limb are at most about this far apart, in m.
const LIMB_SAMPLE: f32 = 0.4;

/// What a voxel of a tree is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreePart {
    Wood,
    Leaves,
}

/// A curved length of trunk or branch, which tapers from the first radius to the second.
pub struct Limb {
    pub from: Vec3,
    /// It sets out toward this point, and arrives from it.
    pub bend: Vec3,
    pub to: Vec3,
    pub radii: [f32; 2],
}

/// A cushion of leaves: domed above, and flat below, where steps would cost many faces.
pub struct Clump {
    /// The middle of its lowest layer.
    pub base: Vec3,
    pub radius: f32,
    pub thickness: f32,
}

/// A tree's voxels by x, z and y, so that each column's come together from the bottom up.
#[derive(Default)]
pub struct Sculpture(BTreeMap<[i32; 3], TreePart>);

impl Sculpture {
    /// Every voxel, column by column.
    pub fn voxels(&self) -> impl Iterator<Item = (IVec3, TreePart)> {
        self.0.iter().map(|(&[x, z, y], &part)| (IVec3::new(x, y, z), part))
    }

    /// Leaves cover wood, so that no branch shows through the top of a crown.
    pub fn put(&mut self, at: IVec3, part: TreePart) {
        let voxel = self.0.entry([at.x, at.z, at.y]).or_insert(part);
        if part == TreePart::Leaves {
            *voxel = part;
        }
    }

    /// Fills the heights `low..high` of a column.
    pub fn fill(&mut self, column: IVec2, low: i32, high: i32, part: TreePart) {
        (low..high).for_each(|y| self.put(IVec3::new(column.x, y, column.y), part));
    }

    /// However thin it is, each of its voxels shares a face with the last.
    pub fn limb(&mut self, Limb { from, bend, to, radii }: Limb) {
        let samples = ((from.distance(bend) + bend.distance(to)) / LIMB_SAMPLE).ceil().max(1.0);
        let mut voxel = from.round().as_ivec3();
        self.put(voxel, TreePart::Wood);
        for along in (0..=samples as u32).map(|sample| sample as f32 / samples) {
            let point = from.lerp(bend, along).lerp(bend.lerp(to, along), along);
            while voxel != point.round().as_ivec3() {
                let left = point.round().as_ivec3() - voxel;
                let axis = left.abs().max_position();
                voxel[axis] += left[axis].signum();
                self.put(voxel, TreePart::Wood);
            }
            for (column, _) in disc(point.xz(), radii[0].lerp(radii[1], along)) {
                self.fill(column, voxel.y, voxel.y + 1, TreePart::Wood);
            }
        }
    }

    pub fn clump(&mut self, Clump { base, radius, thickness }: Clump) {
        // A blunt rim saves a whole ring of steps.
        let (low, rim) = (base.y.round() as i32, (0.65 * thickness).round().clamp(1.0, 2.0));
        for (column, out) in disc(base.xz(), radius) {
            let rise = (thickness * (1.0 - out * out).sqrt()).round().max(rim);
            self.fill(column, low, low + rise as i32, TreePart::Leaves);
        }
    }

    /// A thin wall of wood that sweeps down from `height` at the trunk to the ground at `toe`.
    pub fn buttress(&mut self, toe: Vec2, height: f32) {
        let (mut column, end) = (IVec2::ZERO, toe.round().as_ivec2());
        while column != end {
            let steps = [IVec2::X, IVec2::Y].map(|axis| column + axis * (end - column).signum());
            let off_line = |step: &IVec2| step.perp_dot(end).abs();
            column = steps
                .into_iter()
                .filter(|&step| step != column)
                .min_by_key(off_line)
                .unwrap_or(end);
            let left = 1.0 - column.as_vec2().length() / end.as_vec2().length();
            self.fill(column, 0, 1 + (height * left * left).round() as i32, TreePart::Wood);
        }
    }
}

/// The columns within `radius` of `centre`, each with how far out it is, from 0 to 1.
pub fn disc(centre: Vec2, radius: f32) -> impl Iterator<Item = (IVec2, f32)> {
    let columns = span((centre - radius).ceil().as_ivec2(), (centre + radius).floor().as_ivec2());
    let measured = columns.map(move |column| (column, column.as_vec2().distance(centre) / radius));
    measured.filter(|&(_, out)| out < 1.0)
}
