//! Choosing what an entity shows.

use crate::sprite::{Sprite, Sprites};
use crate::table::Shown;
use crate::{Cx, Error, Game, Look, Me};
use alloc::format;

/// A way to name a sprite: `"hero:walk"`, the pair `("hero", "walk")`, or a [`Sprite`] that was
/// looked up before.
pub trait SpriteName: Copy {
    #[doc(hidden)]
    fn get(self, sprites: &Sprites) -> Option<Sprite>;
    #[doc(hidden)]
    fn missing(self, sprites: &Sprites) -> Option<Error>;
}

impl<T: AsRef<str> + ?Sized> SpriteName for &T {
    fn get(self, sprites: &Sprites) -> Option<Sprite> {
        sprites.get(self.as_ref())
    }

    fn missing(self, sprites: &Sprites) -> Option<Error> {
        sprites.find(self.as_ref()).err()
    }
}

impl<T: AsRef<str> + ?Sized> SpriteName for (&T, &str) {
    fn get(self, sprites: &Sprites) -> Option<Sprite> {
        sprites.part(self.0.as_ref(), self.1)
    }

    fn missing(self, sprites: &Sprites) -> Option<Error> {
        format!("{}:{}", self.0.as_ref(), self.1).missing(sprites)
    }
}

impl SpriteName for Sprite {
    fn get(self, _: &Sprites) -> Option<Sprite> {
        Some(self)
    }

    fn missing(self, _: &Sprites) -> Option<Error> {
        None
    }
}

/// Sprites.
impl<G: Game> Cx<'_, G> {
    /// Looks a sprite up. One that is missing is a loud placeholder and one warning.
    pub fn sprite(&mut self, name: impl SpriteName) -> Sprite {
        self.shared.sprite(name)
    }

    /// Has an entity show a sprite or animation. If it shows that already, the animation goes on,
    /// so this can be called every tick.
    pub fn show(&mut self, me: Me, name: impl SpriteName) {
        let sprite = self.sprite(name);
        if !matches!(me.table.rest.look.shown.get(me.row), Shown::Sprite(now, _) if now == sprite) {
            self.show_anew(me, sprite);
        }
    }

    /// As [`show`](Self::show), but always from the first frame.
    pub fn show_anew(&mut self, me: Me, name: impl SpriteName) {
        let shown = Shown::sprite(self.sprite(name), self.time.milliseconds());
        me.table.rest.look.shown.set(me.row, shown);
    }

    /// Whether an entity's animation has played through once. A still picture always has.
    pub fn is_animation_finished(&self, me: Me) -> bool {
        let Shown::Sprite(sprite, since) = me.table.rest.look.shown.get(me.row) else {
            return true;
        };
        self.content()
            .sprites
            .has_finished(sprite, self.time.milliseconds().wrapping_sub(since).into())
    }

    /// Gives one entity another look than its class's.
    pub fn set_look(&mut self, me: Me, look: Look) {
        let shown = look.shown(|name| self.shared.sprite(name), self.time.milliseconds());
        me.table.rest.look.shown.set(me.row, shown);
        me.set_z(look.z);
        me.set_tint(look.tint);
        me.set_origin(look.origin);
        me.set_blend(look.blend);
    }
}
