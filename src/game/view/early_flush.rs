//! Keeps a software renderer's queue of triangles short.
//!
//! Lavapipe places triangles faster than it fills them in, and queues up to 64 batches of 36 MB. Writing
//! a timestamp makes it end a batch there and then. So one is written every few thousand triangles, which
//! saves about 300 MiB at `high`.

use bevy::{
    core_pipeline::core_3d::Opaque3d,
    pbr::{RenderMeshInstances, Shadow},
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        mesh::{RenderMesh, RenderMeshBufferInfo},
        render_asset::RenderAssets,
        render_phase::{Draw, DrawError, DrawFunctions, PhaseItem, TrackedRenderPass},
        renderer::{RenderAdapterInfo, RenderDevice},
    },
};
use wgpu::{DeviceType, Features, QUERY_SET_MAX_QUERIES, QuerySet, QuerySetDescriptor, QueryType};

/// Triangles between one flush and the next.
const BATCH: u32 = 4000;

pub fn plugin(app: &mut App) {
    let systems = (wrap_draws::<Opaque3d>, wrap_draws::<Shadow>).run_if(is_software);
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, systems);
}

fn is_software(adapter: Res<RenderAdapterInfo>, device: Res<RenderDevice>) -> bool {
    adapter.device_type == DeviceType::Cpu
        && device
            .features()
            .contains(Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_PASSES)
}

fn wrap_draws<P: PhaseItem>(functions: Res<DrawFunctions<P>>, device: Res<RenderDevice>) {
    let wrap = |draw: Box<dyn Draw<P>>| -> Box<dyn Draw<P>> {
        let timestamps = device.wgpu_device().create_query_set(&QuerySetDescriptor {
            label: Some("early flush"),
            ty: QueryType::Timestamp,
            count: QUERY_SET_MAX_QUERIES,
        });
        Box::new(FlushingDraw { draw, timestamps, triangles: 0, flushes: 0 })
    };
    let list = &mut functions.write().draw_functions;
    *list = list.drain(..).map(wrap).collect();
}

/// One of Bevy's draw functions, followed by a flush whenever one is due.
struct FlushingDraw<P> {
    draw: Box<dyn Draw<P>>,
    /// They are never read. A pass may write each only once.
    timestamps: QuerySet,
    /// Since the last flush.
    triangles: u32,
    /// In this pass.
    flushes: u32,
}

impl<P: PhaseItem> Draw<P> for FlushingDraw<P> {
    fn prepare(&mut self, world: &World) {
        (self.triangles, self.flushes) = (0, 0);
        self.draw.prepare(world);
    }

    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &P,
    ) -> Result<(), DrawError> {
        self.draw.draw(world, pass, view, item)?;
        self.triangles += triangles_of(item, world).unwrap_or(0);
        if self.triangles >= BATCH && self.flushes < QUERY_SET_MAX_QUERIES {
            pass.wgpu_pass().write_timestamp(&self.timestamps, self.flushes);
            (self.triangles, self.flushes) = (0, self.flushes + 1);
        }
        Ok(())
    }
}

fn triangles_of(item: &impl PhaseItem, world: &World) -> Option<u32> {
    let id = world.resource::<RenderMeshInstances>().mesh_asset_id(item.main_entity())?;
    let mesh = world.resource::<RenderAssets<RenderMesh>>().get(id)?;
    let corners = match mesh.buffer_info {
        RenderMeshBufferInfo::Indexed { count, .. } => count,
        RenderMeshBufferInfo::NonIndexed => mesh.vertex_count,
    };
    Some(corners / 3 * item.batch_range().len() as u32)
}
