//! Calls to subscribers.

use crate::schema::{Raises, StoredEntry};
use crate::{Cx, Data, Entity, Game, Me};
use alloc::vec::Vec;

/// Something that happens, which calls its subscribers at once and may ask each for a reply.
///
/// ```
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Arena;
///     impl Game for Arena {}
///
///     struct Hurt { damage: i32 }
///     impl Signal for Hurt {
///         type Reply = i32; // how much is blocked
///     }
///
///     #[derive(Clone, Default, Data)]
///     struct Shield { blocks: i32 }
///     impl Handles<Hurt> for Shield {
///         fn handle(&mut self, _: Me, hurt: &Hurt, _: &mut Cx) -> i32 {
///             self.blocks.min(hurt.damage)
///         }
///     }
/// }
///
/// World::default().with(|cx| {
///     let knight = cx.spawn_with((), Vec2::ZERO);
///     cx.subscribe(knight, Shield { blocks: 2 });
///     let mut blocked = 0;
///     cx.ask(Hurt { damage: 5 }, |reply| blocked += reply);
///     assert_eq!(blocked, 2);
/// });
/// ```
pub trait Signal {
    /// What each handler returns. `()` for nothing.
    type Reply;
}

/// A handler of the signal `S`. It is plain data, like a closure's captures, so subscriptions are
/// part of a snapshot.
pub trait Handles<S: Signal>: StoredEntry {
    /// `me` is the entity that subscribed. Data that the hook which raised the signal has as
    /// `&mut self` is out of reach, as it is for that hook's own `cx`.
    fn handle(&mut self, me: Me, signal: &S, cx: &mut Cx<Self::Game>) -> S::Reply;
}

/// Names one subscription. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Data)]
pub struct Subscription(u64);

/// The handler is `None` while it runs, so that it is never entered twice.
#[derive(Clone, Default, Data)]
pub(crate) struct Subscriber<Stored> {
    id: Subscription,
    pub(crate) owner: Entity,
    handler: Option<Stored>,
}

/// For each signal, its subscribers from the first to the last.
pub(crate) type Subscribers<Stored> = Vec<Vec<Subscriber<Stored>>>;

/// Signals.
impl<G: Game> Cx<'_, G> {
    /// Has `handler` called for each later signal of its type, while `owner` is enabled.
    /// The subscription ends when the owner is destroyed.
    pub fn subscribe<S: Signal, H: Handles<S, Game = G>>(
        &mut self,
        owner: impl Into<Entity>,
        handler: H,
    ) -> Subscription
    where
        G: Raises<S>,
    {
        let (id, owner) = (Subscription(self.shared.next_id()), owner.into());
        if self.exists(owner) {
            let subscriber = Subscriber { id, owner, handler: Some(handler.store()) };
            self.storage.subscribers[G::SIGNAL].push(subscriber);
        }
        id
    }

    /// Ends a subscription, also from inside a handler. One that has ended already is ignored.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        for list in &mut self.storage.subscribers {
            if let Ok(index) = list.binary_search_by_key(&subscription, |it| it.id) {
                list.remove(index);
            }
        }
    }

    /// Calls the signal's handlers, in the order in which they subscribed.
    pub fn emit<S: Signal>(&mut self, signal: S)
    where
        G: Raises<S>,
    {
        self.ask(signal, drop);
    }

    /// As [`emit`](Self::emit), and hands each reply to `on_reply`. A handler that is running is
    /// left out, so signals cannot call each other for ever.
    pub fn ask<S: Signal>(&mut self, signal: S, mut on_reply: impl FnMut(S::Reply))
    where
        G: Raises<S>,
    {
        let Some(last) = self.storage.subscribers[G::SIGNAL].last().map(|it| it.id) else {
            return;
        };
        // Handlers may change the list, so the place in it is kept as an id.
        let mut done = Subscription::default();
        loop {
            let list = &mut self.storage.subscribers[G::SIGNAL];
            let next = list.partition_point(|it| it.id <= done);
            let Some(next) = list.get_mut(next).filter(|it| it.id <= last) else { return };
            done = next.id;
            let owner = crate::table::find(self.tables, &self.shared.slots, next.owner);
            let Some(me) = owner.filter(|me| me.is_enabled() && !me.is_destroyed()) else {
                continue;
            };
            let Some(mut handler) = next.handler.take() else { continue };
            G::handle(&mut handler, me, &signal, self).map(&mut on_reply);
            let list = &mut self.storage.subscribers[G::SIGNAL];
            if let Ok(index) = list.binary_search_by_key(&done, |it| it.id) {
                list[index].handler = Some(handler);
            }
        }
    }
}
