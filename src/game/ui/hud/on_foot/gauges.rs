//! The shield, the suit and the jetpack in a panel; and round the crosshair, what must be seen
//! without looking away: the tool's heat, the jetpack's fuel, and where a hit came from.

use std::{f32::consts::PI, ops::Range};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, LayerId, Painter, Shape, Stroke},
};

use crate::{
    game::{
        sim::{AstronautSuit, AstronautTool, FightEvent, FightEventKind, Player, Walker},
        ui::widgets::{symbols, theme},
        view::{AstronautModel, ShoulderCamera},
    },
    raid::suit::{FULL_SHIELD, SOUND_SUIT},
};

/// The width of a bar, in points.
const BAR_WIDTH: f32 = 170.0;
/// The radii of the gauges round the crosshair and of a hit's mark, in points.
const GAUGE_RADIUS: f32 = 30.0;
const HIT_RADIUS: f32 = 130.0;
/// How long the crosshair shows that a bolt has told, in s.
const CONFIRMATION_SECONDS: f32 = 0.18;
/// Under this share of the suit, it is shown as a danger.
const FAILING_SUIT: f32 = 0.35;

pub fn show_gauges(
    mut contexts: EguiContexts,
    player: Single<(&AstronautSuit, &Walker), With<Player>>,
) -> Result {
    let (suit, walker) = *player;
    let integrity = suit.integrity / SOUND_SUIT;
    theme::panel(contexts.ctx_mut()?, "suit", Align2::LEFT_BOTTOM, |ui| {
        egui::Grid::new("gauges").min_row_height(12.0).show(ui, |ui| {
            for (name, share, color) in [
                ("SHIELD", suit.shield / FULL_SHIELD, theme::GUIDE),
                (
                    "SUIT",
                    integrity,
                    if integrity < FAILING_SUIT { theme::WARNING } else { theme::TEXT },
                ),
                ("JETPACK", walker.fuel, theme::ACCENT),
            ] {
                ui.label(theme::caption(name));
                theme::bar(ui, BAR_WIDTH, share, color);
                ui.end_row();
            }
        });
    });
    Ok(())
}

pub fn show_crosshair(
    mut contexts: EguiContexts,
    player: Single<(&AstronautTool, &Walker), With<Player>>,
    mut events: MessageReader<FightEvent>,
    mut confirmed_until: Local<f32>,
    time: Res<Time>,
) -> Result {
    let ((tool, walker), painter) =
        (*player, contexts.ctx_mut()?.layer_painter(LayerId::background()));
    let centre = painter.ctx().viewport_rect().center();
    if events.read().filter(|event| event.kind == FightEventKind::DroneHit).count() > 0 {
        *confirmed_until = time.elapsed_secs() + CONFIRMATION_SECONDS;
    }
    let (turn, color) = match time.elapsed_secs() < *confirmed_until {
        true => (0.5, theme::ACCENT),
        false => (0.0, Color32::WHITE),
    };
    for quarter in 0..4_u8 {
        let out = egui::Vec2::angled((f32::from(quarter) + turn) * 0.5 * PI);
        symbols::outline(&painter, vec![centre + 5.0 * out, centre + 11.0 * out], color);
    }
    let heat_color = if tool.is_overheated { theme::WARNING } else { theme::GUIDE };
    for (is_shown, start, sweep, share, color) in [
        (tool.heat > 0.0, 0.7, -1.4, tool.heat, heat_color),
        (walker.fuel < 1.0, PI - 0.7, 1.4, walker.fuel, theme::ACCENT),
    ] {
        if is_shown {
            arc(&painter, GAUGE_RADIUS, start..start + sweep, Stroke::new(5.0, theme::SHADOW));
            arc(&painter, GAUGE_RADIUS, start..start + sweep * share, Stroke::new(3.0, color));
        }
    }
    Ok(())
}

/// A hit from straight ahead is marked above the crosshair, and one from behind below it.
pub fn show_hits(
    mut contexts: EguiContexts,
    player: Single<(&AstronautSuit, &Walker), With<Player>>,
    model: Single<&AstronautModel>,
    camera: Res<ShoulderCamera>,
) -> Result {
    let ((suit, walker), painter) =
        (*player, contexts.ctx_mut()?.layer_painter(LayerId::background()));
    let color = if suit.shield > 0.0 { theme::GUIDE } else { theme::WARNING };
    let toward = (camera.facing().inverse() * (model.hit_from - walker.feet)).xz();
    // Lava and falls come from underneath, which is every side.
    let (angle, half) = if toward.length() < 0.5 { (0.0, PI) } else { (toward.to_angle(), 0.4) };
    if model.hit > 0.0 {
        arc(
            &painter,
            HIT_RADIUS,
            angle - half..angle + half,
            Stroke::new(9.0, color.gamma_multiply(model.hit)),
        );
    }
    Ok(())
}

/// Part of a circle round the crosshair. Angles run clockwise from the right.
fn arc(painter: &Painter, radius: f32, angles: Range<f32>, stroke: Stroke) {
    const SEGMENTS: u8 = 24;
    let centre = painter.ctx().viewport_rect().center();
    let angle = |step: u8| angles.start.lerp(angles.end, f32::from(step) / f32::from(SEGMENTS));
    let points = (0..=SEGMENTS).map(|step| centre + radius * egui::Vec2::angled(angle(step)));
    painter.add(Shape::line(points.collect(), stroke));
}
