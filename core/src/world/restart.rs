//! Loading a save in a world that has just started, to learn what would become of it.

use super::{Setup, World};
use crate::level::Level;
use crate::save::{self, Answer, Draft, MemorySlots, Stamp, file_name};
use crate::watch::Watch;
use crate::{Content, Error, Game, Loaded, Map, Request, Value, json};
use alloc::{format, string::String, string::ToString, sync::Arc, vec::Vec};

const SLOT: &str = "trial";
/// Requests that may each lead to another before they count as a cycle.
const MAX_ROUNDS: usize = 100;
/// Ticks for which a loaded game must keep its invariants.
const TICKS_AFTER_LOADING: usize = 10;

/// A world with saves of its own.
#[derive(Clone)]
pub(crate) struct Trial<G: Game> {
    world: World<G>,
    slots: MemorySlots,
}

/// What has gone wrong while a world was served.
#[derive(Default)]
struct Problems {
    failure: Option<Error>,
    warnings: Vec<Error>,
}

impl<G: Game> Trial<G> {
    /// Starts the game and loads this file. It gives what that dropped, or why it failed.
    pub(crate) fn load(
        content: &Arc<Content>,
        file: &[u8],
        levels: &impl Fn(&str) -> Result<Arc<Level>, Error>,
    ) -> Result<(Self, Vec<Error>), Error> {
        let setup = Setup { content: content.clone(), seed: 1, ..Setup::default() };
        let mut trial =
            Self { world: World::new(G::default(), setup), slots: MemorySlots::default() };
        trial.serve(levels);
        trial.slots.files.insert(file_name(SLOT, false), file.into());
        trial.world.with(|cx| cx.load(SLOT));
        let Problems { failure, warnings } = trial.serve(levels);
        let prefix = format!("slot {SLOT:?}: ");
        let loss = |warning: &Error| warning.message().strip_prefix(&prefix).map(Error::new);
        match failure {
            Some(why) if why.file() == Some(&file_name(SLOT, false)) => {
                Err(Error::new(why.message()))
            }
            Some(why) => Err(why),
            None => Ok((trial, warnings.iter().filter_map(loss).collect())),
        }
    }

    /// What is dropped from the marks of the other maps when they are entered.
    pub(crate) fn visit_marked_maps(
        &self,
        levels: &impl Fn(&str) -> Result<Arc<Level>, Error>,
    ) -> Vec<Error> {
        let visit = |path: &String| {
            let mut trial = self.clone();
            trial.world.with(|cx| cx.switch_scene(Map::new(path)));
            let Problems { failure, mut warnings } = trial.serve(levels);
            warnings.retain(|warning| warning.to_string().contains("saved object"));
            warnings.into_iter().chain(failure)
        };
        self.world.shared().story.marks.by_map.keys().flat_map(visit).collect()
    }

    pub(crate) fn has_global(&self, name: &str) -> bool {
        self.world.globals().find(name).is_some()
    }

    fn serve(&mut self, levels: &impl Fn(&str) -> Result<Arc<Level>, Error>) -> Problems {
        let mut problems = Problems::default();
        for _ in 0..MAX_ROUNDS {
            let requests: Vec<_> = self.world.requests().collect();
            if requests.is_empty() {
                break;
            }
            for request in requests {
                let loaded = match request {
                    Request::Save(it) => Loaded::Save(self.slots.answer(Stamp::of::<G>(), &it)),
                    Request::LoadLevel(path) => Loaded::Level(levels(&path)),
                    Request::Warning(warning) => {
                        problems.warnings.push(warning);
                        continue;
                    }
                    _ => continue,
                };
                let is_missing = matches!(
                    loaded,
                    Loaded::Save(Answer::NotRead { problem: save::Problem::Missing, .. })
                );
                let failure = self.world.provide(loaded).err().filter(|_| !is_missing);
                problems.failure = problems.failure.or(failure);
            }
        }
        problems
    }

    /// What a save would hold now, whatever the game thinks of saving here.
    fn progress(&mut self) -> Result<Value, Error> {
        let mut cx = self.world.sim.cx();
        cx.record_visit();
        let position = cx.shared.story.marks.place.as_ref().and_then(|place| place.position);
        json::parse(&cx.write_progress(Draft {
            slot: SLOT.into(),
            summary: Value::Null,
            position,
        })?)
    }
}

impl<G: Game> World<G> {
    /// Saves a copy of this world, starts the game anew, loads that save and lets a few ticks pass.
    /// It gives `false` if the game does not save at this moment.
    ///
    /// # Errors
    /// What did not come back, in words that name no values.
    #[doc(hidden)]
    pub fn try_restart(
        &self,
        levels: &impl Fn(&str) -> Result<Arc<Level>, Error>,
    ) -> Result<bool, String> {
        let mut before = Trial { world: self.clone(), slots: MemorySlots::default() };
        before.world.with(|cx| cx.save(SLOT));
        before.serve(levels);
        let Some(file) = before.slots.files.remove(&file_name(SLOT, false)) else {
            return Ok(false);
        };
        let fails = |why: Error| format!("the load fails: {}", why.message());
        let (mut after, dropped) =
            Trial::<G>::load(self.content(), &file, levels).map_err(fails)?;
        if let Some(loss) = dropped.first() {
            return Err(format!("the load drops something: {loss}"));
        }
        let (saved, loaded) = (json::read(&file).map_err(fails)?, after.progress().map_err(fails)?);
        for part in ["state", "globals", "seen", "place", "marks"] {
            let (saved, loaded) = (saved.get(part).unwrap_or(&Value::Null), loaded.get(part));
            if let Some(path) =
                first_change(part.into(), saved, loaded, G::SAVES.changed_by_loading)
            {
                return Err(format!(
                    "loading changes {path}; if it should, name that in Saves::changed_by_loading"
                ));
            }
        }
        let mut watch = Watch::default();
        after.world.set_paused(false);
        for _ in 0..TICKS_AFTER_LOADING {
            after.world.tick();
            after.serve(levels);
            watch
                .look(&after.world, false)
                .map_err(|rule| format!("the load breaks this: {rule}"))?;
        }
        Ok(true)
    }
}

/// The path of the first part of `saved` that is not in `loaded`, which may have more.
fn first_change(
    path: String,
    saved: &Value,
    loaded: Option<&Value>,
    exempt: &[&str],
) -> Option<String> {
    let class = saved.get("class").and_then(Value::as_str).filter(|_| path.starts_with("marks."));
    match saved {
        _ if exempt.contains(&&*path) || class.is_some_and(|it| exempt.contains(&it)) => None,
        // A save that has no place or position leaves those to the game.
        Value::Null if path.starts_with("place") => None,
        Value::Record(fields) => fields.iter().find_map(|(name, value)| {
            first_change(
                format!("{path}.{name}"),
                value,
                loaded.and_then(|it| it.get(name)),
                exempt,
            )
        }),
        _ => (loaded != Some(saved)).then_some(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_s_name_exempts_its_marks_but_not_that_one_is_gone() {
        let change = |saved: &str, exempt| {
            first_change("marks".into(), &json::parse(saved).unwrap(), None, &[exempt])
        };
        let moved = r#"{"a": {"4": {"x": 1, "class": "Foe"}}}"#;
        assert!(change(moved, "Chest").is_some_and(|path| path.starts_with("marks.a.4.")));
        assert_eq!(change(moved, "Foe"), None);
        assert_eq!(change(r#"{"a": {"4": {"gone": true}}}"#, "Foe").unwrap(), "marks.a.4.gone");
    }
}
