//! What `miniflow dev` and the game that it runs say to each other.

use miniflow_core::{Data, json};

/// Tells a message from what the game itself prints.
const MARK: &str = "\u{1}miniflow dev ";

/// A line on the game's standard input or output.
///
/// ```text
/// miniflow dev            the new build            the old build
///     starts it     ──▶   reads its content        plays on
///                   ◀──   Ready
///     HandOver      ──────────────────────────▶    writes its state, and stands still
///                   ◀──────────────────────────    HandedOver
///     Start         ──▶   reads that state, and opens its window over the old one
///                   ◀──   Drawn
///     ends the old build
/// ```
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[expect(missing_docs, reason = "the diagram explains them")]
pub enum DevMessage {
    /// A build has begun.
    #[default]
    Building,
    /// Why it has not led to a new game.
    Failed(String),
    Ready,
    HandOver,
    HandedOver,
    Start,
    Drawn,
}

impl DevMessage {
    /// With its line break.
    pub fn to_line(&self) -> String {
        format!("{MARK}{}\n", json::write(&self.to_value()))
    }

    /// What comes before a line's message, and the message if it has one.
    pub fn from_line(line: &[u8]) -> (&[u8], Option<Self>) {
        let read = || {
            let place = line.windows(MARK.len()).position(|it| it == MARK.as_bytes())?;
            let message = Self::from_value(&json::read(&line[place + MARK.len()..]).ok()?).ok()?;
            Some((&line[..place], Some(message)))
        };
        read().unwrap_or((line, None))
    }
}
