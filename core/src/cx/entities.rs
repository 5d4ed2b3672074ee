//! Spawning entities and finding them.

use crate::physics::nearest_in;
use crate::schema::{Hook, Schema};
use crate::table::{self, Place, Table};
use crate::{Bundle, Class, Cx, Entity, Game, Me, Vec2};

/// Entities.
impl<'a, G: Game> Cx<'a, G> {
    /// Spawns an entity of a class. It can be set up and found at once. Its `create` hook runs, and
    /// it comes into play, when the running loop ends.
    ///
    /// # Panics
    /// If the class has 4,194,304 entities already.
    #[inline]
    pub fn spawn<C: Class<Game = G>>(&mut self, class: C, position: Vec2) -> Me<'a> {
        let me = self.tables[C::TABLE].spawn(&mut self.shared.slots, position);
        C::of_mut(&mut self.storage.classes).data.push(class);
        C::components().attach_to(me, self);
        me
    }

    /// An entity's engine columns, unless it is gone.
    #[inline]
    pub fn body(&self, entity: impl Into<Entity>) -> Option<Me<'a>> {
        table::find(self.tables, &self.shared.slots, entity.into())
    }

    /// Finds entities of one class, more quickly than [`body`](Self::body) does. Take it once,
    /// before a loop over many handles.
    #[inline]
    pub fn bodies<C: Class<Game = G>>(&self) -> table::Bodies<'_> {
        table::Bodies::new(&self.tables[C::TABLE], &self.shared.slots)
    }

    /// Whether a handle still finds its entity. Those of a covered scene are not found.
    #[inline]
    pub fn exists(&self, entity: impl Into<Entity>) -> bool {
        self.shared.slots.place(entity.into()).is_some_and(|place| place != Place::COVERED)
    }

    /// Destroys an entity, if it is still there. See [`Me::destroy`].
    #[inline]
    pub fn destroy(&self, entity: impl Into<Entity>) {
        if let Some(me) = self.body(entity) {
            me.destroy();
        }
    }

    #[inline]
    fn row_of<C: Class<Game = G>>(&self, entity: Entity) -> Option<usize> {
        self.shared.slots.place(entity).filter(|it| it.table() == C::TABLE).map(Place::row)
    }

    #[inline]
    fn data<C: Class<Game = G>>(&self, row: usize) -> Option<&C> {
        let lent = || self.lent.iter().find_map(|lent| C::lent(lent)?.get(row));
        C::of(&self.storage.classes).get(row).or_else(lent)
    }

    /// Whether an entity is of a class.
    #[inline]
    pub fn is<C: Class<Game = G>>(&self, entity: impl Into<Entity>) -> bool {
        self.row_of::<C>(entity.into()).is_some()
    }

    /// An entity's own data, if it is of this class. Data that the running hook has as a
    /// parameter, such as its `self`, is not found here.
    #[inline]
    pub fn get<C: Class<Game = G>>(&self, entity: impl Into<Entity>) -> Option<&C> {
        self.data(self.row_of::<C>(entity.into())?)
    }

    /// As [`get`](Self::get), to change.
    #[inline]
    pub fn get_mut<C: Class<Game = G>>(&mut self, entity: impl Into<Entity>) -> Option<&mut C> {
        let row = self.row_of::<C>(entity.into())?;
        let lent = &mut self.lent;
        C::of_mut(&mut self.storage.classes)
            .get_mut(row)
            .or_else(|| lent.iter_mut().find_map(|lent| C::lent_mut(lent)?.get_mut(row)))
    }

    /// Every entity of a class that is in play. It does not hold on to `cx`, so the loop over it
    /// may spawn and change things.
    #[inline]
    pub fn all<C: Class<Game = G>>(&self) -> impl ExactSizeIterator<Item = Me<'a>> + use<'a, C, G> {
        self.tables[C::TABLE].in_play()
    }

    /// The entity of a class that is closest to a point. [`query`](Self::query) has more filters.
    #[inline]
    pub fn nearest<C: Class<Game = G>>(&self, point: Vec2) -> Option<Me<'a>> {
        nearest_in(&self.tables[C::TABLE], point, f32::INFINITY, |_| true).map(|(me, _)| me)
    }

    /// The name of an entity's class. It is empty for an entity without one.
    pub fn class_name(&self, me: Me) -> &'static str {
        G::CLASSES[me.table.index()].name
    }

    /// Of the entities whose class has an `interact` hook, the one whose collider is closest to
    /// a point, if that is within `reach`.
    pub fn interactive_near(&self, point: Vec2, reach: f32) -> Option<Me<'a>> {
        let gap = |me: &Me| (point.clamp(me.bounds().min, me.bounds().max) - point).length();
        nearest(with_hook::<G>(self.tables, Hook::Interact).filter(|me| gap(me) <= reach), gap)
    }

    /// Has `by` use `target`, whose `interact` hook runs when this tick's events do.
    pub fn interact(&mut self, target: impl Into<Entity>, by: impl Into<Entity>) {
        self.shared.pending.interactions.push_back((target.into(), by.into()));
    }
}

/// Every entity in play whose class has this hook.
pub(crate) fn with_hook<G: Schema>(tables: &[Table], hook: Hook) -> impl Iterator<Item = Me<'_>> {
    let having = tables.iter().zip(G::CLASSES).filter(move |(_, class)| class.has(hook));
    having.flat_map(|(table, _)| table.in_play())
}

fn nearest<'a>(all: impl Iterator<Item = Me<'a>>, distance: impl Fn(&Me) -> f32) -> Option<Me<'a>> {
    let measured = all.filter(|me| !me.is_destroyed()).map(|me| (distance(&me), me));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, me)| me)
}
