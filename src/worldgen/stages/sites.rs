//! Chooses landing sites. Every place on a coarse lattice is scored for each kind of site, and the
//! best are taken in turn. Faults cost points but forbid nothing, so any world gets all its sites.

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{caves::CaveField, valleys::Terrain};
use crate::worldgen::{Grid, GridLayout, RandomStream, ramp};

/// What is built at a landing site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SiteKind {
    /// A wide pad among tents, on level ground.
    Camp,
    /// A small platform on a stepped pyramid, on a height.
    Temple,
    /// A tight pad in a stockade, in a gorge or before a cave.
    Lair,
}

impl SiteKind {
    pub(crate) const ALL: [Self; 3] = [Self::Camp, Self::Temple, Self::Lair];

    /// Radius of the flat, clear pad, in m.
    pub(crate) fn pad_radius(self) -> f32 {
        match self {
            Self::Camp => 20.0,
            Self::Temple => 10.0,
            Self::Lair => 11.0,
        }
    }

    /// Radius of the levelled ground that the buildings stand on, in m.
    pub(crate) fn yard_radius(self) -> f32 {
        match self {
            Self::Camp => 32.0,
            Self::Temple => 22.0,
            Self::Lair => 19.0,
        }
    }

    /// Radius at which the ground is natural again, in m.
    pub(crate) fn outer_radius(self) -> f32 {
        match self {
            Self::Camp => 52.0,
            Self::Temple => 42.0,
            Self::Lair => 28.0,
        }
    }

    /// Height of the pad above the yard, in m.
    pub(crate) fn pad_height(self) -> i32 {
        match self {
            Self::Camp | Self::Lair => 0,
            Self::Temple => 12,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Camp => "camp",
            Self::Temple => "temple",
            Self::Lair => "lair",
        }
    }
}

/// A flat, dry place to land, clear from above.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Site {
    /// What is built there.
    pub kind: SiteKind,
    /// The pad's centre, in m east of the world's.
    pub x: f32,
    /// Height of the pad, in m.
    pub y: f32,
    /// The pad's centre, in m south of the world's.
    pub z: f32,
}

impl Site {
    pub(crate) fn position(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn centre(&self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }
}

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
        let room = |at: Vec2| {
            let needed = |site: &Site| spacing.max(site.kind.yard_radius() + kind.yard_radius());
            sites.iter().map(|site| site.centre().distance(at) / needed(site)).fold(1.0, f32::min)
        };
        *searched += places[*searched..].iter().take_while(|place| room(place.1) < 1.0).count();
        let roomiest = || places.iter().max_by(|a, b| room(a.1).total_cmp(&room(b.1)));
        if let Some(&(_, at)) = places.get(*searched).or_else(roomiest) {
            sites.push(search.build(kind, at));
        }
    }
    sites
}

impl SiteSearch<'_> {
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
                let walls = rises(55.0);
                let gorge = (0..4).map(|axis| walls[axis].min(walls[axis + 4])).fold(0.0, f32::max);
                0.6 * gorge.min(30.0) + 15.0 * f32::from(self.faces_cave(at)) - 1.2 * unevenness
            }
        };
        let inside = -self.layout.beyond_edge(at);
        let outskirts =
            ramp((0.25 * self.layout.size.min_element() as f32).min(1000.0), 0.0, inside);
        let short_of = |needed: f32, found: f32| (needed - found).clamp(0.0, needed);
        let damp = 4.0 * short_of(kind.outer_radius(), shore)
            + 100.0 * short_of(kind.pad_radius() + 2.0, shore);
        let off_edge = 2000.0 * short_of(kind.pad_radius() + 2.0, inside);
        merit + self.stream.rolls(at.as_ivec2())[0] - 40.0 * outskirts - damp - off_edge
    }

    fn faces_cave(&self, at: Vec2) -> bool {
        let Some(caves) = self.caves else { return false };
        Self::ring(at, SiteKind::Lair.outer_radius() + 16.0).into_iter().any(|wall| {
            let height = self.sample(&self.terrain.height, wall);
            height > self.sample(&self.terrain.height, at)
                && caves.opens_at(
                    Vec3::new(wall.x, height, wall.y),
                    self.sample(&self.terrain.slope, wall),
                )
        })
    }

    fn build(&self, kind: SiteKind, at: Vec2) -> Site {
        let ring = Self::ring(at, kind.pad_radius());
        let mut yard =
            ring.map(|at| self.sample(&self.terrain.height, at)).iter().sum::<f32>() / 8.0;
        for at in Self::ring(at, kind.yard_radius()).into_iter().chain(ring) {
            let cell: IVec2 = self.layout.cell_at(at);
            if self.terrain.shore.distance[cell] < 2.0 * self.layout.cell {
                yard = yard.max(self.terrain.shore.level[cell] as f32 + 1.0);
            }
        }
        Site { kind, x: at.x, y: yard.round() + kind.pad_height() as f32, z: at.y }
    }
}
