//! Cutting a failing run down to a short one.

use super::{Failure, Maps, Sandbox, Search, catch};
use miniflow_core::Game;
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::replay::Log;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// After this the shortest run so far is good enough.
const PATIENCE: Duration = Duration::from_secs(60);

/// A command, or a tick. Equal commands are shared, as a long run has millions.
type Move = Option<Rc<Command>>;

struct Shrinker<'a> {
    failure: &'a Failure,
    bound: &'a [Command],
    maps: &'a mut Maps,
    deadline: Instant,
}

/// The closed log of a short run from `start` to the same failure as that of the run whose log is
/// `whole`. `None` if that run does not fail again, as when the game's `main` has a hand in it.
pub(crate) fn shrink<G: Game>(
    start: &Sandbox<G>,
    whole: &Log,
    failure: &Failure,
    bound: &[Command],
    maps: &mut Maps,
) -> Option<Log> {
    let mut shared = HashMap::new();
    let mut share =
        |it: Command| Rc::clone(shared.entry(it.to_string()).or_insert_with(|| it.into()));
    let mut moves: Vec<Move> = whole.moves(start.log.end()).map(|it| it.map(&mut share)).collect();
    let mut shrinker = Shrinker { failure, bound, maps, deadline: Instant::now() + PATIENCE };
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
    let hash = (!matches!(failure, Failure::Panic(_))).then(|| last.world.hash());
    last.log.close(hash, failure.ending());
    Some(last.log)
}

impl Shrinker<'_> {
    /// Takes out each stretch of `size` moves that the failure does without, or only its commands.
    fn cut<G: Game>(
        &mut self,
        start: &Sandbox<G>,
        moves: &mut Vec<Move>,
        size: usize,
        keeps_ticks: bool,
    ) {
        let (mut before, mut at) = (start.clone(), 0);
        while at < moves.len() && Instant::now() < self.deadline {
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
    fn fails<G: Game>(
        &mut self,
        sandbox: &mut Sandbox<G>,
        moves: &[Move],
        search: Search,
    ) -> Option<usize> {
        let look_at_end = |this: &mut Self, sandbox: &mut Sandbox<G>| {
            sandbox.world.draw(&mut Frame::default());
            *this.failure == Failure::Trapped && sandbox.is_trapped(this.bound, search, this.maps)
        };
        let (found, count) = match self.play(sandbox, moves) {
            Err(failed) => failed,
            Ok(()) => match catch(true, || look_at_end(self, sandbox)) {
                Ok(is_trapped) => (is_trapped.then_some(Failure::Trapped)?, moves.len()),
                Err((place, _)) => (Failure::Panic(place), moves.len()),
            },
        };
        (found == *self.failure).then_some(count)
    }

    /// A failure comes with how many moves it took.
    fn play<G: Game>(
        &mut self,
        sandbox: &mut Sandbox<G>,
        moves: &[Move],
    ) -> Result<(), (Failure, usize)> {
        let mut count = 0;
        let result = catch(true, || {
            moves.iter().try_for_each(|it| {
                count += 1;
                sandbox.make_move(it.as_deref(), self.maps)
            })
        });
        result.unwrap_or_else(|(place, _)| Err(Failure::Panic(place))).map_err(|it| (it, count))
    }
}
