//! The table of points, and how they stand against par.

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    flight::score::ScoreCard,
    game::ui::widgets::{symbols, theme},
    jobs::Medal,
};

/// What the parts of a card add up to at best.
const FULL_MARKS: f32 = 1000.0;

pub fn list_score(ui: &mut Ui, card: &ScoreCard) {
    egui::Grid::new("score").min_col_width(20.0).show(ui, |ui| {
        let mut row = |name: &str, points: u32, share: f32, detail: &str| {
            ui.label(theme::caption(name));
            ui.label(RichText::new(format!("{points:>4}")).monospace().color(theme::ACCENT));
            theme::bar(ui, 56.0, share, theme::ACCENT);
            ui.small(detail);
            ui.end_row();
        };
        card.parts.iter().for_each(|part| row(part.name, part.points(), part.share, &part.detail));
        let bonus = card.bonus.as_ref().map(|(factor, reason)| format!("× {factor} for {reason}"));
        row("SCORE", card.total(), card.sum() as f32 / FULL_MARKS, &bonus.unwrap_or_default());
    });
}

pub fn show_medal(ui: &mut Ui, score: u32, par: u32) {
    ui.horizontal(|ui| {
        Medal::of(score, par).into_iter().for_each(|medal| symbols::medal(ui, medal));
        let next = Medal::ALL.into_iter().rfind(|medal| score < medal.least(par));
        let lack = next.map(|medal| format!(" {medal:?} takes {} more.", medal.least(par) - score));
        ui.small(format!("The autopilot scores {par}.{}", lack.unwrap_or_default()));
    });
}
