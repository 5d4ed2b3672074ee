//! A map that is spawned only to be looked at.

use super::layout::Layout;
use super::rules::{Rule, Subject};
use crate::command::Command;
use crate::condition::Effect;
use crate::level::{Cell, Level};
use crate::world::Simulation;
use crate::{Content, Cx, Error, Game, Map, Setup};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};

/// A scene of its own, in which no hook of a class has run.
pub(crate) struct MapPreview<G: Game> {
    sim: Simulation<G>,
    layout: Arc<Layout>,
}

/// A scene with nothing in it.
pub(crate) struct EmptyScene<G: Game>(Simulation<G>);

impl<G: Game> EmptyScene<G> {
    pub(crate) fn new(content: &Arc<Content>) -> Self {
        let setup = Setup { content: content.clone(), ..Setup::default() };
        let mut sim = Simulation::new(G::default(), &setup);
        sim.init_story(&setup);
        Self(sim)
    }

    /// Fails unless the arguments of one of the game's commands are of its types. It is not run.
    pub(crate) fn read_arguments(&mut self, command: &Command) -> Result<(), Error> {
        self.0.shared.is_dry_run = true;
        G::command(command, &mut self.0.cx())
    }
}

impl<G: Game> MapPreview<G> {
    /// With all that would keep the map from being entered.
    pub(crate) fn of(content: &Arc<Content>, level: Arc<Level>) -> (Self, Vec<Error>) {
        let EmptyScene(mut sim) = EmptyScene::new(content);
        let completed = sim.cx().complete_level(&level);
        let level = completed.as_ref().unwrap_or(&level);
        let (layout, mut mistakes) = sim.cx().populate(level, &Map::new(level.path()));
        mistakes.errors.extend(completed.err());
        (Self { sim, layout }, mistakes.errors)
    }

    pub(crate) fn cx(&mut self) -> Cx<'_, G> {
        self.sim.cx()
    }

    pub(crate) fn layout(&self) -> Arc<Layout> {
        self.layout.clone()
    }

    pub(crate) fn level(&self) -> &Level {
        &self.layout.level
    }

    /// Takes away every wall that a condition may.
    pub(crate) fn open_changing_walls(&mut self) {
        let (layout, walls) = (&self.layout, &mut self.sim.scene.storage.walls);
        for rule in &layout.rules.all {
            let mut effects = layout.rules.programs[rule.program].condition.all_effects();
            let opens = effects
                .any(|it| matches!(it, Effect::DeleteSelf | Effect::Hide | Effect::SetTile(_)));
            match rule.subject {
                // It may also set its own `enabled`.
                Subject::Object(index) => walls.set_object_solid(layout.object(index).1.id, false),
                Subject::Layer(layer) if opens => walls.set_layer_visible(layer, false),
                Subject::Tile { layer, x, y, .. } if opens => {
                    walls.set_cell(layer, x, y, Cell::EMPTY)
                }
                _ => {}
            }
        }
    }
}

impl Layout {
    /// The rules, with one copy of a tile standing for all.
    pub(crate) fn distinct_rules(&self) -> impl Iterator<Item = &Rule> {
        let mut tiles = BTreeSet::new();
        self.rules.all.iter().filter(move |rule| match rule.subject {
            Subject::Tile { cell, .. } => tiles.insert(Cell(cell).gid()),
            _ => true,
        })
    }
}
