//! How a row is timed.
//!
//! The sides take turns, a round of calls at a time, so that what disturbs one disturbs all. The
//! whole run is repeated from fresh worlds, and of each round the least time counts. The result is
//! the mean over the rounds, so a scene that changes as it runs is measured over all of its life.
//! Each call starts with the caches as the rest of a frame leaves them.

use crate::cache;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Compare,
    /// Only Miniflow.
    Alone,
    /// One call of Miniflow's side.
    Quick,
}

/// Some work that every side does.
pub struct Row {
    pub name: &'static str,
    /// How many times as fast as the best peer Miniflow should be.
    pub goal: Option<f64>,
    /// Each makes a side, Miniflow's first.
    pub sides: &'static [fn() -> Side],
    /// Untimed calls with which each repeat starts.
    pub warm_up: u32,
    pub calls_per_round: u32,
    pub rounds: usize,
    pub repeats: usize,
    /// By what share of the larger each number of a peer's answer may differ from Miniflow's.
    pub tolerance: f64,
    pub only_when_named: bool,
    /// Of its figures. A row in any unit but milliseconds has sides made by [`Side::figure`].
    pub unit: &'static str,
    /// The largest figure that Miniflow should have, where there is no peer.
    pub most: Option<f64>,
    /// Sides that are listed, but are no peers.
    pub only_listed: &'static [&'static str],
}

/// One engine's way of doing a row's work.
pub struct Side {
    name: &'static str,
    work: Box<dyn Work>,
    figure: Option<f64>,
}

/// What a side does. [`Side::new`] covers the usual case.
pub trait Work {
    /// Does the work so many times, and returns how long that took.
    fn run(&mut self, calls: u32) -> Duration;

    /// Some numbers that sum up what the work has done.
    fn answer(&mut self) -> Vec<f64>;
}

/// A side's mean time for one call, or what else its row measures. Less is better.
pub struct Figure {
    pub side: &'static str,
    pub value: f64,
}

const MILLISECONDS: &str = "ms";

/// A count for a release build, and a small share of it for the untimed runs of a debug build.
pub const fn sized(count: usize) -> usize {
    if cfg!(debug_assertions) { count.div_ceil(32) } else { count }
}

/// The processor time of this thread, which leaves out time that other programs take.
pub fn thread_time() -> Duration {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is valid to write to.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    assert_eq!(status, 0, "this system has no clock for a thread");
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

/// The processor time of all child processes that have ended, and of theirs.
pub fn children_time() -> Duration {
    let mut usage = std::mem::MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: `usage` is valid to write to, and is all integers, so zeroes initialise it.
    let (status, usage) = unsafe {
        (libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr()), usage.assume_init())
    };
    assert_eq!(status, 0, "this system does not time child processes");
    let duration = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

impl Side {
    /// A side whose `call` runs on this thread and is timed whole.
    pub fn new<S: 'static>(
        name: &'static str,
        state: S,
        call: impl FnMut(&mut S) + 'static,
        answer: impl FnMut(&mut S) -> Vec<f64> + 'static,
    ) -> Self {
        Self::from_work(name, OnThisThread { state, call, answer })
    }

    /// A side that times itself, such as one with other threads or processes.
    pub fn from_work(name: &'static str, work: impl Work + 'static) -> Self {
        Self { name, work: Box::new(work), figure: None }
    }

    /// A side that has made its own measurement, and is not timed.
    pub fn figure(name: &'static str, figure: f64, answer: Vec<f64>) -> Self {
        Self { figure: Some(figure), ..Self::new(name, answer, |_| {}, |answer| answer.clone()) }
    }
}

struct OnThisThread<S, C, A> {
    state: S,
    call: C,
    answer: A,
}

impl<S, C: FnMut(&mut S), A: FnMut(&mut S) -> Vec<f64>> Work for OnThisThread<S, C, A> {
    fn run(&mut self, calls: u32) -> Duration {
        let once = |_| {
            cache::pass_a_frame();
            // The first reading brings the clock's own code back into the cache.
            let [_, before, start] = [(); 3].map(|()| thread_time());
            (self.call)(std::hint::black_box(&mut self.state));
            (thread_time() - start).saturating_sub(start - before)
        };
        (0..calls).map(once).sum()
    }

    fn answer(&mut self) -> Vec<f64> {
        (self.answer)(&mut self.state)
    }
}

impl Row {
    /// A row with the usual settings.
    pub const fn new(
        name: &'static str,
        goal: Option<f64>,
        sides: &'static [fn() -> Side],
    ) -> Self {
        Self {
            name,
            goal,
            sides,
            warm_up: 2,
            calls_per_round: 10,
            rounds: 10,
            repeats: 5,
            tolerance: 1e-6,
            only_when_named: false,
            unit: MILLISECONDS,
            most: None,
            only_listed: &[],
        }
    }

    /// The figure of each side, or how their answers differ.
    pub fn measure(&self, mode: Mode) -> Result<Vec<Figure>, String> {
        let makers = if mode == Mode::Compare { self.sides } else { &self.sides[..1] };
        if mode == Mode::Quick {
            let mut sides = [makers[0]()];
            sides[0].work.run(1);
            return self.check(&mut sides).map(|()| Vec::new());
        }
        let mut least = vec![("", vec![Duration::MAX; self.rounds]); makers.len()];
        for _ in 0..self.repeats {
            let mut sides: Vec<_> = makers.iter().map(|make| make()).collect();
            if self.unit != MILLISECONDS || sides.iter().any(|side| side.figure.is_some()) {
                self.check(&mut sides)?;
                let figure = |side: &Side| Some(Figure { side: side.name, value: side.figure? });
                return sides.iter().map(figure).collect::<Option<_>>().ok_or("no figure".into());
            }
            sides.iter_mut().for_each(|side| _ = side.work.run(self.warm_up));
            for round in 0..self.rounds {
                for (side, (name, rounds)) in sides.iter_mut().zip(&mut least) {
                    rounds[round] = rounds[round].min(side.work.run(self.calls_per_round));
                    *name = side.name;
                }
            }
            self.check(&mut sides)?;
        }
        let calls = self.rounds as f64 * f64::from(self.calls_per_round);
        let mean = |rounds: Vec<Duration>| rounds.iter().sum::<Duration>().as_secs_f64() / calls;
        let figure = |(side, rounds)| Figure { side, value: mean(rounds) * 1e3 };
        Ok(least.into_iter().map(figure).collect())
    }

    fn check(&self, sides: &mut [Side]) -> Result<(), String> {
        let ours = sides[0].work.answer();
        if ours.is_empty() || !ours.iter().all(|number| number.is_finite()) {
            return Err(format!("Miniflow's answer is {ours:?}"));
        }
        for Side { name, work, .. } in &mut sides[1..] {
            let theirs = work.answer();
            let agree =
                |(a, b): (&f64, &f64)| (a - b).abs() <= a.abs().max(b.abs()) * self.tolerance;
            if ours.len() != theirs.len() || !ours.iter().zip(&theirs).all(agree) {
                return Err(format!(
                    "Miniflow's answer is {ours:?}, but that of {name} is {theirs:?}"
                ));
            }
        }
        Ok(())
    }
}
