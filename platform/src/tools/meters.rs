//! The figures of `--debug`.

use super::costs::{COSTS, PROBE};
use super::{BACKDROP, Tools, text_style};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::text::{Align, Anchor, TextBuffer};
use miniflow_core::{Bounds, Game, Vec2, World};
use std::fmt::{self, Write};
use std::time::{Duration, Instant};

/// Figures change this often, which is slow enough to read.
pub(super) const SPAN: Duration = Duration::from_millis(500);
/// Lines of time by class.
const MOST_COSTS: usize = 6;
const MIB: f64 = 1024.0 * 1024.0;

/// How long something took in the last span of time, and how often it happened.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meter {
    since: Option<Instant>,
    count: u32,
    total: Duration,
    worst: Duration,
    /// The mean, the worst and the rate.
    shown: Option<(Duration, Duration, f32)>,
}

impl Meter {
    pub fn record(&mut self, start: Instant, end: Instant) {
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

/// The logic's side of the overlay.
#[derive(Default)]
pub(crate) struct Meters {
    pub is_shown: bool,
    pub ticks: Meter,
    writing: Meter,
}

impl Meters {
    /// Has the world's zones timed if anything shows them.
    pub fn probe<G: Game>(&self, world: &mut World<G>) {
        world.set_probe((self.is_shown || cfg!(feature = "tracy")).then_some(PROBE));
    }

    /// Writes the world's frame, with gizmos and figures if they are on. With no window there
    /// are no times, so a screenshot is the same in every run.
    pub fn draw<G: Game>(
        &mut self,
        world: &mut World<G>,
        tools: Option<&Tools>,
        frame: &mut Frame,
    ) {
        frame.gizmos = self.is_shown;
        let start = Instant::now();
        world.draw(frame);
        if !self.is_shown {
            return;
        }
        self.writing.record(start, Instant::now());
        let (mut names, mut values) = (TextBuffer::default(), TextBuffer::default());
        let mut row = |name: &str, value: fmt::Arguments| {
            _ = (writeln!(names, "{name}"), writeln!(values, "{value}"))
        };
        row("scene", format_args!("{} at tick {}", world.scene_name(), world.time().tick()));
        row(
            "entities",
            format_args!("{}, {} in view", world.entity_count(), frame.entities().len()),
        );
        if let Some((frames, stats)) = tools.map(|tools| *tools.drawn()) {
            row("tick", format_args!("{}", self.ticks));
            row("sort", format_args!("{}", self.writing));
            row("frame", format_args!("{frames}"));
            row(
                "draws",
                format_args!(
                    "{}, {} quads, {} tile strips",
                    stats.draws, stats.instances, stats.strips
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
