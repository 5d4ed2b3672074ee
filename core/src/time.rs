use crate::{Data, data::Sparse};

/// Steps of a scene's clock in one tick. Counting whole steps makes a wait of one second end
/// after exactly the tick rate's ticks, which adding up seconds would not.
const STEPS: u32 = 1024;
/// A faster clock would make a tick too long for any physics to follow.
const MAX_SCALE: f32 = 64.0;

/// The time of the simulation. Each scene has its own clock, which stands still under another.
#[derive(Clone, Debug, Default, Data)]
pub struct Time {
    /// How fast the scene's clock runs, from 0 to 64: 0.5 is slow motion. It counts from the next
    /// tick.
    pub scale: f32,
    /// While this is set, from the next tick on, timers, hooks, systems and physics rest.
    /// Commands and the game's own `before_update` and `after_update` go on.
    pub paused: bool,
    tick: u64,
    rate: u32,
    /// Ticks in which this scene was neither paused nor covered.
    awake_ticks: u64,
    clock: u64,
    steps: u32,
    delta: f32,
    /// Ticks of a hit-stop that are still to come.
    hit_stop: Sparse<u32>,
}

/// Whether a tick runs a scene's hooks, and if not, why.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Running,
    Paused,
    HitStop,
}

impl Time {
    pub(crate) fn new(tick: u64, rate: u32) -> Self {
        let (rate, delta) = (rate.max(1), 1.0 / rate.max(1) as f32);
        Self {
            scale: 1.0,
            paused: false,
            tick,
            rate,
            awake_ticks: 0,
            clock: 0,
            steps: STEPS,
            delta,
            hit_stop: Sparse(0),
        }
    }

    /// Freezes the scene for so many seconds from the next tick on, as [`paused`](Self::paused)
    /// does, to give a hit its weight. Hooks get the presses made during it in the tick after it.
    /// A shorter hit-stop does not cut a longer one short.
    pub fn hit_stop(&mut self, seconds: f32) {
        let ticks = self.to_steps(seconds).div_ceil(STEPS.into());
        self.hit_stop.0 = self.hit_stop.0.max(ticks.try_into().unwrap_or(u32::MAX));
    }

    /// The number of this tick, from 1. Before the first it is 0.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Ticks a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The seconds that this tick lasts on the scene's clock.
    #[inline]
    pub fn delta(&self) -> f32 {
        self.delta
    }

    /// Seconds since the game began, whatever the scale and pause.
    pub fn absolute(&self) -> f64 {
        self.tick as f64 / f64::from(self.rate)
    }

    /// Seconds on the scene's clock.
    pub fn seconds(&self) -> f32 {
        self.precise_seconds() as f32
    }

    /// Whether this is the one tick in each period of so many seconds on the scene's clock.
    pub fn every(&self, seconds: f32) -> bool {
        self.clock % self.to_steps(seconds).max(1) < self.steps.into()
    }

    pub(crate) fn precise_seconds(&self) -> f64 {
        self.clock as f64 / (f64::from(self.rate) * f64::from(STEPS))
    }

    /// The scene's clock, for animations. It wraps after 49 days.
    pub(crate) fn milliseconds(&self) -> u32 {
        self.to_milliseconds(self.clock)
    }

    /// By how much [`milliseconds`](Self::milliseconds) grew in this tick.
    pub(crate) fn milliseconds_passed(&self) -> u32 {
        let before = self.to_milliseconds(self.clock.saturating_sub(self.steps()));
        self.milliseconds().wrapping_sub(before)
    }

    fn to_milliseconds(&self, steps: u64) -> u32 {
        (steps * 1000 / (u64::from(self.rate) * u64::from(STEPS))) as u32
    }

    pub(crate) fn next_flow(&self) -> Flow {
        match (self.paused, self.hit_stop.0) {
            (true, _) => Flow::Paused,
            (false, 0) => Flow::Running,
            (false, _) => Flow::HitStop,
        }
    }

    pub(crate) fn awake_ticks(&self) -> u64 {
        self.awake_ticks
    }

    /// The clock's steps in this tick.
    pub(crate) fn steps(&self) -> u64 {
        self.steps.into()
    }

    pub(crate) fn to_steps(&self, seconds: f32) -> u64 {
        (f64::from(seconds) * f64::from(self.rate) * f64::from(STEPS) + 0.5) as u64
    }

    /// The steps and seconds that the next tick will last.
    pub(crate) fn next(&self) -> (u32, f32) {
        let is_running = self.next_flow() == Flow::Running;
        let scale = if is_running { self.scale.clamp(0.0, MAX_SCALE) } else { 0.0 };
        let steps = (scale * STEPS as f32 + 0.5) as u32;
        (steps, steps as f32 / STEPS as f32 / self.rate as f32)
    }

    pub(crate) fn advance(&mut self) {
        self.tick += 1;
        let flow = self.next_flow();
        self.awake_ticks += u64::from(flow == Flow::Running);
        (self.steps, self.delta) = self.next();
        self.hit_stop.0 -= u32::from(flow == Flow::HitStop);
        self.clock += self.steps();
    }

    /// Takes the tick count over from the scene that covered this one.
    pub(crate) fn resume(&mut self, tick: u64) {
        self.tick = tick;
    }
}
