//! A temple's main building: terraces with a hall in each, stairs up their fronts, a shrine on the
//! top, and the inner chamber deep in the lowest.

use glam::IVec2;

use crate::{
    planet::BuildingStyle,
    worldgen::{
        columns::Block::*,
        stages::sites::PlotSize,
        structures::{
            builder::Builder,
            footprint::Footprint,
            pieces::{
                chamber::inner_chamber,
                crowns::crown,
                passages::{PORTAL, StairKind, doorway, stair},
                ruin::{collapse, rubble, strangler},
                stonework::{brazier, column, monument, peristyle, shrine, terrace},
            },
        },
    },
};

/// The thickness of a terrace's walls round its hall, in m.
const WALL: i32 = 2;

/// One terrace and its hall. All are in m, and `front` and `back` are along z.
#[derive(Clone, Copy)]
struct Tier {
    half_width: i32,
    front: i32,
    back: i32,
    floor: i32,
    height: i32,
    hall_half_depth: i32,
}

impl Tier {
    fn plan(&self) -> Footprint {
        Footprint::rectangle(self.half_width, (self.front - self.back) / 2)
    }

    fn middle(&self) -> i32 {
        (self.front + self.back) / 2
    }

    fn hall_back(&self) -> i32 {
        self.front - WALL - 2 * self.hall_half_depth
    }

    fn roof(&self) -> i32 {
        self.floor + self.height
    }
}

/// How the stairs and the doors share a terrace's front.
#[derive(Clone, Copy, PartialEq)]
enum Ascent {
    /// One broad stair up the middle, with a door on each side.
    Grand,
    /// A stair on each side of the door.
    Twin,
}

/// The terraces from the ground up. Each is set back by its own height and a landing.
fn tiers(b: &mut Builder, size: PlotSize) -> Vec<Tier> {
    let tier = |half_width, (front, back), floor, height, hall_half_depth| Tier {
        half_width,
        front,
        back,
        floor,
        height,
        hall_half_depth,
    };
    if size == PlotSize::Compact {
        return vec![tier(12, (-21, -39), 0, 6, 3)];
    }
    let (width, count) = (
        b.roll(22..=24),
        match b.kit.style {
            BuildingStyle::Stilts | BuildingStyle::Foundry => b.pick(&[3, 3, 3, 2]),
            BuildingStyle::Domes => b.pick(&[2, 2, 3]),
            BuildingStyle::Coral | BuildingStyle::Lodge => 2,
        },
    );
    let all = [
        tier(width, (-25, -65), 0, 8, 8),
        tier(width - 7, (-33, -61), 8, 6, 5),
        tier(11, (-41, -59), 14, 6, 6),
    ];
    all[..count].to_vec()
}

pub fn raise(b: &mut Builder, size: PlotSize) {
    let (tiers, ascent) = (tiers(b, size), b.pick(&[Ascent::Grand, Ascent::Twin]));
    let (lowest, highest) = (tiers[0], tiers[tiers.len() - 1]);
    for tier in &tiers {
        b.at(0, tier.floor, tier.middle(), |b| terrace(b, tier.plan(), tier.height));
    }
    if size == PlotSize::Full {
        corners(b, lowest);
    }
    for tier in &tiers {
        b.at(0, tier.floor, tier.front, |b| hall(b, tier, ascent));
    }
    b.at(0, 0, lowest.hall_back(), |b| inner_chamber(b, size));
    let half = match (size, tiers.len()) {
        (PlotSize::Compact, _) => 5,
        (_, 2) => b.roll(7..=8),
        _ => 6,
    };
    b.at(0, highest.roof(), highest.back + 2 + half, |b| summit(b, half));
    if tiers.len() == 2 {
        b.at(0, highest.roof(), highest.front - 3, |b| {
            b.both_sides(|b| b.at(highest.half_width - 3, 0, 0, |b| monument(b, 8)))
        });
    }
    for tier in &tiers {
        b.at(0, tier.floor, tier.front + tier.height, |b| match ascent {
            Ascent::Grand => stair(b, -3..3, tier.height, StairKind::Stone),
            Ascent::Twin => b.both_sides(|b| stair(b, 5..8, tier.height, StairKind::Stone)),
        });
    }
}

/// The shrine on the top, whose crown may be broken open.
fn summit(b: &mut Builder, half: i32) {
    let (style, height) = (b.kit.style, half / 2 + 4);
    let top = shrine(b, half, height);
    if style == BuildingStyle::Coral && half > 6 {
        peristyle(b, Footprint::square(half + 2), height - 1);
    }
    if matches!(style, BuildingStyle::Coral | BuildingStyle::Domes) && half > 5 && b.chance(0.7) {
        b.at(half - 1, top - 1, half - 2, |b| collapse(b, half - 2));
        b.at(half + 3, 0, 2, |b| rubble(b, 3));
    }
}

/// What has become of a corner of the lowest terrace.
#[derive(Clone, Copy)]
enum Corner {
    Fallen,
    Tree,
    Turret,
}

/// Gives each corner of the lowest terrace a turret, a fall or a tree.
fn corners(b: &mut Builder, tier: Tier) {
    let mut fates =
        [Corner::Fallen, Corner::Tree, Corner::Turret, b.pick(&[Corner::Turret, Corner::Fallen])];
    b.shuffle(&mut fates);
    let (mut fates, turret) = (fates.into_iter(), b.pick(&[3, 5, 9, 12]));
    b.at(0, tier.height, tier.middle(), |b| {
        b.each_corner(tier.plan(), |b| match fates.next() {
            Some(Corner::Fallen) => {
                collapse(b, 6);
                b.at(0, -tier.height, -1, |b| rubble(b, 7));
            }
            Some(Corner::Tree) if b.is_green => strangler(b, tier.height),
            _ => b.at(-2, 0, -2, |b| {
                b.prism(Footprint::square(2), 0..turret, Masonry);
                b.each_face(Footprint::square(2), |b, _| {
                    b.fill(-1..1, turret - 3..turret - 1, -1..0, Carving)
                });
                b.prism(Footprint::square(3), turret..turret + 1, Carving);
                b.at(0, turret + 1, 0, |b| _ = crown(b, 3));
            }),
        });
    });
}

/// The pillared hall behind a terrace's front, which is at z = 0.
fn hall(b: &mut Builder, tier: &Tier, ascent: Ascent) {
    let (plan, height) =
        (Footprint::rectangle(tier.half_width - WALL - 1, tier.hall_half_depth), tier.height - 1);
    let (half, door_x) = (plan.half, if ascent == Ascent::Grand { 6 } else { 0 });
    b.at(0, 0, -WALL - half.y, |b| {
        b.prism(plan, -1..0, Paving);
        b.prism(plan, 0..height, Air);
        b.ring(plan.grown(1), height - 2..height - 1, Carving);
        b.fill(-2..2, -1..0, -half.y..half.y, Carving);
        b.both_sides(|b| {
            for x in (3..half.x - 1).step_by(6) {
                b.fill(x..x + 1, height - 1..height, -half.y..half.y, Carving);
                if half.y > 3 {
                    for z in [half.y / 2 - 1, -half.y / 2] {
                        column(b, x, z, height - 1);
                        b.fill(x..x + 1, height - 2..height - 1, z - 1..z + 2, Carving);
                    }
                }
            }
            (3..half.x).step_by(12).for_each(|x| brazier(b, x, -half.y));
            if half.y > 3 {
                b.at(tier.half_width, 0, 0, |b| {
                    b.turned(1, |b| doorway(b, PORTAL, WALL + 1, Carving))
                });
            }
        });
        b.room(plan, height - 1, IVec2::new(door_x, half.y), false);
    });
    b.both_sides(|b| {
        b.at(door_x, 0, 1, |b| doorway(b, PORTAL, WALL + 1, Carving));
        b.set(door_x + 2, 3, 1, Lantern);
    });
}
