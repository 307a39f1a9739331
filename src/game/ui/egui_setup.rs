//! Sets up egui: its camera, its style and its zoom.

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext, egui,
};

use super::{compositing, widgets::theme};
use crate::game::view::{Canvas, SceneCamera};

/// The screen on which one point is one logical pixel.
const DESIGN_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// The room that the widest dialog needs, in points.
const LEAST_ROOM: Vec2 = Vec2::new(860.0, 480.0);
/// The zoom moves in steps, so that resizing the window does not redraw the fonts on every frame.
const ZOOM_STEPS: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), compositing::plugin));
    app.insert_resource(InterfaceShown(true)).insert_resource(InterfaceScale { percent: 100 });
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    // Left unordered, a new letter's picture can reach the GPU a frame after the text that uses it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(Startup, attach_egui);
    app.add_systems(
        EguiPrimaryContextPass,
        (apply_theme.run_if(run_once), fit_zoom).before(Panels),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        Panels.run_if(resource_equals(InterfaceShown(true))),
    );
}

/// Every system that draws a part of the interface.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Panels;

/// Whether the [`Panels`] are drawn at all.
#[derive(Resource, PartialEq)]
pub struct InterfaceShown(pub bool);

/// How large the player wants the interface, against the size that suits the screen.
#[derive(Resource)]
pub struct InterfaceScale {
    pub percent: u8,
}

/// egui draws over the scene's camera, or on one of its own if the scene is at another scale.
fn attach_egui(
    mut commands: Commands,
    camera: Single<Entity, With<SceneCamera>>,
    canvas: Res<Canvas>,
) {
    let own = compositing::interface_camera(&canvas).map(|camera| commands.spawn(camera).id());
    commands.entity(own.unwrap_or(*camera)).insert(PrimaryEguiContext);
}

fn apply_theme(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(theme::style);
    // Ctrl and + would zoom for the one frame until `fit_zoom`.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    Ok(())
}

/// The screen's size comes from the camera. egui's own is rounded after the zoom, so that a zoom
/// worked out from it can flip between two steps for ever.
fn fit_zoom(
    mut contexts: EguiContexts,
    camera: Single<&Camera, With<PrimaryEguiContext>>,
    scale: Res<InterfaceScale>,
) -> Result {
    let Some(screen) = camera.logical_viewport_size() else { return Ok(()) };
    let fit = (screen / DESIGN_SCREEN).min_element();
    // Small screens give the interface more of their room, to keep it legible.
    let suited = (fit.max(0.3 + 0.7 * fit) * ZOOM_STEPS).round() / ZOOM_STEPS;
    let most = ((screen / LEAST_ROOM).min_element().max(0.2) * ZOOM_STEPS).ceil() / ZOOM_STEPS;
    contexts.ctx_mut()?.set_zoom_factor((suited * f32::from(scale.percent) / 100.0).min(most));
    Ok(())
}
