//! The uniforms. Each is declared once, here, and its WGSL struct is generated from that.

use bevy::{prelude::*, render::render_resource::ShaderType};

use super::{look_uniform::LookUniform, parameters};
use crate::voxel::VoxelMaterial;

/// How many fire jets can burn at once.
pub const FIRE_JETS: usize = 4;
/// How many scorch marks can show at once.
pub const SCORCHES: usize = 16;
/// How many lamps can shine at once.
pub const LAMPS: usize = 8;
/// How many blob shadows can show at once.
pub const BLOBS: usize = 4;
/// How many nested surface maps there are.
pub const SURFACE_MAPS: usize = 4;

/// A Rust type that has a counterpart in WGSL.
trait WgslType {
    fn wgsl_type() -> String;
}

macro_rules! wgsl_types {
    ($($rust:ty => $wgsl:literal),*) => {
        $(impl WgslType for $rust {
            fn wgsl_type() -> String {
                $wgsl.into()
            }
        })*
    };
}

wgsl_types!(f32 => "f32", u32 => "u32", Vec2 => "vec2f", Vec3 => "vec3f", Vec4 => "vec4f");
wgsl_types!(LookUniform => "planetfall::look::Look");

impl<T: WgslType, const LENGTH: usize> WgslType for [T; LENGTH] {
    fn wgsl_type() -> String {
        format!("array<{}, {LENGTH}>", T::wgsl_type())
    }
}

/// Declares a uniform's Rust struct, with a function `wgsl` that gives the same struct in WGSL.
macro_rules! uniform {
    (
        $(#[$about:meta])*
        struct $name:ident as $wgsl_name:ident {
            $($(#[doc = $doc:literal])+ $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$about])*
        #[derive(ShaderType, Clone, Default)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)*
        }

        impl $name {
            pub fn wgsl() -> String {
                let fields = [$(format!(
                    concat!($("    //", $doc, "\n",)+ "    {}: {},\n"),
                    stringify!($field),
                    <$type>::wgsl_type(),
                )),*];
                format!("struct {} {{\n{}}}\n", stringify!($wgsl_name), fields.concat())
            }
        }
    };
}

uniform! {
    /// What every shader is told, as `scene`. Users' shaders read these fields, so none is ever
    /// renamed or removed. What only one material needs goes in that material instead.
    struct SceneUniform as Scene {
        /// The direction toward the sun.
        sun: Vec3,
        /// The shader clock in seconds. It wraps after an hour.
        time: f32,
        /// The sun's colour times its strength.
        sun_color: Vec3,
        /// The haze's density per metre, at the lowest ground.
        haze: f32,
        /// Flow cycles so far, modulo 256.
        flow_cycles: f32,
        /// 1 if the liquid is lava.
        lava: f32,
        /// 1 if the planet has caves.
        caves: f32,
        /// How far the wind has carried the clouds.
        cloud_drift: Vec2,
        /// The height of the lowest ground.
        lowest: f32,
        /// The height of the highest ground.
        peak: f32,
        /// Distant land drops by this times the distance squared.
        curvature: f32,
        /// How far that lowers the horizon, in radians.
        dip: f32,
        /// How far land is drawn.
        reach: f32,
        /// Texels along a surface map's side.
        map_side: f32,
        /// The position of the player's lander.
        craft: Vec3,
        /// Its share of full thrust.
        throttle: f32,
        /// 0 in plain space, and 1 in the hyperspace tunnel.
        warp: f32,
        /// The destination's radius on screen, in half screen heights.
        nearness: f32,
        /// The strength of the plasma of entry, from 0 to 1.
        plasma: f32,
        /// 1 while the transit hides the land, and 0 once it has cleared.
        veil: f32,
        /// Where the destination is on screen.
        globe: Vec2,
        /// A small number made from the world's seed.
        seed: f32,
        /// 0 with no liquid, 0.5 with rivers, and 1 with a sea.
        wetness: f32,
        /// The density of the rain.
        rain: f32,
        /// 1 while steep ground is striped.
        slope_tint: f32,
        /// How many of `scorches` are in use.
        scorch_count: u32,
        /// The survey scanner's lower left and upper right corners on screen, from -1 to 1.
        scanner: Vec4,
        /// 1 if the scanner is shown on a picture tube.
        crt: f32,
        /// The steady wind along x and z, in m/s.
        wind: Vec2,
        /// How far the camera is under the top of the liquid's voxels; 0 in the air.
        camera_depth: f32,
        /// The light volume's lowest corner; w is 1 once there is one.
        light_volume: Vec4,
        /// How many lamps are lit. The one that matters most comes first.
        lamp_count: u32,
        /// Each lamp's position.
        lamp_places: [Vec4; LAMPS],
        /// The way that each points, and in w the cosine of half its cone.
        lamp_cones: [Vec4; LAMPS],
        /// The light that each gives at 1 m; zero if it is out.
        lamp_colors: [Vec4; LAMPS],
        /// The spheres that cast the nearest actors' blob shadows; w is the radius, or 0.
        blobs: [Vec4; BLOBS],
        /// Each mark's centre. In w, the whole part is its radius and the fraction its darkness.
        scorches: [Vec4; SCORCHES],
        /// Each fire jet's position, and its brightness in w.
        flashes: [Vec4; FIRE_JETS],
        /// The lander's four pads and its cabin, from its centre; w is how far a leg is compressed.
        craft_parts: [Vec4; 5],
        /// Each surface map's corner x and z, its texel's width, and the height that it counts from.
        maps: [Vec4; SURFACE_MAPS],
        /// The colour of each voxel material, by its number.
        palette: [Vec4; VoxelMaterial::ALL.len()],
        /// The numbered sliders, which `user` reads.
        user: [Vec4; parameters::NUMBERED / 4],
        /// The named parameters, which are read through the functions of their names.
        parameters: [Vec4; parameters::VALUES],
        /// Where the probe is, from 0 to 1 across and down the screen.
        probe: Vec2,
        /// The density of the air against Earth's.
        air: f32,
        /// The height of the clouds' undersides.
        cloud_base: f32,
        /// The x and z of the cloud that a flight begins in.
        cloud_bank: Vec2,
        /// The x and z of the gap in the clouds that lets the sun onto the site.
        cloud_gap: Vec2,
        /// The most steps that a ray may take through the clouds.
        cloud_steps: f32,
        /// The tops of the sand, the lush grass, the dry grass and the smooth rock, as shares of `peak`.
        ground_classes: Vec4,
        /// The snow line as such a share; above 1 with no snow.
        snow_line: f32,
        /// The share of suitable ground that is under forest.
        tree_cover: f32,
        /// The planet file's `[look]`, key for key. A word is its place in its list.
        look: LookUniform,
    }
}

uniform! {
    /// What a `FlowMaterial` tells its shader. Released shaders spell this struct out, so new
    /// fields go last.
    struct FlowUniform as FlowUniform {
        /// The colour of still water.
        slow: Vec4,
        /// The colour of a fast current.
        fast: Vec4,
        /// The size of the ripples.
        scale: f32,
        /// Seconds between a phase's resets.
        cycle: f32,
        /// Cycles so far, modulo 256.
        cycles: f32,
        /// How fast it takes on the deep colour, per metre of depth.
        murk: f32,
        /// The colour of deep water.
        deep: Vec4,
        /// The light that comes from all round.
        ambient: Vec4,
        /// The sun's light.
        sunlight: Vec4,
        /// The direction toward the sun.
        sun: Vec3,
    }
}
