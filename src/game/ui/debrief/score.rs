//! The table of points: for a landing, or for a raid.

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    flight::{ending::shown, score::Score},
    game::{sim::Verdict, ui::widgets::theme},
    raid::score::{RaidScore, Tally, pay_factor},
};

/// A line of the table: its name, the points, the most that there could be, and what earned them.
type Row = (&'static str, u32, u32, String);

pub fn list_landing_score(ui: &mut Ui, verdict: &Verdict) {
    let par = verdict.par.map_or("the autopilot runs dry".into(), |fuel| format!("par {fuel:.0}"));
    let [down, across] = [verdict.vertical_speed, verdict.horizontal_speed].map(shown);
    let (got, best) = (verdict.score_parts, Score::BEST);
    let touch = format!("{down:.1} down, {across:.1} m/s across");
    let miss = format!("{:.1} m from the {}", verdict.miss_m, verdict.site_kind.name());
    list(
        ui,
        [
            ("SOFTNESS", got.softness, best.softness, touch),
            ("ACCURACY", got.accuracy, best.accuracy, miss),
            ("FUEL", got.fuel, best.fuel, format!("{:.0} m/s, {par}", verdict.delta_v)),
            ("SCORE", verdict.score, best.total(), format!("in {:.0} s", verdict.seconds)),
        ],
    );
}

pub fn list_raid_score(ui: &mut Ui, verdict: &Verdict, tally: &Tally) {
    let (got, best, site) =
        (RaidScore::new(tally, verdict.damage), RaidScore::BEST, verdict.site_kind);
    let harm = format!("{:.0} on foot, {:.0}% of the hull", tally.harm, 100.0 * verdict.damage);
    let sightings = match tally.sightings {
        0 => "never seen on the way in".into(),
        1 => "seen once on the way in".into(),
        times => format!("seen {times} times on the way in"),
    };
    list(
        ui,
        [
            (
                "TIME",
                got.time,
                best.time,
                format!("{:.0} s, {:.0} m on foot", tally.seconds, tally.walked_m),
            ),
            ("DAMAGE", got.damage, best.damage, harm),
            ("STEALTH", got.stealth, best.stealth, sightings),
            (
                "SCORE",
                verdict.score,
                best.total(site),
                format!("× {} for a {}", pay_factor(site), site.name()),
            ),
        ],
    );
    ui.label(theme::caption(format!("{} of {} drones destroyed.", tally.destroyed, tally.drones)));
}

fn list(ui: &mut Ui, rows: [Row; 4]) {
    egui::Grid::new("score").min_col_width(20.0).show(ui, |ui| {
        for (name, points, best, detail) in rows {
            ui.label(theme::caption(name));
            ui.label(RichText::new(format!("{points:>4}")).monospace().color(theme::ACCENT));
            theme::bar(ui, 56.0, points as f32 / best as f32, theme::ACCENT);
            ui.small(detail);
            ui.end_row();
        }
    });
}
