//! The camera, as the shaders get it with each draw.

use miniflow_base::{Bounds, Vec2};
use miniflow_frame::frame::{Filter, Frame, LevelStyle, View, Viewport};

/// Tile objects break ties between pixels exactly as Tiled does.
pub(crate) const EXPORTED: u32 = 1;
/// What is transparent is white.
pub(crate) const ON_WHITE: u32 = 2;
/// Materials smooth their pictures.
pub(crate) const SMOOTH: u32 = 4;
/// Curves are not antialiased.
pub(crate) const HARD_EDGES: u32 = 8;
/// A material samples the screen's slot.
pub(crate) const SCREEN: u32 = 16;

/// As in quad.wgsl.
const EDGE_BIAS: f32 = 1.0 / 256.0;

/// From the world or the virtual screen to pixels, and from those to clip space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Uniforms {
    camera_from: Vec2,
    camera_to: Vec2,
    /// The pixel that the camera looks at.
    center: Vec2,
    /// The pixel of the world's zero. It is whole, so that all that rests scrolls as one.
    pub scroll: Vec2,
    /// A tile layer's offset, in pixels.
    layer_offset: Vec2,
    /// The pixels that are drawn to, from zero.
    pub area_size: Vec2,
    clip_scale: Vec2,
    clip_offset: Vec2,
    /// Pixels to one unit of the world or the screen.
    pub scale: f32,
    /// How much of the tick has passed.
    pub share: f32,
    /// The same from the moment at which rotations, scales and zooms are as given.
    phase: f32,
    page_size: f32,
    time: f32,
    scene_time: f32,
    pub flags: u32,
    padding: u32,
}

impl Uniforms {
    /// What all draws of a frame have in common.
    pub fn new(frame: &Frame, share: f32, page_size: u32) -> Self {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        let phase = share - frame.exact_share;
        Self {
            scale: 1.0,
            share,
            phase,
            page_size: page_size as f32,
            time: frame.time as f32 + phase * frame.tick_seconds,
            scene_time: frame.scene_seconds + share * frame.tick_seconds,
            flags: if frame.screen.filter == Filter::Smooth { SMOOTH } else { 0 },
            ..Self::default()
        }
    }

    /// Draws to an area of a target that is `target` pixels large.
    pub fn in_area(self, area: Bounds, target: Vec2) -> Self {
        let clip_scale = Vec2::splat(2.0) / target;
        let clip_offset = area.min * clip_scale - Vec2::ONE;
        Self { area_size: area.size(), clip_scale, clip_offset, ..self }
    }

    /// Stretches its area over all of a target, whatever the size of that.
    pub fn stretched(self) -> Self {
        self.in_area(Bounds::new(Vec2::ZERO, self.area_size), self.area_size)
    }

    /// Lets a quad from zero to `size` cover its area exactly, wherever the camera is.
    pub fn covered_by(self, size: Vec2) -> Self {
        let clip_scale = self.clip_scale * self.area_size / size;
        let clip_offset = self.clip_offset - clip_scale * EDGE_BIAS;
        Self { area_size: size, clip_scale, clip_offset, scale: 1.0, scroll: Vec2::ZERO, ..self }
    }

    pub fn mirrored(self) -> Self {
        let mirror = Vec2::new(1.0, -1.0);
        Self {
            clip_scale: self.clip_scale * mirror,
            clip_offset: self.clip_offset * mirror,
            ..self
        }
    }

    pub fn with_flags(self, flags: u32) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// A camera's zoom at this moment.
    pub fn zoom(&self, viewport: &Viewport) -> f32 {
        let zoom = if viewport.view.zoom.is_normal() { viewport.view.zoom.abs() } else { 1.0 };
        (zoom + viewport.zoom_step * self.phase).max(zoom * 0.5)
    }

    pub fn with_layer_offset(self, offset: Vec2) -> Self {
        Self { layer_offset: offset * self.scale, ..self }
    }

    /// What it shows, with a pixel to spare for rounding.
    pub fn visible(&self) -> Bounds {
        let corner = -self.scroll - self.layer_offset;
        let far = corner + self.area_size;
        Bounds::new((corner - Vec2::ONE) / self.scale, (far + Vec2::ONE) / self.scale)
    }
}

/// From the world to the pixels of a camera's area.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    pub view: View,
    /// Pixels to one unit of the world.
    pub scale: f32,
    /// The pixel that the camera looks at.
    pub center: Vec2,
}

impl Projection {
    /// The uniforms of what scrolls at `parallax` times the camera's speed.
    pub fn uniforms(self, area: Uniforms, frame: &Frame, parallax: Vec2) -> Uniforms {
        let Self { view, scale, center } = self;
        let origin = frame.level.as_ref().map_or(Vec2::ZERO, |level| level.parallax_origin);
        let scrolled = |camera: Vec2| match camera.is_finite() {
            true if parallax == Vec2::ONE => camera,
            true => origin + (camera - origin) * parallax,
            false => Vec2::ZERO,
        };
        let mut view = View { from: scrolled(view.from), to: scrolled(view.to), ..view };
        let scroll = -(view.center(area.share) * scale - center + Vec2::HALF).floor();
        if area.has(HARD_EDGES) {
            // What moves is then rounded to the same grid as what rests.
            view = View::still((center - scroll) / scale);
        }
        let flags = area.flags | if frame.level_style == LevelStyle::Export { EXPORTED } else { 0 };
        Uniforms {
            camera_from: view.from,
            camera_to: view.to,
            center,
            scroll,
            scale,
            flags,
            ..area
        }
    }
}
