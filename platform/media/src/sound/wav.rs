//! WAV files. hound reads the samples, but the chunks are walked here: it refuses many valid ones.

use super::format::{Header, broken, unsupported};
use super::speakers;
use hound::{Sample, SampleFormat};
use miniflow_core::Error;
use std::borrow::Cow;
use std::ops::Range;

/// Samples decoded at a time.
const PIECE: usize = 8192;
/// As in libsndfile.
const MOST_CHANNELS: usize = 1024;

const PCM: u32 = 1;
const FLOAT: u32 = 3;
/// The real encoding follows, at the start of a GUID.
const EXTENSIBLE: u32 = 0xfffe;

#[derive(Clone, Copy)]
enum Encoding {
    /// An integer with this many bits, counted from the lowest of its bytes.
    Integer(u16),
    Float,
    Double,
}

pub(super) struct Wav<'a> {
    bytes: Cow<'a, [u8]>,
    /// The byte of the next frame, and the one after the last.
    pub position: usize,
    end: usize,
    encoding: Encoding,
    is_big_endian: bool,
    sample_size: usize,
    channels: usize,
}

/// Some bytes of a file, and their order.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8], bool);

impl Fields<'_> {
    fn number(self, at: usize, size: usize) -> Option<u32> {
        let bytes = self.0.get(at..)?.get(..size)?.iter();
        let push = |sum, byte: &u8| sum << 8 | u32::from(*byte);
        Some(if self.1 { bytes.fold(0, push) } else { bytes.rev().fold(0, push) })
    }

    /// The name and the stated size of the chunk that starts here, if it looks like one.
    fn chunk(&self, at: usize) -> Option<(&[u8; 4], usize)> {
        let name = self.0.get(at..)?.first_chunk::<4>()?;
        let is_text = name.iter().all(|byte| (b' '..=b'~').contains(byte));
        Some((name, self.number(at + 4, 4).filter(|_| is_text)? as usize))
    }

    /// Whether a whole chunk starts here.
    fn has_chunk(self, at: usize) -> bool {
        self.chunk(at).is_some_and(|(_, size)| size <= self.0.len() - (at + 8))
    }

    /// Where the first `fmt `, `data` and `smpl` chunks have their content.
    fn find_chunks(self, mut at: usize) -> [Option<Range<usize>>; 3] {
        let (mut found, mut long_size) = ([None, None, None], None);
        while let Some((name, mut size)) = self.chunk(at) {
            at += 8;
            match name {
                b"ds64" => long_size = self.number(at + 8, 4).filter(|it| *it > 0),
                b"data" if size == u32::MAX as usize => {
                    size = long_size.map_or(size, |it| it as usize)
                }
                // A program that writes to a pipe cannot go back to fill the size in.
                b"data" if size == 0 && !self.has_chunk(at) => size = usize::MAX,
                _ => {}
            }
            let end = at.saturating_add(size).min(self.0.len());
            if let Some(index) = [b"fmt ", b"data", b"smpl"].iter().position(|it| *it == name) {
                found[index].get_or_insert(at..end);
            }
            // A byte should pad a chunk of odd size, but some programs leave it out.
            let is_unpadded = self.has_chunk(end) && !self.has_chunk(end + 1)
                || self.chunk(end).is_some_and(|(name, _)| name == b"data");
            at = end + usize::from(size % 2 == 1 && !is_unpadded);
        }
        found
    }
}

impl<'a> Wav<'a> {
    pub fn open(bytes: Cow<'a, [u8]>, start: usize) -> Result<(Self, Header), Error> {
        let is_big_endian = bytes[start..].starts_with(b"RIFX");
        let [format, data, sampler] = Fields(&bytes, is_big_endian).find_chunks(start + 12);
        let fields = |chunk: Range<usize>| Fields(&bytes[chunk], is_big_endian);
        let format = fields(format.ok_or_else(|| broken("it has no fmt chunk"))?);
        let field =
            |at, size| format.number(at, size).ok_or_else(|| broken("its fmt chunk is short"));
        let (tag, mask) = match field(0, 2)? {
            EXTENSIBLE => (field(24, 4)?, field(20, 4)?),
            tag => (tag, 0),
        };
        if !matches!(tag, PCM | FLOAT) {
            return Err(unsupported(format_args!("a WAV file that holds {}", encoding_name(tag))));
        }
        let (channels, rate, bits) = (field(2, 2)? as usize, field(4, 4)?, field(14, 2)?);
        if !(1..=MOST_CHANNELS).contains(&channels) {
            return Err(broken(format_args!("it has {channels} channels")));
        }
        let data = data.ok_or_else(|| broken("it has no data chunk"))?;
        let is_padded = bits == 24 && field(12, 2)? as usize == 4 * channels;
        let sample_size = if is_padded { 4 } else { bits.div_ceil(8) as usize };
        let low_bytes = bytes[data.clone()].iter().skip(if is_big_endian { 3 } else { 0 });
        let encoding = match (tag, sample_size) {
            // The padding belongs in the low byte, but ALSA's recorder puts it in the high one.
            (PCM, 4) if is_padded && low_bytes.step_by(4).any(|it| *it != 0) => {
                Encoding::Integer(24)
            }
            (PCM, 1..=4) => Encoding::Integer(8 * sample_size as u16),
            (FLOAT, 4) => Encoding::Float,
            (FLOAT, 8) => Encoding::Double,
            _ => {
                let kind = if tag == PCM { "integers" } else { "floats" };
                return Err(Error::new(format_args!(
                    "its samples are {bits} bit {kind}; use 8 to 32 bit integers, or 32 or 64 bit floats"
                )));
            }
        };
        let length = data.len() / (sample_size * channels);
        let header = Header {
            rate,
            speakers: speakers::in_wave_order(channels, mask),
            length: Some(length),
            repeated: sampler.map_or(Ok(None), |chunk| first_loop(fields(chunk))),
        };
        let (position, end) = (data.start, data.start + length * sample_size * channels);
        Ok((Self { bytes, position, end, encoding, is_big_endian, sample_size, channels }, header))
    }

    pub fn read(&mut self, samples: &mut Vec<f32>) -> Result<(), Error> {
        let size = self.sample_size;
        let end = self.end.min(self.position + PIECE / self.channels * self.channels * size);
        for stored in self.bytes[self.position..end].chunks_exact(size) {
            let mut bytes = [0; 8];
            bytes[..size].copy_from_slice(stored);
            if self.is_big_endian {
                bytes[..size].reverse();
            }
            let sample = match self.encoding {
                Encoding::Integer(bits) => {
                    i32::read(&mut &bytes[..], SampleFormat::Int, size as u16, bits)
                        .map(|sample| sample as f32 / (1_u32 << (bits - 1)) as f32)
                }
                Encoding::Float => f32::read(&mut &bytes[..], SampleFormat::Float, 4, 32),
                Encoding::Double => Ok(f64::from_le_bytes(bytes) as f32),
            };
            samples.push(sample.map_err(broken)?);
        }
        self.seek(end)
    }

    pub fn seek(&mut self, position: usize) -> Result<(), Error> {
        self.position = position;
        Ok(())
    }
}

/// The first loop of a `smpl` chunk, which names its last frame and not the one after.
fn first_loop(sampler: Fields<'_>) -> Result<Option<Range<usize>>, Error> {
    match [28, 40, 44, 48].map(|at| sampler.number(at, 4)) {
        [None | Some(0), ..] | [_, _, Some(0), Some(0)] => Ok(None),
        [_, Some(0), Some(first), Some(last)] => {
            Ok(Some(first as usize..(last as usize).saturating_add(1)))
        }
        [.., Some(_)] => Err(Error::new("its loop plays backwards or to and fro, not forwards")),
        _ => Err(Error::new("its smpl chunk is cut short")),
    }
}

fn encoding_name(tag: u32) -> String {
    let name = match tag {
        0x02 => "Microsoft ADPCM",
        0x06 => "A-law",
        0x07 => "mu-law",
        0x10 | 0x17 => "OKI ADPCM",
        0x11 => "IMA ADPCM",
        0x14 | 0x40 | 0x45 | 0x64 => "G.72x ADPCM",
        0x20 => "Yamaha ADPCM",
        0x31 => "GSM 6.10",
        0x38 => "NMS ADPCM",
        0x50 => "MP2",
        0x55 => "MP3",
        0x92 | 0x2000 => "AC-3",
        0xff | 0x1610 => "AAC",
        0x160..=0x163 => "WMA",
        0x165 | 0x166 => "XMA",
        0xf1ac => "FLAC",
        _ => return format!("the encoding {tag:#06x}"),
    };
    name.into()
}
