//! WAV and Ogg Vorbis files as stereo frames.

#[cfg(feature = "ogg")]
use super::ogg;
use miniflow_core::Error;
use std::borrow::Cow;
use std::io::{Cursor, Seek};

/// Left and right, from -1 to 1.
pub(super) type Stereo = [f32; 2];

/// Frames a second. Outside this a header is damaged, and resampling would never catch up.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;

/// Frames of a WAV file decoded at a time.
const WAV_CHUNK: usize = 4096;

/// Frames, about six minutes. An effect is held decoded, and a longer one should be music.
const LONGEST_CLIP: usize = 1 << 24;

/// A whole sound in memory.
pub(super) struct Clip {
    pub rate: u32,
    pub frames: Vec<Stereo>,
}

impl Clip {
    /// Stands in for a sound that is missing or broken: a short, harsh beep.
    pub fn placeholder() -> Self {
        let square = |frame: usize| [if frame % 16 < 8 { 0.25 } else { -0.25 }; 2];
        Self { rate: 16_000, frames: (0..2400).map(square).collect() }
    }
}

pub(super) type Bytes<'a> = Cursor<Cow<'a, [u8]>>;

/// Decodes a file a piece at a time.
pub(super) struct Decoder<'a> {
    pub rate: u32,
    channels: usize,
    frames_left: usize,
    format: Format<'a>,
}

enum Format<'a> {
    Wav(hound::WavReader<Bytes<'a>>),
    #[cfg(feature = "ogg")]
    Ogg(Box<ogg::Reader<'a>>),
}

pub(super) fn broken(error: impl std::fmt::Display) -> Error {
    Error::new(format_args!(
        "the sound cannot be decoded ({error}); save it as PCM WAV or Ogg Vorbis"
    ))
}

impl<'a> Decoder<'a> {
    /// The bytes decide the format, whatever the file is called.
    pub fn new(bytes: Cow<'a, [u8]>) -> Result<Self, Error> {
        let (rate, channels, frames_left, format) = match bytes.starts_with(b"OggS") {
            #[cfg(feature = "ogg")]
            true => {
                let length = ogg::length(&bytes).unwrap_or(usize::MAX);
                let ogg = Box::new(ogg::Reader::new(Cursor::new(bytes)).map_err(broken)?);
                let header = &ogg.ident_hdr;
                (header.audio_sample_rate, header.audio_channels.into(), length, Format::Ogg(ogg))
            }
            #[cfg(not(feature = "ogg"))]
            true => return Err(crate::needs_feature("Ogg", "ogg", "WAV")),
            false => {
                let wav = hound::WavReader::new(Cursor::new(bytes)).map_err(broken)?;
                (wav.spec().sample_rate, wav.spec().channels.into(), usize::MAX, Format::Wav(wav))
            }
        };
        if !matches!(channels, 1 | 2) {
            return Err(Error::new(format_args!("the sound has {channels} channels; use 1 or 2")));
        }
        if !RATES.contains(&rate) {
            return Err(broken(format_args!("it has {rate} samples a second")));
        }
        Ok(Self { rate, channels, frames_left, format })
    }

    /// Appends some more frames, and says whether the file had any left.
    pub fn read(&mut self, frames: &mut impl Extend<Stereo>) -> Result<bool, Error> {
        let samples = match &mut self.format {
            Format::Wav(wav) => read_wav(wav, WAV_CHUNK * self.channels).map_err(broken)?,
            #[cfg(feature = "ogg")]
            Format::Ogg(ogg) => ogg::read(ogg, self.channels)?,
        };
        let clean = |sample: f32| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
        let stereo = |frame: &[f32]| [clean(frame[0]), clean(frame[frame.len() - 1])];
        let count = (samples.len() / self.channels).min(self.frames_left);
        self.frames_left -= count;
        frames.extend(samples.chunks_exact(self.channels).take(count).map(stereo));
        Ok(count > 0)
    }

    /// The same file from its start.
    pub fn rewind(self) -> Result<Self, Error> {
        let mut bytes = match self.format {
            Format::Wav(wav) => wav.into_inner(),
            #[cfg(feature = "ogg")]
            Format::Ogg(ogg) => ogg.into_inner().into_inner(),
        };
        bytes.rewind().map_err(broken)?;
        Self::new(bytes.into_inner())
    }

    pub fn into_clip(mut self) -> Result<Clip, Error> {
        let mut frames = Vec::new();
        while self.read(&mut frames)? {
            if frames.len() > LONGEST_CLIP {
                return Err(Error::new("the sound is too long for an effect; play it as music"));
            }
        }
        frames.shrink_to_fit();
        Ok(Clip { rate: self.rate, frames })
    }
}

fn read_wav(wav: &mut hound::WavReader<Bytes<'_>>, count: usize) -> hound::Result<Vec<f32>> {
    let full_scale = 2_f32.powi(i32::from(wav.spec().bits_per_sample) - 1);
    match wav.spec().sample_format {
        hound::SampleFormat::Float => wav.samples::<f32>().take(count).collect(),
        hound::SampleFormat::Int => {
            wav.samples::<i32>().take(count).map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    }
}

#[test]
#[cfg(not(feature = "ogg"))]
fn an_ogg_file_names_the_feature_that_it_needs() {
    let error = Decoder::new(b"OggS".into()).err().unwrap();
    assert!(error.message().contains("the `ogg` feature"), "{error}");
}
