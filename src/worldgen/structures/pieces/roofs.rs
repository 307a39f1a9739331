//! Roofs. Each shape is a height over a footprint, drawn as a shell just thick enough to be closed.

use glam::IVec2;

use crate::worldgen::{
    SIDES,
    columns::Block,
    structures::{
        builder::Builder,
        footprint::{Footprint, from_axes},
    },
};

/// The shape of a roof. Ridges run from front to back.
#[derive(Clone, Copy, PartialEq)]
pub enum Roof {
    Gable,
    /// A gable that sheds snow.
    Steep,
    /// A gable whose ridge sweeps up at both ends.
    Saddle,
    Barrel,
    Sawtooth,
    /// Sloping on every side; over a circle, a cone.
    Hip,
    /// A hip at half the pitch.
    Low,
    /// A hip that sags from its peak, like cloth.
    Tent,
    /// A hip that flares from a needle.
    Spire,
    /// A low hip whose corners turn up.
    Pagoda,
    Dome,
}

/// A roof's shape and materials.
#[derive(Clone, Copy)]
pub struct Roofing {
    pub shape: Roof,
    /// How far it overhangs the walls, in m.
    pub eaves: i32,
    pub skin: Block,
    /// Ribs, and the boards that edge a gable.
    pub trim: Block,
    /// What closes the gap between the walls and the roof.
    pub infill: Block,
}

impl Roof {
    /// Its height above its lowest edge, over a column of `plan`.
    fn rise(self, plan: Footprint, at: IVec2) -> i32 {
        let (half, out) = (plan.half.as_vec2(), from_axes(at));
        let (inset, from_side) = (plan.inset(at) - 0.5, half.x - out.x - 0.5);
        let narrowest = half.min_element();
        let arc = |inset: f32, radius: f32| ((inset + 0.5) * (2.0 * radius - inset - 0.5)).sqrt();
        let rise = match self {
            Self::Gable => from_side,
            Self::Steep => 1.5 * from_side,
            Self::Saddle => from_side * (0.8 + 0.9 * (out.y / half.y).powi(2)) + 0.3,
            Self::Barrel => 0.75 * (arc(from_side, half.x) - arc(0.0, half.x)) + 0.4,
            Self::Sawtooth => ((at.y + plan.half.y) % 4) as f32,
            Self::Hip => inset + 0.4,
            Self::Low => 0.5 * inset + 0.4,
            Self::Tent => inset * (0.3 + 1.1 * (inset / narrowest).powi(2)) + 0.7,
            Self::Spire => inset * (0.7 + 1.9 * inset / narrowest) + 0.4,
            Self::Pagoda => {
                0.6 * inset + 0.4 + (2.2 - 0.8 * (half - out - 0.5).max_element()).max(0.0)
            }
            Self::Dome => arc(inset, narrowest) - 0.5,
        };
        rise.max(0.0) as i32
    }

    fn is_trim(self, plan: Footprint, at: IVec2) -> bool {
        let (out, from_edge) = (from_axes(at), plan.half.as_vec2() - from_axes(at));
        match self {
            Self::Gable | Self::Steep | Self::Saddle => from_edge.y < 1.0 || out.x < 1.0,
            Self::Barrel => from_edge.y as i32 % 3 == 0,
            Self::Sawtooth => from_edge.x < 1.0,
            Self::Dome => out.min_element() < 1.0,
            Self::Hip | Self::Low | Self::Spire => {
                plan.inset(at) > plan.half.min_element() as f32 - 1.0
            }
            Self::Tent => plan.inset(at) < 1.0 && out.min_element() as i32 % 2 == 1,
            Self::Pagoda => from_edge.x == from_edge.y,
        }
    }
}

/// Roofs over `walls`, whose tops are at `y`. Returns the height of the roof at its centre.
pub fn roof(b: &mut Builder, walls: Footprint, y: i32, roofing: Roofing) -> i32 {
    let Roofing { shape, eaves, skin, trim, infill } = roofing;
    let plan = walls.grown(eaves);
    let top = |at: IVec2| y + 1 - eaves.min(1) + shape.rise(plan, at);
    for at in plan.columns() {
        let beside = SIDES.iter().map(|&side| at + side).filter(|&at| plan.contains(at));
        let underside = beside.map(top).fold(top(at), i32::min) - 1;
        if walls.contains(at) && !walls.grown(-1).contains(at) {
            b.post(at.x, y..underside, at.y, if eaves == 0 { skin } else { infill });
        }
        let block = if shape.is_trim(plan, at) { trim } else { skin };
        b.post(at.x, underside..top(at), at.y, block);
    }
    top(IVec2::ZERO)
}
