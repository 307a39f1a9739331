//! The picture of the land, and the map that is painted from it. North is up.

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, ColorImage, FontId, Stroke, TextureHandle, Ui},
};

use super::widgets::{symbols, theme};
use crate::{
    formats::map,
    game::{
        sim::{
            ActorMotion, Astronaut, Crate, GeneratedWorld, Lander, Phase, Player, PlayerLander,
            Raid, Relic, Run, Survivor,
        },
        view::{ChaseCamera, ShoulderCamera, TickFraction},
    },
    worldgen::{self, columns::Area, timeline::timed},
};

/// The most pixels along a side of the picture.
const MAX_PIXELS: u32 = 1024;
/// The side of the minimap, in points. Any larger map has room to name its sites.
pub const MINIMAP_SIDE: f32 = 150.0;

pub fn plugin(app: &mut App) {
    // Until the breakout, the threads are wanted for the terrain.
    let is_wanted =
        resource_exists::<GeneratedWorld>.and_then(|phase: Res<State<Phase>>| phase.shows_land());
    let systems = (
        forget_image.run_if(resource_changed_or_removed::<GeneratedWorld>),
        draw_image.run_if(is_wanted),
    );
    app.init_resource::<MapImage>().add_systems(Update, systems.chain());
}

/// The picture of the land, which is drawn off the main thread.
#[derive(Resource, Default)]
pub enum MapImage {
    #[default]
    Blank,
    Drawing(Task<ColorImage>),
    Drawn(TextureHandle),
}

impl MapImage {
    pub fn is_being_drawn(&self) -> bool {
        matches!(self, Self::Drawing(_))
    }
}

fn mapped_area(world: &worldgen::World) -> Area {
    let step = world.layout.size.max_element().div_ceil(MAX_PIXELS);
    Area {
        min: world.layout.corner(),
        size: (world.layout.size / step).max(UVec2::ONE),
        step: step as i32,
    }
}

fn forget_image(mut image: ResMut<MapImage>) {
    *image = MapImage::Blank;
}

fn draw_image(
    mut contexts: EguiContexts,
    mut image: ResMut<MapImage>,
    world: Res<GeneratedWorld>,
) -> Result {
    match &mut *image {
        MapImage::Blank => {
            let world = world.clone();
            *image = MapImage::Drawing(AsyncComputeTaskPool::get().spawn(async move {
                let shade = || map::shade(&world, mapped_area(&world));
                let land = world.timeline.record(|| timed("map", shade));
                ColorImage::from_rgb([land.width, land.height], land.cells.as_flattened())
            }));
        }
        MapImage::Drawing(task) => {
            if let Some(pixels) = check_ready(task) {
                *image =
                    MapImage::Drawn(contexts.ctx_mut()?.load_texture("map", pixels, default()));
            }
        }
        MapImage::Drawn(_) => {}
    }
    Ok(())
}

/// Paints the land, its sites and the player.
#[derive(SystemParam)]
pub struct MapPainter<'w, 's> {
    image: Res<'w, MapImage>,
    world: Res<'w, GeneratedWorld>,
    chase_camera: Res<'w, ChaseCamera>,
    shoulder_camera: Res<'w, ShoulderCamera>,
    player: Single<'w, 's, (&'static ActorMotion, Has<Astronaut>), With<Player>>,
    lander: Single<'w, 's, (&'static Lander, &'static ActorMotion, Has<Raid>), With<PlayerLander>>,
    relics: Query<'w, 's, &'static ActorMotion, With<Relic>>,
    survivors: Query<'w, 's, &'static ActorMotion, With<Survivor>>,
    crates: Query<'w, 's, &'static ActorMotion, With<Crate>>,
    runs: Query<'w, 's, &'static Run>,
    fraction: TickFraction<'w>,
}

impl MapPainter<'_, '_> {
    /// The length of the world's longer side.
    pub fn world_metres(&self) -> f32 {
        self.world.layout.size.max_element() as f32
    }

    pub fn player_position(&self) -> Vec2 {
        self.fraction.position(self.player.0).xz()
    }

    pub fn is_on_foot(&self) -> bool {
        self.player.1
    }

    /// The people, crates or gates of the job.
    fn paint_goals(&self, painter: &egui::Painter, place: impl Fn(Vec2) -> egui::Pos2) {
        let place_of = |motion: &ActorMotion| place(self.fraction.position(motion).xz());
        self.survivors
            .iter()
            .for_each(|it| symbols::person_symbol(painter, place_of(it), theme::ACCENT));
        self.crates
            .iter()
            .for_each(|it| symbols::goal_symbol(painter, place_of(it), theme::ACCENT));
        for (run, course) in self.runs.iter().filter_map(|run| Some((run, self.world.course()?))) {
            let ahead = course.gates[run.next..]
                .iter()
                .map(|gate| gate.centre)
                .chain([course.finish.position]);
            let line: Vec<_> = ahead.map(|at| place(at.xz())).collect();
            painter.add(egui::Shape::line(line.clone(), Stroke::new(1.5, theme::ACCENT)));
            line.into_iter().for_each(|at| symbols::goal_symbol(painter, at, theme::ACCENT));
        }
    }

    /// A square of `side` points that shows `span` m round `centre`.
    pub fn paint(&self, ui: &mut Ui, side: f32, centre: Vec2, span: f32) {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        let (painter, (lander, parked, is_raiding)) = (ui.painter_at(rect), *self.lander);
        let place = |at: Vec2| rect.center() + symbols::to_egui((at - centre) * side / span);
        let place_inside = |at: Vec2| rect.shrink(8.0).clamp(place(at));
        painter.rect_filled(rect, 4, theme::WELL);
        if let MapImage::Drawn(texture) = &*self.image {
            let (min, max) = mapped_area(&self.world).bounds();
            let land = egui::Rect::from_min_max(place(min), place(max));
            painter.image(texture.id(), land, theme::WHOLE_TEXTURE, Color32::WHITE);
        }
        for path in self.world.paths(lander.target).iter().filter(|_| is_raiding) {
            let points = path.points.iter().map(|point| place(point.xz())).collect();
            painter.add(egui::Shape::line(points, Stroke::new(1.5, theme::TEXT)));
        }
        let (min, max) = (centre - span / 2.0, centre + span / 2.0);
        for index in map::sites_to_mark(&self.world, min, max, Some(lander.target)) {
            let site = &self.world.sites[index];
            let is_target = index == lander.target && self.runs.is_empty();
            let at = if is_target { place_inside(site.centre()) } else { place(site.centre()) };
            let color = if is_target { theme::ACCENT } else { theme::TEXT };
            symbols::site_symbol(&painter, at, site.kind, 6.0, color);
            if side > MINIMAP_SIDE && (is_target || self.world.sites.len() <= map::FEW_SITES) {
                symbols::tag(&painter, at, site.kind.name().to_uppercase(), color);
            }
        }
        self.paint_goals(&painter, place);
        let mut facing = self.chase_camera.facing();
        if self.is_on_foot() {
            facing = self.shoulder_camera.facing();
            symbols::lander_symbol(
                &painter,
                place_inside(self.fraction.position(parked).xz()),
                theme::GUIDE,
            );
            for relic in &self.relics {
                symbols::relic_symbol(
                    &painter,
                    place_inside(relic.current.position.xz()),
                    theme::ACCENT,
                );
            }
        }
        let ahead = symbols::to_egui((facing * Vec3::NEG_Z).xz());
        symbols::arrow(&painter, place_inside(self.player_position()), ahead, Color32::WHITE);
        let north = rect.center_top() + egui::vec2(0.0, 9.0);
        painter.circle_filled(north, 7.5, theme::PANEL);
        painter.text(north, Align2::CENTER_CENTER, "N", FontId::monospace(11.0), theme::TEXT);
        painter.rect_stroke(rect, 0, Stroke::new(1.0, theme::WELL), egui::StrokeKind::Inside);
    }
}
