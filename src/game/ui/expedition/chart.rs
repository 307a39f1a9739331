//! The picture on the star map: the route, what each star offers, and the relics' bearings, which
//! cross at the last site.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Ui, vec2};
use rand::RngExt;

use crate::{
    game::ui::widgets::{symbols, theme},
    jobs::expedition::{Expedition, LAST_SITE, RELICS_NEEDED, Star},
    planet::{LiquidKind, Rgb},
    worldgen::RandomStream,
};

/// The picture's height, and a planet's radius; in points.
const HEIGHT: f32 = 230.0;
const PLANET_RADIUS: f32 = 15.0;
const BACKGROUND_STARS: usize = 160;

/// What the star with this index is called.
pub fn name(index: usize, star: &Star) -> String {
    if index == LAST_SITE { "the last site".into() } else { theme::capitalised(star.planet.name()) }
}

pub fn paint(ui: &mut Ui, expedition: &Expedition, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, HEIGHT), egui::Sense::hover());
    let (painter, next) = (ui.painter_at(rect), expedition.visits.len());
    paint_sky(&painter, expedition.seed);
    let stars: Vec<_> = (0..=LAST_SITE).map(|index| Star::of(expedition.seed, index)).collect();
    let place = |index: usize| {
        // The route zigzags, so that no two bearings lie along it.
        let height = 0.3 + 0.24 * (index % 2) as f32 + 0.1 * stars[index].latitude;
        rect.lerp_inside(vec2(
            0.1 + 0.16 * index as f32,
            if index == LAST_SITE { 0.2 } else { height },
        ))
    };
    let relics: Vec<_> = expedition.relics().filter(|&star| star < LAST_SITE).collect();
    let is_found = relics.len() >= RELICS_NEEDED;
    for &star in &relics {
        let far = place(star) + (place(LAST_SITE) - place(star)).normalized() * width;
        painter
            .line_segment([place(star), far], Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.55)));
    }
    let shown = LAST_SITE + usize::from(is_found);
    for index in 0..shown {
        let leg = [index.checked_sub(1).map_or(rect.left_center(), place), place(index)];
        match index < next {
            true => _ = painter.line_segment(leg, Stroke::new(2.0, theme::GUIDE)),
            false => {
                painter.extend(Shape::dashed_line(&leg, Stroke::new(1.0, theme::FAINT), 4.0, 5.0))
            }
        }
    }
    for (index, star) in stars.iter().enumerate().take(shown) {
        let is_next = index == next && expedition.finale.is_none();
        let jobs: Vec<_> = star.offers.iter().map(|offer| offer.job.spec().name).collect();
        let detail = match expedition.visits.get(index) {
            Some(visit) => format!("{}  +{}", visit.job.spec().name, visit.pay),
            None => jobs.join(" · "),
        };
        let title = format!(
            "{}  {:.2} g",
            theme::capitalised(&name(index, star)),
            star.planet.config.flight.gravity
        );
        paint_planet(&painter, place(index), star, is_next);
        let (under, color) = (
            place(index) + vec2(0.0, PLANET_RADIUS + 9.0),
            if is_next { theme::ACCENT } else { theme::TEXT },
        );
        painter.text(under, Align2::CENTER_TOP, title, FontId::proportional(14.0), color);
        painter.text(
            under + vec2(0.0, 17.0),
            Align2::CENTER_TOP,
            detail,
            FontId::proportional(12.5),
            theme::FAINT,
        );
        if relics.contains(&index) {
            symbols::relic_symbol(
                &painter,
                place(index) - vec2(0.0, PLANET_RADIUS + 12.0),
                theme::ACCENT,
            );
        }
    }
    let line = match relics.len() {
        _ if is_found => "The relics' bearings cross at the last site.".into(),
        count => format!(
            "Each relic gives a bearing on a last site, and {RELICS_NEEDED} would fix it. You have {count}."
        ),
    };
    painter.text(
        rect.left_bottom() + vec2(10.0, -8.0),
        Align2::LEFT_BOTTOM,
        line,
        FontId::proportional(13.0),
        theme::TEXT,
    );
}

fn paint_sky(painter: &Painter, seed: u64) {
    let (rect, mut rng) = (painter.clip_rect(), RandomStream::new(seed, "star map").rng());
    painter.rect_filled(rect, 6, Color32::from_rgb(5, 7, 18));
    for _ in 0..BACKGROUND_STARS {
        let [x, y, brightness]: [f32; 3] = rng.random();
        let color = Color32::from_white_alpha((25.0 + 150.0 * brightness.powi(4)) as u8);
        painter.circle_filled(rect.lerp_inside(vec2(x, y)), 0.6 + 0.6 * brightness.powi(4), color);
    }
}

/// A globe in the planet's own colours, lit from the upper left.
fn paint_planet(painter: &Painter, at: Pos2, star: &Star, is_next: bool) {
    let srgb = |Rgb([red, green, blue])| Color32::from_rgb(red, green, blue);
    let look = &star.planet.config.look;
    let ground = srgb(match star.planet.config.liquid.kind {
        LiquidKind::Water => look.ground.lush_grass,
        LiquidKind::Lava => look.sky.horizon,
        LiquidKind::None => look.ground.sand,
    });
    let air = srgb(look.sky.horizon);
    let land = ground.lerp_to_gamma(air, 0.3);
    painter.circle_filled(at, PLANET_RADIUS + 2.5, air.gamma_multiply(0.3));
    for step in 0..8_u8 {
        let share = f32::from(step) / 8.0;
        let lit = Color32::BLACK.lerp_to_gamma(land, 0.35 + 0.8 * share.min(0.8));
        painter.circle_filled(
            at - vec2(0.5, 0.45) * share * 0.7 * PLANET_RADIUS,
            PLANET_RADIUS * (1.0 - 0.6 * share),
            lit,
        );
    }
    if is_next {
        painter.circle_stroke(at, PLANET_RADIUS + 6.0, Stroke::new(1.8, theme::ACCENT));
    }
}
