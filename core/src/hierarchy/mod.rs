//! Parents and children.

mod follow;

pub use follow::Follow;

use crate::animation::check_slice_name;
use crate::component::Store;
use crate::data::Sparse;
use crate::sprite::Sprites;
use crate::table::{self, Slots, Table, status};
use crate::{Cx, Data, Entity, Error, Game, Me, Time, Vec2};
use alloc::vec::Vec;
use follow::Follower;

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
    /// For the children that follow more than a position.
    followers: Sparse<Store<Follower>>,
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
            self.followers.0.remove(entity);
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
    pub(crate) fn follow(
        &mut self,
        tables: &[Table],
        slots: &Slots,
        sprites: &Sprites,
        time: &Time,
    ) {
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
            let own_move = child.position() - link.placed;
            link.offset = match self.followers.0.get_mut(child.entity()) {
                Some(follower) => {
                    follower.shift(own_move, parent);
                    follower.place(child, parent, sprites, time.milliseconds())
                }
                None => link.offset + own_move,
            };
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
/// it catches up whenever a loop ends. It is destroyed and disabled with its parent. Rotation,
/// scale and flip are each entity's own, unless it [follows](Follow) them.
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
        hierarchy.followers.0.remove(child);
        hierarchy.order.clear();
        Ok(())
    }

    /// As [`set_parent`](Self::set_parent), with the child put where `follow` says when the running
    /// loop ends. Its present rotation, scale and flip count as relative to those that it follows.
    /// It is also an error if no sheet has the slice.
    pub fn set_parent_with(
        &mut self,
        child: impl Into<Entity>,
        parent: impl Into<Entity>,
        follow: Follow,
    ) -> Result<(), Error> {
        let child = child.into();
        if let Some(name) = &follow.slice {
            check_slice_name(&self.shared.content.sprites, name)?;
        }
        if !(Me::accepts(follow.offset.x) && Me::accepts(follow.offset.y)) {
            return Err(Error::new(format_args!("{} is no offset", follow.offset)));
        }
        self.set_parent(child, parent)?;
        if let Some(me) = self.body(child) {
            self.storage.hierarchy.followers.0.insert(child, Follower::new(follow, me));
        }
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
        let Hierarchy { links, followers, .. } = &mut self.storage.hierarchy;
        for (child, link) in links.iter_mut().filter(|it| it.1.parent == me.entity()) {
            link.offset -= me.position() - before;
            if let Some(follower) = followers.0.get_mut(child) {
                follower.shift(before - me.position(), me);
            }
        }
    }
}
