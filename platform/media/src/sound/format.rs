//! Tells the formats of sound files apart, and gives their decoders one interface.

use super::speakers::Speaker;
use super::wav::Wav;
use miniflow_core::Error;
use std::borrow::Cow;
use std::ops::Range;

/// Formats that are not played: where in a file the bytes that tell them are, those, and the name.
const OTHER_FORMATS: [(usize, &[u8], &str); 22] = [
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF-C"),
    (4, b"ftyp", "MP4 (AAC or ALAC)"),
    (0, b"\xff\xf1", "AAC"),
    (0, b"\xff\xf9", "AAC"),
    (0, b"\x0b\x77", "AC-3"),
    (0, b"\x30\x26\xb2\x75", "WMA"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"caff", "Core Audio (CAF)"),
    (0, b".snd", "Sun AU"),
    (0, b"riff", "Wave64"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (0, b"#!AMR", "AMR"),
    (0, b"qoaf", "QOA"),
    (0, b"Creative Voice", "Creative Voice (VOC)"),
    (0, b"MThd", "MIDI"),
    (8, b"RMID", "MIDI"),
    (0, b"Extended Module", "an XM module"),
    (0, b"IMPM", "an IT module"),
    (44, b"SCRM", "an S3M module"),
    (1080, b"M.K.", "a MOD module"),
];

/// What a file says before its samples.
pub(super) struct Header {
    pub rate: u32,
    /// One for each channel, and at least one.
    pub speakers: Vec<Speaker>,
    /// In frames.
    pub length: Option<usize>,
    /// The frames that it marks as its loop, or why its marks make no sense.
    pub repeated: Result<Option<Range<usize>>, Error>,
}

pub(super) enum Format<'a> {
    Wav(Wav<'a>),
    #[cfg(feature = "ogg")]
    Ogg(super::ogg::Ogg),
    #[cfg(feature = "flac")]
    Flac(super::flac::Flac<'a>),
    #[cfg(feature = "mp3")]
    Mp3(Box<super::mp3::Mp3<'a>>),
}

/// Evaluates an expression for whichever decoder a format holds.
macro_rules! with_decoder {
    ($format:expr, $decoder:ident => $body:expr) => {
        match $format {
            Format::Wav($decoder) => $body,
            #[cfg(feature = "ogg")]
            Format::Ogg($decoder) => $body,
            #[cfg(feature = "flac")]
            Format::Flac($decoder) => $body,
            #[cfg(feature = "mp3")]
            Format::Mp3($decoder) => $body,
        }
    };
}

impl<'a> Format<'a> {
    pub fn open(bytes: Cow<'a, [u8]>) -> Result<(Self, Header), Error> {
        crate::refuse_lfs_pointer(&bytes)?;
        let start = id3_length(&bytes).min(bytes.len());
        let file = &bytes[start..];
        let is_at = |at: usize, mark: &[u8]| file.get(at..).is_some_and(|it| it.starts_with(mark));
        match file.first_chunk() {
            Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64") if is_at(8, b"WAVE") => {
                return Wav::open(bytes, start).map(|(it, header)| (Self::Wav(it), header));
            }
            #[cfg(feature = "ogg")]
            Some(b"OggS") => {
                return super::ogg::Ogg::open(file).map(|(it, header)| (Self::Ogg(it), header));
            }
            #[cfg(not(feature = "ogg"))]
            Some(b"OggS") => return Err(crate::needs_feature("Ogg", "ogg", "WAV")),
            #[cfg(feature = "flac")]
            Some(b"fLaC") => {
                let flac = super::flac::Flac::open(bytes, start);
                return flac.map(|(it, header)| (Self::Flac(it), header));
            }
            #[cfg(not(feature = "flac"))]
            Some(b"fLaC") => return Err(crate::needs_feature("FLAC", "flac", "WAV")),
            _ => {}
        }
        if let Some((.., name)) = OTHER_FORMATS.iter().find(|(at, mark, _)| is_at(*at, mark)) {
            return Err(unsupported(name));
        }
        #[cfg(feature = "mp3")]
        if super::mp3::detect(file) {
            return super::mp3::Mp3::open(bytes).map(|(it, header)| (Self::Mp3(it.into()), header));
        }
        #[cfg(not(feature = "mp3"))]
        if start > 0 || matches!(file, [0xff, 0xe0..=0xff, ..]) {
            return Err(crate::needs_feature("MP3", "mp3", "WAV"));
        }
        Err(Error::new(match file {
            [] => "the file is empty; export the sound again",
            _ if str::from_utf8(file).is_ok() => {
                "this is text, not a sound; export the sound again"
            }
            _ => "this is no sound of a known format; export the sound again",
        }))
    }

    /// Fills `samples`, which is empty, with the next piece: some whole frames, or none at the end.
    pub fn read(&mut self, samples: &mut Vec<f32>) -> Result<(), Error> {
        with_decoder!(self, decoder => decoder.read(samples))
    }

    /// Where the next piece is, in a unit of the format's own.
    pub fn position(&self) -> usize {
        with_decoder!(self, decoder => decoder.position)
    }

    /// Goes back to an earlier position.
    pub fn seek(&mut self, position: usize) -> Result<(), Error> {
        with_decoder!(self, decoder => decoder.seek(position))
    }
}

/// Taggers put an ID3 tag in front of files of any format.
fn id3_length(file: &[u8]) -> usize {
    let Some(&[b'I', b'D', b'3', _, _, flags, ref size @ ..]) = file.first_chunk::<10>() else {
        return 0;
    };
    let footer = if flags & 0x10 == 0 { 0 } else { 10 };
    10 + size.iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f)) + footer
}

pub(super) fn broken(why: impl std::fmt::Display) -> Error {
    Error::new(format_args!("the sound is damaged or cut short ({why}); export it again"))
}

pub(super) fn unsupported(what: impl std::fmt::Display) -> Error {
    // The advice must not seem to name what the file is already.
    let what = what.to_string();
    let instead = if what.contains("Ogg") || what.contains("FLAC") {
        "16 bit WAV"
    } else {
        "Ogg Vorbis or FLAC"
    };
    Error::new(format_args!("this is {what}, which cannot be played; save it as {instead}"))
}

/// The loop in a file's Vorbis comments: `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`.
#[cfg(any(feature = "ogg", feature = "flac"))]
pub(super) fn tagged_loop<'t>(
    tags: impl Iterator<Item = (&'t str, &'t str)>,
    rate: u32,
) -> Result<Option<Range<usize>>, Error> {
    let (mut start, mut length, mut end) = (None, None, None);
    for (name, value) in tags {
        let point = match name.replace(['_', '-'], "").to_ascii_uppercase().trim() {
            "LOOPSTART" => &mut start,
            "LOOPLENGTH" => &mut length,
            "LOOPEND" => &mut end,
            _ => continue,
        };
        let seconds = || {
            let add = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
            value.trim().split(':').try_fold(0.0, add).filter(|it| *it >= 0.0)
        };
        let timed = || Some((seconds()? * f64::from(rate)).round() as usize);
        *point = Some(value.trim().parse().ok().or_else(timed).ok_or_else(|| {
            Error::new(format_args!("its tag {name} is {value:?}, not a frame's number or a time"))
        })?);
    }
    // Editors write 0 for a loop that runs to the end.
    let [length, end] = [length, end].map(|it| it.filter(|frames| *frames > 0));
    let end = length.map(|it| it.saturating_add(start.unwrap_or(0))).or(end);
    Ok(start.or(end).map(|_| start.unwrap_or(0)..end.unwrap_or(usize::MAX)))
}

#[test]
#[cfg(not(feature = "ogg"))]
fn an_ogg_file_names_the_feature_that_it_needs() {
    let error = Format::open(b"OggS".into()).err().unwrap();
    assert!(error.message().contains("the `ogg` feature"), "{error}");
}
