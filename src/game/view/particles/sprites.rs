//! The shapes of particles, as small pictures of their opacity.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::worldgen::{Grid, RandomStream, ramp};

const SIDE: u32 = 64;

/// The shape of a particle.
#[derive(Clone, Copy)]
pub enum Sprite {
    /// Soft and round.
    Dot,
    /// A ragged billow of smoke, dust or flame.
    Puff,
    /// A point of light in a faint halo.
    Glow,
}

impl Sprite {
    fn image(self) -> Image {
        let radius = (SIDE - 1) as f32 / 2.0;
        let texel = |at: IVec2| (255.0 * self.opacity(at.as_vec2() / radius - 1.0)) as u8;
        Image::new(
            Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            TextureDimension::D2,
            Grid::from_fn(UVec2::splat(SIDE), texel).cells,
            TextureFormat::R8Unorm,
            RenderAssetUsages::default(),
        )
    }

    /// `at` runs from -1 to 1.
    fn opacity(self, at: Vec2) -> f32 {
        let dot = ramp(1.0, 0.0, at.length());
        let noise = |size: f32| size * RandomStream::new(0, "puff").perlin(at / size + 7.3);
        match self {
            Self::Dot => dot,
            Self::Glow => ramp(0.32, 0.08, at.length()).max(0.25 * dot * dot),
            Self::Puff => {
                ramp(0.0, 1.1, dot + dot.sqrt() * 1.3 * (noise(0.5) + noise(0.23) + noise(0.11)))
            }
        }
    }
}

/// The picture of each [`Sprite`].
#[derive(Resource)]
pub struct Sprites {
    dot: Handle<Image>,
    puff: Handle<Image>,
    glow: Handle<Image>,
}

impl Sprites {
    pub fn get(&self, sprite: Sprite) -> Handle<Image> {
        match sprite {
            Sprite::Dot => self.dot.clone(),
            Sprite::Puff => self.puff.clone(),
            Sprite::Glow => self.glow.clone(),
        }
    }
}

impl FromWorld for Sprites {
    fn from_world(world: &mut World) -> Self {
        Self {
            dot: world.add_asset(Sprite::Dot.image()),
            puff: world.add_asset(Sprite::Puff.image()),
            glow: world.add_asset(Sprite::Glow.image()),
        }
    }
}
