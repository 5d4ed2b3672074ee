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

/// Whether the decoder may take the start of these bytes for such a frame, as it does after damage
/// wherever another frame or the end of the sound follows.
fn is_8_khz_frame(bytes: &[u8]) -> bool {
    /// By their index. With the first, a frame is as long as its encoder likes.
    const KILOBITS: [usize; 16] = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0];
    const LONGEST_FRAME: usize = 2304;
    let has_header =
        |bytes: &[u8]| matches!(bytes, [0xff, 0xe2 | 0xe3, rate, ..] if rate & 0x0c == 8);
    let is_followed_at = |length: usize| {
        let is_end =
            |rest: &[u8]| rest.len() < 4 || rest.starts_with(b"TAG") || rest.starts_with(b"APETAG");
        bytes.get(length..).is_some_and(|rest| has_header(rest) || is_end(rest))
    };
    has_header(bytes)
        && match KILOBITS[usize::from(bytes[2] >> 4)] {
            0 => (4..=LONGEST_FRAME).any(is_followed_at),
            kilobits => is_followed_at(9 * kilobits + usize::from(bytes[2] >> 1 & 1)),
        }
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
        if (0..bytes.len()).any(|at| is_8_khz_frame(&bytes[at..]) && has_mixed_block(&bytes[at..]))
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
