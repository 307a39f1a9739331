//! Moves the astronaut by the [`FootAction`]s, and aims their tool at what is under the crosshair.

use bevy::{ecs::system::SystemParam, prelude::*};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::{
    actions::{Actions, FlightAction, FootAction, MenuAction},
    binding::Device,
    devices::LastDevice,
    pointer::PointerWanted,
};
use crate::{
    game::{
        sim::{
            ActorMotion, AstronautControls, Drone, Ground, Hitbox, IntentSystems, Lander,
            PlanetPhase, Player, RaidBot, UseButton, Walker, is_unpaused,
        },
        view::ShoulderCamera,
    },
    raid::{
        aiming::{helped_target, is_in_sight},
        bolt_tool::BOLT_SPEED,
        gait::FootControls,
    },
};

/// With nothing under the crosshair, the tool aims at a point this far along it; and never at one
/// that is nearer than the second figure, which would swing the arm aside. In m.
const CONVERGENCE: [f32; 2] = [50.0, 3.0];

pub fn plugin(app: &mut App) {
    let is_by_hand = is_unpaused.and_then(not(any_with_component::<RaidBot>));
    app.add_systems(
        PreUpdate,
        (climb_out, walk_by_hand)
            .after(InputManagerSystem::ManualControl)
            .after(IntentSystems)
            .run_if(is_by_hand),
    );
}

/// In the debrief, a button that also works its panel does only that.
fn climb_out(
    actions: Actions<FlightAction>,
    menu_actions: Actions<MenuAction>,
    phase: If<Res<State<PlanetPhase>>>,
    mut button: Single<&mut UseButton, (With<Player>, With<Lander>)>,
) {
    let works_panel =
        **phase == PlanetPhase::Debrief && !menu_actions.get_just_pressed().is_empty();
    button.0 |= actions.just_pressed(&FlightAction::ClimbOut) && !works_panel;
}

/// Finds what the player is aiming at.
#[derive(SystemParam)]
struct Sights<'w, 's> {
    camera: Res<'w, ShoulderCamera>,
    drones: Query<'w, 's, (&'static Hitbox, &'static ActorMotion), With<Drone>>,
    ground: Res<'w, Ground>,
    last_device: Res<'w, LastDevice>,
}

impl Sights<'_, '_> {
    /// The point that a bolt from `muzzle` should go to. A gamepad is helped onto a drone nearby.
    fn aim_point(&self, muzzle: Vec3) -> Vec3 {
        let (sight, [farthest, nearest]) = (self.camera.line_of_sight(), CONVERGENCE);
        let (eye, ahead) = (sight.origin, *sight.direction);
        let targets = || self.drones.iter().map(|(hitbox, motion)| hitbox.target(motion));
        let is_seen = |centre: Vec3| {
            centre.distance(eye) < farthest && is_in_sight(&self.ground, muzzle, centre)
        };
        if self.last_device.kind() == Device::Gamepad
            && let Some(target) =
                helped_target(eye, ahead, targets().filter(|it| is_seen(it.centre)))
        {
            return target.lead(muzzle, BOLT_SPEED);
        }
        let wall =
            self.ground.firm_raycast(eye, ahead, farthest).map_or(farthest, |hit| hit.distance);
        let drones =
            targets().filter_map(|target| Some(target.distance_along(eye, ahead)? + target.radius));
        sight.get_point(drones.fold(wall, f32::min).max(nearest))
    }
}

fn walk_by_hand(
    actions: Actions<FootAction>,
    astronaut: Single<(&mut AstronautControls, &mut UseButton, &Walker), With<Player>>,
    sights: If<Sights>,
    phase: If<Res<State<PlanetPhase>>>,
    pointer: Res<PointerWanted>,
    mouse: Res<ButtonInput<MouseButton>>,
) {
    let (mut controls, mut button, walker) = astronaut.into_inner();
    if **phase != PlanetPhase::OnFoot {
        controls.0 = FootControls { aim: controls.aim, ..default() };
        return;
    }
    let stick = actions.clamped_axis_pair(&FootAction::Move).clamp_length_max(1.0);
    let is_clicking_panel = pointer.0 && mouse.pressed(MouseButton::Left);
    let muzzle = walker.shoulders();
    controls.0 = FootControls {
        travel: (sights.camera.facing() * Vec3::new(stick.x, 0.0, -stick.y)).xz(),
        aim: (sights.aim_point(muzzle) - muzzle).normalize_or(controls.aim),
        jump: actions.pressed(&FootAction::Jump),
        fire: actions.pressed(&FootAction::Fire) && !is_clicking_panel,
    };
    button.0 |= actions.just_pressed(&FootAction::Use);
}
