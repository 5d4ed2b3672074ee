//! Checks the references between parts of the content, when all has been read.

use super::{Check, References, Site};
use crate::source::SEEN;
use crate::{Error, Game};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

impl<G: Game> Check<'_, G> {
    pub(super) fn fail_at(&mut self, site: &Site, error: Error) {
        self.mistakes.push(site.locate_error(self.tables, &error));
    }

    pub(super) fn check_globals(&mut self) {
        let set = core::mem::take(&mut self.references.set);
        for (site, name) in core::mem::take(&mut self.references.read) {
            if let Some(node) = name.strip_prefix(SEEN) {
                if !self.content.dialogues.nodes.contains_key(node) {
                    self.fail_at(
                        &site,
                        Error::unknown("dialogue node", node, self.content.dialogues.nodes()),
                    );
                }
            } else if !set.contains(&name) && !self.references.is_in_family(&name) {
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
            self.mistakes.push(site.locate_error(self.tables, &error));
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
