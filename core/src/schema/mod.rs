//! The joint between core and a game's generated code. It is not for games, and may change in
//! any release.
#![allow(missing_docs)]

mod commands;
mod rows;
mod visit;

pub use crate::component::{Store, borrow_component, return_component};
pub use crate::event::Queue;
pub use crate::world::{Painter, Simulation, interact};
pub use commands::{DryRun, Outcome, argument, command_info, is_builtin, unknown_command};
pub(crate) use commands::{all_commands, is_default};
pub use miniflow_derive::{GeneratedData, inline_world};
pub use rows::{Around, Rows};
pub(crate) use visit::visit;
pub use visit::{ClassVisitor, ComponentVisitor, EventVisitor};

use crate::command::{Builtin, Command};
use crate::physics::{Body, Group, Response};
use crate::{Class, Cx, Data, Error, Game, Look, Me, Next, Signal};
use core::ops::Range;

/// Signals that the engine raises.
pub mod signals {
    pub use crate::gui::{Pressed, Released};
}

#[diagnostic::on_unimplemented(
    message = "the generator has not seen `impl Game for {Self}`",
    note = "the crate's root needs `include_world!()`, and its build.rs `miniflow_codegen::generate`",
    note = "in a test or a single file, put the game inside `world! {{ ... }}`"
)]
pub trait Schema: Data {
    type Classes: Default + Send;
    type Lent<'a>: Default;
    type Components: Default + Send;
    type Events: Default + Send;
    type Stored: Data;
    /// The game's tables, or `()`.
    type Catalog: crate::Catalog;

    /// The game crate's folder, name and version, as Cargo knew them when it was built.
    const MANIFEST_DIR: &'static str;
    const PACKAGE: &'static str;
    const VERSION: &'static str;
    /// The files that are built into a release build, sorted by path.
    const CONTENT: &'static [(&'static str, &'static [u8])];
    /// Without a `pre_render` hook, a frame need not be copied for it to change.
    const PRE_RENDERS: bool;
    /// Without a `generate_level` hook, the code that saves such levels is not linked.
    const GENERATES_LEVELS: bool;
    /// By table.
    const CLASSES: &'static [ClassInfo];
    const PAIRS: &'static [PairInfo];
    const COMPONENTS: &'static [&'static str];
    const EVENTS: &'static [&'static str];
    const SIGNALS: &'static [&'static str];
    const SCENES: &'static [&'static str];
    const COMMANDS: &'static [Builtin];

    fn think(sim: &mut Simulation<Self>);
    fn lazy_think(sim: &mut Simulation<Self>);
    fn touch(sim: &mut Simulation<Self>);
    fn systems(sim: &mut Simulation<Self>);
    /// Runs `create`, `start`, `interact`, `click` or `destroy` on some rows of a table.
    fn hook(sim: &mut Simulation<Self>, table: usize, hook: Hook, rows: Range<usize>);
    fn draw_classes(painter: &mut Painter<Self>);
    fn command(command: &Command, cx: &mut Cx<Self>) -> Result<(), Error>;
    fn resume(routine: &mut Self::Stored, me: Me, cx: &mut Cx<Self>) -> Next;
    fn raise_pressed(signal: signals::Pressed, cx: &mut Cx<Self>);
    fn raise_released(signal: signals::Released, cx: &mut Cx<Self>);
    fn scene_named(name: &str) -> Option<Self::Stored>;
    fn enter_scene(scene: &Self::Stored, sim: &mut Simulation<Self>);

    fn visit_class<V: ClassVisitor<Self>>(table: usize, visitor: V) -> Option<V::Output>;
    fn visit_component<V: ComponentVisitor<Self>>(id: usize, visitor: V) -> Option<V::Output>;
    fn visit_event<V: EventVisitor<Self>>(id: usize, visitor: V) -> Option<V::Output>;
}

/// Declares traits that only the generator implements, so that a type which it missed is an error
/// at the game's own `impl`.
macro_rules! generated {
    ($(pub trait $name:ident: $bound:ident { $($items:tt)* })*) => {$(
        #[diagnostic::on_unimplemented(
            message = "the generator has not seen this `impl` for `{Self}`",
            label = "not in the World",
            note = "it reads the `impl`s in the crate's modules, but not those inside a function, \
                    a macro or `#[cfg(test)]`",
            note = "in a test, put the game inside `world! {{ ... }}`"
        )]
        pub trait $name: $bound { $($items)* }
    )*};
}

generated! {
    pub trait Member: Data {
        type Game: Game;
    }

    pub trait ClassEntry: Member {
        const TABLE: usize;
        fn of(all: &<Self::Game as Schema>::Classes) -> &Rows<Self>;
        fn of_mut(all: &mut <Self::Game as Schema>::Classes) -> &mut Rows<Self>;
        fn lend(rows: Around<'_, Self>) -> Lent<'_, Self>;
        fn lent<'a, 'b>(lent: &'b Lent<'a, Self>) -> Option<&'b Around<'a, Self>>;
        fn lent_mut<'a, 'b>(lent: &'b mut Lent<'a, Self>) -> Option<&'b mut Around<'a, Self>>;
    }

    pub trait ComponentEntry: Member {
        const ID: usize;
        fn of(all: &<Self::Game as Schema>::Components) -> &Store<Self>;
        fn of_mut(all: &mut <Self::Game as Schema>::Components) -> &mut Store<Self>;
    }

    pub trait EventEntry: Member {
        const ID: usize;
        fn of(all: &<Self::Game as Schema>::Events) -> &Queue<Self>;
        fn of_mut(all: &mut <Self::Game as Schema>::Events) -> &mut Queue<Self>;
    }

    pub trait StoredEntry: Member {
        fn store(self) -> <Self::Game as Schema>::Stored;
    }
}

pub type Lent<'a, C> = <<C as Member>::Game as Schema>::Lent<'a>;

#[diagnostic::on_unimplemented(message = "the generator has not seen `impl Signal for {S}`")]
pub trait Raises<S: Signal>: Schema {
    const SIGNAL: usize;
    fn handle(
        handler: &mut Self::Stored,
        me: Me,
        signal: &S,
        cx: &mut Cx<Self>,
    ) -> Option<S::Reply>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Create,
    Start,
    Think,
    LazyThink,
    Interact,
    Click,
    Destroy,
    Draw,
}

impl Hook {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Start => "start",
            Self::Think => "think",
            Self::LazyThink => "lazy_think",
            Self::Interact => "interact",
            Self::Click => "click",
            Self::Destroy => "destroy",
            Self::Draw => "draw",
        }
    }
}

/// Labels, markers and rules keep their places in a scene with gravity.
pub(crate) const WEIGHTLESS: Body = Body::POINT.gravity_scale(0.0);

pub struct ClassInfo {
    pub(crate) name: &'static str,
    pub(crate) body: Body,
    pub(crate) look: Look,
    pub(crate) variables: &'static [&'static str],
    hooks: &'static [Hook],
}

impl ClassInfo {
    pub const CLASSLESS: Self =
        Self { name: "", body: WEIGHTLESS, look: Look::NONE, variables: &[], hooks: &[] };

    pub const fn of<C: Class>(name: &'static str, hooks: &'static [Hook]) -> Self {
        Self { name, body: C::BODY, look: C::LOOK, variables: C::VARIABLES, hooks }
    }

    pub(crate) fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }
}

pub struct PairInfo {
    pub(crate) active: Group,
    pub(crate) passive: Group,
    pub(crate) response: Response,
}

impl PairInfo {
    pub const fn new(active: Group, passive: Group, response: Response) -> Self {
        Self { active, passive, response }
    }
}

/// Both sides of each pair.
pub(crate) fn paired_groups<G: Schema>() -> impl Iterator<Item = Group> {
    G::PAIRS.iter().flat_map(|pair| [pair.active, pair.passive])
}

/// The warning for a class whose entities are on a collision layer, if it has pairs to lose.
pub(crate) fn layer_warning<G: Schema>(table: usize) -> Option<Error> {
    let class = G::CLASSES[table].name;
    paired_groups::<G>().any(|group| group == Group::Table(table)).then(|| {
        Error::new(format_args!(
            "a {class} has a body with `.layer(..)`, so no `impl Touches` of its class runs for it; \
             leave the layer out, use `TouchesAny` with a component, or switch on purpose with `set_layer`"
        ))
    })
}

/// The table of the class of this name.
pub(crate) fn table_named<G: Schema>(name: &str) -> Result<usize, Error> {
    let names = || G::CLASSES.iter().map(|class| class.name).skip(1);
    let index = names().position(|known| known == name);
    index.map(|index| index + 1).ok_or_else(|| Error::unknown("class", name, names()))
}

/// Brings in the `World` and `Cx` that `build.rs` generated. It goes in the crate's root.
#[macro_export]
macro_rules! include_world {
    () => {
        use $crate as miniflow_engine;
        include!(concat!(env!("OUT_DIR"), "/world.rs"));
    };
}

/// Holds a whole game and writes its `World` and `Cx`, as `build.rs` does for a crate.
/// It is for tests, doctests and games of one file. See [`Class`] for an example.
#[macro_export]
macro_rules! world {
    ($($items:tt)*) => {
        use $crate as miniflow_engine;
        $crate::schema::inline_world! { $($items)* }
    };
}
