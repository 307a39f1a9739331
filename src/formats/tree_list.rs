//! `trees.csv`: a row for each tree, so that another engine can plant its own models.

use std::{io::Write, path::Path};

use glam::{IVec2, UVec2};
use rayon::prelude::*;

use super::atomic_write::{WriteError, write_atomically};
use crate::worldgen::{World, columns::Area};

/// The side of the squares that trees are listed by, in m.
const SQUARE: u32 = 128;

/// Places count from the north-west corner of `region`.
pub fn write(path: &Path, world: &World, region: Area) -> Result<(), WriteError> {
    let rows_in = |min: UVec2| {
        let area =
            Area::new(region.min + min.as_ivec2(), (region.size - min).min(UVec2::splat(SQUARE)));
        let rows = world.trees_in(area).into_iter().map(|tree| {
            let foot = Area::new(area.min + area.column_at(tree.trunk), UVec2::ONE);
            let y = world.columns_without_caves(foot)[IVec2::ZERO].top;
            let [x, z] = (tree.trunk - region.min.as_vec2()).to_array();
            let (shape, height) = (tree.species.shape, tree.species.height(&world.planet().trees));
            format!("{x},{y},{z},{shape:?},{height:.1},{:?}\n", tree.foliage).to_lowercase()
        });
        rows.collect::<String>()
    };
    write_atomically(path, |sink| {
        writeln!(sink, "x,y,z,shape,height,foliage")?;
        for top in (0..region.size.y).step_by(SQUARE as usize) {
            let lefts = (0..region.size.x).into_par_iter().step_by(SQUARE as usize);
            let band: String = lefts.map(|left| rows_in(UVec2::new(left, top))).collect();
            sink.write_all(band.as_bytes())?;
        }
        Ok(())
    })
}
