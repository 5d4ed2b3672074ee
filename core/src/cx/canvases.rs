//! Pictures that a game draws or computes.

use crate::frame::{Canvas, Pixels, Target, find_canvas};
use crate::{Cx, Game};
use alloc::sync::Arc;

/// Canvases, which [`Config::canvases`](crate::Config::canvases) declares. What is put on one here
/// stays, from scene to scene, until it is cleared. It is not in the hash or in saves.
impl<G: Game> Cx<'_, G> {
    /// Draws on a canvas, in its own pixels. [`Brush::canvas`](crate::Brush::canvas) draws for one
    /// frame only.
    pub fn canvas(&mut self, name: &str) -> Canvas<'_> {
        if !self.is_canvas(name) {
            // Nothing shows it, so it must not grow.
            self.shared.visuals.canvas(name).content.clear();
        }
        let (content, kept) = (&self.shared.content, self.shared.visuals.canvas(name));
        let target = Target::Screen(&mut kept.content.drawings, None);
        Canvas::new(target, &mut kept.materials, content.catalogs(), &content.fonts, 0.0)
    }

    /// Makes a canvas transparent.
    pub fn clear_canvas(&mut self, name: &str) {
        if self.is_canvas(name) {
            let kept = self.shared.visuals.canvas(name);
            kept.content.clear();
            kept.materials.clear();
        }
    }

    /// Gives a canvas pixels that the game has computed. They lie beneath all that is drawn on it,
    /// from its top left corner.
    pub fn set_pixels(&mut self, name: &str, pixels: impl Into<Arc<Pixels>>) {
        if self.is_canvas(name) {
            self.shared.visuals.canvas(name).content.pixels = Some(pixels.into());
        }
    }

    fn is_canvas(&mut self, name: &str) -> bool {
        find_canvas(&self.shared.content.sprites, name).map_err(|error| self.warn(error)).is_ok()
    }
}
