//! The public plugins in a plain Bevy app, through the public API alone.

use std::{sync::mpsc, thread, time::Duration};

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{TextureFormat, TextureUsages},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
};
use bevy_hanabi::{EffectSimulation, EffectSimulationTime};
use planetfall::*;

const SIDE: u32 = 96;

struct Host {
    app: App,
    camera: Entity,
    picture: Handle<Image>,
}

impl Host {
    fn new<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let bevy = DefaultPlugins
            .set(no_window)
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::audio::AudioPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins(bevy).add_plugins(plugins);
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let mut image = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let picture = app.world_mut().add_asset(image);
        let lens = Projection::Perspective(PerspectiveProjection { far: 100_000.0, ..default() });
        let plain = (Tonemapping::None, DebandDither::Disabled, Msaa::Off);
        let target = RenderTarget::from(picture.clone());
        let camera = app.world_mut().spawn((Camera3d::default(), lens, plain, target)).id();
        let mut host = Self { app, camera, picture };
        host.pass(0.0);
        host
    }

    /// One frame of this length. Time then stands still.
    fn pass(&mut self, seconds: f32) {
        let frame = |seconds| TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds));
        self.app.insert_resource(frame(seconds)).update();
        self.app.insert_resource(frame(0.0));
        assert!(self.app.should_exit().is_none());
    }

    fn is_ready(&self) -> bool {
        self.app.world().resource::<TerrainStatus>().is_ready()
    }

    fn await_terrain(&mut self) {
        for _ in 0..5000 {
            self.pass(0.0);
            if self.is_ready() {
                return;
            }
            thread::sleep(Duration::from_millis(20));
        }
        panic!("the terrain was never ready");
    }

    fn snap(&mut self) -> Vec<[u8; 4]> {
        // Pipelines take a few frames to be asked for and compiled.
        (0..6).for_each(|_| self.pass(0.0));
        let (sender, receiver) = mpsc::channel();
        let deliver =
            move |shot: On<ScreenshotCaptured>| drop(sender.send(shot.image.data.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.picture.clone())).observe(deliver);
        loop {
            self.pass(0.0);
            if let Ok(bytes) = receiver.try_recv() {
                return bytes.unwrap().as_chunks().0.to_vec();
            }
        }
    }
}

fn share(pixels: &[[u8; 4]], matches: impl Fn([u8; 4]) -> bool) -> f32 {
    pixels.iter().filter(|&&pixel| matches(pixel)).count() as f32 / pixels.len() as f32
}

#[test]
fn a_host_learns_when_the_terrain_is_ready_and_changes_its_look_and_quality_live() {
    let mut host = Host::new((WorldgenPlugin::default(), VoxelTerrainPlugin::default()));
    host.app.insert_resource(Quality::Low);
    let mut planet = Planet::built_in("verdant").unwrap();
    let recipe = Recipe::new(planet.clone(), 1).with_size(512);
    let pad = recipe.generate().unwrap().sites()[0];
    let above = Transform::from_xyz(pad.x, pad.y + 300.0, pad.z).looking_to(Vec3::NEG_Y, Vec3::Z);
    host.app.world_mut().entity_mut(host.camera).insert((above, TerrainViewer::default()));
    host.pass(0.0);
    assert!(!host.is_ready());
    host.app.world_mut().write_message(WorldgenRequest::Generate(recipe.into()));
    host.await_terrain();
    let green = |[red, green, blue, _]: [u8; 4]| green > red.max(blue).saturating_add(10);
    let low = host.snap();
    assert!(share(&low, green) > 0.3, "{}", share(&low, green));

    for key in ["lush_grass", "dry_grass", "leaves", "light_leaves"] {
        planet.set(&format!("look.ground.{key}=#ff00ff")).unwrap();
    }
    host.app.insert_resource(LookOverride::of(&planet));
    let magenta = |[red, green, blue, _]: [u8; 4]| red.min(blue) > green.saturating_add(40);
    assert!(share(&low, magenta) < 0.01 && share(&host.snap(), magenta) > 0.3 && host.is_ready());

    host.app.insert_resource(Quality::Medium);
    host.pass(0.0);
    assert!(!host.is_ready());
    host.await_terrain();
    // The look still reaches the shaders through the new quality's bindings.
    host.app.world_mut().remove_resource::<LookOverride>();
    let medium = host.snap();
    assert!(share(&medium, green) > 0.3 && share(&medium, magenta) < 0.01 && medium != low);
}

#[test]
fn the_particle_plugins_leave_the_hosts_hanabi_clock_alone() {
    let terrain = (WorldgenPlugin::default(), VoxelTerrainPlugin::default());
    let mut host = Host::new((terrain, FireJetPlugin::default(), WeatherPlugin::default()));
    host.app.world_mut().resource_mut::<Time<EffectSimulation>>().set_relative_speed(0.25);
    (0..3).for_each(|_| host.pass(0.1));
    assert_eq!(host.app.world().resource::<Time<EffectSimulation>>().relative_speed(), 0.25);
}

#[test]
fn a_flow_material_moves_its_pattern_with_the_current_and_leaves_still_water_its_colour() {
    let mut host = Host::new(FlowMapPlugin::default());
    // The left half is still, and the right half runs toward +z, which is down the picture.
    let current = |uv: Vec2| if uv.x < 0.5 { Vec2::ZERO } else { Vec2::new(0.0, 2.0) };
    let world = host.app.world_mut();
    let mut water =
        FlowMaterial::new(world.add_asset(FlowMaterial::bake_flow_map(UVec2::splat(64), current)));
    (water.slow, water.fast, water.scale) = (LinearRgba::RED, LinearRgba::BLUE, 6.0);
    let plane = world.add_asset::<Mesh>(Plane3d::new(Vec3::Y, Vec2::splat(10.0)));
    let material = world.add_asset::<FlowMaterial>(water);
    world.spawn((Mesh3d(plane), MeshMaterial3d(material)));
    let above = Transform::from_xyz(0.0, 23.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    world.entity_mut(host.camera).insert(above);
    let before = host.snap();
    host.pass(0.2);
    let after = host.snap();

    let side = SIDE as usize;
    let patch = |columns: std::ops::Range<usize>| {
        (10..side - 10).flat_map(move |row| columns.clone().map(move |column| row * side + column))
    };
    let blueness = |columns| -> i32 {
        patch(columns).map(|at| i32::from(before[at][2]) - i32::from(before[at][0])).sum()
    };
    assert!(blueness(5..40) < 0 && blueness(56..91) > 0);
    // 0.4 m is two pixels.
    let misfit = |rows: isize| -> u32 {
        let moved = |at: usize| after[at.wrapping_add_signed(rows * side as isize)];
        patch(56..91).map(|at| u32::from(before[at][0].abs_diff(moved(at)[0]))).sum()
    };
    assert_eq!((-6..=6).min_by_key(|&rows| misfit(rows)), Some(2));
}
