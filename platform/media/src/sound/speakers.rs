//! Mixes surround sound down to stereo.

use super::decode::Stereo;
use std::f32::consts::FRAC_1_SQRT_2;

/// Where a channel is meant to be heard.
#[derive(Clone, Copy)]
pub(super) enum Speaker {
    FrontLeft,
    FrontRight,
    Left,
    Right,
    Center,
    Subwoofer,
}

use Speaker::{Center, FrontLeft, FrontRight, Left, Right, Subwoofer};

/// The speakers of a WAV or FLAC file. Each bit of `mask` stands for one, and 0 is the usual set.
pub(super) fn in_wave_order(channels: usize, mask: u32) -> Vec<Speaker> {
    const BITS: [Speaker; 18] = [
        FrontLeft, FrontRight, Center, Subwoofer, Left, Right, Left, Right, Center, Left, Right,
        Center, Left, Center, Right, Left, Center, Right,
    ];
    const USUAL: [u32; 9] = [0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];
    let mask = if mask == 0 { USUAL[channels.min(8)] } else { mask };
    let named = (0..BITS.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| BITS[bit]);
    named.chain(std::iter::repeat(Center)).take(channels).collect()
}

/// The speakers of a Vorbis file, if the format defines them for so many channels.
#[cfg(feature = "ogg")]
pub(super) fn in_vorbis_order(channels: u8) -> Option<Vec<Speaker>> {
    Some(match channels {
        1 | 2 | 4 => in_wave_order(channels.into(), 0),
        3 => vec![FrontLeft, Center, FrontRight],
        5 => vec![FrontLeft, Center, FrontRight, Left, Right],
        6 => vec![FrontLeft, Center, FrontRight, Left, Right, Subwoofer],
        7 => vec![FrontLeft, Center, FrontRight, Left, Right, Center, Subwoofer],
        8 => vec![FrontLeft, Center, FrontRight, Left, Right, Left, Right, Subwoofer],
        _ => return None,
    })
}

/// How much of each channel goes to either side. Together they are no louder than one alone.
pub(super) fn gains(speakers: &[Speaker]) -> Vec<Stereo> {
    let gain = |speaker: &Speaker| match speaker {
        FrontLeft => [1.0, 0.0],
        FrontRight => [0.0, 1.0],
        Left => [FRAC_1_SQRT_2, 0.0],
        Right => [0.0, FRAC_1_SQRT_2],
        Center => [FRAC_1_SQRT_2; 2],
        Subwoofer => [0.0; 2],
    };
    let [left, right] = [0, 1].map(|side| speakers.iter().map(|it| gain(it)[side]).sum::<f32>());
    speakers.iter().map(|it| gain(it).map(|gain| gain / left.max(right).max(1.0))).collect()
}
