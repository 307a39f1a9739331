//! The keys under `[look]`: they reach the shaders and particles, and never the generator.
//!
//! A key that is added here is in the file format, has a control in the shader lab, and can be read
//! by any shader as `scene.look.table.key`.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{
    BuildingColors, FlowPlacement, Life, Props, ShaderNames, UserValue,
    schema::{Rgb, choice, section},
};

section! {
    /// `[look]`: all that changes the picture and nothing else.
    Look {
        /// Brightness of the whole picture.
        exposure: f32 = 1.0 => Number(0.1..=8.0),
        /// The sun.
        sun: Sun = Sun::default() => Table,
        /// Shade, shadows and glow.
        light: Light = Light::default() => Table,
        /// The sky and the air.
        sky: SkyLook = SkyLook::default() => Table,
        /// Colours of the voxels.
        ground: Palette = Palette::default() => Table,
        /// Colours of what is built at the sites.
        buildings: BuildingColors = BuildingColors::default() => Table,
        /// The small things that grow or lie on the ground.
        props: Props = Props::default() => Table,
        /// The surface of water or lava. Fire jets and sparks take lava's colours. With
        /// `liquid.kind = "lava"` the first five defaults are `"#ff2c04"`, `"#241010"`, `"#ffb018"`,
        /// 4 and 3.2.
        liquid: LiquidLook = LiquidLook::default() => Table,
        /// What only water has.
        water: Water = Water::default() => Table,
        /// What only lava has.
        lava: Lava = Lava::default() => Table,
        /// What the craft throws out.
        exhaust: Exhaust = Exhaust::default() => Table,
        /// Particles in the air.
        weather: Weather = Weather::default() => Table,
        /// What lives or moves near the camera.
        life: Life = Life::default() => Table,
        /// The planet's [own shaders](shaders.md#a-planets-own-shaders), by file name.
        shaders: ShaderNames = ShaderNames::default() => Table,
        /// The [painted flow map](workbench.md#painting-the-flow), which is the file `NAME.flow.png`
        /// beside the planet's. The brush sets these keys.
        flow_map: FlowPlacement = FlowPlacement::default() => Table,
        /// The values of the [parameters that shaders declare](shaders.md#parameters), by name.
        user: BTreeMap<String, UserValue> = BTreeMap::new() => Free,
    }
}

section! {
    /// `[look.sun]`: the sun's place and light.
    Sun {
        /// Height above the horizon, in degrees. Below 0 it is dusk, and below -12 night.
        elevation: f32 = 22.0 => Number(-90.0..=89.0),
        /// Compass bearing, in degrees.
        bearing: f32 = 110.0 => Number(0.0..=360.0),
        /// Colour of its light.
        color: Rgb = Rgb::hex(0xffdcaa) => Color,
        /// Radius of its disc, in degrees.
        radius: f32 = 1.15 => Number(0.1..=10.0),
        /// Brightness of the air round it.
        halo: f32 = 1.0 => Number(0.0..=4.0),
        /// Strength of its light.
        strength: f32 = 3.0 => Number(0.0..=10.0),
    }
}

impl Sun {
    /// The unit vector toward the sun.
    pub fn direction(&self) -> Vec3 {
        let (up, level) = self.elevation.to_radians().sin_cos();
        // Even straight down, it has a bearing.
        let level = level.max(1e-3);
        let (east, north) = self.bearing.to_radians().sin_cos();
        Vec3::new(east * level, up, -north * level)
    }
}

section! {
    /// `[look.sky]`: the sky and the air.
    SkyLook {
        /// Colour straight up.
        zenith: Rgb = Rgb::hex(0x3a78d0) => Color,
        /// Colour at the horizon, which distant land fades into.
        horizon: Rgb = Rgb::hex(0xbcd6e6) => Color,
        /// Colour of the light in the shade.
        ambient: Rgb = Rgb::hex(0x8fb0dc) => Color,
        /// Thickness of the haze, per km at the lowest ground.
        haze: f32 = 0.12 => Number(0.0..=2.0),
        /// Share of the sky under cloud.
        clouds: f32 = 0.4 => Number(0.0..=1.0),
        /// Size of the clouds.
        cloud_size: f32 = 1.0 => Number(0.25..=4.0),
        /// Colour of sunlit cloud.
        cloud_color: Rgb = Rgb::hex(0xfff4e4) => Color,
        /// Brightness of the stars.
        stars: f32 = 0.0 => Number(0.0..=2.0),
        /// Angular radius of a ringed giant in the sky, in degrees; 0 for none.
        giant: f32 = 0.0 => Number(0.0..=25.0),
        /// Colour at the horizon once the sun has set.
        night: Rgb = Rgb::hex(0x1c2848) => Color,
        /// Colour of the light on the land once the sun has set.
        night_ambient: Rgb = Rgb::hex(0x4c6094) => Color,
    }
}

section! {
    /// `[look.ground]`: the colours of the voxels.
    Palette {
        /// Beaches, river beds and drifts.
        sand: Rgb = Rgb::hex(0xd8c08a) => Color,
        /// The lower grass.
        lush_grass: Rgb = Rgb::hex(0x5c9434) => Color,
        /// The upper grass.
        dry_grass: Rgb = Rgb::hex(0x9ca246) => Color,
        /// The sides of grassy voxels.
        soil: Rgb = Rgb::hex(0x6e5434) => Color,
        /// The lower rock, and boulders.
        smooth_rock: Rgb = Rgb::hex(0x948a7c) => Color,
        /// The upper rock.
        raw_rock: Rgb = Rgb::hex(0x6e665e) => Color,
        /// Steep faces and cave walls.
        cliff: Rgb = Rgb::hex(0xb8864a) => Color,
        /// The darker bands in cliffs.
        strata: Rgb = Rgb::hex(0x7c5234) => Color,
        /// Snow.
        snow: Rgb = Rgb::hex(0xf0f4fa) => Color,
        /// Trunks and timber.
        wood: Rgb = Rgb::hex(0x5a3e28) => Color,
        /// Most foliage.
        leaves: Rgb = Rgb::hex(0x2f7030) => Color,
        /// Foliage of the lighter trees.
        light_leaves: Rgb = Rgb::hex(0x6c9c2c) => Color,
        /// Foliage of the odd tree that stands out.
        blossom: Rgb = Rgb::hex(0xc8a030) => Color,
    }
}

choice! {
    /// How liquid is drawn where it falls.
    FallStyle { Ropes = "ropes", Curtain = "curtain", Clinker = "clinker" }
}

section! {
    /// `[look.liquid]`: the surface of water or lava.
    LiquidLook {
        /// Shallow water, or glowing lava.
        shallow: Rgb = Rgb::hex(0x38d0c0) => Color,
        /// Deep water, or lava's crust.
        deep: Rgb = Rgb::hex(0x085868) => Color,
        /// Foam, or lava's hottest cracks.
        bright: Rgb = Rgb::hex(0xffffff) => Color,
        /// Seconds in one cycle of the dual-phase flow.
        cycle: f32 = 2.0 => Number(0.5..=10.0),
        /// Size of ripples or crust plates, in m.
        scale: f32 = 3.0 => Number(0.5..=20.0),
        /// How lava falls: in bright strands, as a smooth sheet, or as tumbling crust.
        falls: FallStyle = FallStyle::Ropes => Choice,
    }
}

choice! {
    /// What falls from the sky.
    WeatherKind { Clear = "clear", Ash = "ash", Rain = "rain", Snow = "snow" }
}

section! {
    /// `[look.weather]`: particles in the air.
    Weather {
        /// What falls.
        kind: WeatherKind = WeatherKind::Clear => Choice,
        /// How thickly it falls.
        density: f32 = 0.5 => Number(0.0..=1.0),
        /// Fire jets that burst from nearby lava each second.
        fire_jets: f32 = 1.5 => Number(0.0..=4.0),
        /// How fast it falls.
        speed: f32 = 1.0 => Number(0.0..=3.0),
        /// How high fire jets reach.
        jet_force: f32 = 1.0 => Number(0.2..=3.0),
        /// Mist at waterfalls, or sparks at lavafalls.
        spray: f32 = 1.0 => Number(0.0..=2.0),
        /// Colour of ash. The embers in it take the colours of the planet's lava.
        ash_color: Rgb = Rgb::hex(0xa8a09c) => Color,
        /// Colour of rain.
        rain_color: Rgb = Rgb::hex(0xdce8f4) => Color,
        /// Colour of falling snow.
        snow_color: Rgb = Rgb::hex(0xffffff) => Color,
    }
}

section! {
    /// `[look.light]`: shade, shadows and glow.
    Light {
        /// Strength of the sky's light in the shade.
        shade: f32 = 1.0 => Number(0.0..=3.0),
        /// Share of the sun that bounces off the ground.
        bounce: f32 = 0.11 => Number(0.0..=0.5),
        /// How dark corners are.
        occlusion: f32 = 0.55 => Number(0.0..=1.0),
        /// Width of a shadow's edge, in m.
        softness: f32 = 0.3 => Number(0.0..=20.0),
        /// How dark the shadows of clouds are.
        cloud_shadows: f32 = 0.55 => Number(0.0..=1.0),
        /// How much colour varies from voxel to voxel.
        grain: f32 = 1.0 => Number(0.0..=3.0),
        /// How much colour varies from patch to patch.
        patches: f32 = 1.0 => Number(0.0..=2.0),
        /// Strength of the engine's light.
        engine: f32 = 1.0 => Number(0.0..=4.0),
        /// How far hot things glow past their edges.
        bloom: f32 = 0.22 => Number(0.0..=1.0),
    }
}

section! {
    /// `[look.water]`: what only water has.
    Water {
        /// How fast it darkens with depth, per m.
        murk: f32 = 0.13 => Number(0.0..=1.0),
        /// Steepness of the ripples.
        ripples: f32 = 1.0 => Number(0.0..=4.0),
        /// Brightness of the streaks along the current.
        streaks: f32 = 0.16 => Number(0.0..=1.0),
        /// Foam at banks, in rapids and below falls.
        foam: f32 = 1.0 => Number(0.0..=3.0),
        /// Lines of surf on the sea.
        surf: f32 = 0.65 => Number(0.0..=2.0),
        /// How much of the sky it mirrors at a low angle.
        reflection: f32 = 0.6 => Number(0.0..=0.97),
        /// Brightness of the sun's glints.
        glints: f32 = 0.3 => Number(0.0..=2.0),
        /// Brightness of the net of light on a shallow bed.
        caustics: f32 = 0.3 => Number(0.0..=2.0),
    }
}

section! {
    /// `[look.lava]`: what only lava has.
    Lava {
        /// How far the crust of a still pool has broken up.
        melt: f32 = 0.1 => Number(-1.0..=1.0),
        /// Width of the cracks where it is fastest, in plates.
        cracks: f32 = 0.42 => Number(0.0..=1.0),
        /// Brightness of the melt.
        heat: f32 = 1.0 => Number(0.0..=3.0),
        /// Strength of its light on the banks and the craft.
        glow: f32 = 5.0 => Number(0.0..=20.0),
    }
}

section! {
    /// `[look.exhaust]`: what the craft throws out.
    Exhaust {
        /// Length of the engine's plume.
        plume: f32 = 1.0 => Number(0.2..=3.0),
        /// What the plume's colours are multiplied by.
        tint: Rgb = Rgb::hex(0xffffff) => Color,
        /// Puffs from the attitude thrusters.
        puffs: f32 = 1.0 => Number(0.0..=2.0),
        /// Dust or spray under the engine.
        dust: f32 = 1.0 => Number(0.0..=2.0),
        /// Fire and smoke in a crash.
        explosion: f32 = 1.0 => Number(0.0..=3.0),
    }
}
