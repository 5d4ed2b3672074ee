//! Base64 and what is compressed inside it.

use super::cells::{Cells, Compression};
use alloc::{string::String, vec::Vec};
use base64::engine::{DecodePaddingMode, Engine, GeneralPurpose, GeneralPurposeConfig};
use miniflow_base::Error;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::io::Read;
use zlib_rs::{Inflate, InflateFlush, Status};

/// Bytes in a cell.
const CELL: usize = size_of::<u32>();

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The bytes that the text spells. It may be broken into lines.
pub(super) fn base64(text: &str) -> Result<Vec<u8>, Error> {
    let joined = || text.split_ascii_whitespace().collect::<String>();
    let bytes = BASE64.decode(text.trim()).or_else(|_| BASE64.decode(joined()));
    bytes.map_err(|why| Error::new(format_args!("broken base64: {why}")))
}

/// The cells in the text. No more is unpacked than the `expected` number take.
pub(super) fn cells(text: &str, compression: Compression, expected: usize) -> Result<Cells, Error> {
    let packed = base64(text)?;
    let mut rest = packed.as_slice();
    match compression {
        Compression::None => collect(expected, |out| rest.read(out).map_err(Error::new)),
        Compression::Zlib | Compression::Gzip => {
            // The largest window, and either header: Tiled too takes each under both names.
            let mut inflate = Inflate::new(true, 15 + 32);
            let mut has_ended = false;
            collect(expected, |out| {
                if has_ended {
                    return Ok(0);
                }
                let (used, before) = (inflate.total_in() as usize, inflate.total_out());
                let status = inflate.decompress(&packed[used..], out, InflateFlush::NoFlush);
                let length = (inflate.total_out() - before) as usize;
                has_ended = status == Ok(Status::StreamEnd);
                match status {
                    Ok(_) if has_ended || length == out.len() => Ok(length),
                    Ok(_) => Err(broken("it ends too soon")),
                    Err(why) => Err(broken(inflate.error_message().unwrap_or(why.as_str()))),
                }
            })
        }
        Compression::Zstd => {
            let mut decoder = FrameDecoder::new();
            decoder.reset(&mut rest).map_err(broken)?;
            // Streaming would first unpack a whole window, whose size is the file's choice.
            let enough = BlockDecodingStrategy::UptoBytes((expected + 1) * CELL);
            if !decoder.decode_blocks(&mut rest, enough).map_err(broken)? {
                return Err(too_long(expected));
            }
            collect(expected, |out| decoder.read(out).map_err(broken))
        }
    }
}

/// Gathers cells from `fill`, which fills all that it is given until its bytes run out.
fn collect(
    expected: usize,
    mut fill: impl FnMut(&mut [u8]) -> Result<usize, Error>,
) -> Result<Cells, Error> {
    // Cells unpacked at a time: few enough to be written and checked within the cache.
    const STEP: usize = 1 << 16;
    // One cell to spare shows data that is too long.
    let mut cells = Cells { bits: Vec::with_capacity(expected + 1), highest_gid: 0 };
    loop {
        let start = cells.bits.len();
        let end = (start + STEP).min(expected + 1);
        cells.bits.resize(end, 0);
        let length = fill(bytemuck::cast_slice_mut(&mut cells.bits[start..end]))?;
        let filled = start + length / CELL;
        if cfg!(target_endian = "big") {
            cells.bits[start..filled].iter_mut().for_each(|cell| *cell = u32::from_le(*cell));
        }
        cells.note_gids(start..filled);
        if filled > expected {
            return Err(too_long(expected));
        } else if length % CELL != 0 {
            let bytes = start * CELL + length;
            return Err(Error::new(format_args!(
                "it holds {bytes} bytes, and a cell takes {CELL}"
            )));
        } else if filled < end {
            cells.bits.truncate(filled);
            return Ok(cells);
        }
    }
}

fn too_long(expected: usize) -> Error {
    Error::new(format_args!("it holds more than the {expected} cells of its width and height"))
}

fn broken(why: impl core::fmt::Display) -> Error {
    Error::new(format_args!("it cannot be decompressed: {why}"))
}
