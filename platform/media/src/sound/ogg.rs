//! Ogg Vorbis files.

use super::decode::{Bytes, broken};
use lewton::inside_ogg::OggStreamReader;
use lewton::samples::InterleavedSamples;
use miniflow_core::Error;

pub(super) type Reader<'a> = OggStreamReader<Bytes<'a>>;

/// The number of frames that an Ogg file's last page states. lewton cuts off the padding after
/// them only in files of several pages, and a short loop would have a gap.
pub(super) fn length(file: &[u8]) -> Option<usize> {
    let serial = file.strip_prefix(b"OggS")?.get(10..14)?;
    let last = file.windows(18).rfind(|page| page.starts_with(b"OggS\0"))?;
    let position = u64::from_le_bytes(*last[6..].first_chunk()?);
    position.try_into().ok().filter(|_| last[14..] == *serial)
}

pub(super) fn read(ogg: &mut Reader<'_>, channels: usize) -> Result<Vec<f32>, Error> {
    // A packet may decode to nothing, as the first always does.
    while let Some(packet) =
        ogg.read_dec_packet_generic::<InterleavedSamples<f32>>().map_err(broken)?
    {
        if packet.channel_count != channels {
            return Err(broken("its number of channels changes"));
        }
        if !packet.samples.is_empty() {
            return Ok(packet.samples);
        }
    }
    Ok(Vec::new())
}
