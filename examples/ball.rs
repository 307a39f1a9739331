//! A ball rolls into a river and floats downstream: `cargo run --release --example ball`
//!
//! The physics is this app's own. It only asks the world for solid voxels, liquid and current, so
//! any physics crate would do. Q changes the quality, L the light, and R starts the ball again.

use bevy::{
    core_pipeline::tonemapping::Tonemapping, input::common_conditions::input_just_pressed,
    prelude::*,
};
use bevy_rapier3d::prelude::*;
use planetfall::{
    GeneratedWorld, LookOverride, Planet, Quality, Recipe, TerrainStatus, TerrainViewer,
    VoxelTerrainPlugin, WorldgenPlugin, WorldgenRequest,
};

const RADIUS: f32 = 1.2;
/// The ground collider reaches this many voxels from its centre.
const GROUND_REACH: i32 = 12;
/// What the water pushes up with when the ball is right under, in m/s². It floats half out.
const BUOYANCY: f32 = 2.0 * 9.81;
/// How fast the water brings the ball to its own velocity, in 1/s.
const DRAG: f32 = 4.0;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WorldgenPlugin::default(), VoxelTerrainPlugin::default()))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .insert_resource(Quality::Low)
        .add_systems(Startup, start)
        .add_systems(
            Update,
            (
                place_ball.run_if(
                    resource_added::<GeneratedWorld>.or_else(input_just_pressed(KeyCode::KeyR)),
                ),
                release_ball,
                follow_ball,
                change_quality.run_if(input_just_pressed(KeyCode::KeyQ)),
                change_light.run_if(input_just_pressed(KeyCode::KeyL)),
            )
                .chain()
                .run_if(resource_exists::<GeneratedWorld>),
        )
        .add_systems(
            FixedUpdate,
            (build_ground, float_ball)
                .before(PhysicsSet::SyncBackend)
                .run_if(resource_exists::<GeneratedWorld>),
        )
        .run()
}

/// Marks the ball.
#[derive(Component)]
struct Ball;

/// Marks the collider round the ball.
#[derive(Component)]
struct Ground;

fn start(
    mut commands: Commands,
    mut requests: MessageWriter<WorldgenRequest>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let lens = Projection::Perspective(PerspectiveProjection { far: 100_000.0, ..default() });
    commands.spawn((
        Camera3d::default(),
        lens,
        Tonemapping::None,
        Msaa::Off,
        TerrainViewer::default(),
    ));
    commands
        .spawn((DirectionalLight::default(), Transform::default().looking_to(-Vec3::ONE, Vec3::Y)));
    commands.spawn((Ground, Transform::default()));
    let stripe = (
        Mesh3d(meshes.add(Torus::new(0.7 * RADIUS, 1.02 * RADIUS))),
        MeshMaterial3d(materials.add(Color::WHITE)),
    );
    commands.spawn((
        Ball,
        Mesh3d(meshes.add(Sphere::new(RADIUS))),
        MeshMaterial3d(materials.add(Color::srgb(0.8, 0.1, 0.05))),
        (RigidBody::Dynamic, RigidBodyDisabled, Collider::ball(RADIUS), Sleeping::disabled()),
        Velocity::zero(),
        children![stripe],
    ));
    let mut planet = Planet::built_in("verdant")?;
    planet.set("look.sun.elevation=55")?;
    let recipe = Recipe::new(planet, 1).with_size(2048);
    requests.write(WorldgenRequest::Generate(recipe.into()));
    Ok(())
}

/// Puts the ball on a bank above a brisk river, with a push toward it.
fn place_ball(
    mut commands: Commands,
    ball: Single<(Entity, &mut Transform, &mut Velocity), With<Ball>>,
    world: Res<GeneratedWorld>,
) -> Result {
    let lattice = (-20..20).flat_map(|x| (-20..20).map(move |z| IVec2::new(x, z).as_vec2() * 24.0));
    let (position, toward_river) = lattice
        .filter_map(|place| bank_beside(&world, place))
        .next()
        .ok_or("this world has no brisk river with an open bank")?;
    let (entity, mut transform, mut velocity) = ball.into_inner();
    *transform = Transform::from_translation(position);
    *velocity = Velocity::linear(6.0 * toward_river);
    commands.entity(entity).insert(RigidBodyDisabled);
    Ok(())
}

/// If a river runs at `place`: a start on its bank, and the way from there to the water.
fn bank_beside(world: &GeneratedWorld, place: Vec2) -> Option<(Vec3, Vec3)> {
    let water = world.ground_at(place.x, place.y);
    let (level, current) = (water.liquid_level?, Vec2::from(water.current));
    let across = current.perp().try_normalize().filter(|_| current.length() > 1.2)?;
    let mut outward = (0..20_u8).map(|metres| place + across * f32::from(metres));
    let shore = outward.find(|at| world.ground_at(at.x, at.y).liquid_level.is_none())?;
    let at = shore + 12.0 * across;
    let start = Vec3::new(at.x, world.ground_at(at.x, at.y).height + RADIUS + 0.5, at.y);
    let way = Vec3::new(-across.x, 0.0, -across.y);
    let is_open = world.cast_ray(start.into(), way.into(), 20.0).is_none();
    (is_open && (4.0..7.0).contains(&(start.y - level))).then_some((start, way))
}

/// The ball waits until there is something to see.
fn release_ball(
    mut commands: Commands,
    ball: Single<(Entity, Ref<Transform>), With<RigidBodyDisabled>>,
    terrain: Res<TerrainStatus>,
) {
    let (entity, transform) = ball.into_inner();
    if terrain.is_ready() && !transform.is_changed() {
        commands.entity(entity).remove::<RigidBodyDisabled>();
    }
}

/// Moves the collider along with the ball, and fills it with the voxels that are there.
fn build_ground(
    mut commands: Commands,
    ground: Single<(Entity, &Transform), With<Ground>>,
    ball: Single<&Transform, With<Ball>>,
    world: Res<GeneratedWorld>,
) -> Result {
    let (entity, transform) = *ground;
    if transform.translation.distance(ball.translation) < 0.5 * GROUND_REACH as f32 {
        return Ok(());
    }
    let centre = ball.translation.as_ivec3();
    let solid =
        world.solid_voxels((centre - GROUND_REACH).into(), (centre + GROUND_REACH).into())?;
    let voxels: Vec<_> = solid.into_iter().map(|voxel| IVec3::from(voxel) - centre).collect();
    commands.entity(entity).despawn();
    let mut ground = commands.spawn((Ground, Transform::from_translation(centre.as_vec3())));
    ground.insert_if(Collider::voxels(Vec3::ONE, &voxels), || !voxels.is_empty());
    Ok(())
}

fn float_ball(
    ball: Single<(&Transform, &mut Velocity), Without<RigidBodyDisabled>>,
    world: Res<GeneratedWorld>,
    time: Res<Time>,
) {
    let (&Transform { translation: position, .. }, mut velocity) = ball.into_inner();
    let below = world.ground_at(position.x, position.z);
    let Some(level) = below.liquid_level else { return };
    let seconds = time.delta_secs();
    let submerged = (0.5 + 0.5 * (level - position.y) / RADIUS).clamp(0.0, 1.0);
    let current = Vec3::new(below.current[0], 0.0, below.current[1]);
    let acceleration = BUOYANCY * Vec3::Y + DRAG * (current - velocity.linear);
    velocity.linear += submerged * acceleration * seconds;
    velocity.angular *= 1.0 - submerged * seconds;
}

/// The camera stays behind and above the ball, and nearer if a hill or a tree is in the way.
fn follow_ball(
    mut camera: Single<&mut Transform, (With<TerrainViewer>, Without<Ball>)>,
    ball: Single<&Transform, With<Ball>>,
    world: Res<GeneratedWorld>,
) {
    let boom = Vec3::new(14.0, 18.0, 14.0);
    let hit = world.cast_ray(ball.translation.into(), boom.into(), boom.length());
    let length = hit.map_or(boom.length(), |hit| (hit.distance - 1.0).max(3.0));
    **camera = Transform::from_translation(ball.translation + boom.normalize() * length)
        .looking_at(ball.translation, Vec3::Y);
}

fn change_quality(mut quality: ResMut<Quality>) {
    *quality = match *quality {
        Quality::Low => Quality::Medium,
        Quality::Medium => Quality::High,
        _ => Quality::Low,
    };
}

/// Switches between midday and evening.
fn change_light(mut commands: Commands, evening: Option<Res<LookOverride>>) -> Result {
    if evening.is_some() {
        commands.remove_resource::<LookOverride>();
    } else {
        let mut planet = Planet::built_in("verdant")?;
        planet.set("look.sun.color=#ff8848")?;
        planet.set("look.sky.ambient=#b07880")?;
        commands.insert_resource(LookOverride::of(&planet));
    }
    Ok(())
}
