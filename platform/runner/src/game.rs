//! A game and its world with their type erased, so that the rest is compiled once.

use crate::{ContentFiles, HAS_TOOLS, needs_tools};
use miniflow_core::command::{Builtin, Command};
use miniflow_core::content::Problems;
use miniflow_core::frame::{Camera, Frame};
use miniflow_core::level::Level;
use miniflow_core::probe::Probe;
use miniflow_core::replay::{Cursor, Header, Log, Monkey, Watch};
use miniflow_core::save::Stamp;
use miniflow_core::*;
use std::any::Any;
use std::sync::Arc;

/// Checks content with a game's classes: all these paths, or only those of the second list.
pub type Checker = fn(&ContentFiles, Content, &[String], &[String]) -> Vec<Error>;
pub(crate) type Levels<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<Level>, Error>;

/// What a host needs to know of a game before it has a world.
#[derive(Clone, Copy)]
pub struct GameInfo {
    /// The name of its package.
    pub package: &'static str,
    /// The version of its package.
    pub version: &'static str,
    /// Where its sources were when it was built.
    pub manifest_dir: &'static str,
    /// The files that are built into it.
    pub content: &'static [(&'static str, &'static [u8])],
    /// Its window, screen and bindings.
    pub config: Config,
    /// What marks its saves.
    pub stamp: Stamp,
    /// Whether it names any of its state for saves.
    pub(crate) has_saved_fields: bool,
    /// Its [`Game::pre_render`], if it has one.
    pub pre_render: Option<fn(&mut Frame)>,
    /// Its [`Game::post_render`].
    pub post_render: fn(&Frame),
    pub(crate) read_content: fn(&ContentFiles, Content) -> (Content, Problems),
    pub(crate) header: fn(&Setup) -> Header,
}

impl GameInfo {
    /// Those of this game.
    pub fn of<G: Game>() -> Self {
        Self {
            package: G::PACKAGE,
            version: G::VERSION,
            manifest_dir: G::MANIFEST_DIR,
            content: G::CONTENT,
            config: G::CONFIG,
            stamp: Stamp::of::<G>(),
            has_saved_fields: !G::SAVES.fields.is_empty(),
            pre_render: G::PRE_RENDERS.then_some(G::pre_render),
            post_render: G::post_render,
            read_content: |files, base| Content::read::<G>(files, files.with_map_paths(base)),
            header: Header::new::<G>,
        }
    }

    /// The game's Tiled project, made from the text of an earlier one.
    pub fn tiled_project<G: Game>(existing: Option<&str>) -> Result<String, Error> {
        if HAS_TOOLS { World::<G>::tiled_project(existing) } else { Err(needs_tools("this")) }
    }

    /// The game's part in [`check`](crate::check).
    pub fn checker<G: Game>() -> Result<Checker, Error> {
        match HAS_TOOLS {
            true => Ok(|files, base, paths, only| {
                check_content::<G>(files, files.with_map_paths(base), paths, only)
            }),
            false => Err(needs_tools("check")),
        }
    }
}

/// Declares methods of the trait `AnyWorld` and implements them for any `World`. Those of the
/// tools are left out of a game that has none, and nothing calls them there.
macro_rules! any_world {
    (
        run { $(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)* }
        tools { $(fn $tool:ident($($inputs:tt)*) -> $output:ty $work:block)* }
    ) => {
        /// A `World` of any game.
        pub(crate) trait AnyWorld: Any + Send {
            $(fn $name($($parameters)*) $(-> $result)?;)*
            $(fn $tool($($inputs)*) -> $output;)*
        }

        impl<G: Game> AnyWorld for World<G> {
            $(fn $name($($parameters)*) $(-> $result)? $body)*
            $(fn $tool($($inputs)*) -> $output {
                if HAS_TOOLS $work else { unreachable!("the game has no tools") }
            })*
        }
    };
}

any_world! {
    run {
        fn snapshot(&self) -> Box<dyn AnyWorld> { Box::new(self.clone()) }
        fn restore(&mut self, snapshot: &dyn AnyWorld) {
            self.clone_from((snapshot as &dyn Any).downcast_ref().expect("a run has one game"));
        }
        fn size(&self) -> usize { self.size() }
        fn hash(&self) -> u64 { self.hash() }
        fn report(&mut self) -> Value { self.report() }
        fn time(&self) -> &Time { self.time() }
        fn input(&self) -> &input::Input { self.input() }
        fn focused_text_field(&self) -> Option<Bounds> {
            self.gui().focused().filter(|it| it.kind == gui::Kind::TextField).map(|it| it.area)
        }
        fn content(&self) -> &Arc<Content> { self.content() }
        fn level(&self) -> Option<&Arc<Level>> { self.level() }
        fn timescale(&self) -> f32 { self.timescale() }
        fn is_paused(&self) -> bool { self.is_paused() }
        fn set_paused(&mut self, is_paused: bool) { self.set_paused(is_paused) }
        fn take_turn(&mut self) -> bool { self.take_turn() }
        fn set_probe(&mut self, probe: Option<Probe>) { self.set_probe(probe) }
        fn draw(&mut self, frame: &mut Frame) { self.draw(frame) }
        fn take_requests(&mut self, into: &mut Vec<Request>) { into.extend(self.requests()) }
        fn is_cheat(&self, name: &str) -> bool {
            Self::commands().any(|it| it.cheat && it.name == name)
        }
        fn has_own_command(&self, name: &str) -> bool {
            G::COMMANDS.iter().any(|it| it.name == name)
        }
        fn run(&mut self, log: &mut Log, command: &Command) -> Result<Option<Value>, Error> {
            log.run(self, command)
        }
        fn provide(&mut self, log: &mut Log, loaded: Loaded) -> Result<(), Error> {
            log.provide(self, loaded)
        }
        fn tick(&mut self, log: &mut Log) -> Tick { log.tick(self) }
        fn put_hash(&self, log: &mut Log) { log.put_hash(self) }
        fn play_tick(&mut self, log: &Log, at: &mut Cursor, levels: Levels) -> Result<bool, Error> {
            log.play(at, self, &mut { levels })
        }
        fn play_start(&mut self, log: &Log, at: &mut Cursor, levels: Levels) -> Result<(), Error> {
            log.aftermath(at, self, &mut { levels })
        }
    }
    tools {
        fn reload(&mut self, reload: Reload) -> Result<bool, Error> { self.reload(reload) }
        fn commands(&self) -> Vec<&'static Builtin> { Self::commands().collect() }
        fn class_names(&self) -> Vec<&'static str> { Self::class_names().collect() }
        fn scene_names(&self) -> &'static [&'static str] { G::SCENES }
        fn scene_name(&self) -> &str { self.scene_name() }
        fn globals(&self) -> &Variables { self.globals() }
        fn camera(&self) -> &Camera { self.camera() }
        fn entity_count(&self) -> usize { self.entity_count() }
        fn entity_at(&self, point: Vec2) -> Option<Entity> { self.entity_at(point) }
        fn bounds(&self, entity: Entity) -> Option<Bounds> { self.body(entity).map(|it| it.bounds()) }
        fn variables(&mut self, entity: Entity) -> Vec<(String, Value)> { self.variables(entity) }
        fn new_monkey(&self, seed: u64, bound: Vec<Command>) -> Monkey {
            Monkey::new::<G>(seed, bound)
        }
        fn ask_monkey(&self, monkey: &mut Monkey, commands: &mut Vec<Command>) -> () {
            commands.extend(monkey.act(self))
        }
        fn try_restart(&self, levels: &dyn Fn(&str) -> Result<Arc<Level>, Error>) -> Result<bool, String> {
            self.try_restart(&levels)
        }
        fn export(&self) -> Value { self.export() }
        fn import(&mut self, state: &Value, levels: &dyn Fn(&str) -> Result<Arc<Level>, Error>) -> Result<Vec<Error>, Error> {
            self.import(state, &levels)
        }
        fn observe(&mut self, subject: &str) -> Option<Value> { self.observe(subject) }
        fn unknown_subject(&mut self, subject: &str) -> Error { self.unknown_subject(subject) }
        fn begin_trace(&mut self, subject: &str) -> () { self.begin_trace(subject) }
        fn end_trace(&mut self, files: &ContentFiles) -> Option<Change> { self.end_trace(files) }
        fn check_invariants(&self, watch: &mut Watch, has_saved: bool) -> Result<(), String> {
            watch.look(self, has_saved)
        }
    }
}
