//! Exports what is round the camera, for Blender, Godot and the like.

use std::path::PathBuf;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_egui::egui::{Button, DragValue, Ui};

use super::files::DataFolder;
use crate::{
    formats::{
        Rect, WriteError,
        layers::{self, MAX_GLB_SIDE, OutputLayer},
    },
    game::{sim::GeneratedWorld, ui::Toasts, view::SceneCamera},
};

const LAYERS: [OutputLayer; 6] = [
    OutputLayer::Glb,
    OutputLayer::Png16,
    OutputLayer::R16,
    OutputLayer::Albedo,
    OutputLayer::FlowPng,
    OutputLayer::Trees,
];

pub fn plugin(app: &mut App) {
    app.insert_resource(Export { side: 512, task: None }).add_systems(Update, report);
}

/// The side of the square that is exported, in m; and the export under way, which ends with its folder.
#[derive(Resource)]
struct Export {
    side: u32,
    task: Option<Task<Result<PathBuf, WriteError>>>,
}

/// The button, and all that it needs.
#[derive(SystemParam)]
pub struct ExportControls<'w, 's> {
    export: ResMut<'w, Export>,
    world: Option<Res<'w, GeneratedWorld>>,
    camera: Single<'w, 's, &'static Transform, With<SceneCamera>>,
    data: Res<'w, DataFolder>,
}

impl ExportControls<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let is_idle = self.export.task.is_none();
        let button = Button::new(if is_idle { "Export round the camera" } else { "Exporting…" });
        let button = ui.add_enabled(is_idle && self.world.is_some(), button);
        ui.add(DragValue::new(&mut self.export.side).range(64..=MAX_GLB_SIDE).suffix(" m"));
        if button.on_hover_text("As glTF, a heightmap, colours, a flow map and trees").clicked() {
            self.start();
        }
    }

    fn start(&mut self) {
        let Some(world) = self.world.as_deref().cloned() else { return };
        let (layout, recipe) = (&world.layout, &world.recipe);
        let size = layout.size.min(UVec2::splat(self.export.side));
        let corner =
            self.camera.translation.xz() - layout.corner().as_vec2() - 0.5 * size.as_vec2();
        let region = Rect { min: corner.as_uvec2().min(layout.size - size), size };
        let time = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S");
        let folder = self.data.0.join("exports").join(format!("{}-{time}", recipe.planet.name()));
        self.export.task = Some(AsyncComputeTaskPool::get().spawn(async move {
            layers::write_world_layers(&LAYERS, &world, region, &folder).map(|()| folder)
        }));
    }
}

fn report(mut export: ResMut<Export>, mut toasts: ResMut<Toasts>) {
    match export.task.as_mut().and_then(check_ready) {
        Some(Ok(folder)) => toasts.tell(format!("Exported to {}", folder.display())),
        Some(Err(error)) => toasts.warn(error.to_string()),
        None => return,
    }
    export.task = None;
}
