//! Space, hyperspace and entry: one picture over the whole screen, behind the lander, which thins
//! away to show the land. `shaders/transit.wgsl` draws it; this times it.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use super::{CloudLayer, clouds::hang_over_first_site, full_screen_triangle};
use crate::{
    game::{
        sim::{
            BREAKOUT_SECONDS, Departure, Destination, FADE_SECONDS, FlightPlan, GeneratedWorld,
            Phase, PhaseClock, PlanetPhase, Player, SceneryReport, Start, TUNNEL_SECONDS,
        },
        view::{
            ViewSystems,
            shading::{MaterialKind, PipelineHealth},
            terrain::{TerrainShown, TerrainStatus, TerrainViewer, report_status},
            visibility,
        },
    },
    worldgen::ramp,
};

/// Where the destination is on screen, in half screen heights from the middle.
const MENU_GLOBE: Vec2 = Vec2::new(0.75, 0.1);
const TUNNEL_GLOBE: Vec2 = Vec2::new(0.0, 0.2);
/// With no air to enter, the craft skims the globe: it grows to this radius, and its limb comes to
/// this height on screen, where the land's horizon will be.
const SKIMMING_RADIUS: f32 = 6.0;
const SKIMMING_LIMB: f32 = 0.5;
/// How long that takes, in s.
const SKIMMING_SECONDS: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Transit>().add_systems(Startup, spawn_backdrop);
    app.add_systems(
        Update,
        (
            (time_transit, time_departure.run_if(in_state(PlanetPhase::Departure)), show_backdrop)
                .chain()
                .in_set(ViewSystems::Prepare),
            hang_clouds.in_set(ViewSystems::Prepare).after(hang_over_first_site),
            report_scenery.in_set(ViewSystems::Stream).after(report_status),
        ),
    );
}

/// How the transit looks on this frame.
#[derive(Resource, Default)]
pub struct Transit {
    /// 0 in plain space, and 1 in the tunnel.
    pub warp: f32,
    /// The strength of the plasma of entry, from 0 to 1.
    pub plasma: f32,
    /// 1 while it hides the land.
    pub opacity: f32,
    /// The destination on screen, in half screen heights. With no radius, cloud shows instead.
    pub globe_centre: Vec2,
    pub globe_radius: f32,
}

impl Transit {
    /// `seconds` into `phase`. The attract mode has a player's lander in the menu.
    fn at(phase: Phase, seconds: f32, has_player: bool) -> Self {
        let clear = Self { globe_centre: TUNNEL_GLOBE, ..default() };
        match phase {
            Phase::Menu => Self {
                opacity: if has_player { ramp(1.5, 0.0, seconds) } else { 1.0 },
                globe_centre: MENU_GLOBE,
                globe_radius: 0.68,
                ..clear
            },
            Phase::Hyperspace => {
                let end = TUNNEL_SECONDS;
                Self {
                    warp: ramp(-0.2, 0.6, seconds) * ramp(end, end - 1.2, seconds),
                    plasma: ramp(end - 0.6, end, seconds),
                    opacity: 1.0,
                    globe_radius: (0.001 + 0.11 * seconds / end) / (1.03 - seconds / end),
                    ..clear
                }
            }
            Phase::Entry => Self { plasma: 1.0, opacity: 1.0, ..clear },
            Phase::Breakout => Self {
                plasma: ramp(0.9, 0.0, seconds),
                opacity: ramp(0.8 * BREAKOUT_SECONDS, 0.3, seconds),
                ..clear
            },
            Phase::OnPlanet => clear,
        }
    }

    /// With `seconds` left of a departure, it is turning into the start of the tunnel.
    fn before_jump(seconds: f32) -> Self {
        let (tunnel, share) =
            (Self::at(Phase::Hyperspace, 0.0, false), ramp(FADE_SECONDS, 0.0, seconds));
        Self { opacity: share, warp: share * tunnel.warp, ..tunnel }
    }

    /// The same as `at`, for a planet with no air, which has neither plasma nor cloud.
    fn airless(phase: Phase, seconds: f32, has_player: bool) -> Self {
        let usual = Self { plasma: 0.0, ..Self::at(phase, seconds, has_player) };
        let nearness = match phase {
            Phase::Entry => ramp(0.0, SKIMMING_SECONDS, seconds),
            Phase::Breakout => 1.0,
            Phase::Menu | Phase::Hyperspace | Phase::OnPlanet => return usual,
        };
        let arrived = Self::at(Phase::Hyperspace, TUNNEL_SECONDS, has_player);
        let skimmed_centre = Vec2::Y * (SKIMMING_LIMB - SKIMMING_RADIUS);
        Self {
            globe_centre: arrived.globe_centre.lerp(skimmed_centre, nearness),
            globe_radius: arrived.globe_radius.lerp(SKIMMING_RADIUS, nearness),
            ..usual
        }
    }
}

/// Marks a triangle that the transit is drawn on. There is one for each of its two materials.
#[derive(Component)]
struct Backdrop;

fn spawn_backdrop(
    mut commands: Commands,
    camera: Single<Entity, With<TerrainViewer>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let triangle = Mesh3d(meshes.add(full_screen_triangle()));
    for kind in [MaterialKind::Transit, MaterialKind::TransitInSpace] {
        commands.spawn((
            Name::new(format!("{kind:?}")),
            (Backdrop, triangle.clone(), kind, NoFrustumCulling),
            // Its place only sorts it behind the lander's particles.
            (Transform::from_xyz(0.0, 0.0, -120.0), ChildOf(*camera)),
        ));
    }
}

fn time_transit(
    mut transit: ResMut<Transit>,
    mut terrain: ResMut<TerrainShown>,
    phase: Res<State<Phase>>,
    clock: Res<PhaseClock>,
    players: Query<(), With<Player>>,
    destination: Res<Destination>,
) {
    let script =
        if destination.planet.config.flight.air > 0.0 { Transit::at } else { Transit::airless };
    *transit = script(*phase.get(), clock.seconds(), !players.is_empty());
    terrain.set_if_neq(TerrainShown(phase.shows_land() || !players.is_empty()));
}

fn time_departure(
    mut transit: ResMut<Transit>,
    departure: If<Res<Departure>>,
    clock: Res<PhaseClock>,
) {
    *transit = Transit::before_jump(departure.seconds - clock.seconds());
}

fn show_backdrop(
    mut backdrops: Query<(&mut Visibility, &MaterialKind), With<Backdrop>>,
    transit: Res<Transit>,
) {
    let is_in_space = transit.globe_radius > 0.0 && transit.plasma == 0.0;
    for (mut shown, &kind) in &mut backdrops {
        let is_suited = is_in_space == (kind == MaterialKind::TransitInSpace);
        shown.set_if_neq(visibility(is_suited && transit.opacity > 0.0));
    }
}

/// Only a new approach moves the clouds.
fn hang_clouds(
    mut layer: ResMut<CloudLayer>,
    world: If<Res<GeneratedWorld>>,
    plan: Res<FlightPlan>,
) {
    if (world.is_changed() || plan.is_changed()) && plan.start == Start::Approach {
        *layer = CloudLayer::over(&world, plan.site(&world));
    }
}

fn report_scenery(
    mut reports: MessageWriter<SceneryReport>,
    terrain: Res<TerrainStatus>,
    health: Res<PipelineHealth>,
) {
    // A broken shader must not hold the entry for ever.
    let is_compiled = !health.is_compiling || health.fault().is_some();
    reports.write(SceneryReport { is_ready: terrain.is_ready() && is_compiled });
}

#[test]
fn with_no_air_there_is_no_plasma_and_the_globe_never_gives_way_to_cloud() {
    let moments = [Phase::Hyperspace, Phase::Entry, Phase::Breakout]
        .into_iter()
        .flat_map(|phase| (0..=12_u8).map(move |step| (phase, 0.5 * f32::from(step))));
    let is_clear = |transit: Transit| transit.plasma == 0.0 && transit.globe_radius > 0.0;
    assert!(moments.clone().all(|(phase, at)| is_clear(Transit::airless(phase, at, false))));
    assert!(!moments.clone().all(|(phase, at)| is_clear(Transit::at(phase, at, false))));
}
