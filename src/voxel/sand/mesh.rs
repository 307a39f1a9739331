//! The loose ground of changed columns, as boxes that are whole grains high.

use glam::{IVec2, IVec3, UVec3};

use super::{
    GRAINS, GroundEdits,
    pile::{Bed, Pile},
};
use crate::{
    voxel::{Quads, Vertex, VoxelMaterial, meshing::MAX_LAYERS},
    worldgen::{Grid, columns::Area},
};

/// The quads that draw moved sand and snow over an area.
pub struct LooseMesh {
    /// Where the vertex (0, 0, 0) is in the world, in m. Vertices count up from it in grains.
    pub origin: IVec3,
    pub quads: Quads,
}

impl LooseMesh {
    /// One for each 128 m of height that holds any.
    pub fn build(edits: &GroundEdits, area: Area) -> Vec<Self> {
        let mut piles: Grid<Option<&Pile>> = Grid::filled(area.size + 2, None);
        edits.within(area.grown(1)).for_each(|(at, pile)| piles[at] = Some(pile));
        let mut meshes: Vec<Self> = Vec::new();
        let beds =
            edits.within(area).flat_map(|(at, pile)| pile.beds.iter().map(move |bed| (at, bed)));
        let mut beds: Vec<_> = beds.filter(|(_, bed)| bed.grains() > 0).collect();
        beds.sort_by_key(|(_, bed)| bed.floor);
        for (at, bed) in beds {
            if meshes.last().is_none_or(|mesh| bed.surface - mesh.origin.y * GRAINS > MAX_LAYERS) {
                meshes.push(Self {
                    origin: IVec3::new(area.min.x, bed.floor / GRAINS, area.min.y),
                    quads: Quads::default(),
                });
            }
            meshes
                .last_mut()
                .into_iter()
                .for_each(|mesh| mesh.add_box(at, bed, |way| piles[at + 1 + way]));
        }
        meshes
    }

    fn add_box<'a>(&mut self, at: IVec2, bed: &Bed, beside: impl Fn(IVec2) -> Option<&'a Pile>) {
        let base = self.origin.y * GRAINS;
        let mut quad = |face: u32, corners: [(IVec2, i32, u32); 4]| {
            self.quads.0.extend(corners.map(|(corner, height, openness)| {
                let place = UVec3::new(
                    (at.x + corner.x) as u32,
                    (height - base).min(MAX_LAYERS) as u32,
                    (at.y + corner.y) as u32,
                );
                Vertex::new(place, face, openness, VoxelMaterial::turned(bed.kind)).0
            }));
        };
        let [a, b, c, d] = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];
        quad(2, [a, b, c, d].map(|corner| (corner, bed.surface, 3)));
        for (face, way, left, right) in [
            (1, IVec2::NEG_X, a, b),
            (4, IVec2::Y, b, c),
            (0, IVec2::X, c, d),
            (5, IVec2::NEG_Y, d, a),
        ] {
            // A changed neighbour that shares this floor hides the side up to its own surface.
            let cover =
                beside(way).and_then(|pile| Some(pile.beds[pile.bed_at(bed.floor)?].surface));
            let bottom = cover.unwrap_or(bed.floor).max(bed.floor);
            if bottom < bed.surface {
                quad(
                    face,
                    [
                        (left, bottom, 2),
                        (right, bottom, 2),
                        (right, bed.surface, 3),
                        (left, bed.surface, 3),
                    ],
                );
            }
        }
    }
}
