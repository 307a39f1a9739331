//! Birds that wheel over the land near the camera. Where each one is follows from its square of the
//! map and the shader clock alone, so a flock is still there when the camera comes back.

use std::f64::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    model::ModelSystems,
    shapes::{joined, lathe, pointing, sheet},
};
use crate::{
    game::{
        sim::GeneratedWorld,
        view::{
            Quality, ShaderClock, TerrainViewer,
            shading::{ActiveLook, Finish, MaterialKind, linear},
            terrain::TerrainShown,
            visibility,
        },
    },
    planet::Rgb,
    worldgen::{self, RandomStream, ramp},
};

/// The width of the squares that may each have a flock, in m, and how many along a side are shown.
const SQUARE: f32 = 110.0;
const SQUARES: i32 = 5;
const FLOCK_SIZE: u8 = 7;
const LOW_FLOCK_SIZE: u8 = 3;
/// Birds shrink away between these distances from the camera, in m, before their square is dropped.
const FADE: [f32; 2] = [170.0, 220.0];
/// Their speed in m/s, and their wingbeats a second.
const SPEED: f32 = 9.0;
const BEATS: f64 = 2.6;
/// How many meshes a wingbeat has. The first has the wings spread, for gliding.
const POSES: u8 = 12;

pub fn plugin(app: &mut App) {
    app.init_resource::<Wingbeat>().add_systems(Startup, spawn_birds);
    let systems = (build_wingbeat.run_if(resource_changed::<ActiveLook>), fly_birds).chain();
    app.add_systems(Update, systems.in_set(ModelSystems::Animate));
}

/// One bird. It serves every square whose coordinates leave these remainders by `SQUARES`.
#[derive(Component)]
struct Bird {
    remainders: IVec2,
    /// Its place in the flock, from the front.
    rank: u8,
}

/// The mesh of each pose, and the colour that they were built in.
#[derive(Resource, Default)]
struct Wingbeat {
    poses: Vec<Handle<Mesh>>,
    color: Option<Rgb>,
}

fn spawn_birds(mut commands: Commands) {
    let flocks =
        commands.spawn((Name::new("Birds"), Transform::default(), Visibility::default())).id();
    for remainders in worldgen::span(IVec2::ZERO, IVec2::splat(SQUARES - 1)) {
        for rank in 0..FLOCK_SIZE {
            let drawn = (Mesh3d::default(), MaterialKind::Craft, Visibility::Hidden);
            commands.spawn((Bird { remainders, rank }, drawn, ChildOf(flocks)));
        }
    }
}

fn build_wingbeat(
    mut wingbeat: ResMut<Wingbeat>,
    mut meshes: ResMut<Assets<Mesh>>,
    look: Res<ActiveLook>,
) -> Result {
    let color = look.life.bird_color;
    if wingbeat.color.replace(color) != Some(color) {
        let pose =
            |pose| Ok(meshes.add(bird_mesh(linear(color), f32::from(pose) / f32::from(POSES))?));
        wingbeat.poses = (0..POSES).map(pose).collect::<Result<_>>()?;
    }
    Ok(())
}

/// A bird that faces -z, this share of the way through a wingbeat.
fn bird_mesh(color: Vec3, beat: f32) -> Result<Mesh> {
    let [plumage, tips] = [color, 0.15 * color].map(|color| Finish::Paint.with_color(color.into()));
    let body = [[0.0, -0.4], [0.11, -0.05], [0.1, 0.2], [0.06, 0.36], [0.0, 0.55]];
    let mut shapes = vec![
        lathe(&body, 5, plumage).transformed_by(pointing(Vec3::ZERO, Vec3::NEG_Z)),
        sheet(&[vec3(0.0, 0.0, 0.2), vec3(0.17, 0.0, 0.66), vec3(-0.17, 0.0, 0.66)], plumage),
    ];
    // The hand trails the arm.
    let angle = beat * std::f32::consts::TAU;
    let (arm, hand) = (0.25 + 0.65 * angle.sin(), 0.1 + 0.85 * (angle - 0.5).sin());
    for side in [-1.0, 1.0] {
        let out = |lift: f32| vec3(side * lift.cos(), lift.sin(), 0.0);
        let (wrist, back) = (0.5 * out(arm), Vec3::Z);
        let [lead, trail] = [wrist - 0.3 * back, wrist + 0.08 * back];
        let finger = wrist + 0.38 * out(hand);
        let [outer_lead, outer_trail] = [finger - 0.17 * back, finger + 0.1 * back];
        shapes.push(sheet(&[-0.2 * back, lead, trail, 0.18 * back], plumage));
        shapes.push(sheet(&[lead, outer_lead, outer_trail, trail], plumage));
        shapes.push(sheet(&[outer_lead, wrist + 0.7 * out(hand) + 0.16 * back, outer_trail], tips));
    }
    joined(shapes)
}

fn fly_birds(
    mut birds: Query<(&Bird, &mut Transform, &mut Mesh3d, &mut Visibility), Without<TerrainViewer>>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    (world, land): (Option<Res<GeneratedWorld>>, Res<TerrainShown>),
    (look, quality): (Res<ActiveLook>, Res<Quality>),
    wingbeat: Res<Wingbeat>,
    clock: Res<ShaderClock>,
) {
    let first_square = worldgen::floor(viewer.translation.xz() / SQUARE) - SQUARES / 2;
    let flock_size = if *quality == Quality::Low { LOW_FLOCK_SIZE } else { FLOCK_SIZE };
    let world = world.filter(|_| land.0 && look.life.birds > 0.0);
    for (bird, mut place, mut mesh, mut shown) in &mut birds {
        let square =
            first_square + (bird.remainders - first_square).rem_euclid(IVec2::splat(SQUARES));
        let flight = (world.as_ref().filter(|_| bird.rank < flock_size))
            .and_then(|world| bird.flight(world, square, look.life.birds, clock.seconds));
        let size = flight.map_or(0.0, |(pose, _)| {
            ramp(FADE[1], FADE[0], pose.translation.distance(viewer.translation))
        });
        shown.set_if_neq(visibility(size > 0.0));
        if let Some((pose, beat)) = flight.filter(|_| size > 0.0) {
            *place = pose.with_scale(Vec3::splat(size));
            mesh.set_if_neq(Mesh3d(
                wingbeat.poses[(beat * f32::from(POSES)) as usize % wingbeat.poses.len()].clone(),
            ));
        }
    }
}

impl Bird {
    /// Its pose and the share of a wingbeat that it has made, if `square` has a flock.
    fn flight(
        &self,
        world: &worldgen::World,
        square: IVec2,
        density: f32,
        seconds: f64,
    ) -> Option<(Transform, f32)> {
        let flocks = RandomStream::new(world.recipe.seed, "birds");
        let [chance, width, height, start] = flocks.rolls(square);
        if chance >= density {
            return None;
        }
        let [aside, above, lag, rhythm] = flocks.branch(self.rank.into()).rolls(square);
        let centre = (square.as_vec2() + 0.5) * SQUARE;
        let (radius, way) = (24.0 + 26.0 * width, if start < 0.5 { 1.0 } else { -1.0 });
        let behind = 3.0 * (f32::from(self.rank) + lag) / radius;
        let angle =
            way * ((seconds * f64::from(SPEED / radius) % TAU) as f32 - behind + 40.0 * start);
        let at = |angle: f32| {
            let over = centre + Vec2::from_angle(angle) * (radius + 9.0 * (aside - 0.5));
            let ground = world.rough_height(over).max(world.rough_height(centre));
            let swoop = 3.0 * (2.0 * angle + 3.0 * aside).sin();
            vec3(over.x, ground + 24.0 + 26.0 * height + 5.0 * above + swoop, over.y)
        };
        let mut pose =
            Transform::from_translation(at(angle)).looking_at(at(angle + way * 0.2), Vec3::Y);
        pose.rotate_local_z(-way * 0.4);
        // It beats five times, and glides for as long as four.
        let beats = ((seconds * BEATS + 9.0 * f64::from(rhythm)) % 9.0) as f32;
        Some((pose, if beats < 5.0 { beats.fract() } else { 0.0 }))
    }
}
