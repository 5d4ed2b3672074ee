//! The conditions of a map, each with the thing that has it.

use super::MapErrors;
use super::layout::Layout;
use super::watch::{Seen, Watch};
use super::{at_object, at_property, doors};
use crate::command::Command;
use crate::condition::{Branch, Condition, Effect, Variable};
use crate::level::{Cell, Properties, Property, Shape};
use crate::world::Cause;
use crate::{Cx, Data, Entity, Error, Game, Variables};
use alloc::{collections::BTreeMap, format, vec::Vec};

/// What has a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Map,
    Layer(usize),
    /// By its index in the layout.
    Object(usize),
    /// One placed copy of a tile, with the bits of its cell in the file.
    Tile {
        layer: usize,
        x: i32,
        y: i32,
        cell: u32,
    },
}

/// A condition as it is written, which many things may share.
pub(crate) struct Program {
    pub(crate) condition: Condition,
    /// The command of each `run`, as written and as the map means it.
    pub(crate) commands: Vec<(Command, Command)>,
}

pub(crate) struct Rule {
    pub(crate) subject: Subject,
    pub(crate) program: usize,
}

/// A rule goes by its index in `all`, which is in the order of the file.
#[derive(Default)]
pub(crate) struct Rules {
    pub(crate) programs: Vec<Program>,
    pub(super) all: Vec<Rule>,
    /// Those from `first_plain` on are plain properties, which only change by name.
    pub(super) watches: Vec<Watch>,
    pub(super) first_plain: usize,
}

#[derive(Clone, Default, Data)]
pub(super) struct State {
    pub(super) rules: Vec<RuleState>,
    /// For each watch.
    pub(super) seen: Vec<Seen>,
    /// The rules to run next.
    pub(super) due: Vec<usize>,
    /// What effects have set on maps, layers and tiles, sorted by rule.
    pub(super) variables: Vec<(usize, Variables)>,
    pub(super) properties_changed: bool,
    /// Rule, last branch and new branch. It is empty between runs, and kept for its memory.
    firing: Vec<(usize, Branch, Branch)>,
}

#[derive(Clone, Copy, Default, Data)]
pub(super) struct RuleState {
    branch: Branch,
    pub(super) is_deleted: bool,
    /// The cell that a hidden tile would show.
    pub(super) hidden_cell: Option<u32>,
}

impl State {
    /// Gives each rule and each watch its place.
    pub(super) fn fit(&mut self, rules: &Rules) {
        self.rules.resize(rules.all.len(), RuleState::default());
        self.seen.resize(rules.watches.len(), Seen::default());
    }
}

impl Subject {
    pub(crate) fn properties(self, layout: &Layout) -> Option<&Properties> {
        Some(match self {
            Self::Map => &layout.level.properties,
            Self::Layer(layer) => &layout.level.layers[layer].properties,
            Self::Object(index) => &layout.object(index).1.properties,
            Self::Tile { cell, .. } => &layout.level.tile(Cell(cell))?.1.properties,
        })
    }

    pub(crate) fn entity(self, layout: &Layout) -> Option<Entity> {
        match self {
            Self::Object(index) => Some(layout.objects[index].entity),
            _ => None,
        }
    }

    /// Says whose condition an error is in.
    pub(crate) fn place(self, error: Error, layout: &Layout) -> Error {
        let (error, level) = (at_property(error, "condition"), &layout.level);
        let error = match self {
            Self::Map => error,
            Self::Layer(layer) => error.at(format!("layer {:?}", level.layers[layer].name)),
            Self::Object(index) => at_object(error, layout.object(index).0, layout.object(index).1),
            Self::Tile { cell, .. } => match level.tile(Cell(cell)) {
                Some((set, tile)) => error.at(format!("tileset {:?}, tile {}", set.name, tile.id)),
                None => error,
            },
        };
        error.in_file(level.path())
    }

    /// Fails if it cannot have this effect.
    fn check(self, effect: &Effect, layout: &Layout) -> Result<(), Error> {
        let shape = match self {
            Self::Object(index) => layout.object(index).1.shape.clone(),
            Self::Tile { cell, .. } => Shape::Tile(Cell(cell)),
            Self::Map | Self::Layer(_) => Shape::Point,
        };
        match (effect, shape) {
            (Effect::SetTile(tile), Shape::Tile(old)) => tile.replace(old, &layout.level).map(drop),
            (Effect::SetTile(_), _) => {
                Err(Error::new("set_tile is only for tiles and tile objects"))
            }
            (Effect::DeleteSelf | Effect::Hide | Effect::Show, _) if self == Self::Map => {
                Err(Error::new("a map cannot be hidden, shown or deleted; put this on a layer"))
            }
            _ => Ok(()),
        }
    }
}

/// The property that holds a condition, unless it is blank, as Tiled's default for it is.
fn condition_of(properties: &Properties) -> Option<&Property> {
    properties.get("condition").filter(|it| it.as_str().is_none_or(|text| !text.trim().is_empty()))
}

struct Reader<'a> {
    layout: &'a Layout,
    rules: Rules,
    by_text: BTreeMap<&'a str, usize>,
    mistakes: &'a mut MapErrors,
}

impl<'a> Reader<'a> {
    /// The program of a thing's condition, if it has one and that is sound.
    fn program<G: Game>(&mut self, subject: Subject) -> Option<usize> {
        let layout = self.layout;
        let property = condition_of(subject.properties(layout)?)?;
        let checked = self.parse::<G>(property).and_then(|program| {
            let mut effects = self.rules.programs[program].condition.all_effects();
            effects.try_for_each(|effect| subject.check(effect, layout)).map(|()| program)
        });
        let is_json =
            property.as_str().is_some_and(|text| text.trim_start().starts_with(['{', '[']));
        checked
            .map_err(|error| self.mistakes.push_unless(!is_json, subject.place(error, layout)))
            .ok()
    }

    fn parse<G: Game>(&mut self, property: &'a Property) -> Result<usize, Error> {
        if let Some(known) = property.as_str().and_then(|text| self.by_text.get(text)) {
            return Ok(*known);
        }
        let (condition, mut commands) = (Condition::from_property(property)?, Vec::new());
        for effect in condition.all_effects() {
            if let Effect::Run(command) = effect {
                let meant = doors::from_map::<G>(command, self.layout.level.path())?;
                commands.push((command.clone(), meant));
            }
        }
        let program = self.rules.programs.len();
        self.rules.programs.push(Program { condition, commands });
        self.by_text.extend(property.as_str().map(|text| (text, program)));
        Ok(program)
    }

    fn add<G: Game>(&mut self, subject: Subject) {
        let rule = self.program::<G>(subject).map(|program| Rule { subject, program });
        self.rules.all.extend(rule);
    }
}

impl Rules {
    pub(super) fn read<G: Game>(layout: &Layout, mistakes: &mut MapErrors) -> Self {
        let level = &layout.level;
        let mut reader =
            Reader { layout, rules: Self::default(), by_text: BTreeMap::new(), mistakes };
        // For each tile with a condition, its program once a copy has been met.
        let mut tiles = BTreeMap::new();
        for set in &level.tilesets {
            let having = set.tiles.iter().filter(|tile| condition_of(&tile.properties).is_some());
            tiles.extend(having.map(|tile| (set.first_gid.wrapping_add(tile.id), None)));
        }
        reader.add::<G>(Subject::Map);
        for (layer, content) in level.layers.iter().enumerate() {
            reader.add::<G>(Subject::Layer(layer));
            let spawned =
                layout.objects_of(layer).filter(|it| layout.objects[*it].entity != Entity::NONE);
            spawned.for_each(|index| reader.add::<G>(Subject::Object(index)));
            let Some(cells) = content.tiles().filter(|_| !tiles.is_empty()) else { continue };
            for (x, y, cell) in cells.iter() {
                let Some(program) = tiles.get_mut(&cell.gid()) else { continue };
                let subject = Subject::Tile { layer, x, y, cell: cell.0 };
                let program = *program.get_or_insert_with(|| reader.program::<G>(subject));
                reader.rules.all.extend(program.map(|program| Rule { subject, program }));
            }
        }
        reader.rules.with_watches::<G>(layout)
    }

    fn with_watches<G: Game>(mut self, layout: &Layout) -> Self {
        let mut readers = BTreeMap::<(bool, Option<Entity>, &Variable), Vec<usize>>::new();
        for (number, rule) in self.all.iter().enumerate() {
            for variable in self.programs[rule.program].condition.reads() {
                let key = match (variable, rule.subject) {
                    (Variable::Global(_), _) => (false, None, variable),
                    (Variable::Own(name), Subject::Object(index)) => {
                        let is_plain = is_plain_property::<G>(layout, index, name);
                        (is_plain, rule.subject.entity(layout), variable)
                    }
                    // Only the rule's own effects change these.
                    (Variable::Own(_), _) => continue,
                    (Variable::Of { entity, .. }, subject) => {
                        let is_own = |it: &Entity| has_own::<G>(layout, *it, entity);
                        (false, subject.entity(layout).filter(is_own), variable)
                    }
                };
                readers.entry(key).or_default().push(number);
            }
        }
        self.first_plain = readers.keys().filter(|(is_plain, ..)| !is_plain).count();
        let watch = |((_, owner, variable), readers)| Watch::new(variable, owner, readers);
        self.watches = readers.into_iter().map(watch).collect();
        self
    }
}

/// Whether no class or component of the game has a variable of this name, and an object has it.
fn is_plain_property<G: Game>(layout: &Layout, index: usize, name: &str) -> bool {
    layout.object(index).1.properties.get(name).is_some() && !crate::cx::is_declared::<G>(name)
}

/// Whether the first part of `a.b` may be a variable of the entity itself, and so not a name.
fn has_own<G: Game>(layout: &Layout, entity: Entity, name: &str) -> bool {
    let object = layout.index_of(entity).map(|index| layout.object(index).1);
    object.is_some_and(|it| it.properties.get(name).is_some()) || crate::cx::is_declared::<G>(name)
}

impl<G: Game> Cx<'_, G> {
    /// Runs all conditions when the map has just loaded, and else those whose variables have
    /// changed. All tests come before any effect, so their order decides nothing.
    pub(super) fn run_conditions(&mut self, at_load: bool) -> bool {
        let Some(layout) = self.storage.map.layout.clone() else { return false };
        self.follow_layers(&layout, 0..layout.level.layers.len());
        let (rules, state) = (&layout.rules, &mut self.storage.map.state.rules);
        if at_load {
            state.fit(rules);
            state.due.extend(0..rules.all.len());
            state.properties_changed = true;
        }
        self.detect_changes(rules);
        let state = &mut self.storage.map.state.rules;
        if state.due.is_empty() {
            return false;
        }
        let (mut due, mut firing) =
            (core::mem::take(&mut state.due), core::mem::take(&mut state.firing));
        due.sort_unstable();
        due.dedup();
        for rule in due.drain(..) {
            let Some(now) = self.branch(&layout, rule) else { continue };
            let last =
                core::mem::replace(&mut self.storage.map.state.rules.rules[rule].branch, now);
            firing.extend((last != now).then_some((rule, last, now)));
        }
        self.storage.map.state.rules.due = due;
        let fired = !firing.is_empty();
        for (rule, last, now) in firing.drain(..) {
            let Rule { subject, program } = rules.all[rule];
            let place = |error| subject.place(error, &layout);
            self.begin_cause(|_| Cause::Content("the condition", place(Error::new(""))));
            for effect in rules.programs[program].condition.effects(last, now) {
                if let Err(error) = self.apply_to(&layout, rule, effect, at_load) {
                    self.warn(place(error));
                }
            }
            self.end_cause();
        }
        self.storage.map.state.rules.firing = firing;
        fired
    }
}
