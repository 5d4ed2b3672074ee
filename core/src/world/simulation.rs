use super::Setup;
use super::story::Story;
use crate::command::Command;
use crate::gui::SharedGui;
use crate::input::Input;
use crate::physics::Contact;
use crate::probe::Zones;
use crate::scene::{SceneChange, SceneState};
use crate::schema::Schema;
use crate::sprite::Sprite;
use crate::strings::Misses;
use crate::table::Slots;
use crate::visuals::Visuals;
use crate::workers::Workers;
use crate::{Content, Cx, Data, Entity, Error, Game, Request, Rng, SpriteName, Time, Variables};
use alloc::collections::{BTreeSet, VecDeque};
use alloc::{string::String, string::ToString, sync::Arc, vec::Vec};

/// All of a world's state, and the loops that generated code runs over it.
pub struct Simulation<G: Schema> {
    pub(super) state: G,
    pub(super) input: Input,
    pub(super) rng: Rng,
    pub(super) globals: Variables,
    /// The events that can be read in this tick.
    pub(super) inbox: G::Events,
    /// Content, and so not state.
    pub(super) catalog: Arc<G::Catalog>,
    pub(super) scene: SceneState<G>,
    /// The scenes under this one, from the bottom up.
    pub(super) covered: Vec<SceneState<G>>,
    pub(super) shared: SharedByScenes<G>,
    /// A list of handles that a loop works through, kept for its memory.
    pub(super) entity_queue: Vec<Entity>,
    /// The loops over pairs are ending the contacts of destroyed entities.
    pub(super) is_ending_contacts: bool,
}

/// What all scenes share, and hooks change through [`Cx`].
pub(crate) struct SharedByScenes<G: Schema> {
    pub(crate) slots: Slots,
    /// The events that can be read from the next tick's commands on.
    pub(crate) outbox: G::Events,
    pub(crate) pending: Pending<G::Stored>,
    pub(crate) gui: SharedGui,
    pub(crate) story: Story<G, G::Stored>,
    // What follows is not state.
    pub(crate) visuals: Visuals,
    pub(crate) misses: Misses,
    pub(crate) content: Arc<Content>,
    pub(crate) requests: Vec<Request>,
    pub(crate) vector: bool,
    pub(crate) workers: Workers,
    pub(super) zones: Zones,
    pub(super) trace: Option<alloc::boxed::Box<super::trace::Trace>>,
    /// The game's commands only read their arguments, for a check of content.
    pub(crate) is_dry_run: bool,
    /// What the running `Touches` or `interact` hook is about.
    pub(crate) contact: Option<Contact>,
    pub(super) user: Entity,
    /// The first change of scene has asked for its map.
    pub(super) awaits_level: bool,
    pub(super) warned: BTreeSet<String>,
}

/// What hooks have asked for, and is still to be done.
#[derive(Clone, Default, Data)]
pub(crate) struct Pending<Stored> {
    pub(crate) commands: VecDeque<Command>,
    /// Target and user.
    pub(crate) interactions: VecDeque<(Entity, Entity)>,
    pub(crate) scene_changes: VecDeque<SceneChange<Stored>>,
    last_id: u64,
}

impl<G: Schema> SharedByScenes<G> {
    /// A number that no task, subscription or voice has had.
    pub(crate) fn next_id(&mut self) -> u64 {
        self.pending.last_id += 1;
        self.pending.last_id
    }

    /// For another world with the same content, which runs in the same way.
    pub(super) fn setup(&self) -> Setup {
        let (content, portable) = (self.content.clone(), !self.vector);
        Setup { content, portable, workers: self.workers, ..Setup::default() }
    }

    pub(crate) fn warn(&mut self, warning: Error) {
        /// A game that has this many different faults gains nothing from hearing of more.
        const MAX_WARNINGS: usize = 1000;
        if self.warned.len() < MAX_WARNINGS && self.warned.insert(warning.to_string()) {
            self.requests.push(Request::Warning(warning));
        }
    }

    pub(crate) fn sprite(&mut self, name: impl SpriteName) -> Sprite {
        name.get(&self.content.sprites).unwrap_or_else(|| {
            if let Some(warning) = name.missing(&self.content.sprites) {
                self.warn(warning);
            }
            Sprite::PLACEHOLDER
        })
    }
}

impl<G: Game> Simulation<G> {
    pub(super) fn new(state: G, setup: &Setup) -> Self {
        let mut shared = SharedByScenes {
            slots: Slots::default(),
            outbox: Default::default(),
            pending: Pending::default(),
            gui: SharedGui::default(),
            story: Story::default(),
            visuals: Visuals::default(),
            misses: Misses::default(),
            awaits_level: false,
            content: setup.content.clone(),
            requests: Vec::new(),
            is_dry_run: false,
            vector: !setup.portable,
            workers: setup.workers,
            zones: Zones::default(),
            trace: None,
            contact: None,
            user: Entity::NONE,
            warned: BTreeSet::new(),
        };
        let time = Time::new(0, setup.tick_rate.unwrap_or(G::CONFIG.tick_rate));
        Self {
            state,
            input: Input::default(),
            rng: Rng::new(setup.seed.state_hash()),
            globals: Variables::default(),
            inbox: Default::default(),
            catalog: Arc::default(),
            scene: SceneState::empty(time, &mut shared),
            covered: Vec::new(),
            shared,
            entity_queue: Vec::new(),
            is_ending_contacts: false,
        }
    }

    #[inline(always)]
    pub(super) fn cx(&mut self) -> Cx<'_, G> {
        Cx {
            state: &mut self.state,
            input: &mut self.input,
            rng: &mut self.rng,
            globals: &mut self.globals,
            camera: &mut self.scene.camera,
            time: &mut self.scene.time,
            tables: &self.scene.tables,
            inbox: &self.inbox,
            catalog: &self.catalog,
            storage: &mut self.scene.storage,
            shared: &mut self.shared,
            lent: Default::default(),
        }
    }
}
