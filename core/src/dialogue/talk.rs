//! The state of the open talk, and of those that wait.

use super::stage::Stage;
use crate::{Data, Entity, Name, data::Sparse};
use alloc::{collections::VecDeque, string::String, vec::Vec};

/// What a talk is showing, in the player's language.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Line {
    /// The full name of the node that the talk is in.
    pub node: Name,
    /// The speaker's id.
    pub speaker: Name,
    /// The speaker's name, or nothing.
    pub name: String,
    /// A sprite's name, or nothing.
    pub portrait: Name,
    /// The whole line, with its styles. [`unstyled`](crate::text::unstyled) takes those out.
    pub text: String,
    /// What the player may answer, or nothing.
    pub choices: Vec<String>,
    /// The choice that the box has marked.
    pub selected: usize,
    /// Whether the box has more of the text to show, on this page or another.
    pub is_typing: bool,
    pub(crate) key: String,
    /// For each choice, its key and the op that it leads to.
    pub(crate) arms: Vec<(String, usize)>,
    /// Where the box's page begins in `text`, in bytes.
    pub(crate) page: usize,
    /// How many graphemes of that page are shown.
    pub(crate) typed: f32,
    /// Tells one set of choices from the last, which may look the same.
    pub(crate) number: u32,
    /// The choice that the action `cancel` picks.
    pub(crate) cancel: Sparse<Option<usize>>,
}

impl Line {
    /// The choice that the action `cancel` picks, if one is marked so.
    pub fn cancel_choice(&self) -> Option<usize> {
        self.cancel.0
    }
}

#[derive(Clone, Default, Data)]
pub(crate) struct Talks {
    pub(crate) open: Option<Talk>,
    /// First nodes and entities.
    pub(crate) waiting: VecDeque<(Name, Entity)>,
    pub(crate) speed: Option<f32>,
}

#[derive(Clone, Default, Data)]
pub(crate) struct Talk {
    pub(crate) first: Name,
    pub(crate) with: Entity,
    /// The next op of `line.node`.
    pub(crate) at: usize,
    pub(crate) line: Line,
    pub(crate) awaits_answer: bool,
    pub(crate) is_held: bool,
    pub(crate) is_over: bool,
    pub(crate) stage: Sparse<Stage>,
}

impl Talk {
    /// Whether it takes no step for now.
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_held || self.awaits_answer || self.stage.0.is_awaited
    }
}

impl Talks {
    pub(crate) fn line(&self) -> Option<&Line> {
        let talk = self.open.as_ref()?;
        (talk.awaits_answer && !talk.is_held && !talk.is_over).then_some(&talk.line)
    }

    /// Whether stage directions play with no line on show.
    pub(crate) fn awaits_directions(&self) -> bool {
        self.open.as_ref().is_some_and(|it| it.stage.0.is_awaited && !it.is_held && !it.is_over)
    }

    /// Drops every talk silently, since the world that they were about is gone.
    pub(crate) fn forget(&mut self) {
        *self = Self { speed: self.speed, ..Self::default() };
    }

    pub(crate) fn is_open_or_queued(&self) -> bool {
        self.open.is_some() || !self.waiting.is_empty()
    }

    pub(crate) fn is_active(&self) -> bool {
        self.open.as_ref().is_some_and(|talk| !talk.is_over) || !self.waiting.is_empty()
    }
}
