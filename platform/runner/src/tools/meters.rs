//! The figures of `--debug`.

use super::costs::{self, COSTS};
use super::{BACKDROP, text_style};
use crate::game::AnyWorld;
use crate::{DrawStats, Instruments, Options};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::text::{Align, Anchor, TextBuffer};
use miniflow_core::{Bounds, Vec2};
use std::fmt::{self, Write};
use std::time::Duration;

/// Figures change this often, which is slow enough to read.
pub(super) const SPAN: Duration = Duration::from_millis(500);
/// Lines of time by class.
const MOST_COSTS: usize = 6;
const MIB: f64 = 1024.0 * 1024.0;

/// How long something took in the last span of time, and how often it happened.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meter {
    since: Option<Duration>,
    count: u32,
    total: Duration,
    worst: Duration,
    /// The mean, the worst and the rate.
    shown: Option<(Duration, Duration, f32)>,
}

impl Meter {
    pub fn record(&mut self, start: Duration, end: Duration) {
        let span = start - *self.since.get_or_insert(start);
        if span >= SPAN {
            let shown =
                (self.total / self.count, self.worst, self.count as f32 / span.as_secs_f32());
            *self = Self { since: Some(start), shown: Some(shown), ..Self::default() };
        }
        self.count += 1;
        self.total += end - start;
        self.worst = self.worst.max(end - start);
    }
}

impl fmt::Display for Meter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((mean, worst, rate)) = self.shown else { return f.write_str("–") };
        let [mean, worst] = [mean, worst].map(|time| time.as_secs_f32() * 1000.0);
        write!(f, "{mean:.2} ms, worst {worst:.2}, {rate:.0}/s")
    }
}

/// The times of ticks and frames, and the panel that shows them.
#[derive(Default)]
pub(crate) struct Meters {
    pub is_shown: bool,
    /// With no window there are none, so a screenshot is the same in every run.
    shows_times: bool,
    instruments: Instruments,
    ticks: Meter,
    writing: Meter,
    frames: Meter,
    last_frame: DrawStats,
}

impl Meters {
    pub fn new(options: &Options, instruments: Instruments) -> Self {
        Self {
            is_shown: options.debug,
            shows_times: !options.headless,
            instruments,
            ..Self::default()
        }
    }

    /// Has the world's zones timed if anything shows them, and gives the time if it is needed.
    pub fn begin_tick(&self, world: &mut dyn AnyWorld) -> Option<Duration> {
        let is_timed = self.is_shown || self.instruments.profiler.is_some();
        world.set_probe(is_timed.then(|| costs::probe(self.instruments)));
        self.is_shown.then(self.instruments.stopwatch)
    }

    pub fn end_tick(&mut self, start: Option<Duration>) {
        start.inspect(|start| self.ticks.record(*start, (self.instruments.stopwatch)()));
    }

    pub fn note_frame(&mut self, stats: DrawStats) {
        self.frames.record(stats.times[0], stats.times[1]);
        self.last_frame = stats;
    }

    /// Writes the world's frame, with gizmos and figures if they are on.
    pub fn draw(&mut self, world: &mut dyn AnyWorld, frame: &mut Frame) {
        frame.gizmos = self.is_shown;
        let start = self.is_shown.then(self.instruments.stopwatch);
        world.draw(frame);
        let Some(start) = start else { return };
        self.writing.record(start, (self.instruments.stopwatch)());
        let (mut names, mut values) = (TextBuffer::default(), TextBuffer::default());
        let mut row = |name: &str, value: fmt::Arguments| {
            _ = (writeln!(names, "{name}"), writeln!(values, "{value}"))
        };
        row("scene", format_args!("{} at tick {}", world.scene_name(), world.time().tick()));
        row(
            "entities",
            format_args!("{}, {} in view", world.entity_count(), frame.entities().len()),
        );
        if self.shows_times {
            let (frames, stats) = (self.frames, self.last_frame);
            row("tick", format_args!("{}", self.ticks));
            row("sort", format_args!("{}", self.writing));
            row("frame", format_args!("{frames}"));
            row(
                "draws",
                format_args!(
                    "{}, {} quads, {} tile strips",
                    stats.draws, stats.quads, stats.strips
                ),
            );
            row(
                "GPU",
                format_args!("{:.1} MiB, {} images", stats.memory as f64 / MIB, stats.images),
            );
            COSTS.with_borrow(|costs| {
                for (name, time) in costs.shown.iter().take(MOST_COSTS) {
                    row(name, format_args!("{:.3} ms", time.as_secs_f32() * 1000.0));
                }
            });
        }
        let (style, names, values) = (text_style(frame), names.trim_end(), values.trim_end());
        // A fixed least width keeps the panel from twitching with its digits.
        let size = frame.fonts.measure(values, &style).max(Vec2::new(13.0 * style.size, 0.0));
        let (margin, left) =
            (0.5 * style.size, frame.fonts.measure(names, &style).x + 0.5 * style.size);
        let corner = frame.screen.size() - size - Vec2::splat(margin);
        let mut canvas = frame.plane(Plane::Tools);
        canvas.rect(Bounds::new(corner + Vec2::LEFT * left, corner + size).grow(margin), BACKDROP);
        canvas.text(values, corner, style);
        let dim =
            style.color(style.color.with_alpha(0.6)).align(Align::End).anchor(Anchor::TopRight);
        canvas.text(names, corner + Vec2::LEFT * margin, dim);
    }
}
