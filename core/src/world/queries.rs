//! What invariants, the monkey and the inspector ask about a world.

use super::World;
use crate::physics::Space;
use crate::schema::Hook;
use crate::{Entity, Game, Me, Seen, Value, Vec2};
use alloc::{string::String, vec::Vec};

/// Pixels. A body that rests against a wall may reach this far into it by rounding.
const WALL_TOLERANCE: f32 = 0.25;

impl<G: Game> World<G> {
    /// The oldest entity of this name, as [`Cx::find`](crate::Cx::find).
    pub fn find(&self, name: &str) -> Option<Seen<'_>> {
        let living = self.scene_data().names.having(name).filter_map(|entity| self.body(entity));
        living.max_by_key(|me| self.sim.shared.slots.age(me.entity()))
    }

    /// Whether an entity's body reaches into a wall or beyond the edge.
    pub fn is_in_wall(&self, entity: impl Into<Entity>) -> bool {
        let Some(Seen(me)) = self.body(entity) else { return false };
        let (space, body, position) = (self.space(), me.body(), me.position());
        let steps = [0.0, -WALL_TOLERANCE, WALL_TOLERANCE];
        let fits = |x, y| space.fits(body, position + Vec2::new(x, y));
        !steps.iter().any(|x| steps.iter().any(|y| fits(*x, *y)))
    }

    /// The topmost entity at a point of the virtual screen, by its picture or its body.
    #[doc(hidden)]
    pub fn entity_at(&self, point: Vec2) -> Option<Entity> {
        let (point, now) = (self.sim.scene.point_under(point), self.time().milliseconds());
        let hit = |me: Me| {
            let depth = super::lister::depth_at(me, point, &self.content().sprites, now)?;
            Some((depth, core::cmp::Reverse(self.sim.shared.slots.age(me.entity())), me.entity()))
        };
        let in_play = self.sim.scene.tables.iter().flat_map(|table| table.in_play());
        in_play.filter_map(hit).max().map(|(.., entity)| entity)
    }

    /// An entity's variables, as [`Cx::variables`](crate::Cx::variables).
    #[doc(hidden)]
    pub fn variables(&mut self, entity: Entity) -> Vec<(String, Value)> {
        let cx = self.sim.cx();
        cx.body(entity).map_or(Vec::new(), |me| cx.variables(me))
    }

    /// The entities in play that have a class, each with whether that has an `interact` hook.
    pub(crate) fn actors(&self) -> impl Iterator<Item = (Me<'_>, bool)> {
        let classes = self.sim.scene.tables.iter().zip(G::CLASSES).skip(1);
        classes.flat_map(|(table, class)| table.in_play().map(|me| (me, class.has(Hook::Interact))))
    }

    pub(crate) fn space(&self) -> Space<'_> {
        let (scene, slots) = (&self.sim.scene, &self.sim.shared.slots);
        Space::new(&scene.tables, slots, &scene.storage.physics, &scene.storage.walls)
    }
}
