//! The world, as its host sees it.

mod depth_sort;
mod draw;
mod export;
mod gizmos;
mod interpret;
mod lister;
mod loops;
pub(crate) mod maps;
mod painter;
mod playback;
mod queries;
mod read_content;
mod request;
pub(crate) mod restart;
mod save_slots;
mod scenes;
mod settle;
mod simulation;
mod snapshot;
mod story;
mod tick;
mod touches;
mod trace;
mod trends;

pub use loops::interact;
pub use maps::{Reload, Spawn};
pub use painter::{Brush, Painter};
pub use request::{Loaded, Request};
pub(crate) use simulation::SharedByScenes;
pub use simulation::Simulation;
pub(crate) use trace::Cause;
#[doc(hidden)]
pub use trace::Change;

use crate::command::{Builtin, Command};
use crate::frame::Camera;
use crate::level::Level;
use crate::scene::{SceneChange, Source};
use crate::schema::Schema;
use crate::table::{self, Place};
use crate::workers::Workers;
use crate::{Class, Component, Content, Cx, Entity, Error, Event, Game, Map, Owner, Seen};
use crate::{Time, Value, Variables};
use alloc::{collections::VecDeque, format, string::String, sync::Arc, vec::Vec};

/// What a run starts from. With the commands that follow, it decides the whole run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Seeds [`Cx::rng`].
    pub seed: u64,
    /// Ticks a second, in place of the game's own.
    pub tick_rate: Option<u32>,
    /// Sprites and other content.
    pub content: Arc<Content>,
    /// A map to start in, in place of the scene that [`Game::start`] asks for. It may be anyone's:
    /// classes that the game lacks are a warning, and a player is added if it has none.
    pub level: Option<String>,
    /// The player's language, in place of the game's own.
    pub language: Option<String>,
    /// The player's [text speed](Cx::text_speed), in place of the usual one.
    pub text_speed: Option<f32>,
    /// The threads that share the work of a large scene. No result depends on them.
    pub workers: Workers,
    /// Keeps to the loops that every processor has, where AVX2 would be used. No result changes.
    #[doc(hidden)]
    pub portable: bool,
}

/// What a call of [`World::tick`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tick {
    /// A tick passed.
    Ran,
    /// The `pause` command holds the ticks. Commands were run.
    Paused,
    /// Nothing passes until a request to load is answered with [`World::provide`].
    Loading,
}

/// A whole game's state. A game's generated code names it `World`, with `G` filled in.
///
/// It does no I/O and has no clock: its owner [pushes](Self::push) commands, calls
/// [`tick`](Self::tick), serves its [`requests`](Self::requests) and has it [`draw`](Self::draw).
/// A clone is a snapshot, and `clone_from` restores one in the memory that is already there.
pub struct World<G: Schema> {
    sim: Simulation<G>,
    controls: Controls,
    scratch: draw::Scratch,
}

/// How the world is being run. None of it is state, since none of it changes what a tick does.
#[derive(Clone)]
struct Controls {
    queue: VecDeque<Command>,
    paused: bool,
    /// Ticks still to run while paused.
    steps: u64,
    timescale: f32,
}

impl<G: Game> Default for World<G> {
    fn default() -> Self {
        Self::new(G::default(), Setup::default())
    }
}

impl<G: Game> World<G> {
    /// Makes the world and runs [`Game::start`].
    pub fn new(state: G, setup: Setup) -> Self {
        let mut world = Self::from_simulation(Simulation::new(state, &setup));
        world.sim.init_story(&setup);
        world.with(|cx| {
            G::start(cx);
            if let Some(path) = setup.level {
                cx.shared.story.saves.cancel_loads();
                let to = Source::Map(Map { path, foreign: true, ..Map::default() });
                cx.shared.pending.scene_changes = [SceneChange { to, covers: false }].into();
            }
        });
        world
    }

    fn from_simulation(sim: Simulation<G>) -> Self {
        let controls = Controls { queue: VecDeque::new(), paused: false, steps: 0, timescale: 1.0 };
        Self { sim, controls, scratch: draw::Scratch::default() }
    }

    /// Queues a command for the next tick. If it fails, that is a [`Request::Warning`].
    pub fn push(&mut self, command: Command) {
        self.controls.queue.push_back(command);
    }

    /// Queues an event for the next tick.
    pub fn send<T: Event<Game = G>>(&mut self, event: T, owner: impl Into<Owner>) {
        self.sim.cx().send(event, owner);
    }

    /// Does anything that a hook can, between two ticks. Spawns, removals and changes of scene
    /// have taken place when it returns.
    pub fn with<R>(&mut self, work: impl FnOnce(&mut Cx<G>) -> R) -> R {
        let result = work(&mut self.sim.cx());
        self.sim.apply_deferred();
        result
    }

    /// Takes what the world has asked for since the last call.
    pub fn requests(&mut self) -> impl Iterator<Item = Request> {
        self.sim.shared.requests.drain(..)
    }

    /// Answers a request to load. After an error the world goes on as it was.
    pub fn provide(&mut self, loaded: Loaded) -> Result<(), Error> {
        match loaded {
            Loaded::Level(level) => self.sim.provide_level(level),
            Loaded::Save(answer) => self.sim.provide_save(answer),
        }
    }

    /// Sets or removes the [probe](crate::probe). A snapshot does not take it along.
    pub fn set_probe(&mut self, probe: Option<crate::probe::Probe>) {
        self.sim.shared.zones.0 = probe;
    }

    /// The engine's commands, and then the game's own.
    #[doc(hidden)]
    pub fn commands() -> impl Iterator<Item = &'static Builtin> {
        crate::schema::all_commands::<G>()
    }

    /// The names of the game's classes.
    #[doc(hidden)]
    pub fn class_names() -> impl Iterator<Item = &'static str> {
        G::CLASSES.iter().skip(1).map(|class| class.name)
    }

    /// How many times as fast as its rate the `timescale` command wants the game ticked.
    pub fn timescale(&self) -> f32 {
        self.controls.timescale
    }

    /// The tick, the scene, the hash, the globals and every entity's variables, oldest first.
    pub fn report(&mut self) -> Value {
        let hash = format!("{:016x}", self.hash());
        let cx = self.sim.cx();
        let mut entities: Vec<_> = cx.tables.iter().flat_map(|table| table.rows()).collect();
        crate::sort::stable_by_key(&mut entities, |me| {
            core::cmp::Reverse(cx.shared.slots.age(me.entity()))
        });
        let entities = entities.into_iter().map(|me| Value::Record(cx.variables(me)));
        Value::record([
            ("tick", Value::Int(cx.time.tick() as i64)),
            ("level", cx.scene_name().into()),
            ("hash", hash.into()),
            ("globals", Value::record(cx.globals.iter().map(|(name, it)| (name, it.clone())))),
            ("entities", Value::List(entities.collect())),
        ])
    }
}

/// Looking at the world. Each of these is as its namesake in [`Cx`].
impl<G: Game> World<G> {
    /// The game's own state.
    pub fn state(&self) -> &G {
        &self.sim.state
    }

    /// The globals.
    pub fn globals(&self) -> &Variables {
        &self.sim.globals
    }

    /// What the players hold.
    pub fn input(&self) -> &crate::input::Input {
        &self.sim.input
    }

    /// The tick, and the scene's clock.
    pub fn time(&self) -> &Time {
        &self.sim.scene.time
    }

    /// The scene's camera.
    pub fn camera(&self) -> &Camera {
        &self.sim.scene.camera
    }

    /// That camera, and then those that were [added](crate::Cx::add_camera).
    pub fn cameras(&self) -> impl Iterator<Item = &Camera> {
        self.sim.scene.cameras()
    }

    /// Sprites and other content.
    pub fn content(&self) -> &Arc<Content> {
        &self.sim.shared.content
    }

    /// The scene's name.
    pub fn scene_name(&self) -> &str {
        &self.sim.scene.storage.name
    }

    /// The map that the scene was made from.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.sim.scene.storage.walls.level()
    }

    /// An entity's engine columns.
    #[inline]
    pub fn body(&self, entity: impl Into<Entity>) -> Option<Seen<'_>> {
        table::find(&self.sim.scene.tables, &self.sim.shared.slots, entity.into()).map(Seen)
    }

    /// An entity's own data, if it is of this class.
    #[inline]
    pub fn get<C: Class<Game = G>>(&self, entity: impl Into<Entity>) -> Option<&C> {
        let place = self.sim.shared.slots.place(entity.into());
        let row = place.filter(|place| place.table() == C::TABLE).map(Place::row)?;
        C::of(&self.sim.scene.storage.classes).get(row)
    }

    /// Every entity of a class that is in play, with its data.
    pub fn all<C: Class<Game = G>>(&self) -> impl ExactSizeIterator<Item = (Seen<'_>, &C)> {
        let scene = &self.sim.scene;
        scene.tables[C::TABLE].in_play().map(Seen).zip(&C::of(&scene.storage.classes).data)
    }

    /// An entity's component.
    pub fn component<T: Component<Game = G>>(&self, entity: impl Into<Entity>) -> Option<&T> {
        T::of(&self.sim.scene.storage.components).get(entity.into())
    }

    /// Every entity in play that has a component, with that component.
    pub fn having<T: Component<Game = G>>(&self) -> impl Iterator<Item = (Seen<'_>, &T)> {
        let in_play = |(entity, it)| Some((self.body(entity).filter(|me| me.0.is_in_play())?, it));
        T::of(&self.sim.scene.storage.components).iter().filter_map(in_play)
    }

    pub(crate) fn scene_data(&self) -> &crate::scene::SceneData<G::Stored> {
        &self.sim.scene.storage
    }

    /// How many entities the scene has, in play or not.
    pub fn entity_count(&self) -> usize {
        self.sim.scene.tables.iter().map(|table| table.len()).sum()
    }
}
