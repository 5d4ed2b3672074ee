//! Saving and loading, step by step: what a hook orders is carried out when the world is at rest.

use crate::dialogue::Talks;
use crate::save::{Answer, Document, Draft, Marks, Outcome, Problem, Request, Slot, Stamp};
use crate::save::{file_name, slot_name};
use crate::scene::{SceneChange, Source};
use crate::{Cx, Data, Error, Game, Map, Name, Rng, Value, Variables, World};
use alloc::{collections::VecDeque, string::String, string::ToString, vec::Vec};

#[derive(Clone, Default, Data)]
pub(crate) struct Saving<State, Stored> {
    /// What hooks have asked for. A write has no text yet.
    orders: VecDeque<Request>,
    /// The request that the ticks wait for.
    pub(crate) awaited: Option<Request>,
    entering: Option<Entering<State, Stored>>,
    slots: Vec<Slot>,
    /// Seconds played before a tick, and that tick.
    pub(super) played: (f64, u64),
}

/// A save whose map is being loaded, with all that is put back if that fails.
#[derive(Clone, Default, Data)]
struct Entering<State, Stored> {
    slot: Name,
    has_previous: bool,
    dropped: Vec<String>,
    is_in_fallback: bool,
    /// How many scenes lay under the one that is left.
    covered: usize,
    before: Before<State, Stored>,
}

#[derive(Clone, Default, Data)]
struct Before<State, Stored> {
    state: State,
    globals: Variables,
    rng: Rng,
    marks: Marks,
    talks: Talks,
    played: (f64, u64),
    scene_changes: VecDeque<SceneChange<Stored>>,
}

impl<State, Stored> Saving<State, Stored> {
    pub(crate) fn is_entering(&self) -> bool {
        self.entering.is_some()
    }

    pub(crate) fn has_orders(&self) -> bool {
        !self.orders.is_empty()
    }

    /// For a run that is told where to start.
    pub(crate) fn cancel_loads(&mut self) {
        self.orders.retain(|order| !matches!(order, Request::Read { .. }));
    }
}

/// Saves. [`Game::save_outcome`] is told what comes of each call.
impl<G: Game> Cx<'_, G> {
    /// Saves the world as it is when this tick ends, before any change of scene.
    pub fn save(&mut self, slot: &str) {
        self.order(Request::Write { slot: slot.into(), text: String::new() });
    }

    /// Loads a save when this tick ends. Changes of scene that wait take place only if that fails.
    pub fn load(&mut self, slot: &str) {
        self.order(Request::Read { slot: slot.into(), previous: false });
    }

    /// As [`load`](Self::load), for the save before the slot's last.
    pub fn load_previous(&mut self, slot: &str) {
        self.order(Request::Read { slot: slot.into(), previous: true });
    }

    /// Has [`slots`](Self::slots) brought up to date before the next tick.
    pub fn list_slots(&mut self) {
        self.order(Request::List);
    }

    /// The slots that were there at the last [`list_slots`](Self::list_slots), by name.
    pub fn slots(&self) -> &[Slot] {
        &self.shared.story.saves.slots
    }

    fn order(&mut self, order: Request) {
        let orders = &mut self.shared.story.saves.orders;
        if orders.back() != Some(&order) {
            orders.push_back(order);
        }
    }

    /// Carries out the orders, up to the first whose answer must be waited for.
    pub(crate) fn serve_save_orders(&mut self) {
        for _ in 0..self.shared.story.saves.orders.len() {
            let saves = &mut self.shared.story.saves;
            if saves.awaited.is_some() || saves.is_entering() {
                return;
            }
            match saves.orders.pop_front() {
                Some(Request::Write { slot, .. }) => self.write_save(&slot),
                Some(Request::Read { slot, previous }) => match slot_name(&slot) {
                    Ok(slot) => self.await_answer(Request::Read { slot, previous }),
                    Err(why) => {
                        self.warn(why.clone());
                        _ = self.not_loaded(&slot, (Problem::Missing, why), false);
                    }
                },
                _ => self.await_answer(Request::List),
            }
        }
    }

    fn await_answer(&mut self, request: Request) {
        self.shared.story.saves.awaited = Some(request.clone());
        self.shared.requests.push(crate::Request::Save(request));
    }

    fn write_save(&mut self, typed: &str) {
        match self.draft(typed) {
            Ok(request) => self.shared.requests.push(crate::Request::Save(request)),
            Err(outcome) => {
                if let Outcome::Refused(why) | Outcome::NotSaved(why) = &outcome {
                    self.warn(Error::new(format_args!("slot {typed:?} is not saved: {why}")));
                }
                G::save_outcome(self, typed, &outcome);
            }
        }
    }

    fn draft(&mut self, slot: &str) -> Result<Request, Outcome> {
        let slot = slot_name(slot).map_err(Outcome::NotSaved)?;
        self.record_visit();
        let position = self.shared.story.marks.place.as_ref().and_then(|place| place.position);
        let mut draft = Draft { slot: slot.clone(), summary: Value::Null, position };
        G::before_save(self, &mut draft).map_err(Outcome::Refused)?;
        Ok(Request::Write { slot, text: self.write_progress(draft).map_err(Outcome::NotSaved)? })
    }

    /// `covered` is how many scenes lie under this one.
    pub(crate) fn take_save_answer(&mut self, answer: Answer, covered: usize) -> Result<(), Error> {
        let awaited = &mut self.shared.story.saves.awaited;
        match (answer, awaited.clone()) {
            (Answer::Written(slot), _) => G::save_outcome(self, &slot, &Outcome::Saved),
            (Answer::NotWritten(slot, why), _) => {
                G::save_outcome(self, &slot, &Outcome::NotSaved(Error::new(&why)));
                return Err(Error::new(format_args!("slot {slot:?} is not saved: {why}")));
            }
            (Answer::Listed(slots), Some(Request::List)) => {
                *awaited = None;
                self.shared.story.saves.slots = slots;
            }
            (Answer::NotRead { problem, why, has_previous }, Some(Request::Read { slot, .. })) => {
                *awaited = None;
                return self.not_loaded(&slot, (problem, Error::new(why)), has_previous);
            }
            (Answer::Read { text, has_previous }, Some(Request::Read { slot, previous })) => {
                *awaited = None;
                let entering =
                    Entering { slot: slot.clone(), has_previous, covered, ..Entering::default() };
                if let Err((problem, why)) = self.begin_load(&text, entering) {
                    return self.not_loaded(
                        &slot,
                        (problem, why.in_file(file_name(&slot, previous))),
                        has_previous,
                    );
                }
            }
            _ => return Err(Error::new("no such answer about saves was asked for")),
        }
        Ok(())
    }

    fn begin_load(
        &mut self,
        text: &str,
        mut entering: Entering<G, G::Stored>,
    ) -> Result<(), (Problem, Error)> {
        let mut save = Document::read(text, Stamp::of::<G>())?;
        for from in save.version()..G::SAVES.version {
            let failed = |why: Error| {
                (Problem::Unusable, why.at(format_args!("migrating from version {from}")))
            };
            G::migrate(from, &mut save).map_err(failed)?;
        }
        entering.before = Before {
            state: self.state.clone(),
            globals: self.globals.clone(),
            rng: self.rng.clone(),
            marks: self.shared.story.marks.clone(),
            talks: self.shared.story.talks.clone(),
            played: self.shared.story.saves.played,
            scene_changes: core::mem::take(&mut self.shared.pending.scene_changes),
        };
        match self.read_progress(&save) {
            Ok(dropped) => entering.dropped = dropped.iter().map(Error::to_string).collect(),
            Err(why) => {
                self.put_back(entering.before);
                return Err((Problem::Unusable, why));
            }
        }
        self.shared.story.saves.entering = Some(entering);
        match &self.shared.story.marks.place {
            Some(place) => {
                self.enter_first(Map { position: place.position, ..Map::new(&place.map) })
            }
            None => self.finish_load(),
        }
        Ok(())
    }

    fn enter_first(&mut self, map: Map) {
        self.shared
            .pending
            .scene_changes
            .push_front(SceneChange { to: Source::Map(map), covers: false });
    }

    fn put_back(&mut self, before: Before<G, G::Stored>) {
        let story = &mut self.shared.story;
        (*self.state, *self.globals, *self.rng) = (before.state, before.globals, before.rng);
        (story.marks, story.talks, story.saves.played) =
            (before.marks, before.talks, before.played);
        self.shared.pending.scene_changes = before.scene_changes;
    }

    /// Goes on with a load once its map is entered or has failed. Gives how many of the scenes
    /// under this one, from the bottom, are of the game that was left.
    pub(crate) fn after_entering(&mut self, result: Result<(), Error>) -> Result<usize, Error> {
        let Some(mut entering) = self.shared.story.saves.entering.take() else {
            return result.map(|()| 0);
        };
        let covered = entering.covered;
        let Err(why) = result else {
            self.shared.story.saves.entering = Some(entering);
            self.finish_load();
            return Ok(covered);
        };
        if entering.is_in_fallback || G::SAVES.fallback.is_empty() {
            self.put_back(entering.before);
            self.not_loaded(&entering.slot, (Problem::Unusable, why), entering.has_previous)?;
        } else {
            entering.is_in_fallback = true;
            entering.dropped.push(why.to_string());
            self.shared.story.saves.entering = Some(entering);
            self.enter_first(Map::new(G::SAVES.fallback));
        }
        Ok(0)
    }

    fn finish_load(&mut self) {
        let Some(Entering { slot, dropped, .. }) = self.shared.story.saves.entering.take() else {
            return;
        };
        for loss in &dropped {
            self.warn(Error::new(format_args!("slot {slot:?}: {loss}")));
        }
        G::save_outcome(
            self,
            &slot,
            &Outcome::Loaded { dropped: dropped.iter().map(Error::new).collect() },
        );
    }

    fn not_loaded(
        &mut self,
        slot: &str,
        (problem, why): (Problem, Error),
        has_previous: bool,
    ) -> Result<(), Error> {
        G::save_outcome(
            self,
            slot,
            &Outcome::NotLoaded { why: why.clone(), problem, has_previous },
        );
        Err(match has_previous {
            true => why.with_message(format_args!(
                "{}; `load {slot} previous` loads the save before it",
                why.message()
            )),
            false => why,
        })
    }

    /// Something that was saved has nowhere to go.
    pub(super) fn report_dropped(&mut self, loss: Error) {
        match &mut self.shared.story.saves.entering {
            Some(entering) => entering.dropped.push(loss.to_string()),
            None => self.warn(loss),
        }
    }

    /// The player's mark, while a save is being entered.
    pub(super) fn saved_player(&self) -> Option<Value> {
        let place = self
            .shared
            .story
            .marks
            .place
            .as_ref()
            .filter(|_| self.shared.story.saves.is_entering());
        place.map(|place| place.player.clone()).filter(|mark| *mark != Value::Null)
    }
}

/// Saves.
impl<G: Game> World<G> {
    /// As [`Cx::slots`].
    pub fn slots(&self) -> &[Slot] {
        &self.shared().story.saves.slots
    }
}
