//! Decompresses a strip or a tile, and holds no more of it than a row.

use std::io::{self, BufRead, Read, Write};

use crate::formats::heightmap::Fallible;

/// How a strip or a tile is compressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Compression {
    pub fn of_code(code: u32) -> Option<Self> {
        match code {
            1 => Some(Self::None),
            5 => Some(Self::Lzw),
            8 | 32_946 => Some(Self::Deflate),
            32_773 => Some(Self::PackBits),
            50_000 => Some(Self::Zstd),
            _ => None,
        }
    }

    fn decompress(self, mut from: impl BufRead, to: &mut impl Write) -> io::Result<()> {
        match self {
            Self::None => io::copy(&mut from, to).map(drop),
            Self::Deflate => io::copy(&mut flate2::bufread::ZlibDecoder::new(from), to).map(drop),
            Self::Zstd => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(from);
                io::copy(&mut decoder.map_err(io::Error::other)?, to).map(drop)
            }
            Self::Lzw => {
                let mut decoder =
                    weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                let mut stream = decoder.into_stream(to);
                stream.set_buffer_size(1 << 16);
                stream.decode(from).status
            }
            Self::PackBits => loop {
                let mut run = [0; 128];
                from.read_exact(&mut run[..1])?;
                // A count of bytes to copy, or if it is negative, of times to repeat one.
                let count = run[0].cast_signed();
                let length = usize::from(count.unsigned_abs()) + 1;
                if count >= 0 {
                    from.read_exact(&mut run[..length])?;
                    to.write_all(&run[..length])?;
                } else if count > i8::MIN {
                    from.read_exact(&mut run[..1])?;
                    to.write_all(&[run[0]; 128][..length])?;
                }
            },
        }
    }
}

/// Hands the first `count` rows to `take`.
pub fn for_each_row(
    bytes: impl BufRead,
    compression: Compression,
    row_bytes: usize,
    count: u32,
    take: impl FnMut(&mut [u8]) -> Fallible<()>,
) -> Fallible<()> {
    let mut rows = Rows { row: Vec::new(), row_bytes, left: count, take, outcome: Ok(()) };
    // It is stopped by an error once the rows are in, so only they tell whether it worked.
    _ = compression.decompress(bytes, &mut rows);
    rows.outcome?;
    if rows.left == 0 { Ok(()) } else { Err("it is cut short or damaged".into()) }
}

/// Cuts what is written to it into rows.
struct Rows<F> {
    row: Vec<u8>,
    row_bytes: usize,
    left: u32,
    take: F,
    outcome: Fallible<()>,
}

impl<F: FnMut(&mut [u8]) -> Fallible<()>> Write for Rows<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.left == 0 || self.outcome.is_err() {
            return Ok(0);
        }
        let used =
            bytes.take((self.row_bytes - self.row.len()) as u64).read_to_end(&mut self.row)?;
        if self.row.len() == self.row_bytes {
            (self.outcome, self.left) = ((self.take)(&mut self.row), self.left - 1);
            self.row.clear();
        }
        Ok(used)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
