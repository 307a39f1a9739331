//! Levels the ground at each landing site and builds on it.

use glam::{FloatExt, Vec2};

use crate::worldgen::{
    Grid, SiteKind, World,
    columns::{Area, Column, Tile},
    ramp,
};

/// What is built on a column, if anything: its height above the yard, in m, and its tile.
type BuiltColumn = Option<(f32, Tile)>;

pub fn build(world: &World, area: &Area, columns: &mut Grid<Column>) {
    let around = |columns: &Grid<Column>, centre: Vec2, reach: f32| {
        let within = columns.within(area.column_at(centre - reach), area.column_at(centre + reach));
        within.map(move |at| (at, area.centre_of(at) - centre))
    };
    // All the levelling comes first, so that one site's earthworks never bury another's pad.
    for site in &world.sites {
        let (kind, yard) = (site.kind, site.y - site.kind.pad_height() as f32);
        for (at, offset) in around(columns, site.centre(), kind.outer_radius()) {
            let column = &mut columns[at];
            let pull = ramp(kind.outer_radius(), kind.yard_radius(), offset.length());
            if column.level.is_none() {
                column.height = column.height.lerp(yard, pull * ramp(0.0, 4.0, column.shore));
                column.slope *= 1.0 - pull;
            }
        }
    }
    for pads in [false, true] {
        for site in &world.sites {
            let (kind, yard) = (site.kind, site.y - site.kind.pad_height() as f32);
            for (at, offset) in around(columns, site.centre(), kind.yard_radius()) {
                let column = &mut columns[at];
                let block = match pads {
                    true => pad(kind, offset),
                    false => building(kind, offset).filter(|_| column.level.is_none()),
                };
                if let Some((height, tile)) = block {
                    (column.height, column.tile, column.level) = (yard + height, tile, None);
                }
            }
        }
    }
}

/// Paving with a ring and a cross on it.
fn pad(kind: SiteKind, offset: Vec2) -> BuiltColumn {
    let (radius, out, mirrored) = (kind.pad_radius(), offset.length(), offset.abs());
    let on_ring = (out - (radius - 2.0)).abs() < 0.75;
    let on_cross = mirrored.min_element() < 1.0 && mirrored.max_element() < 0.3 * radius;
    let tile = if on_ring || on_cross { Tile::Marking } else { Tile::Paving };
    (out < radius).then_some((kind.pad_height() as f32, tile))
}

fn building(kind: SiteKind, offset: Vec2) -> BuiltColumn {
    // Folding the plan into one eighth gives every building its four-fold symmetry.
    let folded = Vec2::new(offset.abs().max_element(), offset.abs().min_element());
    let from = |x: f32, z: f32| (folded - Vec2::new(x, z)).abs();
    let post =
        |x, z, half: f32, height, tile| (from(x, z).max_element() < half).then_some((height, tile));
    let tent = |x, z, half: Vec2, tile| {
        from(x, z).cmplt(half).all().then_some((1.0 + half.y - from(x, z).y.floor(), tile))
    };
    match kind {
        SiteKind::Camp => post(15.5, 15.5, 1.0, 4.0, Tile::Beacon)
            .or(tent(26.0, 9.5, Vec2::new(4.0, 3.5), Tile::Canvas))
            .or(post(20.0, 20.0, 2.0, 2.0, Tile::Timber))
            .or(post(23.5, 16.5, 1.0, 1.0, Tile::Timber))
            .or((folded.y < 2.0).then_some((0.0, Tile::Paving))),
        SiteKind::Temple => {
            let top = kind.pad_height() as f32;
            let down = (folded.x - 11.0).max(0.0).ceil();
            let (stair, tier) = (top - down, top - 4.0 * (down / 3.0).ceil());
            post(10.0, 10.0, 1.0, top + 4.0, Tile::Beacon)
                .or((folded.y < 3.0 && stair > 0.0).then_some((stair, Tile::Paving)))
                .or((tier > 0.0).then_some((tier, Tile::Masonry)))
        }
        SiteKind::Lair => {
            let stake = 4.0 + ((folded.x + folded.y) % 2.0).floor();
            let on_stockade = (offset.length() - 17.5).abs() < 0.8 && folded.y > 2.0;
            post(12.5, 12.5, 1.0, 11.0, Tile::Beacon)
                .or(post(12.5, 12.5, 2.5, 8.0, Tile::Timber))
                .or(tent(14.5, 5.5, Vec2::new(2.0, 1.5), Tile::Canvas))
                .or(on_stockade.then_some((stake, Tile::Timber)))
        }
    }
}
