//! A game's icon as a Windows resource.

use miniflow_core::Error;
use miniflow_core::content::{Files, MemoryFiles};

const ICON: u16 = 3;
const ICON_GROUP: u16 = 14;

/// A `.res` file, which Microsoft's linker takes as it is and `windres` converts for GNU's.
pub(crate) fn resource_file(png: &[u8]) -> Result<Vec<u8>, Error> {
    let size = MemoryFiles::new().with("icon", png).image_size("icon");
    let Some([width @ 1..=256, height @ 1..=256]) = size.filter(|_| png.starts_with(b"\x89PNG"))
    else {
        return Err(
            Error::new("an icon is a PNG image of at most 256 × 256").in_file("assets/icon.png")
        );
    };
    // Its one entry has one plane of 32 bits, and is icon 1. A side of 256 is written as 0.
    let (sides, length) = (u16::from_le_bytes([width as u8, height as u8]), png.len() as u32);
    let group = words(&[0, 1, 1, sides, 0, 1, 32, length as u16, (length >> 16) as u16, 1]);
    Ok([resource(0, 0, &[]), resource(ICON, 1, png), resource(ICON_GROUP, 1, &group)].concat())
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The sizes of its data and its header, its type and name as numbers, and 16 bytes that may be zero.
fn resource(kind: u16, name: u16, data: &[u8]) -> Vec<u8> {
    let (size, names) =
        ((data.len() as u32).to_le_bytes(), words(&[32, 0, 0xffff, kind, 0xffff, name]));
    let mut bytes = [&size[..], &names, &[0; 16], data].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}
