//! The ways to name a sprite.

use crate::Error;
use crate::sprite::{Sprite, Sprites};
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
