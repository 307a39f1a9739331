//! Draws chunks from the nearest to the farthest, so that what is hidden fails the depth test before
//! it is shaded. Bevy orders opaque meshes only by pipeline and by asset.
//!
//! This holds for a camera with `NoIndirectDrawing`. Otherwise the GPU makes up the draws.

use bevy::{
    camera::primitives::Aabb,
    core_pipeline::core_3d::Opaque3d,
    prelude::*,
    render::{
        Extract, ExtractSchedule, Render, RenderApp, RenderSystems,
        batching::sort_binned_render_phase, render_phase::ViewBinnedRenderPhases,
        sync_world::MainEntityHashMap, view::NoIndirectDrawing,
    },
};

use super::{ChunkMesh, TerrainViewer};
use crate::game::view::MaterialKind;

pub fn plugin(app: &mut App) {
    let sort = sort_chunks.after(sort_binned_render_phase::<Opaque3d>);
    app.sub_app_mut(RenderApp)
        .init_resource::<DrawOrder>()
        .add_systems(ExtractSchedule, extract_order)
        .add_systems(Render, sort.in_set(RenderSystems::PhaseSort));
}

/// For each chunk's mesh that is in view: its material's turn, and its distance in m. One material is
/// drawn after another, since a change of pipeline costs more than it could save.
#[derive(Resource, Default)]
struct DrawOrder(MainEntityHashMap<(u8, u32)>);

/// What [`DrawOrder`] is worked out from.
type Placed =
    (Entity, &'static MaterialKind, &'static Transform, &'static Aabb, &'static ViewVisibility);

/// The viewer, if its draws are made on the CPU.
type DirectViewer = (With<TerrainViewer>, With<NoIndirectDrawing>);

fn extract_order(
    mut order: ResMut<DrawOrder>,
    chunks: Extract<Query<Placed, With<ChunkMesh>>>,
    viewers: Extract<Query<&Transform, DirectViewer>>,
) {
    order.0.clear();
    let Ok(viewer) = viewers.single() else { return };
    for (entity, kind, place, bounds, _) in chunks.iter().filter(|chunk| chunk.4.get()) {
        let turn = match kind {
            // It hides its bed.
            MaterialKind::Water => 0,
            MaterialKind::Terrain => 1,
            MaterialKind::DistantTerrain => 2,
            _ => 3,
        };
        let centre = place.transform_point(bounds.center.into());
        order.0.insert(entity.into(), (turn, centre.xz().distance(viewer.translation.xz()) as u32));
    }
}

/// All that is no chunk keeps its order, and comes first.
fn sort_chunks(mut phases: ResMut<ViewBinnedRenderPhases<Opaque3d>>, order: Res<DrawOrder>) {
    for phase in phases.values_mut() {
        phase.batchable_meshes.sort_by_cached_key(|_, bin| {
            bin.entities().keys().next().and_then(|entity| order.0.get(entity)).copied()
        });
    }
}
