//! Things that take time: timers, routines, sequences and tweens. All are plain data, so they are
//! part of a snapshot.

mod sequence;
mod tween;

pub use sequence::Sequence;
pub use tween::{Ease, Tween};

use crate::schema::StoredEntry;
use crate::world::Cause;
use crate::{Cx, Data, Entity, Game, Me, Time, Vec2};
use alloc::vec::Vec;
use core::mem;

/// A timer or coroutine: a value that is resumed, says how long to wait, and is resumed again.
/// An enum of its states holds its place. To wait for a condition, test it and wait one tick.
///
/// ```
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Mine;
///     impl Game for Mine {}
///
///     #[derive(Clone, Default, Data)]
///     enum Fuse { #[default] Waiting, Burning }
///
///     impl Routine for Fuse {
///         fn resume(&mut self, me: Me, cx: &mut Cx) -> Next {
///             match self {
///                 Fuse::Waiting if !cx.globals.is_on("lit") => Next::Ticks(1),
///                 Fuse::Waiting => {
///                     *self = Fuse::Burning;
///                     Next::Seconds(2.0)
///                 }
///                 Fuse::Burning => {
///                     me.destroy();
///                     Next::Done
///                 }
///             }
///         }
///     }
/// }
///
/// let mut world = World::default();
/// let bomb = world.with(|cx| {
///     let bomb = cx.spawn_with((), Vec2::ZERO);
///     cx.start(bomb, Fuse::Waiting);
///     cx.globals.set("lit", true);
///     bomb.entity()
/// });
/// while world.body(bomb).is_some() {
///     world.tick();
/// }
/// assert_eq!(world.time().tick(), 101);
/// ```
pub trait Routine: StoredEntry {
    /// Does the next thing. `me` is the entity that it was started on.
    fn resume(&mut self, me: Me, cx: &mut Cx<Self::Game>) -> Next;
}

/// When a [`Routine`] is resumed. It is never sooner than the next tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Next {
    /// After this many ticks.
    Ticks(u32),
    /// After this long on the scene's clock. What a wait overran is taken off the next, so a
    /// repeating timer does not drift.
    Seconds(f32),
    /// Never.
    Done,
}

/// Names something that was started. The default names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Data)]
pub struct Task(u64);

/// What [`Cx::start`] takes: a [`Routine`], a [`Sequence`] or a [`Tween`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `Routine`, a `Sequence` or a `Tween`")]
pub trait Startable<G: Game> {
    #[doc(hidden)]
    fn into_work(self) -> Work<G::Stored>;
}

impl<R: Routine> Startable<R::Game> for R {
    fn into_work(self) -> Work<<R::Game as crate::schema::Schema>::Stored> {
        Work::Routine(self.store())
    }
}

impl<G: Game> Startable<G> for Sequence {
    fn into_work(self) -> Work<G::Stored> {
        Work::Sequence(self)
    }
}

impl<G: Game> Startable<G> for Tween {
    fn into_work(self) -> Work<G::Stored> {
        Work::Sequence(Sequence::new().tween(self))
    }
}

#[doc(hidden)]
#[derive(Clone, Default, Data)]
#[expect(clippy::large_enum_variant, reason = "a box would make each tween allocate")]
pub enum Work<Stored> {
    /// While it runs, its work is out of the list.
    #[default]
    Away,
    Routine(Stored),
    Sequence(Sequence),
}

impl<Stored: Data> Work<Stored> {
    fn cause(&self) -> Cause {
        let Self::Routine(routine) = self else {
            return Cause::Named("a sequence or tween", Default::default());
        };
        // Each routine is a variant that has the name of its type.
        let value = routine.to_value();
        let variant = value.as_record().and_then(|it| it.first());
        Cause::Named("the routine", variant.map_or("", |(name, _)| name).into())
    }
}

#[derive(Clone, Copy, Data)]
enum Wait {
    Ticks(u32),
    /// Steps of the scene's clock.
    Steps(i64),
}

impl Default for Wait {
    fn default() -> Self {
        Self::Ticks(1)
    }
}

impl Wait {
    fn seconds(seconds: f32, overrun: i64, time: &Time) -> Self {
        Self::Steps(i64::try_from(time.to_steps(seconds)).unwrap_or(i64::MAX) - overrun)
    }

    /// Lets a tick pass. If the wait is over, gives the steps by which it overran.
    fn pass(&mut self, time: &Time) -> Option<i64> {
        let steps = time.steps() as i64;
        match self {
            Self::Ticks(ticks) => {
                *ticks = ticks.saturating_sub(1);
                (*ticks == 0).then_some(0)
            }
            Self::Steps(left) => {
                *left -= steps;
                (*left <= 0).then_some((-*left).min(steps))
            }
        }
    }
}

/// One that has ended has no owner, until the list is next tidied.
#[derive(Clone, Default, Data)]
pub(crate) struct Running<Stored> {
    id: Task,
    owner: Entity,
    wait: Wait,
    work: Work<Stored>,
}

/// In the order in which they were started.
pub(crate) type Tasks<Stored> = Vec<Running<Stored>>;

impl<Stored> Running<Stored> {
    /// Its owner and how far it will move that in the next tick, so that a tween is drawn smoothly.
    pub(crate) fn next_move(&self, time: &Time) -> Option<(Entity, Vec2)> {
        let Work::Sequence(sequence) = &self.work else { return None };
        Some((self.owner, sequence.next_move(time)?))
    }
}

/// Timers, routines, sequences and tweens.
impl<G: Game> Cx<'_, G> {
    /// Starts a [`Routine`], [`Sequence`] or [`Tween`] on an entity, when timers next run.
    /// It rests while the entity is disabled, and ends when the entity does.
    pub fn start(&mut self, owner: impl Into<Entity>, work: impl Startable<G>) -> Task {
        self.start_after(0.0, owner, work)
    }

    /// As [`start`](Self::start), after so many seconds.
    pub fn start_after(
        &mut self,
        seconds: f32,
        owner: impl Into<Entity>,
        work: impl Startable<G>,
    ) -> Task {
        let id = Task(self.shared.next_id());
        let wait =
            if seconds > 0.0 { Wait::seconds(seconds, 0, self.time) } else { Wait::Ticks(1) };
        self.storage.tasks.push(Running { id, owner: owner.into(), wait, work: work.into_work() });
        id
    }

    /// Stops something that was started. One that has ended is ignored.
    pub fn cancel(&mut self, task: Task) {
        if let Ok(index) = self.storage.tasks.binary_search_by_key(&task, |it| it.id) {
            self.storage.tasks[index].owner = Entity::NONE;
        }
    }

    /// Whether something that was started has yet to end.
    pub fn is_running(&self, task: Task) -> bool {
        let index = self.storage.tasks.binary_search_by_key(&task, |it| it.id);
        index.is_ok_and(|index| self.exists(self.storage.tasks[index].owner))
    }

    pub(crate) fn run_tasks(&mut self) {
        for index in 0..self.storage.tasks.len() {
            let Some(me) = self.body(self.storage.tasks[index].owner) else { continue };
            let task = &mut self.storage.tasks[index];
            let Some(overrun) = me.is_in_play().then(|| task.wait.pass(self.time)).flatten() else {
                continue;
            };
            let mut work = mem::take(&mut task.work);
            self.begin_cause(|_| work.cause());
            let next = match &mut work {
                Work::Routine(routine) => G::resume(routine, me, self),
                Work::Sequence(sequence) => sequence.resume(me, self),
                Work::Away => Next::Done,
            };
            self.end_cause();
            let task = &mut self.storage.tasks[index];
            task.work = work;
            match next {
                Next::Ticks(ticks) => task.wait = Wait::Ticks(ticks),
                Next::Seconds(seconds) => task.wait = Wait::seconds(seconds, overrun, self.time),
                Next::Done => task.owner = Entity::NONE,
            }
        }
        self.storage.tasks.retain(|task| self.shared.slots.place(task.owner).is_some());
    }
}
