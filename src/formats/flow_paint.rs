//! A painted flow map, which lies over the generated one.
//!
//! It is the usual picture: red is the current to the east (right), green that to the north (up),
//! and 128 is still. Alpha is how much of the generated current it replaces.

use std::{path::Path, sync::Arc};

use glam::{UVec2, Vec2};
use image::{ImageFormat, Rgba, RgbaImage};

use super::{
    atomic_write::{WriteError, write_atomically},
    png_file::{self, PngError},
};
use crate::{
    planet::FlowPlacement,
    worldgen::{ramp, span},
};

/// Texels along the side of a new map.
const SIDE: u32 = 512;
/// The byte for no current, and how far from it the greatest current is.
const STILL: f32 = 128.0;
const FULL: f32 = 127.0;

/// The picture. Clones share it until one is painted on.
#[derive(Clone, PartialEq)]
pub struct FlowPaint(pub Arc<RgbaImage>);

/// One touch of the brush: a soft disc, in m along x and z.
#[derive(Clone, Copy)]
pub struct Dab {
    pub centre: Vec2,
    pub radius: f32,
    /// How much it covers at its centre, from 0 to 1.
    pub opacity: f32,
}

impl Default for FlowPaint {
    fn default() -> Self {
        Self(Arc::new(RgbaImage::from_pixel(SIDE, SIDE, encode(Vec2::ZERO, 0.0))))
    }
}

/// `flow` is along x and z, as a share of the greatest current.
pub(super) fn encode(flow: Vec2, cover: f32) -> Rgba<u8> {
    let flow = flow / flow.abs().max_element().max(1.0);
    let channels = [STILL + FULL * flow.x, STILL - FULL * flow.y, 0.0, 255.0 * cover];
    Rgba(channels.map(|channel| channel.round() as u8))
}

fn decode(Rgba(texel): Rgba<u8>) -> (Vec2, f32) {
    let [red, green, _, alpha] = texel.map(f32::from);
    (Vec2::new(red - STILL, STILL - green) / FULL, alpha / 255.0)
}

impl FlowPaint {
    pub fn read(path: &Path) -> Result<Self, PngError> {
        png_file::read(path).map(|picture| Self(picture.into()))
    }

    pub fn write(&self, path: &Path) -> Result<(), WriteError> {
        write_atomically(path, |sink| Ok(self.0.write_to(sink, ImageFormat::Png)?))
    }

    /// Between the two conventions for green: up the picture, and down it.
    pub fn flip_green(&mut self) {
        for texel in Arc::make_mut(&mut self.0).pixels_mut() {
            texel[1] = (2.0 * STILL - f32::from(texel[1])) as u8;
        }
    }

    /// Lays on the current that `flow` gives, in m/s, for each offset from the dab's centre.
    pub fn paint(&mut self, place: &FlowPlacement, dab: Dab, flow: impl Fn(Vec2) -> Vec2) {
        self.change(place, dab, |offset, weight, (old, old_cover)| {
            let cover = weight + old_cover * (1.0 - weight);
            (old.lerp(flow(offset) / place.speed, weight / cover), cover)
        });
    }

    /// Uncovers the generated current.
    pub fn erase(&mut self, place: &FlowPlacement, dab: Dab) {
        self.change(place, dab, |_, weight, (old, cover)| (old, (cover - weight).max(0.0)));
    }

    /// The same with no holes, as other tools expect: `generated` gives the current at a place.
    pub fn flattened(&self, place: &FlowPlacement, generated: impl Fn(Vec2) -> Vec2) -> Self {
        let texel_size = self.texel_size(place);
        Self(Arc::new(RgbaImage::from_fn(self.0.width(), self.0.height(), |x, y| {
            let at = place.corner() + (UVec2::new(x, y).as_vec2() + 0.5) * texel_size;
            let (painted, cover) = decode(self.0[(x, y)]);
            encode((generated(at) / place.speed).lerp(painted, cover), 1.0)
        })))
    }

    fn texel_size(&self, place: &FlowPlacement) -> Vec2 {
        place.size() / UVec2::from(self.0.dimensions()).as_vec2()
    }

    fn change(
        &mut self,
        place: &FlowPlacement,
        dab: Dab,
        change: impl Fn(Vec2, f32, (Vec2, f32)) -> (Vec2, f32),
    ) {
        let (texel_size, size) = (self.texel_size(place), UVec2::from(self.0.dimensions()));
        let (centre, radius) = (dab.centre - place.corner(), dab.radius.max(texel_size.x));
        let [first, last] = [-radius, radius]
            .map(|edge| ((centre + edge) / texel_size).as_uvec2().min(size - 1).as_ivec2());
        for texel in span(first, last) {
            let offset = (texel.as_vec2() + 0.5) * texel_size - centre;
            let weight = dab.opacity * ramp(radius, 0.4 * radius, offset.length());
            if weight > 0.0 {
                let texel = &mut Arc::make_mut(&mut self.0)[(texel.x as u32, texel.y as u32)];
                let (flow, cover) = change(offset, weight, decode(*texel));
                *texel = encode(flow, cover);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAB: Dab = Dab { centre: Vec2::new(300.0, 100.0), radius: 10.0, opacity: 1.0 };

    fn place() -> FlowPlacement {
        FlowPlacement::around(Vec2::splat(256.0), 512.0, 1, [900; 2])
    }

    #[test]
    fn a_current_to_the_north_east_is_red_and_green_where_it_was_painted_and_nowhere_else() {
        let mut paint = FlowPaint::default();
        paint.paint(&place(), DAB, |_| Vec2::new(6.0, -3.0));
        assert_eq!(paint.0[(300, 100)].0, [255, 192, 0, 255]);
        let covered = paint.0.enumerate_pixels().filter(|(.., texel)| texel[3] > 0);
        let away = covered.map(|(x, y, _)| DAB.centre.distance(Vec2::new(x as f32, y as f32)));
        assert!(away.fold(0.0, f32::max) < 11.0);

        let mut flat = paint.flattened(&place(), |_| Vec2::new(0.0, 6.0));
        assert_eq!(
            [flat.0[(300, 100)].0, flat.0[(0, 0)].0],
            [[255, 192, 0, 255], [128, 1, 0, 255]]
        );
        flat.flip_green();
        assert_eq!([flat.0[(300, 100)][1], flat.0[(0, 0)][1]], [64, 255]);
        paint.erase(&place(), Dab { radius: 30.0, ..DAB });
        assert!(paint.0.pixels().all(|texel| texel[3] == 0));
    }

    #[test]
    fn a_dab_outside_the_map_changes_nothing() {
        let mut paint = FlowPaint::default();
        paint.paint(&place(), Dab { centre: Vec2::new(-40.0, 1e6), ..DAB }, |_| Vec2::X);
        assert!(paint == FlowPaint::default());
    }
}
