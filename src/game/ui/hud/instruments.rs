//! The two instrument panels: how the craft is moving, and what its engine is doing.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Stroke, Ui},
};

use super::{Hud, outlook::PlayerOutlook};
use crate::{
    flight::{
        Limits, Situation,
        damage::Damage,
        ending::{Reading, shown},
        outlook::{HOT, LOW_FUEL_SECONDS, limit_for},
    },
    game::{
        sim::{Engine, FlightRecord, Instruments, LanderDamage, Pilot, Player},
        ui::{
            input::{BindingHints, Control, HandControls},
            widgets::{symbols, theme},
        },
        view::ChaseCamera,
    },
};

/// The width of the throttle and fuel bars, in points.
const BAR_WIDTH: f32 = 170.0;
/// The radius of a dial, in points.
const DIAL_RADIUS: f32 = 36.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (show_motion, show_engine).in_set(Hud));
}

fn show_motion(
    mut contexts: EguiContexts,
    player: Single<(&Instruments, &FlightRecord), With<Player>>,
    camera: Res<ChaseCamera>,
    outlook: Res<PlayerOutlook>,
) -> Result {
    let (now, record) = *player;
    let (motion, limits) = (now.motion, record.limits());
    theme::panel(contexts.ctx_mut()?, "motion", Align2::LEFT_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            let readings = egui::Grid::new("readings").min_col_width(56.0).spacing([6.0, 3.0]);
            readings.show(ui, |ui| list_readings(ui, now, limits, outlook.is_over));
            let seen = |vector: Vec3| (camera.facing().inverse() * vector).xz();
            dial(ui, "DRIFT", seen(motion.velocity) / limits.horizontal);
            dial(ui, "LEAN", seen(motion.up()).normalize_or_zero() * motion.tilt() / limits.tilt);
        });
    });
    Ok(())
}

fn list_readings(ui: &mut Ui, now: &Situation, limits: Limits, is_over: [bool; 3]) {
    let decimals = usize::from(now.altitude < 10.0);
    let altitude = RichText::new(format!("{:>4.decimals$} m", now.altitude));
    ui.label(theme::caption("ALTITUDE"));
    ui.label(altitude.monospace().size(21.0).color(theme::ACCENT));
    ui.end_row();
    for (reading, is_over) in Reading::ALL.into_iter().zip(is_over) {
        let (value, unit) = (reading.of(&now.motion), reading.unit());
        let limit = limit_for(reading, now, limits);
        let name = match reading {
            Reading::Down if value < -0.05 => "UP",
            Reading::Down => "DOWN",
            Reading::Across => "ACROSS",
            Reading::Tilt => "TILT",
        };
        let value = if is_over { shown(value) } else { value.abs() };
        let (remark, color, remark_color) = match is_over {
            true => ("OVER", theme::WARNING, theme::WARNING),
            false => ("max", theme::TEXT, theme::FAINT),
        };
        ui.label(theme::caption(name));
        ui.label(RichText::new(format!("{value:>5.1}{unit:<4}")).monospace().color(color));
        ui.label(theme::caption(format!("{remark} {limit}")).color(remark_color));
        ui.end_row();
    }
}

/// A dial as seen from above, with straight ahead up. A `reading` 1 long is at the limit, which
/// the ring marks.
fn dial(ui: &mut Ui, name: &str, reading: Vec2) {
    let (rect, _) = ui.allocate_exact_size(
        egui::vec2(2.0 * DIAL_RADIUS, 2.0 * DIAL_RADIUS + 18.0),
        egui::Sense::hover(),
    );
    let (painter, centre) = (ui.painter(), rect.center_top() + egui::vec2(0.0, DIAL_RADIUS));
    let tip = centre + symbols::to_egui(reading * DIAL_RADIUS / (reading.length() + 1.5));
    painter.circle_filled(centre, DIAL_RADIUS, theme::WELL);
    painter.circle_stroke(centre, DIAL_RADIUS / 2.5, Stroke::new(1.0, theme::FAINT));
    painter.line_segment([centre, tip], Stroke::new(2.0, theme::ACCENT));
    painter.circle_filled(tip, 3.5, theme::ACCENT);
    painter.text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        name,
        egui::FontId::proportional(11.5),
        theme::FAINT,
    );
}

fn show_engine(
    mut contexts: EguiContexts,
    player: Single<(&Engine, &Instruments, &Pilot, &LanderDamage), With<Player>>,
    hand: Res<HandControls>,
    hints: BindingHints,
) -> Result {
    let (engine, now, pilot, damage) = *player;
    let (warning, color) = match now.hover_seconds() {
        ..=0.0 => ("EMPTY", theme::WARNING),
        ..LOW_FUEL_SECONDS => ("LOW", theme::WARNING),
        _ => ("", theme::ACCENT),
    };
    let (mode, hint) = match pilot {
        Pilot::Autopilot => {
            ("AUTOPILOT".into(), format!("{} takes over", hints.of(Control::Autopilot)))
        }
        Pilot::External => (
            format!("{:?}", hand.mode).to_uppercase(),
            format!("{} changes", hints.of(Control::FlightMode)),
        ),
    };
    theme::panel(contexts.ctx_mut()?, "engine", Align2::RIGHT_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            ui.colored_label(theme::ACCENT, mode);
            ui.label(theme::caption(hint));
        });
        ui.monospace(format!("THROTTLE {:>3.0}%", 100.0 * engine.output));
        let bar = theme::bar(ui, BAR_WIDTH, engine.output, theme::ACCENT);
        ui.painter().vline(
            bar.left() + BAR_WIDTH * now.hover_throttle(),
            bar.y_range().expand(3.0),
            Stroke::new(2.0, theme::TEXT),
        );
        ui.monospace(format!("FUEL {:>4.0} m/s {warning}", engine.tank.left));
        theme::bar(ui, BAR_WIDTH, engine.tank.share(), color);
        show_damage(ui, damage);
    });
    Ok(())
}

/// A sound, cool craft shows none of this.
fn show_damage(ui: &mut Ui, damage: &Damage) {
    for (name, share, dangerous) in [("DAMAGE", damage.total(), 0.8), ("HEAT", damage.heat, HOT)] {
        if share >= 0.005 {
            ui.monospace(format!("{name} {:>3.0}%", 100.0 * share));
            theme::bar(
                ui,
                BAR_WIDTH,
                share,
                if share > dangerous { theme::WARNING } else { theme::ACCENT },
            );
        }
    }
    for fault in damage.faults() {
        ui.label(theme::caption(fault.to_uppercase()).color(theme::ACCENT));
    }
}
