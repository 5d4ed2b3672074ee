//! Base64 and what is compressed inside it.

extern crate std;

use super::cells::Compression;
use crate::Error;
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use base64::engine::{DecodePaddingMode, Engine, GeneralPurpose, GeneralPurposeConfig};
use std::io::Read;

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
pub(super) fn cells(
    text: &str,
    compression: Compression,
    expected: usize,
) -> Result<Vec<u32>, Error> {
    let packed = base64(text)?;
    // One cell to spare shows data that is too long. Pages that stay untouched cost nothing.
    let mut cells = vec![0_u32; expected + 1];
    let out = bytemuck::cast_slice_mut(&mut cells);
    let (name, length) = match compression {
        Compression::None => ("base64", fill(packed.as_slice(), out)),
        Compression::Zstd => ("zstd", zstd(&packed, out)),
        // Tiled takes either of these two under either name.
        _ if packed.starts_with(&[0x1f, 0x8b]) => {
            ("gzip", fill(flate2::bufread::GzDecoder::new(packed.as_slice()), out))
        }
        Compression::Zlib | Compression::Gzip => ("zlib", zlib(&packed, out)),
    };
    let length = length.map_err(|why| Error::new(format_args!("broken {name} data: {why}")))?;
    if length > expected * size_of::<u32>() {
        let message =
            format_args!("it holds more than the {expected} cells of its width and height");
        return Err(Error::new(message));
    } else if length % size_of::<u32>() != 0 {
        return Err(Error::new(format_args!("it holds {length} bytes, and a cell takes 4")));
    }
    cells.truncate(length / size_of::<u32>());
    if cfg!(target_endian = "big") {
        cells.iter_mut().for_each(|cell| *cell = u32::from_le(*cell));
    }
    Ok(cells)
}

fn fill(mut source: impl Read, out: &mut [u8]) -> Result<usize, String> {
    let mut length = 0;
    while length < out.len() {
        match source.read(&mut out[length..]).map_err(|why| why.to_string())? {
            0 => break,
            more => length += more,
        }
    }
    Ok(length)
}

fn zlib(packed: &[u8], out: &mut [u8]) -> Result<usize, String> {
    let mut decompressor = fdeflate::Decompressor::new();
    let (_, length) = decompressor.read(packed, out, 0, true).map_err(|why| format!("{why:?}"))?;
    Ok(length)
}

fn zstd(packed: &[u8], out: &mut [u8]) -> Result<usize, String> {
    use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
    let (mut source, mut decoder) = (packed, FrameDecoder::new());
    decoder.reset(&mut source).map_err(|why| why.to_string())?;
    // Streaming would first unpack a whole window, whose size is the file's choice.
    let enough = BlockDecodingStrategy::UptoBytes(out.len());
    let has_ended = decoder.decode_blocks(&mut source, enough).map_err(|why| why.to_string())?;
    if has_ended { fill(&mut decoder, out) } else { Ok(out.len()) }
}
