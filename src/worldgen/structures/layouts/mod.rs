//! The grammar for each kind of site. A layout draws round the pad, with its main gate toward +z
//! and a side gate on each end of the x axis.

mod camp;
mod lair;
mod sanctuary;
mod temple;

use glam::{IVec3, Vec3, Vec3Swizzles};

use super::{
    Structure, StructureInputs,
    builder::Builder,
    kit::Kit,
    paths::Path,
    volume::{DEPTH, Volume},
};
use crate::worldgen::{RandomStream, Site, SiteKind};

/// The distance between the piles under a deck, in m.
const PILE_PITCH: i32 = 4;
/// A site's entrance is this far along its main path, in m, unless the path has left the yard's
/// level by [`ENTRANCE_DROP`] m before that.
const ENTRANCE_DISTANCE: f32 = 26.0;
const ENTRANCE_DROP: f32 = 3.0;

/// Builds the structure of the site at `index`.
pub fn build(inputs: &StructureInputs<'_>, index: usize, paths: &[Path]) -> Structure {
    let (site, planet) = (&inputs.sites[index], inputs.planet);
    let plot = site.plot();
    let volume = Volume::new(plot.min.as_ivec2(), plot.max.as_ivec2(), site.yard_height() as i32);
    let stream = RandomStream::new(inputs.seed, "structures").branch(index as u64);
    let kit = Kit::of(planet.sites.style);
    let mut b = Builder::new(kit, volume, site.centre().as_ivec2(), site.front, stream);
    let is_snowy =
        planet.ground.snow && inputs.terrain.share_of_peak(site.y) > planet.ground.snow_line;
    b.is_green = planet.trees.cover > 0.0 && !is_snowy;
    let is_mirrored = b.chance(0.5);
    b.mirrored(is_mirrored, |b| match site.kind {
        SiteKind::Camp => camp::lay_out(b, site.size),
        SiteKind::Temple => temple::lay_out(b, site.size),
        SiteKind::Lair => lair::lay_out(b, site.size),
    });
    fit_to_plot(&mut b, inputs, site);
    let _fallen = b.volume.drop_unsupported();
    let yard = site.yard();
    Structure {
        blocks: b.volume.pack(|at| yard.distance(at.as_vec2() + 0.5) > 0.0),
        rooms: b.rooms,
        entrance: entrance(site, paths),
        #[cfg(test)]
        stairs: b.stairs,
        #[cfg(test)]
        fallen: _fallen,
    }
}

/// Takes away all that is on the pad or off the plot, and decks over any liquid in the yard.
fn fit_to_plot(b: &mut Builder, inputs: &StructureInputs<'_>, site: &Site) {
    let (plot, yard, ground) = (site.plot(), site.yard(), b.volume.ground());
    for at in b.volume.columns() {
        let place = at.as_vec2() + 0.5;
        if place.distance(site.centre()) < site.kind.pad_radius() || plot.distance(place) > 0.0 {
            b.volume.erase(at);
        } else if inputs.sample(&inputs.terrain.shore.distance, place) < inputs.layout.cell {
            let floor = IVec3::new(at.x, ground - 1, at.y);
            if yard.distance(place) <= 0.0 {
                b.volume.add(floor, b.kit.deck);
            }
            if at.x % PILE_PITCH == 0 && at.y % PILE_PITCH == 0 && b.volume.is_solid(floor) {
                b.volume.fill(
                    floor.with_y(ground - DEPTH),
                    floor + IVec3::new(1, 0, 1),
                    Some(b.kit.pole()),
                );
            }
        }
    }
}

fn entrance(site: &Site, paths: &[Path]) -> Vec3 {
    let (gate, outward) = site.exits()[0];
    let threshold = (gate - 0.5 * outward).extend(site.yard_height()).xzy();
    let main = paths.iter().find(|path| path.points[0].xz() == gate);
    let is_in_view = |point: &&Vec3| {
        point.xz().distance(gate) < ENTRANCE_DISTANCE
            && (point.y - threshold.y).abs() < ENTRANCE_DROP
    };
    let point = main.and_then(|path| path.points.iter().take_while(is_in_view).last());
    point.map_or(threshold, |point| point.with_y(point.y.round()))
}
