//! The variables and commands that conditions name.

use super::previews::Previews;
use super::{Check, Site};
use crate::command::Command;
use crate::condition::{Condition, Effect, Operand, Variable};
use crate::cx::{game_variable, is_of_component};
use crate::world::maps::{EmptyScene, MapPreview, PLAYER, PLAYER_NAME, check_command};
use crate::{Cx, Error, Game, Me, Value};
use alloc::{string::String, string::ToString};

/// Commands may give commands, through the game's rules. More than this many form a cycle.
const MAX_COMMANDS: usize = 1_000_000;

impl<G: Game> Check<'_, G> {
    /// Notes what a condition reads and sets, and checks the variables of the entities that it
    /// names. A bare name is left to the caller, as is a path that begins with one of its `own`.
    pub(super) fn check_variables(
        &mut self,
        condition: &Condition,
        own: &[String],
        maps: &mut Previews<G>,
    ) {
        let is_own =
            |it: &Variable| matches!(it, Variable::Of { entity, .. } if own.contains(entity));
        for variable in condition.reads() {
            match variable {
                Variable::Global(name) => self.reads(name),
                Variable::Own(name) => self.property(name),
                Variable::Of { entity, .. } if is_own(variable) => self.property(entity),
                Variable::Of { .. } => self.check_named(variable, None, maps),
            }
        }
        for effect in condition.all_effects() {
            let (variable, value) = match effect {
                Effect::Set(variable, Operand::Constant(value)) => (variable, Some(value)),
                Effect::Set(variable, _) | Effect::Add(variable, _) => (variable, None),
                _ => continue,
            };
            if !is_own(variable) {
                self.check_write(variable, value, maps);
            }
        }
    }

    fn check_write(&mut self, variable: &Variable, value: Option<&Value>, maps: &mut Previews<G>) {
        match variable {
            Variable::Global(name) => self.sets(name),
            Variable::Own(name) => self.property(name),
            Variable::Of { .. } => self.check_named(variable, value, maps),
        }
    }

    /// Checks `entity.name`, and that it can take a value.
    pub(super) fn check_named(
        &mut self,
        variable: &Variable,
        value: Option<&Value>,
        maps: &mut Previews<G>,
    ) {
        let Variable::Of { entity, name } = variable else { return };
        let (path, first) = (variable.to_string(), name.split('.').next().unwrap_or_default());
        if game_variable(&G::default(), &path).is_some() {
            if entity != "game" {
                G::check_lookup(self, &path);
            }
            return;
        }
        if entity == "game" {
            return self.fail(Error::unknown("variable of the game", name, G::VARIABLES));
        }
        self.property(first);
        let (mut mistake, mut next) = (None, 0);
        // Any map may have a player, who comes through a door.
        let candidate = |maps: &Previews<G>, nth: usize| match &self.site.map {
            Some(here) => maps.find(here).filter(|_| nth == 0),
            None if entity == PLAYER_NAME => (nth < maps.len()).then_some(nth),
            None => maps.having(entity).nth(nth),
        };
        while let Some(map) = candidate(maps, next) {
            next += 1;
            let mut cx = maps[map].cx();
            let found = cx
                .find(entity)
                .or_else(|| (entity == PLAYER_NAME).then(|| spawn_placeholder_player(&mut cx))?);
            match found.map(|me| try_variable(&mut cx, me, name, value)) {
                Some(Ok(())) => return,
                Some(Err(error)) => mistake = Some(error.at(&path)),
                None => {}
            }
        }
        match mistake {
            Some(error) => self.fail(error),
            None if entity == PLAYER_NAME => {}
            None => self.entity(entity),
        }
    }

    /// Checks the commands that have been met, and those that the game's rules add meanwhile.
    pub(super) fn check_commands(
        &mut self,
        maps: &mut Previews<G>,
        empty_scene: &mut EmptyScene<G>,
    ) {
        let mut done = 0;
        while let Some((site, command)) = self.references.commands.get(done).cloned()
            && done < MAX_COMMANDS
        {
            done += 1;
            self.within(site, |check| {
                let result = check.check_command(&command, maps, empty_scene);
                check.report(result)
            });
        }
        self.references.commands.clear();
    }

    fn check_command(
        &mut self,
        command: &Command,
        maps: &mut Previews<G>,
        empty_scene: &mut EmptyScene<G>,
    ) -> Result<(), Error> {
        check_command::<G>(command)?;
        match command.name() {
            "level" => self.door(command.text(0)?, command.text(1).unwrap_or_default()),
            "talk" => self.talk(command.text(0)?),
            "set" => self.check_write(&command.text(0)?.parse()?, Some(&command.value(1)?), maps),
            "effect" if crate::schema::is_default::<G>("effect") => {
                crate::cx::EffectCommand::read(command, self.content.catalogs())?;
            }
            _ if command.builtin().is_some() => {}
            _ => {
                empty_scene.read_arguments(command)?;
                G::check_command(self, command);
            }
        }
        Ok(())
    }

    /// The objects that rules and conditions have named must be there.
    pub(super) fn check_entities(&mut self, maps: &Previews<G>) {
        for (site, name) in core::mem::take(&mut self.references.entities) {
            let has_it = |map| maps.object(map, &name).is_some();
            let is_placed = match &site.map {
                Some(path) => maps.find(path).is_some_and(has_it),
                None => maps.having(&name).any(has_it),
            };
            if !is_placed && name != PLAYER_NAME && !self.references.spawned.contains(&name) {
                let spawned = self.references.spawned.iter().map(String::as_str);
                let known = names(maps, &site).chain(spawned).chain([PLAYER_NAME]);
                let error = Error::unknown("entity", &name, known);
                self.fail_at(&site, error);
            }
        }
    }
}

fn names<'m, G: Game>(maps: &'m [MapPreview<G>], site: &Site) -> impl Iterator<Item = &'m str> {
    let here = maps
        .iter()
        .map(MapPreview::level)
        .filter(|it| site.map.as_ref().is_none_or(|map| map == it.path()));
    here.flat_map(|level| level.objects())
        .map(|(_, it)| it.name.as_str())
        .filter(|it| !it.is_empty())
}

/// The player who comes through a door into a map that has none.
fn spawn_placeholder_player<'a, G: Game>(cx: &mut Cx<'a, G>) -> Option<Me<'a>> {
    cx.spawn_named(PLAYER, crate::Vec2::ZERO).ok()
}

/// Fails unless an entity has a variable, and that can take the value. It changes nothing.
pub(super) fn try_variable<G: Game>(
    cx: &mut Cx<G>,
    me: Me,
    name: &str,
    value: Option<&Value>,
) -> Result<(), Error> {
    // Hooks may attach components, and none has run.
    if is_of_component::<G>(name.split('.').next().unwrap_or_default()) {
        return Ok(());
    }
    let old = cx.read(name, Some(me.entity()))?;
    let Some(value) = value else { return Ok(()) };
    cx.write(name, Some(me.entity()), value.clone())?;
    cx.write(name, Some(me.entity()), old)
}
