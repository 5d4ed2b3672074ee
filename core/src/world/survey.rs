//! What invariants, the monkey and the inspector ask about a world.

use super::World;
use crate::physics::Space;
use crate::{Entity, Game, Seen};

/// Pixels. A body that rests against a wall may reach this far into it by rounding.
const WALL_TOLERANCE: f32 = 0.25;

impl<G: Game> World<G> {
    /// The oldest entity of this name, as [`Cx::find`](crate::Cx::find).
    pub fn find(&self, name: &str) -> Option<Seen<'_>> {
        let named = self.plain().names.iter().filter(|(_, its)| *its == name);
        let living = named.filter_map(|(entity, _)| self.body(entity));
        living.max_by_key(|me| self.stage.shared.slots.age(me.entity()))
    }

    /// Whether an entity's body reaches into a wall or beyond the edge.
    pub fn is_in_wall(&self, entity: impl Into<Entity>) -> bool {
        let Some(Seen(me)) = self.body(entity) else { return false };
        let (space, body, position) = (self.space(), me.body(), me.position());
        let steps = [0.0, -WALL_TOLERANCE, WALL_TOLERANCE];
        let fits = |x, y| space.fits(body, position + crate::Vec2::new(x, y));
        !steps.iter().any(|x| steps.iter().any(|y| fits(*x, *y)))
    }

    pub(crate) fn space(&self) -> Space<'_> {
        let (scene, slots) = (&self.stage.scene, &self.stage.shared.slots);
        Space::new(&scene.tables, slots, &scene.contents.physics, &scene.contents.walls)
    }
}
