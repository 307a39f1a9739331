//! A vertex in 32 bits. The shaders' code to unpack it is generated from [`Vertex::FIELDS`].

use glam::UVec3;

use crate::voxel::VoxelMaterial;

/// The most that a vertex can count upward. Only a cliff of a kilometre would need more voxels.
pub const MAX_LAYERS: i32 = Vertex::Y.mask() as i32;

/// A run of bits in a [`Vertex`].
#[derive(Clone, Copy, Debug)]
pub struct VertexField {
    pub name: &'static str,
    /// The position of its lowest bit.
    pub shift: u32,
    pub bits: u32,
}

impl VertexField {
    /// The field that lies just above this one.
    const fn then(self, name: &'static str, bits: u32) -> Self {
        Self { name, shift: self.shift + self.bits, bits }
    }

    /// The largest value that it holds.
    pub const fn mask(self) -> u32 {
        (1 << self.bits) - 1
    }
}

/// A corner of a voxel's face, with its place in its chunk and all that its shading needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex(pub u32);

impl Vertex {
    const X: VertexField = VertexField { name: "x", shift: 0, bits: 6 };
    const Z: VertexField = Self::X.then("z", 6);
    const Y: VertexField = Self::Z.then("y", 10);
    /// Twice the normal's axis, plus 1 if it points the negative way; or [`Self::NO_FACE`].
    pub(in crate::voxel) const FACE: VertexField = Self::Y.then("face", 3);
    /// Ambient occlusion, from 0 in the deepest corner to 3 in the open.
    pub(in crate::voxel) const OPENNESS: VertexField = Self::FACE.then("openness", 2);
    pub(in crate::voxel) const MATERIAL: VertexField = Self::OPENNESS.then("material", 5);

    /// Every field, from the lowest bit up.
    pub const FIELDS: [VertexField; 6] =
        [Self::X, Self::Z, Self::Y, Self::FACE, Self::OPENNESS, Self::MATERIAL];
    pub(in crate::voxel) const AXES: [VertexField; 3] = [Self::X, Self::Y, Self::Z];
    /// The face of a vertex that has no normal of its own.
    const NO_FACE: u32 = 6;

    pub fn new(at: UVec3, face: u32, openness: u32, material: VoxelMaterial) -> Self {
        let place = (at << UVec3::from(Self::AXES.map(|axis| axis.shift))).element_sum();
        Self(
            place
                | face << Self::FACE.shift
                | openness << Self::OPENNESS.shift
                | u32::from(material.number()) << Self::MATERIAL.shift,
        )
    }

    /// A vertex of a distant mesh, which takes its normal and shade from the surface maps.
    pub fn distant(at: UVec3, material: VoxelMaterial) -> Self {
        Self::new(at, Self::NO_FACE, Self::OPENNESS.mask(), material)
    }

    pub fn get(self, field: VertexField) -> u32 {
        self.0 >> field.shift & field.mask()
    }

    pub fn material(self) -> VoxelMaterial {
        VoxelMaterial::ALL[self.get(Self::MATERIAL) as usize]
    }

    pub fn position(self) -> UVec3 {
        Self::AXES.map(|axis| self.get(axis)).into()
    }
}

/// Packed vertices, four to a quad, anticlockwise from outside.
#[derive(Default)]
pub struct Quads(pub Vec<u32>);

impl Quads {
    /// Two triangles for each of this many quads, which must be at most 16,384.
    pub fn indices(count: usize) -> Vec<u16> {
        let quad = |quad: u16| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner);
        (0..count as u16).map(quad).collect::<Vec<_>>().into_flattened()
    }
}

const _: () = {
    assert!(Vertex::MATERIAL.shift + Vertex::MATERIAL.bits <= u32::BITS);
    assert!(VoxelMaterial::ALL.len() <= 1 << Vertex::MATERIAL.bits, "widen `Vertex::MATERIAL`");
};

#[test]
fn the_listed_fields_read_back_what_was_packed() {
    let vertex = Vertex::new(UVec3::new(62, 1023, 33), 5, 2, VoxelMaterial::TurnedSnow);
    assert_eq!(
        Vertex::FIELDS.map(|field| (field.name, vertex.get(field))),
        [("x", 62), ("z", 33), ("y", 1023), ("face", 5), ("openness", 2), ("material", 20)]
    );
}
