//! Where pictures go: the window or an image, with the scene optionally drawn at another scale
//! first, so that the interface over it stays sharp.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::render_resource::{Extent3d, TextureFormat, TextureUsages},
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, fit_scaled_scene);
}

/// What the game is shown on.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Window,
    /// A picture of this size, with no display.
    Offscreen(UVec2),
}

/// The images that are rendered to, in place of the window.
#[derive(Resource)]
pub struct Canvas {
    /// The finished picture, if there is no window.
    pub offscreen: Option<Handle<Image>>,
    /// The scene alone, unless the render scale is fixed at 1.
    pub scaled_scene: Option<Handle<Image>>,
    /// The scene's share of the full resolution.
    pub scale: f32,
    /// Whether that share follows the frame time.
    pub is_automatic: bool,
}

impl Canvas {
    /// With no `scale`, a window's follows the frame time, and a picture's is 1.
    pub fn new(screen: Screen, scale: Option<f32>, images: &mut Assets<Image>) -> Self {
        let (is_automatic, scale) =
            (scale.is_none() && screen == Screen::Window, scale.unwrap_or(1.0));
        let mut target = |size: UVec2| {
            let mut image =
                Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
            image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
            // The interface's camera reads the scene without decoding it.
            image.texture_descriptor.view_formats = &[TextureFormat::Rgba8Unorm];
            images.add(Image { data: None, copy_on_resize: false, ..image })
        };
        let offscreen = match screen {
            Screen::Window => None,
            Screen::Offscreen(size) => Some(target(size)),
        };
        let scaled_scene = (is_automatic || scale != 1.0).then(|| target(UVec2::ONE));
        Self { offscreen, scaled_scene, scale, is_automatic }
    }

    /// Where the interface is drawn.
    pub fn screen_target(&self) -> RenderTarget {
        self.offscreen.clone().map(RenderTarget::from).unwrap_or_default()
    }

    /// Where the scene is drawn.
    pub fn scene_target(&self) -> RenderTarget {
        self.scaled_scene.clone().map_or_else(|| self.screen_target(), RenderTarget::from)
    }

    pub fn resize(image: &Handle<Image>, size: UVec2, images: &mut Assets<Image>) {
        if images.get(image).is_some_and(|image| image.size() != size)
            && let Some(mut image) = images.get_mut(image)
        {
            image.resize(Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 });
        }
    }
}

pub(super) fn fit_scaled_scene(
    canvas: Res<Canvas>,
    window: Option<Single<&Window>>,
    mut images: ResMut<Assets<Image>>,
) {
    let offscreen = canvas.offscreen.as_ref().and_then(|image| images.get(image)).map(Image::size);
    if let (Some(scene), Some(full)) =
        (&canvas.scaled_scene, window.map(|window| window.physical_size()).or(offscreen))
    {
        Canvas::resize(
            scene,
            (full.as_vec2() * canvas.scale).ceil().as_uvec2().max(UVec2::ONE),
            &mut images,
        );
    }
}
