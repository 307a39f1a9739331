//! The stages of generation, from top to bottom.

use std::{
    mem::take,
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    thread,
};

use super::{
    Drainage, GenerateError, Grid, Land, Progress, RandomStream, Recipe, Stage, Timeline, World,
    columns::{ColumnCache, ColumnStreams},
    stages::{
        basins,
        caves::CaveField,
        cover, currents, erosion, lakes, relief,
        rivers::{self, Reaches},
        sea, sites, smoothing, valleys,
    },
    structures::{StructureInputs, Structures},
    timeline,
};

/// The grids that a finished world has no need of, as far as generation got.
#[derive(Default)]
pub struct IntermediateGrids {
    /// The input of the stage `drainage`.
    pub height: Grid<f32>,
    pub drainage: Option<Drainage>,
}

impl Recipe {
    /// Generates the world on rayon's current thread pool.
    pub fn generate(&self) -> Result<World, GenerateError> {
        run(self, &Progress::default(), &mut IntermediateGrids::default())
    }
}

/// A pool of `threads`, or by default of all cores but one where there are more than two. They
/// record to `timeline`.
pub fn thread_pool(
    threads: Option<usize>,
    timeline: &Timeline,
) -> Result<rayon::ThreadPool, GenerateError> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(if cores > 2 { cores - 1 } else { cores }))
        .spawn_handler(|worker| {
            let (timeline, name) = (timeline.clone(), format!("worldgen {}", worker.index()));
            thread::Builder::new()
                .name(name)
                .spawn(move || timeline.record(|| worker.run()))
                .map(drop)
        })
        .build()
        .map_err(|error| GenerateError::Threads(error.to_string()))
}

pub fn run(
    recipe: &Recipe,
    progress: &Progress,
    grids: &mut IntermediateGrids,
) -> Result<World, GenerateError> {
    catch_unwind(AssertUnwindSafe(|| run_stages(recipe, progress, grids))).unwrap_or_else(|panic| {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(GenerateError::Failed(text.unwrap_or("a stage panicked").into()))
    })
}

fn run_stages(
    recipe: &Recipe,
    progress: &Progress,
    grids: &mut IntermediateGrids,
) -> Result<World, GenerateError> {
    let (planet, layout, has_sea) = (&recipe.shaping(), &recipe.layout()?, recipe.has_sea());
    let whole = timeline::open("generate").entered();
    whole.record("cells", u64::from(layout.grid.element_product()));
    let stream = |name: &str| RandomStream::new(recipe.seed, name);
    let height = &mut grids.height;

    *height = progress.run(Stage::Relief, layout, || match &recipe.land {
        Land::Generated { .. } => relief::raise(&planet.relief, layout, stream("relief")),
        Land::Imported(land) => {
            Grid::par_from_fn(layout.grid, |at| land.heights[at] * land.scale(planet))
        }
    })?;
    *height = progress.run(Stage::Erosion, layout, || {
        let (erosion, stream) = (&planet.erosion, stream("erosion"));
        let inputs = erosion::ErosionInputs { erosion, has_sea, stream, progress };
        erosion::erode(take(height), layout.cell, &inputs)
    })?;
    *height = progress.run(Stage::Smoothing, layout, || {
        smoothing::finish(take(height), &planet.relief, layout, stream("terraces"))
    })?;
    *height = progress.run(Stage::Basins, layout, || {
        basins::sink(take(height), planet, layout, stream("basins"))
    })?;
    let (sea, drainage) = progress.run(Stage::Drainage, layout, || {
        let sea = if has_sea { sea::cells(height) } else { Vec::new() };
        let drainage = Drainage::new(height, &sea);
        (sea, drainage)
    })?;
    let drainage = grids.drainage.insert(drainage);

    let land = rivers::DrainedLand { planet, layout, height, drainage, has_sea };
    let mut rivers =
        progress.run(Stage::Rivers, layout, || rivers::trace(land, stream("rivers")))?;
    let standing = progress.run(Stage::Lakes, layout, || lakes::fill(land, &rivers, &sea))?;
    let terrain = progress.run(Stage::Valleys, layout, || {
        valleys::shape(land, &mut rivers, &standing.shore, stream("falls"))
    })?;
    let (currents, reaches) = progress.run(Stage::Flow, layout, || {
        (currents::steer(&standing, layout, planet.rivers.speed), Reaches::new(&rivers, layout))
    })?;

    let (caves, site_count) = (CaveField::new(planet, stream("caves")), recipe.site_count()?);
    let sites = progress.run(Stage::Sites, layout, || {
        let (caves, stream) = (caves.as_ref(), stream("sites"));
        let search = sites::SiteSearch { layout, terrain: &terrain, caves, stream };
        sites::choose(&search, site_count)
    })?;
    let structures = progress.run(Stage::Structures, layout, || {
        let seed = recipe.seed;
        Structures::new(&StructureInputs { planet, layout, terrain: &terrain, sites: &sites, seed })
    })?;
    let paths = structures.paths();
    let inputs = cover::CoverInputs { planet, layout, terrain: &terrain, sites: &sites, paths };
    let rocks = progress.run(Stage::Rocks, layout, || cover::rocks(&inputs, stream("rocks")))?;
    let forest = progress.run(Stage::Trees, layout, || {
        rivers::clear_falls(cover::forest(&inputs, stream("forest")), &rivers, layout)
    })?;

    Ok(World {
        recipe: recipe.clone(),
        layout: *layout,
        streams: ColumnStreams::new(recipe.seed),
        terrain,
        rivers,
        reaches,
        standing,
        currents,
        caves,
        sites,
        structures,
        rocks,
        forest,
        column_cache: ColumnCache::default(),
    })
}
