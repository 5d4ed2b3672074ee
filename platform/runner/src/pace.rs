//! Keeps a loop at its rate. Times count from any moment that the host likes.

use std::time::Duration;

/// Steps are due at whole periods, so the rate holds however long each sleep really takes.
pub struct Pace {
    due: Duration,
    /// How far behind it may fall and still catch up. Time beyond that is dropped.
    slack: Duration,
}

impl Pace {
    /// The first step is due at once.
    pub fn new(slack: Duration) -> Self {
        Self { due: Duration::ZERO, slack }
    }

    /// When the next step is due.
    pub fn due(&self) -> Duration {
        self.due
    }

    /// Takes a step at `now`, and returns the moment that it stands for.
    pub fn step(&mut self, now: Duration, period: Duration) -> Duration {
        let moment = self.due.max(now.saturating_sub(self.slack));
        self.due = moment + period;
        moment
    }

    /// Forgets the steps that were missed on purpose.
    pub fn restart(&mut self, now: Duration) {
        self.due = now;
    }
}

/// When a frame's instances are where.
#[derive(Clone, Copy, Debug)]
pub enum Timing {
    /// They move from this time on, for this long.
    Moving(Duration, Duration),
    /// They stand at this share of their way.
    Still(f32),
}

impl Default for Timing {
    fn default() -> Self {
        Self::Still(0.0)
    }
}

impl Timing {
    /// The share of their way at which they are now.
    pub fn share(&self, now: Duration) -> f32 {
        match *self {
            Self::Moving(start, length) => {
                now.saturating_sub(start).div_duration_f32(length).min(1.0)
            }
            Self::Still(share) => share,
        }
    }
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
