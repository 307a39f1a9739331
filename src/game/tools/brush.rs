//! F7: a brush that pours sand, places rock and digs, and a view of what the sand is doing.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, LayerId, Shape, Stroke},
};

use super::{
    Tool,
    key_controls::{row, slider},
    visit::offer_bookmarks,
    workbench::{ToolPanel, Workbench, heading, is_open},
};
use crate::{
    game::{
        sim::{Earthworks, GeneratedWorld, LooseGround, restore_ground},
        ui::{Lens, Panels, theme},
    },
    voxel::{
        sand::{GRAINS, STEP_SECONDS, Sand},
        sight::clear_distance,
    },
    worldgen::{columns::Tile, span},
};

/// The brush reaches this many strides of so many metres.
const STRIDES: u8 = 16;
const STRIDE: f32 = 25.0;
/// Between strokes of rock or of digging, in s.
const STROKE_SECONDS: f32 = 0.2;

pub fn plugin(app: &mut App) {
    let has_ground = resource_exists::<LooseGround>.and_then(resource_exists::<GeneratedWorld>);
    let systems = (show_brush, (paint, outline_regions).run_if(has_ground)).chain();
    app.insert_resource(Brush { kind: Kind::Sand, radius: 4.0, wait: 0.0, added: default() });
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Panels).run_if(is_open(Tool::Brush)));
    let run_through_pause = |mut earthworks: ResMut<Earthworks>, workbench: Res<Workbench>| {
        earthworks.0 = workbench.open == Some(Tool::Brush);
    };
    app.add_systems(Update, run_through_pause.run_if(resource_changed::<Workbench>));
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sand,
    Snow,
    Rock,
    Dig,
    Nudge,
}

#[derive(Resource)]
struct Brush {
    kind: Kind,
    radius: f32,
    /// Until the next stroke, in s.
    wait: f32,
    /// Grains poured, less those dug. The sand's thread counts them.
    added: Arc<AtomicI64>,
}

fn show_brush(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut brush: ResMut<Brush>,
    loose: Option<Res<LooseGround>>,
) -> Result {
    panel.show(Tool::Brush, |ui| {
        offer_bookmarks(ui, &mut commands);
        heading(ui, "BRUSH  ·  hold the left button on the ground");
        let kinds = [
            (Kind::Sand, "Pour sand"),
            (Kind::Snow, "Pour snow"),
            (Kind::Rock, "Place rock"),
            (Kind::Dig, "Dig"),
            (Kind::Nudge, "Nudge"),
        ];
        ui.horizontal(|ui| theme::choices(ui, &mut brush.kind, kinds));
        row(ui, "radius", "In m.", None, |ui| _ = slider(ui, &mut brush.radius, 1.0..=12.0));
        if ui.button("Restore the ground").clicked() {
            commands.run_system_cached(restore_ground);
        }
        let Some(loose) = loose else { return };
        if loose.runner.is_at_rest() && loose.edits.areas().len() == 0 {
            brush.added = default();
        }
        heading(ui, &format!("GRAINS  ·  {GRAINS} to a cubic metre"));
        let (falling, lying) = (loose.falling, loose.edits.grains());
        ui.monospace(format!("{:>9} moving, of which {falling} fall", loose.moving));
        ui.monospace(format!("{:>9} in the regions that have changed", lying + falling));
        ui.monospace(format!("{:>+9} by the brush", brush.added.load(Relaxed)));
        ui.monospace(format!(
            "{:>9} regions active, {} changed",
            loose.active.len(),
            loose.edits.areas().len()
        ));
        ui.label(theme::caption("Sites, banks and the land beyond the edge never change."));
    })
}

fn paint(
    mut contexts: EguiContexts,
    lens: Lens,
    (mut brush, mut loose): (ResMut<Brush>, ResMut<LooseGround>),
    (world, time): (Res<GeneratedWorld>, Res<Time>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let pointer = context
        .pointer_hover_pos()
        .filter(|_| !context.is_pointer_over_egui() && !context.egui_is_using_pointer());
    let (screen, radius) = (context.viewport_rect(), brush.radius);
    let struck = pointer.map(|at| lens.ray(screen, at)).and_then(|ray| {
        (0..STRIDES).map(|stride| f32::from(stride) * STRIDE).find_map(|near| {
            let clear = clear_distance(
                &world,
                &loose.edits,
                ray.get_point(near),
                ray.get_point(near + STRIDE),
                0.0,
            );
            (clear < STRIDE - 0.6).then(|| ray.get_point(near + clear))
        })
    });
    let Some(centre) = struck else { return Ok(()) };
    let rim = (0..24_u8).map(|step| {
        centre
            + Quat::from_rotation_y(f32::from(step) * std::f32::consts::TAU / 24.0)
                * Vec3::X
                * radius
    });
    draw_loop(context, &lens, rim, theme::TEXT);

    brush.wait -= time.delta_secs();
    if brush.wait > 0.0
        || !context.input(|input| input.pointer.primary_down() || input.pointer.primary_pressed())
    {
        return Ok(());
    }
    let (kind, added) = (brush.kind, brush.added.clone());
    brush.wait =
        if matches!(kind, Kind::Sand | Kind::Snow) { STEP_SECONDS } else { STROKE_SECONDS };
    loose
        .runner
        .order(move |sand| _ = added.fetch_add(stroke(sand, kind, centre, radius), Relaxed));
    Ok(())
}

/// Returns how many grains it added.
fn stroke(sand: &mut Sand, kind: Kind, centre: Vec3, radius: f32) -> i64 {
    match kind {
        Kind::Rock => sand.build(centre, radius),
        Kind::Nudge => sand.set_off(centre, radius),
        Kind::Dig => return -sand.dig(centre, radius),
        Kind::Sand | Kind::Snow => {
            let tile = if kind == Kind::Snow { Tile::Snow } else { Tile::Sand };
            let reach = IVec2::splat(radius as i32);
            let disc = span(-reach, reach).map(|at| at.as_vec2()).filter(|at| at.length() < radius);
            return disc
                .map(|at| i64::from(sand.pour(centre + at.extend(6.0).xzy(), 1, tile)))
                .sum();
        }
    }
    0
}

fn outline_regions(
    mut contexts: EguiContexts,
    lens: Lens,
    loose: Res<LooseGround>,
    world: Res<GeneratedWorld>,
) -> Result {
    for (min, max) in loose.active.iter().map(|area| area.bounds()) {
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)]
            .map(|at| at.extend(world.rough_height(at)).xzy());
        draw_loop(contexts.ctx_mut()?, &lens, corners.into_iter(), theme::ACCENT);
    }
    Ok(())
}

fn draw_loop(
    context: &egui::Context,
    lens: &Lens,
    corners: impl Iterator<Item = Vec3>,
    color: egui::Color32,
) {
    if let Some(points) =
        corners.map(|corner| lens.project(context.viewport_rect(), corner)).collect()
    {
        context
            .layer_painter(LayerId::background())
            .add(Shape::closed_line(points, Stroke::new(1.2, color)));
    }
}
