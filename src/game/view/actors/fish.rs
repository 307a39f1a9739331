//! Fish that leap at random from the water in front of the camera.

use bevy::{math::vec3, prelude::*};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{
    model::ModelSystems,
    shapes::{joined, lathe, pointing, sheet},
};
use crate::{
    game::{
        sim::GeneratedWorld,
        view::{
            TerrainViewer,
            particles::life::Splash,
            shading::{ActiveLook, Finish, MaterialKind, linear},
            terrain::TerrainShown,
        },
    },
    planet::{LiquidKind, Rgb},
    worldgen::{self, RandomStream},
};

/// Leaps a second, at a `look.life.fish` of 1.
const MOST_LEAPS: f32 = 5.0;
/// The distances from the camera, in m, between which fish leap.
const RANGE: std::ops::Range<f32> = 7.0..70.0;
/// They keep this far from the shore, in m, so that they come down in the water too.
const SHORE_MARGIN: f32 = 3.0;
/// How far a leap goes, in m.
const LEAP_LENGTH: f32 = 2.6;

pub fn plugin(app: &mut App) {
    app.insert_resource(Shoal { rng: RandomStream::new(0, "fish").rng(), mesh: None });
    let systems = (start_leaps.run_if(resource_exists::<GeneratedWorld>), follow_leaps).chain();
    app.add_systems(Update, systems.in_set(ModelSystems::Animate));
}

/// What the fish share.
#[derive(Resource)]
struct Shoal {
    rng: Xoshiro256PlusPlus,
    /// Their mesh, and the colour that it was built in.
    mesh: Option<(Handle<Mesh>, Rgb)>,
}

/// A fish in the air. It is despawned when it falls back.
#[derive(Component)]
struct Leap {
    from: Vec3,
    to: Vec3,
    /// The top of its arc, in m above the water.
    height: f32,
    seconds: f32,
    /// The share of the leap that it has made.
    progress: f32,
}

/// A fish that faces -z.
fn fish_mesh(color: Vec3) -> Result<Mesh> {
    let (scales, fins) =
        (Finish::Metal.with_color(color.into()), Finish::Paint.with_color((0.4 * color).into()));
    let body = [[0.0, -0.42], [0.07, -0.28], [0.15, 0.0], [0.15, 0.18], [0.09, 0.36], [0.0, 0.45]];
    let fin = |outline: &[[f32; 2]]| {
        sheet(&outline.iter().map(|&[y, z]| vec3(0.0, y, z)).collect::<Vec<_>>(), fins)
    };
    joined([
        lathe(&body, 8, scales)
            .transformed_by(pointing(Vec3::ZERO, Vec3::NEG_Z).with_scale(vec3(0.55, 1.0, 1.0))),
        fin(&[[0.0, 0.5], [0.2, 0.64], [0.0, 0.32], [-0.2, 0.64]]),
        fin(&[[0.12, -0.14], [0.27, 0.08], [0.1, 0.16]]),
    ])
}

fn start_leaps(
    mut commands: Commands,
    (mut shoal, mut meshes): (ResMut<Shoal>, ResMut<Assets<Mesh>>),
    mut splashes: MessageWriter<Splash>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    (world, land): (Res<GeneratedWorld>, Res<TerrainShown>),
    look: Res<ActiveLook>,
    time: Res<Time>,
) -> Result {
    let Shoal { rng, mesh } = &mut *shoal;
    let has_water = land.0 && world.planet().liquid.kind == LiquidKind::Water;
    if !has_water || rng.random::<f32>() >= MOST_LEAPS * look.life.fish * time.delta_secs() {
        return Ok(());
    }
    let Some(from) = find_water(&world, &viewer, rng) else { return Ok(()) };
    let color = look.life.fish_color;
    let handle = match mesh.take() {
        Some((handle, built_in)) if built_in == color => handle,
        _ => meshes.add(fish_mesh(linear(color))?),
    };
    *mesh = Some((handle.clone(), color));
    let heading = Quat::from_rotation_y(rng.random_range(0.0..std::f32::consts::TAU));
    let height = rng.random_range(0.7..1.7);
    let seconds = (8.0 * height / world.planet().flight.pull()).sqrt();
    let leap =
        Leap { from, to: from + heading * Vec3::Z * LEAP_LENGTH, height, seconds, progress: 0.0 };
    commands.spawn((Name::new("Fish"), leap, Mesh3d(handle), MaterialKind::Craft));
    splashes.write(Splash(from));
    Ok(())
}

/// Tries a few places in view for open water.
fn find_water(
    world: &worldgen::World,
    camera: &Transform,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Vec3> {
    let ahead = camera.forward().xz().normalize_or(Vec2::X);
    let mut places = (0..12).map(|_| {
        let way = ahead.rotate(Vec2::from_angle(rng.random_range(-0.7..0.7)));
        camera.translation.xz() + way * rng.random_range(RANGE)
    });
    let at = places
        .find(|&at| world.terrain.shore.distance[world.layout.cell_at(at)] < -SHORE_MARGIN)?;
    let surface = vec3(at.x, world.column_at(at).level? as f32, at.y);
    (camera.translation.y - surface.y < 2.0 * RANGE.end).then_some(surface)
}

fn follow_leaps(
    mut commands: Commands,
    mut leaps: Query<(Entity, &mut Leap, &mut Transform)>,
    mut splashes: MessageWriter<Splash>,
    time: Res<Time>,
) {
    for (fish, mut leap, mut place) in &mut leaps {
        leap.progress += time.delta_secs() / leap.seconds;
        // It starts and ends under the surface.
        let at = |share: f32| {
            leap.from.lerp(leap.to, share)
                + Vec3::Y * (5.0 * leap.height * share * (1.0 - share) - 0.5)
        };
        *place = Transform::from_translation(at(leap.progress))
            .looking_at(at(leap.progress + 0.05), Vec3::Y);
        place.rotate_local_y(0.3 * (22.0 * leap.progress).sin());
        if leap.progress >= 1.0 {
            splashes.write(Splash(leap.to));
            commands.entity(fish).despawn();
        }
    }
}
