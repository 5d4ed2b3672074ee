//! Any JSON, as an exported sheet, is refused or gives sprites that can be played.
#![no_main]

use miniflow_core::{json, sprite::Sprites};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(sheet) = json::read(bytes) else { return };
    let mut sprites = Sprites::default();
    let _ = sprites.add_aseprite("a", "a.png", &sheet);
    let _ = sprites.add_grid("b", "b.png", [64, 48], &sheet);
    for name in sprites.names() {
        let picture = sprites.picture(sprites.find(&name).unwrap(), 250);
        assert!(sprites.slices(picture).all(|(name, _)| sprites.slice(picture, name).is_some()));
    }
});
