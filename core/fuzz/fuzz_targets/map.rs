//! Any bytes, as any of Tiled's files, give a level that is safe to use or an error.
#![no_main]

use miniflow_core::content::MemoryFiles;
use miniflow_core::level::{Level, MapWorld};

#[path = "../../tests/tiled/soundness.rs"]
mod soundness;

const SHEET: &str = r#"{"image": "a.png", "imagewidth": 32, "imageheight": 32,
    "tilewidth": 8, "tileheight": 8}"#;
const MAP: &str = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "source": "sheet.tsx"}],
    "layers": [{"type": "tilelayer", "data": [1, 0]}, {"type": "objectgroup",
        "objects": [{"template": "chest.tx", "type": "Chest"}, {"gid": 1}]}]}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = MemoryFiles::new()
        .with("map.tmx", MAP)
        .with("sheet.tsx", SHEET)
        .with("chest.tx", r#"{"object": {}}"#);
    for role in ["map.tmx", "sheet.tsx", "chest.tx", "game.tiled-project", "a.png"] {
        if let Ok(level) = Level::read(&files.clone().with(role, bytes), "map.tmx") {
            soundness::check(&level);
        }
    }
    Level::is_rule_map(&files.clone().with("map.tmx", bytes), "map.tmx");
    let _ = MapWorld::read(&files.with("all.world", bytes), "all.world");
});
