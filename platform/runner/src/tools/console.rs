//! The drop-down console. It works while the game is paused or loading.

use super::completion::{Vocabulary, shared_start};
use super::transcript::{Tone, note, transcript};
use super::{BACKDROP, text_style};
use crate::input::{Event, Mapper};
use miniflow_core::command::{self, Command};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::text::Anchor;
use miniflow_core::{Bounds, Color, Vec2};

const PROMPT: &str = "> ";
/// The share of the screen's height that it covers.
const HEIGHT: f32 = 0.55;
/// Lines that Page Up and Page Down go by.
const PAGE: usize = 10;
/// A longer list of completions would push all else out of sight.
const MOST_OFFERS: usize = 60;
/// The width of a terminal's character, and how many of them a first column can have.
const COLUMN_EMS: f32 = 0.55;
const WIDEST_COLUMN: usize = 48;
const ACCENT: Color = Color::hex(0xf2c66d);
const PROBLEM: Color = Color::hex(0xff8a80);
const HINT: Color = Color::hex(0x8990ab);

#[derive(Default)]
pub(crate) struct Console {
    is_enabled: bool,
    is_open: bool,
    /// The line that is being typed, before the caret and after it.
    before: String,
    after: String,
    history: Vec<String>,
    /// While going through the history: the place in it, and the line that was being typed.
    recalled: Option<(usize, String)>,
    /// Lines of the transcript that are below what shows.
    scroll: usize,
    /// The key that opens it also types a character, which is not meant.
    ignores_text: bool,
    pub vocabulary: Vocabulary,
    /// The world may have words that the vocabulary lacks.
    pub wants_vocabulary: bool,
    /// What was drawn last of the transcript, if nothing else has changed since.
    drawn: Option<u64>,
}

impl Console {
    pub fn open(&mut self) {
        (self.is_enabled, self.is_open, self.wants_vocabulary) = (true, true, true);
    }

    /// Opens it with a line to edit.
    pub fn offer(&mut self, line: String) {
        self.open();
        (self.before, self.after, self.drawn) = (line, String::new(), None);
    }

    /// Says whether it took the event, which the game then must not get.
    pub fn handle(&mut self, event: &Event, mapper: &mut Mapper) -> bool {
        match event {
            _ if !self.is_enabled => return false,
            Event::KeyDown { key, is_repeat, .. } if key.name() == "grave" => {
                self.is_open ^= !is_repeat;
                (self.ignores_text, self.wants_vocabulary) = (true, self.is_open);
                mapper.release_all();
            }
            Event::Text(_) if std::mem::take(&mut self.ignores_text) => {}
            Event::KeyDown { .. } if !self.is_open => {
                self.ignores_text = false;
                return false;
            }
            _ if !self.is_open => return false,
            Event::Text(text) => self.type_text(text),
            Event::Paste(text) => self.type_text(&text.trim().replace('\n', "; ")),
            Event::KeyDown { key, label, has_control, .. } => {
                self.ignores_text = false;
                mapper.commands.extend(self.press(label.unwrap_or(*key).name(), *has_control));
            }
            Event::Wheel(steps) => self.scroll_by(steps.round() as isize),
            Event::MouseButton(_, true, _) => {}
            _ => return false,
        }
        self.drawn = None;
        true
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.before.extend(text.chars().filter(|letter| !letter.is_control()));
    }

    /// Returns the commands that the key has entered.
    pub(super) fn press(&mut self, key: &str, control: bool) -> Vec<Command> {
        match key {
            "enter" | "kp_enter" => return self.enter(),
            "escape" => self.is_open = false,
            "tab" => self.complete(),
            "backspace" if control => {
                self.before.truncate(self.before.trim_end().rfind(' ').map_or(0, |at| at + 1));
            }
            "backspace" => _ = self.before.pop(),
            "delete" => _ = self.take_next(),
            "u" if control => self.before.clear(),
            "left" => self.before.pop().into_iter().for_each(|it| self.after.insert(0, it)),
            "right" => self.take_next().into_iter().for_each(|it| self.before.push(it)),
            "home" => self.after = self.take_line(),
            "end" => self.before = self.take_line(),
            "up" => self.recall(-1),
            "down" => self.recall(1),
            "page_up" => self.scroll_by(PAGE as isize),
            "page_down" => self.scroll_by(-(PAGE as isize)),
            _ => {}
        }
        Vec::new()
    }

    pub(super) fn line(&self) -> String {
        [&*self.before, &self.after].concat()
    }

    fn take_line(&mut self) -> String {
        std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)
    }

    fn take_next(&mut self) -> Option<char> {
        (!self.after.is_empty()).then(|| self.after.remove(0))
    }

    fn scroll_by(&mut self, lines: isize) {
        self.scroll = self
            .scroll
            .saturating_add_signed(lines)
            .min(transcript().lines.len().saturating_sub(PAGE));
    }

    fn enter(&mut self) -> Vec<Command> {
        let line = self.take_line();
        (self.recalled, self.scroll, self.wants_vocabulary) = (None, 0, true);
        note(Tone::Typed, format_args!("{PROMPT}{line}"));
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        command::parse(&line).inspect_err(|error| note(Tone::Problem, error)).unwrap_or_default()
    }

    fn recall(&mut self, step: isize) {
        let line = self.take_line();
        let (place, draft) = self.recalled.take().unwrap_or((self.history.len(), line));
        let place = place.saturating_add_signed(step);
        self.before = self.history.get(place).unwrap_or(&draft).clone();
        self.recalled = (place < self.history.len()).then_some((place, draft));
    }

    fn complete(&mut self) {
        let (begun, offers) = self.vocabulary.complete(&self.before);
        let (start, shared) = (self.before.len() - begun.len(), shared_start(&offers));
        let quote = if begun.starts_with('"') || shared.contains(' ') { "\"" } else { "" };
        let word = match offers.len() {
            0 => return,
            1 => format!("{quote}{shared}{quote} "),
            _ if quote.len() + shared.len() > begun.len() => format!("{quote}{shared}"),
            count => {
                let more = if count > MOST_OFFERS { "   …" } else { "" };
                self.scroll = 0;
                return note(Tone::Answer, offers[..count.min(MOST_OFFERS)].join("   ") + more);
            }
        };
        self.before.replace_range(start.., &word);
    }

    /// Whether it would look other than when it was last drawn.
    pub fn has_changed(&self) -> bool {
        self.is_enabled
            && self.drawn.is_none_or(|count| self.is_open && count != transcript().count)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        if !self.is_open {
            self.drawn = Some(0);
            return;
        }
        let (style, fonts, transcript) = (text_style(frame), frame.fonts.clone(), transcript());
        self.drawn = Some(transcript.count);
        let panel = Bounds::new(Vec2::ZERO, (frame.screen.size() * Vec2::new(1.0, HEIGHT)).floor());
        let inner = panel.grow(-0.5 * style.size);
        let mut canvas = frame.plane(Plane::Tools).clipped(panel);
        canvas.rect(panel, BACKDROP);
        canvas.line(panel.corners()[3], panel.max, style.size * 0.25, ACCENT);

        let style = style.anchor(Anchor::BottomLeft);
        let caret = fonts.measure(&[PROMPT, &self.before].concat(), &style).x;
        let (at, line) =
            (Vec2::new(inner.min.x.min(inner.max.x - caret), inner.max.y), self.line());
        canvas.text(format_args!("{PROMPT}{line}"), at, style.color(ACCENT));
        let (foot, height) = (at + Vec2::RIGHT * caret, fonts.line_height(&style));
        canvas.line(foot, foot + Vec2::UP * height, style.size * 0.1, Color::WHITE);

        let (mut bottom, style) = (inner.max.y - 1.25 * height, style.wrap(inner.size().x));
        let hint =
            self.vocabulary.command(&self.before).map(|it| (HINT, format!("{it}: {}", it.help)));
        let lines =
            transcript.lines.iter().rev().skip(self.scroll).map(|(tone, line)| match tone {
                Tone::Typed => (ACCENT, line),
                Tone::Answer => (style.color, line),
                Tone::Problem => (PROBLEM, line),
            });
        for (color, line) in hint.iter().map(|(color, line)| (*color, line)).chain(lines) {
            if bottom <= 0.0 {
                break;
            }
            let (first, column, rest) = columns(line);
            let indent =
                (column as f32 * COLUMN_EMS * style.size).max(fonts.measure(first, &style).x);
            let style = style.color(color).wrap(inner.size().x - indent);
            canvas.text(rest, Vec2::new(inner.min.x + indent, bottom), style);
            bottom -= fonts.measure(rest, &style).y;
            canvas.text(first, Vec2::new(inner.min.x, bottom + height), style);
        }
    }
}

/// Splits a line that spaces line up for a terminal, as `help` does, into its first column, the
/// character at which the second begins, and the second.
fn columns(line: &str) -> (&str, usize, &str) {
    let split = line.split_once("  ").map(|(first, rest)| (first, rest.trim_start()));
    match split.filter(|(_, rest)| line.len() - rest.len() <= WIDEST_COLUMN && !rest.contains("  "))
    {
        Some((first, rest)) => (first, line.len() - rest.len(), rest),
        None => ("", 0, line),
    }
}
