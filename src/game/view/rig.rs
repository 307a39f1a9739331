//! Moves the camera. On the chase it sits behind the craft, looks down more as the site passes
//! beneath, rises over the land, and closes in if anything still comes between.

use bevy::prelude::*;

use super::{
    Calm, Frame, SceneCamera,
    craft::{Craft, pose_craft},
    scene::Scene,
};
use crate::{
    game::sim::{GeneratedWorld, Lander, LooseGround},
    voxel::sight::clear_distance,
    worldgen::{self, ramp},
};

/// From the craft, in m.
const USUAL_DISTANCE: f32 = 28.0;
/// Below the horizontal, in radians.
const USUAL_PITCH: f32 = 0.27;
const STEEPEST_PITCH: f32 = 0.85;
/// The craft sits this far below the middle of the picture, in radians.
const LEAD: f32 = 0.13;
/// The room that the lens needs, in m.
pub const LENS_RADIUS: f32 = 0.9;
/// Where the belly camera hangs on the craft.
const BELLY: Vec3 = Vec3::new(0.0, -1.1, -2.4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Rig>();
    let hold = |mut camera: Single<&mut Transform, With<SceneCamera>>, pose: Res<FixedPose>| {
        **camera = pose.0
    };
    let systems = (swing_rig, place_camera, hold.run_if(resource_exists::<FixedPose>));
    app.add_systems(Update, systems.chain().in_set(Frame::Pose).after(pose_craft));
}

/// While this exists, the camera stays here instead of following the craft.
#[derive(Resource)]
pub struct FixedPose(pub Transform);

#[derive(Resource)]
pub struct Rig {
    is_belly: bool,
    /// What the player has added: a turn to the left and a pitch down, in radians.
    orbit: Vec2,
    distance: f32,
    heading: Quat,
    pitch: f32,
    /// `distance`, or less while something is in the way.
    reach: f32,
    last_seen: Vec3,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            is_belly: false,
            orbit: Vec2::ZERO,
            distance: USUAL_DISTANCE,
            heading: Quat::IDENTITY,
            pitch: USUAL_PITCH,
            reach: USUAL_DISTANCE,
            last_seen: Vec3::ZERO,
        }
    }
}

impl Rig {
    /// The heading that is straight ahead on screen.
    pub fn facing(&self) -> Quat {
        self.heading * Quat::from_rotation_y(self.orbit.x)
    }

    /// Looks to the right and down by these angles, and comes `closer` in steps.
    pub fn adjust(&mut self, turn: Vec2, closer: f32) {
        self.orbit = Vec2::new(self.orbit.x - turn.x, (self.orbit.y + turn.y).clamp(-0.9, 1.1));
        self.distance = (self.distance * 0.88_f32.powf(closer)).clamp(12.0, 70.0);
    }

    /// Changes between the chase and the belly, and centres the view.
    pub fn switch(&mut self) {
        (self.is_belly, self.orbit) = (!self.is_belly, Vec2::ZERO);
    }

    fn swing(&self) -> Quat {
        self.facing() * Quat::from_rotation_x(-self.pitch - LEAD)
    }
}

fn swing_rig(
    mut rig: ResMut<Rig>,
    craft: Single<&Craft>,
    lander: Option<Single<&Lander>>,
    (world, loose): (Option<Res<GeneratedWorld>>, Option<Res<LooseGround>>),
    time: Res<Time>,
) {
    let (at, flying) = (craft.motion.position, world.zip(loose).zip(lander));
    let has_jumped =
        std::mem::replace(&mut rig.last_seen, at).distance(at) > 60.0 || flying.is_none();
    let ease = |rate: f32| if has_jumped { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
    // A craft on its back has no heading worth following.
    if !craft.is_wrecked && craft.motion.up().y > 0.0 {
        rig.heading = rig.heading.slerp(craft.motion.heading(), ease(4.0));
    }
    let Some(((world, loose), lander)) = flying else {
        *rig = Rig { heading: rig.heading, last_seen: at, ..default() };
        return;
    };
    let to_site = world.sites[lander.target].position() - at;
    let clearing = pitch_to_clear(&world, at, (rig.facing() * Vec3::Z).xz() * rig.distance);
    rig.pitch =
        rig.pitch.lerp((pitch_to_see(to_site) + rig.orbit.y).max(clearing).min(1.4), ease(4.0));
    let wanted = rig.reach.lerp(rig.distance, ease(3.0));
    rig.reach = clear_distance(
        &world,
        &loose.edits,
        at + Vec3::Y,
        at + Vec3::Y + rig.swing() * Vec3::Z * wanted,
        LENS_RADIUS,
    );
}

fn place_camera(
    mut camera: Single<&mut Transform, With<SceneCamera>>,
    craft: Single<&Craft>,
    (rig, scene, calm): (Res<Rig>, Res<Scene>, Res<Calm>),
) {
    let motion = &craft.motion;
    if rig.is_belly && !craft.is_wrecked {
        camera.translation = motion.position + motion.rotation * BELLY;
        camera.rotation = rig.facing() * Quat::from_rotation_x(-1.45);
        return;
    }
    let shake = Vec2::new((scene.time * 61.0).sin(), (scene.time * 47.0).sin())
        * 0.005
        * scene.plasma
        * f32::from(!calm.0);
    // The menu has the left of the screen.
    let aside = 0.1 * scene.globe.x * scene.veil;
    camera.translation = motion.position + Vec3::Y + rig.swing() * Vec3::Z * rig.reach;
    camera.rotation =
        rig.swing() * Quat::from_euler(EulerRot::XYZ, LEAD + shake.x, shake.y + aside, 0.0);
}

/// Keeps the site in the lower part of the picture, until the craft is nearly down.
fn pitch_to_see(to_site: Vec3) -> f32 {
    let below = (-to_site.y).atan2(to_site.xz().length() + USUAL_DISTANCE);
    USUAL_PITCH.lerp((below - 0.4).clamp(USUAL_PITCH, STEEPEST_PITCH), ramp(15.0, 90.0, -to_site.y))
}

/// The least pitch at which no ground or tree stands in the way. In a cave, rising is no help.
fn pitch_to_clear(world: &worldgen::World, craft: Vec3, behind: Vec2) -> f32 {
    let needed = |share: f32| {
        (world.skyline_at(craft.xz() + behind * share) + 2.0 - craft.y)
            .atan2(behind.length() * share)
    };
    let is_underground = craft.y < world.rough_height(craft.xz()) - 9.0;
    if is_underground {
        -1.0
    } else {
        [0.35, 0.55, 0.8, 1.0].map(needed).into_iter().fold(-1.0, f32::max) - LEAD
    }
}
