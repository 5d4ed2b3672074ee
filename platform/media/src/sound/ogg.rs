//! Ogg Vorbis files.

use super::format::{Header, broken, tagged_loop, unsupported};
use super::{codebooks, speakers};
use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader};
use lewton::header::{read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use miniflow_core::Error;
use std::io::Cursor;

/// What else an Ogg file may hold, by how a stream's first packet begins.
const OTHER_CODECS: [(&[u8], &str); 4] = [
    (b"OpusHead", "Ogg Opus"),
    (b"\x7fFLAC", "Ogg FLAC"),
    (b"Speex", "Ogg Speex"),
    (b"\x80theora", "Ogg Theora video"),
];

/// Files that were joined end to end. Each has headers that are slow to read.
const MOST_STREAMS: usize = 64;

struct Packet {
    stream: usize,
    data: Vec<u8>,
}

struct Stream {
    ident: IdentHeader,
    setup: SetupHeader,
    /// The frames that its last page states. The last packet is padded beyond them.
    length: usize,
}

/// The packets are taken out of their pages first, so that a loop can go back to any of them.
pub(super) struct Ogg {
    streams: Vec<Stream>,
    packets: Vec<Packet>,
    /// Why the packets end early.
    damage: Option<Error>,
    /// The next packet.
    pub position: usize,
    /// For each packet up to the furthest position, the frames of its stream that come before it.
    frames_before: Vec<usize>,
    window: PreviousWindowRight,
}

impl Ogg {
    pub fn open(file: &[u8]) -> Result<(Self, Header), Error> {
        let mut reader = ogg::PacketReader::new(Cursor::new(file));
        let (mut streams, mut packets) = (Vec::<Stream>::new(), Vec::new());
        let (mut serial, mut headers, mut repeated) = (None, Vec::new(), Ok(None));
        let (mut has_ended, mut other_codec) = (true, None);
        let damage = loop {
            let packet = match reader.read_packet() {
                Ok(Some(packet)) => packet,
                // Taggers append all sorts of things to a complete file.
                Err(error) if !has_ended || streams.is_empty() => break Some(broken(error)),
                _ => break None,
            };
            if packet.first_in_stream() && packet.data.starts_with(b"\x01vorbis") {
                (serial, headers) = (Some(packet.stream_serial()), Vec::new());
            } else if serial != Some(packet.stream_serial()) {
                let codec = OTHER_CODECS.iter().find(|(start, _)| packet.data.starts_with(start));
                other_codec = other_codec.or(codec.map(|(_, name)| *name));
                continue;
            }
            has_ended = packet.last_in_stream();
            let count = streams.len();
            if let (3, Some(stream)) = (headers.len(), streams.last_mut()) {
                stream.length =
                    stream.length.max(packet.absgp_page().try_into().unwrap_or(usize::MAX));
                // An empty packet is valid, and stands for no sound.
                if !packet.data.is_empty() {
                    packets.push(Packet { stream: count - 1, data: packet.data });
                }
                continue;
            }
            headers.push(packet.data);
            let [ident, comment, setup] = &headers[..] else { continue };
            let stream = Stream::read(ident, setup)?;
            let layout = |it: &Stream| (it.ident.audio_channels, it.ident.audio_sample_rate);
            if count == 0 {
                repeated = tagged_loop(tags(comment), layout(&stream).1);
            } else if count == MOST_STREAMS || layout(&stream) != layout(&streams[0]) {
                break Some(Error::new("the file joins several sounds; export it again as one"));
            }
            streams.push(stream);
        };
        let Some(Stream { ident, .. }) = streams.first() else {
            let damage = damage.unwrap_or_else(|| broken("it has no Vorbis headers"));
            return Err(other_codec.map_or(damage, unsupported));
        };
        let speakers = speakers::in_vorbis_order(ident.audio_channels).ok_or_else(|| {
            Error::new(format_args!("the sound has {} channels; use 1 to 8", ident.audio_channels))
        })?;
        // A recording of a broadcast counts from long before its start, and no packet holds more
        // than half of the largest block.
        let stated = streams.iter().fold(0, |sum: usize, it| sum.saturating_add(it.length));
        let length = stated.min(packets.len().saturating_mul(1 << ident.blocksize_1) / 2);
        let header =
            Header { rate: ident.audio_sample_rate, speakers, length: Some(length), repeated };
        let window = PreviousWindowRight::new();
        Ok((Self { streams, packets, damage, position: 0, frames_before: vec![0], window }, header))
    }

    pub fn read(&mut self, samples: &mut Vec<f32>) -> Result<(), Error> {
        // A packet may decode to nothing, as the first always does.
        while samples.is_empty() {
            if self.position == self.packets.len() {
                return self.damage.clone().map_or(Ok(()), Err);
            }
            *samples = self.next_packet()?;
        }
        Ok(())
    }

    fn next_packet(&mut self) -> Result<Vec<f32>, Error> {
        let packet = &self.packets[self.position];
        let Stream { ident, setup, length } = &self.streams[packet.stream];
        let InterleavedSamples { mut samples, .. } =
            read_audio_packet_generic(ident, setup, &packet.data, &mut self.window)
                .map_err(broken)?;
        let (channels, before) =
            (usize::from(ident.audio_channels), self.frames_before[self.position]);
        let mut after = before + samples.len() / channels;
        samples.truncate(length.saturating_sub(before).saturating_mul(channels));
        self.position += 1;
        if self.packets.get(self.position).is_some_and(|next| next.stream != packet.stream) {
            (self.window, after) = (PreviousWindowRight::new(), 0);
        }
        if self.position == self.frames_before.len() {
            self.frames_before.push(after);
        }
        Ok(samples)
    }

    /// Each packet overlaps the one before it, so that one is decoded too.
    pub fn seek(&mut self, position: usize) -> Result<(), Error> {
        (self.position, self.window) = (position.saturating_sub(1), PreviousWindowRight::new());
        if position > 0 { self.next_packet().map(drop) } else { Ok(()) }
    }
}

impl Stream {
    fn read(ident: &[u8], setup: &[u8]) -> Result<Self, Error> {
        let ident = read_header_ident(ident).map_err(broken)?;
        if !codebooks::are_sound(setup) {
            return Err(broken("its codebooks are wrong or too large"));
        }
        let blocks = (ident.blocksize_0, ident.blocksize_1);
        let setup = read_header_setup(setup, ident.audio_channels, blocks).map_err(broken)?;
        Ok(Self { ident, setup, length: 0 })
    }
}

/// The names and values in a comment header. lewton takes memory for any count that it finds there.
fn tags(header: &[u8]) -> impl Iterator<Item = (&str, &str)> {
    fn text<'h>(rest: &mut &'h [u8]) -> Option<&'h [u8]> {
        let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
        rest.split_off(..length as usize)
    }
    let mut rest = header.get(b"\x03vorbis".len()..).unwrap_or_default();
    let (_vendor, _count) = (text(&mut rest), rest.split_off(..4));
    std::iter::from_fn(move || text(&mut rest))
        .filter_map(|it| str::from_utf8(it).ok()?.split_once('='))
}
