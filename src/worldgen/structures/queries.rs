//! What the rest of the crate asks a world about its structures.

use glam::{IVec2, IVec3, Vec2, Vec3Swizzles};

use super::{
    BUCKET, Room, Structure, StructureInputs, layouts,
    paths::{LANDING_RADIUS, Path, VERGE},
};
use crate::worldgen::{
    Grid, World,
    columns::{Area, Block, Column, Run},
    stages::sites::RoundedRect,
};

impl World {
    /// What is built at the site with this index.
    pub(crate) fn structure(&self, index: usize) -> &Structure {
        self.structures.built[index].get_or_init(|| {
            let Self { layout, terrain, sites, recipe, .. } = self;
            let (planet, seed) = (self.planet(), recipe.seed);
            let inputs = StructureInputs { planet, layout, terrain, sites, seed };
            layouts::build(&inputs, index, &self.structures.paths[index])
        })
    }

    /// The paths that lead out from the site with this index, the main one first.
    pub(crate) fn paths(&self, index: usize) -> &[Path] {
        &self.structures.paths[index]
    }

    /// The room that holds a voxel, if any does.
    pub(crate) fn room_at(&self, voxel: IVec3) -> Option<&Room> {
        let at = voxel.xz().as_vec2();
        let sites = self.structures.sites_in_buckets(at, at);
        let mut rooms = sites.flat_map(|index| &self.structure(index).rooms);
        rooms.find(|room| room.min.cmple(voxel).all() && room.max.cmpgt(voxel).all())
    }

    /// Whether any structure reaches into the rectangle from `min` to `max`, in m.
    pub(crate) fn has_structures_within(&self, min: IVec2, max: IVec2) -> bool {
        let (min, max) = (min.as_vec2(), max.as_vec2());
        let overlaps = |plot: &RoundedRect| plot.min.cmple(max).all() && plot.max.cmpge(min).all();
        let plots = &self.structures.plots;
        match (max - min).max_element() <= BUCKET {
            true => self.structures.sites_in_buckets(min, max).any(|index| overlaps(&plots[index])),
            false => plots.iter().any(overlaps),
        }
    }

    /// What is built in the column whose north-west corner is `at`, from the bottom up. Runs do
    /// not overlap, and they replace whatever else is there.
    pub(crate) fn structure_runs(&self, at: IVec2) -> &[Run] {
        let (centre, structures) = (at.as_vec2() + 0.5, &self.structures);
        let mut sites = structures.sites_in_buckets(centre, centre);
        let site = sites.find(|&index| structures.plots[index].distance(centre) <= 0.0);
        site.map_or(&[], |index| self.structure(index).runs(at))
    }

    /// The top of the highest structure whose plot is within `reach` of `at`, in m.
    pub(crate) fn structure_top_near(&self, at: Vec2, reach: f32) -> Option<f32> {
        let sites = self.structures.sites_in_buckets(at - reach, at + reach);
        let near = sites.filter(|&index| self.structures.plots[index].distance(at) < reach);
        near.map(|index| self.structure(index).bounds().1.y).max().map(|top| top as f32)
    }

    /// A function that gives the distance from a place in `area` to the nearest plot, path or
    /// landing ground, in m. It is 0 or less on them, and never more than `limit`.
    pub(crate) fn distance_to_earthworks(
        &self,
        area: &Area,
        limit: f32,
    ) -> impl Fn(Vec2) -> f32 + use<> {
        let (min, max) = area.bounds();
        let bounds = RoundedRect::square_cornered(min, max);
        let mut shapes = Vec::new();
        for index in self.structures.sites_near(bounds) {
            shapes.push((self.structures.plots[index], 0.0));
            for path in &self.structures.paths[index] {
                let points = path.points.iter().step_by(3);
                shapes.extend(points.map(|point| (RoundedRect::point(point.xz()), VERGE)));
                shapes.push((RoundedRect::point(path.end().xz()), LANDING_RADIUS));
            }
        }
        shapes.retain(|(shape, margin)| shape.gap_to(&bounds) - margin < limit);
        move |at| {
            shapes.iter().map(|(shape, margin)| shape.distance(at) - margin).fold(limit, f32::min)
        }
    }

    /// The highest run that is built above a column's ground. A wet column has none, whatever
    /// spans it.
    fn roof_over(&self, at: IVec2, column: &Column) -> Option<Run> {
        let highest = self.structure_runs(at).iter().rfind(|run| run.block != Block::Air);
        highest.filter(|run| column.level.is_none() && run.high >= column.top).copied()
    }

    /// The 1 m columns of `area` as they are seen from above, with buildings for ground.
    pub(crate) fn columns_with_roofs(&self, area: Area) -> Grid<Column> {
        let mut columns = self.columns(area).columns;
        if self.has_structures_within(area.min, area.min + area.size.as_ivec2()) {
            for at in columns.within(IVec2::ZERO, IVec2::MAX) {
                let column = &mut columns[at];
                if let Some(Run { high, block, .. }) = self.roof_over(area.min + at, column) {
                    (column.top, column.height) = (high, high as f32);
                    column.tile = block.nearest_tile().unwrap_or(column.tile);
                }
            }
        }
        columns
    }
}
