//! Makes a sheet of a Tiled tileset.

use super::{Picture, Region, Sheet, Sprite, Sprites};
use crate::level::{Image, Tileset};
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use miniflow_base::Error;

impl Sprites {
    /// Adds a Tiled tileset, whose tiles index into `images`. Each tile goes by its id and by its
    /// property `name`, or else its class, and is animated if it is in Tiled.
    #[doc(hidden)]
    pub fn add_tileset(
        &mut self,
        name: &str,
        set: &Tileset,
        images: &[Image],
    ) -> Result<(), Error> {
        self.check_name(name)?;
        let mut pictures = BTreeMap::new();
        for tile in &set.tiles {
            let image = images.get(tile.image).map(|image| self.image_number(image.clone()));
            let [x, y, width, height] = tile.source;
            let add = |_| self.push_region(Region::untrimmed(image, [x, y], [width, height]));
            pictures.insert(tile.id, image.map(add).unwrap_or_default());
        }
        let picture = |id: u32| -> Picture { pictures.get(&id).copied().unwrap_or_default() };
        let mut sheet = Sheet::new(Sprite::PLACEHOLDER);
        for tile in &set.tiles {
            // Tiled stops for good at a frame with no duration.
            let stop = tile.animation.iter().position(|frame| frame.milliseconds == 0);
            let played = &tile.animation[..stop.map_or(tile.animation.len(), |last| last + 1)];
            let steps: Vec<_> =
                played.iter().map(|it| (picture(it.tile), it.milliseconds)).collect();
            let sprite = match steps[..] {
                [] => picture(tile.id).into(),
                _ => self.push_animation(&steps, stop.map(|_| 1)),
            };
            sheet.numbered.insert(tile.id, sprite);
            let label =
                tile.properties.get("name").and_then(|it| it.as_str()).unwrap_or(&tile.class);
            if !label.is_empty() {
                Arc::make_mut(&mut sheet.named).entry(label.into()).or_insert(sprite);
            }
        }
        sheet.whole = sheet.numbered.values().next().copied().unwrap_or_default();
        self.push_sheet(name, sheet);
        Ok(())
    }
}
