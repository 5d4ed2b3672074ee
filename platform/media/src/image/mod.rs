//! Image files, in and out.

#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(test)]
mod tests;

use miniflow_core::content::Files;
use miniflow_core::frame::Pixels;
use miniflow_core::sprite::SheetData;
use miniflow_core::{
    Error,
    level::{Image, limits::IMAGE_SIDE},
};
use std::{borrow::Cow, fmt::Display, io::Cursor, io::Write};

/// The most pixels in an image: 512 MiB of them, half of what the atlas holds on the least GPU.
const MOST_PIXELS: u64 = 1 << 27;

/// Formats that Tiled opens and we do not, by how their files begin.
const OTHER_FORMATS: [(&[u8], &str); 10] = [
    (b"BM", "BMP"),
    (b"GIF8", "GIF"),
    (b"RIFF", "WebP"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"<", "SVG"),
    (b"8BPS", "a Photoshop document"),
    (b"gimp xcf", "a GIMP document"),
    (b"qoif", "QOI"),
    (b"DDS ", "DDS"),
];

/// The pixels of an image that a level or a sprite names, with its colour key applied.
pub fn load(files: &impl Files, image: &Image) -> Result<Pixels, Error> {
    let (path, turned) = image.source();
    let file = image.embedded.as_deref().map_or_else(|| files.read(path), |it| Ok(Cow::from(it)));
    let blame = |error: Error| match &image.named_in.0 {
        Some(user) => error.with_message(format_args!("{} (named in {user})", error.message())),
        None => error,
    };
    let pixels = file.and_then(|file| match turned {
        Some(part) => turn_back(&decode(&file)?, part),
        None => decode(&file),
    });
    let mut pixels = pixels.map_err(|error| blame(error).in_file(path))?;
    if let Some([r, g, b]) = image.color_key {
        let keyed =
            pixels.rgba.as_chunks_mut().0.iter_mut().filter(|pixel| **pixel == [r, g, b, u8::MAX]);
        keyed.for_each(|pixel| *pixel = [0; 4]);
    }
    Ok(pixels)
}

/// The part with this corner and size, a quarter turn counterclockwise.
fn turn_back(pixels: &Pixels, [x, y, width, height]: [u32; 4]) -> Result<Pixels, Error> {
    if x.saturating_add(width) > pixels.width || y.saturating_add(height) > pixels.height {
        return Err(Error::new("its sheet has rotated frames beyond its edge; export both again"));
    }
    let source = pixels.rgba.as_chunks::<4>().0;
    let column = |x: u32| (y..y + height).map(move |y| source[(y * pixels.width + x) as usize]);
    let turned: Vec<_> = (x..x + width).rev().flat_map(column).collect();
    Ok(Pixels { width: height, height: width, rgba: turned.into_flattened() })
}

/// Whether these are the bytes of one of Aseprite's own files.
pub(crate) fn is_aseprite(file: &[u8]) -> bool {
    file.get(4..6) == Some(b"\xe0\xa5")
}

/// The frames, tags and slices of the Aseprite file at `path`. No pixel is decoded.
pub fn read_aseprite(file: &[u8], path: &str) -> Result<SheetData, Error> {
    #[cfg(feature = "aseprite")]
    return crate::aseprite::read_sheet(file, path);
    #[cfg(not(feature = "aseprite"))]
    {
        _ = (file, path);
        Err(needs_aseprite())
    }
}

#[cfg(not(feature = "aseprite"))]
fn needs_aseprite() -> Error {
    crate::needs_feature("an Aseprite file", "aseprite", "a sheet with JSON data")
}

/// The pixels of a PNG, JPEG or Aseprite file, whatever its name. Colour profiles are ignored, as in Tiled.
pub fn decode(file: &[u8]) -> Result<Pixels, Error> {
    if file.starts_with(b"\x89PNG") {
        return decode_png(file);
    }
    if file.starts_with(b"\xff\xd8") {
        #[cfg(feature = "jpeg")]
        return jpeg::decode(file);
        #[cfg(not(feature = "jpeg"))]
        return Err(crate::needs_feature("JPEG", "jpeg", "PNG"));
    }
    crate::refuse_lfs_pointer(file)?;
    if is_aseprite(file) {
        #[cfg(feature = "aseprite")]
        return crate::aseprite::decode(file);
        #[cfg(not(feature = "aseprite"))]
        return Err(needs_aseprite());
    }
    Err(Error::new(match OTHER_FORMATS.iter().find(|(start, _)| file.starts_with(start)) {
        Some((_, name)) => {
            format!("this is {name}, not a PNG or JPEG image; save it as one of those")
        }
        None => "this is no image of a known format; export it again".into(),
    }))
}

/// Refuses an image by its header, before any memory is taken for it.
pub(crate) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if width.max(height) > IMAGE_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Error::new(format_args!(
            "the image is {width} x {height} pixels; the most is {IMAGE_SIDE} a side and {MOST_PIXELS} in all"
        )));
    }
    Ok(())
}

pub(crate) fn damaged(why: impl Display) -> Error {
    Error::new(format_args!("the image is damaged or cut short ({why})"))
}

fn decode_png(file: &[u8]) -> Result<Pixels, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(
        png::Transformations::ALPHA | png::Transformations::normalize_to_color8(),
    );
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let rgba = match frame.color_type {
        png::ColorType::Rgba => samples,
        png::ColorType::GrayscaleAlpha => expand(&samples, |[gray, a]| [gray, gray, gray, a]),
        png::ColorType::Rgb => expand(&samples, |[r, g, b]| [r, g, b, u8::MAX]),
        _ => expand(&samples, |[gray]| [gray, gray, gray, u8::MAX]),
    };
    Ok(Pixels { width: frame.width, height: frame.height, rgba })
}

fn expand<const N: usize>(samples: &[u8], to_rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
    samples.as_chunks().0.iter().map(|pixel| to_rgba(*pixel)).collect::<Vec<_>>().into_flattened()
}

/// Writes an 8-bit RGBA PNG.
pub fn encode_png(pixels: &Pixels, file: &mut dyn Write) -> Result<(), Error> {
    let mut encoder = png::Encoder::new(file, pixels.width, pixels.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(&pixels.rgba).and_then(|()| writer.finish()).map_err(Error::new)
}
