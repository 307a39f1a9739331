//! The lab at work, under the real renderer.

mod edits;
mod inspection;
mod lost_device;
mod messages;
mod own_shaders;

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use super::{Problems, ShaderValidator, validator::ShaderFault};
use crate::{
    formats::unpack,
    game::{
        Screen,
        headless::OffscreenGame,
        ui::{InterfaceShown, UserFolders},
        view::{CameraOverride, PipelineHealth, shader_files},
        workbench::{DataFolder, Drafts, viewpoints::Viewpoint},
    },
    worldgen::test_recipe,
};

/// A frame's pixels.
type Picture = Vec<[u8; 3]>;

const MAGENTA: [u8; 3] = [255, 0, 255];

fn unpacked_folder() -> tempfile::TempDir {
    let data = tempfile::tempdir().unwrap();
    unpack::unpack(data.path()).unwrap();
    data
}

fn shader_path(data: &Path, file: &str) -> PathBuf {
    data.join(unpack::SHADERS_FOLDER).join(file)
}

fn original(file: &str) -> String {
    shader_files::built_in().remove(file).unwrap()
}

fn replaced(file: &str, from: &str, to: &str) -> String {
    let text = original(file);
    assert!(text.contains(from), "{file} no longer has `{from}`");
    text.replacen(from, to, 1)
}

/// A `lighting.wgsl` that gives every lit thing one colour.
fn flat_lighting(color: &str) -> String {
    replaced("lighting.wgsl", "tone_map(mix(lit, haze.rgb, haze.a))", color)
}

/// A game that shows a still picture of a river, with the shaders of `data`.
fn river(data: &Path) -> OffscreenGame {
    river_with(data, UserFolders::of(Screen::Offscreen(UVec2::ONE)))
}

fn river_with(data: &Path, folders: UserFolders) -> OffscreenGame {
    let recipe = test_recipe("verdant", 1, 500, &[]);
    let mut game = OffscreenGame::tiny(recipe.clone(), data);
    game.app.insert_resource(folders);
    game.is_strict = false;
    game.set_frame_seconds(0.0);
    game.hold_shader_clock(0.0);
    game.hide_particles();
    game.app.insert_resource(InterfaceShown(false));
    let world = game.land_on(recipe).unwrap();
    let pose = Viewpoint::River.find(&world, &world.sites[0]).unwrap();
    game.app.insert_resource(CameraOverride(pose));
    game.settle(true).unwrap();
    game
}

/// Lets the game notice the files, and returns every frame until it has dealt with them.
fn reload(game: &mut OffscreenGame) -> Vec<Picture> {
    let data = game.get::<DataFolder>().0.clone();
    game.app.world_mut().resource_mut::<ShaderValidator>().read_folder(&data);
    let (mut frames, mut idle_frames) = (Vec::new(), 0);
    while idle_frames < 3 {
        frames.push(game.snap().unwrap().0.cells);
        idle_frames = if game.is_compiling() { 0 } else { idle_frames + 1 };
        thread::sleep(Duration::from_millis(20));
    }
    assert!(game.app.should_exit().is_none() && game.get::<PipelineHealth>().fault().is_none());
    frames
}

fn is_mostly_after_reload(game: &mut OffscreenGame, color: [u8; 3]) -> bool {
    let picture = reload(game).pop().unwrap();
    picture.iter().filter(|&&pixel| pixel == color).count() > picture.len() / 2
}

fn set(game: &mut OffscreenGame, setting: &str) {
    let mut drafts = game.app.world_mut().resource_mut::<Drafts>();
    drafts.named("verdant").unwrap().planet.set(setting).unwrap();
}

/// Saves a liquid shader that has these declarations, and this body for its fragment shader.
fn write_liquid(data: &Path, declarations: &str, body: &str) {
    let text = format!(
        "{declarations}
#import planetfall::{{liquid::{{LiquidFace, liquid_face}}, noise::ramp, surface::surface_at, voxel::Packed}}
@vertex fn vertex(packed: Packed) -> LiquidFace {{ return liquid_face(packed); }}
@fragment fn fragment(face: LiquidFace) -> @location(0) vec4f {{
{body}
}}"
    );
    fs::write(shader_path(data, "mine.wgsl"), text).unwrap();
}

/// Whether a good part of the picture has this colour, as the river does.
fn shows_after_reload(game: &mut OffscreenGame, color: [u8; 3]) -> bool {
    let picture = reload(game).pop().unwrap();
    let is_like = |pixel: &&[u8; 3]| (0..3).all(|it| pixel[it].abs_diff(color[it]) <= 3);
    picture.iter().filter(is_like).count() > picture.len() / 10
}
