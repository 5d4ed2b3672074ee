//! What today's content would drop from a save, and the names that it says have changed.

use super::Check;
use crate::content::Files;
use crate::world::restart::Trial;
use crate::{Content, Error, Game, Value, json};
use alloc::{collections::BTreeSet, string::String, sync::Arc, vec::Vec};

/// A file that is named as the game names its saves counts, so that a damaged one is reported.
pub(super) fn is_save(files: &impl Files, path: &str) -> bool {
    let is_named = path.rsplit('/').next().is_some_and(|name| name.starts_with("slot-"));
    path.ends_with(".json")
        && files.read(path).and_then(|bytes| json::read(&bytes)).map_or(is_named, |save| {
            ["format", "game", "state"].iter().all(|key| save.get(key).is_some())
        })
}

impl<G: Game> Check<'_, G> {
    pub(super) fn check_former_names(&mut self, maps: &BTreeSet<String>) {
        let content = self.content;
        self.renames("nodes", |node| content.dialogues.nodes.contains_key(node));
        self.renames("maps", |path| maps.contains(path));
        self.mistakes.extend(content.check_renames("globals", |name| self.is_set(name)));
    }

    pub(super) fn check_save(&mut self, files: &impl Files, content: &Arc<Content>, path: &str) {
        let levels = |path: &str| files.read_tiled_level(path).map(Arc::new);
        let file = files.read(path).unwrap_or_default();
        let mut losses = Vec::new();
        match Trial::<G>::load(content, &file, &levels) {
            Ok((trial, dropped)) => {
                losses.extend(dropped.into_iter().chain(trial.visit_marked_maps(&levels)));
                let save = json::read(&file).unwrap_or_default();
                let globals = save.get("globals").and_then(Value::as_record).unwrap_or_default();
                let names = globals.iter().map(|(name, _)| content.current_name("globals", name));
                let lost = names.filter(|name| trial.has_global(name) && !self.is_set(name));
                let unused = |name| {
                    let hint = "if it is renamed, say so in assets/former_names.json, or else name it in Check::sets";
                    Error::new(format_args!("nothing sets \":{name}\"; {hint}")).in_file(path)
                };
                let unused: Vec<_> = lost.map(unused).collect();
                self.mistakes.extend(unused);
            }
            Err(why) => self
                .mistakes
                .push(Error::new(format_args!("it cannot be loaded: {why}")).in_file(path)),
        }
        let report = |loss| Error::new(format_args!("this would be dropped: {loss}")).in_file(path);
        self.mistakes.extend(losses.into_iter().map(report));
    }

    /// A family such as `visited.*` holds any name but a former one.
    fn is_set(&self, global: &str) -> bool {
        let set = &self.references.set;
        let is_former = self.content.current_name("globals", global) != global;
        set.contains(global) || (!is_former && self.references.is_in_family(global))
    }
}
