//! All that a game declares, in the order of its source.

use crate::signature::Parameter;
use syn::Ident;

/// The hooks of `Class`, with the names of their `Hook` variants.
pub const HOOKS: [(&str, &str); 8] = [
    ("create", "Create"),
    ("start", "Start"),
    ("think", "Think"),
    ("lazy_think", "LazyThink"),
    ("interact", "Interact"),
    ("click", "Click"),
    ("destroy", "Destroy"),
    ("draw", "Draw"),
];

/// Signals that the engine raises, which every game can handle.
pub const ENGINE_SIGNALS: [&str; 2] = ["Pressed", "Released"];

pub struct Game {
    pub state: Ident,
    pub parts: Parts,
}

/// Types go by their bare names, which are unique. `imports` has their paths.
#[derive(Default)]
pub struct Parts {
    pub imports: Vec<Vec<Ident>>,
    pub classes: Vec<Class>,
    pub pairs: Vec<Pair>,
    pub components: Vec<Ident>,
    pub events: Vec<Ident>,
    pub signals: Vec<Ident>,
    /// The handler, then its signal.
    pub handlers: Vec<(Ident, Ident)>,
    pub routines: Vec<Ident>,
    pub scenes: Vec<Ident>,
    pub catalog: Option<Ident>,
    /// Whether the game may have a `pre_render` hook.
    pub pre_renders: bool,
    /// The same for `generate_level`.
    pub generates_levels: bool,
    /// Systems and rules, in the order in which they run.
    pub systems: Vec<System>,
    pub commands: Vec<Command>,
}

pub struct Class {
    pub name: Ident,
    pub hooks: Vec<String>,
}

/// A class, or else a component.
pub struct Side {
    pub name: Ident,
    pub is_class: bool,
}

pub struct Pair {
    pub active: Side,
    pub passive: Side,
    /// The phases of a contact in which it may have a hook.
    pub phases: Vec<&'static str>,
}

pub struct Function {
    pub path: Vec<Ident>,
    pub parameters: Vec<Parameter>,
}

pub struct System {
    pub function: Function,
    pub order: i32,
    /// One for each component parameter. A rule has none.
    pub components: Vec<Ident>,
}

pub struct Command {
    pub name: String,
    pub function: Function,
    pub help: String,
    pub cheat: bool,
}
