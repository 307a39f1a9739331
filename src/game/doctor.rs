//! Describes this machine as the game finds it, through the libraries that Bevy itself uses. Whatever
//! is missing or broken is a line of the report, and never an error.

use std::{env, path::Path, thread};

use bevy::tasks::block_on;
use cpal::traits::{DeviceTrait, HostTrait};
use serde::Serialize;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    monitor::MonitorHandle,
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
    window::WindowId,
};

use super::{Screen, adapter, ui::UserFolders, view::shader_files};
use crate::{
    formats::{device_loss::DeviceLoss, shader_draft::normalise, unpack},
    planet::read_text,
};

/// What `doctor` prints. Each list has a line for each thing found, or one that says why none was.
#[derive(Serialize)]
pub struct DoctorReport {
    pub version: &'static str,
    pub system: String,
    pub adapters: Vec<String>,
    pub display: Vec<String>,
    pub audio: String,
    pub gamepads: Vec<String>,
    pub folders: Vec<String>,
    /// The shaders in the data folder that differ from the built-in ones.
    pub edited_shaders: Vec<String>,
    /// Why the graphics device was last lost, until the game has said so.
    pub lost_device: Option<String>,
}

pub fn examine(data: &Path) -> DoctorReport {
    let folders = UserFolders::of(Screen::Window);
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let offset = jiff::ZonedDateTime::now().offset();
    DoctorReport {
        version: env!("CARGO_PKG_VERSION"),
        system: format!(
            "{} on {}, {threads} threads, UTC{offset}",
            env::consts::OS,
            env::consts::ARCH
        ),
        adapters: adapters(),
        display: display().unwrap_or_else(|why| vec![format!("none: {why}")]),
        audio: audio().unwrap_or_else(|why| format!("none, so the game is silent: {why}")),
        gamepads: gamepads().unwrap_or_else(|why| vec![format!("none: {why}")]),
        folders: list_folders(data, &folders),
        edited_shaders: edited_shaders(data),
        lost_device: folders.saves().and_then(DeviceLoss::read).map(|loss| loss.cause),
    }
}

/// What was found, or why it could not be looked for.
type Finding<T> = Result<T, Box<dyn std::error::Error>>;

fn adapters() -> Vec<String> {
    let instance = adapter::instance();
    let preferred = match adapter::preferred(&instance) {
        Ok(preferred) => preferred,
        Err(why) => return why.to_string().lines().map(Into::into).collect(),
    };
    let describe = |adapter: wgpu::Adapter| {
        let info = adapter.get_info();
        let wgpu::AdapterInfo { name, backend, device_type, driver, driver_info, .. } = &info;
        let quality = format!("{:?}", adapter::suited_quality(&info)).to_lowercase();
        let choice =
            if info == preferred { format!("; chosen, and suits {quality}") } else { "".into() };
        format!("{name} ({backend:?}, {device_type:?}), driver {driver} {driver_info}{choice}")
    };
    block_on(instance.enumerate_adapters(wgpu::Backends::all())).into_iter().map(describe).collect()
}

/// Only a running event loop knows its monitors. This one ends as soon as it has asked.
struct DisplayLines(Vec<String>);

impl ApplicationHandler for DisplayLines {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.push(match event_loop.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Wayland(_)) => "Wayland".into(),
            Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => "X11".into(),
            _ => env::consts::OS.into(),
        });
        self.0.extend(event_loop.available_monitors().map(|monitor| describe_monitor(&monitor)));
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn describe_monitor(monitor: &MonitorHandle) -> String {
    let (name, size) = (monitor.name().unwrap_or("a monitor".into()), monitor.size());
    let rate = monitor.refresh_rate_millihertz().filter(|&rate| rate > 0);
    let rate = rate.map(|rate| format!(", {:.0} Hz", f64::from(rate) / 1000.0)).unwrap_or_default();
    format!(
        "{name}: {}×{} at {:.0}%{rate}",
        size.width,
        size.height,
        100.0 * monitor.scale_factor()
    )
}

fn display() -> Finding<Vec<String>> {
    adapter::check_display().map_err(|_| "neither DISPLAY nor WAYLAND_DISPLAY is set")?;
    let mut lines = DisplayLines(Vec::new());
    EventLoop::new()?.run_app(&mut lines)?;
    Ok(lines.0)
}

fn audio() -> Finding<String> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or("there is no output device")?;
    let (config, about) = (device.default_output_config()?, device.description()?);
    let (channels, rate) = (config.channels(), config.sample_rate());
    Ok(format!("{} ({}), {channels} channels at {rate} Hz", about.name(), host.id().name()))
}

fn gamepads() -> Finding<Vec<String>> {
    let gilrs = gilrs::Gilrs::new().map_err(|error| error.to_string())?;
    let describe = |(_, pad): (_, gilrs::Gamepad<'_>)| {
        let [vendor, product] = [pad.vendor_id(), pad.product_id()].map(Option::unwrap_or_default);
        format!("{} ({vendor:04x}:{product:04x}), mapping {:?}", pad.name(), pad.mapping_source())
    };
    Ok(gilrs.gamepads().map(describe).collect())
}

fn list_folders(data: &Path, folders: &UserFolders) -> Vec<String> {
    let (data, pictures) = (std::path::absolute(data).ok(), folders.pictures());
    let all = [
        ("data", data.as_deref()),
        ("settings", folders.settings()),
        ("saves", folders.saves()),
        ("pictures", Some(&pictures)),
    ];
    let describe = |(name, path): (&str, Option<&Path>)| match path {
        Some(path) if path.is_dir() => format!("{name}: {}", path.display()),
        Some(path) => format!("{name}: {} (not made yet)", path.display()),
        None => format!("{name}: none"),
    };
    all.map(describe).into()
}

fn edited_shaders(data: &Path) -> Vec<String> {
    let (built_in, mut files) = (shader_files::built_in(), unpack::shader_files(data));
    files.retain(|(name, path)| {
        read_text(path).ok().map(|text| normalise(&text)).as_ref() != built_in.get(name)
    });
    files.into_iter().map(|(name, _)| name).collect()
}
