//! Many sprites with few looks: bullets, coins, a swarm.
//!
//! Each look's corners are worked out once, here. A sprite is then half an instance, and its shader
//! has only to move it.

use crate::pictures::{Entry, PictureTable};
use miniflow_base::{Color, Vec2};
use miniflow_frame::frame::{Blend, Instance};
use std::f32::consts::TAU;

/// As many as the shader's `looks` has, which fit the 16 KiB that every device offers.
pub(crate) const MAX_CROWD_LOOKS: usize = 200;
/// Fewer sprites than this do not pay for a shader of their own.
const MIN_CROWD_SPRITES: usize = 256;

/// One sprite of a crowd, as `CrowdSprite` in the shader reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct CrowdSprite {
    pub ends: [Vec2; 2],
    pub look: u32,
}

/// A look, as `CrowdLook` in the shader reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct CrowdLook {
    /// For each corner, how far it is from the position, and where it is on its page.
    corners: [[Vec2; 2]; 4],
    tint: Color,
    /// The page, and over it the bits `ADDS` and `WHOLE`.
    page_and_flags: u32,
    padding: [u32; 2],
}

const ADDS: u32 = 1 << 30;
/// Its corners are rounded to whole pixels.
const WHOLE: u32 = 1 << 31;
const QUARTER_TURN: u16 = 1 << 14;

pub(crate) fn is_crowd(sprites: usize, looks: usize) -> bool {
    sprites >= MIN_CROWD_SPRITES && looks <= MAX_CROWD_LOOKS
}

impl CrowdLook {
    /// Does for a plain sprite what the shader's `sprite_corner` and `plain` do.
    pub fn new(look: Instance, pictures: &PictureTable, page_side: u32) -> Self {
        /// The shader's.
        const INSET: f32 = 1.0 / 512.0;
        let Entry {
            origin, x_axis, y_axis, full_size, source: [x, y, width, height], page, ..
        } = pictures.entries[look.source() as usize + 1];
        let corner = |unit: Vec2| {
            let point = origin + x_axis * unit.x + y_axis * unit.y;
            let ([flip_x, flip_y], mirrored) = (look.flips(), full_size - point);
            let local = Vec2::new(
                if flip_x { mirrored.x } else { point.x },
                if flip_y { mirrored.y } else { point.y },
            );
            let offset = (local - look.origin() * full_size) * look.scale;
            let texel = Vec2::new(width, height) * unit + Vec2::splat(INSET) - unit * (2.0 * INSET);
            [rotate(offset, look.rotation_steps()), (Vec2::new(x, y) + texel) / page_side as f32]
        };
        let is_whole = look.scale == Vec2::ONE
            && look.rotation_steps().is_multiple_of(QUARTER_TURN)
            && x_axis.x * x_axis.y == 0.0;
        let flags = u32::from(look.blend() == Blend::Add) * ADDS + u32::from(is_whole) * WHOLE;
        Self {
            corners: [Vec2::ZERO, Vec2::RIGHT, Vec2::DOWN, Vec2::ONE].map(corner),
            tint: look.tint,
            page_and_flags: page | flags,
            padding: [0; 2],
        }
    }
}

/// Quarter turns are exact.
fn rotate(offset: Vec2, steps: u16) -> Vec2 {
    let quarter = |it: Vec2| Vec2::new(-it.y, it.x);
    let (sin, cos) = (f32::from(steps % QUARTER_TURN) * (TAU / 65_536.0)).sin_cos();
    (0..steps / QUARTER_TURN).fold(offset * cos + quarter(offset) * sin, |it, _| quarter(it))
}
