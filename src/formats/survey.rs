//! A world as a home computer of 1987 would have drawn it: 320 × 200 pixels in 32 colours of 12
//! bits, in oblique projection, from the back row to the front, with four triangles to a cell.

use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    WriteError,
    atomic_write::create_atomically,
    rasters::{encode_png, write_png},
};
use crate::{
    planet::{LiquidKind, PlanetConfig, Rgb},
    worldgen::{
        Grid,
        overview::{CELLS, Overview},
    },
};

pub const SIZE: UVec2 = UVec2::new(320, 200);
/// The palette: black, the liquid and the cut sides, then the tones of three kinds of ground.
const LIQUID: u8 = 1;
const SIDES: [u8; 2] = [2, 3];
const STAR: u8 = 4;
const FIRST_TONE: u8 = 5;
const TONES: u8 = 9;
/// Where the north-west corner is drawn, and a cell's step east and south; in pixels.
const CORNER: Vec2 = Vec2::new(84.0, 78.0);
const EAST: Vec2 = Vec2::new(3.5, 0.0);
const SOUTH: Vec2 = Vec2::new(-1.125, 1.6875);
/// From the lowest land to the highest peak, and under the lowest; in pixels.
const RELIEF: f32 = 62.0;
const PLINTH: f32 = 7.0;

/// The survey picture, which can be drawn a few rows at a time.
#[derive(Clone)]
pub struct Survey {
    pub palette: [[u8; 3]; 32],
    /// Indices into the palette.
    pub picture: Grid<u8>,
    /// The height at each cell's corner, from 0 at the lowest land to 1 at the peak.
    shares: Grid<f32>,
    liquid: Grid<bool>,
    /// The shares of the peak at which the second and the third kind of ground begin.
    lines: [f32; 2],
    pub rows_drawn: i32,
}

impl Survey {
    /// Nothing is drawn yet but the stars.
    pub fn new(overview: Overview, planet: &PlanetConfig) -> Self {
        let (Overview { heights, liquid, range: (low, high) }, ground) = (overview, &planet.ground);
        // Land with next to no relief is drawn flat, not stretched.
        let shares = Grid::from_fn(heights.size(), |at| {
            ((heights[at] - low) / (high - low).max(30.0)).clamp(0.0, 1.0)
        });
        let stars = crate::worldgen::RandomStream::new(0, "stars");
        let picture = Grid::from_fn(SIZE, |at| if stars.rolls(at)[0] < 0.002 { STAR } else { 0 });
        let top = if ground.snow { ground.snow_line } else { ground.dry_grass.clamp(0.7, 0.85) };
        Self {
            palette: palette(planet),
            picture,
            shares,
            liquid,
            lines: [0.55 * top, top],
            rows_drawn: 0,
        }
    }

    pub fn finished(mut self) -> Self {
        self.draw_rows(CELLS);
        self
    }

    /// Draws on, until this many rows are drawn.
    pub fn draw_rows(&mut self, rows: i32) {
        while self.rows_drawn < rows.min(CELLS) {
            let row = self.rows_drawn;
            (0..CELLS).for_each(|column| self.draw_cell(IVec2::new(column, row)));
            self.draw_side(IVec2::new(CELLS, row), IVec2::Y, SIDES[0]);
            self.rows_drawn += 1;
            if self.rows_drawn == CELLS {
                (0..CELLS).for_each(|column| {
                    self.draw_side(IVec2::new(column, CELLS), IVec2::X, SIDES[1])
                });
            }
        }
    }

    /// East and south in cells, and up in shares of the peak.
    fn corner(&self, at: IVec2) -> Vec3 {
        at.as_vec2().extend(self.shares[at]).xzy()
    }

    fn draw_cell(&mut self, at: IVec2) {
        let corners =
            [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| self.corner(at + corner));
        let middle = corners.iter().sum::<Vec3>() / 4.0;
        // North, west, east and south, which is back to front.
        for (a, b) in [(0, 1), (3, 0), (1, 2), (2, 3)].map(|(a, b)| (corners[a], corners[b])) {
            let stretch = Vec3::new(1.0, RELIEF / EAST.x, 1.0);
            let normal = ((b - middle) * stretch).cross((a - middle) * stretch).normalize();
            let light = (1.25 * normal.dot(Vec3::new(-0.7, 0.62, 0.35)) - 0.12).clamp(0.0, 0.999);
            let kind =
                self.lines.iter().filter(|&&line| (a.y + b.y + middle.y) / 3.0 > line).count()
                    as u8;
            let tone = FIRST_TONE + kind * TONES + (light * f32::from(TONES)) as u8;
            self.fill([a, b, middle], if self.liquid[at] { LIQUID } else { tone });
        }
    }

    fn draw_side(&mut self, at: IVec2, along: IVec2, color: u8) {
        let [a, b] = [at, at + along].map(|at| self.corner(at));
        let [c, d] = [a, b].map(|top| top.with_y(-PLINTH / RELIEF));
        self.fill([a, b, c], color);
        self.fill([b, c, d], color);
    }

    fn fill(&mut self, triangle: [Vec3; 3], color: u8) {
        let [a, b, c] =
            triangle.map(|at| CORNER + EAST * at.x + SOUTH * at.z - Vec2::Y * RELIEF * at.y);
        for pixel in self.picture.within(a.min(b).min(c).as_ivec2(), a.max(b).max(c).as_ivec2()) {
            let sides = [(a, b), (b, c), (c, a)]
                .map(|(from, to)| (to - from).perp_dot(pixel.as_vec2() + 0.5 - from));
            if sides.iter().all(|&side| side >= -1e-3) || sides.iter().all(|&side| side <= 1e-3) {
                self.picture[pixel] = color;
            }
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), WriteError> {
        write_png(path, SIZE, Some(&self.palette), [&self.picture.cells].into_iter())
    }

    /// Saves it as `stem.png` in `folder`, or under a numbered name if that is taken.
    pub fn keep(&self, folder: &Path, stem: &str) -> Result<PathBuf, WriteError> {
        let mut path = folder.join(format!("{stem}.png"));
        for count in 2_u32.. {
            if create_atomically(&path, |sink| {
                encode_png(sink, SIZE, Some(&self.palette), [&self.picture.cells].into_iter())
            })? {
                break;
            }
            path = folder.join(format!("{stem}-{count}.png"));
        }
        Ok(path)
    }
}

fn palette(PlanetConfig { look, ground, liquid, .. }: &PlanetConfig) -> [[u8; 3]; 32] {
    let of = |color: Rgb| Vec3::from(color.0.map(f32::from)) / 255.0;
    // Dark ground is lifted, or it would have too few of the sixteen levels to show its slopes.
    let lifted = |color: Rgb| of(color) * (0.62 / of(color).max_element().max(0.05)).max(1.0);
    let paints = &look.ground;
    let kinds = match () {
        () if ground.sand > 0.5 => {
            [of(paints.sand) * 0.85, of(paints.sand), of(paints.sand).lerp(Vec3::ONE, 0.3)]
        }
        () if ground.snow => [paints.lush_grass, paints.smooth_rock, paints.snow].map(lifted),
        () if ground.dry_grass == 0.0 => {
            [paints.smooth_rock, paints.cliff, paints.sand].map(lifted)
        }
        () => [paints.lush_grass, paints.dry_grass, paints.smooth_rock].map(lifted),
    };
    let wet = match liquid.kind {
        LiquidKind::Lava => of(look.liquid.shallow).lerp(of(look.liquid.bright), 0.25),
        _ => lifted(look.liquid.deep).lerp(Vec3::new(0.1, 0.3, 0.9), 0.5),
    };
    let cut = lifted(paints.strata);
    let tones = kinds.into_iter().flat_map(|color| {
        (0..TONES).map(move |tone| {
            (color * Vec3::new(0.2, 0.24, 0.4))
                .lerp(color * 1.3, f32::from(tone) / f32::from(TONES - 1))
        })
    });
    let mut colors = [Vec3::ZERO, wet, 0.35 * cut, 0.6 * cut, Vec3::new(0.6, 0.6, 0.75)]
        .into_iter()
        .chain(tones);
    std::array::from_fn(|_| {
        colors
            .next()
            .unwrap_or_default()
            .to_array()
            .map(|level| (level.min(1.0) * 15.0).round() as u8 * 17)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::worldgen::test_recipe;

    fn survey(planet: &str) -> Survey {
        let recipe = test_recipe(planet, 1, 4096, &[]);
        Survey::new(Overview::of_relief(&recipe).unwrap(), &recipe.planet.config)
    }

    #[test]
    fn the_picture_has_twelve_bit_colours_a_flat_sea_snow_and_grows_from_the_back() {
        let count = |survey: &Survey, colors: std::ops::Range<u8>| {
            survey.picture.cells.iter().filter(|color| colors.contains(color)).count()
        };
        let (mut atoll, rime) = (survey("atoll"), survey("rime").finished());
        atoll.draw_rows(8);
        assert!(
            count(&atoll, 1..2) > 2000
                && atoll.picture.cells[320 * 110..]
                    .iter()
                    .all(|&color| color == 0 || color == STAR)
        );
        assert!(count(&atoll.finished(), 1..2) > 8000 && count(&rime, 23..32) > 100);
        assert!(rime.palette.as_flattened().iter().all(|level| level % 17 == 0));
        // No pixel is missed between triangles.
        assert!((100..200).all(|x| (90..180).all(|y| rime.picture[IVec2::new(x, y)] != 0)));
    }

    #[test]
    fn a_second_picture_in_the_same_second_gets_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let names = [(); 2].map(|()| survey("dune").keep(folder.path(), "mountain").unwrap());
        assert_eq!(names, ["mountain.png", "mountain-2.png"].map(|name| folder.path().join(name)));
    }
}
