//! Takes a tinkerer to a place in the world with a free camera, and with no flight first.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{Tool, View, views, workbench::Workbench};
use crate::game::{
    sim::{Destination, FlightPlan, GeneratedWorld, Intent, Voyage},
    ui::{Sheet, Sheets, Toasts},
    view::{FixedPose, Frame},
};

/// How far above a new world's land the camera is lifted, in m.
const HEADROOM: f32 = 4.0;

pub fn plugin(app: &mut App) {
    let lift = lift_camera.run_if(resource_exists_and_changed::<GeneratedWorld>);
    app.add_systems(Update, (travel.run_if(resource_exists::<Visit>), lift).before(Frame::Pose));
}

#[derive(Resource)]
struct Visit {
    /// It goes to the first of these that the world has.
    views: Vec<View>,
    has_set_out: bool,
}

pub fn visit_with(tool: Tool, world: &mut World) {
    world.resource_mut::<Workbench>().open = Some(tool);
    let views = match tool {
        Tool::ShaderLab => vec![View::ShaderLab],
        Tool::Brush => vec![View::Sand, View::Site],
        _ => vec![View::Vista],
    };
    world.insert_resource(Visit { views, has_set_out: false });
}

pub fn offer_bookmarks(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.label("Go to");
        for view in [View::River, View::Lake, View::Waterfall, View::Vista, View::Site, View::Sand]
        {
            if ui.button(format!("{view:?}")).clicked() {
                commands.insert_resource(Visit { views: vec![view], has_set_out: false });
            }
        }
    });
}

fn travel(
    mut commands: Commands,
    mut visit: ResMut<Visit>,
    (phase, next): (Res<State<Voyage>>, Res<NextState<Voyage>>),
    (destination, world, plan): (Res<Destination>, Option<Res<GeneratedWorld>>, Res<FlightPlan>),
    (mut sheets, mut toasts): (ResMut<Sheets>, ResMut<Toasts>),
) {
    visit.has_set_out |= *phase != Voyage::Menu;
    match (phase.get(), world) {
        _ if !matches!(*next, NextState::Unchanged) => {}
        (Voyage::Menu, _) if visit.has_set_out => commands.remove_resource::<Visit>(),
        (Voyage::Menu, _) => {
            _ = commands.write_message(Intent::Jump(destination.0.clone().into()));
        }
        (Voyage::Flight | Voyage::Debrief, Some(world)) => {
            commands.remove_resource::<Visit>();
            sheets.open(Sheet::Photo);
            let poses =
                visit.views.iter().map(|&view| views::pose(view, &world, plan.site(&world)));
            match poses.reduce(Result::or) {
                Some(Ok(pose)) => commands.insert_resource(FixedPose(pose)),
                Some(Err(subject)) => toasts.tell(format!("This world has no {subject}.")),
                None => {}
            }
        }
        _ => _ = commands.write_message(Intent::Skip),
    }
}

/// A world that is swapped in may have a hill where the camera is.
fn lift_camera(mut pose: If<ResMut<FixedPose>>, world: Res<GeneratedWorld>, sheets: Res<Sheets>) {
    if sheets.holds(Sheet::Photo) {
        let at = &mut pose.0.0.translation;
        at.y = at.y.max(world.skyline_at(at.xz()) + HEADROOM);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{tools::stepper::Stepper, view::SceneCamera},
        worldgen::test_recipe,
    };

    #[test]
    fn opening_a_tool_puts_the_camera_at_the_first_of_its_views_that_the_world_has() {
        let bare = ["ground.sand=0", "ground.drifts=0"];
        for (changes, view) in [(&[][..], View::Sand), (&bare, View::Site)] {
            let data = tempfile::tempdir().unwrap();
            let mut game = Stepper::tiny(test_recipe("dune", 1, 900, changes), data.path());
            game.set_pace(0.2);
            visit_with(Tool::Brush, game.app.world_mut());
            while game.app.world().contains_resource::<Visit>() {
                game.step().unwrap();
            }
            game.step().unwrap();
            let world = game.get::<GeneratedWorld>().clone();
            let wanted = views::pose(view, &world, &world.sites[0]).unwrap().translation;
            let mut cameras =
                game.app.world_mut().query_filtered::<&Transform, With<SceneCamera>>();
            let camera = cameras.single(game.app.world()).unwrap().translation;
            assert!(camera.distance(wanted) < 0.1, "{view:?}: {camera} {wanted}");
        }
    }
}
