//! The camera, as the shaders get it with each draw.

use crate::pictures::vector;
use miniflow_base::{Bounds, Vec2};
use miniflow_frame::frame::{Frame, Letterbox, LevelStyle, View};

/// From the world or the virtual screen to the target's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Uniforms {
    camera_from: Vec2,
    camera_to: Vec2,
    /// The pixel that the camera looks at.
    center: Vec2,
    /// The pixel of the world's zero. It is whole, so that all that rests scrolls as one.
    scroll: Vec2,
    /// A tile layer's offset, in pixels.
    layer_offset: Vec2,
    /// Two over the letterbox's size.
    to_clip: Vec2,
    /// Pixels to one unit of the world or the screen.
    pub scale: f32,
    /// How much of the tick has passed.
    share: f32,
    page_size: f32,
    /// 1 if tile objects are to break ties between pixels exactly as Tiled does.
    exported: u32,
}

impl Uniforms {
    /// The uniforms for points of the virtual screen.
    pub fn screen(letterbox: Letterbox, share: f32, page_size: u32) -> Self {
        Self {
            to_clip: Vec2::splat(2.0) / vector(letterbox.size),
            scale: letterbox.scale,
            share: if share > 0.0 { share.min(1.0) } else { 0.0 },
            page_size: page_size as f32,
            ..Self::default()
        }
    }

    /// From the screen's uniforms, those of the world, scrolled at `parallax` times the camera's speed.
    pub fn world(self, frame: &Frame, parallax: Vec2) -> Self {
        let origin = frame.level.as_ref().map_or(Vec2::ZERO, |level| level.parallax_origin);
        let scrolled = |camera: Vec2| match camera.is_finite() {
            true if parallax == Vec2::ONE => camera,
            true => origin + (camera - origin) * parallax,
            false => Vec2::ZERO,
        };
        let zoom = if frame.view.zoom.is_normal() { frame.view.zoom.abs() } else { 1.0 };
        let view = View { from: scrolled(frame.view.from), to: scrolled(frame.view.to), zoom };
        let (center, scale) = (frame.screen.size() * (0.5 * self.scale), self.scale * zoom);
        let corner = view.center(self.share) * scale - center + Vec2::HALF;
        let scroll = -Vec2::new(corner.x.floor(), corner.y.floor());
        let exported = (frame.level_style == LevelStyle::Export).into();
        Self { camera_from: view.from, camera_to: view.to, center, scroll, scale, exported, ..self }
    }

    pub fn is_exported(&self) -> bool {
        self.exported != 0
    }

    pub fn with_layer_offset(self, offset: Vec2) -> Self {
        Self { layer_offset: offset * self.scale, ..self }
    }

    /// What it shows, with a pixel to spare for rounding.
    pub fn visible(&self) -> Bounds {
        let corner = -self.scroll - self.layer_offset;
        let far = corner + Vec2::splat(2.0) / self.to_clip;
        Bounds::new((corner - Vec2::ONE) / self.scale, (far + Vec2::ONE) / self.scale)
    }
}
