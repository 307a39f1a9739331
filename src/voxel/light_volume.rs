//! Bakes the light in a box of voxels: how much sky reaches into caves and rooms, and how far
//! lanterns and crystals shine there. Unlike the surface maps, it knows of walls and roofs.
//!
//! Sky light is swept along each axis, and a voxel takes the mean of the nine behind it. So it
//! carries far through a wide opening, and soon fades past a door. Lamplight is a breadth-first
//! flood from every glowing voxel at once. Both cost time only where they have something to light.

use std::collections::VecDeque;

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::{Voxel, VoxelMaterial, VoxelQuery};
use crate::worldgen::span;

/// The share of sky light that is left after each metre under a roof, even in a wide hall.
const SKY_CARRY: f32 = 0.96;
/// A wall that runs along the light's way counts as a dark neighbour of this weight, since it
/// bounces some light on. One that stands across the way counts in full.
const WALL_WEIGHT: f32 = 0.35;
/// How far a lantern or a crystal shines, in m.
const LAMP_RANGE: f32 = 14.0;
/// A window shines as a lantern would from this much farther off, in m.
const WINDOW_HANDICAP: f32 = 6.0;
/// Round a corner, light counts as having come this share of its path along the axes.
const DETOUR_SHARE: f32 = 0.7;

const SIDES: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

/// The light in one voxel, each from 0 to 255. All four are 0 in a solid one.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
pub struct LightTexel {
    pub sky: u8,
    /// How near a lantern or a window is: 255 beside one, and 0 at the end of its range.
    pub lantern: u8,
    /// The same for crystals.
    pub crystal: u8,
    /// 255 in air and liquid. Shaders divide by it, so that walls do not darken what is filtered.
    pub open: u8,
}

/// A 3D texture over a box of the world, at a texel a metre.
pub struct LightVolume {
    /// The box's lowest corner, in m.
    pub origin: IVec3,
    pub size: IVec3,
    /// Ordered by z, then y, then x.
    pub texels: Vec<LightTexel>,
}

/// A glowing voxel, and the distance that its light counts as having come already, in m.
type Source = (IVec3, f32);

impl LightVolume {
    pub fn bake(query: &VoxelQuery, origin: IVec3, size: IVec3) -> Self {
        let mut column_at = query.column_reader();
        let column = |at: IVec2| {
            let column = column_at(at);
            (column.skyline(), move |y| column.voxel(y))
        };
        Self::from_columns(origin, size, column)
    }

    /// `column_at` gives the height from which a column is only air, and its voxel at any height.
    fn from_columns<C: Fn(i32) -> Voxel>(
        origin: IVec3,
        size: IVec3,
        mut column_at: impl FnMut(IVec2) -> (i32, C),
    ) -> Self {
        let in_the_open = LightTexel { sky: u8::MAX, open: u8::MAX, ..LightTexel::default() };
        let texels = vec![in_the_open; size.element_product() as usize];
        let mut volume = Self { origin, size, texels };
        let (mut roofed, mut lanterns, mut crystals) = (Vec::new(), Vec::new(), Vec::new());
        for place in span(IVec2::ZERO, size.xz() - 1) {
            let (skyline, voxel_at) = column_at(origin.xz() + place);
            let mut has_roof = false;
            for y in (0..skyline - origin.y).rev() {
                let (at, voxel) = (IVec3::new(place.x, y, place.y), voxel_at(origin.y + y));
                has_roof |= voxel.is_solid() && !voxel.material().is_leaves();
                let Some(index) = volume.index_of(at) else { continue };
                if voxel.is_solid() {
                    volume.texels[index] = LightTexel::default();
                    match voxel.material() {
                        VoxelMaterial::Lantern => lanterns.push((at, 0.0)),
                        VoxelMaterial::Window => lanterns.push((at, WINDOW_HANDICAP)),
                        VoxelMaterial::Crystal => crystals.push((at, 0.0)),
                        _ => {}
                    }
                } else if has_roof {
                    volume.texels[index].sky = 0;
                    roofed.push(at);
                }
            }
        }
        volume.sweep_sky(roofed);
        volume.flood(&lanterns, |texel| &mut texel.lantern);
        volume.flood(&crystals, |texel| &mut texel.crystal);
        volume
    }

    /// `at` counts from `origin`.
    #[inline]
    fn index_of(&self, at: IVec3) -> Option<usize> {
        let is_inside = at.as_uvec3().cmplt(self.size.as_uvec3()).all();
        is_inside.then(|| ((at.z * self.size.y + at.y) * self.size.x + at.x) as usize)
    }

    /// Two rounds, so that light turns corners whichever axis it comes in along.
    fn sweep_sky(&mut self, mut roofed: Vec<IVec3>) {
        roofed.retain(|at| at.cmpgt(IVec3::ZERO).all() && at.cmplt(self.size - 1).all());
        let strides = [1, self.size.x, self.size.x * self.size.y].map(|stride| stride as isize);
        let orders = [0, 1, 2].map(|axis| {
            roofed.sort_by_key(|at| at[axis]);
            roofed.iter().filter_map(|&at| self.index_of(at)).collect::<Vec<_>>()
        });
        for axis in [1, 0, 2, 1, 0, 2] {
            let (along, across) = (strides[axis], [1, 2].map(|next| strides[(axis + next) % 3]));
            orders[axis].iter().for_each(|&index| self.gather_sky(index, -along, across));
            orders[axis].iter().rev().for_each(|&index| self.gather_sky(index, along, across));
        }
    }

    /// Brightens a texel to the mean of the nine that lie `behind` it. Those are steps in `texels`.
    #[inline]
    fn gather_sky(&mut self, index: usize, behind: isize, [a, b]: [isize; 2]) {
        let texel = |aside: isize| self.texels[index.wrapping_add_signed(behind + aside)];
        if texel(0).sky <= self.texels[index].sky {
            return;
        }
        let nine = [-a - b, -a, -a + b, -b, 0, b, a - b, a, a + b];
        let light: f32 = nine.iter().map(|&aside| f32::from(texel(aside).sky)).sum();
        let is_side_wall = |aside: isize| texel(aside).open == 0 && texel(aside - behind).open == 0;
        let weight: f32 =
            nine.iter().map(|&aside| if is_side_wall(aside) { WALL_WEIGHT } else { 1.0 }).sum();
        let own = &mut self.texels[index].sky;
        *own = (*own).max((SKY_CARRY * light / weight) as u8);
    }

    fn flood(&mut self, sources: &[Source], channel: impl Fn(&mut LightTexel) -> &mut u8) {
        let mut front: VecDeque<_> =
            sources.iter().map(|&source| (source.0, source, 0.0)).collect();
        while let Some((from, source @ (lamp, handicap), path)) = front.pop_front() {
            for at in SIDES.map(|side| from + side) {
                let Some(index) = self.index_of(at) else { continue };
                let away = (at - lamp).as_vec3().length().max(DETOUR_SHARE * (path + 1.0));
                let nearness = (255.0 * (1.0 - (away + handicap - 1.0) / LAMP_RANGE)) as u8;
                let texel = &mut self.texels[index];
                if texel.open != 0 && nearness > *channel(texel) {
                    *channel(texel) = nearness;
                    front.push_back((at, source, path + 1.0));
                }
            }
        }
    }
}

impl VoxelMaterial {
    /// Leaves are no roof: they let the sky through. The surface maps give the shade under trees.
    pub(crate) fn is_leaves(self) -> bool {
        matches!(self, Self::DarkLeaves | Self::LightLeaves | Self::Blossom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hall from x = 10 to 40, split by a wall at x = 30, with a door this wide in its west end
    /// and a lantern in its far room.
    fn hall(roof: VoxelMaterial, door_width: i32) -> impl Fn([i32; 3]) -> LightTexel {
        let column = move |at: IVec2| {
            let voxel = move |y: i32| {
                let is_within = (10..=40).contains(&at.x) && (5..=25).contains(&at.y) && y <= 10;
                let is_door = at.x == 10 && y < 8 && (2 * (at.y - 15)).abs() < door_width;
                let is_wall = [10, 30, 40].contains(&at.x) || [5, 25].contains(&at.y);
                match () {
                    () if y < 2 => Voxel::of(VoxelMaterial::Cliff),
                    () if [at.x, y, at.y] == [33, 4, 15] => Voxel::of(VoxelMaterial::Lantern),
                    () if is_within && y == 10 => Voxel::of(roof),
                    () if is_within && is_wall && !is_door => Voxel::of(VoxelMaterial::Masonry),
                    () => Voxel::AIR,
                }
            };
            (11, voxel)
        };
        let volume = LightVolume::from_columns(IVec3::ZERO, IVec3::new(48, 16, 32), column);
        move |at| volume.texels[volume.index_of(at.into()).unwrap()]
    }

    #[test]
    fn sky_light_fades_past_a_door_carries_through_a_wide_one_and_never_crosses_a_wall() {
        let [narrow, wide] = [2, 16].map(|width| hall(VoxelMaterial::Masonry, width));
        let inward = [5, 11, 14, 20, 28].map(|x| narrow([x, 4, 15]).sky);
        assert!(inward[0] == 255 && inward.is_sorted_by(|a, b| a > b), "{inward:?}");
        assert!(inward[3] < 40 && wide([20, 4, 15]).sky > 100, "{inward:?}");
        assert_eq!(wide([35, 4, 15]).sky, 0);
        assert_eq!(wide([30, 4, 15]), LightTexel::default());
    }

    #[test]
    fn leaves_let_the_sky_through() {
        assert_eq!(hall(VoxelMaterial::DarkLeaves, 0)([35, 4, 15]).sky, 255);
    }

    #[test]
    fn a_lantern_lights_its_own_room_by_distance_and_not_the_next() {
        let light = hall(VoxelMaterial::Masonry, 2);
        let [beside, along, slanting] =
            [[34, 4, 15], [38, 4, 15], [36, 4, 19]].map(|at| light(at).lantern);
        assert!(beside == 255 && along < beside && along > 0 && slanting == along);
        assert_eq!((light([29, 4, 15]).lantern, light([34, 4, 15]).crystal), (0, 0));
    }
}
