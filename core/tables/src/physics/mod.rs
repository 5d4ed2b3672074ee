//! Motion and collision: boxes and circles that never turn, among walls that never move.
//!
//! A class names its [`Body`]. [`Walls`] stop every body that has a shape. Two bodies meet only if
//! their classes, components or collision layers are a declared pair, which reports each [`Contact`].
//! [`Space`] answers questions about all of these.

mod batch;
mod body;
mod broad;
mod collide;
mod constraint;
mod contact;
mod flood;
mod gather;
mod grid;
mod index;
mod integrate;
mod ledge;
mod me;
mod narrow;
mod occupancy;
mod path;
mod plan;
mod region;
mod resting;
mod schedule;
mod settings;
mod shape;
mod slide;
mod solver;
mod space;
mod step;
mod strips;
#[cfg(test)]
mod tests;
mod walls;

pub use body::Body;
pub(crate) use body::BodyColumns;
#[doc(hidden)]
pub use body::may_have_layer;
#[doc(hidden)]
pub use contact::Group;
pub use contact::{Contact, Phase, Response};
pub(crate) use index::Index;
#[doc(hidden)]
pub use index::{List, nearest_in};
#[doc(hidden)]
pub use region::Region;
pub use settings::Settings;
pub use space::{Overlap, RayHit, Space};
pub use walls::{Wall, WallId, Walls};

use crate::table::{Me, Slots, Table};
use crate::workers::Workers;
use alloc::{boxed::Box, vec::Vec};
use contact::Pair;
use core::cell::{RefCell, RefMut};
use miniflow_base::{
    Bounds, Vec2,
    data::{Assign, Data, Hasher, Value},
};
use plan::{Plan, Role, StepInput};
use settings::StepContext;

/// A scene's [`Settings`], the pairs that are tested in it, and their contacts.
pub struct Physics {
    state: State,
    /// Whether to use AVX2 where the processor has it. It changes no result.
    #[doc(hidden)]
    pub use_vector: bool,
    /// The threads that share a large step. They change no result.
    #[doc(hidden)]
    pub workers: Workers,
    scratch: Box<RefCell<Scratch>>,
    paths: RefCell<path::Search>,
}

#[derive(Clone, Default, miniflow_base::Data)]
struct State {
    settings: Settings,
    /// Those of classes, then those of layers.
    pairs: Vec<Pair>,
    /// That of the walls at the last step.
    revision: u32,
}

/// Memory that each step uses again.
#[derive(Default)]
struct Scratch {
    plan: Plan,
    contacts: Vec<Contact>,
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let Self { use_vector, workers, .. } = *self;
        Self { state: self.state.clone(), use_vector, workers, ..Self::new() }
    }
}

impl Physics {
    #[doc(hidden)]
    pub fn new() -> Self {
        let (state, scratch, paths) = Default::default();
        Self { state, use_vector: true, workers: Workers::ONE, scratch, paths }
    }

    /// Gravity, and the defaults of bodies.
    #[inline]
    pub fn settings(&self) -> Settings {
        self.state.settings
    }

    /// Changes the settings. A number that is NaN, infinite or out of range stays as it was.
    pub fn set_settings(&mut self, settings: Settings) {
        self.state.settings = settings.or(self.state.settings);
    }

    /// Sets gravity, in pixels a second, each second.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        self.set_settings(Settings { gravity, ..self.settings() });
    }

    /// Tests the bodies of one collision layer against those of another, or of the same. To
    /// declare a pair again changes its response.
    pub fn declare_layers(&mut self, active: u8, passive: u8, response: Response) {
        match self.layer_pair(active, passive) {
            Some(index) => self.state.pairs[index].response = response,
            None => self.state.pairs.push(Pair::new(
                Group::Layer(active),
                Group::Layer(passive),
                response,
            )),
        }
    }

    fn layer_pair(&self, active: u8, passive: u8) -> Option<usize> {
        let groups = (Group::Layer(active), Group::Layer(passive));
        self.state.pairs.iter().position(|pair| (pair.active, pair.passive) == groups)
    }

    /// Declares a pair of classes or components. Pairs are numbered in the order of these calls.
    #[doc(hidden)]
    pub fn declare(&mut self, active: Group, passive: Group, response: Response) {
        self.state.pairs.push(Pair::new(active, passive, response));
    }

    /// Tells the next step or prediction which entities have a component that is in a pair.
    #[doc(hidden)]
    pub fn set_members<'a>(&self, component: usize, owners: impl Iterator<Item = Me<'a>>) {
        let members = &mut self.scratch.borrow_mut().plan.members;
        members.resize_with(members.len().max(component + 1), Vec::new);
        members[component].clear();
        members[component].extend(owners.filter(|me| me.is_in_play()).map(Me::place));
    }

    /// Moves the rows in play by `dt` seconds, and finds their contacts.
    #[doc(hidden)]
    pub fn step(&mut self, tables: &[Table], slots: &Slots, walls: &Walls, dt: f32) {
        let context = &StepContext::new(self.state.settings, dt, self.use_vector, self.workers);
        let walls_changed = self.state.revision != walls.revision();
        let input = &StepInput { tables, slots, walls, context, walls_changed, view: None };
        let Scratch { plan, contacts, .. } = self.scratch.get_mut();
        plan.begin(tables);
        let moves = dt > 0.0;
        if moves {
            plan.rewind_platforms(tables);
            plan.make(input, &self.state.pairs);
            plan.apply(input);
            self.state.revision = walls.revision();
        } else {
            plan.stand_still(*input, &mut self.state.pairs);
        }
        plan.report(input, &mut self.state.pairs, contacts);
        for table in tables.iter().filter(|table| table.active > 0) {
            let role = Role::of(table);
            if moves && role == Role::Free {
                let (index, ranges) = (table.index(), self.workers.ranges(table.active));
                self.workers
                    .each(ranges, |rows| integrate::advance(input.table(index), rows, context));
            }
            if role != Role::Still {
                table.rest.index.invalidate();
                step::count_air_time(table, dt);
            }
            let pushes = table.rest.body.applied_acceleration.varied().unwrap_or_default();
            pushes.iter().take(table.len()).for_each(|push| push.set(Vec2::ZERO));
        }
    }

    /// The contacts of the last step for a pair, in the order of their entities.
    #[inline]
    #[doc(hidden)]
    pub fn contacts(&self, pair: usize) -> &[Contact] {
        &self.state.pairs[pair].contacts
    }

    /// Ends each contact that has a destroyed side. Returns whether there were any.
    #[doc(hidden)]
    pub fn end_contacts_of_destroyed(&mut self, tables: &[Table], slots: &Slots) -> bool {
        self.state.pairs.iter_mut().fold(false, |any, pair| {
            pair.end_contacts_of_destroyed(tables, slots);
            any | !pair.destroy_exits().is_empty()
        })
    }

    /// The exits that the last [`Self::end_contacts_of_destroyed`] made for a pair.
    #[inline]
    #[doc(hidden)]
    pub fn destroy_exits(&self, pair: usize) -> &[Contact] {
        self.state.pairs[pair].destroy_exits()
    }

    /// What one more step would do, after code has made these moves. In a large scene that holds
    /// only within `view`, and not among the bodies of a crowd.
    #[doc(hidden)]
    pub fn predict<'a>(
        &'a self,
        tables: &'a [Table],
        slots: &Slots,
        walls: &Walls,
        (dt, view): (f32, Bounds),
        moves: impl Iterator<Item = (Me<'a>, Vec2)>,
    ) -> Prediction<'a> {
        let context = StepContext::new(self.state.settings, dt, self.use_vector, self.workers);
        let mut scratch = self.scratch.borrow_mut();
        scratch.plan.begin(tables);
        moves.for_each(|(me, shift)| scratch.plan.expect_move(me, shift));
        let view = scratch.plan.is_large().then_some(view);
        let input =
            &StepInput { tables, slots, walls, context: &context, walls_changed: false, view };
        scratch.plan.make(input, &self.state.pairs);
        Prediction { tables, context, scratch }
    }

    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self) {
        self.state.copy_from(&other.state);
    }

    #[doc(hidden)]
    pub fn hash_into(&self, hasher: &mut Hasher) {
        self.state.hash_into(hasher);
    }

    #[doc(hidden)]
    pub fn export(&self) -> Value {
        self.state.to_value()
    }

    /// Takes on what another build has exported, but for the pairs that the game's code declares,
    /// which only take their contacts. `renumbered` has each class and component there and here.
    #[doc(hidden)]
    pub fn import(&mut self, value: &Value, renumbered: &[(Group, Group)], assign: &mut Assign) {
        let mut old = State::default();
        _ = old.assign(value, assign);
        (self.state.settings, self.state.revision) = (old.settings, old.revision);
        for mut pair in old.pairs {
            if let Group::Layer(_) = pair.active {
                self.state.pairs.push(pair);
                continue;
            }
            let here = |there| renumbered.iter().find(|it| it.0 == there).map(|it| it.1);
            let groups = [pair.active, pair.passive].map(here);
            let is_same = |it: &&mut Pair| [Some(it.active), Some(it.passive)] == groups;
            if let Some(new) = self.state.pairs.iter_mut().find(is_same) {
                (pair.active, pair.passive, pair.response) =
                    (new.active, new.passive, new.response);
                *new = pair;
            }
        }
    }
}

/// Where one more step would take each body.
#[doc(hidden)]
pub struct Prediction<'a> {
    tables: &'a [Table],
    context: StepContext,
    scratch: RefMut<'a, Scratch>,
}

impl Prediction<'_> {
    /// Writes how far each row in play of a table would move.
    #[doc(hidden)]
    pub fn travel(&self, index: usize, travels: &mut [Vec2]) {
        let (table, dt) = (&self.tables[index], self.context.dt);
        match Role::of(table) {
            Role::Still => travels.fill(Vec2::ZERO),
            Role::Tracked => travels.copy_from_slice(&self.scratch.plan.moves[index].travel),
            Role::Free => {
                let write = |travel: &mut Vec2, next| *travel = next * dt;
                integrate::predict_velocities(
                    (table, 0..table.active),
                    &self.context,
                    travels.iter_mut(),
                    write,
                );
            }
        }
    }
}
