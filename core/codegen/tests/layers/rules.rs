//! Finds what breaks a table of layers.

use crate::mentions::{self, Mention};
use crate::workspace::{Target, Workspace};
use std::collections::BTreeSet;

/// Each crate with the crates that its arrows point at.
pub type Arrows<'a> = &'a [(&'a str, &'a [&'a str])];

/// The layers of one crate, lowest first. Each is a list of module paths with spaces between them.
pub type Layers<'a> = &'a [&'a str];

/// A crate may use what its arrows point at, and whatever that may use.
pub fn between_crates(source: &Workspace, arrows: Arrows) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for user in &source.crates {
        if !arrows.iter().any(|(name, _)| *name == user.name) {
            faults.insert(format!("{} is in no layer", user.name));
            continue;
        }
        let wrong = user.uses.iter().filter(|used| !leads(arrows, &user.name, used));
        faults.extend(wrong.map(|used| format!("{} uses {used}", user.name)));
    }
    faults
}

fn leads(arrows: Arrows, from: &str, to: &str) -> bool {
    let mut next = arrows.iter().filter(|(name, _)| *name == from).flat_map(|(_, next)| *next);
    next.any(|next| *next == to || leads(arrows, next, to))
}

/// A module may use its own layer and those below. It is in the layer of the longest path that it
/// starts with. The crate's root is in none: it may use all, and all may use what it declares.
pub fn between_modules(source: &Workspace, name: &str, layers: Layers) -> BTreeSet<String> {
    let root = source.root(name).unwrap_or_else(|| panic!("there is no library {name}"));
    let rows = layers.iter().enumerate();
    let entries: Vec<_> =
        rows.flat_map(|(layer, row)| row.split_whitespace().map(move |it| (it, layer))).collect();
    let path = |module: usize| source.modules[module].path.join("::");
    let layer = |module: usize| {
        let path = path(module) + "::";
        let holding = entries.iter().filter(|(entry, _)| path.starts_with(&format!("{entry}::")));
        holding.max_by_key(|(entry, _)| entry.len()).map(|(_, layer)| *layer)
    };
    let is_ours = |module: usize| module != root && source.modules[module].root == root;
    let modules = || (0..source.modules.len()).filter(|it| is_ours(*it));

    let mut faults = BTreeSet::new();
    let unplaced = modules().filter(|it| layer(*it).is_none());
    faults.extend(unplaced.map(|it| format!("{} is in no layer", path(it))));
    for (place, (entry, _)) in entries.iter().enumerate() {
        if !modules().any(|it| path(it) == *entry) {
            faults.insert(format!("{entry} is no module"));
        } else if entries[..place].iter().any(|(earlier, _)| earlier == entry) {
            faults.insert(format!("{entry} is listed twice"));
        }
    }
    for (user, item) in source.items.iter().filter(|(module, _)| is_ours(*module)) {
        let Some(limit) = layer(*user) else { continue };
        for mention in mentions::in_item(item) {
            for (home, name) in homes(source, *user, &mention) {
                if is_ours(home) && layer(home) > Some(limit) {
                    faults.insert(format!("{} uses {name} of {}", path(*user), path(home)));
                }
            }
        }
    }
    faults
}

/// The modules that declare what a mention stands for, each with the name that it was found by.
fn homes<'a>(source: &Workspace, user: usize, mention: &'a Mention) -> Vec<(usize, &'a str)> {
    // `Type::function` resolves only as far as the type.
    for length in (1..=mention.path.len()).rev() {
        let targets = source.resolve(user, &mention.path[..length]);
        if !targets.is_empty() {
            let homes = targets.into_iter().filter_map(|target| match target {
                Target::Item(id) => Some(source.items[id].0),
                Target::Module(id) => mention.may_be_module.then_some(id),
                Target::Foreign(_) => None,
            });
            return homes.map(|home| (home, mention.path[length - 1].as_str())).collect();
        }
    }
    Vec::new()
}
