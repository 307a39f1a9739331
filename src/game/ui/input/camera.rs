//! Turns the chase and shoulder cameras, and flies the photo camera, by the [`CameraAction`]s.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};

use super::{
    actions::{Actions, CameraAction},
    pointer::PointerCaptured,
};
use crate::game::{
    sim::{Astronaut, Ground, Phase},
    ui::dialog_stack::{Dialog, Dialogs, showing},
    view::{CAMERA_RADIUS, CameraOverride, ChaseCamera, SceneCamera, ShoulderCamera, ViewSystems},
};

/// How far the camera turns for each count of the mouse, in radians.
const MOUSE_TURN: f32 = 0.003;
/// How fast a key or a full stick turns the camera, in rad/s.
const STICK_TURN_RATE: f32 = 2.2;
/// How fast the photo camera flies, in m/s.
const PHOTO_SPEED: f32 = 25.0;
/// What hurrying multiplies that speed by.
const HURRY_FACTOR: f32 = 8.0;
/// How far the photo camera looks up or down, in radians.
const MAX_PITCH: f32 = 1.5;
/// Less room than the chase camera keeps, so that the photo camera never starts out stuck.
const PHOTO_RADIUS: f32 = 0.7 * CAMERA_RADIUS;

pub fn plugin(app: &mut App) {
    let systems = (
        (
            orbit_chase_camera.run_if(not(any_with_component::<Astronaut>)),
            turn_shoulder_camera.run_if(any_with_component::<Astronaut>),
        )
            .run_if(showing(None).and_then(in_state(Phase::OnPlanet))),
        hand_over_camera.run_if(resource_changed::<Dialogs>),
        fly_photo_camera.run_if(showing(Some(Dialog::Photo))),
    );
    app.add_systems(Update, systems.chain().before(ViewSystems::Pose));
}

/// The camera's actions, with the mouse and the time that turn them into motion.
#[derive(SystemParam)]
struct CameraInput<'w, 's> {
    actions: Actions<'w, 's, CameraAction>,
    mouse: Res<'w, AccumulatedMouseMotion>,
    captured: Res<'w, PointerCaptured>,
    time: Res<'w, Time>,
}

impl CameraInput<'_, '_> {
    /// This frame's turn to the right and down, in radians.
    fn turn(&self) -> Vec2 {
        let look = self.actions.clamped_axis_pair(&CameraAction::Look);
        let is_held = self.captured.0 || self.actions.pressed(&CameraAction::MouseLook);
        let mouse = self.mouse.delta * f32::from(is_held);
        Vec2::new(look.x, -look.y) * STICK_TURN_RATE * self.time.delta_secs() + mouse * MOUSE_TURN
    }
}

fn orbit_chase_camera(
    input: CameraInput,
    wheel: Res<AccumulatedMouseScroll>,
    mut camera: ResMut<ChaseCamera>,
) {
    let lines = match wheel.unit {
        MouseScrollUnit::Line => wheel.delta.y,
        MouseScrollUnit::Pixel => wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    camera.adjust(input.turn(), lines);
    if input.actions.just_pressed(&CameraAction::Switch) {
        camera.switch();
    }
}

fn turn_shoulder_camera(input: CameraInput, mut camera: ResMut<ShoulderCamera>) {
    camera.turn(input.turn());
}

fn hand_over_camera(
    mut commands: Commands,
    dialogs: Res<Dialogs>,
    camera: Single<&Transform, With<SceneCamera>>,
    mut is_free: Local<bool>,
) {
    let was_free = std::mem::replace(&mut *is_free, dialogs.holds(Dialog::Photo));
    match (was_free, *is_free) {
        (false, true) => {
            // Whoever opened the dialog may have queued a pose already, and that one must stand.
            let here = CameraOverride(**camera);
            commands.queue(|world: &mut World| _ = world.get_resource_or_insert_with(|| here));
        }
        (true, false) => commands.remove_resource::<CameraOverride>(),
        _ => {}
    }
}

fn fly_photo_camera(
    input: CameraInput,
    If(mut camera): If<ResMut<CameraOverride>>,
    ground: If<Res<Ground>>,
) {
    let (pose, actions, turn) = (&mut camera.0, &input.actions, input.turn());
    let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
    let pitch = (pitch - turn.y).clamp(-MAX_PITCH, MAX_PITCH);
    pose.rotation = Quat::from_euler(EulerRot::YXZ, yaw - turn.x, pitch, 0.0);

    let stick = actions.clamped_axis_pair(&CameraAction::Move).clamp_length_max(1.0);
    let climb = actions.clamped_value(&CameraAction::Climb);
    let direction = pose.right() * stick.x + pose.forward() * stick.y + Vec3::Y * climb;
    let speed = PHOTO_SPEED * 1.0.lerp(HURRY_FACTOR, actions.button_value(&CameraAction::Hurry));
    let goal = pose.translation + direction * speed * input.time.delta_secs();
    let clear = ground.clear_distance(pose.translation, goal, PHOTO_RADIUS);
    pose.translation = pose.translation.move_towards(goal, clear);
}
