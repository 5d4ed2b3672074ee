//! What the console shows. It belongs to the process, as the log does that it copies.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

const GREETING: &str =
    "help lists the commands. Tab completes. The key under Escape hides and shows this.";
/// Enough to scroll back through all of `help`, and many screens more.
const MOST_LINES: usize = 500;
/// Characters of a line that are kept, so that one huge value cannot slow every frame.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Typed,
    Answer,
    Problem,
}

pub(super) struct Transcript {
    pub is_kept: bool,
    pub lines: VecDeque<(Tone, String)>,
    /// How many lines there have ever been.
    pub count: u64,
}

pub(super) fn transcript() -> MutexGuard<'static, Transcript> {
    static ALL: Mutex<Transcript> =
        Mutex::new(Transcript { is_kept: false, lines: VecDeque::new(), count: 0 });
    // A panic on another thread leaves the lines usable.
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts to keep what the console will show.
pub fn begin_transcript() {
    transcript().is_kept = true;
    note(Tone::Answer, GREETING);
}

/// For a host's logger: copies a message to the console, if there is one.
pub fn note_log(record: &log::Record) {
    note(
        if record.level() <= log::Level::Warn { Tone::Problem } else { Tone::Answer },
        record.args(),
    );
}

/// Adds lines to the console, if there is one.
pub(crate) fn note(tone: Tone, text: impl Display) {
    if !crate::HAS_TOOLS || !transcript().is_kept {
        return;
    }
    let (text, mut transcript) = (text.to_string(), transcript());
    for line in text.lines() {
        if transcript.lines.len() == MOST_LINES {
            transcript.lines.pop_front();
        }
        transcript.lines.push_back((tone, line.chars().take(LONGEST_LINE).collect()));
        transcript.count += 1;
    }
}
