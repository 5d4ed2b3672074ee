//! The trees of tests and effects that levels, dialogue and quests share.
//!
//! ```
//! use miniflow_core::condition::{Branch, Condition, Effect, Variable};
//! use miniflow_core::Value;
//!
//! let door = Condition::parse(
//!     r#"{"kind": "if", "op": "gte", "left": ":kills", "right": 3, "next": {"kind": "hide"}}"#,
//! )?;
//! let (mut last, mut fired) = (Branch::default(), Vec::new());
//! for kills in 0..5 {
//!     let now = door.branch(&|_: &Variable| Some(Value::Int(kills)));
//!     fired.extend(door.effects(last, now).map(|effect| (kills, effect)));
//!     last = now;
//! }
//! assert_eq!(fired, [(3, &Effect::Hide)]);
//! # Ok::<(), miniflow_core::Error>(())
//! ```

mod effect;
mod read;
#[cfg(test)]
mod tests;
mod variable;

pub use effect::{Effect, NewTile, sum};
pub use variable::{Operand, Variable, Variables};

use crate::{Data, command::Op};
use alloc::{boxed::Box, vec::Vec};

/// How deep nodes may be nested. Reading and evaluating recurse, so this bounds their stack.
pub const MAX_DEPTH: usize = 48;

/// A tree of tests with effects on its branches. It is immutable: what changes is a [`Branch`].
///
/// The tests keep the shape of the tree. The effects lie flat in the order written, each with the
/// bit of its arm: the root, or one `next` or `else`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition {
    root: Arm,
    effects: Vec<(u64, Effect)>,
    reads: Vec<Variable>,
    writes: Vec<Variable>,
}

/// Which way a condition went: one bit for each arm that has effects and was reached.
/// The default is that of a condition that has not run yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Data)]
pub struct Branch(u64);

#[derive(Clone, Debug, Default, PartialEq)]
struct Arm {
    /// Zero if it has no effects of its own.
    bit: u64,
    forks: Vec<Fork>,
}

#[derive(Clone, Debug, PartialEq)]
struct Fork {
    test: Test,
    passed: Arm,
    failed: Arm,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Compare(Operand, Op, Operand),
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
}

impl Condition {
    /// Runs the tests. It allocates nothing, and no effect happens.
    pub fn branch(&self, variables: &impl Variables) -> Branch {
        Branch(self.root.reached(variables))
    }

    /// The effects of the arms that `now` reaches and `last` did not, in the order written.
    /// With a default `last` they are all the effects on the way, as a line of dialogue wants.
    pub fn effects(&self, last: Branch, now: Branch) -> impl Iterator<Item = &Effect> {
        let entered = now.0 & !last.0;
        self.effects.iter().filter(move |(bit, _)| entered & bit != 0).map(|(_, effect)| effect)
    }

    /// Whether all of its outermost tests pass, for a condition that guards a choice or a stage.
    pub fn holds(&self, variables: &impl Variables) -> bool {
        self.root.forks.iter().all(|fork| fork.test.passes(variables))
    }

    /// Every effect on any branch.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().map(|(_, effect)| effect)
    }

    /// The variables that its tests and effects read, once each.
    pub fn reads(&self) -> &[Variable] {
        &self.reads
    }

    /// The variables that its effects set, with a `set` command too, once each.
    pub fn writes(&self) -> &[Variable] {
        &self.writes
    }
}

impl Arm {
    fn reached(&self, variables: &impl Variables) -> u64 {
        self.forks.iter().fold(self.bit, |bits, fork| {
            let arm = if fork.test.passes(variables) { &fork.passed } else { &fork.failed };
            bits | arm.reached(variables)
        })
    }
}

impl Test {
    fn passes(&self, variables: &impl Variables) -> bool {
        match self {
            Self::Compare(left, op, right) => {
                op.holds(&left.value(variables), &right.value(variables))
            }
            Self::All(tests) => tests.iter().all(|test| test.passes(variables)),
            Self::Any(tests) => tests.iter().any(|test| test.passes(variables)),
            Self::Not(test) => !test.passes(variables),
        }
    }
}
