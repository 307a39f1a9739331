//! How an expedition stands after a landing, and where it can go from there.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Ui},
};

use super::Finished;
use crate::{
    flight::expedition::worth,
    game::{
        sim::{ActiveExpedition, GeneratedWorld, Intent, LanderRequest, PlayerLander},
        ui::widgets::theme,
    },
    worldgen::{self, SiteKind},
};

/// The width of the panel's contents, in points.
const WIDTH: f32 = 270.0;
/// Only this many of the nearest sites are offered to lift off for.
const MAX_HOPS: usize = 3;

pub fn show_expedition(
    mut contexts: EguiContexts,
    expedition: If<Res<ActiveExpedition>>,
    player: Single<Finished, With<PlayerLander>>,
    world: Res<GeneratedWorld>,
    mut intents: MessageWriter<Intent>,
    mut requests: MessageWriter<LanderRequest>,
) -> Result {
    theme::panel(contexts.ctx_mut()?, "expedition", Align2::RIGHT_BOTTOM, |ui| {
        ui.set_width(WIDTH);
        let (leg, legs) = (expedition.leg + 1, expedition.worlds.len());
        ui.label(theme::caption(format!("EXPEDITION  ·  PLANET {leg} OF {legs}")));
        ui.heading(format!("{} points  (+{})", expedition.points, expedition.earned));
        ui.monospace(format!("FUEL {:.0} m/s", player.engine.tank.left));
        theme::bar(ui, WIDTH, player.engine.tank.share(), theme::ACCENT);
        ui.vertical_centered_justified(|ui| {
            if player.can_fly_on() {
                intents.write_batch(offer_jumps(ui, &expedition));
            }
            if player.can_lift_off() {
                let here =
                    player.record.contact.map_or(Vec2::ZERO, |contact| contact.position.xz());
                let site = offer_hops(ui, &expedition, &world, here, player.lander.target);
                requests.write_batch(
                    site.map(|site| LanderRequest::MakeFor { lander: player.entity, site }),
                );
            }
            ui.add_space(4.0);
            intents.write_batch(offer_end(ui, &expedition, player.can_fly_on()));
        });
    });
    Ok(())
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

/// Returns the site that the player has just chosen to make for.
fn offer_hops(
    ui: &mut Ui,
    expedition: &ActiveExpedition,
    world: &worldgen::World,
    here: Vec2,
    target: usize,
) -> Option<usize> {
    let distance = |site: usize| world.sites[site].centre().distance(here);
    let is_worth_it = |&site: &usize| {
        let kind = world.sites[site].kind;
        !expedition.claimed.contains(&site)
            || (kind == SiteKind::Camp && distance(site) > kind.yard_radius())
    };
    let mut hops: Vec<_> = (0..world.sites.len()).filter(is_worth_it).collect();
    hops.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    if !hops.is_empty() {
        ui.label(theme::caption("OR CHOOSE A SITE, AND LIFT OFF"));
    }
    let mut chosen = None;
    for site in hops.into_iter().take(MAX_HOPS) {
        let kind = world.sites[site].kind;
        let text = format!(
            "{}  ·  {:.0} m  ·  {}",
            theme::capitalised(kind.name()),
            distance(site),
            reward(kind)
        );
        if ui.add(egui::Button::new(text).selected(site == target)).clicked() {
            chosen = Some(site);
        }
    }
    chosen
}

fn offer_end(ui: &mut Ui, expedition: &ActiveExpedition, can_fly_on: bool) -> Option<Intent> {
    let is_clicked = match expedition.next_world() {
        None if can_fly_on => theme::main_button(ui, "Finish the expedition"),
        _ => ui.button("End the expedition").clicked(),
    };
    is_clicked.then_some(Intent::TurnBack)
}

fn reward(kind: SiteKind) -> String {
    if kind == SiteKind::Camp {
        "fuel, repairs".into()
    } else {
        format!("score × {}", worth(kind))
    }
}
