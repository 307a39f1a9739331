//! Marks over the scene on foot: the relic, the lander, and the drones that have noticed something.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId, LayerId},
};

use crate::{
    game::{
        sim::{
            ActorMotion, Attack, DroneAwareness, HasRelic, Hitbox, InReach, Player, PlayerLander,
            Relic, Walker,
        },
        ui::{
            hud::{
                labels::{Label, clear_of_panels, draw_labels},
                projection::ScreenProjection,
            },
            input::{BindingHints, Control},
            widgets::{symbols, theme},
        },
        view::{ShoulderCamera, TickFraction, alertness_color},
    },
    raid::awareness::Alertness,
};

/// A drone that is off the screen is pointed to from this far out from the crosshair, in points.
const POINTER_RADIUS: f32 = 215.0;
/// That arrow is this many times as large as a marker's.
const POINTER_SIZE: f32 = 1.8;
/// Drones that are farther off than this get no mark, in m.
const MARKING_RANGE: f32 = 45.0;
/// The room that labels leave round the crosshair, in points.
const CROSSHAIR_ROOM: f32 = 70.0;

/// What a drone's mark is drawn from.
#[derive(QueryData)]
pub struct Marked {
    motion: &'static ActorMotion,
    hitbox: &'static Hitbox,
    awareness: &'static DroneAwareness,
    attack: &'static Attack,
}

/// A searching drone has a question mark, and one that hunts from out of sight an exclamation mark.
pub fn mark_drones(
    mut contexts: EguiContexts,
    walker: Single<&Walker, With<Player>>,
    drones: Query<Marked>,
    projection: ScreenProjection,
    camera: Res<ShoulderCamera>,
    fraction: TickFraction,
) -> Result {
    let painter = contexts.ctx_mut()?.layer_painter(LayerId::background());
    let screen = painter.ctx().viewport_rect();
    for MarkedItem { motion, hitbox, awareness, attack } in &drones {
        let (position, sign) = (
            fraction.position(motion),
            if awareness.alertness == Alertness::Hunting { "!" } else { "?" },
        );
        if awareness.alertness == Alertness::Calm || position.distance(walker.feet) > MARKING_RANGE
        {
            continue;
        }
        let [red, green, blue] = alertness_color(awareness.alertness).to_array();
        let color = Color32::from(egui::Rgba::from_rgb(red, green, blue));
        let above = projection.project(screen, position + Vec3::Y * (hitbox.radius + 0.3));
        if let Some(at) =
            above.filter(|&at| screen.contains(at)).map(|at| at - egui::vec2(0.0, 9.0))
        {
            if awareness.is_engaged() {
                continue;
            }
            painter.circle_filled(at, 8.0, color);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                sign,
                FontId::proportional(14.0),
                Color32::BLACK,
            );
        } else if awareness.has_sight {
            let way = symbols::to_egui((camera.facing().inverse() * (position - walker.feet)).xz())
                .normalized();
            let at = screen.center() + POINTER_RADIUS * way;
            painter.circle_filled(
                at,
                26.0 * attack.charge.unwrap_or(0.0),
                color.gamma_multiply(0.5),
            );
            symbols::arrow(&painter, at, POINTER_SIZE * way, color);
        }
    }
    Ok(())
}

pub fn mark_goals(
    mut contexts: EguiContexts,
    player: Single<(&Walker, &InReach, Has<HasRelic>), With<Player>>,
    lander: Single<&ActorMotion, With<PlayerLander>>,
    relics: Query<&ActorMotion, With<Relic>>,
    projection: ScreenProjection,
    hints: BindingHints,
    fraction: TickFraction,
) -> Result {
    let ((walker, &reach, has_relic), context) = (*player, contexts.ctx_mut()?);
    let (painter, mut layout) =
        (context.layer_painter(LayerId::background()), clear_of_panels(context, None));
    layout.reserve(egui::Rect::from_center_size(
        context.viewport_rect().center(),
        egui::Vec2::splat(CROSSHAIR_ROOM),
    ));
    let relic = relics
        .iter()
        .map(|relic| ("RELIC", relic.current.position + 0.8 * Vec3::Y, InReach::Relic, true));
    let lander =
        ("LANDER", fraction.position(&lander), InReach::Hatch, has_relic || relics.is_empty());
    let mark = |(name, position, usable, is_goal): (&str, Vec3, InReach, bool)| {
        let color = if is_goal { theme::ACCENT } else { theme::FAINT };
        // What is behind is always marked low down, or it would jump as the player looks up.
        let clip = projection.clip(position);
        let (at, way_on) =
            layout.place_marker(if clip.w < 0.0 { clip.with_y(clip.w) } else { clip });
        match (way_on, usable) {
            (Some(way), _) => symbols::arrow(&painter, at, way, color),
            (None, InReach::Relic) => symbols::relic_symbol(&painter, at, color),
            (None, _) => symbols::lander_symbol(&painter, at, color),
        }
        let text = match reach == usable {
            true => format!("{name}  ·  {}", hints.of(Control::Use)),
            false => format!("{name} {:.0} m", position.distance(walker.feet)),
        };
        Label { at, text, color }
    };
    let labels = relic.chain([lander]).map(mark).collect();
    draw_labels(&painter, &mut layout, labels);
    Ok(())
}
