//! The start after a lost graphics device.

use bevy::render::{render_resource::PollType, renderer::RenderDevice};

use super::*;
use crate::{
    formats::device_loss::DeviceLoss, game::workbench::shader_lab::lost_device::use_edited_shaders,
};

#[test]
fn after_a_lost_device_the_built_in_shaders_draw_until_the_player_asks_for_theirs() {
    let (data, home) = (unpacked_folder(), tempfile::tempdir().unwrap());
    let edited = flat_lighting("vec3f(1.0, 0.0, 1.0)");
    fs::write(shader_path(data.path(), "lighting.wgsl"), &edited).unwrap();
    let start = || river_with(data.path(), UserFolders::under(home.path()));
    let record = || DeviceLoss::read(UserFolders::under(home.path()).saves().unwrap());

    let mut game = start();
    assert!(is_mostly_after_reload(&mut game, MAGENTA) && record().is_none());
    let device = game.get::<RenderDevice>().clone();
    device.wgpu_device().destroy();
    _ = device.poll(PollType::wait_indefinitely());
    game.app.world_mut().run_schedule(Last);
    assert_eq!(game.app.should_exit(), Some(AppExit::error()));
    let loss = record().unwrap();
    assert_eq!(loss.shaders, ["lighting.wgsl"]);
    assert_eq!(fs::read_to_string(loss.copies.join("lighting.wgsl")).unwrap(), edited);

    let mut game = start();
    assert!(!is_mostly_after_reload(&mut game, MAGENTA) && record().is_some());
    game.app.world_mut().run_system_cached(use_edited_shaders).unwrap();
    assert!(is_mostly_after_reload(&mut game, MAGENTA) && record().is_none());
}
