//! Finds the easiest way from a gate to level ground, by Dijkstra's search on a lattice.
//!
//! Steepness costs by its square and worse, so routes wind up slopes. A route keeps to dry land that is
//! nearer its own site than any other, so sites can be planned apart and their paths never cross.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};

use super::{LANDING_RADIUS, Path, VERGE};
use crate::worldgen::{
    Grid, RandomStream, SIDES, Site, stages::sites::CRAG_SKIRT, structures::StructureInputs,
};

/// Spacing of the lattice, in m.
const PITCH: f32 = 8.0;
/// Landing ground lies between these distances from the pad, if there is room; in m.
const NEAREST: f32 = 160.0;
pub const FARTHEST: f32 = 290.0;
/// A path at this grade costs about twice as much as a level one.
const EASY_GRADE: f32 = 0.2;
/// What a right-angled turn costs, in metres of level path.
const TURN_COST: f32 = 14.0;
/// What a metre of unevenness in landing ground costs, in metres of level path.
const UNEVEN_COST: f32 = 150.0;
/// What each metre short of [`NEAREST`] costs, which is more than a long detour.
const SHORTFALL_COST: f32 = 1000.0;
/// The room that landing ground needs from liquid and from other earthworks, in m.
const LANDING_ROOM: f32 = LANDING_RADIUS + 14.0;

/// What the search knows of a lattice point.
#[derive(Clone, Copy)]
struct Node {
    cost: f32,
    /// The step that led here.
    step: IVec2,
    /// `None` until it has been looked at.
    terrain: Option<NodeTerrain>,
}

/// The land at a lattice point.
#[derive(Clone, Copy)]
struct NodeTerrain {
    height: f32,
    /// The distance to the nearest thing that a path must avoid, in m.
    room: f32,
    /// A metre here costs this many on open, level ground.
    toil: f32,
}

/// One search, from one gate.
struct Search<'a> {
    inputs: &'a StructureInputs<'a>,
    site: &'a Site,
    neighbours: Vec<&'a Site>,
    earlier: &'a [Path],
    stream: RandomStream,
}

/// The corners of a route from `gate`, which it leaves toward `outward`.
pub fn find(
    inputs: &StructureInputs<'_>,
    index: usize,
    (gate, outward): (Vec2, Vec2),
    earlier: &[Path],
) -> Option<Vec<Vec2>> {
    let site = &inputs.sites[index];
    let is_near = |other: &&Site| other.centre().distance(site.centre()) < 3.0 * FARTHEST;
    let neighbours = inputs.sites.iter().filter(is_near).filter(|&other| other != site).collect();
    let stream = RandomStream::new(inputs.seed, "paths");
    let search = Search { inputs, site, neighbours, earlier, stream };

    let middle = IVec2::splat((FARTHEST / PITCH) as i32 + 2);
    let place = |node: IVec2| gate + (outward + (node - middle).as_vec2()) * PITCH;
    let blank = Node { cost: f32::INFINITY, step: IVec2::ZERO, terrain: None };
    let mut nodes = Grid::filled(UVec2::splat(2 * middle.x as u32 + 1), blank);
    let start = search.terrain(place(middle));
    if start.room < VERGE || search.shore(gate) < VERGE {
        return None;
    }
    nodes[middle] = Node { cost: 0.0, step: outward.as_ivec2(), terrain: Some(start) };
    // Costs are never negative, so their bits sort as they do.
    let mut queue = BinaryHeap::from([Reverse((0, nodes.index_of(middle)))]);
    let (mut best_cost, mut best) = (f32::INFINITY, None);
    while let Some(Reverse((bits, index))) = queue.pop() {
        let (at, cost) = (nodes.cell_of(index), f32::from_bits(bits));
        if cost >= best_cost {
            break;
        }
        let Some(here) = nodes[at].terrain.filter(|_| cost <= nodes[at].cost) else { continue };
        if here.room >= LANDING_ROOM {
            let total = cost + search.landing_cost(place(at), here.height);
            if total < best_cost {
                (best_cost, best) = (total, Some(at));
            }
        }
        let heading = nodes[at].step.as_vec2().normalize();
        for to in nodes.within(at - 1, at + 1).filter(|&to| to != at) {
            if nodes[to].cost <= cost {
                continue;
            }
            let there = *nodes[to].terrain.get_or_insert_with(|| search.terrain(place(to)));
            let length = PITCH * (to - at).as_vec2().length();
            let steepness = ((there.height - here.height) / length / EASY_GRADE).powi(2);
            let turn = TURN_COST * (1.0 - heading.dot((to - at).as_vec2().normalize()));
            let cost = cost + turn + length * (there.toil + steepness + 0.25 * steepness.powi(2));
            if there.room >= VERGE && cost < nodes[to].cost {
                (nodes[to].cost, nodes[to].step) = (cost, to - at);
                queue.push(Reverse((cost.to_bits(), nodes.index_of(to))));
            }
        }
    }
    let back = std::iter::successors(best, |&at| (at != middle).then(|| at - nodes[at].step));
    let mut route: Vec<Vec2> = back.map(place).chain([gate]).collect();
    route.reverse();
    best.map(|_| route)
}

impl Search<'_> {
    /// The distance to liquid, less what the grid may be out by.
    fn shore(&self, at: Vec2) -> f32 {
        self.inputs.sample(&self.inputs.terrain.shore.distance, at) - self.inputs.layout.cell
    }

    fn terrain(&self, at: Vec2) -> NodeTerrain {
        let (site, from_pad) = (self.site, at.distance(self.site.centre()));
        let from_crag = |site: &Site| site.crag().map_or(f32::MAX, |crag| crag.distance(at));
        let from_neighbour = |other: &&Site| {
            let from_border = 0.5 * (other.centre().distance(at) - from_pad);
            from_border.min(other.plot().distance(at) - 0.5 * other.kind.bank_width())
        };
        let from_path = |path: &Path| {
            let points = path.points.iter().step_by(4);
            let along =
                points.map(|point| point.xz().distance_squared(at)).fold(f32::MAX, f32::min);
            (along.sqrt() - 2.0 * VERGE).min(path.end().xz().distance(at) - 2.0 * LANDING_ROOM)
        };
        let limits = [
            self.shore(at),
            -self.inputs.layout.beyond_edge(at),
            FARTHEST + LANDING_ROOM - from_pad,
            site.yard().distance(at),
            from_crag(site) - 0.5 * CRAG_SKIRT,
        ];
        let others = self.neighbours.iter().map(from_neighbour);
        let room = others.chain(self.earlier.iter().map(from_path)).chain(limits);
        let slope = self.inputs.sample(&self.inputs.terrain.slope, at);
        NodeTerrain {
            height: self.inputs.banked_height(site, at),
            room: room.fold(f32::MAX, f32::min),
            // The noise makes a path wander where the land gives it no reason to.
            toil: 1.3 + self.stream.perlin(at / 45.0).clamp(-1.0, 1.0) + 3.0 * slope * slope,
        }
    }

    fn landing_cost(&self, at: Vec2, height: f32) -> f32 {
        let rise = |side: IVec2| {
            (self.inputs.banked_height(self.site, at + side.as_vec2() * LANDING_RADIUS) - height)
                .abs()
        };
        let unevenness = SIDES.map(rise).iter().sum::<f32>() / SIDES.len() as f32;
        let shortfall = (NEAREST - at.distance(self.site.centre())).max(0.0);
        UNEVEN_COST * unevenness + SHORTFALL_COST * shortfall
    }
}
