//! Tells the maps that hold Tiled's automapping rules from levels.

use super::{Node, document};
use crate::files::Files;
use crate::level::{Level, limits};

impl Level {
    /// Whether a map holds automapping rules: it has layers named like `input_ground` and like
    /// `output_walls`. Such a map often cannot be read, since it uses a tileset built into Tiled.
    #[doc(hidden)]
    pub fn is_rule_map(files: &impl Files, path: &str) -> bool {
        let Ok(bytes) = files.read(path) else { return false };
        let mut found = [false; 2];
        // Most maps are not parsed for this.
        let text = miniflow_base::json::decode(&bytes).unwrap_or_default();
        if text.contains("utput") || text.contains("UTPUT") {
            _ = document::with_root(path, &bytes, "map", |map| {
                find_layers(map, 0, &mut found);
                Ok(())
            });
        }
        found == [true; 2]
    }
}

fn find_layers(group: Node<'_>, depth: usize, found: &mut [bool; 2]) {
    let layers = group.children("layers", &["layer", "objectgroup", "group"]);
    for layer in layers.into_iter().flatten().filter(|_| depth <= limits::NESTING) {
        let name = layer.text("name").unwrap_or_default().to_ascii_lowercase();
        for (found, kind) in found.iter_mut().zip(["input", "output"]) {
            *found |= name.starts_with(kind) && name.contains('_');
        }
        find_layers(layer, depth + 1, found);
    }
}
