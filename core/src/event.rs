//! Messages that wait in a queue for whoever reads them.

use crate::schema::EventEntry;
use crate::{Cx, Data, Entity, Game};
use alloc::vec::Vec;

/// A message that any number of hooks and systems can read, each exactly once.
///
/// What is sent between ticks, or by `before_update` or a command, can be read for the rest of
/// that tick. What is sent later in a tick can be read in the next.
///
/// ```
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Arena { jumps: u32 }
///     impl Game for Arena {}
///
///     #[derive(Clone, Default, PartialEq, Data)]
///     enum Move { #[default] Up, Down }
///     impl Event for Move {}
///
///     #[rule]
///     fn count_jumps(cx: &mut Cx) {
///         for (event, owner) in cx.events::<Move>() {
///             cx.state.jumps += u32::from(*event == Move::Up && *owner == Owner::Player(3));
///         }
///     }
/// }
///
/// let mut world = World::default();
/// world.send(Move::Up, Owner::Player(3));
/// world.tick();
/// world.tick();
/// assert_eq!(world.state().jumps, 1);
/// ```
pub trait Event: EventEntry {}

/// Whose an [`Event`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Owner {
    /// Nobody's in particular.
    #[default]
    Nobody,
    /// A player's, counting from 1.
    Player(usize),
    /// An entity's, which may be gone by the time that the event is read.
    Entity(Entity),
}

impl<T: Into<Entity>> From<T> for Owner {
    fn from(entity: T) -> Self {
        Self::Entity(entity.into())
    }
}

#[doc(hidden)]
pub type Queue<T> = Vec<(T, Owner)>;

/// Events.
impl<'a, G: Game> Cx<'a, G> {
    /// Queues an event.
    #[inline]
    pub fn send<T: Event<Game = G>>(&mut self, event: T, owner: impl Into<Owner>) {
        T::of_mut(&mut self.shared.outbox).push((event, owner.into()));
    }

    /// This tick's events of one type, in the order in which they were sent.
    #[inline]
    pub fn events<T: Event<Game = G>>(&self) -> &'a [(T, Owner)] {
        T::of(self.inbox)
    }
}
