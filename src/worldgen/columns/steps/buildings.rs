//! The earthworks of the landing sites: banks, crags, paths, level yards and pads. What stands on
//! them comes from `structures/`.

use glam::{FloatExt, IVec2, Vec2, Vec3Swizzles};

use super::classify::TileClassifier;
use crate::worldgen::{
    Grid, Site, World,
    columns::{Area, Column, Tile},
    ramp,
    stages::sites::{CRAG_SKIRT, RoundedRect},
    structures::paths::{LANDING_RADIUS, Path, VERGE},
};

/// Half the width of a path's gravel, and of its level tread, in m.
const GRAVEL_HALF_WIDTH: f32 = 1.5;
const TREAD_HALF_WIDTH: f32 = 2.2;
/// Width of the bank round the landing ground at a path's end, in m.
const LANDING_BANK: f32 = 12.0;
/// A crag stands about this high for each metre of its depth.
const CRAG_STEEPNESS: f32 = 0.72;
/// A crag's face reaches its full height this far behind the yard, in m.
const CRAG_FACE: f32 = 9.0;
/// Height of the ledges in a crag, in m.
const LEDGE: f32 = 5.0;

/// The columns that are being shaped.
struct Earthworks<'a> {
    world: &'a World,
    area: &'a Area,
    columns: &'a mut Grid<Column>,
    classifier: TileClassifier,
}

pub fn build(world: &World, area: &Area, columns: &mut Grid<Column>) {
    let (min, max) = area.bounds();
    let bounds = RoundedRect::square_cornered(min, max);
    let near = world.structures.sites_near(bounds);
    let sites = || near.iter().map(|&index| &world.sites[index]);
    let paths = near.iter().flat_map(|&index| &world.structures.paths()[index]);
    let classifier = TileClassifier::new(&world.planet().ground);
    let mut works = Earthworks { world, area, columns, classifier };
    // Each pass outranks the last, so that one site's bank never buries another's yard.
    sites().for_each(|site| works.bank(site));
    sites().for_each(|site| works.crag(site));
    paths
        .filter(|path| path.bounds.gap_to(&bounds) < LANDING_RADIUS + LANDING_BANK)
        .for_each(|path| works.path(path));
    sites().for_each(|site| works.yard(site));
    sites().for_each(|site| works.pad(site));
}

impl Earthworks<'_> {
    /// The dry columns within `reach` of `rect`: each one's index, centre and distance.
    fn dry_near(&self, rect: RoundedRect, reach: f32) -> Vec<(IVec2, Vec2, f32)> {
        let [min, max] = [rect.min - reach, rect.max + reach].map(|at| self.area.column_at(at));
        let dry = self.columns.within(min, max).filter(|&at| self.columns[at].level.is_none());
        let placed = dry.map(|at| (at, self.area.centre_of(at)));
        let measured = placed.map(|(at, place)| (at, place, rect.distance(place)));
        measured.filter(|&(_, _, distance)| distance <= reach).collect()
    }

    /// Noise in about -1..1, with features `size` m apart.
    fn noise(&self, place: Vec2, size: f32) -> f32 {
        self.world.streams.bumps.perlin(place.rotate(Vec2::new(0.8, 0.6)) / size)
    }

    /// Moves a column `pull` of the way to `height`, over a bank that is `width` m wide.
    fn pull_toward(&mut self, at: IVec2, height: f32, pull: f32, width: f32) {
        let column = self.columns[at];
        let pull = pull * ramp(0.0, 4.0, column.shore);
        // A smooth step is steepest halfway, at 1.5 times its mean slope.
        let bank = (height - column.height).abs() / width * 3.0 * (pull * (1.0 - pull)).sqrt();
        let slope = (column.slope * (1.0 - pull)).max(bank);
        self.reshape(at, column.height.lerp(height, pull), slope);
    }

    /// Sets a column's height and slope, and makes or unmakes a cliff to suit.
    fn reshape(&mut self, at: IVec2, height: f32, slope: f32) {
        let noise = self.noise(self.area.centre_of(at), 9.0);
        let column = &mut self.columns[at];
        (column.height, column.slope) = (height, slope);
        let tile = self.classifier.of(column, self.world.terrain.share_of_peak(height), noise);
        if tile == Tile::Cliff || column.tile == Tile::Cliff {
            column.tile = tile;
        }
    }

    fn bank(&mut self, site: &Site) {
        let width = site.kind.bank_width();
        for (at, place, distance) in self.dry_near(site.yard(), width) {
            // Spurs and gullies hide the yard's straight edges.
            let ragged = 1.35 + 0.4 * self.noise(place, 21.0) + 0.15 * self.noise(place, 7.0);
            let pull = ramp(width, 0.0, distance * ragged.max(1.0));
            self.pull_toward(at, site.yard_height(), pull, width / ragged);
        }
    }

    /// Raises ledges of rock behind the yard, wherever the land is too low to dig rooms into.
    fn crag(&mut self, site: &Site) {
        let Some(crag) = site.crag() else { return };
        let (yard, tallest) = (site.yard(), CRAG_STEEPNESS * site.extent().crag as f32);
        let half_width = site.extent().half_width as f32;
        for (at, place, distance) in self.dry_near(crag, CRAG_SKIRT) {
            let (broad, fine) = (self.noise(place, 17.0), self.noise(place, 6.0));
            let aside = (place - site.centre()).dot(site.front.perp().as_vec2()).abs() / half_width;
            let face = ramp(0.0, CRAG_FACE, yard.distance(place) * (1.2 + 0.6 * fine));
            let peak = tallest * (1.1 + 0.3 * broad + 0.08 * fine - 0.4 * aside.min(1.0).powi(2));
            let ledges = face * peak / LEDGE;
            let rise = LEDGE * (ledges.floor() + ramp(0.2, 0.8, ledges.fract()));
            let column = self.columns[at];
            let hold = ramp(CRAG_SKIRT, 0.0, distance * (1.5 + 0.5 * broad).max(1.0));
            let pull = hold * ramp(0.0, 4.0, column.shore);
            let height = column.height.lerp(site.yard_height() + rise, pull);
            if height > column.height + 0.5 {
                let is_top = face > 0.95 && hold > 0.9;
                self.reshape(at, height, if is_top { 0.3 } else { 2.0 });
                if !is_top || fine > 0.0 {
                    self.columns[at].tile = Tile::Cliff;
                }
            }
        }
    }

    fn path(&mut self, path: &Path) {
        let (end, around) = (path.end(), RoundedRect::point(path.end().xz()));
        for (at, _, distance) in self.dry_near(around, LANDING_RADIUS + LANDING_BANK) {
            let pull = ramp(LANDING_BANK, 0.0, distance - LANDING_RADIUS);
            self.pull_toward(at, end.y, pull, LANDING_BANK);
        }
        let nearest = path.nearest_points(self.area);
        for at in nearest.within(IVec2::ZERO, IVec2::MAX) {
            let (distance, height) = nearest[at];
            if distance >= VERGE || self.columns[at].level.is_some() {
                continue;
            }
            let pull = ramp(VERGE, TREAD_HALF_WIDTH, distance);
            self.pull_toward(at, height, pull, VERGE);
            let ragged = 0.5 * self.noise(self.area.centre_of(at), 3.0).max(0.0);
            let column = &mut self.columns[at];
            if distance < TREAD_HALF_WIDTH {
                column.height = height;
            }
            if distance < GRAVEL_HALF_WIDTH + ragged {
                column.tile = Tile::Gravel;
            }
        }
        for (at, place, distance) in self.dry_near(around, LANDING_RADIUS) {
            self.reshape(at, end.y, 0.0);
            if distance < LANDING_RADIUS * (0.8 + 0.2 * self.noise(place, 4.0)) {
                self.columns[at].tile = Tile::Gravel;
            }
        }
    }

    fn yard(&mut self, site: &Site) {
        for (at, ..) in self.dry_near(site.yard(), 0.0) {
            self.reshape(at, site.yard_height(), 0.0);
        }
    }

    /// Paving with a ring and a cross on it. It is the one thing that may displace liquid.
    fn pad(&mut self, site: &Site) {
        let radius = site.kind.pad_radius();
        let [min, max] = [-radius, radius].map(|out| self.area.column_at(site.centre() + out));
        for at in self.columns.within(min, max) {
            let offset = (self.area.centre_of(at) - site.centre()).abs();
            let on_ring = (offset.length() - (radius - 2.0)).abs() < 0.75;
            let on_cross = offset.min_element() < 1.0 && offset.max_element() < 0.3 * radius;
            let tile = if on_ring || on_cross { Tile::Marking } else { Tile::Paving };
            if offset.length() < radius {
                let column = &mut self.columns[at];
                (column.height, column.tile, column.level) = (site.y, tile, None);
            }
        }
    }
}
