use super::Me;
use miniflow_base::{Bounds, Color, Entity, Vec2};

/// An entity's engine columns, for reading only: a [`Me`] without its setters.
#[derive(Clone, Copy, Debug)]
pub struct Seen<'a>(#[doc(hidden)] pub Me<'a>);

macro_rules! getters {
    ($($name:ident -> $type:ty,)*) => {
        impl Seen<'_> {$(
            #[doc = concat!("See [`Me::", stringify!($name), "`].")]
            #[inline]
            pub fn $name(self) -> $type {
                self.0.$name()
            }
        )*}
    };
}

getters! {
    entity -> Entity,
    position -> Vec2,
    velocity -> Vec2,
    acceleration -> Vec2,
    rotation -> f32,
    scale -> Vec2,
    flip -> (bool, bool),
    bounds -> Bounds,
    is_on_ground -> bool,
    z -> i16,
    tint -> Color,
    is_visible -> bool,
    is_enabled -> bool,
}

impl From<Seen<'_>> for Entity {
    #[inline]
    fn from(seen: Seen<'_>) -> Self {
        seen.entity()
    }
}
