//! Puts the whole game together as one Bevy app.

use std::path::PathBuf;

use bevy::{
    app::{TaskPoolOptions, TaskPoolThreadAssignmentPolicy},
    light::PointLightShadowMap,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        diagnostic::RenderDiagnosticsPlugin,
        mesh::allocator::MeshAllocatorSettings,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
    window::{ExitCondition, WindowResolution},
    winit::WinitPlugin,
};

use super::{
    adapter::{self, StartError},
    schedules, sim, ui,
    view::{self, Screen},
    workbench,
};
use crate::{Recipe, formats::ghost::Ghost, planet::Catalogue};

/// What the command line decides.
pub struct Settings {
    /// What the menu starts with.
    pub recipe: Recipe,
    /// Which parts of that were asked for, and so go before the player's last choices.
    pub given: ui::Given,
    pub catalogue: Catalogue,
    /// The folder that holds `shaders/`.
    pub data: PathBuf,
    /// `None` takes the player's setting, or else chooses from the adapter.
    pub quality: Option<view::Quality>,
    /// `None` leaves it to the [`view::Canvas`].
    pub render_scale: Option<f32>,
    pub debug_view: view::DebugView,
}

/// The whole game, ready to run.
pub fn app(settings: Settings, screen: Screen) -> Result<App, StartError> {
    if screen == Screen::Window {
        adapter::check_display()?;
    }
    let suited = adapter::suited_quality(&adapter::preferred(&adapter::instance())?);
    let mut app = App::new();
    let (folders, mut toasts) = (ui::UserFolders::of(screen), ui::Toasts::default());
    let preferences: ui::Preferences = folders.load(&mut toasts);
    let drafts = workbench::Drafts::open(&settings.catalogue, &settings.recipe.planet);
    let mut menu = ui::Menu::new(settings.recipe.clone(), settings.catalogue);
    menu.recall(&folders.load(&mut toasts), settings.given);
    app.add_plugins(bevy_plugins(screen))
        .insert_resource(settings.quality.or(preferences.quality).unwrap_or(suited))
        .insert_resource(preferences)
        .insert_resource(folders)
        .insert_resource(toasts)
        .insert_resource(workbench::DataFolder(settings.data))
        .insert_resource(drafts)
        .insert_resource(settings.debug_view)
        .insert_resource(sim::Destination::new(menu.first_world().unwrap_or(settings.recipe)))
        .insert_resource(menu);
    save_memory(&mut app);
    let canvas =
        view::Canvas::new(screen, settings.render_scale, &mut app.world_mut().resource_mut());
    app.insert_resource(canvas).add_plugins((
        sim::plugin,
        view::plugin,
        ui::plugin,
        workbench::plugin,
    ));
    if screen == Screen::Window {
        app.add_plugins((view::sound::plugin, RenderDiagnosticsPlugin));
        app.add_plugins((sim::attract::plugin, sim::rehearsal::plugin));
    }
    schedules::run_on_one_thread(&mut app);
    Ok(app)
}

/// Starts the menu on a ghost's flight, and has the ghost fly it too.
pub fn race_ghost(app: &mut App, ghost: Ghost, given: ui::Given) {
    app.world_mut().resource_mut::<ui::Menu>().choose_flight_of(&ghost, given);
    app.insert_resource(ui::RivalGhost::new(ghost));
}

fn save_memory(app: &mut App) {
    // Bevy keeps meshes in slabs, and grows one by copying it. These are small, and never grow.
    let mut slabs = app.sub_app_mut(RenderApp).world_mut().resource_mut::<MeshAllocatorSettings>();
    (slabs.min_slab_size, slabs.max_slab_size, slabs.large_threshold) = (4 << 20, 4 << 20, 2 << 20);
    // There are no point lights, but Bevy makes a cube of shadow maps for one.
    app.insert_resource(PointLightShadowMap { size: 1 });
}

/// Bevy's own plugins, set up for a window or for none.
fn bevy_plugins(screen: Screen) -> bevy::app::PluginGroupBuilder {
    // By default a small machine gets one thread for generation, meshing and pipelines together. With no
    // GPU they must also hold their own against the renderer's threads.
    let async_compute = TaskPoolThreadAssignmentPolicy {
        min_threads: 4,
        max_threads: 8,
        percent: 0.5,
        on_thread_spawn: None,
        on_thread_destroy: None,
    };
    // Otherwise wgpu takes memory 128 MiB or more at a time, and seldom gives it back.
    let memory_hints = MemoryHints::MemoryUsage;
    let renderer = RenderPlugin {
        render_creation: WgpuSettings { memory_hints, ..default() }.into(),
        synchronous_pipeline_compilation: screen != Screen::Window,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(renderer)
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions { async_compute, ..default() } })
        .set(LogPlugin {
            level: Level::WARN,
            // On Wayland, the title bar logs an error if no desktop tells it which theme to have.
            filter: "bevy_render::renderer=error,bevy_egui::render=error,sctk_adwaita=off".into(),
            ..default()
        })
        .set(AssetPlugin { watch_for_changes_override: Some(false), ..default() });
    match screen {
        Screen::Window => {
            let window = Window {
                title: "Planetfall".into(),
                // Linux desktops group windows by this.
                name: Some("planetfall".into()),
                resolution: WindowResolution::new(1280, 720),
                ..default()
            };
            // The workbench closes it, after asking about unsaved work.
            let (primary_window, close_when_requested) = (Some(window), false);
            plugins.set(WindowPlugin { primary_window, close_when_requested, ..default() })
        }
        Screen::Offscreen(_) => plugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<bevy::audio::AudioPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
    }
}
