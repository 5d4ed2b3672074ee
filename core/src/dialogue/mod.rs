//! Talks: what characters say, and what the player may answer.
//!
//! ```
//! use miniflow_core::{Content, Setup, content::MemoryFiles, prelude::*};
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Village;
//!     impl Game for Village {}
//! }
//!
//! let smith = r#"{"name": "Brannoch", "nodes": {"start": [
//!     "Skates?",
//!     {"choices": [{"say": "Yes.", "do": "add :skates 2"}, "No."]}
//! ]}}"#;
//! let files = MemoryFiles::new().with("assets/dialogues/smith.json", smith);
//! let mut setup = Setup::default();
//! setup.content = Content::read::<Village>(&files, Content::default()).0.into();
//! let mut world = World::new(Village, setup);
//! world.run(&"talk smith".parse()?)?;
//! assert_eq!(world.line().unwrap().choices, ["Yes.", "No."]);
//! world.answer(0)?;
//! assert_eq!(world.globals().int("skates"), 2);
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod direction;
mod read;
pub(crate) mod stage;
mod style;
mod talk;

pub use style::BoxStyle;
pub use talk::Line;
pub(crate) use talk::{Talk, Talks};

use crate::source::full_name;
use crate::{Error, Name, condition::Condition};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use direction::Direction;

/// What follows a node's name in the global that counts one of its steps.
pub(crate) fn step_name(identity: &str) -> String {
    alloc::format!("#{:08x}", crate::Data::state_hash(&String::from(identity)) as u32)
}

/// All of a game's dialogue.
#[derive(Clone, Debug, Default)]
pub struct Dialogues {
    /// By full name, such as `smith.hello`.
    pub(crate) nodes: BTreeMap<String, Vec<Op>>,
    pub(crate) speakers: BTreeMap<String, Speaker>,
    /// The strings that lines take from the string tables, each with its error if there is none.
    borrowed_keys: Vec<(String, Error)>,
    /// For each [`Op::Do`]: its node and index, its file, and its path in that.
    effects: Vec<(Name, usize, String, String)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Speaker {
    /// A key, or empty.
    pub(crate) name: String,
    pub(crate) portrait: Name,
    pub(crate) voice: Name,
}

/// A node's nested steps lie flat, so a place in a talk is a node and an index.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    /// Goes on at the index unless the guard lets it pass.
    Unless(Guard, usize),
    Jump(usize),
    /// Counts a step that runs once, in the global of this name.
    Count(String),
    Do(Condition),
    /// Starts a stage direction.
    Direct(Direction),
    /// Goes on once the directions are over.
    Await,
    Say {
        key: String,
        speaker: Name,
        portrait: Option<Name>,
    },
    /// Goes to one of the arms, or to the index if none is open.
    Random(Vec<Arm>, usize),
    /// As `Random`, but the player picks.
    Choose(Vec<Arm>, usize),
    Goto(Name),
    End,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Guard {
    pub(crate) condition: Condition,
    /// The global that counts a step which runs once.
    pub(crate) once: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Arm {
    pub(crate) guard: Guard,
    /// The key of a choice's label.
    pub(crate) label: String,
    pub(crate) start: usize,
    /// The action `cancel` picks this choice.
    pub(crate) is_cancel: bool,
}

impl Op {
    /// Whether it neither shows a line nor leads elsewhere.
    fn is_silent(&self) -> bool {
        matches!(self, Self::Do(_) | Self::Direct(_) | Self::Await)
    }
}

impl Dialogues {
    /// The full name of every node, in order.
    pub fn nodes(&self) -> impl Iterator<Item = &str> {
        self.nodes.keys().map(String::as_str)
    }

    /// The file of a node's op, and the path of its `do` in that.
    pub(crate) fn place_of_effects(&self, node: &str, index: usize) -> Option<(&str, &str)> {
        let (.., file, path) = self.effects.iter().find(|it| it.0 == *node && it.1 == index)?;
        Some((file, path))
    }

    /// For the key of each line and choice, its speaker's id and its node. A choice has no speaker.
    pub(crate) fn lines(&self) -> BTreeMap<&str, (Option<&str>, &str)> {
        let mut lines = BTreeMap::new();
        for (node, op) in
            self.nodes.iter().flat_map(|(node, ops)| ops.iter().map(move |op| (&**node, op)))
        {
            match op {
                Op::Say { key, speaker, .. } => {
                    _ = lines.entry(&**key).or_insert((Some(&**speaker), node))
                }
                Op::Choose(arms, _) => {
                    lines.extend(arms.iter().map(|arm| (&*arm.label, (None, node))))
                }
                _ => {}
            }
        }
        lines
    }

    /// The full name of the node that `cx.talk(name, ..)` begins at.
    ///
    /// # Errors
    /// If there is none, with the closest name.
    pub fn find(&self, name: &str) -> Result<&str, Error> {
        let name = full_name(name);
        let found = self.nodes.get_key_value(name.as_str()).map(|(name, _)| name.as_str());
        found.ok_or_else(|| Error::unknown("dialogue node", &name, self.nodes()))
    }
}
