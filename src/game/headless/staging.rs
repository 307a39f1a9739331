//! Holds parts of the view back while a picture is set up, from outside: the view knows nothing of
//! it. Apart from the clock and the particles, all of this only saves time.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use bevy_hanabi::ParticleEffect;

use crate::game::view::{ChunkMesh, PropInstance, ShaderClock, ViewSystems, WarmingUp};

pub fn plugin(app: &mut App) {
    app.init_resource::<Staging>();
    app.configure_sets(
        Update,
        ViewSystems::Stream.run_if(|staging: Res<Staging>| !staging.stops_streaming),
    );
    // After `PreUpdate` has moved the clock on, and before anything in `Update` can read it.
    app.add_systems(RunFixedMainLoop, (hold_clock, skip_warm_up));
    let hides_chunks = |staging: Res<Staging>| staging.hides_chunks;
    let hides_particles = |staging: Res<Staging>| staging.hides_particles;
    app.add_systems(
        Update,
        (
            (hide::<ChunkMesh>, hide::<PropInstance>).run_if(hides_chunks),
            (show::<ChunkMesh>, show::<PropInstance>).run_if(not(hides_chunks)),
            hide::<ParticleEffect>.run_if(hides_particles),
        )
            .after(ViewSystems::Stream),
    );
}

/// What is being held back. By default, only the warm-up is.
#[derive(Resource, Default)]
pub struct Staging {
    /// No terrain is built and no emitter fed, while the camera is not yet where it will be.
    pub stops_streaming: bool,
    /// Chunks and props are built but not drawn, on frames that nobody will see.
    pub hides_chunks: bool,
    pub hides_particles: bool,
    /// Whether pipelines are compiled ahead of need, which matters only in real time.
    pub warms_up: bool,
    /// The shader clock is kept at this many seconds.
    pub shader_seconds: Option<f64>,
}

fn hold_clock(mut clock: ResMut<ShaderClock>, staging: Res<Staging>) {
    clock.seconds = staging.shader_seconds.unwrap_or(clock.seconds);
}

fn skip_warm_up(mut warming_up: ResMut<WarmingUp>, staging: Res<Staging>) {
    warming_up.0 &= staging.warms_up;
}

/// By render layers, which leaves `Visibility` to the view.
fn hide<C: Component>(
    mut commands: Commands,
    shown: Query<Entity, (With<C>, Without<RenderLayers>)>,
) {
    for entity in &shown {
        commands.entity(entity).insert(RenderLayers::none());
    }
}

fn show<C: Component>(
    mut commands: Commands,
    hidden: Query<Entity, (With<C>, With<RenderLayers>)>,
) {
    for entity in &hidden {
        commands.entity(entity).remove::<RenderLayers>();
    }
}
