//! The land that a site takes up: a level yard round the pad and, behind a lair's, a crag.

use glam::{FloatExt, IVec2, Vec2};

use super::{Site, SiteKind};
use crate::worldgen::ramp;

/// How far a crag's foot spreads beyond the plot, in m.
pub const CRAG_SKIRT: f32 = 20.0;

/// How much is built at a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotSize {
    Full,
    /// For land that has no room. Three of these fit in the smallest world.
    Compact,
}

/// How far a yard reaches from the pad's centre, in m.
#[derive(Clone, Copy)]
pub struct Extent {
    pub half_width: i32,
    pub front: i32,
    pub back: i32,
    /// Depth of the rock behind the yard that rooms are dug into.
    pub crag: i32,
    corner_radius: i32,
}

impl Extent {
    pub fn of(kind: SiteKind, size: PlotSize) -> Self {
        let (half_width, front, back, crag, corner_radius) = match (kind, size) {
            (SiteKind::Camp, PlotSize::Full) => (44, 44, 44, 0, 18),
            (SiteKind::Camp, PlotSize::Compact) => (30, 30, 30, 0, 2),
            (SiteKind::Temple, PlotSize::Full) => (35, 33, 67, 0, 2),
            (SiteKind::Temple, PlotSize::Compact) => (19, 22, 41, 0, 2),
            (SiteKind::Lair, PlotSize::Full) => (32, 30, 25, 30, 2),
            (SiteKind::Lair, PlotSize::Compact) => (22, 23, 20, 18, 2),
        };
        Self { half_width, front, back, crag, corner_radius }
    }
}

/// A rectangle along the axes with rounded corners, in m.
#[derive(Clone, Copy, Debug)]
pub struct RoundedRect {
    pub min: Vec2,
    pub max: Vec2,
    radius: f32,
}

impl RoundedRect {
    pub fn point(at: Vec2) -> Self {
        Self { min: at, max: at, radius: 0.0 }
    }

    pub fn square_cornered(min: Vec2, max: Vec2) -> Self {
        Self { min, max, radius: 0.0 }
    }

    /// The distance from its edge, which is 0 or less inside.
    #[inline]
    pub fn distance(&self, at: Vec2) -> f32 {
        self.gap_to(&Self::point(at))
    }

    /// The distance between the two, which is 0 or less if they overlap.
    #[inline]
    pub fn gap_to(&self, other: &Self) -> f32 {
        let radii = self.radius + other.radius;
        let apart = (self.min - other.max).max(other.min - self.max) + radii;
        apart.max(Vec2::ZERO).length() - radii
    }
}

impl Site {
    pub(crate) fn extent(&self) -> Extent {
        Extent::of(self.kind, self.size)
    }

    /// Height of the levelled ground, in m.
    pub(crate) fn yard_height(&self) -> f32 {
        self.y - self.kind.pad_height() as f32
    }

    /// The levelled ground.
    pub(crate) fn yard(&self) -> RoundedRect {
        let Extent { front, back, .. } = self.extent();
        self.strip(-back, front)
    }

    /// The rock behind the yard, if rooms are dug there.
    pub(crate) fn crag(&self) -> Option<RoundedRect> {
        let Extent { back, crag, .. } = self.extent();
        (crag > 0).then(|| self.strip(-back - crag, -back))
    }

    /// The yard and the crag together. Nothing is built outside it.
    pub(crate) fn plot(&self) -> RoundedRect {
        let Extent { front, back, crag, .. } = self.extent();
        self.strip(-back - crag, front)
    }

    /// Where the ways out cross the yard's edge, and their directions; the main one is first.
    pub(crate) fn exits(&self) -> [(Vec2, Vec2); 3] {
        let (Extent { half_width, front, .. }, side) = (self.extent(), self.front.perp());
        [(self.front, front), (side, half_width), (-side, half_width)]
            .map(|(outward, far)| (self.centre() + (outward * far).as_vec2(), outward.as_vec2()))
    }

    /// The height of the bank at `distance` from the yard, where the land's own is `natural`.
    pub(crate) fn bank_height(&self, distance: f32, natural: f32) -> f32 {
        self.yard_height().lerp(natural, ramp(0.0, self.kind.bank_width(), distance))
    }

    /// The plot's whole width, between two distances toward the front.
    fn strip(&self, from: i32, to: i32) -> RoundedRect {
        let Extent { half_width, corner_radius, .. } = self.extent();
        let side: IVec2 = self.front.perp() * half_width;
        let [a, b] = [self.front * from - side, self.front * to + side]
            .map(|corner| self.centre() + corner.as_vec2());
        RoundedRect { min: a.min(b), max: a.max(b), radius: corner_radius as f32 }
    }
}
