//! The references that readers note for a check of content.

use crate::Error;
use crate::condition::Condition;
use alloc::string::String;

/// Something that the readers of dialogue and tables have met.
pub(crate) struct Mention {
    /// An error with the file and place, and no message.
    pub(crate) place: Error,
    /// The dialogue node that it is in, or nothing.
    pub(crate) node: String,
    pub(crate) what: What,
}

pub(crate) enum What {
    /// The node itself.
    Node,
    Goto(String),
    Condition(Condition),
    Sound(String),
    Entity(String),
    /// The key of a text that shows a global.
    Text(String),
}
