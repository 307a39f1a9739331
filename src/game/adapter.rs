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

/// wgpu, with the backends that Bevy will try.
pub fn instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: WgpuSettings::default().backends.unwrap_or_default(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}

/// The adapter that Bevy will choose.
pub fn preferred(instance: &wgpu::Instance) -> Result<wgpu::AdapterInfo, StartError> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: WgpuSettings::default().power_preference,
        ..Default::default()
    };
    let adapter = block_on(instance.request_adapter(&options));
    adapter.map(|adapter| adapter.get_info()).map_err(|_| StartError::NoAdapter)
}

/// The quality that an adapter can be expected to keep up with.
pub fn suited_quality(adapter: &wgpu::AdapterInfo) -> Quality {
    match adapter.device_type {
        wgpu::DeviceType::DiscreteGpu => Quality::High,
        wgpu::DeviceType::Cpu => Quality::Low,
        _ => Quality::Medium,
    }
}
