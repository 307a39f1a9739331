//! What the grammar draws with: boxes and prisms in nested local axes, and dice.
//!
//! In a piece's own axes x is across, y is up from the ground that it stands on, and +z is its
//! front. The origin is a voxel's corner, so `-2..2` is centred. Drawing [`Block::Air`] both opens
//! a space and keeps it free of rubble and leaves.

use std::ops::{Range, RangeInclusive};

use glam::{IVec2, IVec3};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{Room, footprint::Footprint, kit::Kit, volume::Volume};
use crate::worldgen::{RandomStream, columns::Block};

/// Voxels along one axis.
type Span = Range<i32>;

/// Where a piece's own axes lie in the world.
#[derive(Clone, Copy)]
struct Placement {
    origin: IVec3,
    across: IVec3,
    front: IVec3,
}

/// A structure that is being drawn.
pub struct Builder {
    pub kit: Kit,
    pub volume: Volume,
    pub rooms: Vec<Room>,
    #[cfg(test)]
    pub stairs: Vec<super::structure::Landings>,
    /// For choices that belong to a place.
    pub stream: RandomStream,
    /// Whether plants grow here.
    pub is_green: bool,
    rng: Xoshiro256PlusPlus,
    placement: Placement,
}

impl Builder {
    /// A builder whose origin is under the centre of the pad, on the yard.
    pub fn new(kit: Kit, volume: Volume, pad: IVec2, front: IVec2, stream: RandomStream) -> Self {
        let placement = Placement {
            origin: IVec3::new(pad.x, volume.ground(), pad.y),
            across: IVec3::new(front.y, 0, -front.x),
            front: IVec3::new(front.x, 0, front.y),
        };
        Self {
            kit,
            volume,
            rooms: Vec::new(),
            #[cfg(test)]
            stairs: Vec::new(),
            stream,
            is_green: false,
            rng: stream.rng(),
            placement,
        }
    }

    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.rng.random_range(range)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.rng.random::<f32>() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as i32 - 1) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        rand::seq::SliceRandom::shuffle(items, &mut self.rng);
    }

    fn placed(&mut self, placement: Placement, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.placement, placement);
        draw(self);
        self.placement = outer;
    }

    /// Draws with the origin moved.
    pub fn at(&mut self, x: i32, y: i32, z: i32, draw: impl FnOnce(&mut Self)) {
        self.placed(Placement { origin: self.corner(x, y, z), ..self.placement }, draw);
    }

    /// Draws turned about the origin. One quarter turn makes the front face +x.
    pub fn turned(&mut self, quarters: i32, draw: impl FnOnce(&mut Self)) {
        let turn = |was: Placement, _| Placement { across: -was.front, front: was.across, ..was };
        self.placed((0..quarters.rem_euclid(4)).fold(self.placement, turn), draw);
    }

    /// Draws with x reversed, if `is_mirrored`.
    pub fn mirrored(&mut self, is_mirrored: bool, draw: impl FnOnce(&mut Self)) {
        let across = self.placement.across * if is_mirrored { -1 } else { 1 };
        self.placed(Placement { across, ..self.placement }, draw);
    }

    /// Draws twice, the second time mirrored. Dice fall differently on each side.
    pub fn both_sides(&mut self, mut draw: impl FnMut(&mut Self)) {
        [false, true].into_iter().for_each(|is_mirrored| self.mirrored(is_mirrored, &mut draw));
    }

    /// Draws on each wall of `plan`, starting with the front. The wall's outer face is at z = 0,
    /// and `draw` is given half its length.
    pub fn each_face(&mut self, plan: Footprint, mut draw: impl FnMut(&mut Self, i32)) {
        for quarters in 0..4 {
            let (along, out) = (plan.half[quarters % 2], plan.half[(quarters + 1) % 2]);
            self.turned(quarters as i32, |b| b.at(0, 0, out, |b| draw(b, along)));
        }
    }

    /// Draws at each corner of `plan`, with +x and +z pointing outward.
    pub fn each_corner(&mut self, plan: Footprint, mut draw: impl FnMut(&mut Self)) {
        let half = plan.inscribed();
        for quarters in [0, 2] {
            self.turned(quarters, |b| b.both_sides(|b| b.at(half.x, 0, half.y, &mut draw)));
        }
    }

    fn corner(&self, x: i32, y: i32, z: i32) -> IVec3 {
        let Placement { origin, across, front } = self.placement;
        origin + across * x + IVec3::Y * y + front * z
    }

    /// A box's lowest corner in the world, and the corner just past its highest.
    pub fn in_world(&self, x: Span, y: Span, z: Span) -> (IVec3, IVec3) {
        let (a, b) = (self.corner(x.start, y.start, z.start), self.corner(x.end, y.end, z.end));
        (a.min(b), a.max(b))
    }

    /// A voxel's coordinates in the world.
    pub fn voxel(&self, x: i32, y: i32, z: i32) -> IVec3 {
        self.in_world(x..x + 1, y..y + 1, z..z + 1).0
    }

    pub fn fill(&mut self, x: Span, y: Span, z: Span, block: Block) {
        if !(x.is_empty() || y.is_empty() || z.is_empty()) {
            let (min, max) = self.in_world(x, y, z);
            self.volume.fill(min, max, Some(block));
        }
    }

    pub fn clear(&mut self, x: Span, y: Span, z: Span) {
        self.fill(x, y, z, Block::Air);
    }

    pub fn set(&mut self, x: i32, y: i32, z: i32, block: Block) {
        self.post(x, y..y + 1, z, block);
    }

    /// Fills part of one column.
    pub fn post(&mut self, x: i32, y: Span, z: i32, block: Block) {
        self.fill(x..x + 1, y, z..z + 1, block);
    }

    /// Sets a voxel only if nothing has been drawn there.
    pub fn add(&mut self, x: i32, y: i32, z: i32, block: Block) {
        self.volume.add(self.voxel(x, y, z), block);
    }

    pub fn prism(&mut self, plan: Footprint, y: Span, block: Block) {
        match plan.is_round {
            true => plan.columns().for_each(|at| self.post(at.x, y.clone(), at.y, block)),
            false => self.fill(-plan.half.x..plan.half.x, y, -plan.half.y..plan.half.y, block),
        }
    }

    /// A wall 1 m thick round `plan`.
    pub fn ring(&mut self, plan: Footprint, y: Span, block: Block) {
        plan.rim().for_each(|at| self.post(at.x, y.clone(), at.y, block));
    }

    /// Notes that `plan` is a room of this height, whose door is on the column `door`.
    pub fn room(&mut self, plan: Footprint, height: i32, door: IVec2, is_inner: bool) {
        let half = plan.inscribed();
        let (min, max) = self.in_world(-half.x..half.x, 0..height, -half.y..half.y);
        self.rooms.push(Room { min, max, door: self.voxel(door.x, 0, door.y), is_inner });
    }
}
