//! The keys that shape a world and a flight. Those that only colour it are in `look.rs`.

use super::{
    Look,
    schema::{choice, section},
};

section! {
    /// Everything a planet file says.
    PlanetConfig {
        /// Version of the file format.
        format: u32 = 1 => Count(1..=1),
        /// One line for the menu.
        description: String = String::new() => Text,
        /// How the lander flies here.
        flight: Flight = Flight::default() => Table,
        /// The land before erosion.
        relief: Relief = Relief::default() => Table,
        /// Valleys cut by running liquid.
        erosion: Erosion = Erosion::default() => Table,
        /// What flows here.
        liquid: Liquid = Liquid::default() => Table,
        /// Rivers of that liquid.
        rivers: Rivers = Rivers::default() => Table,
        /// Basins sunk into valley floors. Any hollow that a river crosses becomes a lake.
        lakes: Lakes = Lakes::default() => Table,
        /// Surface classes. Heights are shares of the highest peak, each the top of its class;
        /// raw rock lies above them all.
        ground: GroundClasses = GroundClasses::default() => Table,
        /// Caves carved by a sum of 3D sine waves.
        caves: Caves = Caves::default() => Table,
        /// Boulders.
        rocks: Rocks = Rocks::default() => Table,
        /// Forests.
        trees: Trees = Trees::default() => Table,
        /// Landing sites.
        sites: Sites = Sites::default() => Table,
        /// Light, sky and colour. Nothing under `look` changes the world or its hash.
        look: Look = Look::default() => Table,
    }
}

section! {
    /// `[flight]`: gravity, air and wind.
    Flight {
        /// Surface gravity, in Earth gravities.
        gravity: f32 = 0.8 => Number(0.05..=1.5),
        /// Density of the air against Earth's; 0 is a vacuum.
        air: f32 = 1.0 => Number(0.0..=3.0),
        /// Wind speed, in m/s.
        wind: f32 = 3.0 => Number(0.0..=20.0),
        /// Compass bearing that the wind blows toward, in degrees.
        wind_bearing: f32 = 70.0 => Number(0.0..=360.0),
        /// How far gusts stray from that wind, in m/s.
        gusts: f32 = 1.0 => Number(0.0..=20.0),
        /// Speed of the air that rises from the planet's liquid, in m/s.
        updraught: f32 = 0.0 => Number(0.0..=30.0),
    }
}

section! {
    /// `[relief]`: the land before erosion.
    Relief {
        /// Height of a layer of weight 1, in m.
        height: f32 = 400.0 => Number(0.0..=2000.0),
        /// Radius of the smoothing after erosion, in m.
        smoothing: f32 = 0.0 => Number(0.0..=1000.0),
        /// How far hard strata turn slopes into benches and cliffs.
        terraces: f32 = 0.0 => Number(0.0..=1.0),
        /// Height from one bench to the next, in m.
        terrace_height: f32 = 60.0 => Number(5.0..=500.0),
        /// Height of the bumps that are finer than the grid, in m.
        detail: f32 = 1.0 => Number(0.0..=4.0),
        /// The layers that are added up, each a `[[relief.layers]]` table.
        layers: Vec<Layer> = vec![Layer::default()] => Layers,
    }
}

choice! {
    /// The method that shapes a layer of relief.
    LayerKind {
        Fractal = "fractal",
        Ridged = "ridged",
        Calderas = "calderas",
        Island = "island",
        Midpoint = "midpoint",
        Sines = "sines",
    }
}

impl LayerKind {
    /// Whether a layer of this kind reads `key`. Setting one that it ignores is an error.
    pub fn reads(self, key: &str) -> bool {
        match key {
            "waves" => self == Self::Sines,
            "count" => self == Self::Calderas,
            "warp" => !matches!(self, Self::Midpoint | Self::Sines),
            "crests" => matches!(self, Self::Fractal | Self::Midpoint | Self::Sines),
            "octaves" => !matches!(self, Self::Calderas | Self::Midpoint),
            "roughness" => self != Self::Calderas,
            _ => true,
        }
    }
}

section! {
    /// `[[relief.layers]]`: one of the shapes that are summed to make the land.
    Layer {
        /// How the layer is made.
        kind: LayerKind = LayerKind::Fractal => Choice,
        /// What the layer is multiplied by.
        weight: f32 = 1.0 => Number(-2.0..=2.0),
        /// Size of the largest features, in m.
        wavelength: f32 = 2000.0 => Number(32.0..=20000.0),
        /// How many times the feature size is halved.
        octaves: u32 = 6 => Count(1..=10),
        /// Share of its height that a feature keeps at half the size.
        roughness: f32 = 0.5 => Number(0.0..=0.9),
        /// How far the domain warp pushes features sideways, in m.
        warp: f32 = 0.0 => Number(0.0..=2000.0),
        /// How far round swells are folded into sharp crests.
        crests: f32 = 0.0 => Number(0.0..=1.0),
        /// Number of sine waves.
        waves: u32 = 40 => Count(1..=1000),
        /// Calderas in a default-sized world.
        count: u32 = 3 => Count(0..=40),
    }
}

section! {
    /// `[erosion]`: how deeply valleys are cut.
    Erosion {
        /// How deeply streams cut; 0 turns erosion off, slope limit included.
        strength: f32 = 1.0 => Number(0.0..=4.0),
        /// Steepest slope that erosion leaves standing, in degrees.
        max_slope: f32 = 48.0 => Number(10.0..=85.0),
    }
}

choice! {
    /// What fills rivers, lakes and the sea.
    LiquidKind { None = "none", Water = "water", Lava = "lava" }
}

section! {
    /// `[liquid]`: what flows here, and whether there is a sea.
    Liquid {
        /// The liquid in rivers, lakes and the sea.
        kind: LiquidKind = LiquidKind::Water => Choice,
        /// Whether land below height 0 that is joined to the world's edge is sea.
        sea: bool = false => Flag,
    }
}

section! {
    /// `[rivers]`: how many there are, and how they run.
    Rivers {
        /// Rivers in a default-sized world, tributaries included.
        count: u32 = 40 => Count(0..=1000),
        /// Width of a river that drains 1 km², in m. It grows with the root of the catchment.
        width: f32 = 18.0 => Number(1.0..=100.0),
        /// Cap on the width, in m.
        max_width: f32 = 32.0 => Number(3.0..=80.0),
        /// How far rivers wind on level ground.
        meander: f32 = 1.0 => Number(0.0..=2.0),
        /// Reach of the flood plain on each side, in river widths.
        flood_plain: f32 = 3.0 => Number(0.0..=6.0),
        /// Midstream speed on level ground, in m/s.
        speed: f32 = 1.6 => Number(0.1..=6.0),
        /// Share of deep hollows in which lava ends as a pool. Water always flows on.
        pools: f32 = 0.0 => Number(0.0..=1.0),
        /// Height of the tallest fall that a steep reach is gathered into, in m.
        fall_height: f32 = 45.0 => Number(4.0..=100.0),
    }
}

section! {
    /// `[lakes]`: the basins that are sunk into valley floors.
    Lakes {
        /// Basins in a default-sized world.
        count: u32 = 5 => Count(0..=100),
        /// Radius of a basin, in m.
        radius: f32 = 260.0 => Number(20.0..=1000.0),
        /// Depth of a basin, in m.
        depth: f32 = 30.0 => Number(1.0..=150.0),
    }
}

section! {
    /// `[ground]`: the heights and slopes at which each tile begins.
    GroundClasses {
        /// Depth at which shallow water becomes deep water, in m.
        deep_water: f32 = 4.0 => Number(0.0..=100.0),
        /// Top of the sand.
        sand: f32 = 0.0 => Number(0.0..=1.0),
        /// Top of the lush grass.
        lush_grass: f32 = 0.6 => Number(0.0..=1.0),
        /// Top of the dry grass.
        dry_grass: f32 = 0.8 => Number(0.0..=1.0),
        /// Top of the smooth rock.
        smooth_rock: f32 = 0.9 => Number(0.0..=1.0),
        /// Whether snow lies above the snow line.
        snow: bool = false => Flag,
        /// Height of the snow line.
        snow_line: f32 = 0.75 => Number(0.0..=1.0),
        /// Slope beyond which ground is bare cliff, in degrees.
        cliff_slope: f32 = 50.0 => Number(10.0..=89.0),
        /// Share of gentle ground under drifts of sand or ash.
        drifts: f32 = 0.0 => Number(0.0..=1.0),
    }
}

section! {
    /// `[caves]`: how much rock is hollow, and in what shapes.
    Caves {
        /// How much of the rock is hollow; 0 means no caves.
        amount: f32 = 0.0 => Number(0.0..=1.0),
        /// Number of sine waves.
        waves: u32 = 24 => Count(4..=100),
        /// Length of the longest wave, in m. Chambers are about a third of it across.
        wavelength: f32 = 130.0 => Number(40.0..=400.0),
        /// How far below the surface caves reach, in m.
        depth: f32 = 56.0 => Number(24.0..=100.0),
        /// How thickly pillars, stalactites and stalagmites stand.
        pillars: f32 = 0.5 => Number(0.0..=1.0),
        /// How thickly glowing crystals grow.
        crystals: f32 = 0.5 => Number(0.0..=1.0),
    }
}

section! {
    /// `[rocks]`: how many boulders there are, and how large.
    Rocks {
        /// How thickly boulders lie.
        density: f32 = 0.15 => Number(0.0..=1.0),
        /// Radius of the largest boulder, in m.
        radius: f32 = 3.5 => Number(1.5..=6.0),
    }
}

section! {
    /// `[trees]`: where forests grow, and of which shapes.
    Trees {
        /// Share of suitable ground under forest.
        cover: f32 = 0.5 => Number(0.0..=1.0),
        /// Tree line, as a share of the highest peak.
        line: f32 = 0.8 => Number(0.0..=1.0),
        /// Height of a typical tree, in m.
        height: f32 = 11.0 => Number(5.0..=18.0),
        /// Weight of round-crowned trees in the mix.
        broadleaf: f32 = 1.0 => Number(0.0..=10.0),
        /// Weight of tall, flat-crowned trees.
        umbrella: f32 = 0.0 => Number(0.0..=10.0),
        /// Weight of palms.
        palm: f32 = 0.0 => Number(0.0..=10.0),
        /// Weight of conifers.
        conifer: f32 = 0.0 => Number(0.0..=10.0),
        /// How common the giants are that stand over the rest.
        giants: f32 = 0.5 => Number(0.0..=1.0),
    }
}

choice! {
    /// The way in which a planet builds.
    BuildingStyle {
        Stilts = "stilts",
        Foundry = "foundry",
        Coral = "coral",
        Lodge = "lodge",
        Domes = "domes",
    }
}

section! {
    /// `[sites]`: how many places there are to land, and what is built at them.
    Sites {
        /// Sites in a default-sized world. Every world has at least a camp, a temple and a lair.
        count: u32 = 3 => Count(3..=12),
        /// How they are built: canvas on stilts, steel and basalt, white stone and thatch, logs
        /// under steep roofs, or sealed domes.
        style: BuildingStyle = BuildingStyle::Stilts => Choice,
    }
}
