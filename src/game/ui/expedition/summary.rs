//! How an expedition ended, and what it did at each star.

use bevy_egui::egui::{self, RichText, Ui};

use super::chart;
use crate::{
    game::ui::widgets::theme,
    jobs::expedition::{Expedition, Finale, Star},
};

pub fn show(ui: &mut Ui, expedition: &Expedition, finale: Finale) {
    let (title, story) = match finale {
        Finale::Found => (
            "THE LAST RELIC",
            "Set beside the others it begins to turn, and every drone on five worlds goes dark. \
             Whatever they were guarding, it is yours to take home.",
        ),
        Finale::Home => {
            ("HOME", "You are back, paid and in one piece. The last site keeps its secret.")
        }
        Finale::RanDry => {
            ("RAN DRY", "The tank is empty, and so is the purse. A tug will come, in time.")
        }
        Finale::Lost => {
            ("LOST", "Nobody came back. Someone else will have to follow the bearings.")
        }
        Finale::Abandoned => ("CALLED OFF", "You turned for home with the way still open."),
    };
    ui.label(RichText::new(title).size(34.0).extra_letter_spacing(4.0).color(theme::ACCENT));
    ui.label(story);
    egui::Grid::new("visits").min_col_width(120.0).striped(true).show(ui, |ui| {
        for heading in ["STAR", "JOB", "SCORE", "FUEL, m/s", "PAY"] {
            ui.label(theme::caption(heading));
        }
        ui.end_row();
        for (index, visit) in expedition.visits.iter().enumerate() {
            ui.label(theme::capitalised(&chart::name(index, &Star::of(expedition.seed, index))));
            ui.label(visit.job.spec().name);
            ui.monospace(visit.score.map_or("not done".into(), |score| score.to_string()));
            ui.monospace(visit.burned.to_string());
            ui.monospace(visit.pay.to_string());
            ui.end_row();
        }
    });
    ui.heading(format!("{} credits earned", expedition.earnings()));
    let Expedition { seed, difficulty, fuel, .. } = expedition;
    let practice = if expedition.is_practice {
        " The autopilot or a second try keeps it out of the logbook."
    } else {
        ""
    };
    ui.label(theme::caption(format!(
        "Seed {seed}, on {difficulty:?}, with {fuel} m/s of fuel to spare.{practice}"
    )));
}
