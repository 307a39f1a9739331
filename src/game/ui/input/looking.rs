//! The player's hands on the cameras: orbiting the craft, and flying the photo camera.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};

use super::{Action, Actions};
use crate::{
    game::{
        sim::{GeneratedWorld, LooseGround, Voyage},
        ui::{Sheet, Sheets, sheets::showing},
        view::{FixedPose, Frame, LENS_RADIUS, Rig, SceneCamera},
    },
    voxel::sight::clear_distance,
};

/// In radians for each count of the mouse, and in rad/s for keys and sticks.
const MOUSE_TURN: f32 = 0.004;
const STICK_TURN: f32 = 1.8;
/// The photo camera's speed in m/s, and what full thrust multiplies it by.
const PACE: f32 = 25.0;
const HURRY: f32 = 8.0;

pub fn plugin(app: &mut App) {
    let is_there = in_state(Voyage::Flight).or_else(in_state(Voyage::Debrief));
    let systems = (
        orbit.run_if(showing(None).and_then(is_there)),
        hand_over_camera.run_if(resource_changed::<Sheets>),
        fly_camera.run_if(showing(Some(Sheet::Photo)).and_then(resource_exists::<GeneratedWorld>)),
    );
    app.add_systems(Update, systems.chain().before(Frame::Pose));
}

#[derive(SystemParam)]
struct Look<'w, 's> {
    actions: Actions<'w, 's>,
    mouse: Res<'w, AccumulatedMouseMotion>,
    time: Res<'w, Time>,
}

impl Look<'_, '_> {
    /// To the right and down, in radians.
    fn turn(&self) -> Vec2 {
        let Self { actions, mouse, time } = self;
        let stick = Vec2::new(
            actions.axis(Action::LookLeft, Action::LookRight),
            actions.axis(Action::LookUp, Action::LookDown),
        );
        stick * STICK_TURN * time.delta_secs()
            + mouse.delta * MOUSE_TURN * actions.amount(Action::Orbit)
    }
}

fn orbit(look: Look, wheel: Res<AccumulatedMouseScroll>, mut rig: ResMut<Rig>) {
    let pixels_a_line = if wheel.unit == MouseScrollUnit::Pixel {
        MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
    } else {
        1.0
    };
    rig.adjust(look.turn(), wheel.delta.y / pixels_a_line);
    if look.actions.began(Action::Camera) {
        rig.switch();
    }
}

fn hand_over_camera(
    mut commands: Commands,
    sheets: Res<Sheets>,
    camera: Single<&Transform, With<SceneCamera>>,
    mut is_free: Local<bool>,
) {
    let was_free = std::mem::replace(&mut *is_free, sheets.holds(Sheet::Photo));
    match (was_free, *is_free) {
        (false, true) => {
            // Whoever opened the sheet may have queued a pose already, and that one must stand.
            let here = FixedPose(**camera);
            commands.queue(|world: &mut World| _ = world.get_resource_or_insert_with(|| here));
        }
        (true, false) => commands.remove_resource::<FixedPose>(),
        _ => {}
    }
}

fn fly_camera(
    look: Look,
    mut pose: If<ResMut<FixedPose>>,
    world: Res<GeneratedWorld>,
    loose: If<Res<LooseGround>>,
) {
    let (pose, actions, turn) = (&mut pose.0.0, &look.actions, look.turn());
    let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
    pose.rotation =
        Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch - turn.y).clamp(-1.5, 1.5), 0.0);
    let way = pose.right() * actions.stick().x
        + pose.forward() * actions.stick().y
        + Vec3::Y * actions.axis(Action::Descend, Action::Climb);
    let pace = PACE * 1.0.lerp(HURRY, actions.amount(Action::FullThrust));
    let goal = pose.translation + way * pace * look.time.delta_secs();
    // Less room than the chase keeps, so that it is never stuck where the chase left it.
    let clear = clear_distance(&world, &loose.edits, pose.translation, goal, 0.7 * LENS_RADIUS);
    pose.translation = pose.translation.move_towards(goal, clear);
}
