//! More than one camera.

use crate::frame::Camera;
use crate::{Bounds, Cx, Entity, Error, Game, Vec2};
use alloc::vec::Vec;

/// Virtual pixels between the parts of a split screen.
const GAP: f32 = 2.0;
const MAX_PARTS: usize = 4;

/// Further cameras. Each scene has its own.
impl<G: Game> Cx<'_, G> {
    /// Adds a camera that fills a box of the virtual screen, over those before it. It starts as a
    /// copy of [`camera`](Self::camera).
    pub fn add_camera(&mut self, area: Bounds) -> &mut Camera {
        let camera = self.storage.cameras.push_mut(self.camera.clone());
        camera.set_area(area);
        camera
    }

    /// The cameras that were added.
    pub fn more_cameras(&mut self) -> &mut Vec<Camera> {
        &mut self.storage.cameras
    }

    /// Shares a box of the virtual screen among up to four cameras, each of which follows an entity:
    /// two side by side, and more in quarters. [`camera`](Self::camera) is the first, and the others
    /// take its zoom and bounds. They replace any that were added. It may be called in every tick.
    pub fn split_screen(&mut self, area: Bounds, followed: &[Entity]) {
        if followed.len() > MAX_PARTS {
            self.warn(Error::new("split_screen: the screen has at most four parts"));
        }
        let count = followed.len().clamp(1, MAX_PARTS);
        let grid = Vec2::new(count.min(2) as f32, count.div_ceil(2) as f32);
        let size = ((area.size() - (grid - Vec2::ONE) * GAP) / grid).floor();
        let (zoom, bounds) = (self.camera.zoom, self.camera.bounds);
        self.storage.cameras.resize(count - 1, self.camera.clone());
        for (number, camera) in
            [&mut *self.camera].into_iter().chain(&mut self.storage.cameras).enumerate()
        {
            let cell = Vec2::new((number % 2) as f32, (number / 2) as f32);
            camera.set_area(Bounds::from_corner(area.min + (area.size() - size) * cell, size));
            camera.follow = followed.get(number).copied().unwrap_or_default();
            (camera.zoom, camera.bounds) = (zoom, bounds);
        }
    }
}
