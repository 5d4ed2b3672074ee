//! JPEG files.

use super::{check_size, damaged, expand};
use jpeg_decoder::PixelFormat;
use miniflow_core::Error;
use miniflow_core::frame::Pixels;

pub(super) fn decode(file: &[u8]) -> Result<Pixels, Error> {
    let refused = |error| match error {
        jpeg_decoder::Error::Unsupported(feature) => Error::new(format_args!(
            "this kind of JPEG is not supported ({feature:?}); save it as PNG"
        )),
        other => damaged(other),
    };
    let mut decoder = jpeg_decoder::Decoder::new(file);
    decoder.read_info().map_err(refused)?;
    let info = decoder.info().ok_or_else(|| damaged("no header"))?;
    let (width, height) = (info.width.into(), info.height.into());
    check_size(width, height)?;
    let samples = decoder.decode().map_err(refused)?;
    let rgba = match info.pixel_format {
        PixelFormat::RGB24 => expand(&samples, |[r, g, b]| [r, g, b, u8::MAX]),
        PixelFormat::L8 => expand(&samples, |[gray]| [gray, gray, gray, u8::MAX]),
        PixelFormat::CMYK32 => expand(&samples, |[c, m, y, k]| {
            let light = |ink: u8| (u16::from(!ink) * u16::from(!k) / 255) as u8;
            [light(c), light(m), light(y), u8::MAX]
        }),
        PixelFormat::L16 => {
            return Err(Error::new("a JPEG of more than 8 bits is not supported; save it as PNG"));
        }
    };
    Ok(Pixels { width, height, rgba })
}
