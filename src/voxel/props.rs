//! Where props lie: the grass, pebbles and other things that are finer than a voxel.
//!
//! Each is a pure function of its column, so any two areas agree. They are only ever drawn: no
//! query, collider or hash knows of them.

use glam::{IVec2, Vec2, Vec3};

use super::{Voxel, VoxelMaterial, VoxelQuery};
use crate::{
    planet::{LiquidKind, Props},
    worldgen::{
        RandomStream,
        columns::{Area, FullColumn},
        ramp, span,
    },
};

/// A kind of model. `[look.props]` says how thickly each lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PropKind {
    Grass,
    Flowers,
    Fern,
    Reeds,
    Pebbles,
    Log,
    Shells,
    Ice,
    Vent,
    Crystals,
}

/// One prop. It stays within its column, but for a log, which lies along x or z over three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    /// The middle of the top of the voxel that it stands on.
    pub foot: Vec3,
    /// What that voxel is made of.
    pub ground: VoxelMaterial,
    pub quarter_turns: u8,
    /// What its model's height is multiplied by.
    pub stature: f32,
    /// From 0 to 1, to pick a model with.
    pub variety: f32,
    /// From 0 to 1: the higher it is, the farther off the prop still shows.
    pub rank: f32,
}

/// A floor that props may lie on, and what is round it.
struct Floor {
    height: i32,
    material: VoxelMaterial,
    /// The depth of the liquid over it, in voxels.
    depth: i32,
    /// The distance to the shore in m, negative in the liquid.
    shore: f32,
    is_in_woods: bool,
    is_in_cave: bool,
    is_by_sea: bool,
}

impl PropKind {
    pub const ALL: [Self; 10] = [
        Self::Log,
        Self::Vent,
        Self::Crystals,
        Self::Ice,
        Self::Reeds,
        Self::Fern,
        Self::Flowers,
        Self::Shells,
        Self::Pebbles,
        Self::Grass,
    ];

    /// The chance that a floor has one, in the thick of a drift.
    fn chance(self, floor: &Floor, props: &Props) -> f32 {
        use VoxelMaterial::*;
        let on = |materials: &[VoxelMaterial]| f32::from(materials.contains(&floor.material));
        let (dry, woods) = (f32::from(floor.depth == 0), f32::from(floor.is_in_woods));
        let turf = dry * on(&[LushGrass, DryGrass]);
        let rock = dry * on(&[SmoothRock, RawRock, Cliff]);
        let bank = ramp(3.5, 1.0, floor.shore.abs()) * f32::from(floor.depth <= 1);
        match self {
            Self::Grass => props.grass * turf * (1.5 - 0.7 * woods),
            Self::Flowers => props.flowers * turf * (0.7 - 0.6 * woods),
            Self::Fern => props.ferns * dry * on(&[LushGrass]) * (0.06 + 0.5 * woods),
            Self::Reeds => {
                let soil = on(&[Sand, LushGrass, DryGrass]).max(1.0 - dry);
                props.reeds * bank * soil * f32::from(!floor.is_by_sea)
            }
            Self::Pebbles => {
                props.pebbles * (0.08 + 0.3 * rock + 0.3 * on(&[Sand, Gravel]) + 0.3 * bank)
            }
            Self::Log => props.logs * dry * woods * 0.05,
            Self::Shells => props.shells * on(&[Sand]) * ramp(14.0, 3.0, floor.shore) * 0.4,
            Self::Ice => props.ice * on(&[Snow]) * 0.08,
            Self::Vent => props.vents * (rock + dry * on(&[Sand])) * 0.02,
            Self::Crystals => props.crystals * rock * if floor.is_in_cave { 0.12 } else { 0.03 },
        }
    }

    /// The width of its drifts in m, and the share of the ground that they leave clear.
    fn drifts(self) -> (f32, f32) {
        match self {
            Self::Grass => (13.0, 0.1),
            Self::Flowers => (11.0, 0.62),
            Self::Fern | Self::Reeds | Self::Ice => (16.0, 0.45),
            Self::Pebbles => (9.0, 0.38),
            Self::Shells | Self::Crystals => (9.0, 0.5),
            Self::Log | Self::Vent => (30.0, 0.3),
        }
    }

    /// Small props thin out with distance; the rest show as far off as any prop does.
    fn is_small(self) -> bool {
        matches!(self, Self::Grass | Self::Flowers | Self::Pebbles | Self::Shells)
    }
}

impl VoxelQuery {
    /// The props of an area of 1 m columns. Ground that has been dug or buried has none.
    pub fn props(&self, area: Area, props: &Props) -> Vec<Prop> {
        let stream = RandomStream::new(self.world.recipe.seed, "props");
        let (mut column_at, mut placed) = (self.column_reader(), Vec::new());
        for at in span(area.min, area.min + area.size.as_ivec2() - 1) {
            if self.edits().has_changed(at) {
                continue;
            }
            let column = column_at(at);
            for floor in self.floors(&column) {
                let mut bears = |at: IVec2| {
                    let beside = column_at(at);
                    beside.voxel(floor.height - 1).is_solid()
                        && !beside.voxel(floor.height).is_solid()
                };
                let mut found = PropKind::ALL.into_iter().zip(0..).filter_map(|(kind, lane)| {
                    let prop = place(kind, at, &floor, props, stream.branch(lane))?;
                    let along = if prop.quarter_turns % 2 == 0 { IVec2::X } else { IVec2::Y };
                    (kind != PropKind::Log || (bears(at + along) && bears(at - along)))
                        .then_some(prop)
                });
                // One of the rarer kinds at most, and grass round it.
                let first = found.next();
                placed.extend(
                    first.into_iter().chain(found.filter(|prop| prop.kind == PropKind::Grass)),
                );
            }
        }
        placed
    }

    /// The top of the ground, and the floor of each cave under it.
    fn floors(&self, column: &FullColumn) -> impl Iterator<Item = Floor> {
        let ground = column.ground;
        let cave_floors = column.hollow & !(column.hollow >> 1);
        let deepest = u128::BITS - cave_floors.leading_zeros();
        let caves = (0..deepest).filter(move |depth| cave_floors >> depth & 1 == 1);
        let heights = caves.map(move |depth| ground.top - 1 - depth as i32).chain([ground.top]);
        let is_lava = self.world.planet().liquid.kind == LiquidKind::Lava;
        let has_sea = self.world.recipe.has_sea();
        heights.filter_map(move |height| {
            let (under, over) = (column.voxel(height - 1), column.voxel(height));
            let is_bare = under.is_solid() && under.material().is_natural_ground();
            let is_open = over == Voxel::AIR || (over == Voxel::LIQUID && !is_lava);
            (is_bare && is_open).then(|| Floor {
                height,
                material: under.material(),
                depth: ground.level.map_or(0, |level| level - ground.top),
                shore: if is_lava || height < ground.top { f32::MAX } else { ground.shore },
                is_in_woods: height == ground.top && column.is_under_leaves(),
                is_in_cave: height < ground.top,
                is_by_sea: has_sea && height < 3,
            })
        })
    }
}

impl VoxelMaterial {
    fn is_natural_ground(self) -> bool {
        use VoxelMaterial::*;
        matches!(self, Sand | LushGrass | DryGrass | SmoothRock | RawRock | Snow | Cliff | Gravel)
    }
}

fn place(
    kind: PropKind,
    at: IVec2,
    floor: &Floor,
    props: &Props,
    stream: RandomStream,
) -> Option<Prop> {
    let [roll, turn, variety, rank] = stream.rolls(at);
    let chance = kind.chance(floor, props);
    if roll >= chance {
        return None;
    }
    let (centre, (width, clear_share)) = (at.as_vec2() + 0.5, kind.drifts());
    let drift = 0.5 + 0.75 * stream.perlin(centre.rotate(Vec2::new(0.8, 0.6)) / width);
    let thickness = ramp(clear_share, clear_share + 0.25, drift);
    (roll < chance * thickness).then(|| Prop {
        kind,
        foot: Vec3::new(centre.x, floor.height as f32, centre.y),
        ground: floor.material,
        quarter_turns: (4.0 * turn) as u8,
        stature: 0.45 + 0.8 * drift * drift + 0.4 * (4.0 * turn).fract(),
        variety,
        rank: if kind.is_small() { rank } else { 1.0 },
    })
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, sync::Arc};

    use glam::{UVec2, Vec3Swizzles};

    use super::*;
    use crate::{voxel::sand::Sand, worldgen::test_recipe};

    fn query(planet: &str, seed: u64) -> VoxelQuery {
        VoxelQuery::new(Arc::new(test_recipe(planet, seed, 640, &[]).generate().unwrap()))
    }

    #[test]
    fn props_stand_on_solid_ground_in_the_open_and_every_kind_is_found_on_some_planet() {
        let mut kinds = HashSet::new();
        for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
            let query = query(planet, 1);
            let settings = &query.world.planet().look.props;
            for corner in span(IVec2::splat(-4), IVec2::splat(3)) {
                for prop in query.props(Area::new(corner * 80, UVec2::splat(32)), settings) {
                    let [under, over] =
                        [-0.5, 0.5].map(|up| query.voxel(prop.foot + Vec3::Y * up).is_solid());
                    assert!(under && !over, "{planet}: {prop:?}");
                    let on_pad = |site: &crate::Site| {
                        let is_over =
                            site.centre().distance(prop.foot.xz()) < site.kind.pad_radius() - 1.0;
                        is_over && prop.foot.y >= site.y
                    };
                    assert!(!query.world.sites().iter().any(on_pad), "{planet}: {prop:?}");
                    kinds.insert(prop.kind);
                }
            }
        }
        assert_eq!(kinds, PropKind::ALL.into());
    }

    #[test]
    fn a_crater_takes_away_the_props_on_it_and_leaves_the_rest() {
        let mut query = query("dune", 1);
        let (area, all) = (Area::new(IVec2::splat(-200), UVec2::splat(200)), Props::default());
        let before = query.props(area, &all);
        let mut sand = Sand::on(query.world.clone());
        let on_sand = before.iter().filter(|prop| prop.ground == VoxelMaterial::Sand);
        on_sand.step_by(40).for_each(|prop| sand.crater(prop.foot, 5.0));
        sand.step();
        query.set_edits(sand.report().edits);
        let after = query.props(area, &all);
        assert!((before.len() / 2..before.len() - 5).contains(&after.len()));
        for prop in after {
            assert_eq!(query.floor_under(prop.foot + 0.5 * Vec3::Y), prop.foot.y, "{prop:?}");
        }
    }

    #[test]
    fn an_area_has_the_props_of_its_halves_and_none_of_a_kind_that_is_turned_off() {
        let (query, all) = (query("verdant", 2), Props::default());
        let area =
            |north: i32, depth: u32| Area::new(IVec2::new(-90, north), UVec2::new(180, depth));
        let whole = query.props(area(-13, 40), &all);
        assert_eq!(
            whole,
            [area(-13, 17), area(4, 23)].map(|half| query.props(half, &all)).concat()
        );
        let has_grass = |props: &[Prop]| props.iter().any(|prop| prop.kind == PropKind::Grass);
        let mown = query.props(area(-13, 40), &Props { grass: 0.0, ..all });
        assert!(has_grass(&whole) && !has_grass(&mown) && !mown.is_empty());
    }
}
