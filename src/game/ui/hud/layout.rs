//! Finds places on the screen for markers and labels, clear of the craft, the panels and each other.

use bevy::math::{Vec2, Vec4, Vec4Swizzles};
use bevy_egui::egui::{self, Pos2, Rect};

use super::projection::ndc_to_screen;

/// The gap between the screen's edge and a marker that waits there, in points.
const EDGE_GAP: f32 = 18.0;
/// The room that a marker's symbol takes, from its middle, in points.
const SYMBOL_RADIUS: f32 = 12.0;
/// A label is tried on rings round its marker: so many, this many points apart.
const RINGS: u8 = 24;
const RING_SPACING: f32 = 10.0;

/// The screen, and the parts of it that are taken on this frame.
pub struct Layout {
    screen: Rect,
    panels: Vec<Rect>,
    taken: Vec<Rect>,
}

impl Layout {
    /// `craft` is what the lander covers, if it is in view.
    pub fn new(screen: Rect, panels: Vec<Rect>, craft: Option<Rect>) -> Self {
        Self { screen, taken: panels.iter().copied().chain(craft).collect(), panels }
    }

    /// Keeps labels off this part of the screen.
    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Where the marker goes for a point in clip space. If the point is off the screen or behind a
    /// panel, that is as far toward it as the marker can go, and the way on to it comes too.
    pub fn place_marker(&mut self, clip: Vec4) -> (Pos2, Option<egui::Vec2>) {
        let (inside, centre) = (self.screen.shrink(EDGE_GAP), self.screen.center());
        let is_free = |at: Pos2, others: &[Rect]| {
            inside.contains(at)
                && !others.iter().any(|rect| rect.expand(SYMBOL_RADIUS).contains(at))
        };
        let seen = ndc_to_screen(self.screen, clip.xy() / clip.w);
        let placed = if clip.w > 0.0 && is_free(seen, &self.panels) {
            (seen, None)
        } else {
            // Dividing by `w` would put whatever is behind the camera on the wrong side.
            let toward = ndc_to_screen(self.screen, clip.xy().normalize_or(Vec2::NEG_Y));
            let way = (toward - centre).normalized();
            let reach = (0.5 * inside.size() / egui::vec2(way.x.abs(), way.y.abs())).min_elem();
            let mut places = (0..reach as u16).rev().map(|out| centre + way * f32::from(out));
            (places.find(|&at| is_free(at, &self.taken)).unwrap_or(centre), Some(way))
        };
        self.taken.push(Rect::from_center_size(placed.0, egui::Vec2::splat(2.0 * SYMBOL_RADIUS)));
        placed
    }

    /// The free place nearest to a marker for a label of this size, if there is one.
    pub fn place_label(&mut self, marker: Pos2, size: egui::Vec2) -> Option<Rect> {
        let sides = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
            .map(|(x, y): (i8, i8)| egui::vec2(x.into(), y.into()));
        let gaps = (0..RINGS).map(|ring| SYMBOL_RADIUS + 2.0 + f32::from(ring) * RING_SPACING);
        let mut places = gaps.flat_map(|gap| {
            let reach = 0.5 * size + egui::Vec2::splat(gap);
            sides.map(|side| Rect::from_center_size(marker + side * reach, size))
        });
        let place = places.find(|&place| {
            self.screen.contains_rect(place)
                && !self.taken.iter().any(|other| other.intersects(place))
        })?;
        self.taken.push(place);
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::Mat4;
    use rand::RngExt;

    use super::*;
    use crate::worldgen::RandomStream;

    const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1280.0, 720.0));

    fn clip(x: f32, y: f32, z: f32) -> Vec4 {
        Mat4::perspective_infinite_reverse_rh(1.0, 16.0 / 9.0, 0.5) * Vec4::new(x, y, z, 1.0)
    }

    #[test]
    fn a_marker_waits_at_the_edge_the_shorter_way_round_to_a_site_that_is_out_of_view() {
        let place = |x, y, z| Layout::new(SCREEN, Vec::new(), None).place_marker(clip(x, y, z));
        assert_eq!(place(0.0, 0.0, -90.0), (SCREEN.center(), None));
        for z in [-10.0, 0.0, 900.0] {
            let (at, way) = place(50.0, 0.0, z);
            assert!(at.x > 1280.0 - EDGE_GAP - 2.0 && way == Some(egui::Vec2::X), "{at}");
            let (at, _) = place(-50.0, -50.0, z);
            assert!(at.x < 640.0 && at.y > 720.0 - EDGE_GAP - 2.0, "{at}");
        }
        assert_eq!(place(0.0, 0.0, 90.0).1, Some(egui::Vec2::Y));
    }

    #[test]
    fn labels_cover_neither_the_craft_nor_a_panel_nor_each_other() {
        let mut rng = RandomStream::new(0, "labels").rng();
        let craft = Rect::from_center_size(SCREEN.center(), egui::vec2(230.0, 190.0));
        let panel = Rect::from_min_max(Pos2::new(14.0, 570.0), Pos2::new(420.0, 706.0));
        for _ in 0..300 {
            let mut layout = Layout::new(SCREEN, vec![panel], Some(craft));
            // Close together, so that their labels compete.
            let [x, y] = [(); 2].map(|()| rng.random_range(-90.0..90.0));
            let markers =
                [0.0, 0.5, 3.0, 4.0].map(|aside| layout.place_marker(clip(x + aside, y, -60.0)).0);
            let labels = markers.map(|at| layout.place_label(at, egui::vec2(170.0, 18.0)).unwrap());
            assert!(!markers.iter().any(|&at| panel.contains(at) || !SCREEN.contains(at)));
            for (index, label) in labels.iter().enumerate() {
                let mut others = labels[..index].iter().chain([&craft, &panel]);
                assert!(
                    SCREEN.contains_rect(*label) && !others.any(|other| other.intersects(*label))
                );
            }
        }
    }
}
