//! The brush that paints the flow map. It changes how liquid looks, and not how things float on it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, Ui},
};

use super::{
    cursor::{self, draw_outline},
    flow_files::FlowFiles,
    painted_flow::why_ignored,
};
use crate::{
    formats::{
        draft::PlanetDraft,
        flow_paint::{Dab, FlowPaint},
    },
    game::{
        sim::{GeneratedWorld, Ground},
        ui::{ScreenProjection, theme},
        view::{DebugView, SceneCamera},
        workbench::{
            files::DataFolder,
            planet_editor::CurrentDraft,
            widgets::{heading, labelled_row, slider},
        },
    },
    planet::FlowPlacement,
};

/// A stroke is a row of dabs, this share of their radius apart.
const DAB_SPACING: f32 = 0.25;
/// The outline of the map has this many pieces to a side.
const OUTLINE_PIECES: u8 = 32;

const MODES: [(FlowMode, &str); 5] = [
    (FlowMode::Comb, "Comb"),
    (FlowMode::Swirl(1.0), "Swirl ⟳"),
    (FlowMode::Swirl(-1.0), "Swirl ⟲"),
    (FlowMode::Calm, "Calm"),
    (FlowMode::Erase, "Erase"),
];

/// What the brush does to the current.
#[derive(Clone, Copy, PartialEq)]
enum FlowMode {
    /// Turns it the way that the brush is dragged.
    Comb,
    /// Clockwise for 1, as seen from above.
    Swirl(f32),
    Calm,
    /// Uncovers the generated current.
    Erase,
}

/// The brush's settings, and the stroke under way.
#[derive(Resource)]
pub struct FlowBrush {
    mode: FlowMode,
    radius_metres: f32,
    /// The current that it paints, in m/s.
    speed: f32,
    opacity: f32,
    /// The side of a map that is yet to be begun.
    new_side_metres: f32,
    /// Where the stroke's last dab was.
    last_dab: Option<Vec2>,
}

impl Default for FlowBrush {
    fn default() -> Self {
        let mode = FlowMode::Comb;
        Self {
            mode,
            radius_metres: 10.0,
            speed: 2.5,
            opacity: 0.7,
            new_side_metres: 512.0,
            last_dab: None,
        }
    }
}

impl FlowBrush {
    /// Where the planet's map lies, or where a new one would: round `centre`.
    fn place(&self, draft: &PlanetDraft, centre: Vec2, world: &GeneratedWorld) -> FlowPlacement {
        let new = || {
            FlowPlacement::around(
                centre,
                self.new_side_metres.round(),
                world.recipe.seed,
                world.size(),
            )
        };
        Some(draft.planet.config.look.flow_map.clone())
            .filter(FlowPlacement::is_set)
            .unwrap_or_else(new)
    }

    /// Carries the stroke on toward `to`.
    fn stroke(&mut self, paint: &mut FlowPaint, place: &FlowPlacement, to: Vec2) {
        let spacing = DAB_SPACING * self.radius_metres;
        if self.last_dab.is_none() && self.mode != FlowMode::Comb {
            self.dab(paint, place, to, Vec2::ZERO);
        }
        let mut at = self.last_dab.unwrap_or(to);
        while at.distance(to) >= spacing {
            let heading = (to - at).normalize();
            at += spacing * heading;
            self.dab(paint, place, at, heading);
        }
        self.last_dab = Some(at);
    }

    fn dab(&self, paint: &mut FlowPaint, place: &FlowPlacement, centre: Vec2, heading: Vec2) {
        let dab = Dab { centre, radius: self.radius_metres, opacity: self.opacity };
        // Slow in the eye of a whirl, and at full speed from a third of the way out.
        let whirl = |offset: Vec2| (3.0 * offset.perp() / dab.radius).clamp_length_max(1.0);
        match self.mode {
            FlowMode::Comb => paint.paint(place, dab, |_| self.speed * heading),
            FlowMode::Swirl(way) => {
                paint.paint(place, dab, |offset| way * self.speed * whirl(offset))
            }
            FlowMode::Calm => paint.paint(place, dab, |_| Vec2::ZERO),
            FlowMode::Erase => paint.erase(place, dab),
        }
    }
}

/// Its controls in the panel.
#[derive(SystemParam)]
pub struct FlowControls<'w, 's> {
    brush: ResMut<'w, FlowBrush>,
    debug_view: ResMut<'w, DebugView>,
    world: Option<Res<'w, GeneratedWorld>>,
    camera: Single<'w, 's, &'static Transform, With<SceneCamera>>,
    data: Res<'w, DataFolder>,
    files: Local<'s, FlowFiles>,
}

impl FlowControls<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, draft: &mut PlanetDraft) {
        let brush = &mut *self.brush;
        ui.horizontal(|ui| theme::choices(ui, &mut brush.mode, MODES));
        for (name, help, value, range) in [
            ("radius", "In m.", &mut brush.radius_metres, 2.0..=60.0),
            ("speed", "The current that is painted, in m/s.", &mut brush.speed, 0.1..=6.0),
            ("opacity", "How much each touch covers.", &mut brush.opacity, 0.05..=1.0),
        ] {
            labelled_row(ui, name, help, None, |ui| _ = slider(ui, value, range));
        }
        let mut has_arrows = *self.debug_view == DebugView::Flow;
        if ui.checkbox(&mut has_arrows, "Show the current as arrows").changed() {
            *self.debug_view = if has_arrows { DebugView::Flow } else { DebugView::Off };
        }
        let Some(world) = &self.world else { return };

        heading(ui, "THE MAP  ·  it changes only the look");
        let FlowPlacement { x, y, width, height, .. } = draft.planet.config.look.flow_map;
        if draft.planet.config.look.flow_map.is_set() {
            ui.horizontal(|ui| {
                ui.label(format!("{width} × {height} m, from {x}, {y}"));
                if ui.button("Clear").clicked() {
                    (draft.flow.paint, draft.planet.config.look.flow_map) = default();
                }
            });
        } else {
            let help =
                "In m. The map is laid round the first stroke, or round the camera on import.";
            labelled_row(ui, "side", help, None, |ui| {
                _ = slider(ui, &mut brush.new_side_metres, 64.0..=4096.0)
            });
        }
        if let Some(notice) = why_ignored(draft, world) {
            ui.colored_label(theme::ACCENT, notice);
        }
        let place = brush.place(draft, self.camera.translation.xz(), world);
        ui.add_enabled_ui(place.is_for(world.recipe.seed, world.size()), |ui| {
            self.files.show(ui, draft, place, world, &self.data.0);
        });
    }
}

pub fn use_brush(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    mut brush: ResMut<FlowBrush>,
    mut draft: CurrentDraft,
    ground: Res<Ground>,
    world: Res<GeneratedWorld>,
) -> Result {
    let (context, Some(draft)) = (contexts.ctx_mut()?, draft.get()) else { return Ok(()) };
    let place = &draft.planet.config.look.flow_map;
    if place.is_for(world.recipe.seed, world.size()) {
        outline_map(context, &projection, place, &world);
    } else if place.is_set() {
        return Ok(());
    }
    let cursor = cursor::show(context, &projection, &ground, brush.radius_metres);
    let Some(at) = cursor.filter(|cursor| cursor.is_down).map(|cursor| cursor.centre.xz()) else {
        brush.last_dab = None;
        return Ok(());
    };
    if !place.is_set() {
        (draft.planet.config.look.flow_map, draft.flow.paint) =
            (brush.place(draft, at, &world), None);
    }
    brush.stroke(draft.flow.paint.get_or_insert_default(), &draft.planet.config.look.flow_map, at);
    Ok(())
}

/// In pieces, so that it follows the land, and shows where part of it is behind the camera.
fn outline_map(
    context: &egui::Context,
    projection: &ScreenProjection,
    place: &FlowPlacement,
    world: &GeneratedWorld,
) {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
    for (side, piece) in
        corners.windows(2).flat_map(|side| (0..OUTLINE_PIECES).map(move |it| (side, it)))
    {
        let ends = [0.0, 0.5].into_iter().map(|along| {
            let share =
                side[0].lerp(side[1], (f32::from(piece) + along) / f32::from(OUTLINE_PIECES));
            let at = place.corner() + share * place.size();
            Vec3::new(at.x, world.rough_height(at), at.y)
        });
        draw_outline(context, projection, ends, theme::GUIDE);
    }
}

#[test]
fn a_comb_paints_along_its_drag_at_any_frame_rate_and_a_swirl_turns_clockwise() {
    let place = FlowPlacement::around(Vec2::splat(256.0), 512.0, 1, [900; 2]);
    let drag = |mode, points: &[f32]| {
        let (mut paint, mut brush) =
            (FlowPaint::default(), FlowBrush { mode, speed: 6.0, ..default() });
        points.iter().for_each(|&x| brush.stroke(&mut paint, &place, Vec2::new(x, 100.5)));
        paint
    };
    let westward = drag(FlowMode::Comb, &[200.5, 100.5]);
    assert!(westward == drag(FlowMode::Comb, &[200.5, 199.0, 163.2, 101.0, 100.5]));
    assert_eq!(westward.0[(150, 100)].0[..2], [1, 128]);
    // North of its centre, a clockwise whirl runs east.
    assert_eq!(drag(FlowMode::Swirl(1.0), &[200.5]).0[(200, 96)].0[..2], [255, 128]);
}
