//! Reads the variables of conditions, and notices when they change.

use super::ActiveMap;
use super::layout::Layout;
use super::rules::{Rules, Subject};
use crate::condition::{self, Branch, Variable};
use crate::level::Property;
use crate::{Cx, Data, Entity, Game, Name, Value};
use alloc::{borrow::Cow, string::String, string::ToString, vec::Vec};

/// A variable that some rules read.
pub(super) struct Watch {
    variable: Variable,
    /// As commands write it.
    path: String,
    /// The entity whose own variable it is or may be.
    owner: Option<Entity>,
    readers: Vec<usize>,
}

impl Watch {
    pub(super) fn new(variable: &Variable, owner: Option<Entity>, readers: Vec<usize>) -> Self {
        Self { variable: variable.clone(), path: variable.to_string(), owner, readers }
    }
}

/// What a watch found last. A hash stands for the value, since copying a text would allocate.
#[derive(Clone, Copy, Default, PartialEq, Data)]
pub(super) struct Seen {
    hash: Option<u64>,
    named: Entity,
}

impl ActiveMap {
    /// Notes that some entity's property has been set.
    pub(crate) fn property_changed(&mut self) {
        self.state.rules.properties_changed = self.layout.is_some();
    }
}

/// The variables as one rule sees them.
pub(super) struct View<'v, 'a, G: Game> {
    pub(super) cx: &'v Cx<'a, G>,
    pub(super) layout: &'v Layout,
    pub(super) rule: usize,
}

impl<G: Game> View<'_, '_, G> {
    fn own(&self, name: &str) -> Option<Cow<'_, Value>> {
        let (cx, level) = (self.cx, &self.layout.level);
        let subject = self.layout.rules.all[self.rule].subject;
        let variables = &cx.storage.map.state.rules.variables;
        let place = variables.binary_search_by_key(&self.rule, |it| it.0).ok();
        if let Some(set) = place.and_then(|place| variables[place].1.find(name)) {
            return Some(Cow::Borrowed(set));
        }
        let built_in = match (subject, name) {
            (Subject::Object(index), _) => {
                cx.variable(cx.body(self.layout.objects[index].entity)?, name)
            }
            (Subject::Tile { layer, x, y, .. }, "x" | "y") => {
                let center = level.grid.cell_bounds(x, y).center() + level.layers[layer].offset;
                Some(if name == "x" { center.x } else { center.y }.into())
            }
            _ => None,
        };
        let property = || subject.properties(self.layout)?.get(name).map(Property::to_value);
        built_in.or_else(property).map(Cow::Owned)
    }
}

impl<G: Game> condition::Variables for View<'_, '_, G> {
    fn get(&self, variable: &Variable) -> Option<Cow<'_, Value>> {
        let rules = &self.layout.rules;
        match variable {
            Variable::Global(name) => self.cx.globals.find(name).map(Cow::Borrowed),
            Variable::Own(name) => self.own(name),
            Variable::Of { entity, name } => {
                let this = rules.all[self.rule].subject.entity(self.layout);
                self.cx.try_read(&Name::concat(&[entity, ".", name]), this).map(Cow::Owned)
            }
        }
    }
}

impl<G: Game> Cx<'_, G> {
    /// Makes the readers of each changed variable due.
    pub(super) fn detect_changes(&mut self, rules: &Rules) {
        let all = core::mem::take(&mut self.storage.map.state.rules.properties_changed);
        let watches = if all { &rules.watches } else { &rules.watches[..rules.first_plain] };
        for (number, watch) in watches.iter().enumerate() {
            let was = self.storage.map.state.rules.seen[number];
            let now = self.look(watch, was.named);
            if now != was {
                let state = &mut self.storage.map.state.rules;
                state.seen[number] = now;
                state.due.extend(&watch.readers);
            }
        }
    }

    fn look(&self, watch: &Watch, mut named: Entity) -> Seen {
        let own = |name| self.variable_hash(self.body(watch.owner?)?, name);
        let hash = match &watch.variable {
            Variable::Global(name) => self.globals.find(name).map(Value::state_hash),
            Variable::Own(name) => own(name),
            Variable::Of { entity, name } => own(entity).or_else(|| {
                if entity == "game"
                    && let Some(hash) = self.state.variable_hash(name)
                {
                    return Some(hash);
                }
                if let Some(value) = crate::cx::game_variable(&*self.state, &watch.path) {
                    return Some(value.state_hash());
                }
                let me = self.find_again(entity, named);
                named = me.map_or(Entity::NONE, |me| me.entity());
                self.variable_hash(me?, name.split('.').next()?)
            }),
        };
        Seen { hash, named }
    }

    /// Runs a rule's tests, unless its thing is gone.
    pub(super) fn branch(&self, layout: &Layout, rule: usize) -> Option<Branch> {
        let found = &layout.rules.all[rule];
        let is_there = match found.subject.entity(layout) {
            Some(entity) => self.body(entity).is_some_and(|me| !me.is_destroyed()),
            None => !self.storage.map.state.rules.rules[rule].is_deleted,
        };
        let condition = &layout.rules.programs[found.program].condition;
        is_there.then(|| condition.branch(&View { cx: self, layout, rule }))
    }
}
