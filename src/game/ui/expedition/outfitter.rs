//! The outfitter's column of the star map: fuel, repairs and upgrades.

use bevy_egui::egui::{self, Ui};

use super::COLUMN;
use crate::{
    flight::Upgrade,
    game::{sim::Intent, ui::widgets::theme},
    jobs::expedition::{Expedition, Purchase},
};

/// Fuel is sold in lots of this many m/s.
const LOT: u32 = 100;

pub fn offer(ui: &mut Ui, expedition: &Expedition) -> Option<Intent> {
    let mut chosen = None;
    let mut button = |ui: &mut Ui, text: String, purchase: Purchase| {
        let price =
            expedition.price(purchase).map(|price| format!("  ·  {price}")).unwrap_or_default();
        let button = ui.add_enabled(expedition.can_buy(purchase), egui::Button::new(text + &price));
        if !expedition.can_jump() {
            theme::focus_if_free(ui, &button);
        }
        if button.clicked() {
            chosen = Some(Intent::Buy(purchase));
        }
    };
    ui.label(theme::caption("SPEND"));
    ui.label(
        egui::RichText::new(format!("{} credits", expedition.credits))
            .size(20.0)
            .color(theme::ACCENT),
    );
    ui.monospace(format!("FUEL {} of {} m/s", expedition.fuel, expedition.capacity()));
    theme::bar(ui, COLUMN - 20.0, expedition.tank().share(), theme::ACCENT);
    ui.horizontal(|ui| {
        let most = expedition.most_fuel();
        button(ui, format!("+{LOT} m/s"), Purchase::Fuel(LOT));
        if most > 0 && most != LOT {
            button(ui, format!("+{most} m/s"), Purchase::Fuel(most));
        }
        ui.label(theme::caption("dearer at each star"));
    });
    if expedition.price(Purchase::Repairs).is_some() {
        ui.horizontal_wrapped(|ui| {
            let percent = (100.0 * expedition.damage.total()).ceil();
            button(ui, format!("Repair {percent}% damage"), Purchase::Repairs);
            ui.label(theme::caption(expedition.damage.faults().join(", ")));
        });
    }
    let upgrades = expedition.upgrades_on_offer();
    if !upgrades.is_empty() {
        ui.label(theme::caption("ONE UPGRADE BEFORE EACH JUMP"));
    }
    for upgrade in upgrades {
        ui.horizontal(|ui| {
            button(ui, format!("{upgrade:?}"), Purchase::Upgrade(upgrade));
            ui.add(egui::Label::new(theme::caption(upgrade.benefit())).wrap());
        });
    }
    let fitted: Vec<_> =
        Vec::<Upgrade>::from(expedition.upgrades).iter().map(|it| format!("{it:?}")).collect();
    if !fitted.is_empty() {
        ui.label(theme::caption(format!("Fitted: {}", fitted.join(", "))));
    }
    chosen
}
