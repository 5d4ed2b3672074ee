//! Parents and children.

use crate::component::Store;
use crate::table::{self, Slots, Table, status};
use crate::{Cx, Data, Entity, Error, Game, Me, Vec2};
use alloc::vec::Vec;

#[derive(Clone, Copy, Default, Data)]
struct Link {
    parent: Entity,
    /// From the parent to the child. Keeping it, where adding up the parent's moves would round
    /// each time, holds a child exactly in its place.
    offset: Vec2,
    /// Where the child was last put. If it is elsewhere, it has moved by itself.
    placed: Vec2,
}

#[derive(Clone, Default, Data)]
pub(crate) struct Hierarchy {
    links: Store<Link>,
    /// Each child with its number of ancestors, parents first. Empty when it is out of date.
    order: Vec<(u32, Entity)>,
}

impl Hierarchy {
    fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let parent = |entity: &Entity| Some(self.links.get(*entity)?.parent);
        core::iter::successors(parent(&entity), parent)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.links.owners().is_empty()
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        if self.links.remove(entity).is_some() {
            self.order.clear();
        }
    }

    /// Every child and its parent, with parents before their children.
    pub(crate) fn pairs<'a>(
        &'a self,
        tables: &'a [Table],
        slots: &'a Slots,
    ) -> impl Iterator<Item = (Me<'a>, Me<'a>)> {
        let find = |entity| table::find(tables, slots, entity);
        self.order
            .iter()
            .filter_map(move |(_, it)| find(*it).zip(find(self.links.get(*it)?.parent)))
    }

    /// Brings children to their parents' places, and hands down being destroyed or disabled.
    pub(crate) fn follow(&mut self, tables: &[Table], slots: &Slots) {
        if self.order.is_empty() {
            let mut order = core::mem::take(&mut self.order);
            order.extend(
                self.links.owners().iter().map(|it| (self.ancestors(*it).count() as u32, *it)),
            );
            order.sort_unstable();
            self.order = order;
        }
        for (_, child) in &self.order {
            let find = |entity| table::find(tables, slots, entity);
            let Some(link) = self.links.get_mut(*child) else { continue };
            let Some((child, parent)) = find(*child).zip(find(link.parent)) else { continue };
            link.offset += child.position() - link.placed;
            child.set_position(parent.position() + link.offset);
            link.placed = child.position();
            child.set_status(status::PARENT_DISABLED, !parent.is_enabled());
            if parent.is_destroyed() {
                child.destroy();
            }
            if parent.table.rest.look.previous.get(parent.row).is_none() {
                child.teleport(child.position());
            }
        }
    }
}

/// Parents and children. A child keeps its distance from its parent and can also move by itself;
/// it catches up whenever a loop ends. It is destroyed and disabled with its parent. Rotation and
/// scale are each entity's own.
impl<'a, G: Game> Cx<'a, G> {
    /// Makes `child` a child of `parent`, where it is now. It is an error if either is gone, or if
    /// the child would become its own ancestor.
    pub fn set_parent(
        &mut self,
        child: impl Into<Entity>,
        parent: impl Into<Entity>,
    ) -> Result<(), Error> {
        let find = |entity| {
            self.body(entity).ok_or_else(|| Error::new(format_args!("{entity:?} is gone")))
        };
        let (me, it) = (find(child.into())?, find(parent.into())?);
        let (child, parent, hierarchy) = (me.entity(), it.entity(), &mut self.storage.hierarchy);
        if child == parent || hierarchy.ancestors(parent).any(|ancestor| ancestor == child) {
            return Err(Error::new(format_args!("{child:?} would be its own ancestor")));
        }
        let offset = me.position() - it.position();
        hierarchy.links.insert(child, Link { parent, offset, placed: me.position() });
        hierarchy.order.clear();
        Ok(())
    }

    /// Frees an entity from its parent.
    pub fn remove_parent(&mut self, child: impl Into<Entity>) {
        if let Some(child) = self.body(child) {
            self.storage.hierarchy.forget(child.entity());
            child.set_status(status::PARENT_DISABLED, false);
        }
    }

    /// An entity's parent.
    pub fn parent(&self, child: impl Into<Entity>) -> Option<Me<'a>> {
        self.body(self.storage.hierarchy.links.get(child.into())?.parent)
    }

    /// An entity's own children. It looks through all the children in the scene.
    pub fn children(&self, parent: impl Into<Entity>) -> impl Iterator<Item = Me<'a>> {
        let (parent, links) = (parent.into(), self.storage.hierarchy.links.iter());
        links
            .filter(move |(_, link)| link.parent == parent)
            .filter_map(|(child, _)| self.body(child))
    }

    /// Moves an entity and leaves its children where they are.
    pub fn move_alone(&mut self, entity: impl Into<Entity>, position: Vec2) {
        let Some(me) = self.body(entity) else { return };
        let before = me.position();
        me.set_position(position);
        for link in self.storage.hierarchy.links.values_mut().filter(|it| it.parent == me.entity())
        {
            link.offset -= me.position() - before;
        }
    }
}
