//! Marks laid over the landscape: the ground under the craft, where it is heading, where it would
//! stop, the sites, the job's goals, and ghosts.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Color32, LayerId, Painter, Pos2, Shape, Stroke},
};

use super::{
    Hud,
    labels::{Label, clear_of_panels, draw_labels},
    layout::Layout,
    outlook::{Guides, PlayerOutlook},
    projection::ScreenProjection,
    prompts::{destination_name, hazard_name},
};
use crate::{
    Site,
    flight::{
        craft::{HEIGHT, REACH, STANCE},
        outlook::MARKING_HEIGHT,
    },
    game::{
        sim::{
            ActorMotion, Crate, FlightRecord, GeneratedWorld, HasRelic, Instruments, Lander,
            Player, Survivor,
        },
        ui::widgets::{symbols, theme},
        view::{GhostModel, LanderModel, PlayerModel, TickFraction},
    },
    jobs::{Gate, Job, Spot},
    worldgen::ramp,
};

/// Besides the target, only this many of the nearest sites are marked.
const OTHER_SITES: usize = 2;
/// The stop marker shows once it is this far from the ring under the craft, in m.
const STOP_SHOWN_METRES: f32 = 2.5;
/// A site's label gives its height too, if that differs from the craft's by more than this, in m.
const LEVEL_METRES: f32 = 5.0;
/// The crates that are not chosen are named within this distance, and ghosts within this; in m.
const CRATE_RANGE: f32 = 160.0;
const GHOST_RANGE: f32 = 220.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (mark_ground, mark_places).chain().in_set(Hud));
}

/// All that the marks are drawn from.
#[derive(SystemParam)]
struct Scene<'w, 's> {
    projection: ScreenProjection<'w, 's>,
    model: Single<'w, 's, &'static LanderModel, With<PlayerModel>>,
    now: Single<'w, 's, &'static Instruments, With<Player>>,
    outlook: Res<'w, PlayerOutlook>,
    guides: Res<'w, Guides>,
    fraction: TickFraction<'w>,
}

impl Scene<'_, '_> {
    fn project(&self, painter: &Painter, point: Vec3) -> Option<Pos2> {
        self.projection.project(painter.ctx().viewport_rect(), point)
    }

    /// A level circle as wide as the craft, or wider if that would be too small to see.
    fn ring(&self, painter: &Painter, centre: Vec3) -> Option<Vec<Pos2>> {
        let radius = REACH.max(0.02 * centre.distance(self.model.motion.position));
        let rim =
            (0..32_u8).map(|step| Quat::from_rotation_y(f32::from(step) * TAU / 32.0) * Vec3::X);
        rim.map(|out| self.project(painter, centre + out * radius)).collect()
    }

    fn ground_below(&self) -> Vec3 {
        self.model.motion.position.with_y(self.now.motion.feet() - self.now.altitude)
    }

    /// The part of the screen that the craft covers.
    fn craft_rect(&self, painter: &Painter) -> Option<egui::Rect> {
        let motion = self.model.motion;
        let (aside, top) = (0.8 * REACH, HEIGHT + 1.0 - STANCE);
        let feet = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, z)| Vec3::new(x * aside, -STANCE, z * aside));
        let corners = feet.into_iter().chain([Vec3::Y * top]);
        let seen: Option<Vec<_>> = corners
            .map(|at| self.project(painter, motion.position + motion.rotation * at))
            .collect();
        seen.map(|points| egui::Rect::from_points(&points))
    }
}

/// Everything besides sites that may have a label.
#[derive(SystemParam)]
struct Company<'w, 's> {
    survivors: Query<'w, 's, (&'static Survivor, &'static ActorMotion)>,
    crates: Query<'w, 's, (&'static Crate, &'static ActorMotion)>,
    ghosts: Query<'w, 's, (&'static GhostModel, &'static Transform)>,
}

impl Company<'_, '_> {
    fn mark_survivors(&self, painter: &Painter, layout: &mut Layout, scene: &Scene) -> Vec<Label> {
        let mark = |(survivor, motion): (&Survivor, &ActorMotion)| {
            let (person, head) = (survivor.person, scene.fraction.position(motion) + 3.0 * Vec3::Y);
            let color = if person.is_hurt { theme::ACCENT } else { theme::TEXT };
            let (at, way_on) = layout.place_marker(scene.projection.clip(head));
            match way_on {
                Some(way) => symbols::arrow(painter, at, way, color),
                None => symbols::person_symbol(painter, at, color),
            }
            let (hurt, distance) = (
                if person.is_hurt { "HURT " } else { "" },
                head.xz().distance(scene.now.motion.position.xz()),
            );
            Label {
                at,
                text: format!(
                    "{hurt}PERSON{}  {distance:.0} m",
                    person.refuge.phrase().to_uppercase()
                ),
                color,
            }
        };
        self.survivors.iter().map(mark).collect()
    }

    /// Names for the crates that could be chosen instead of `chosen`, and for ghosts.
    fn name_the_rest(&self, painter: &Painter, scene: &Scene, chosen: Option<Spot>) -> Vec<Label> {
        let name = |point: Vec3, range: f32, text: &str| {
            let at =
                scene.project(painter, point).filter(|&at| painter.clip_rect().contains(at))?;
            (point.distance(scene.now.motion.position) < range).then(|| Label {
                at,
                text: text.to_uppercase(),
                color: theme::FAINT,
            })
        };
        let crates = self.crates.iter().filter_map(|(it, motion)| {
            let label = it.size.spec().label;
            name(scene.fraction.position(motion), CRATE_RANGE, label)
                .filter(|_| chosen.is_some_and(|spot| spot.name != label))
        });
        let ghosts = self.ghosts.iter().filter(|(ghost, _)| ghost.strength == 1.0);
        crates
            .chain(ghosts.filter_map(|(it, at)| {
                name(
                    at.translation + 3.0 * Vec3::Y,
                    GHOST_RANGE,
                    &format!("ghost: {}", it.kind.name()),
                )
            }))
            .collect()
    }
}

/// The ring under the craft, the line down to it, and the path ahead.
fn mark_ground(mut contexts: EguiContexts, scene: Scene) -> Result {
    let mut painter = contexts.ctx_mut()?.layer_painter(LayerId::background());
    painter.set_opacity(ramp(1.0, 5.0, scene.now.altitude));
    if let Some(ring) = scene.ring(&painter, scene.ground_below()) {
        symbols::outline(&painter, ring, Color32::WHITE);
    }
    let feet = scene.project(&painter, scene.model.motion.position - Vec3::Y * STANCE);
    if let Some((top, foot)) = feet.zip(scene.project(&painter, scene.ground_below())) {
        let length = top.distance(foot).min(painter.clip_rect().height());
        let line = [top, top + (foot - top).normalized() * length];
        painter.extend(Shape::dashed_line(
            &line,
            Stroke::new(1.2, Color32::from_white_alpha(150)),
            5.0,
            6.0,
        ));
    }

    let (guides, craft) = (&scene.guides, scene.craft_rect(&painter));
    let mut last = feet.unwrap_or_default();
    for at in guides.path.iter().filter_map(|&point| scene.project(&painter, point)) {
        if at.distance(last) > 9.0 && !craft.is_some_and(|craft| craft.contains(at)) {
            painter.circle(at, 1.8, theme::ACCENT, Stroke::new(0.8, theme::SHADOW));
            last = at;
        }
    }
    if let Some(at) = guides.impact.and_then(|impact| scene.project(&painter, impact)) {
        for arm in [egui::vec2(7.0, 5.0), egui::vec2(7.0, -5.0)] {
            symbols::outline(&painter, vec![at - arm, at + arm], theme::ACCENT);
        }
    }
    Ok(())
}

/// Everything that has a label. The target comes first, and so gets the best place for its own.
fn mark_places(
    mut contexts: EguiContexts,
    scene: Scene,
    player: Single<(&Lander, &FlightRecord, Has<HasRelic>), With<Player>>,
    company: Company,
    world: Res<GeneratedWorld>,
) -> Result {
    let (context, (lander, record, has_relic)) = (contexts.ctx_mut()?, *player);
    let painter = context.layer_painter(LayerId::background());
    let mut layout = clear_of_panels(context, scene.craft_rect(&painter));
    for centre in [scene.ground_below(), scene.guides.landing_point] {
        if let Some(ring) = scene.ring(&painter, centre).filter(|_| scene.now.altitude > 1.0) {
            layout.reserve(egui::Rect::from_points(&ring));
        }
    }

    let position = scene.now.motion.position;
    let distance = |site: &Site| site.centre().distance(position.xz());
    let target = lander.destination(&world);
    let mut others: Vec<_> = world.sites.iter().filter(|&&site| site != target).collect();
    others.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let name = destination_name(lander, &world);
    let mut labels = Vec::new();
    if !has_relic {
        let role = if lander.spot.is_some() { Role::Spot(name) } else { Role::Target };
        labels.extend(mark_site(&painter, &mut layout, &scene, &target, role));
    }
    labels.extend(company.mark_survivors(&painter, &mut layout, &scene));
    // On a run, the craft is not going to stop.
    if name != Gate::NAME {
        labels.extend(mark_landing_point(&painter, &scene));
    }
    labels.extend(company.name_the_rest(&painter, &scene, lander.spot));
    let has_choice_of_site = matches!(record.job, Job::Land | Job::Relic);
    for site in others.into_iter().take(OTHER_SITES).filter(|_| has_choice_of_site) {
        labels.extend(mark_site(&painter, &mut layout, &scene, site, Role::Other));
    }
    draw_labels(&painter, &mut layout, labels);
    Ok(())
}

/// What a marked place is to the player.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The site that they are making for.
    Target,
    /// A spot that they are making for, with its name.
    Spot(&'static str),
    Other,
}

fn mark_site(
    painter: &Painter,
    layout: &mut Layout,
    scene: &Scene,
    site: &Site,
    role: Role,
) -> Option<Label> {
    let (motion, is_target) = (scene.now.motion, role != Role::Other);
    let (distance, drop) = (site.centre().distance(motion.position.xz()), motion.feet() - site.y);
    if distance < site.kind.pad_radius() && drop < LEVEL_METRES {
        return None;
    }
    let color = if is_target { theme::ACCENT } else { theme::FAINT };
    let (at, way_on) = layout.place_marker(scene.projection.clip(site.position()));
    match (way_on, role) {
        (Some(way), _) => symbols::arrow(painter, at, way, color),
        (None, Role::Spot(_)) => symbols::goal_symbol(painter, at, color),
        (None, _) => symbols::site_symbol(painter, at, site.kind, 8.0, color),
    }
    let name = if let Role::Spot(name) = role { name } else { site.kind.name() };
    let mut text = format!("{}  {distance:.0} m", name.to_uppercase());
    if is_target && drop.abs() > LEVEL_METRES {
        text += &format!(" away, {:.0} m {}", drop.abs(), if drop > 0.0 { "down" } else { "up" });
    }
    Some(Label { at, text, color })
}

/// Where letting go would stop the craft, and what is wrong with the ground there.
fn mark_landing_point(painter: &Painter, scene: &Scene) -> Option<Label> {
    let point = scene.guides.landing_point;
    let is_apart = scene.outlook.stop.is_some()
        && point.xz().distance(scene.ground_below().xz()) > STOP_SHOWN_METRES;
    if is_apart {
        for dash in scene.ring(painter, point)?.chunks(4) {
            dash[..3]
                .windows(2)
                .for_each(|ends| symbols::outline(painter, ends.to_vec(), theme::GUIDE));
        }
    }
    let at = scene.project(painter, point).filter(|&at| painter.clip_rect().contains(at))?;
    let is_low = scene.now.motion.feet() - point.y < MARKING_HEIGHT;
    let (text, color) = match (is_apart, scene.outlook.hazard.filter(|_| is_low).map(hazard_name)) {
        (true, None) => ("STOPS HERE".into(), theme::GUIDE),
        (true, Some(hazard)) => (format!("STOPS OVER {hazard}"), theme::GUIDE),
        (false, hazard) => (hazard?.into(), theme::TEXT),
    };
    Some(Label { at, text, color })
}
