//! Turns a chunk into as few quads as its shading allows.
//!
//! The exposed faces of a whole row are one bit operation: solid here, and not solid next door.
//! Each face gets a key of its material and its four corners' ambient occlusion, looked up from the
//! 3 × 3 bits in front of it. Faces with equal keys then merge along the row, and across rows.
//! Past the bit operations, the cost is proportional to the exposed faces, not to the voxels.

use super::{Quads, Vertex, masks::Masks};
use crate::voxel::{Chunk, chunk::FOOTING};

/// What the mesher adds to the bare faces.
#[derive(Clone, Copy)]
pub struct MeshOptions {
    /// Shade corners by ambient occlusion.
    pub occlusion: bool,
    /// Also close the chunk's sides for some way under the surface, which hides the crack against
    /// a neighbour at another level of detail.
    pub skirts: bool,
    /// Also draw the ground under liquid, for liquid that is seen through.
    pub beds: bool,
}

/// A chunk's visible faces, apart by the shader that draws them.
#[derive(Default)]
pub struct ChunkQuads {
    pub solid: Quads,
    /// Liquid has no occlusion. Its vertices have openness 0, except on skirts.
    pub liquid: Quads,
}

/// Four corners with nothing in front of them.
const OPEN: u8 = 0xff;

/// The openness of a face's corners, two bits each, by the 3 × 3 solid bits in front of it.
const OCCLUSION: [u8; 512] = {
    const CORNERS: [(usize, usize); 4] = [(0, 0), (2, 0), (2, 2), (0, 2)];
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 4 * 512 {
        let (bits, (x, y)) = (entry / 4, CORNERS[entry % 4]);
        let (beside, above, across) =
            (bits >> (3 + x) & 1, bits >> (3 * y + 1) & 1, bits >> (3 * y + x) & 1);
        let openness = if beside + above == 2 { 0 } else { 3 - beside - above - across };
        table[bits] |= (openness << (2 * (entry % 4))) as u8;
        entry += 1;
    }
    table
};

pub fn mesh(chunk: &Chunk, options: MeshOptions) -> ChunkQuads {
    let along_x = Masks::along_x(chunk);
    let along_z = along_x.transposed();
    let mut mesh = ChunkQuads::default();
    let mut plane = FacePlane::new(chunk);
    let has_liquid = along_x.has_liquid();
    for face in 0..6 {
        let masks = if face / 2 == 0 { &along_z } else { &along_x };
        let sweep = Sweep::new(chunk, masks, face, options);
        for depth in 1..=sweep.counts[0] {
            if sweep.expose::<false>(depth, &mut plane) {
                sweep.merge(depth, &mut plane, &mut mesh.solid);
            }
            if has_liquid && sweep.expose::<true>(depth, &mut plane) {
                sweep.merge(depth, &mut plane, &mut mesh.liquid);
            }
        }
    }
    mesh
}

/// The exposed faces in one slice of the chunk.
struct FacePlane {
    rows: Vec<u64>,
    /// Valid where `rows` has a bit.
    keys: Vec<[u16; 64]>,
}

impl FacePlane {
    fn new(chunk: &Chunk) -> Self {
        let rows = chunk.size.max_element() as usize + 2;
        Self { rows: vec![0; rows], keys: vec![[0; 64]; rows] }
    }
}

/// A pass over a chunk for the faces that point one of the six ways. Arrays are ordered by slice,
/// row and bit, which count from 1, past the padding.
struct Sweep<'a> {
    chunk: &'a Chunk,
    masks: &'a Masks,
    options: MeshOptions,
    face: usize,
    axes: [usize; 3],
    counts: [usize; 3],
    mask_strides: [usize; 2],
    voxel_strides: [usize; 3],
}

impl<'a> Sweep<'a> {
    fn new(chunk: &'a Chunk, masks: &'a Masks, face: usize, options: MeshOptions) -> Self {
        let axes = [[0, 1, 2], [1, 2, 0], [2, 1, 0]][face / 2];
        let strides = [1, chunk.stride * (chunk.size.z as usize + 2), chunk.stride];
        let mask_strides = if axes[0] == 1 { [Masks::LAYER, 1] } else { [1, Masks::LAYER] };
        let counts = axes.map(|axis| chunk.size[axis] as usize);
        Self {
            chunk,
            masks,
            options,
            face,
            axes,
            counts,
            mask_strides,
            voxel_strides: axes.map(|axis| strides[axis]),
        }
    }

    fn is_positive(&self) -> bool {
        self.face.is_multiple_of(2)
    }

    /// Fills `plane` with one slice's solid or liquid faces, and says whether there are any.
    fn expose<const LIQUID: bool>(&self, depth: usize, plane: &mut FacePlane) -> bool {
        let Masks { solid, filled } = self.masks;
        let ahead = if self.is_positive() { depth + 1 } else { depth - 1 };
        let at =
            |depth: usize, row: usize| depth * self.mask_strides[0] + row * self.mask_strides[1];
        let is_level = self.axes[0] == 1;
        let hiding = if LIQUID || !self.options.beds { filled } else { solid };
        // Liquid is drawn a little low, so it never hides the bank beside it.
        let cover = if LIQUID || is_level { hiding } else { solid };
        let has_skirt = self.options.skirts && !is_level && (ahead == 0 || ahead > self.counts[0]);
        let inner = (u64::MAX >> (64 - self.counts[2])) << 1;
        let mut any = 0;
        for row in 1..=self.counts[1] {
            let own = inner
                & if LIQUID {
                    filled[at(depth, row)] & !solid[at(depth, row)]
                } else {
                    solid[at(depth, row)]
                };
            let exposed = own & !cover[at(ahead, row)];
            let mut faces = exposed;
            if has_skirt {
                let above = row..=(row + FOOTING - 1).min(self.counts[1] + 1);
                faces = own & !above.fold(u64::MAX, |buried, row| buried & hiding[at(ahead, row)])
                    | exposed;
            }
            plane.rows[row] = faces;
            any |= faces;
            if faces == 0 {
                continue;
            }
            let front = [row - 1, row, row + 1].map(|row| solid[at(ahead, row)]);
            let first = depth * self.voxel_strides[0] + row * self.voxel_strides[1];
            while faces != 0 {
                let bit = faces.trailing_zeros() as usize & 63;
                faces &= faces - 1;
                let corners = match () {
                    () if exposed >> bit & 1 == 0 => OPEN,
                    () if LIQUID => 0,
                    () if self.options.occlusion => {
                        let [a, b, c] = front.map(|row| row >> (bit - 1) & 7);
                        OCCLUSION[(a | b << 3 | c << 6) as usize]
                    }
                    () => OPEN,
                };
                let voxel = self.chunk.voxels[first + bit * self.voxel_strides[2]];
                plane.keys[row][bit] = u16::from_le_bytes([corners, voxel.0]);
            }
        }
        plane.rows[self.counts[1] + 1] = 0;
        any != 0
    }

    fn merge(&self, depth: usize, plane: &mut FacePlane, quads: &mut Quads) {
        for row in 1..=self.counts[1] {
            while plane.rows[row] != 0 {
                let start = plane.rows[row].trailing_zeros() as usize;
                let run = (plane.rows[row] >> start).trailing_ones() as usize;
                let key = plane.keys[row][start];
                let matching = |row: usize, most: usize| {
                    plane.keys[row][start..start + most]
                        .iter()
                        .take_while(|&&other| other == key)
                        .count()
                };
                let width = matching(row, run);
                let bits = (u64::MAX >> (64 - width)) << start;
                let mut end = row + 1;
                while plane.rows[end] & bits == bits && matching(end, width) == width {
                    end += 1;
                }
                plane.rows[row..end].iter_mut().for_each(|faces| *faces &= !bits);
                let depth = if self.is_positive() { depth } else { depth - 1 };
                quads.0.extend(self.corners(
                    depth,
                    [row - 1, end - 1],
                    [start - 1, start + width - 1],
                    key,
                ));
            }
        }
    }

    #[inline]
    fn corners(&self, depth: usize, rows: [usize; 2], bits: [usize; 2], key: u16) -> [u32; 4] {
        let [openness, voxel] = key.to_le_bytes().map(u32::from);
        let shifts = self.axes.map(|axis| Vertex::AXES[axis].shift);
        let shared = (depth as u32) << shifts[0]
            | (self.face as u32) << Vertex::FACE.shift
            | voxel << Vertex::MATERIAL.shift;
        let open = |corner: u32| openness >> (2 * corner) & 3;
        let vertex = |corner: u32, bit: usize, row: usize| {
            shared
                | (rows[row] as u32) << shifts[1]
                | (bits[bit] as u32) << shifts[2]
                | open(corner) << Vertex::OPENNESS.shift
        };
        let [a, b, c, d] = [vertex(0, 0, 0), vertex(1, 1, 0), vertex(2, 1, 1), vertex(3, 0, 1)];
        // Bit × row is +z for z faces, but -x and -y for the others.
        let [b, d] = if (self.axes[0] == 2) == self.is_positive() { [b, d] } else { [d, b] };
        // The diagonal joins the lighter pair of corners, or shade would streak along it.
        if open(0) + open(2) < open(1) + open(3) { [b, c, d, a] } else { [a, b, c, d] }
    }
}
