//! How an expedition stands after a landing, and where it can go from there.

use bevy_egui::egui::Ui;

use crate::{
    flight::expedition::worth,
    game::{
        sim::{ActiveExpedition, Intent},
        ui::widgets::theme,
    },
    worldgen::{self, SiteKind},
};

/// The width of the panel's contents, in points.
const WIDTH: f32 = 270.0;
/// Only this many of the nearest sites are offered to lift off for.
const MAX_HOPS: usize = 3;

/// Fills the expedition's panel, and returns what the player chose. `here` is the nearest site.
pub fn offer_next_leg(
    ui: &mut Ui,
    expedition: &ActiveExpedition,
    world: &worldgen::World,
    here: usize,
) -> Option<Intent> {
    ui.set_width(WIDTH);
    let (leg, legs) = (expedition.leg + 1, expedition.worlds.len());
    ui.label(theme::caption(format!("EXPEDITION  ·  PLANET {leg} OF {legs}")));
    ui.heading(format!("{} points  (+{})", expedition.points, expedition.earned));
    ui.monospace(format!("FUEL {:.0} m/s", expedition.tank.left));
    theme::bar(ui, WIDTH, expedition.tank.share(), theme::ACCENT);
    let buttons = ui.vertical_centered_justified(|ui| {
        let jump = offer_jumps(ui, expedition);
        let hop = offer_hops(ui, expedition, world, here);
        ui.add_space(4.0);
        let end = offer_end(ui, expedition);
        hop.or(jump).or(end)
    });
    buttons.inner
}

fn offer_jumps(ui: &mut Ui, expedition: &ActiveExpedition) -> Option<Intent> {
    let next = expedition.next_world()?;
    ui.label(theme::caption(format!("JUMP TO {}", next.planet.name().to_uppercase())));
    let mut chosen = None;
    for (site, kind) in SiteKind::ALL.into_iter().enumerate() {
        let text = format!("{}  ·  {}", theme::capitalised(kind.name()), reward(kind));
        let is_clicked =
            if site == 0 { theme::main_button(ui, &text) } else { ui.button(text).clicked() };
        if is_clicked {
            chosen = Some(Intent::FlyOn(site));
        }
    }
    chosen
}

fn offer_hops(
    ui: &mut Ui,
    expedition: &ActiveExpedition,
    world: &worldgen::World,
    here: usize,
) -> Option<Intent> {
    let distance = |site: usize| world.sites[site].centre().distance(world.sites[here].centre());
    let is_worth_it = |&site: &usize| {
        !expedition.claimed.contains(&site)
            || (site != here && world.sites[site].kind == SiteKind::Camp)
    };
    let mut hops: Vec<_> = (0..world.sites.len()).filter(is_worth_it).collect();
    if hops.is_empty() || !expedition.can_lift_off() {
        return None;
    }
    hops.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    ui.label(theme::caption("LIFT OFF FOR"));
    let mut chosen = None;
    for site in hops.into_iter().take(MAX_HOPS) {
        let kind = world.sites[site].kind;
        let name = theme::capitalised(kind.name());
        if ui.button(format!("{name}  ·  {:.0} m  ·  {}", distance(site), reward(kind))).clicked()
        {
            chosen = Some(Intent::LiftOff(site));
        }
    }
    chosen
}

fn offer_end(ui: &mut Ui, expedition: &ActiveExpedition) -> Option<Intent> {
    let is_clicked = match expedition.next_world() {
        Some(_) => ui.button("End the expedition").clicked(),
        None if expedition.is_wrecked => theme::main_button(ui, "The expedition is over"),
        None => theme::main_button(ui, "Finish the expedition"),
    };
    is_clicked.then_some(Intent::TurnBack)
}

fn reward(kind: SiteKind) -> String {
    if kind == SiteKind::Camp { "refuels".into() } else { format!("score × {}", worth(kind)) }
}
