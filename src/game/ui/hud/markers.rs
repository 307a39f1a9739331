//! Marks laid over the landscape: the ground under the craft, where it is heading, and the sites.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Color32, LayerId, Shape, Stroke},
};

use super::{
    Hud,
    projection::{ScreenProjection, ndc_to_screen},
};
use crate::{
    flight::{craft::STANCE, forecast::forecast},
    game::{
        sim::{GeneratedWorld, Instruments, Lander, LanderControls, Player},
        ui::widgets::{symbols, theme},
        view::{LanderModel, PlayerModel},
    },
    worldgen::ramp,
};

/// Besides the target, only this many of the nearest sites are marked.
const OTHER_SITES: usize = 2;
/// The oval that markers wait on while their site is out of view, in half screens.
const OVAL: Vec2 = Vec2::new(0.62, 0.5);
/// The radius of the ring under the craft, which takes in its pads.
const FOOTPRINT_METRES: f32 = 4.8;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (mark_ground, mark_path, mark_sites).chain().in_set(Hud),
    );
}

/// Where a marker goes, from -1 to 1, and whether that is on its subject. Dividing by `w` would
/// put whatever is behind the camera on the wrong side.
fn marker_place(clip: Vec4) -> (Vec2, bool) {
    match clip.xy().abs().max_element() < 0.96 * clip.w {
        true => (clip.xy() / clip.w, true),
        false => ((clip.xy() / OVAL).normalize_or(Vec2::NEG_Y) * OVAL, false),
    }
}

fn mark_ground(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    model: Single<&LanderModel, With<PlayerModel>>,
    now: Single<&Instruments, With<Player>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (mut painter, screen) =
        (context.layer_painter(LayerId::background()), context.viewport_rect());
    painter.set_opacity(ramp(1.0, 5.0, now.altitude));
    let feet = model.motion.position - Vec3::Y * STANCE;
    let ground = feet.with_y(now.motion.feet() - now.altitude);
    let radius = FOOTPRINT_METRES.max(0.02 * now.altitude);
    let rim = (0..32_u8).map(|step| {
        Quat::from_rotation_y(f32::from(step) * std::f32::consts::TAU / 32.0) * Vec3::X
    });
    if let Some(ring) = rim.map(|out| projection.project(screen, ground + out * radius)).collect() {
        symbols::outline(&painter, ring, Color32::WHITE);
    }
    if let (Some(top), Some(foot)) =
        (projection.project(screen, feet), projection.project(screen, ground))
    {
        let foot = top + (foot - top).normalized() * top.distance(foot).min(screen.height());
        painter.extend(Shape::dashed_line(
            &[top, foot],
            Stroke::new(1.2, Color32::from_white_alpha(150)),
            5.0,
            6.0,
        ));
    }
    Ok(())
}

fn mark_path(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    player: Single<(&LanderControls, &Instruments), With<Player>>,
    world: Res<GeneratedWorld>,
) -> Result {
    let (context, (controls, now)) = (contexts.ctx_mut()?, *player);
    let (mut painter, screen) =
        (context.layer_painter(LayerId::background()), context.viewport_rect());
    painter.set_opacity(ramp(1.0, 5.0, now.altitude));
    let ahead = forecast(&world, controls, now);
    let mut last = projection.project(screen, now.motion.position).unwrap_or_default();
    for at in ahead.path.iter().filter_map(|&point| projection.project(screen, point)) {
        if at.distance(last) > 9.0 {
            painter.circle(at, 1.8, theme::ACCENT, Stroke::new(0.8, theme::SHADOW));
            last = at;
        }
    }
    if let Some(at) = ahead.impact.and_then(|impact| projection.project(screen, impact)) {
        for arm in [egui::vec2(7.0, 5.0), egui::vec2(7.0, -5.0)] {
            symbols::outline(&painter, vec![at - arm, at + arm], theme::ACCENT);
        }
    }
    Ok(())
}

fn mark_sites(
    mut contexts: EguiContexts,
    projection: ScreenProjection,
    player: Single<(&Lander, &Instruments), With<Player>>,
    world: Res<GeneratedWorld>,
) -> Result {
    let (context, (lander, now)) = (contexts.ctx_mut()?, *player);
    let (painter, screen) = (context.layer_painter(LayerId::background()), context.viewport_rect());
    let distance = |index: usize| world.sites[index].position().distance(now.motion.position);
    let mut others: Vec<_> =
        (0..world.sites.len()).filter(|&index| index != lander.target).collect();
    others.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    for index in others.into_iter().take(OTHER_SITES).chain([lander.target]) {
        let site = world.sites[index];
        if distance(index) < site.kind.yard_radius() {
            continue;
        }
        let color = if index == lander.target { theme::ACCENT } else { theme::FAINT };
        let (place, is_seen) = marker_place(projection.clip(site.position()));
        let at = ndc_to_screen(screen, place);
        if is_seen {
            symbols::site_symbol(&painter, at, site.kind, 8.0, color);
        } else {
            symbols::arrow(&painter, at, (at - screen.center()).normalized(), color);
        }
        symbols::tag(
            &painter,
            at,
            format!("{} {:.0} m", site.kind.name().to_uppercase(), distance(index)),
            color,
        );
    }
    Ok(())
}

#[test]
fn a_marker_points_the_shorter_way_round_to_a_site_that_is_out_of_view() {
    let projection = Mat4::perspective_infinite_reverse_rh(1.0, 16.0 / 9.0, 0.5);
    let place = |x, y, z| marker_place(projection * Vec4::new(x, y, z, 1.0));
    assert_eq!(place(0.0, 0.0, -90.0), (Vec2::ZERO, true));
    for z in [-10.0, 0.0, 900.0] {
        assert_eq!(place(50.0, 0.0, z), (Vec2::X * OVAL, false));
        assert!(place(-50.0, -50.0, z).0.cmplt(Vec2::ZERO).all());
    }
    assert_eq!(place(0.0, 0.0, 90.0), (Vec2::NEG_Y * OVAL, false));
}
