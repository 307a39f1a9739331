//! Ways through and ways up. Draw them last: each cuts through whatever is in its way.

use std::ops::Range;

use crate::worldgen::{columns::Block, structures::builder::Builder};

/// The least clear height of any way, in m.
pub const HEADROOM: i32 = 3;
/// The level floor that is kept clear at each end of a stair, and before a door; in m.
const LANDING: i32 = 2;

/// The size of an opening, in m.
#[derive(Clone, Copy)]
pub struct Opening {
    pub half_width: i32,
    pub height: i32,
}

/// The smallest door.
pub const DOOR: Opening = Opening { half_width: 1, height: HEADROOM };
/// A door for a hall.
pub const PORTAL: Opening = Opening { half_width: 2, height: 4 };

/// Fills the shape of an opening. A wide one is arched.
pub fn arch(b: &mut Builder, opening: Opening, z: Range<i32>, block: Block) {
    let Opening { half_width, height } = opening;
    for x in 0..half_width {
        let shoulder = match half_width - x {
            1 if half_width > 1 => (half_width + 1) / 2,
            2 if half_width > 2 => 1,
            _ => 0,
        };
        b.fill(-x - 1..x + 1, 0..height - shoulder, z.clone(), block);
    }
}

/// A framed way through a wall that is `depth` thick, whose outer face is at z = 0.
pub fn doorway(b: &mut Builder, opening: Opening, depth: i32, frame: Block) {
    let Opening { half_width, height } = opening;
    b.fill(-half_width - 1..half_width + 1, 0..height + 1, -depth..0, frame);
    arch(b, opening, -depth..0, Block::Air);
    b.clear(-half_width..half_width, 0..HEADROOM, -depth - 1..LANDING);
}

/// How a stair is built.
#[derive(Clone, Copy)]
pub enum StairKind {
    /// Treads of this block, open underneath.
    Open(Block),
    /// Solid stone between balustrades.
    Stone,
}

/// A flight with its foot at z = 0, which climbs `rise` m toward -z.
pub fn stair(b: &mut Builder, x: Range<i32>, rise: i32, kind: StairKind) {
    for step in 0..rise {
        let z = -step - 1..-step;
        match kind {
            StairKind::Open(tread) => {
                b.fill(x.clone(), (step - 1).max(0)..step + 1, z.clone(), tread)
            }
            StairKind::Stone => {
                b.fill(x.start - 1..x.end + 1, 0..step + 1, z.clone(), Block::Masonry);
                b.fill(x.start - 1..x.end + 1, step + 1..step + 2, z.clone(), Block::Carving);
                b.fill(x.clone(), step..step + 1, z.clone(), Block::Paving);
            }
        }
        b.clear(x.clone(), step + 1..step + 1 + HEADROOM, z);
    }
    let landings = [(0..HEADROOM, 0..LANDING), (rise..rise + HEADROOM, -rise - LANDING..-rise)];
    #[cfg(test)]
    b.stairs.push(landings.clone().map(|(y, z)| b.in_world(x.clone(), y, z)));
    landings.into_iter().for_each(|(y, z)| b.clear(x.clone(), y, z));
}
