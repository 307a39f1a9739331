//! The wipe: a picture of B, laid over the left of the screen up to a divider that can be dragged.
//!
//! The picture is taken again whenever the view has changed and come to rest, while A stays live. So
//! the frame is drawn only once, and any shader can be compared with any other.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, ColorImage, CursorIcon, FontId, Sense, Stroke, TextureHandle},
};

use super::{
    capture::{Capture, PendingPicture},
    readiness::{Readiness, SETTLING_FRAMES},
    versions::{Comparison, Shown, VersionSystems},
};
use crate::game::{
    sim::GeneratedWorld,
    ui::{Panels, theme},
    view::{DebugView, Quality, SceneCamera, ShaderClock},
};

/// How long the view must be still before B is drawn.
const REST: Duration = Duration::from_millis(400);

pub fn plugin(app: &mut App) {
    app.insert_resource(Wipe { stage: Stage::Resting(Duration::ZERO), divider: 0.5 });
    app.add_systems(Update, (notice_changes, photograph_b).chain().before(VersionSystems));
    app.add_systems(EguiPrimaryContextPass, show_wipe.in_set(Panels));
}

/// The state of the wipe.
#[derive(Resource)]
pub struct Wipe {
    stage: Stage,
    /// From 0 to 1 across the screen.
    divider: f32,
}

/// How far the picture of B has got.
enum Stage {
    /// The view has been still for this long.
    Resting(Duration),
    /// B has been ready for this many frames.
    Posing(u32),
    Taken(PendingPicture),
    Shown(TextureHandle),
}

#[cfg(test)]
impl Wipe {
    pub fn is_shown(&self) -> bool {
        matches!(self.stage, Stage::Shown(_))
    }
}

/// All that would outdate the picture of B.
#[derive(SystemParam)]
struct ViewState<'w, 's> {
    camera: Single<'w, 's, (&'static Transform, &'static Camera), With<SceneCamera>>,
    clock: Res<'w, ShaderClock>,
    debug_view: Res<'w, DebugView>,
    quality: Res<'w, Quality>,
    world: Option<Res<'w, GeneratedWorld>>,
}

/// The same as values, with the revision of B.
type ViewKey = (Transform, Option<UVec2>, f64, DebugView, Quality, u32);

fn notice_changes(
    mut wipe: ResMut<Wipe>,
    comparison: Res<Comparison>,
    view: ViewState,
    mut last: Local<Option<ViewKey>>,
) {
    let ((pose, camera), seconds) = (*view.camera, view.clock.seconds);
    let size = camera.physical_target_size();
    let now = (*pose, size, seconds, *view.debug_view, *view.quality, comparison.revision);
    // Turning by nothing can still change a rotation's last bit.
    let is_same = |old: ViewKey| {
        old.0.to_matrix().abs_diff_eq(pose.to_matrix(), 1e-4)
            && (*pose, old.1, old.2, old.3, old.4, old.5) == now
    };
    let is_new_world = view.world.is_some_and(|world| world.is_changed());
    if !last.replace(now).is_some_and(is_same) || is_new_world || comparison.shown != Shown::Wipe {
        wipe.stage = Stage::Resting(Duration::ZERO);
    }
}

fn photograph_b(
    mut wipe: ResMut<Wipe>,
    mut comparison: ResMut<Comparison>,
    mut capture: Capture,
    readiness: Readiness,
    time: Res<Time<Real>>,
) {
    let was_posing = matches!(wipe.stage, Stage::Posing(_));
    match &mut wipe.stage {
        _ if comparison.shown != Shown::Wipe => {}
        Stage::Resting(rest) if *rest < REST => *rest += time.delta().min(REST / 2),
        Stage::Resting(_) => wipe.stage = Stage::Posing(0),
        Stage::Posing(frames) if *frames < SETTLING_FRAMES => {
            *frames = if readiness.is_ready() { *frames + 1 } else { 0 };
        }
        Stage::Posing(_) => wipe.stage = Stage::Taken(capture.take(u32::MAX)),
        Stage::Taken(_) | Stage::Shown(_) => {}
    }
    comparison.is_posing = was_posing;
}

fn show_wipe(
    mut contexts: EguiContexts,
    mut wipe: ResMut<Wipe>,
    comparison: Res<Comparison>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Stage::Taken(pending) = &wipe.stage
        && let Some(Some(picture)) = pending.get()
    {
        let pixels = ColorImage::from_rgb(
            [picture.width(), picture.height()].map(|side| side as usize),
            picture,
        );
        wipe.stage = Stage::Shown(context.load_texture("b", pixels, default()));
    }
    if comparison.shown != Shown::Wipe {
        return Ok(());
    }
    let screen = context.viewport_rect();
    let x = screen.width() * wipe.divider;
    let area = egui::Area::new("wipe".into()).order(egui::Order::Background).constrain(false);
    area.fade_in(false).fixed_pos([x - 6.0, 0.0]).show(context, |ui| {
        let painter = ui.painter().clone().with_clip_rect(screen);
        let left = match &wipe.stage {
            Stage::Shown(picture) => {
                let part = theme::WHOLE_TEXTURE.with_max_x(wipe.divider);
                painter.image(picture.id(), screen.with_max_x(x), part, Color32::WHITE);
                "B"
            }
            _ => "B comes once the camera and the clock are still",
        };
        painter.vline(x, screen.y_range(), Stroke::new(2.0, theme::TEXT));
        for (text, anchor, gap) in
            [(left, Align2::RIGHT_CENTER, -10.0), ("A", Align2::LEFT_CENTER, 10.0)]
        {
            let at = egui::pos2(x + gap, 0.85 * screen.height());
            for (shift, color) in [(1.0, Color32::BLACK), (0.0, theme::TEXT)] {
                painter.text(
                    at + egui::Vec2::splat(shift),
                    anchor,
                    text,
                    FontId::proportional(17.0),
                    color,
                );
            }
        }
        let (_, handle) = ui.allocate_exact_size(egui::vec2(12.0, screen.height()), Sense::DRAG);
        if let Some(at) =
            handle.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
        {
            wipe.divider = (at.x / screen.width()).clamp(0.01, 0.99);
        }
    });
    Ok(())
}
