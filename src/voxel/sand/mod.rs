//! Loose ground: sand, ash and snow that slide and fall.
//!
//! A grain is a slab of an eighth of a voxel. Grains lie stacked on the floors of each column, and
//! a stack is one number, so a step costs the same however deep the sand is. Columns are read from
//! the world a patch at a time, when something first comes near. Only those that moved in the last
//! step, or that lie beside one that did, are looked at; settled ground costs nothing.
//!
//! The invariant: a step changes no count of grains, and puts none inside rock or another grain.

mod digging;
mod edits;
mod falling;
mod fracture;
mod mesh;
pub mod pile;
mod report;
pub mod rule;
mod sliding;
#[cfg(test)]
mod tests;
mod thread;

use std::{collections::HashMap, sync::Arc};

use glam::{IVec2, UVec2};

use crate::worldgen::{Grid, World, columns::Area, span};
pub use edits::{GroundEdits, LooseGroundMode};
use falling::Clump;
pub use mesh::LooseMesh;
use pile::Pile;
pub use report::{GrainCluster, SandReport};
pub use thread::SandThread;

/// Grains to a voxel.
pub const GRAINS: i32 = 8;
/// The simulated time of one step.
pub const STEP_SECONDS: f32 = 1.0 / 16.0;
/// Columns along a patch's side.
const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;

/// A column's place in the flat arrays: its patch's number, then its row and column there.
type Cell = usize;

/// A square of columns that is loaded as one.
struct Patch {
    /// Its place in the world, counted in patches.
    at: IVec2,
    /// The first cells of the 3 × 3 patches round it, once they are all loaded.
    around: Option<[Cell; 9]>,
    /// Whether it has changed since the last report.
    is_unreported: bool,
}

/// The simulation of all the loose ground on one world.
pub struct Sand {
    /// Gives the piles of an area as they were generated.
    land: Box<dyn Fn(Area) -> Grid<Pile> + Send + Sync>,
    /// The acceleration of falling grains, in m/s².
    gravity: f32,
    numbers: HashMap<IVec2, usize>,
    patches: Vec<Patch>,
    piles: Vec<Pile>,
    /// [`Pile::lowest`] and the first bed's surface, kept apart since most looks need no more.
    lowest: Vec<i32>,
    highest: Vec<i32>,
    alerts: Vec<rule::Alert>,
    /// The cells whose alert is not `Asleep`.
    awake: Vec<Cell>,
    clumps: Vec<Clump>,
    fractures: Vec<fracture::Fracture>,
    steps: u32,
    /// The changed ground as of the last report.
    edits: GroundEdits,
    /// Grains that slid or fell in the last step.
    pub moving: u64,
}

impl Sand {
    pub fn new(gravity: f32, land: impl Fn(Area) -> Grid<Pile> + Send + Sync + 'static) -> Self {
        Self {
            land: Box::new(land),
            gravity,
            numbers: HashMap::new(),
            patches: Vec::new(),
            piles: Vec::new(),
            lowest: Vec::new(),
            highest: Vec::new(),
            alerts: Vec::new(),
            awake: Vec::new(),
            clumps: Vec::new(),
            fractures: Vec::new(),
            steps: 0,
            edits: GroundEdits::default(),
            moving: 0,
        }
    }

    pub fn on(world: Arc<World>) -> Self {
        Self::new(world.planet().flight.gravity * 9.81, move |area| pile::generated(&world, area))
    }

    pub fn step(&mut self) {
        self.spread_fractures();
        self.moving = self.slide() + self.fall();
        self.steps += 1;
    }

    /// Puts the ground back as it was in an earlier report, and at rest.
    pub fn revert_to(&mut self, earlier: &GroundEdits) {
        earlier.areas().for_each(|area| _ = self.cell(area.min));
        for (number, patch) in self.patches.iter_mut().enumerate() {
            let has_changed = patch.is_unreported || self.edits.patch(patch.at).is_some();
            let piles = match earlier.patch(patch.at) {
                Some(piles) => piles.to_vec(),
                None if has_changed => (self.land)(area_of(patch.at)).cells,
                None => continue,
            };
            for (cell, pile) in (number * CELLS..).zip(piles) {
                (self.lowest[cell], self.highest[cell]) = (pile.lowest(), pile.beds[0].surface);
                self.piles[cell] = pile;
            }
            patch.is_unreported = true;
        }
        self.alerts.fill(rule::Alert::Asleep);
        (self.awake, self.clumps, self.fractures) = Default::default();
    }

    fn is_at_rest(&self) -> bool {
        self.awake.is_empty() && self.clumps.is_empty() && self.fractures.is_empty()
    }

    fn column_of(&self, cell: Cell) -> IVec2 {
        let within = (cell % CELLS) as i32;
        self.patches[cell / CELLS].at * SIDE + IVec2::new(within % SIDE, within / SIDE)
    }

    fn cell(&mut self, column: IVec2) -> Cell {
        self.load(column.div_euclid(IVec2::splat(SIDE))) + within_patch(column)
    }

    /// Returns the patch's first cell.
    fn load(&mut self, at: IVec2) -> Cell {
        let number = self.numbers.entry(at).or_insert_with(|| {
            let piles = (self.land)(area_of(at)).cells;
            self.lowest.extend(piles.iter().map(Pile::lowest));
            self.highest.extend(piles.iter().map(|pile| pile.beds[0].surface));
            self.alerts.extend([rule::Alert::Asleep; CELLS]);
            self.piles.extend(piles);
            self.patches.push(Patch { at, around: None, is_unreported: false });
            self.patches.len() - 1
        });
        *number * CELLS
    }

    /// The eight cells round `cell`, in the order of [`rule::WAYS`].
    #[inline]
    fn neighbours(&mut self, cell: Cell) -> [Cell; 8] {
        let (x, z) = ((cell % SIDE as usize) as i32, (cell % CELLS / SIDE as usize) as i32);
        if (1..SIDE - 1).contains(&x) && (1..SIDE - 1).contains(&z) {
            return rule::WAYS.map(|way| cell.wrapping_add_signed((way.y * SIDE + way.x) as isize));
        }
        let around =
            self.patches[cell / CELLS].around.unwrap_or_else(|| self.load_around(cell / CELLS));
        rule::WAYS.map(|way| {
            let at = IVec2::new(x, z) + way + SIDE;
            around[(at.y / SIDE * 3 + at.x / SIDE) as usize] + within_patch(at)
        })
    }

    #[cold]
    fn load_around(&mut self, patch: usize) -> [Cell; 9] {
        let at = self.patches[patch].at;
        let mut around = [0; 9];
        for (first, at) in around.iter_mut().zip(span(at - 1, at + 1)) {
            *first = self.load(at);
        }
        *self.patches[patch].around.insert(around)
    }

    #[inline]
    fn alert(&mut self, cell: Cell, alert: rule::Alert) {
        if self.alerts[cell] == rule::Alert::Asleep {
            self.awake.push(cell);
        }
        self.alerts[cell] = self.alerts[cell].max(alert);
    }

    /// Every change to a pile goes through here. It sets the pile running.
    #[inline]
    fn change<T>(&mut self, cell: Cell, change: impl FnOnce(&mut Pile) -> T) -> T {
        let (pile, patch) = (&mut self.piles[cell], &mut self.patches[cell / CELLS]);
        let result = change(pile);
        (pile.is_changed, patch.is_unreported) = (true, true);
        (self.lowest[cell], self.highest[cell]) = (pile.lowest(), pile.beds[0].surface);
        self.alert(cell, rule::Alert::Running);
        result
    }

    /// After a pile has sunk, those beside it may be too steep to hold.
    #[inline]
    fn undercut(&mut self, cell: Cell) {
        for other in self.neighbours(cell) {
            if self.highest[other] - self.lowest[cell] > rule::STARTING[0] {
                self.alert(other, rule::Alert::Watching);
            }
        }
    }
}

fn area_of(patch: IVec2) -> Area {
    Area::new(patch * SIDE, UVec2::splat(SIDE as u32))
}

#[inline]
fn within_patch(column: IVec2) -> usize {
    ((column.y & (SIDE - 1)) * SIDE + (column.x & (SIDE - 1))) as usize
}

/// The grain that holds a height given in m.
fn level_of(metres: f32) -> i32 {
    (metres * GRAINS as f32).floor() as i32
}
