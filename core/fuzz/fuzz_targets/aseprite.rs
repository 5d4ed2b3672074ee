//! Any bytes, as an Aseprite file, are refused or give frames that lie within their pixels.
#![no_main]

use miniflow_core::sprite::Sprites;
use miniflow_media::image;

/// Larger sheets are allowed, but would take all of the fuzzer's time.
const MOST_PIXELS: u64 = 1 << 18;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(data) = image::read_aseprite(bytes, "a.aseprite") else { return };
    let mut sprites = Sprites::default();
    sprites.add_sheet("a", &data).unwrap();
    for name in sprites.names() {
        sprites.slices(sprites.picture(sprites.find(&name).unwrap(), 250)).count();
    }
    let [width, height] = data.images[0].size;
    if u64::from(width) * u64::from(height) <= MOST_PIXELS
        && let Ok(pixels) = image::decode(bytes)
    {
        assert_eq!([pixels.width, pixels.height], [width, height]);
        assert_eq!(pixels.rgba.len() as u32, 4 * width * height);
        for region in data.frames.iter().map(|frame| frame.region) {
            assert!(region.corner[0] + region.size[0] <= width);
            assert!(region.corner[1] + region.size[1] <= height);
        }
    }
});
