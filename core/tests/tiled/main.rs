//! Reading Tiled's files.

mod geometry;
mod habits;
mod model;
mod mutation;
mod refusals;
mod soundness;

use base64::{Engine, prelude::BASE64_STANDARD};
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use std::{fs, path::Path, sync::LazyLock};

/// The maps that are there both as `.tmx` and as `.tmj`.
const TWINS: [&str; 7] =
    ["room", "isometric", "staggered", "hexagonal", "infinite", "old", "project/maps/cave"];

/// The path and bytes of every fixture, sorted.
static FIXTURES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tiled/fixtures");
    let mut files = Vec::new();
    for folder in ["", "project/", "project/maps/"] {
        for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                let path = format!("{folder}{}", entry.file_name().display());
                files.push((path, fs::read(entry.path()).unwrap()));
            }
        }
    }
    files.sort();
    files
});

fn fixtures() -> MemoryFiles {
    FIXTURES.iter().fold(MemoryFiles::new(), |files, (path, bytes)| files.with(path, bytes.clone()))
}

fn bytes(path: &str) -> &'static [u8] {
    &FIXTURES.iter().find(|(name, _)| name == path).unwrap().1
}

fn level(path: &str) -> Level {
    Level::read(&fixtures(), path).unwrap()
}

/// A fixture's text with `old`, which must be there, replaced.
fn edited(path: &str, old: &str, new: &str) -> String {
    let text = str::from_utf8(bytes(path)).unwrap();
    assert!(text.contains(old), "{path} has no {old}");
    text.replace(old, new)
}

/// Reads a map that lies among the fixtures, as `new.map`.
fn read(map: impl Into<Vec<u8>>) -> Result<Level, String> {
    Level::read(&fixtures().with("new.map", map), "new.map").map_err(|error| error.to_string())
}

/// An XML map of 3 × 2 cells with the tileset `sheet` and these layers.
fn xml_map(layers: &str) -> String {
    let grid = r#"width="3" height="2" tilewidth="8" tileheight="8""#;
    format!(r#"<map {grid}><tileset firstgid="1" source="sheet.tsx"/>{layers}</map>"#)
}

/// The same in JSON.
fn json_map(layers: &str) -> String {
    let grid = r#""width": 3, "height": 2, "tilewidth": 8, "tileheight": 8"#;
    format!(
        r#"{{{grid}, "tilesets": [{{"firstgid": 1, "source": "sheet.tsx"}}], "layers": [{layers}]}}"#
    )
}

fn zlib_base64(bytes: &[u8]) -> String {
    let mut out = vec![0; zlib_rs::compress_bound(bytes.len())];
    let (packed, _) = zlib_rs::compress_slice(&mut out, bytes, zlib_rs::DeflateConfig::new(1));
    BASE64_STANDARD.encode(packed)
}
