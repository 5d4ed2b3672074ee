//! Sprite sheets and their animations.
