//! Looks for a display and a graphics adapter before Bevy does, since Bevy panics without them.

use std::env;

use bevy::{render::settings::WgpuSettings, tasks::block_on};

use super::view::Quality;

/// Why the game cannot start on this machine.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "there is no display to open a window on.\nThese work without one: `planetfall generate`, \
         `planetfall fly`, `planetfall shot` and `planetfall bench`."
    )]
    NoDisplay,
    #[error(
        "there is no graphics adapter. Install your GPU's Vulkan driver; on Debian or Ubuntu, \
         `mesa-vulkan-drivers` covers Intel and AMD, and machines with no GPU.\n\
         `planetfall generate` and `planetfall fly` work without one."
    )]
    NoAdapter,
}

pub fn check_display() -> Result<(), StartError> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let always_has_one = cfg!(any(target_os = "macos", not(unix)));
    let found =
        always_has_one || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    found.then_some(()).ok_or(StartError::NoDisplay)
}

/// The quality that the adapter can be expected to keep up with.
pub fn suited_quality() -> Result<Quality, StartError> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or_default(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let options = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        ..Default::default()
    };
    let adapter =
        block_on(instance.request_adapter(&options)).map_err(|_| StartError::NoAdapter)?;
    Ok(match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => Quality::High,
        wgpu::DeviceType::Cpu => Quality::Low,
        _ => Quality::Medium,
    })
}
