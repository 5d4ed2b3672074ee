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

impl<'a> Mp3<'a> {
    pub fn open(bytes: Cow<'a, [u8]>) -> Result<(Self, Header), Error> {
        if let Some(layer @ (1 | 2)) = nanomp3::frames(&bytes).next().map(|it| it.layer) {
            return Err(unsupported(format_args!("MPEG layer {layer} (MP{layer})")));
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
