//! Bookmarks: buttons that take the free camera to a viewpoint, from the menu if need be, with no
//! flight first.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    panel::{Tool, Workbench},
    viewpoints::Viewpoint,
};
use crate::{
    Recipe,
    game::{
        sim::{Destination, FlightPlan, GeneratedWorld, Intent, Phase},
        ui::{Dialog, Dialogs, Toasts},
        view::{CameraOverride, ViewSystems},
    },
};

/// How far above a new world's land the camera is lifted.
const HEADROOM_METRES: f32 = 4.0;

const BOOKMARKS: [(Viewpoint, &str); 7] = [
    (Viewpoint::River, "River"),
    (Viewpoint::Lake, "Lake"),
    (Viewpoint::Waterfall, "Waterfall"),
    (Viewpoint::Vista, "Vista"),
    (Viewpoint::Site, "Site"),
    (Viewpoint::Ground, "Ground"),
    (Viewpoint::SlipFace, "Sand"),
];

pub fn plugin(app: &mut App) {
    let has_arrived = in_state(Phase::OnPlanet).and_then(resource_exists::<GeneratedWorld>);
    let go_to_bookmark = (hurry_to_planet, place_camera.run_if(has_arrived))
        .chain()
        .distributive_run_if(resource_exists::<PendingBookmark>);
    let lift = lift_camera.run_if(resource_exists_and_changed::<GeneratedWorld>);
    app.add_systems(Update, (go_to_bookmark, lift).chain().before(ViewSystems::Pose));
}

/// Where the camera is to go, as soon as the game is on a planet.
#[derive(Resource)]
struct PendingBookmark {
    /// It goes to the first of these that the world has.
    viewpoints: Vec<Viewpoint>,
    has_left_menu: bool,
}

impl PendingBookmark {
    fn new(viewpoints: &[Viewpoint]) -> Self {
        Self { viewpoints: viewpoints.to_vec(), has_left_menu: false }
    }
}

/// Opens `tool`, and sends the camera to a place that suits it.
pub fn open_tool(tool: Tool, world: &mut World) {
    world.resource_mut::<Workbench>().open = Some(tool);
    world.insert_resource(PendingBookmark::new(match tool {
        Tool::ShaderLab => &[Viewpoint::River, Viewpoint::Vista],
        Tool::Brush => &[Viewpoint::SlipFace, Viewpoint::Site],
        Tool::Profiler | Tool::PlanetEditor => &[Viewpoint::Vista],
    }));
}

pub fn show_bookmarks(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Go to");
        for (viewpoint, label) in BOOKMARKS {
            if ui.button(label).clicked() {
                commands.insert_resource(PendingBookmark::new(&[viewpoint]));
            }
        }
    });
}

fn hurry_to_planet(
    mut commands: Commands,
    mut bookmark: ResMut<PendingBookmark>,
    phase: Res<State<Phase>>,
    destination: Res<Destination>,
    mut intents: MessageWriter<Intent>,
) {
    bookmark.has_left_menu |= *phase != Phase::Menu;
    match phase.get() {
        // The player turned back, or the world could not be generated.
        Phase::Menu if bookmark.has_left_menu => commands.remove_resource::<PendingBookmark>(),
        Phase::Menu => _ = intents.write(Intent::Jump(Recipe::clone(&destination).into())),
        Phase::Hyperspace | Phase::Entry | Phase::Breakout => _ = intents.write(Intent::Skip),
        Phase::OnPlanet => {}
    }
}

fn place_camera(
    mut commands: Commands,
    bookmark: Res<PendingBookmark>,
    world: Res<GeneratedWorld>,
    plan: Res<FlightPlan>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
) {
    commands.remove_resource::<PendingBookmark>();
    dialogs.open(Dialog::Photo);
    match Viewpoint::find_first(&bookmark.viewpoints, &world, plan.site(&world)) {
        Ok(pose) => commands.insert_resource(CameraOverride(pose)),
        Err(subject) => toasts.tell(format!("This world has no {subject}.")),
    }
}

/// A world that is swapped in may have a hill where the camera is.
fn lift_camera(
    If(mut camera): If<ResMut<CameraOverride>>,
    world: Res<GeneratedWorld>,
    dialogs: Res<Dialogs>,
) {
    if dialogs.holds(Dialog::Photo) {
        let eye = &mut camera.0.translation;
        eye.y = eye.y.max(world.skyline_at(eye.xz()) + HEADROOM_METRES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{headless::OffscreenGame, view::SceneCamera},
        worldgen::test_recipe,
    };

    #[test]
    fn opening_a_tool_puts_the_camera_at_the_first_of_its_viewpoints_that_the_world_has() {
        let no_sand = ["ground.sand=0", "ground.drifts=0"];
        for (changes, viewpoint) in [(&[][..], Viewpoint::SlipFace), (&no_sand, Viewpoint::Site)] {
            let data = tempfile::tempdir().unwrap();
            let mut game = OffscreenGame::tiny(test_recipe("dune", 1, 900, changes), data.path());
            game.set_frame_seconds(0.2);
            open_tool(Tool::Brush, game.app.world_mut());
            while game.app.world().contains_resource::<PendingBookmark>() {
                game.step().unwrap();
            }
            game.step().unwrap();
            let world = game.get::<GeneratedWorld>().clone();
            let wanted = viewpoint.find(&world, &world.sites[0]).unwrap().translation;
            let mut cameras =
                game.app.world_mut().query_filtered::<&Transform, With<SceneCamera>>();
            let camera = cameras.single(game.app.world()).unwrap().translation;
            assert!(camera.distance(wanted) < 0.1, "{viewpoint:?}: {camera} {wanted}");
        }
    }
}
