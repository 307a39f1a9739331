//! What the profiler shows of each stage's output: its size, and a sketch of it.

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::{
    drainage::Drainage,
    lakes::StandingLiquid,
    rivers::{Reaches, River},
    sites::Site,
    valleys::Terrain,
};
use crate::worldgen::{
    Grid, GridLayout,
    profiling::sketch::{Sketch, StageOutput, plot, sample, size, stride},
    structures::Structures,
};

fn bytes<T>(grid: &Grid<T>) -> usize {
    size_of_val(&grid.cells[..])
}

impl StageOutput for Grid<f32> {
    fn bytes(&self) -> usize {
        bytes(self)
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        let width = layout.cell * stride(layout) as f32;
        Sketch::Heights(sample(self, layout, |height| height / width))
    }
}

/// A density map.
impl StageOutput for Grid<u8> {
    fn bytes(&self) -> usize {
        bytes(self)
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        Sketch::Marks(sample(self, layout, |density| f32::from(density) / 255.0))
    }
}

impl StageOutput for (Vec<IVec2>, Drainage) {
    fn bytes(&self) -> usize {
        let (sea, Drainage { filled, direction, accumulation }) = self;
        size_of_val(&sea[..]) + bytes(filled) + bytes(direction) + bytes(accumulation)
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        // A stream is one cell wide, so each sample takes the largest of its cells.
        let (stride, catchments) = (stride(layout) as i32, &self.1.accumulation);
        Sketch::Marks(Grid::par_from_fn(size(layout), |at| {
            let cells = catchments.within(at * stride, (at + 1) * stride - 1);
            let largest = cells.map(|cell| catchments[cell]).max().unwrap_or(1);
            (largest.ilog2() as f32 / 8.0 - 0.75).clamp(0.0, 1.0)
        }))
    }
}

impl StageOutput for Vec<River> {
    fn bytes(&self) -> usize {
        self.iter().map(|river| size_of_val(&river.points[..])).sum()
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        plot(layout, 0, self.iter().flat_map(|river| &river.points).map(|point| point.at))
    }
}

impl StageOutput for StandingLiquid {
    fn bytes(&self) -> usize {
        let lakes: usize = self.lakes.iter().map(|lake| size_of_val(&lake.cells[..])).sum();
        lakes + bytes(&self.shore.distance) + bytes(&self.shore.level)
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        Sketch::Marks(sample(&self.shore.distance, layout, |away| f32::from(away < 0.0)))
    }
}

impl StageOutput for Terrain {
    fn bytes(&self) -> usize {
        bytes(&self.height)
            + bytes(&self.slope)
            + bytes(&self.shore.distance)
            + bytes(&self.shore.level)
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        self.height.sketch(layout)
    }
}

impl StageOutput for (Grid<Vec2>, Reaches) {
    fn bytes(&self) -> usize {
        bytes(&self.0) + self.1.bytes()
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        Sketch::Marks(sample(&self.0, layout, |current| current.length().sqrt().min(1.0)))
    }
}

impl StageOutput for Vec<Site> {
    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        plot(layout, 2, self.iter().map(Site::centre))
    }
}

impl StageOutput for Structures {
    fn bytes(&self) -> usize {
        self.size_in_bytes()
    }

    fn sketch(&self, layout: &GridLayout) -> Sketch {
        let points = self.paths().iter().flatten().flat_map(|path| &path.points);
        plot(layout, 0, points.map(|point| point.xz()))
    }
}
