//! What a host app can ask of a world's voxels, in plain arrays that suit any physics crate.

use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};

use super::{
    RayHit, Voxel, VoxelMaterial, VoxelQuery,
    query::{COORDINATE_LIMIT, voxel_at},
};
use crate::worldgen::{World, columns::Placement, span};

/// The most voxels that a region may hold, which is a cube of 256 m.
const MOST_VOXELS: u128 = 1 << 24;
/// The longest side of a region, in m. Columns cost far more than voxels, so this bounds the time.
const LONGEST_SIDE: i64 = 2048;

/// The ground and any liquid at one place, from [`World::ground_at`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundSample {
    /// The top of the solid ground, in m. Buildings count, and trees do not. Where there is
    /// liquid it is the bed, whatever spans it.
    pub height: f32,
    /// What the top voxel of the ground is made of. Under liquid, that is its bed.
    pub material: VoxelMaterial,
    /// The height of the liquid's surface, in m, if any lies here.
    pub liquid_level: Option<f32>,
    /// The liquid's velocity along x and z, in m/s. It is zero on dry land.
    pub current: [f32; 2],
}

/// Why [`World::solid_voxels`] refused a region.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionError {
    /// `min` is above `max` along some axis.
    #[error("a region's `min` must not be above its `max` along any axis")]
    Inverted,
    /// The region holds more than 256³ voxels, or has a side of more than 2,048 m.
    #[error("a region holds at most 256³ voxels, and 2,048 along a side; ask for it in parts")]
    TooLarge,
    /// The region reaches more than 1,000 km from the world's centre.
    #[error("a region must lie within 1,000 km of the world's centre along each axis")]
    TooFar,
}

/// These methods describe the world as it was generated, and the backdrop that is drawn beyond its
/// edge. They share a cache of at most 8 MiB, so queries near earlier ones are cheap, and any
/// number of threads may call them.
impl World {
    /// The ground and any liquid at a place. Coordinates are clamped to ±1,000 km, and NaN is read
    /// as 0.
    ///
    /// ```
    /// use planetfall::{Planet, Recipe, VoxelMaterial};
    ///
    /// let world = Recipe::new(Planet::built_in("verdant")?, 7).with_size(512).generate()?;
    /// let pad = world.sites()[0];
    /// let ground = world.ground_at(pad.x, pad.z);
    /// assert_eq!((ground.height, ground.material), (pad.y, VoxelMaterial::Marking));
    ///
    /// let hit = world.cast_ray([pad.x, pad.y + 50.0, pad.z], [0.0, -1.0, 0.0], 100.0);
    /// assert_eq!(hit.map(|hit| hit.distance), Some(50.0));
    ///
    /// // Of the two layers that meet at the pad's surface, the lower is solid.
    /// let [x, y, z] = [pad.x, pad.y, pad.z].map(|metres| metres.floor() as i32);
    /// let solid = world.solid_voxels([x - 2, y - 1, z - 2], [x + 2, y + 1, z + 2])?;
    /// assert_eq!(solid.len(), 4 * 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ground_at(&self, x: f32, z: f32) -> GroundSample {
        let at = voxel_at(Vec3::new(x, 0.0, z)).xz();
        let mut column = VoxelQuery::borrowing(self).column_reader()(at);
        let ground = column.ground;
        column.runs.retain(|run| run.placement != Placement::AboveGround);
        let top = column
            .top_under(ground.level.map_or(COORDINATE_LIMIT, |_| ground.top - 1), Voxel::is_solid);
        GroundSample {
            height: top as f32,
            material: column.voxel(top - 1).material(),
            liquid_level: ground.level.map(|level| level as f32),
            current: ground.level.map_or([0.0; 2], |_| ground.flow.to_array()),
        }
    }

    /// The first solid voxel along a ray, within `max_distance` metres or 100 km, whichever is
    /// less. Trees and buildings stop it, and liquid does not. `direction` may have any length.
    ///
    /// Nothing is hit if an argument holds NaN, if `direction` is zero or infinite, or if `origin`
    /// is beyond ±1,000 km. The time grows with the ground passed over, so keep level rays short.
    pub fn cast_ray(
        &self,
        origin: [f32; 3],
        direction: [f32; 3],
        max_distance: f32,
    ) -> Option<RayHit> {
        VoxelQuery::borrowing(self).raycast(origin.into(), direction.into(), max_distance)
    }

    /// Every solid voxel from `min` up to but not including `max`, ordered by z, then x, then y.
    /// Voxel `v` fills `v..v + 1` along each axis, in m. Trees and buildings are solid.
    ///
    /// # Errors
    ///
    /// If the region holds more than 256³ voxels, is longer than 2,048 m, reaches beyond ±1,000 km,
    /// or has a `min` above its `max`.
    pub fn solid_voxels(&self, min: [i32; 3], max: [i32; 3]) -> Result<Vec<[i32; 3]>, RegionError> {
        let (min, max) = (IVec3::from(min), IVec3::from(max));
        check_region(min, max)?;
        let (query, mut solid) = (VoxelQuery::borrowing(self), Vec::new());
        if min.y == max.y {
            return Ok(solid);
        }
        let mut column_at = query.column_reader();
        for at @ IVec2 { x, y: z } in span(min.xz(), max.xz() - 1) {
            let column = column_at(at);
            let heights = min.y..max.y.min(column.skyline());
            solid.extend(heights.filter(|&y| column.voxel(y).is_solid()).map(|y| [x, y, z]));
        }
        Ok(solid)
    }
}

fn check_region(min: IVec3, max: IVec3) -> Result<(), RegionError> {
    let sides = max.as_i64vec3() - min.as_i64vec3();
    let volume = || sides.to_array().map(|side| side as u128).iter().product::<u128>();
    if sides.min_element() < 0 {
        Err(RegionError::Inverted)
    } else if sides.max_element() > LONGEST_SIDE || volume() > MOST_VOXELS {
        Err(RegionError::TooLarge)
    } else if min.min_element() < -COORDINATE_LIMIT || max.max_element() > COORDINATE_LIMIT {
        Err(RegionError::TooFar)
    } else {
        Ok(())
    }
}
