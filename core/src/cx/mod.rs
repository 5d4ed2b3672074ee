//! What hooks work with.

mod cameras;
mod canvases;
mod dialogue;
mod dialogue_box;
mod effects;
mod entities;
mod gui;
mod language;
mod looks;
mod marks;
mod materials;
mod named;
mod progress;
mod saves;
mod sound;
mod staging;
mod tiles;

pub(crate) use effects::game_variable;
pub(crate) use entities::with_hook;
pub(crate) use materials::EffectCommand;
pub(crate) use named::{is_declared, is_of_component};
pub(crate) use saves::Saving;
pub(crate) use sound::Emitter;

use crate::command::Command;
use crate::frame::Camera;
use crate::input::Input;
use crate::physics::{Contact, Physics, Space, Walls};
use crate::scene::SceneStorage;
use crate::schema::Schema;
use crate::table::Table;
use crate::world::SharedByScenes;
use crate::{Content, Error, Game, Rng, Time, Variables};

/// The world as a hook sees it. A game's generated code names it `Cx`, with `G` filled in.
#[non_exhaustive]
pub struct Cx<'a, G: Schema> {
    /// The game's own state.
    pub state: &'a mut G,
    /// What the players press.
    pub input: &'a mut Input,
    /// The one source of chance.
    pub rng: &'a mut Rng,
    /// The variables that commands and conditions write as `:name`.
    pub globals: &'a mut Variables,
    /// This scene's camera.
    pub camera: &'a mut Camera,
    /// The tick, and this scene's clock.
    pub time: &'a mut Time,
    pub(crate) tables: &'a [Table],
    pub(crate) inbox: &'a G::Events,
    pub(crate) catalog: &'a G::Catalog,
    pub(crate) storage: &'a mut SceneStorage<G>,
    pub(crate) shared: &'a mut SharedByScenes<G>,
    /// The other rows of the one or two classes whose data the running hook has.
    pub(crate) lent: [G::Lent<'a>; 2],
}

impl<G: Game> Cx<'_, G> {
    /// This context for one call of a hook.
    #[inline(always)]
    pub(crate) fn lending<'b>(&'b mut self, lent: [G::Lent<'b>; 2]) -> Cx<'b, G> {
        Cx {
            state: self.state,
            input: self.input,
            rng: self.rng,
            globals: self.globals,
            camera: self.camera,
            time: self.time,
            tables: self.tables,
            inbox: self.inbox,
            catalog: self.catalog,
            storage: self.storage,
            shared: self.shared,
            lent,
        }
    }

    /// The game's sprites and other content, which never changes in a run.
    pub fn content(&self) -> &Content {
        &self.shared.content
    }

    /// Gives a command. It runs when this tick's events do, or else with the next tick's
    /// commands. If it fails, that is a warning.
    pub fn run(&mut self, command: Command) {
        self.shared.trace_queued(&command);
        self.shared.pending.commands.push_back(command);
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.shared.pending.commands.extend(Command::new("quit", []));
    }

    /// Shakes the pad of a player who is using one, with a strength from 0 to 1.
    pub fn rumble(&mut self, player: usize, strength: f32, seconds: f32) {
        self.shared.requests.push(crate::Request::Rumble { player, strength, seconds });
    }

    /// Tells whoever runs the game that something is wrong. The same warning is given only once.
    pub fn warn(&mut self, warning: Error) {
        self.shared.warn(warning);
    }
}

impl<'a, G: Game> Cx<'a, G> {
    /// The game's [tables](crate::Catalog). What it gives does not hold on to `cx`.
    #[inline]
    pub fn catalog(&self) -> &'a G::Catalog {
        self.catalog
    }
}

/// Physics.
impl<G: Game> Cx<'_, G> {
    /// Asks where things are: points, overlaps, rays and paths.
    pub fn space(&self) -> Space<'_> {
        Space::new(self.tables, &self.shared.slots, &self.storage.physics, &self.storage.walls)
    }

    /// This scene's gravity, defaults and pairs of collision layers.
    pub fn physics(&mut self) -> &mut Physics {
        &mut self.storage.physics
    }

    /// This scene's walls and changed tiles.
    pub fn walls(&mut self) -> &mut Walls {
        &mut self.storage.walls
    }

    /// Calls `work` for each contact of the last physics step. This is how systems and rules learn
    /// of contacts between collision layers.
    pub fn each_contact(&mut self, mut work: impl FnMut(Contact, &mut Self)) {
        for index in 0.. {
            let Some(contact) = self.space().contacts().nth(index).copied() else { break };
            work(contact, self);
        }
    }

    /// In a hook of [`Touches`](crate::Touches), the contact that it runs for.
    pub fn contact(&self) -> Option<Contact> {
        self.shared.contact
    }
}
