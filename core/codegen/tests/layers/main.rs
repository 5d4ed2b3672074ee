//! Fails on an import that runs against the layers of `docs/architecture.md`.
//!
//! It sees every path in the source, through re-exports and globs. It does not infer types, so it
//! cannot see a method or a field of a value whose type is never named.

mod mentions;
mod planted;
mod rules;
#[path = "../workspace/mod.rs"]
#[expect(dead_code, reason = "whether a name is public does not matter here")]
mod workspace;

use rules::{Arrows, Layers};
use std::collections::BTreeSet;
use workspace::Workspace;

/// A crate may use what its arrows point at, and whatever that may use.
const CRATES: Arrows = &[
    ("miniflow-codegen", &[]),
    ("miniflow-derive", &["miniflow-codegen"]),
    ("miniflow-base", &["miniflow-derive"]),
    ("miniflow-level", &["miniflow-base"]),
    ("miniflow-frame", &["miniflow-level"]),
    ("miniflow-tables", &["miniflow-frame"]),
    ("miniflow-core", &["miniflow-tables"]),
    ("miniflow-plan", &["miniflow-frame"]),
    ("miniflow-shader", &["miniflow-plan"]),
    ("miniflow-vk", &["miniflow-plan"]),
    ("miniflow-media", &["miniflow-core"]),
    ("miniflow-runner", &["miniflow-core", "miniflow-media"]),
    ("miniflow-web", &["miniflow-runner", "miniflow-plan"]),
    ("miniflow-project", &["miniflow-runner"]),
    ("miniflow-disk", &["miniflow-runner", "miniflow-shader"]),
    ("miniflow-pool", &["miniflow-tables"]),
    (
        "miniflow-platform",
        &["miniflow-disk", "miniflow-pool", "miniflow-project", "miniflow-web", "miniflow-vk"],
    ),
    ("miniflow", GAME),
    ("miniflow-probe", GAME),
    ("effects", GAME),
    ("arabic", GAME),
    ("crash", GAME),
    ("hello", GAME),
    ("platformer", GAME),
    ("room", GAME),
    ("shooter", GAME),
    ("strike", GAME),
    ("swarm", GAME),
];
const GAME: &[&str] = &["miniflow-platform", "miniflow-codegen"];

// A line is a layer, and the lowest comes first. A module may use its own layer and those before
// it. `a::b` takes that module, with those in it, out of the layer of `a`.
const CORE: Layers = &[
    "condition input probe sound sprite_name time variables",
    "source",
    "strings",
    "dialogue",
    "content",
    "gui save",
    "animation checker class component cx event game hierarchy names query scene schema signal task \
     visuals watch world world_text",
    "check prelude replay",
];

const RPG: Layers = &[
    "tables",
    "options",
    "events",
    "progress",
    "combat",
    "ui",
    "battle",
    "map",
    "screens",
    "check watch",
];

fn assert_none(faults: &BTreeSet<String>, table: &str) {
    let list = Vec::from_iter(faults.iter().map(String::as_str)).join("\n");
    assert!(faults.is_empty(), "against the table {table} in {}:\n\n{list}\n", file!());
}

#[test]
fn crates_keep_to_their_arrows() {
    assert_none(&rules::between_crates(&Workspace::read(), CRATES), "CRATES");
}

#[test]
fn core_keeps_to_its_layers() {
    assert_none(&rules::between_modules(&Workspace::read(), "miniflow-core", CORE), "CORE");
}

#[test]
fn the_rpg_keeps_to_its_layers() {
    assert_none(&rules::between_modules(&Workspace::read(), "miniflow", RPG), "RPG");
}
