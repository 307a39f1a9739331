//! Chooses landing sites. Every place on a coarse lattice is scored for each kind of site. The best
//! few are then tried with the plot facing each way, and the one that needs least earthwork is
//! taken. Faults cost points but forbid nothing, so any world gets all its sites.

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{PlotSize, RoundedRect, Site, SiteKind};
use crate::worldgen::{
    Grid, GridLayout, RandomStream, SIDES, ramp, span,
    stages::{caves::CaveField, valleys::Terrain},
};

/// How many plots are tried for each site.
const SHORTLIST: usize = 96;
/// A world that is narrower than this has only compact plots, in m.
const ROOM_FOR_FULL_PLOTS: u32 = 384;
/// A plot shrinks if more than this share of it is wet or beyond the edge.
const MOST_UNFIT_SHARE: f32 = 0.2;
/// A gate is best with no higher ground this far before it, in m.
const FORECOURT: f32 = 40.0;
/// The least gap between two plots, in m.
const PLOT_GAP: f32 = 1.0;
/// A plot is judged by a square of samples with this many along each side.
const PLOT_SAMPLES: i32 = 7;

/// What places are scored by.
pub struct SiteSearch<'a> {
    pub layout: &'a GridLayout,
    pub terrain: &'a Terrain,
    pub caves: Option<&'a CaveField>,
    pub stream: RandomStream,
}

/// Every place with its score for one kind of site, best first.
struct Ranking {
    kind: SiteKind,
    places: Vec<(f32, Vec2)>,
    /// How many were too close to a site. They stay so, so no search looks at them again.
    searched: usize,
}

/// Chooses `count` sites: camps, temples and lairs in turn.
pub fn choose(search: &SiteSearch<'_>, count: usize) -> Vec<Site> {
    let size = search.layout.size.as_vec2();
    let pitch = (size.max_element().sqrt() / 3.0).floor().max(size.max_element() / 400.0).floor();
    let lattice = Grid::filled((size / pitch).as_uvec2().max(glam::UVec2::ONE), ());
    let place = |index| {
        search.layout.corner().as_vec2()
            + (lattice.cell_of(index).as_vec2() * pitch + pitch / 2.0).floor()
    };
    let mut rankings = SiteKind::ALL.map(|kind| {
        let places = (0..lattice.cells.len()).into_par_iter().map(place);
        let mut scored: Vec<(f32, Vec2)> = places.map(|at| (search.score(kind, at), at)).collect();
        scored.par_sort_by(|a, b| b.0.total_cmp(&a.0));
        Ranking { kind, places: scored, searched: 0 }
    });
    let spacing = 0.2 * (size.element_product() / count as f32).sqrt();
    let mut sites: Vec<Site> = Vec::new();
    for turn in (0..rankings.len()).cycle().take(count) {
        let Ranking { kind, ref places, ref mut searched } = rankings[turn];
        let has_room = |at: Vec2| sites.iter().all(|site| site.centre().distance(at) >= spacing);
        *searched += places[*searched..].iter().take_while(|place| !has_room(place.1)).count();
        let mut spaced = places[*searched..].iter().filter(|place| has_room(place.1));
        let site = search
            .best_plot(kind, &mut spaced, &sites)
            .or_else(|| search.best_plot(kind, &mut places.iter(), &sites))
            .unwrap_or_else(|| search.site_at(kind, places[0].1, IVec2::Y));
        sites.push(search.above_liquid(site));
    }
    sites
}

impl SiteSearch<'_> {
    #[inline]
    fn sample(&self, grid: &Grid<f32>, at: Vec2) -> f32 {
        grid[self.layout.cell_at(at)]
    }

    fn ring(centre: Vec2, radius: f32) -> [Vec2; 8] {
        const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
        let half = [Vec2::X, Vec2::splat(DIAGONAL), Vec2::Y, Vec2::new(-DIAGONAL, DIAGONAL)];
        std::array::from_fn(|index| {
            centre + half[index % 4] * if index < 4 { radius } else { -radius }
        })
    }

    fn score(&self, kind: SiteKind, at: Vec2) -> f32 {
        let here = self.sample(&self.terrain.height, at);
        let rises =
            |radius| Self::ring(at, radius).map(|at| self.sample(&self.terrain.height, at) - here);
        let unevenness = rises(kind.yard_radius()).map(f32::abs).iter().sum::<f32>() / 8.0;
        let shore = self.sample(&self.terrain.shore.distance, at) - self.layout.cell;
        let merit = match kind {
            SiteKind::Camp => 5.0 * ramp(160.0, 70.0, shore) - 2.0 * unevenness,
            SiteKind::Temple => -rises(110.0).iter().sum::<f32>() / 30.0 - unevenness,
            SiteKind::Lair => {
                let walls = rises(65.0);
                let gorge = (0..4).map(|axis| walls[axis].min(walls[axis + 4])).fold(0.0, f32::max);
                0.6 * gorge.min(30.0) + 15.0 * f32::from(self.faces_cave(at)) - 1.2 * unevenness
            }
        };
        let inside = -self.layout.beyond_edge(at);
        let outskirts =
            ramp((0.25 * self.layout.size.min_element() as f32).min(1000.0), 0.0, inside);
        let short_of = |needed: f32, found: f32| (needed - found).clamp(0.0, needed);
        let damp = 4.0 * short_of(kind.yard_radius() + 0.5 * kind.bank_width(), shore)
            + 100.0 * short_of(kind.pad_radius() + 2.0, shore);
        let off_edge = 2000.0 * short_of(kind.pad_radius() + 2.0, inside);
        merit + self.stream.rolls(at.as_ivec2())[0] - 40.0 * outskirts - damp - off_edge
    }

    fn faces_cave(&self, at: Vec2) -> bool {
        let Some(caves) = self.caves else { return false };
        Self::ring(at, SiteKind::Lair.yard_radius() + 28.0).into_iter().any(|wall| {
            let height = self.sample(&self.terrain.height, wall);
            height > self.sample(&self.terrain.height, at)
                && caves.opens_at(
                    Vec3::new(wall.x, height, wall.y),
                    self.sample(&self.terrain.slope, wall),
                )
        })
    }

    /// The best plot at the first of `places` that overlaps none of `taken`.
    fn best_plot(
        &self,
        kind: SiteKind,
        places: &mut dyn Iterator<Item = &(f32, Vec2)>,
        taken: &[Site],
    ) -> Option<Site> {
        let taken: Vec<RoundedRect> = taken.iter().map(Site::plot).collect();
        let plots = places
            .flat_map(|&(score, at)| SIDES.map(|front| (score, self.site_at(kind, at, front))));
        let free = plots.filter(|(_, site)| {
            let plot = site.plot();
            taken.iter().all(|other| other.gap_to(&plot) >= PLOT_GAP)
        });
        let scored = free.take(SHORTLIST).map(|(score, site)| (score + self.fit(&site), site));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, site)| site)
    }

    fn samples(rect: RoundedRect) -> impl Iterator<Item = Vec2> {
        let step = (rect.max - rect.min) / (PLOT_SAMPLES - 1) as f32;
        let samples = span(IVec2::ZERO, IVec2::splat(PLOT_SAMPLES - 1));
        samples.map(move |sample| rect.min + step * sample.as_vec2())
    }

    fn mean(rect: RoundedRect, value: impl Fn(Vec2) -> f32) -> f32 {
        Self::samples(rect).map(value).sum::<f32>() / PLOT_SAMPLES.pow(2) as f32
    }

    /// The share of a plot that is wet or beyond the edge.
    fn unfit_share(&self, site: &Site) -> f32 {
        Self::mean(site.plot(), |at| {
            let is_wet = self.sample(&self.terrain.shore.distance, at) < self.layout.cell;
            f32::from(is_wet || self.layout.beyond_edge(at) > 0.0)
        })
    }

    /// A site as large as there is room for, at the height where cut and fill balance.
    fn site_at(&self, kind: SiteKind, at: Vec2, front: IVec2) -> Site {
        let mut site = Site { kind, x: at.x, y: 0.0, z: at.y, front, size: PlotSize::Full };
        if self.layout.size.min_element() < ROOM_FOR_FULL_PLOTS
            || self.unfit_share(&site) > MOST_UNFIT_SHARE
        {
            site.size = PlotSize::Compact;
        }
        let yard = Self::mean(site.yard(), |at| self.sample(&self.terrain.height, at));
        Site { y: yard.round() + kind.pad_height() as f32, ..site }
    }

    /// Points for how well a plot lies in the land, on the scale of [`Self::score`].
    fn fit(&self, site: &Site) -> f32 {
        let rise = |at: Vec2| self.sample(&self.terrain.height, at) - site.yard_height();
        let earthwork = Self::mean(site.yard(), |at| rise(at).abs());
        let backing = site.crag().map_or(0.0, |crag| Self::mean(crag, rise).min(20.0));
        let (gate, outward) = site.exits()[0];
        let outside = gate + outward * site.kind.bank_width();
        let is_cut_off = self.sample(&self.terrain.shore.distance, outside) < 10.0;
        0.8 * backing
            - 2.0 * earthwork
            - 0.5 * rise(outside).abs()
            - 0.4 * rise(gate + outward * FORECOURT).max(0.0)
            - 4.0 * f32::from(is_cut_off)
            - 200.0 * self.unfit_share(site)
            - 60.0 * f32::from(site.size == PlotSize::Compact)
    }

    /// Raises a site until its yard is above all the liquid in its plot.
    fn above_liquid(&self, site: Site) -> Site {
        let (plot, shore) = (site.plot(), &self.terrain.shore);
        let cells = span(self.layout.cell_at(plot.min), self.layout.cell_at(plot.max));
        let wet = cells.filter(|&cell| shore.distance[cell] < 1.5 * self.layout.cell);
        let dry_height = |cell| (shore.level[cell] + 1 + site.kind.pad_height()) as f32;
        Site { y: wet.map(dry_height).fold(site.y, f32::max), ..site }
    }
}
