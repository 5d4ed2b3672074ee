use super::Next;
use super::tween::{Tween, Tweening};
use crate::command::{Command, Op};
use crate::{Cx, Data, Game, Me, Name, Time, Value, Vec2};
use smallvec::SmallVec;

/// Steps that a sequence holds without allocating: enough to grow, fade and go.
const INLINE_STEPS: usize = 3;

#[derive(Clone, Debug, Default, Data)]
enum Step {
    Seconds(f32),
    Ticks(u32),
    Until(Name, Op, Value),
    Tween(Tween),
    Run(Command),
    #[default]
    Destroy,
}

/// Steps that an entity goes through one after another: a cut scene, a patrol, an effect.
/// Give it to [`Cx::start`].
///
/// ```
/// # use miniflow_core::{prelude::*, command::Op};
/// let lift = Sequence::new()
///     .wait_until(":lever", Op::Eq, 1)
///     .tween(Tween::move_by(Vec2::UP * 64.0, 2.0).ease(Ease::InOut))
///     .run("set :lever 0".parse()?)
///     .wait(1.0)
///     .tween(Tween::move_by(Vec2::DOWN * 64.0, 2.0))
///     .forever();
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, Data)]
#[must_use]
pub struct Sequence {
    steps: SmallVec<[Step; INLINE_STEPS]>,
    next: usize,
    tweening: Option<Tweening>,
    /// Passes still to come after this one. `u32::MAX` never runs out.
    repeats: u32,
}

impl Sequence {
    /// A sequence with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Waits on the scene's clock.
    pub fn wait(self, seconds: f32) -> Self {
        self.then(Step::Seconds(seconds))
    }

    /// Waits for some ticks.
    pub fn wait_ticks(self, ticks: u32) -> Self {
        self.then(Step::Ticks(ticks))
    }

    /// Waits until a comparison holds. The variable is `:global`, `entity.variable`, or a bare
    /// variable of the entity itself.
    pub fn wait_until(self, variable: &str, op: Op, value: impl Into<Value>) -> Self {
        self.then(Step::Until(variable.into(), op, value.into()))
    }

    /// Plays a tween to its end.
    pub fn tween(self, tween: Tween) -> Self {
        self.then(Step::Tween(tween))
    }

    /// Gives a command, as [`Cx::run`] does.
    pub fn run(self, command: Command) -> Self {
        self.then(Step::Run(command))
    }

    /// Destroys the entity.
    pub fn destroy(self) -> Self {
        self.then(Step::Destroy)
    }

    /// Goes through all its steps this many times in all, and at least once.
    pub fn times(self, times: u32) -> Self {
        Self { repeats: times.saturating_sub(1), ..self }
    }

    /// Starts again whenever it ends.
    pub fn forever(self) -> Self {
        Self { repeats: u32::MAX, ..self }
    }

    pub(super) fn next_move(&self, time: &Time) -> Option<Vec2> {
        self.tweening?.next_move(time)
    }

    pub(super) fn resume<G: Game>(&mut self, me: Me, cx: &mut Cx<G>) -> Next {
        if let Some(tweening) = &mut self.tweening {
            if !tweening.advance(me, cx.time) {
                return Next::Ticks(1);
            }
            self.tweening = None;
        }
        // At most one pass a tick, so that a loop with no wait in it cannot hang.
        for _ in 0..self.steps.len() {
            if self.next == self.steps.len() && self.repeats > 0 {
                self.repeats -= u32::from(self.repeats != u32::MAX);
                self.next = 0;
            }
            let Some(step) = self.steps.get(self.next) else { break };
            self.next += 1;
            match step {
                Step::Ticks(0) => {}
                Step::Ticks(ticks) => return Next::Ticks(*ticks),
                Step::Seconds(seconds) => return Next::Seconds(*seconds),
                Step::Tween(tween) => {
                    self.tweening = Some(tween.begin(me));
                    return Next::Ticks(1);
                }
                Step::Until(variable, op, value) => match cx.read(variable, Some(me.entity())) {
                    Ok(current) if op.holds(&current, value) => {}
                    Ok(_) => {
                        self.next -= 1;
                        return Next::Ticks(1);
                    }
                    Err(error) => {
                        cx.warn(error);
                        return Next::Done;
                    }
                },
                Step::Run(command) => cx.run(command.clone()),
                Step::Destroy => me.destroy(),
            }
        }
        let goes_on = self.next < self.steps.len() || (self.repeats > 0 && !self.steps.is_empty());
        if goes_on { Next::Ticks(1) } else { Next::Done }
    }
}
