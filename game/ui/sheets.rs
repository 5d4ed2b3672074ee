//! What the code expects of sprite sheets.

use crate::Rpg;
use alloc::format;
use miniflow_core::prelude::*;

/// Where things and enemies have their feet in their pictures.
pub const SPRITE_BASE: Vec2 = Vec2::new(0.5, 0.92);

/// Reports each of these tags that the sheet lacks.
pub fn check_tags(check: &mut Check<Rpg>, sheet: &str, tags: &[&str]) {
    tags.iter().for_each(|tag| check.sprite(&format!("{sheet}:{tag}")));
}
