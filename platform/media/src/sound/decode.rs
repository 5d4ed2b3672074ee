//! A sound file of any format as stereo frames.

use super::format::{Format, Header, broken};
use super::speakers;
use miniflow_core::Error;
use std::borrow::Cow;
use std::ops::Range;

/// Left and right, from -1 to 1.
pub(super) type Stereo = [f32; 2];

/// Frames a second. Above this a header is damaged, and resampling would never catch up.
const RATES: std::ops::RangeInclusive<u32> = 1..=768_000;

/// Frames, about six minutes. An effect is held decoded, and a longer one should be music.
const LONGEST_CLIP: usize = 1 << 24;

/// Frames, about three hours. It bounds the time that a small file can take to check.
const LONGEST_SOUND: usize = 1 << 29;

/// Frames. A stream decodes about this many to go back to its loop's start.
const SHORTEST_STREAMED_LOOP: usize = 4096;

/// The loop of a file that marks none.
const WHOLE: Range<usize> = 0..usize::MAX;

/// A whole sound in memory.
pub(super) struct Clip {
    pub rate: u32,
    pub frames: Vec<Stereo>,
    /// The frames that repeat when it loops.
    pub repeated: Range<usize>,
}

impl Clip {
    /// Stands in for a sound that is missing or broken: a short, harsh beep.
    pub fn placeholder() -> Self {
        let square = |frame: usize| [if frame % 16 < 8 { 0.25 } else { -0.25 }; 2];
        Self { rate: 16_000, frames: (0..2400).map(square).collect(), repeated: 0..2400 }
    }
}

/// Decodes a file a piece at a time.
pub(super) struct Decoder<'a> {
    pub rate: u32,
    /// Why the file's loop points are not used.
    pub loop_problem: Option<Error>,
    format: Format<'a>,
    /// How much of each channel goes to the left and to the right.
    gains: Vec<Stereo>,
    repeated: Range<usize>,
    /// The number of the next frame that the format gives.
    frame: usize,
    /// Frames before this are decoded only to get to it.
    first_heard: usize,
    /// The format's position and the frame of the piece that holds the loop's start.
    bookmark: (usize, usize),
    length: Option<usize>,
    samples: Vec<f32>,
}

fn check_length(frames: usize, most: usize, advice: &str) -> Result<(), Error> {
    if frames > most {
        return Err(Error::new(format_args!("the sound has more than {most} frames{advice}")));
    }
    Ok(())
}

impl<'a> Decoder<'a> {
    /// The bytes decide the format, whatever the file is called.
    pub fn new(bytes: Cow<'a, [u8]>) -> Result<Self, Error> {
        let (format, Header { rate, speakers, length, repeated }) = Format::open(bytes)?;
        if !RATES.contains(&rate) {
            return Err(broken(format_args!("it has {rate} samples a second")));
        }
        check_length(length.unwrap_or(0), LONGEST_SOUND, "; shorten it")?;
        let repeated = repeated.and_then(|points| match points {
            Some(Range { start, end }) if start >= end.min(length.unwrap_or(end)) => Err(
                Error::new(format_args!("its loop starts at frame {start}, after it has ended")),
            ),
            points => Ok(points.unwrap_or(WHOLE)),
        });
        let explain = |why: &Error| Error::new(format_args!("{why}, so the whole sound loops"));
        Ok(Self {
            rate,
            loop_problem: repeated.as_ref().err().map(explain),
            bookmark: (format.position(), 0),
            format,
            gains: speakers::gains(&speakers),
            repeated: repeated.unwrap_or(WHOLE),
            frame: 0,
            first_heard: 0,
            length,
            samples: Vec::new(),
        })
    }

    /// Appends some more frames, and says whether there were any left. While it is `looping`, the
    /// sound ends where its loop does.
    pub fn read(&mut self, frames: &mut impl Extend<Stereo>, looping: bool) -> Result<bool, Error> {
        let end = if looping { self.repeated.end } else { usize::MAX };
        if self.frame >= end {
            return Ok(false);
        }
        if self.frame <= self.repeated.start {
            self.bookmark = (self.format.position(), self.frame);
        }
        self.samples.clear();
        self.format.read(&mut self.samples)?;
        let clean = |sample: f32| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
        let stereo = |frame: &[f32]| match *frame {
            [mono] => [clean(mono); 2],
            [left, right] => [clean(left), clean(right)],
            _ => frame.iter().zip(&self.gains).fold([0.0; 2], |[left, right], (sample, gain)| {
                [left + clean(*sample) * gain[0], right + clean(*sample) * gain[1]]
            }),
        };
        let all = self.samples.chunks_exact(self.gains.len());
        let count = all.len().min(end - self.frame);
        frames
            .extend(all.take(count).skip(self.first_heard.saturating_sub(self.frame)).map(stereo));
        self.frame += count;
        check_length(self.frame, LONGEST_SOUND, "; shorten it")?;
        Ok(count > 0)
    }

    /// Goes back to the start of the loop, and says whether that has any frames.
    pub fn repeat(&mut self) -> Result<bool, Error> {
        let has_frames = self.frame > self.repeated.start;
        (self.frame, self.first_heard) = (self.bookmark.1, self.repeated.start);
        self.format.seek(self.bookmark.0).map(|()| has_frames)
    }

    /// Whether going back would cost a stream more than playing does.
    pub fn has_short_loop(&self) -> bool {
        let Range { start, end } = self.repeated;
        end.min(self.length.unwrap_or(end)) - start < SHORTEST_STREAMED_LOOP
    }

    pub fn into_clip(mut self) -> Result<Clip, Error> {
        let check = |frames| {
            check_length(frames, LONGEST_CLIP, ", too many for an effect; play it as music")
        };
        check(self.length.unwrap_or(0))?;
        let mut frames = Vec::new();
        while self.read(&mut frames, false)? {
            check(frames.len())?;
        }
        frames.shrink_to_fit();
        let repeated = self.repeated.start..self.repeated.end.min(frames.len());
        let repeated = if repeated.is_empty() { 0..frames.len() } else { repeated };
        Ok(Clip { rate: self.rate, frames, repeated })
    }
}

/// Decodes all of a sound file and keeps nothing. It fails for whatever a player would warn of.
pub fn verify(file: &[u8]) -> Result<(), Error> {
    let (mut decoder, mut frames) = (Decoder::new(file.into())?, Vec::new());
    while decoder.read(&mut frames, false)? {
        frames.clear();
    }
    decoder.loop_problem.map_or(Ok(()), Err)
}
