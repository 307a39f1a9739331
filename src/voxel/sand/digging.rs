//! What disturbs the ground: a touch, an engine's blast, a bolt, a crash, and the workbench's brush.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    Cell, Clump, GRAINS, Sand, level_of,
    pile::{Bed, Pile},
    rule::Alert,
};
use crate::worldgen::{RandomStream, columns::Tile, floor, span};

/// The engine scours within the first radius and heaps between the others, in m. The pads stand
/// between the two.
const SCOUR_RADIUS: f32 = 2.6;
const HEAP_RADII: [f32; 2] = [5.5, 8.0];
/// The engine digs at most this many grains, which is too shallow for the sides to slump.
const DEEPEST_SCOUR: i32 = 5;
/// A bolt throws up to this many grains, and loosens the ground this many metres round it.
const CHIPPED_GRAINS: i32 = 2;
const CHIP_SHOCK: f32 = 1.5;
/// A column holds at most this many voxels from its top to its lowest cave.
const TALLEST: i32 = 120;
/// The most that one column can be heaped above the fresh ground, in voxels.
const HIGHEST_HEAP: i32 = 100;

impl Sand {
    /// The columns under a ball, each with half the ball's height there.
    fn under_ball(&mut self, centre: Vec3, radius: f32) -> Vec<(Cell, f32)> {
        let columns = span(floor(centre.xz() - radius), floor(centre.xz() + radius));
        let spare = |column: IVec2| {
            radius * radius - (column.as_vec2() + 0.5).distance_squared(centre.xz())
        };
        let cells: Vec<_> = columns
            .filter(|&column| spare(column) > 0.0)
            .map(|column| (self.cell(column), spare(column).sqrt()))
            .collect();
        cells.into_iter().filter(|&(cell, _)| !self.piles[cell].is_fixed).collect()
    }

    /// Sets loose ground running, if it is steep enough to.
    pub fn disturb(&mut self, centre: Vec3, radius: f32) {
        for (cell, _) in self.under_ball(centre, radius) {
            self.alert(cell, Alert::Running);
        }
    }

    /// Drops grains from `point`, or onto the ground if that is higher. Returns whether they fit.
    pub fn pour(&mut self, point: Vec3, grains: i32, kind: Tile) -> bool {
        let (cell, height) = (self.cell(floor(point.xz())), level_of(point.y));
        let pile = &self.piles[cell];
        let (index, top) = (pile.bed_near(height), pile.original + HIGHEST_HEAP * GRAINS);
        let bed = pile.beds[index];
        let fits = !pile.is_fixed && bed.settled_surface() + grains <= bed.ceiling.min(top);
        if fits {
            self.change(cell, |pile| {
                pile.beds[index].mix(kind);
                pile.beds[index].incoming += grains;
            });
            self.clumps.push(Clump::new(
                cell,
                height.clamp(bed.surface, bed.ceiling - grains),
                grains,
                kind,
            ));
        }
        fits
    }

    /// One step of an engine's blast on the ground at `centre`, which moves up to `tries` grains.
    pub fn scour(&mut self, centre: Vec3, tries: u32) {
        let random = RandomStream::new(self.steps.into(), "scour");
        for attempt in 0..tries {
            let [turn, near, far, _] = random.rolls(IVec2::new(attempt as i32, 0));
            let out = Vec2::from_angle(turn * std::f32::consts::TAU).extend(0.0).xzy();
            let cell = self.cell(floor((centre + out * SCOUR_RADIUS * near.sqrt()).xz()));
            let pile = &self.piles[cell];
            let index = pile.bed_near(level_of(centre.y));
            let bed = pile.beds[index];
            let is_open = !pile.is_fixed
                && bed.surface >= pile.liquid
                && (index > 0 || bed.surface > pile.original - DEEPEST_SCOUR);
            let ring =
                centre + out * (HEAP_RADII[0] + far * (HEAP_RADII[1] - HEAP_RADII[0])) + Vec3::Y;
            if is_open && bed.grains() > 0 && self.pour(ring, 1, bed.kind) {
                self.change(cell, |pile| pile.beds[index].surface -= 1);
                self.undercut(cell);
            }
        }
    }

    /// A bolt's hit at `point`, which throws a few loose grains to `landing`. Rock is not harmed.
    pub fn chip(&mut self, point: Vec3, landing: Vec3) {
        let cell = self.cell(floor(point.xz()));
        let pile = &self.piles[cell];
        let index = pile.bed_near(level_of(point.y));
        let (bed, is_fixed) = (pile.beds[index], pile.is_fixed);
        let grains = bed.grains().min(CHIPPED_GRAINS);
        if !is_fixed && grains > 0 && self.pour(landing, grains, bed.kind) {
            self.change(cell, |pile| pile.beds[index].surface -= grains);
            self.undercut(cell);
            self.disturb(point, CHIP_SHOCK);
        }
    }

    /// Blasts a ball of rock away, and throws the loose ground that was there round its rim.
    pub fn crater(&mut self, centre: Vec3, radius: f32) {
        let random = RandomStream::new(self.steps.into(), "crater");
        for (home, height, grains, kind) in self.excavate(centre, radius) {
            let column = self.column_of(home);
            let out = (column.as_vec2() + 0.5 - centre.xz()).normalize_or(Vec2::X);
            for grain in 0..grains {
                let [turn, far, high, _] = random.branch(grain as u64).rolls(column);
                let aside = out.rotate(Vec2::from_angle(turn - 0.5)) * radius * (1.0 + far * far);
                if !self.pour(centre + aside.extend(radius * high).xzy(), 1, kind) {
                    self.drop_in(home, height, 1, kind);
                }
            }
        }
        self.set_off(centre, radius);
    }

    /// Takes a ball of ground away, and returns how many grains went with it.
    pub fn dig(&mut self, centre: Vec3, radius: f32) -> i64 {
        self.excavate(centre, radius).iter().map(|&(_, _, grains, _)| i64::from(grains)).sum()
    }

    /// Returns what was taken: from which cell, at what height, how many grains and of what kind.
    fn excavate(&mut self, centre: Vec3, radius: f32) -> Vec<(Cell, i32, i32, Tile)> {
        let mut taken = Vec::new();
        for (cell, half) in self.under_ball(centre, radius) {
            let pile = &self.piles[cell];
            let [from, to] = [-half, half].map(|end| (centre.y + end).round() as i32 * GRAINS);
            let from = from.max(pile.dig_limit).max(pile.original - TALLEST * GRAINS);
            let is_air = |bed: &Bed| bed.surface <= from && to <= bed.ceiling;
            if from >= to || pile.beds.iter().any(is_air) {
                continue;
            }
            for stack in self.change(cell, |pile| open_up(pile, from, to)) {
                let inside = (stack.surface.min(to) - stack.floor.max(from)).max(0);
                let (above, start) = (stack.surface - stack.floor.max(to), stack.floor.max(to));
                taken.extend((inside > 0).then_some((cell, from, inside, stack.kind)));
                if above > 0 {
                    self.drop_in(cell, start, above, stack.kind);
                }
            }
            self.undercut(cell);
        }
        taken
    }

    /// For grains whose room is certain, since they came from there.
    fn drop_in(&mut self, cell: Cell, height: i32, grains: i32, kind: Tile) {
        self.change(cell, |pile| {
            let index = pile.bed_near(height);
            pile.beds[index].mix(kind);
            pile.beds[index].incoming += grains;
        });
        self.clumps.push(Clump::new(cell, height, grains, kind));
    }

    /// Puts rock in the free part of a ball.
    pub fn build(&mut self, centre: Vec3, radius: f32) {
        for (cell, half) in self.under_ball(centre, radius) {
            let [from, to] = [-half, half].map(|end| (centre.y + end).round() as i32 * GRAINS);
            let pile = &self.piles[cell];
            let index = pile.bed_near(to - 1);
            let (bed, is_wet) = (pile.beds[index], pile.liquid != i32::MIN);
            // Rock in liquid stands on its bed, since the liquid could not be drawn under it.
            let ground = bed.surface + (-bed.surface).rem_euclid(GRAINS);
            let (from, to) = (if is_wet { ground } else { from.max(ground) }, to.min(bed.ceiling));
            let is_in_reach = to <= pile.beds[pile.beds.len() - 1].floor + TALLEST * GRAINS;
            if from < to && bed.incoming == 0 && is_in_reach {
                self.change(cell, |pile| {
                    let parts = [Bed::bare(to, bed.ceiling), Bed { ceiling: from, ..bed }];
                    pile.beds.remove(index);
                    pile.beds.insert_many(
                        index,
                        parts.into_iter().filter(|part| part.floor < part.ceiling),
                    );
                });
            }
        }
    }
}

/// Joins the beds that `from..to` touches into one that keeps only the grains below `from`, and
/// returns them as they were.
fn open_up(pile: &mut Pile, from: i32, to: i32) -> Vec<Bed> {
    let (joined, others): (Vec<Bed>, Vec<Bed>) =
        pile.beds.iter().partition(|bed| bed.floor <= to && from <= bed.ceiling);
    let mut opened = match joined.last() {
        Some(&lowest) if lowest.floor < from => Bed { surface: lowest.surface.min(from), ..lowest },
        _ => Bed::bare(from, to),
    };
    opened.ceiling = joined.first().map_or(to, |highest| highest.ceiling.max(to));
    opened.incoming = joined.iter().map(|bed| bed.incoming).sum();
    pile.beds = others.into_iter().chain([opened]).collect();
    pile.beds.sort_by_key(|bed| -bed.floor);
    joined
}
