//! FLAC files.

use super::format::{Header, broken, tagged_loop};
use super::speakers;
use claxon::frame::FrameReader;
use miniflow_core::Error;
use std::borrow::Cow;
use std::io::Cursor;

pub(super) struct Flac<'a> {
    bytes: Cow<'a, [u8]>,
    /// The byte at which the next block starts. Each block decodes on its own.
    pub position: usize,
    channels: u32,
    full_scale: f32,
    /// The frames that the header states, and those of the blocks before `furthest`.
    length: Option<usize>,
    decoded: usize,
    furthest: usize,
    buffer: Vec<i32>,
}

impl<'a> Flac<'a> {
    pub fn open(bytes: Cow<'a, [u8]>, start: usize) -> Result<(Self, Header), Error> {
        let reader = claxon::FlacReader::new(&bytes[start..]).map_err(refused)?;
        let info = reader.streaminfo();
        if info.bits_per_sample > 24 {
            let bits = info.bits_per_sample;
            return Err(Error::new(format_args!("its samples have {bits} bits; use 16 or 24")));
        }
        let length = info.samples.map(|it| it.try_into().unwrap_or(usize::MAX));
        let header = Header {
            rate: info.sample_rate,
            speakers: speakers::in_wave_order(info.channels as usize, 0),
            length,
            repeated: tagged_loop(reader.tags(), info.sample_rate),
        };
        let mut position = start + 4;
        while let Some(&[kind, a, b, c]) = bytes.get(position..).and_then(<[u8]>::first_chunk) {
            position += 4 + u32::from_be_bytes([0, a, b, c]) as usize;
            if kind & 0x80 != 0 {
                break;
            }
        }
        let flac = Self {
            bytes,
            position,
            channels: info.channels,
            full_scale: (1 << (info.bits_per_sample - 1)) as f32,
            length,
            decoded: 0,
            furthest: position,
            buffer: Vec::new(),
        };
        Ok((flac, header))
    }

    pub fn read(&mut self, samples: &mut Vec<f32>) -> Result<(), Error> {
        let rest = self.bytes.get(self.position..).unwrap_or_default();
        let is_new = self.position == self.furthest;
        // Tags may follow the last block.
        if is_new && self.length.is_some_and(|it| self.decoded >= it) || rest.starts_with(b"TAG") {
            return Ok(());
        }
        let mut reader = FrameReader::new(Cursor::new(rest));
        let block = match reader.read_next_or_eof(std::mem::take(&mut self.buffer)) {
            Ok(Some(block)) if block.channels() == self.channels => block,
            Ok(Some(_)) => return Err(broken("its number of channels changes")),
            Ok(None) if self.length.is_some() => return Err(broken("it ends before its length")),
            Ok(None) => return Ok(()),
            Err(error) => return Err(refused(error)),
        };
        for frame in 0..block.duration() {
            let sample = |channel| block.sample(channel, frame) as f32 / self.full_scale;
            samples.extend((0..self.channels).map(sample));
        }
        self.position += reader.into_inner().position() as usize;
        if is_new {
            (self.furthest, self.decoded) =
                (self.position, self.decoded + block.duration() as usize);
        }
        self.buffer = block.into_buffer();
        Ok(())
    }

    pub fn seek(&mut self, position: usize) -> Result<(), Error> {
        self.position = position;
        Ok(())
    }
}

fn refused(error: claxon::Error) -> Error {
    match error {
        claxon::Error::Unsupported(why) => Error::new(format_args!(
            "this kind of FLAC cannot be played ({why}); encode it again with the usual settings"
        )),
        other => broken(other),
    }
}
