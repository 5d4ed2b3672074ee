//! What one part of the content says about another, which is judged when all has been read.

use super::{Check, Site};
use crate::command::Command;
use crate::condition::Condition;
use crate::content::SEEN;
use crate::{Error, Game};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec::Vec};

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
    /// The key of a text that shows a global.
    Text(String),
}

#[derive(Default)]
pub(super) struct References {
    /// Commands that are still to be checked.
    pub(super) commands: Vec<(Site, Command)>,
    /// Globals.
    pub(super) set: BTreeSet<String>,
    pub(super) read: Vec<(Site, String)>,
    /// Dialogue nodes.
    pub(super) nodes: Vec<(Site, String)>,
    /// From a node, or from outside the dialogue, to a node.
    pub(super) jumps: Vec<(Option<String>, String)>,
    /// Map and spot.
    pub(super) doors: Vec<(Site, String, String)>,
    pub(super) entities: Vec<(Site, String)>,
    pub(super) spawned: BTreeSet<String>,
    /// The names of the entities' variables that something reads or sets.
    pub(super) properties: BTreeSet<String>,
    /// Key and message.
    pub(super) expected: Vec<(Site, String, String)>,
    pub(super) fulfilled: BTreeSet<String>,
}

impl<G: Game> Check<'_, G> {
    pub(super) fn fail_at(&mut self, site: &Site, error: Error) {
        self.mistakes.push(site.blame(self.tables, &error));
    }

    pub(super) fn check_globals(&mut self) {
        let set = core::mem::take(&mut self.references.set);
        let prefixes: Vec<_> = set.iter().filter_map(|name| name.strip_suffix('*')).collect();
        for (site, name) in core::mem::take(&mut self.references.read) {
            if let Some(node) = name.strip_prefix(SEEN) {
                if !self.content.dialogues.nodes().any(|known| known == node) {
                    self.fail_at(
                        &site,
                        Error::unknown("dialogue node", node, self.content.dialogues.nodes()),
                    );
                }
            } else if !set.contains(&name) && !prefixes.iter().any(|it| name.starts_with(it)) {
                let hint = match miniflow_base::closest(
                    &name,
                    &Vec::from_iter(set.iter().map(|it| &**it)),
                ) {
                    Some(near) => alloc::format!("did you mean \":{near}\"?"),
                    None => "set it somewhere, or if the game's code does, say so with Check::sets"
                        .into(),
                };
                self.fail_at(
                    &site,
                    Error::new(format_args!(
                        "the global \":{name}\" is read but never set; {hint}"
                    )),
                );
            }
        }
    }

    /// A talk may begin at any file's `start`.
    pub(super) fn check_nodes(&mut self) {
        let References { nodes, jumps, .. } = &self.references;
        let mut targets = BTreeMap::<Option<&str>, Vec<&str>>::new();
        jumps.iter().for_each(|(from, to)| targets.entry(from.as_deref()).or_default().push(to));
        let mut open = targets.remove(&None).unwrap_or_default();
        open.extend(nodes.iter().map(|(_, node)| &**node).filter(|node| node.ends_with(".start")));
        let mut reached = BTreeSet::new();
        while let Some(node) = open.pop() {
            reached.insert(node);
            open.extend(targets.remove(&Some(node)).unwrap_or_default());
        }
        for (site, node) in nodes.iter().filter(|(_, node)| !reached.contains(&**node)) {
            let error = Error::new(format_args!(
                "nothing leads to the node {node:?}; add a goto or a talk, or remove it"
            ));
            self.mistakes.push(site.blame(self.tables, &error));
        }
    }

    pub(super) fn check_expectations(&mut self) {
        for (site, key, message) in core::mem::take(&mut self.references.expected) {
            if !self.references.fulfilled.contains(&key) {
                self.fail_at(&site, Error::new(message));
            }
        }
    }
}
