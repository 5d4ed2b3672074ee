//! Lines of text over the game: what a loop or a build is doing, and what is broken.

use super::{BACKDROP, text_style};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::text::Anchor;
use miniflow_core::{Bounds, Color, Vec2};
use std::time::Duration;

pub(super) const PROBLEM_COLOR: Color = Color::hex(0xff8f80);
const NOTICE_COLOR: Color = Color::hex(0xf2c66d);
const NOTICE_LASTS: Duration = Duration::from_secs(8);
/// Lines of a problem that are shown. The terminal has all of it.
const MOST_LINES: usize = 14;

#[derive(Default)]
pub(crate) struct Banner {
    pub status: &'static str,
    pub is_building: bool,
    /// It stays until the next build.
    pub problem: String,
    /// With the time at which it was first drawn.
    pub notice: (String, Option<Duration>),
}

impl Banner {
    /// Below the bar of a pause.
    pub fn draw(&mut self, now: Duration, frame: &mut Frame) {
        if !self.notice.0.is_empty() && now > *self.notice.1.get_or_insert(now) + NOTICE_LASTS {
            self.notice.0.clear();
        }
        let (screen, style) = (frame.screen.size(), text_style(frame));
        let (margin, mut top) = (style.size * 0.5, style.size * 2.4);
        let building = if self.is_building { "Building…" } else { "" };
        for (text, color) in [
            (self.status, style.color),
            (building, style.color),
            (&self.notice.0, NOTICE_COLOR),
            (&self.problem, PROBLEM_COLOR),
        ] {
            let end = text.match_indices('\n').nth(MOST_LINES - 1).map_or(text.len(), |it| it.0);
            if end > 0 {
                let style =
                    style.color(color).wrap(screen.x - 2.0 * margin).anchor(Anchor::TopLeft);
                let size = frame.fonts.measure(&text[..end], &style) + Vec2::splat(2.0 * margin);
                let mut canvas = frame.plane(Plane::Tools);
                canvas.rect(Bounds::from_corner(Vec2::new(0.0, top), size), BACKDROP);
                canvas.text(&text[..end], Vec2::new(margin, top + margin), style);
                top += size.y;
            }
        }
    }
}
