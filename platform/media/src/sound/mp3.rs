//! MP3 files. The silence that an encoder notes as its own is cut off, so that loops have no gap.

use super::format::{Header, broken, unsupported};
use super::speakers;
use miniflow_core::Error;
use std::borrow::Cow;
use std::io::Cursor;

pub(super) struct Mp3<'a> {
    reader: nanomp3::Reader<Cursor<Cow<'a, [u8]>>, f32>,
    /// The next frame.
    pub position: usize,
    channels: usize,
}

pub(super) fn detect(file: &[u8]) -> bool {
    nanomp3::detect(file)
}

/// Of a frame of MPEG 2.5. At 8 kHz encoders write none, and the decoder would panic on one.
fn has_mixed_block(frame: &[u8]) -> bool {
    /// The bits of a channel's side information, and those before its kind of block.
    const CHANNEL: (usize, usize) = (63, 38);
    let bit = |at: usize| frame.get(at / 8).is_some_and(|byte| byte << (at % 8) & 0x80 != 0);
    let (header, channels) =
        (if bit(15) { 32 } else { 48 }, if bit(24) && bit(25) { 1 } else { 2 });
    (0..channels).any(|channel| {
        let at = header + 8 + channels + channel * CHANNEL.0 + CHANNEL.1;
        [0, 1, 2, 3].map(|it| bit(at + it)) == [true, true, false, true]
    })
}

impl<'a> Mp3<'a> {
    pub fn open(bytes: Cow<'a, [u8]>) -> Result<(Self, Header), Error> {
        if let Some(layer @ (1 | 2)) = nanomp3::frames(&bytes).next().map(|it| it.layer) {
            return Err(unsupported(format_args!("MPEG layer {layer} (MP{layer})")));
        }
        if nanomp3::frames(&bytes)
            .any(|frame| frame.sample_rate == 8000 && has_mixed_block(frame.data))
        {
            return Err(broken("it has mixed blocks at 8 kHz"));
        }
        let reader = nanomp3::Reader::new(Cursor::new(bytes)).map_err(broken)?;
        let channels = reader.channels().ok_or_else(|| broken("it has no frames"))?.num().into();
        let header = Header {
            rate: reader.sample_rate(),
            speakers: speakers::in_wave_order(channels, 0),
            length: reader.total_samples().map(|it| it.try_into().unwrap_or(usize::MAX)),
            repeated: Ok(None),
        };
        Ok((Self { reader, position: 0, channels }, header))
    }

    pub fn read(&mut self, samples: &mut Vec<f32>) -> Result<(), Error> {
        samples.extend(self.reader.read_frame().map_err(broken)?.unwrap_or_default());
        self.position += samples.len() / self.channels;
        Ok(())
    }

    pub fn seek(&mut self, position: usize) -> Result<(), Error> {
        self.position = position;
        self.reader.seek(position as u64).map_err(broken)
    }
}
