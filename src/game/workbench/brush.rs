//! F7: a brush that pours sand, places rock and digs, and a view of what the sand is doing.

use std::{
    f32::consts::TAU,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, LayerId, Shape, Stroke, Ui},
};

use super::{
    bookmarks::show_bookmarks,
    panel::{Tool, ToolPanel, Workbench, is_open},
    widgets::{heading, labelled_row, slider},
};
use crate::{
    game::{
        sim::{GeneratedWorld, Ground, GroundRequest, SandSimulation},
        ui::{Panels, ScreenProjection, theme},
    },
    voxel::{
        VoxelQuery,
        sand::{GRAINS, STEP_SECONDS, Sand},
    },
    worldgen::{columns::Tile, span},
};

/// How far from the camera the brush works.
const REACH_METRES: f32 = 400.0;
/// The brush's centre is this far short of the ground, so that it is in an open voxel.
const STANDOFF_METRES: f32 = 0.25;
/// How far above the centre poured grains start.
const POUR_HEIGHT_METRES: f32 = 6.0;
/// While the button is held, a mode that does not pour repeats at this interval.
const REPEAT_SECONDS: f32 = 0.2;
/// The cursor is a polygon with this many corners.
const CURSOR_CORNERS: u8 = 24;

const MODES: [(BrushMode, &str); 5] = [
    (BrushMode::PourSand, "Pour sand"),
    (BrushMode::PourSnow, "Pour snow"),
    (BrushMode::PlaceRock, "Place rock"),
    (BrushMode::Dig, "Dig"),
    (BrushMode::Nudge, "Nudge"),
];

pub fn plugin(app: &mut App) {
    let has_ground = resource_exists::<Ground>.and_then(resource_exists::<GeneratedWorld>);
    let systems = (show_brush, (use_brush, outline_active_regions).run_if(has_ground)).chain();
    app.init_resource::<Brush>();
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Panels).run_if(is_open(Tool::Brush)));
    app.add_systems(Update, keep_sand_moving_in_pause.run_if(resource_changed::<Workbench>));
}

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
struct Brush {
    mode: BrushMode,
    radius_metres: f32,
    /// The time until it can be applied again.
    cooldown_seconds: f32,
    /// Grains poured, less those dug. The sand's thread counts them.
    grains_added: Arc<AtomicI64>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            mode: BrushMode::PourSand,
            radius_metres: 4.0,
            cooldown_seconds: 0.0,
            grains_added: default(),
        }
    }
}

impl Brush {
    /// A request to apply it once.
    fn request_at(&self, centre: Vec3) -> GroundRequest {
        let (mode, radius, added) = (self.mode, self.radius_metres, self.grains_added.clone());
        GroundRequest::edit(move |sand| {
            added.fetch_add(mode.apply(sand, centre, radius), Relaxed);
        })
    }
}

/// The free camera pauses the game, and the brush is no use on sand that stands still.
fn keep_sand_moving_in_pause(
    workbench: Res<Workbench>,
    mut requests: MessageWriter<GroundRequest>,
) {
    requests.write(GroundRequest::RunInPause(workbench.open == Some(Tool::Brush)));
}

fn show_brush(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut brush: ResMut<Brush>,
    sand: Option<Res<SandSimulation>>,
    mut requests: MessageWriter<GroundRequest>,
) -> Result {
    panel.show(Tool::Brush, |ui| {
        show_bookmarks(ui, &mut commands);
        heading(ui, "BRUSH  ·  hold the left button on the ground");
        ui.horizontal(|ui| theme::choices(ui, &mut brush.mode, MODES));
        labelled_row(ui, "radius", "In m.", None, |ui| {
            slider(ui, &mut brush.radius_metres, 1.0..=12.0);
        });
        if ui.button("Restore the ground").clicked() {
            requests.write(GroundRequest::Restore);
        }
        let Some(sand) = sand else { return };
        if sand.is_at_rest() && sand.edits.is_empty() {
            brush.grains_added = default();
        }
        show_grain_counts(ui, &sand, brush.grains_added.load(Relaxed));
    })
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

fn use_brush(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    mut brush: ResMut<Brush>,
    ground: Res<Ground>,
    time: Res<Time>,
    mut requests: MessageWriter<GroundRequest>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let pointer = context
        .pointer_hover_pos()
        .filter(|_| !context.is_pointer_over_egui() && !context.egui_is_using_pointer());
    let ray = pointer.map(|at| projection.ray(context.viewport_rect(), at));
    let Some(centre) = ray.and_then(|ray| pick_surface(&ground, ray)) else { return Ok(()) };
    let cursor = (0..CURSOR_CORNERS).map(|corner| {
        let angle = TAU * f32::from(corner) / f32::from(CURSOR_CORNERS);
        centre + Quat::from_rotation_y(angle) * Vec3::X * brush.radius_metres
    });
    draw_outline(context, &projection, cursor, theme::TEXT);

    brush.cooldown_seconds -= time.delta_secs();
    let is_pressed =
        context.input(|input| input.pointer.primary_down() || input.pointer.primary_pressed());
    if is_pressed && brush.cooldown_seconds <= 0.0 {
        brush.cooldown_seconds = brush.mode.repeat_seconds();
        requests.write(brush.request_at(centre));
    }
    Ok(())
}

/// Where `ray` meets the ground or a liquid, if that is within reach.
fn pick_surface(ground: &VoxelQuery, ray: Ray3d) -> Option<Vec3> {
    let hit = ground.raycast(ray.origin, *ray.direction, REACH_METRES);
    let distance = hit.map_or(REACH_METRES, |hit| (hit.distance - STANDOFF_METRES).max(0.0));
    let end = ray.get_point(distance);
    if !ground.is_liquid(end) {
        return hit.map(|_| end);
    }
    // The raycast passes through liquid, so go back to where the ray went under.
    let level = ground.surface_at(end.xz()).surface() as f32;
    let entry = ray.intersect_plane(Vec3::Y * level, InfinitePlane3d::new(Vec3::Y));
    Some(ray.get_point(entry.map_or(distance, |entry| entry.min(distance))))
}

fn outline_active_regions(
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

/// Draws nothing if any corner is behind the camera.
fn draw_outline(
    context: &egui::Context,
    projection: &ScreenProjection,
    corners: impl Iterator<Item = Vec3>,
    color: egui::Color32,
) {
    let points = corners.map(|corner| projection.project(context.viewport_rect(), corner));
    if let Some(points) = points.collect() {
        let outline = Shape::closed_line(points, Stroke::new(1.2, color));
        context.layer_painter(LayerId::background()).add(outline);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::worldgen::test_recipe;

    #[test]
    fn the_brush_stops_on_dry_ground_and_on_top_of_water_and_misses_the_sky() {
        let world = Arc::new(test_recipe("verdant", 1, 500, &[]).generate().unwrap());
        let ground = VoxelQuery::new(world.clone());
        let from_above = |point: Vec3| {
            pick_surface(&ground, Ray3d::new(point + 3.0 * Vec3::Y, Dir3::NEG_Y)).unwrap()
        };

        let pad = world.sites[0].position();
        let floor = ground.floor_under(pad + Vec3::Y);
        assert!((from_above(pad).y - floor - STANDOFF_METRES).abs() < 0.01);
        assert_eq!(pick_surface(&ground, Ray3d::new(pad + 90.0 * Vec3::Y, Dir3::Y)), None);

        let midstream = world.rivers.iter().flat_map(|river| &river.points).map(|point| point.at);
        let mut surfaces =
            midstream.map(|at| Vec3::new(at.x, ground.surface_at(at).surface() as f32, at.y));
        let is_open = |surface: Vec3| ground.raycast(surface, Vec3::Y, 4.0).is_none();
        let water = surfaces.find(|&at| ground.is_liquid(at - 0.5 * Vec3::Y) && is_open(at));
        let water = water.unwrap();
        assert!(from_above(water).distance(water) < 0.01);
    }
}
