//! Aseprite's own files. Their frames become a grid of pictures, as in an exported sheet.
//!
//! The crates that read this format panic on some files, inflate without a limit, and leave out
//! tilemaps, flipped tiles or the order of cels, so it is read here.

mod blend;
mod parse;
mod render;
#[cfg(test)]
mod tests;

use miniflow_core::Error;
use miniflow_core::frame::Pixels;
use miniflow_core::level::Image;
use miniflow_core::sprite::{Region, SheetData, SheetFrame};
use parse::Document;

/// The frames, tags and slices of the file at `path`. No pixel is decoded.
pub(crate) fn read_sheet(file: &[u8], path: &str) -> Result<SheetData, Error> {
    let document = Document::parse(file)?;
    let mut data = SheetData::default();
    data.images.push(Image::from_file(path, document.sheet_size()));
    for (number, frame) in (0..).zip(&document.frames) {
        let region = Region::untrimmed(Some(0), document.corner(number), document.size);
        let milliseconds = frame.milliseconds;
        data.frames.push(SheetFrame { name: String::new(), number, region, milliseconds });
    }
    for (name, frames, playback) in document.tags {
        // Aseprite keeps a tag that reaches past the last frame.
        let places: Vec<_> = frames.take_while(|place| *place < data.frames.len()).collect();
        if !places.is_empty() {
            let tag = data.tag(&name, places, playback);
            data.tags.push(tag.map_err(|error| error.at(format_args!("tag {name:?}")))?);
        }
    }
    data.slices = document.slices;
    Ok(data)
}

/// All frames, each with its visible layers flattened, where [`read_sheet`] says that they are.
pub(crate) fn decode(file: &[u8]) -> Result<Pixels, Error> {
    render::sheet(&Document::parse(file)?)
}
