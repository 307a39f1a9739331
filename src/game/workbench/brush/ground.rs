//! The brush that pours sand, places rock and digs, and a view of what the sand is doing.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, egui::Ui};

use super::cursor::{self, draw_outline};
use crate::{
    game::{
        sim::{GeneratedWorld, Ground, GroundRequest, SandSimulation},
        ui::{ScreenProjection, theme},
        workbench::{
            planet_editor::History,
            widgets::{heading, labelled_row, slider},
        },
    },
    voxel::sand::{GRAINS, STEP_SECONDS, Sand},
    worldgen::{columns::Tile, span},
};

/// How far above the centre poured grains start.
const POUR_HEIGHT_METRES: f32 = 6.0;
/// While the button is held, a mode that does not pour repeats at this interval.
const REPEAT_SECONDS: f32 = 0.2;

const MODES: [(BrushMode, &str); 5] = [
    (BrushMode::PourSand, "Pour sand"),
    (BrushMode::PourSnow, "Pour snow"),
    (BrushMode::PlaceRock, "Place rock"),
    (BrushMode::Dig, "Dig"),
    (BrushMode::Nudge, "Nudge"),
];

/// What the brush does to the ground.
#[derive(Clone, Copy, PartialEq)]
enum BrushMode {
    PourSand,
    PourSnow,
    PlaceRock,
    Dig,
    /// Starts a slide on a slope that is steep enough.
    Nudge,
}

impl BrushMode {
    fn repeat_seconds(self) -> f32 {
        match self {
            Self::PourSand | Self::PourSnow => STEP_SECONDS,
            Self::PlaceRock | Self::Dig | Self::Nudge => REPEAT_SECONDS,
        }
    }

    /// Returns how many grains it added, which is negative for digging.
    fn apply(self, sand: &mut Sand, centre: Vec3, radius: f32) -> i64 {
        match self {
            Self::PourSand => return pour_disc(sand, Tile::Sand, centre, radius),
            Self::PourSnow => return pour_disc(sand, Tile::Snow, centre, radius),
            Self::Dig => return -sand.dig(centre, radius),
            Self::PlaceRock => sand.build(centre, radius),
            Self::Nudge => sand.set_off(centre, radius),
        }
        0
    }
}

/// Drops a grain on each column of a disc. Returns how many found room.
fn pour_disc(sand: &mut Sand, tile: Tile, centre: Vec3, radius: f32) -> i64 {
    let reach = IVec2::splat(radius as i32);
    let disc = span(-reach, reach).map(|at| at.as_vec2()).filter(|at| at.length() < radius);
    let points = disc.map(|at| centre + Vec3::new(at.x, POUR_HEIGHT_METRES, at.y));
    points.map(|point| i64::from(sand.pour(point, 1, tile))).sum()
}

/// The brush's settings, and what it has done.
#[derive(Resource)]
pub struct GroundBrush {
    mode: BrushMode,
    radius_metres: f32,
    /// The time until it can be applied again.
    cooldown_seconds: f32,
    /// Grains poured, less those dug. The sand's thread counts them.
    grains_added: Arc<AtomicI64>,
}

impl Default for GroundBrush {
    fn default() -> Self {
        Self {
            mode: BrushMode::PourSand,
            radius_metres: 4.0,
            cooldown_seconds: 0.0,
            grains_added: default(),
        }
    }
}

impl GroundBrush {
    /// A request to apply it once.
    fn request_at(&self, centre: Vec3) -> GroundRequest {
        let (mode, radius, added) = (self.mode, self.radius_metres, self.grains_added.clone());
        GroundRequest::edit(move |sand| {
            added.fetch_add(mode.apply(sand, centre, radius), Relaxed);
        })
    }
}

/// Its controls in the panel.
#[derive(SystemParam)]
pub struct GroundControls<'w> {
    brush: ResMut<'w, GroundBrush>,
    sand: Option<Res<'w, SandSimulation>>,
    ground: Option<Res<'w, Ground>>,
    requests: MessageWriter<'w, GroundRequest>,
}

impl GroundControls<'_> {
    pub fn show(&mut self, ui: &mut Ui, history: &mut History) {
        ui.horizontal(|ui| theme::choices(ui, &mut self.brush.mode, MODES));
        labelled_row(ui, "radius", "In m.", None, |ui| {
            slider(ui, &mut self.brush.radius_metres, 1.0..=12.0);
        });
        let (Some(sand), Some(ground)) = (&self.sand, &self.ground) else { return };
        if ui.button("Restore the ground").clicked() {
            history.note_ground(ground);
            self.requests.write(GroundRequest::Restore);
        }
        if sand.is_at_rest() && sand.edits.is_empty() {
            self.brush.grains_added = default();
        }
        show_grain_counts(ui, sand, self.brush.grains_added.load(Relaxed));
    }
}

fn show_grain_counts(ui: &mut Ui, sand: &SandSimulation, added: i64) {
    let (falling, lying) = (sand.falling, sand.edits.grains());
    let (active, changed) = (sand.active.len(), sand.edits.areas().len());
    heading(ui, &format!("GRAINS  ·  {GRAINS} to a cubic metre"));
    ui.monospace(format!("{:>9} moving, of which {falling} fall", sand.moving));
    ui.monospace(format!("{:>9} in the regions that have changed", lying + falling));
    ui.monospace(format!("{added:>+9} by the brush"));
    ui.monospace(format!("{active:>9} regions active, {changed} changed"));
    ui.label(theme::caption("Sites, banks and the land beyond the edge never change."));
}

pub fn use_brush(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    mut brush: ResMut<GroundBrush>,
    mut history: ResMut<History>,
    ground: Res<Ground>,
    time: Res<Time>,
    mut requests: MessageWriter<GroundRequest>,
) -> Result {
    let cursor = cursor::show(contexts.ctx_mut()?, &projection, &ground, brush.radius_metres);
    brush.cooldown_seconds -= time.delta_secs();
    let Some(cursor) = cursor.filter(|cursor| cursor.is_down) else { return Ok(()) };
    if cursor.has_just_gone_down {
        history.note_ground(&ground);
    }
    if cursor.has_just_gone_down || brush.cooldown_seconds <= 0.0 {
        brush.cooldown_seconds = brush.mode.repeat_seconds();
        requests.write(brush.request_at(cursor.centre));
    }
    Ok(())
}

pub fn outline_active_regions(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    sand: Res<SandSimulation>,
    world: Res<GeneratedWorld>,
) -> Result {
    for (min, max) in sand.active.iter().map(|area| area.bounds()) {
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)]
            .map(|at| Vec3::new(at.x, world.rough_height(at), at.y));
        draw_outline(contexts.ctx_mut()?, &projection, corners.into_iter(), theme::ACCENT);
    }
    Ok(())
}
