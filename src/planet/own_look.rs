//! The keys under `[look]` that name a planet's own shaders, and place its painted flow map.

use glam::Vec2;

use super::schema::section;

section! {
    /// `[look.shaders]`: files in `shaders/` that draw this planet in place of the usual ones.
    ShaderNames {
        /// Draws its water or lava; empty for `water.wgsl` or `lava.wgsl`.
        liquid: String = String::new() => Text,
        /// Draws its voxels; empty for `terrain.wgsl`.
        terrain: String = String::new() => Text,
        /// Draws its sky; empty for `sky.wgsl`.
        sky: String = String::new() => Text,
    }
}

section! {
    /// `[look.flow_map]`: where the painted flow map lies, and the world that it was painted for.
    FlowPlacement {
        /// Its west edge, in m from the world's.
        x: f32 = 0.0 => Number(-70_000.0..=70_000.0),
        /// Its north edge, in m from the world's.
        y: f32 = 0.0 => Number(-70_000.0..=70_000.0),
        /// Its width, in m; 0 for no painted flow.
        width: f32 = 0.0 => Number(0.0..=70_000.0),
        /// Its length from north to south, in m.
        height: f32 = 0.0 => Number(0.0..=70_000.0),
        /// The current that full red or green stands for, in m/s.
        speed: f32 = 6.0 => Number(0.1..=20.0),
        /// The world's seed, in quotes since a seed can be too large for TOML.
        seed: String = String::new() => Text,
        /// The world's width, in m.
        world_width: u32 = 0 => Count(0..=1_000_000),
        /// The world's length from north to south, in m.
        world_height: u32 = 0 => Count(0..=1_000_000),
    }
}

impl FlowPlacement {
    /// A square round `centre`, in the world of this seed and size.
    pub fn around(
        centre: Vec2,
        side: f32,
        seed: u64,
        [world_width, world_height]: [u32; 2],
    ) -> Self {
        let [x, y] = (centre - side / 2.0).round().to_array();
        let seed = seed.to_string();
        Self { x, y, width: side, height: side, seed, world_width, world_height, ..Self::default() }
    }

    pub fn is_set(&self) -> bool {
        self.size().min_element() > 0.0
    }

    pub fn corner(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    pub fn is_for(&self, seed: u64, size: [u32; 2]) -> bool {
        self.is_set()
            && self.seed.trim().parse() == Ok(seed)
            && [self.world_width, self.world_height] == size
    }
}
