//! The bar that shows where in time the world is, and the variables of the entity that was clicked.

use super::{BACKDROP, Remote, text_style};
use crate::game::AnyWorld;
use crate::options::Options;
use miniflow_core::command::Argument;
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::text::Anchor;
use miniflow_core::{Bounds, Color, Entity, Value, Vec2};
use std::fmt;

const ACCENT: Color = Color::hex(0xf2c66d);
const REPLAY_KEYS: &str = "Space pause    , . step    ← → seek    ↑ ↓ speed";
const REWIND_KEYS: &str = "F1 rewind    F2 F3 step    F4 play on    F7 loop";
/// Characters of a variable and its value that the panel shows.
const LONGEST_ROW: usize = 40;

#[derive(Default)]
pub(crate) struct Overlay {
    is_replay: bool,
    is_debugging: bool,
    pub selected: Entity,
    /// The panel's box and a row's height, as last drawn.
    panel: Option<(Bounds, f32)>,
}

/// Seconds as `1:05`.
struct Clock(u64);

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl Overlay {
    pub fn new(options: &Options) -> Self {
        Self { is_replay: options.replay.is_some(), is_debugging: options.debug, ..Self::default() }
    }

    /// `last` is the last tick of the world's log.
    pub fn draw(
        &mut self,
        world: &mut dyn AnyWorld,
        last: u64,
        remote: &mut Remote,
        frame: &mut Frame,
    ) {
        if !self.is_replay && !self.is_debugging {
            return;
        }
        let track =
            (self.is_replay || world.is_paused()).then(|| self.draw_bar(world, last, frame));
        self.panel = self.draw_panel(world, frame);
        remote.track = track.filter(|_| self.is_replay);
        remote.panel = self.panel.map(|(area, _)| area);
    }

    /// Along the top, since the figures of `--debug` and most dialogue are at the bottom.
    fn draw_bar(&self, world: &dyn AnyWorld, last: u64, frame: &mut Frame) -> Bounds {
        let (style, width) = (text_style(frame), frame.screen.size().x);
        let (tick, rate, em) = (world.time().tick(), u64::from(world.time().rate()), style.size);
        let area = Bounds::new(Vec2::ZERO, Vec2::new(width, 2.4 * em));
        let mut canvas = frame.plane(Plane::Tools);
        canvas.rect(area, BACKDROP);
        let line = |share: f32| Bounds::new(Vec2::ZERO, Vec2::new(width * share, 0.5 * em));
        canvas.rect(line(1.0), style.color.with_alpha(0.25));
        canvas.rect(line(tick as f32 / last.max(1) as f32), ACCENT);
        let (now, length, speed) = (Clock(tick / rate), Clock(last / rate), world.timescale());
        let state = if world.is_paused() { "    paused" } else { "" };
        let text = format_args!("{now} / {length}    tick {tick}    ×{speed}{state}");
        canvas.text(text, Vec2::new(0.5 * em, 0.8 * em), style);
        let dim = style.color(style.color.with_alpha(0.6)).anchor(Anchor::TopRight);
        let keys = if self.is_replay { REPLAY_KEYS } else { REWIND_KEYS };
        canvas.text(keys, Vec2::new(width - 0.5 * em, 0.8 * em), dim);
        area
    }

    fn draw_panel(&self, world: &mut dyn AnyWorld, frame: &mut Frame) -> Option<(Bounds, f32)> {
        let body = world.bounds(self.selected)?;
        let marker =
            Bounds::new(world.camera().to_screen(body.min), world.camera().to_screen(body.max));
        let row =
            |(name, value): &(String, Value)| match format!("{name}  {value}").replace('\n', " ") {
                row if row.chars().count() <= LONGEST_ROW => row,
                row => row.chars().take(LONGEST_ROW - 1).chain(['…']).collect(),
            };
        let rows: Vec<_> = world.variables(self.selected).iter().map(row).collect();
        let mut style = text_style(frame);
        let corner = Vec2::new(0.5, 3.4) * style.size;
        // Many variables make the text smaller, so that each can still be clicked.
        let room = (frame.screen.size().y - corner.y) / (rows.len() + 1) as f32;
        style.size *= (room / frame.fonts.line_height(&style)).min(1.0);
        let (text, height) = (rows.join("\n"), frame.fonts.line_height(&style));
        let area = Bounds::from_corner(corner, frame.fonts.measure(&text, &style));
        let mut canvas = frame.plane(Plane::Tools);
        let corners = marker.grow(1.0).corners();
        for side in 0..4 {
            canvas.line(corners[side], corners[(side + 1) % 4], 0.2 * style.size, ACCENT);
        }
        canvas.rect(area.grow(0.5 * style.size), BACKDROP);
        canvas.text(&text, corner, style);
        Some((area, height))
    }

    /// Picks the entity at a point of the screen. On a row of the panel, it gives the command that
    /// sets that variable to what it is, for the console to edit.
    pub fn click(&mut self, world: &mut dyn AnyWorld, point: Vec2) -> Option<String> {
        let Some((area, height)) = self.panel.filter(|(area, _)| area.contains(point)) else {
            self.selected = world.entity_at(point).unwrap_or_default();
            return None;
        };
        let variables = world.variables(self.selected);
        let (name, value) = variables.get(((point.y - area.min.y) / height) as usize)?;
        let variable = format!("{}.{name}", self.selected.address());
        Some(match value {
            Value::Text(text) => format!("set {variable} {}", Argument::Quoted(text)),
            Value::Record(_) | Value::List(_) => format!("set {variable}."),
            value => format!("set {variable} {value}"),
        })
    }
}
