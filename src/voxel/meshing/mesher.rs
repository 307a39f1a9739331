//! Turns a chunk into few quads, for one of the six ways that faces point at a time.
//!
//! 1. The exposed faces of a whole row are one bit operation: solid here, and not solid next door.
//! 2. Each face gets a key of its material and its four corners' ambient occlusion, looked up from the
//!    3 × 3 bits in front of it. Neighbours with equal keys make a strip.
//! 3. A strip that repeats the one in the row before lengthens that one's quad.
//!
//! Land is too irregular for a processor to predict, so the steps avoid branches: each writes an
//! entry in any case, and then counts it or not.

use std::{hint::select_unpredictable, ops::RangeInclusive};

use glam::UVec4;

use super::{
    Quads, Vertex,
    masks::{LAYER, Masks},
};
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
    let mut masks = Masks::along_x(chunk);
    let [lowest, highest] = masks.surface_layers(chunk);
    let reach = if options.skirts { FOOTING } else { 1 };
    let layers = lowest.saturating_sub(reach).max(1)..=highest.min(chunk.size.y as usize);
    let (mut mesh, mut lists) = (ChunkQuads::default(), Lists::default());
    if layers.is_empty() {
        return mesh;
    }
    // Faces that point along x come last, since their rows run along z.
    for face in [2, 3, 4, 5, 0, 1] {
        if face == 0 {
            masks = masks.transposed(layers.start() - 1..=layers.end() + 1);
        }
        let sweep = Sweep::new(chunk, &masks, face, layers.clone(), options);
        sweep.mesh::<false>(&mut lists, &mut mesh.solid);
        if masks.has_liquid() {
            sweep.mesh::<true>(&mut lists, &mut mesh.liquid);
        }
    }
    mesh
}

/// The faces in one row of a slice.
#[derive(Clone, Copy, Default)]
struct FaceRow {
    faces: u64,
    slice: u16,
    row: u16,
}

/// Faces that lie side by side in a row and have one key. As it merges it grows into a quad.
#[derive(Clone, Copy, Default)]
struct Strip {
    slice: u16,
    row: u16,
    /// The material, and in the low byte the openness of the four corners.
    key: u16,
    first_bit: u8,
    last_bit: u8,
}

/// What each step hands to the next. Every list is as long as it could need to be, and is used again.
#[derive(Default)]
struct Lists {
    rows: Vec<FaceRow>,
    strips: Vec<Strip>,
    /// Each quad's first strip, and how many rows it covers.
    quads: Vec<(Strip, u16)>,
}

/// The first `length` entries of a list, which grows if it must.
fn room<T: Clone + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    list.resize(list.len().max(length), T::default());
    &mut list[..length]
}

/// A pass over a chunk for the faces that point one of the six ways. Arrays are ordered by slice,
/// row and bit, which count from 1, past the padding.
struct Sweep<'a> {
    chunk: &'a Chunk,
    masks: &'a Masks,
    options: MeshOptions,
    face: usize,
    axes: [usize; 3],
    /// The slices, rows and bits that can have faces.
    ranges: [RangeInclusive<usize>; 3],
    mask_strides: [usize; 2],
}

impl<'a> Sweep<'a> {
    fn new(
        chunk: &'a Chunk,
        masks: &'a Masks,
        face: usize,
        layers: RangeInclusive<usize>,
        options: MeshOptions,
    ) -> Self {
        let axes = [[0, 1, 2], [1, 2, 0], [2, 1, 0]][face / 2];
        let mask_strides = if axes[0] == 1 { [LAYER, 1] } else { [1, LAYER] };
        let range = |axis| if axis == 1 { layers.clone() } else { 1..=chunk.size[axis] as usize };
        Self { chunk, masks, options, face, axes, ranges: axes.map(range), mask_strides }
    }

    fn is_positive(&self) -> bool {
        self.face.is_multiple_of(2)
    }

    /// The slice that the faces of `slice` look at.
    fn ahead_of(&self, slice: usize) -> usize {
        if self.is_positive() { slice + 1 } else { slice - 1 }
    }

    fn mask_index(&self, slice: usize, row: usize) -> usize {
        slice * self.mask_strides[0] + row * self.mask_strides[1]
    }

    /// The voxels that hide a face, and those that bury a skirt.
    fn covers<const LIQUID: bool>(&self) -> [&[u64]; 2] {
        let (solid, filled) = (&self.masks.solid[..], self.masks.filled());
        let hiding = if LIQUID || !self.options.beds { filled } else { solid };
        // Liquid is drawn a little low, so it never hides the bank beside it.
        [if LIQUID || self.axes[0] == 1 { hiding } else { solid }, hiding]
    }

    fn mesh<const LIQUID: bool>(&self, lists: &mut Lists, quads: &mut Quads) {
        let rows = self.expose::<LIQUID>(&mut lists.rows);
        let strips = match self.options.occlusion && !LIQUID {
            true => self.find_strips::<LIQUID, true>(rows, &mut lists.strips),
            false => self.find_strips::<LIQUID, false>(rows, &mut lists.strips),
        };
        let corners = self.corners();
        let merged = merge(strips, &mut lists.quads);
        quads.0.extend(merged.iter().flat_map(|&(strip, rows)| corners(strip, rows)));
    }

    /// Lists the rows that have solid faces, or liquid ones.
    fn expose<'b, const LIQUID: bool>(&self, list: &'b mut Vec<FaceRow>) -> &'b [FaceRow] {
        let [slices, rows, bits] = self.ranges.clone();
        let (solid, filled) = (&self.masks.solid[..], self.masks.filled());
        let [cover, hiding] = self.covers::<LIQUID>();
        let inner = (u64::MAX >> (64 - bits.end())) << 1;
        let own = |at: usize| inner & if LIQUID { filled[at] & !solid[at] } else { solid[at] };
        let (list, mut count) = (room(list, slices.end() * rows.end() + 1), 0);
        for slice in slices.clone() {
            let ahead = self.ahead_of(slice);
            let has_skirt = self.options.skirts && self.axes[0] != 1 && !slices.contains(&ahead);
            for row in *rows.start()..rows.end() + 1 {
                let mut hidden = cover[self.mask_index(ahead, row)];
                if has_skirt {
                    let above = row..=(row + FOOTING - 1).min(self.chunk.size.y as usize + 1);
                    hidden =
                        above.fold(hidden, |all, row| all & hiding[self.mask_index(ahead, row)]);
                }
                let faces = own(self.mask_index(slice, row)) & !hidden;
                list[count] = FaceRow { faces, slice: slice as u16, row: row as u16 };
                count += usize::from(faces != 0);
            }
        }
        &list[..count]
    }

    /// Gives each face its key, and gathers the strips.
    fn find_strips<'b, const LIQUID: bool, const OCCLUDED: bool>(
        &self,
        rows: &[FaceRow],
        list: &'b mut Vec<Strip>,
    ) -> &'b [Strip] {
        let strides = self.axes.map(|axis| [1, self.chunk.layer_stride(), self.chunk.stride][axis]);
        let ([cover, _], solid) = (self.covers::<LIQUID>(), &self.masks.solid[..]);
        let face_count: u32 = rows.iter().map(|row| row.faces.count_ones()).sum();
        // The first entry is never counted, so that there is always a last strip to go on with.
        let (list, mut count) = (room(list, face_count as usize + 1), 0);
        for &FaceRow { mut faces, slice, row } in rows {
            let ahead = self.mask_index(self.ahead_of(slice.into()), row.into());
            let skirt = cover[ahead];
            let front = [ahead - self.mask_strides[1], ahead, ahead + self.mask_strides[1]];
            let front = front.map(|at| if OCCLUDED { solid[at] } else { 0 });
            let voxels = &self.chunk.voxels
                [usize::from(slice) * strides[0] + usize::from(row) * strides[1]..];
            let (mut first_bit, mut wanted) = (0, 0);
            while faces != 0 {
                let bit = faces.trailing_zeros();
                faces &= faces - 1;
                let [a, b, c] = front.map(|row| row >> (bit - 1) & 7);
                let corners = if LIQUID { 0 } else { OCCLUSION[(a | b << 3 | c << 6) as usize] };
                let corners = select_unpredictable(skirt >> bit & 1 == 1, OPEN, corners);
                let key = u16::from_le_bytes([corners, voxels[bit as usize * strides[2]].0]);
                let found = u32::from(key) << 8 | bit;
                first_bit = select_unpredictable(found == wanted, first_bit, bit as u8);
                count += usize::from(found != wanted);
                list[count] = Strip { slice, row, key, first_bit, last_bit: bit as u8 };
                wanted = found + 1;
            }
        }
        &list[1..count + 1]
    }

    /// What turns a strip, and the rows that it covers, into the four vertices of a quad.
    fn corners(&self) -> impl Fn(Strip, u16) -> [u32; 4] {
        let [slice_step, row_step, bit_step] = self.axes.map(|axis| 1 << Vertex::AXES[axis].shift);
        let (face, behind) = (self.face as u32, u32::from(!self.is_positive()));
        // Bit × row is +z for z faces, but -x and -y for the others.
        let is_mirrored = (self.axes[0] == 2) != self.is_positive();
        move |strip, rows| {
            let [openness, voxel] = strip.key.to_le_bytes().map(u32::from);
            let first = (u32::from(strip.slice) - behind) * slice_step
                + (u32::from(strip.row) - 1) * row_step
                + (u32::from(strip.first_bit) - 1) * bit_step
                + (face << Vertex::FACE.shift | voxel << Vertex::MATERIAL.shift);
            let along = (u32::from(strip.last_bit - strip.first_bit) + 1) * bit_step;
            let across = u32::from(rows) * row_step;
            let open = UVec4::splat(openness) >> UVec4::new(0, 2, 4, 6) & 3;
            let places = first + UVec4::new(0, along, along + across, across);
            let [a, b, c, d] = (places | open << Vertex::OPENNESS.shift).to_array();
            let [b, d] = if is_mirrored { [d, b] } else { [b, d] };
            // The diagonal joins the lighter pair of corners, or shade would streak along it.
            select_unpredictable(open.x + open.z < open.y + open.w, [b, c, d, a], [a, b, c, d])
        }
    }
}

/// Joins each strip to the quad that ends in the same strip, one row before.
fn merge<'a>(strips: &[Strip], list: &'a mut Vec<(Strip, u16)>) -> &'a [(Strip, u16)] {
    let (list, mut count) = (room(list, strips.len()), 0);
    // By first bit: the strip that would lengthen the last quad to start there, and where that quad is.
    let mut wanted = [(0_u64, 0); 64];
    for &strip in strips {
        let signature = u64::from(strip.slice) << 48
            | u64::from(strip.key) << 32
            | u64::from(strip.last_bit) << 16
            | u64::from(strip.row);
        let (expected, last_quad) = wanted[usize::from(strip.first_bit) % 64];
        list[count] = (strip, 0);
        let quad = select_unpredictable(signature == expected, last_quad, count);
        count += usize::from(signature != expected);
        list[quad].1 += 1;
        wanted[usize::from(strip.first_bit) % 64] = (signature + 1, quad);
    }
    &list[..count]
}
