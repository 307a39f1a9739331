//! Which chunks to build and to show: a quadtree whose voxels double in size at each level.
//!
//! A chunk is kept for as long as any chunk inside it is, and gives way to its four children only
//! once all four are built. So whatever the viewer's speed, the ground is covered exactly once.
//!
//! While no land is seen, a chunk that would give way at once is left unbuilt. Its children then stand in
//! for it until the viewer has gone far enough to want it, and it is built.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::worldgen::{columns::Area, floor, span};

/// A split chunk merges again only this much farther off, so that hovering causes no flicker.
const HYSTERESIS: f32 = 1.12;

/// A node of the quadtree: its level, and its place in chunks of that level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkId {
    /// Voxels are `1 << level` m wide.
    pub level: u8,
    pub at: IVec2,
}

impl ChunkId {
    fn children(self) -> [Self; 4] {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        corners.map(|corner| Self { level: self.level - 1, at: self.at * 2 + corner })
    }
}

/// How finely land is drawn, and how far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LodSettings {
    /// Columns along a chunk's side; at most 62.
    pub side: u32,
    /// A chunk splits when the viewer is nearer than this many of its sides.
    pub split: f32,
    /// How far land is shown, in m.
    pub horizon: f32,
}

/// The point that detail gathers round.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub position: Vec3,
    /// Chunks this way are built first.
    pub facing: Vec3,
    /// Whether coarse chunks are needed while finer ones are on their way.
    pub sees_land: bool,
}

/// The vertical extent of a chunk that has been built.
#[derive(Clone, Copy, Default)]
pub struct ChunkBounds {
    /// Its lowest and highest point, in m.
    pub heights: (f32, f32),
}

impl ChunkBounds {
    pub fn union(self, other: Self) -> Self {
        Self { heights: (self.heights.0.min(other.heights.0), self.heights.1.max(other.heights.1)) }
    }
}

/// What to do with chunks in this frame.
#[derive(Default)]
pub struct LodPlan {
    /// These cover the ground, each place once.
    pub show: Vec<ChunkId>,
    /// Everything wanted, whether built or not. The rest may be dropped.
    pub keep: Vec<ChunkId>,
    /// Wanted but not built, most urgent first.
    pub build: Vec<ChunkId>,
}

impl LodSettings {
    pub fn area(&self, id: ChunkId) -> Area {
        let step = 1 << id.level;
        Area { min: id.at * self.side as i32 * step, size: UVec2::splat(self.side), step }
    }

    /// `ground` gives a rough height for any x and z. With it, a chunk's children are asked for before it
    /// is built itself, and not a frame later for each level.
    pub fn plan(
        &self,
        viewer: Viewer,
        built: impl Fn(ChunkId) -> Option<ChunkBounds>,
        ground: impl Fn(Vec2) -> f32,
    ) -> LodPlan {
        let level = (self.horizon / self.side as f32).log2().ceil() as u8;
        let (side, centre) = ((self.side << level) as f32, viewer.position.xz());
        // Nothing can stand in for a root, so roots are built first, and before they come into
        // view.
        let reach = 1.2 * self.horizon;
        let roots = span(floor((centre - reach) / side), floor((centre + reach) / side));
        let mut pending: Vec<_> = roots.map(|at| (ChunkId { level, at }, true)).collect();
        let (mut plan, mut urgent) = (LodPlan::default(), Vec::new());
        let in_view = |id: ChunkId| {
            let (min, max) = self.area(id).bounds();
            centre.clamp(min, max).distance(centre) < self.horizon
        };
        while let Some((id, visible)) = pending.pop() {
            let (min, max) = self.area(id).bounds();
            let side = max.x - min.x;
            plan.keep.push(id);
            let closest = centre.clamp(min, max);
            let (own, of_children) = (built(id), covered_by_children(id, &built));
            let (bounds, is_whole) = (own.or(of_children), of_children.is_some());
            let height = match bounds {
                Some(ChunkBounds { heights: (low, high) }) => viewer.position.y.clamp(low, high),
                None => ground(closest),
            };
            let nearest = Vec3::new(closest.x, height, closest.y);
            let sides_away = nearest.distance(viewer.position) / side / self.split;
            let is_near = id.level > 0 && sides_away < if is_whole { HYSTERESIS } else { 1.0 };
            let is_needless = is_near && id.level < level && (is_whole || !viewer.sees_land);
            if own.is_none() && !is_needless {
                let toward =
                    (0.5 * (min + max) - centre).normalize_or_zero().dot(viewer.facing.xz());
                let wait = (closest.distance(centre) / side + 0.3) * (1.5 - toward);
                urgent.push((if id.level == level { 0.0 } else { wait }, id));
            }
            let gives_way = is_whole && (is_near || own.is_none());
            if is_near || gives_way {
                pending.extend(id.children().map(|child| (child, visible && gives_way)));
            }
            if visible && own.is_some() && !gives_way && in_view(id) {
                plan.show.push(id);
            }
        }
        urgent.sort_by(|a, b| a.0.total_cmp(&b.0));
        plan.build = urgent.into_iter().map(|(_, id)| id).collect();
        plan
    }
}

/// The bounds of what lies inside a chunk, if that is built all over.
fn covered_by_children(
    id: ChunkId,
    built: &impl Fn(ChunkId) -> Option<ChunkBounds>,
) -> Option<ChunkBounds> {
    let covered = |child| built(child).or_else(|| covered_by_children(child, built));
    let [first, rest @ ..] = (id.level > 0).then(|| id.children())?;
    rest.into_iter().try_fold(covered(first)?, |all, child| Some(all.union(covered(child)?)))
}
