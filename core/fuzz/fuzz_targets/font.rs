//! Any bytes, as the description of a pixel font or as a text, can be laid out and drawn.
#![no_main]

use miniflow_core::Color;
use miniflow_core::content::MemoryFiles;
use miniflow_core::frame::Pixels;
use miniflow_core::text::TextStyle;
use miniflow_media::{fonts, image};
use std::sync::Arc;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut page = Vec::new();
    let check = |x, y| if (x + y) % 3 == 0 { Color::WHITE } else { Color::CLEAR };
    image::encode_png(&Pixels::from_fn(16, 8, check), &mut page).unwrap();
    let paths = ["assets/fonts/default.fnt", "assets/fonts/default.json"].map(String::from);
    let files = MemoryFiles::new().with("assets/fonts/default.png", page);
    let files = files.with(&paths[0], bytes).with(&paths[1], bytes);
    let fonts = Arc::new(fonts::read(&files, &paths).unwrap().0);
    let (text, style) = (String::from_utf8_lossy(bytes), TextStyle::new(8.0).wrap(40.0));
    let mut rasterize = fonts::rasterizer(fonts.clone());
    fonts.glyphs(&text, &style.reveal(bytes.len() / 2), 0, |glyph| {
        if let Some((font, character)) = glyph.character().filter(|_| glyph.is_pixel_glyph()) {
            rasterize(font, character, 0.0);
        }
    });
    let (page, rest) = fonts.page(&text, &style, 2);
    fonts.measure(&fonts.resume(&text, text.len() - rest.len()).to_string(), &style);
    fonts.fitting(page, &style, 20.0);
});
