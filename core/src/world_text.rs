//! Text in the world.

use crate::frame::{Depth, Frame};
use crate::text::{Font, Fonts, TextStyle};
use crate::{Bounds, Cx, Data, Entity, Error, Game, Me, Vec2, World};
use alloc::string::String;
use core::fmt::{Display, Write};

/// The text that an entity shows.
#[derive(Clone, Default, Data)]
pub(crate) struct WorldText {
    text: String,
    style: TextStyle,
    /// From the position to the anchor, before scale and rotation: a map aligns text in a box.
    pub(crate) offset: Vec2,
}

impl WorldText {
    /// Draws it moving from one position to another, if it reaches into what is `seen`.
    pub(crate) fn draw(
        &self,
        me: Me,
        path: (Vec2, Vec2),
        seen: Bounds,
        fonts: &Fonts,
        frame: &mut Frame,
    ) {
        let (area, scale, rotation) =
            (fonts.area(&self.text, &self.style).moved(self.offset), me.scale(), me.rotation());
        let far = area.min.abs().max(area.max.abs()) * scale.abs();
        if !seen.grow(far.x + far.y).contains(path.0) {
            return;
        }
        let milliseconds = (frame.time * 1000.0) as u64;
        let mut canvas = frame.world_at(Depth::new(me.z(), me.position().y + area.max.y * scale.y));
        let across = Vec2::from_angle(rotation);
        fonts.glyphs(&self.text, &self.style, milliseconds, |glyph| {
            let local = (glyph.from + self.offset) * scale;
            let offset = across * local.x + Vec2::new(-across.y, across.x) * local.y;
            let mut glyph =
                glyph.scaled(scale).with_rotation(rotation).with_tint(glyph.tint * me.tint());
            (glyph.from, glyph.to) = (path.0 + offset, path.1 + offset);
            canvas.draw(glyph.on_grid());
        });
    }
}

/// Text.
impl<'a, G: Game> Cx<'a, G> {
    /// Spawns an entity without a class that shows a text.
    pub fn spawn_text(&mut self, text: impl Display, position: Vec2, style: TextStyle) -> Me<'a> {
        let me = self.spawn_with((), position);
        self.set_text(me, text, style);
        me
    }

    /// Has an entity show a text, beside its picture if it has one. The entity's position, Z,
    /// tint, scale and rotation apply. Changing the text reuses its memory.
    pub fn set_text(&mut self, entity: impl Into<Entity>, text: impl Display, style: TextStyle) {
        let entity = entity.into();
        if self.exists(entity) && self.storage.texts.get(entity).is_none() {
            self.storage.texts.insert(entity, WorldText::default());
        }
        if let Some(shown) = self.storage.texts.get_mut(entity) {
            shown.text.clear();
            _ = write!(shown.text, "{text}");
            shown.style = style;
        }
    }

    /// The text that an entity shows.
    pub fn text_of(&self, entity: impl Into<Entity>) -> Option<&str> {
        self.storage.texts.get(entity.into()).map(|shown| &*shown.text)
    }

    /// Looks a font of `assets/fonts/` up. One that is missing is the default font and one warning.
    pub fn font(&mut self, name: &str) -> Font {
        self.content().fonts.get(name).unwrap_or_else(|| {
            let known = self.content().fonts.faces().iter().map(|face| &face.name);
            self.warn(Error::unknown("font", name, known));
            Font::DEFAULT
        })
    }
}

impl<G: Game> World<G> {
    /// The text that an entity shows.
    pub fn text_of(&self, entity: impl Into<Entity>) -> Option<&str> {
        self.scene_data().texts.get(entity.into()).map(|shown| &*shown.text)
    }
}
