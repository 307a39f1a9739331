//! Copies a camera's finished picture to its image, where Bevy would draw it there with a shader. With no
//! GPU, that decodes and encodes every pixel, and a copy is next to free.

use bevy::{
    camera::{CameraOutputMode, NormalizedRenderTarget},
    core_pipeline::{Core3d, Core3dSystems, upscaling::upscaling},
    prelude::*,
    render::{
        RenderApp,
        camera::ExtractedCamera,
        render_asset::RenderAssets,
        renderer::{CurrentView, RenderContext},
        texture::GpuImage,
        view::ViewTarget,
    },
};
use bevy_egui::render::egui_pass;

pub fn plugin(app: &mut App) {
    let copy = copy_picture.after(Core3dSystems::PostProcess).after(egui_pass).before(upscaling);
    app.sub_app_mut(RenderApp).add_systems(Core3d, copy);
}

/// Bevy is left to it if the formats differ, as with HDR, or if a screenshot has taken the image's place.
fn copy_picture(
    current: Res<CurrentView>,
    mut views: Query<(&mut ExtractedCamera, &ViewTarget)>,
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    if let Ok((mut camera, view)) = views.get_mut(current.0)
        && let CameraOutputMode::Write { .. } = camera.output_mode
        && let Some(NormalizedRenderTarget::Image(target)) = &camera.target
        && let Some(GpuImage { texture, texture_view, .. }) = images.get(&target.handle)
        && view.out_texture().is_some_and(|out| out.id() == texture_view.id())
        && let picture = view.main_texture()
        && (picture.format(), picture.size()) == (texture.format(), texture.size())
    {
        let (from, to) = (picture.as_image_copy(), texture.as_image_copy());
        context.command_encoder().copy_texture_to_texture(from, to, texture.size());
        camera.output_mode = CameraOutputMode::Skip;
    }
}
