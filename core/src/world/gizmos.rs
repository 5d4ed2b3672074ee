//! What `--debug` draws of the world's unseen parts.

use super::World;
use super::draw::Paths;
use crate::frame::{Frame, Paint};
use crate::physics::Space;
use crate::{Bounds, Color, Game, Vec2};

/// In front of all else in the world, and so not darkened by the ambient colour.
pub(super) const GIZMO_Z: i16 = i16::MIN;
/// In pixels of the screen, whatever the zoom.
const LINE_WIDTH: f32 = 0.5;
/// A velocity's line ends where the entity would be in this many seconds.
const VELOCITY_SECONDS: f32 = 0.25;

const WALL: Color = Color::hex(0xff5050);
const TRIGGER: Color = Color::hex(0xffe040);
const COLLIDER: Color = Color::hex(0x50ff70);
const VELOCITY: Color = Color::hex(0x50e0ff);
const CAMERA_BOUNDS: Color = Color::hex(0xff70ff);

impl<G: Game> World<G> {
    pub(super) fn draw_gizmos(&self, paths: &Paths, seen: Bounds, frame: &mut Frame) {
        let (scene, width) = (&self.sim.scene, LINE_WIDTH / frame.view.zoom);
        let (physics, walls) = (&scene.storage.physics, &scene.storage.walls);
        let mut canvas = frame.world(GIZMO_Z);
        walls.outlines(seen, |side| canvas.line(side.start, side.end, width, WALL));
        if let Some(bounds) = scene.camera.bounds {
            canvas.rect(bounds, Paint::outline(CAMERA_BOUNDS, width));
        }
        if let Some(level) = self.level() {
            for (layer, object) in level.objects().filter(|(_, it)| it.class == "Trigger") {
                let corners = object.outline(level.object_transform(object).moved(layer.offset));
                for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    canvas.line(*from, *to, width, TRIGGER);
                }
            }
        }
        let space = Space::new(&scene.tables, &self.sim.shared.slots, physics, walls);
        for me in space.bodies_in(seen).filter(|me| me.is_in_play()) {
            let ((from, to), size) = (paths.ends(me), me.bounds().size());
            let mut canvas = frame.world(GIZMO_Z).shifted(from).moving(to - from);
            if me.body().is_circle() {
                canvas.circle(Vec2::ZERO, size.x * 0.5, Paint::outline(COLLIDER, width));
            } else {
                canvas.rect(Bounds::from_center(Vec2::ZERO, size), Paint::outline(COLLIDER, width));
            }
        }
        let all = scene.tables.iter().flat_map(|table| table.in_play());
        for me in all.filter(|me| me.velocity() != Vec2::ZERO && seen.contains(me.position())) {
            let ((from, to), ahead) = (paths.ends(me), me.velocity() * VELOCITY_SECONDS);
            frame.world(GIZMO_Z).moving(to - from).line(from, from + ahead, width, VELOCITY);
        }
    }
}
