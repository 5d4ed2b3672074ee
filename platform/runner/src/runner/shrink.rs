//! Cutting a failing run down to a short one.

use super::sandbox::{Failure, Sandbox, Search};
use crate::panics::catch;
use miniflow_core::command::Command;
use miniflow_core::replay::Log;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

/// After this the shortest run so far is good enough.
const PATIENCE: Duration = Duration::from_secs(60);

/// A command, or a tick. Equal commands are shared, as a long run has millions.
type Move = Option<Rc<Command>>;

struct Shrinker<'a> {
    failure: &'a Failure,
    stopwatch: fn() -> Duration,
    deadline: Duration,
}

/// The closed log of a short run from `start` to the same failure as that of the run whose log is
/// `whole`. `None` if that run does not fail again, as when the game's `main` has a hand in it.
pub(super) fn shrink(
    start: &Sandbox,
    whole: &Log,
    failure: &Failure,
    stopwatch: fn() -> Duration,
) -> Option<Log> {
    let mut shared = HashMap::new();
    let mut share =
        |it: Command| Rc::clone(shared.entry(it.to_string()).or_insert_with(|| it.into()));
    let mut moves: Vec<Move> =
        whole.moves(start.log().end()).map(|it| it.map(&mut share)).collect();
    let mut shrinker = Shrinker { failure, stopwatch, deadline: stopwatch() + PATIENCE };
    moves.truncate(shrinker.fails(&mut start.clone(), &moves, Search::QUICK)?);
    loop {
        let count = moves.len();
        for size in
            std::iter::successors(Some(count.div_ceil(2)), |it| (*it > 1).then(|| it.div_ceil(2)))
        {
            shrinker.cut(start, &mut moves, size, false);
            shrinker.cut(start, &mut moves, size, true);
        }
        if moves.len() == count {
            break;
        }
    }
    let mut last = start.clone();
    shrinker.fails(&mut last, &moves, Search::THOROUGH)?;
    Some(last.close(failure))
}

impl Shrinker<'_> {
    /// Takes out each stretch of `size` moves that the failure does without, or only its commands.
    fn cut(&mut self, start: &Sandbox, moves: &mut Vec<Move>, size: usize, keeps_ticks: bool) {
        let (mut before, mut at) = (start.clone(), 0);
        while at < moves.len() && (self.stopwatch)() < self.deadline {
            let end = moves.len().min(at + size);
            let kept = moves[at..end].iter().filter(|it| keeps_ticks && it.is_none());
            let mut trial: Vec<_> = kept.chain(&moves[end..]).cloned().collect();
            if at + trial.len() < moves.len()
                && let Some(count) = self.fails(&mut before.clone(), &trial, Search::QUICK)
            {
                trial.truncate(count);
                moves.splice(at.., trial);
            } else if end < moves.len() && self.play(&mut before, &moves[at..end]).is_ok() {
                at = end;
            } else {
                return;
            }
        }
    }

    /// After how many of the moves the failure comes, if it does and no other comes first.
    fn fails(&mut self, sandbox: &mut Sandbox, moves: &[Move], search: Search) -> Option<usize> {
        let look_at_end = |this: &mut Self, sandbox: &mut Sandbox| {
            sandbox.draw();
            match this.failure {
                Failure::Trapped => sandbox.is_trapped(search).then_some(Failure::Trapped),
                Failure::Lost(_) => sandbox.try_restart().err(),
                _ => None,
            }
        };
        let (found, count) = match self.play(sandbox, moves) {
            Err(failed) => failed,
            Ok(()) => match catch(true, || look_at_end(self, sandbox)) {
                Ok(found) => (found?, moves.len()),
                Err((place, _)) => (Failure::Panic(place), moves.len()),
            },
        };
        (found == *self.failure).then_some(count)
    }

    /// A failure comes with how many moves it took.
    fn play(&mut self, sandbox: &mut Sandbox, moves: &[Move]) -> Result<(), (Failure, usize)> {
        let mut count = 0;
        let result = catch(true, || {
            moves.iter().try_for_each(|it| {
                count += 1;
                sandbox.make_move(it.as_deref())
            })
        });
        result.unwrap_or_else(|(place, _)| Err(Failure::Panic(place))).map_err(|it| (it, count))
    }
}
