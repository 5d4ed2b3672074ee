//! Keeps a loop at its rate.

use std::time::{Duration, Instant};

/// Steps are due at whole periods, so the rate holds however long each sleep really takes.
pub(crate) struct Pace {
    due: Instant,
    /// How far behind it may fall and still catch up. Time beyond that is dropped.
    slack: Duration,
}

impl Pace {
    pub fn new(slack: Duration) -> Self {
        Self { due: Instant::now(), slack }
    }

    /// When the next step is due.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Takes a step at `now`, and returns the moment that it stands for.
    pub fn step(&mut self, now: Instant, period: Duration) -> Instant {
        let moment = self.due.max(now.checked_sub(self.slack).unwrap_or(now));
        self.due = moment + period;
        moment
    }

    /// Forgets the steps that were missed on purpose.
    pub fn restart(&mut self, now: Instant) {
        self.due = now;
    }
}

pub(crate) fn sleep_until(moment: Instant) {
    std::thread::sleep(moment.saturating_duration_since(Instant::now()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_stall_is_caught_up_and_a_long_one_is_not() {
        let milliseconds = Duration::from_millis;
        for (stall, expected) in [(5, 1), (65, 4), (60_000, 6)] {
            let mut pace = Pace::new(milliseconds(100));
            let now = pace.due() + milliseconds(stall);
            let steps = std::iter::from_fn(|| {
                (pace.due() <= now).then(|| pace.step(now, milliseconds(20)))
            });
            assert_eq!(steps.count(), expected);
        }
    }
}
