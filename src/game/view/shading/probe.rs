//! Reads back what the shaders report at one pixel, through `shaders/probe.wgsl`.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    prelude::*,
    render::{
        Extract, ExtractSchedule, Render, RenderApp, RenderSystems,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::{Pod, Zeroable};

use super::{Inspection, SceneBindings, generated::ProbeLabel};

/// The count of readings, and the padding after it, come before the first.
const HEADER_BYTES: usize = 16;

pub fn plugin(app: &mut App) {
    let readings = ProbeReadings::default();
    app.insert_resource(readings.clone());
    app.sub_app_mut(RenderApp)
        .insert_resource(readings)
        .init_resource::<IsProbing>()
        .add_systems(ExtractSchedule, extract_probe)
        .add_systems(
            Render,
            download.in_set(RenderSystems::Cleanup).run_if(resource_equals(IsProbing(true))),
        );
}

/// What the nearest surface under the probe reported on a recent frame, in the order that it did.
#[derive(Resource, Clone, Default)]
pub struct ProbeReadings(Arc<Mutex<Vec<(ProbeLabel, Vec4)>>>);

impl ProbeReadings {
    pub fn latest(&self) -> Vec<(ProbeLabel, Vec4)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Whether the probe is on, in the render world.
#[derive(Resource, Default, PartialEq)]
struct IsProbing(bool);

/// `Reading` in `probe.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Reading {
    value: [f32; 4],
    depth: f32,
    label: u32,
    padding: [u32; 2],
}

fn extract_probe(mut is_probing: ResMut<IsProbing>, inspection: Extract<Res<Inspection>>) {
    is_probing.0 = inspection.probe.is_some();
}

fn download(
    readings: Res<ProbeReadings>,
    bindings: Res<SceneBindings>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let (readings, buffer) = (readings.0.clone(), bindings.probe.slice(..));
    wgpu::util::DownloadBuffer::read_buffer(device.wgpu_device(), &queue, &buffer, move |bytes| {
        let nearest = bytes.map(|bytes| nearest_readings(&bytes)).unwrap_or_default();
        *readings.lock().unwrap_or_else(PoisonError::into_inner) = nearest;
    });
    queue.write_buffer(&bindings.probe, 0, &[0; HEADER_BYTES]);
}

/// Hidden surfaces report too, since a shader that writes to memory runs before the depth test.
fn nearest_readings(bytes: &[u8]) -> Vec<(ProbeLabel, Vec4)> {
    let count: u32 = bytemuck::pod_read_unaligned(&bytes[..4]);
    let all = bytes[HEADER_BYTES..].chunks_exact(size_of::<Reading>()).take(count as usize);
    let all: Vec<Reading> = all.map(bytemuck::pod_read_unaligned).collect();
    // In Bevy, depth is greatest at the camera.
    let nearest = all.iter().map(|reading| reading.depth).fold(0.0, f32::max);
    let labelled = |it: &Reading| Some((*ProbeLabel::ALL.get(it.label as usize)?, it.value.into()));
    all.iter().filter(|reading| reading.depth == nearest).filter_map(labelled).collect()
}
