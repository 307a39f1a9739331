//! The layer of cloud, which `shaders/cloud_layer.wgsl` draws. It is hung for the approach: a flight
//! begins in the underside of a cloud, and ends in a gap's sunlight.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use super::full_screen_triangle;
use crate::{
    flight::approach,
    game::{
        sim::GeneratedWorld,
        view::{
            Quality, TerrainViewer, ViewSystems,
            shading::{ActiveLook, MaterialKind},
            terrain::TerrainShown,
            visibility,
        },
    },
    worldgen::{self, Site},
};

/// How far the layer's base is below the start of a flight, in m.
const BASE_BELOW_START: f32 = 60.0;
/// How far the middle of the first cloud is behind the start, in m, so that the way ahead is open.
const BANK_BEHIND_START: f32 = 130.0;
/// These two are `CLOUD_WAIST_M` and `LOWEST_SUN` in `shaders/clouds.wgsl`.
const WAIST: f32 = 120.0;
const LOWEST_SUN: f32 = 0.1;
/// It sorts the layer behind the transit and all particles, in m from the viewer.
const SORTING_DISTANCE: f32 = 5000.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<CloudLayer>().add_systems(Startup, spawn_layer);
    let hang = hang_over_first_site.run_if(resource_exists_and_changed::<GeneratedWorld>);
    app.add_systems(
        Update,
        (hang.in_set(ViewSystems::Prepare), show_layer.in_set(ViewSystems::Stream)),
    );
}

/// Where the clouds are.
#[derive(Resource, Default)]
pub struct CloudLayer {
    /// The height of their undersides, in m.
    pub base: f32,
    /// The x and z of the cloud that a flight begins in.
    pub bank: Vec2,
    /// The ground that is kept in the sun.
    sunlit: Vec3,
}

impl CloudLayer {
    pub fn over(world: &worldgen::World, site: &Site) -> Self {
        let start = approach::start(world, site);
        let behind = start.position + start.rotation * Vec3::Z * BANK_BEHIND_START;
        Self {
            base: start.position.y - BASE_BELOW_START,
            bank: behind.xz(),
            sunlit: site.position(),
        }
    }

    /// The x and z at which the sun's rays to the site cross the layer.
    pub fn gap(&self, to_sun: Vec3) -> Vec2 {
        let rise = self.base + WAIST - self.sunlit.y;
        self.sunlit.xz() + to_sun.xz() * rise / to_sun.y.max(LOWEST_SUN)
    }
}

/// Marks the triangle that the layer is drawn on.
#[derive(Component)]
struct CloudScreen;

fn spawn_layer(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let screen = (Mesh3d(meshes.add(full_screen_triangle())), NoFrustumCulling);
    commands.spawn((Name::new("Cloud layer"), CloudScreen, screen, MaterialKind::CloudLayer));
}

pub(super) fn hang_over_first_site(mut layer: ResMut<CloudLayer>, world: Res<GeneratedWorld>) {
    if let Some(site) = world.sites.first() {
        *layer = CloudLayer::over(&world, site);
    }
}

/// At `low` the sky draws the same clouds flat, for much less.
fn show_layer(
    screen: Single<(&mut Visibility, &mut Transform), With<CloudScreen>>,
    viewer: Single<&Transform, (With<TerrainViewer>, Without<CloudScreen>)>,
    land: Res<TerrainShown>,
    quality: Res<Quality>,
    look: Res<ActiveLook>,
) {
    let (mut shown, mut place) = screen.into_inner();
    shown.set_if_neq(visibility(land.0 && *quality != Quality::Low && look.sky.clouds > 0.0));
    place.translation = viewer.translation + viewer.forward() * SORTING_DISTANCE;
}
