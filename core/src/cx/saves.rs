//! Saving and loading, step by step: what a hook requests is done when the tick ends.

use crate::data::Unhashed;
use crate::dialogue::Talks;
use crate::save::{Answer, Document, Draft, Marks, Outcome, Problem, Request, Slot, Stamp};
use crate::save::{file_name, kept_slot_name, slot_name};
use crate::scene::{SceneChange, Source};
use crate::{Cx, Data, Error, Game, Map, Name, Rng, Value, Variables, World};
use alloc::{collections::VecDeque, string::String, string::ToString, vec::Vec};

#[derive(Clone, Default, Data)]
pub(crate) struct Saving<State, Stored> {
    /// What hooks have asked for. A write has no text yet.
    queue: VecDeque<Request>,
    /// The request that the ticks wait for.
    pub(crate) awaited: Option<Request>,
    pending_load: Option<PendingLoad<State, Stored>>,
    slots: Vec<Slot>,
    /// Seconds played before a tick, and that tick.
    pub(super) played: (f64, u64),
    /// What saves call this game since it was new. The first save chooses it.
    pub(super) playthrough: Unhashed<Option<u64>>,
    /// The slots that are saved once the talk is over.
    deferred: Unhashed<Vec<Name>>,
}

/// A save whose map is being loaded, with all that is put back if that fails.
#[derive(Clone, Default, Data)]
struct PendingLoad<State, Stored> {
    slot: Name,
    is_previous: Unhashed<bool>,
    has_previous: bool,
    dropped: Vec<String>,
    is_in_fallback: bool,
    /// How many scenes lay under the one that is left.
    covered: usize,
    rollback: Rollback<State, Stored>,
}

#[derive(Clone, Default, Data)]
struct Rollback<State, Stored> {
    state: State,
    globals: Variables,
    rng: Rng,
    marks: Marks,
    talks: Talks,
    played: (f64, u64),
    playthrough: Unhashed<Option<u64>>,
    scene_changes: VecDeque<SceneChange<Stored>>,
}

impl<State, Stored> Saving<State, Stored> {
    pub(crate) fn is_loading_save(&self) -> bool {
        self.pending_load.is_some()
    }

    pub(crate) fn has_queued_requests(&self) -> bool {
        !(self.queue.is_empty() && self.deferred.0.is_empty())
    }

    /// For a run that is told where to start.
    pub(crate) fn cancel_loads(&mut self) {
        self.queue.retain(|request| !matches!(request, Request::Read { .. }));
    }
}

/// Saves. [`Game::save_outcome`] is told what comes of each call.
impl<G: Game> Cx<'_, G> {
    /// Saves the world as it is when this tick ends, before any change of scene. A save cannot
    /// hold half a talk, so while one is open it waits for its end.
    pub fn save(&mut self, slot: &str) {
        self.queue_request(Request::Write { slot: slot.into(), text: String::new() });
    }

    /// Loads a save when this tick ends. Changes of scene that wait take place only if that fails.
    pub fn load(&mut self, slot: &str) {
        self.queue_request(Request::Read { slot: slot.into(), previous: false });
    }

    /// As [`load`](Self::load), for the save before the slot's last.
    pub fn load_previous(&mut self, slot: &str) {
        self.queue_request(Request::Read { slot: slot.into(), previous: true });
    }

    /// Has [`slots`](Self::slots) brought up to date before the next tick.
    pub fn list_slots(&mut self) {
        self.queue_request(Request::List);
    }

    /// The slots that were there at the last [`list_slots`](Self::list_slots), by name.
    pub fn slots(&self) -> &[Slot] {
        &self.shared.story.saves.slots
    }

    /// The slot that Continue should load: see [`Slot::is_newest`].
    pub fn newest_slot(&self) -> Option<&Slot> {
        self.slots().iter().find(|slot| slot.is_newest())
    }

    fn queue_request(&mut self, request: Request) {
        let queue = &mut self.shared.story.saves.queue;
        if queue.back() != Some(&request) {
            queue.push_back(request);
        }
    }

    /// Processes the queued requests, up to the first whose answer must be waited for.
    pub(crate) fn process_save_requests(&mut self) {
        let story = &mut self.shared.story;
        let is_in_talk = story.talks.open.is_some();
        while let Some(slot) = story.saves.deferred.0.pop_if(|_| !is_in_talk) {
            story.saves.queue.push_front(Request::Write { slot, text: String::new() });
        }
        for _ in 0..self.shared.story.saves.queue.len() {
            let saves = &mut self.shared.story.saves;
            if saves.awaited.is_some() || saves.is_loading_save() {
                return;
            }
            match saves.queue.pop_front() {
                Some(Request::Write { slot, .. }) if is_in_talk => {
                    saves.deferred.0.retain(|other| *other != slot);
                    saves.deferred.0.push(slot);
                }
                Some(Request::Write { slot, .. }) => self.write_save(&slot),
                Some(Request::Read { slot, previous }) => match kept_slot_name(&slot) {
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
            Err(outcome) => self.not_saved(typed, &outcome),
        }
    }

    fn not_saved(&mut self, slot: &str, outcome: &Outcome) {
        if let Outcome::Refused(why) | Outcome::NotSaved(why) = outcome {
            self.warn(Error::new(format_args!("slot {slot:?} is not saved: {why}")));
        }
        G::save_outcome(self, slot, outcome);
    }

    /// The saves that wait for a talk must not get the state of another game.
    pub(super) fn cancel_deferred_saves(&mut self) {
        for slot in core::mem::take(&mut self.shared.story.saves.deferred.0) {
            let why = Error::new("the game was left before its talk ended");
            self.not_saved(&slot, &Outcome::Refused(why));
        }
    }

    /// A later version of the game may be able to load what this one cannot.
    fn keep_save(&mut self, slot: &Name, previous: bool) {
        let request = Request::Keep { slot: slot.clone(), previous };
        self.shared.requests.push(crate::Request::Save(request));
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
            (Answer::Kept, _) => {}
            (Answer::NotKept(why), _) => {
                self.warn(Error::new(format_args!("the save could not be copied: {why}")));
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
                let pending_load = PendingLoad {
                    slot: slot.clone(),
                    is_previous: Unhashed(previous),
                    has_previous,
                    covered,
                    ..PendingLoad::default()
                };
                if let Err((problem, why)) = self.begin_load(&text, pending_load) {
                    if problem == Problem::Unusable {
                        self.keep_save(&slot, previous);
                    }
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
        mut pending_load: PendingLoad<G, G::Stored>,
    ) -> Result<(), (Problem, Error)> {
        let mut save = Document::read(text, Stamp::of::<G>())?;
        let playthrough = Unhashed(Some(save.playthrough()));
        for from in save.version()..G::SAVES.version {
            let failed = |why: Error| {
                (Problem::Unusable, why.at(format_args!("migrating from version {from}")))
            };
            G::migrate(from, &mut save).map_err(failed)?;
        }
        pending_load.rollback = Rollback {
            state: self.state.clone(),
            globals: self.globals.clone(),
            rng: self.rng.clone(),
            marks: self.shared.story.marks.clone(),
            talks: self.shared.story.talks.clone(),
            played: self.shared.story.saves.played,
            playthrough: self.shared.story.saves.playthrough,
            scene_changes: core::mem::take(&mut self.shared.pending.scene_changes),
        };
        match self.read_progress(&save) {
            Ok(dropped) => pending_load.dropped = dropped.iter().map(Error::to_string).collect(),
            Err(why) => {
                self.roll_back(pending_load.rollback);
                return Err((Problem::Unusable, why));
            }
        }
        self.shared.story.saves.playthrough = playthrough;
        self.shared.story.saves.pending_load = Some(pending_load);
        match &self.shared.story.marks.place {
            Some(place) => {
                self.queue_map_first(Map { position: place.position, ..Map::new(&place.map) })
            }
            None => self.finish_load(),
        }
        Ok(())
    }

    fn queue_map_first(&mut self, map: Map) {
        self.shared
            .pending
            .scene_changes
            .push_front(SceneChange { to: Source::Map(map), covers: false });
    }

    fn roll_back(&mut self, rollback: Rollback<G, G::Stored>) {
        let story = &mut self.shared.story;
        (*self.state, *self.globals, *self.rng) = (rollback.state, rollback.globals, rollback.rng);
        (story.marks, story.talks, story.saves.played) =
            (rollback.marks, rollback.talks, rollback.played);
        story.saves.playthrough = rollback.playthrough;
        self.shared.pending.scene_changes = rollback.scene_changes;
    }

    /// Goes on with a load once its map is entered or has failed. Gives how many of the scenes
    /// under this one, from the bottom, are of the game that was left.
    pub(crate) fn continue_load(&mut self, result: Result<(), Error>) -> Result<usize, Error> {
        let Some(mut pending_load) = self.shared.story.saves.pending_load.take() else {
            return result.map(|()| 0);
        };
        let covered = pending_load.covered;
        let Err(why) = result else {
            self.shared.story.saves.pending_load = Some(pending_load);
            self.finish_load();
            return Ok(covered);
        };
        if pending_load.is_in_fallback || G::SAVES.fallback.is_empty() {
            self.roll_back(pending_load.rollback);
            self.keep_save(&pending_load.slot, pending_load.is_previous.0);
            self.not_loaded(
                &pending_load.slot,
                (Problem::Unusable, why),
                pending_load.has_previous,
            )?;
        } else {
            pending_load.is_in_fallback = true;
            pending_load.dropped.push(why.to_string());
            self.shared.story.saves.pending_load = Some(pending_load);
            self.queue_map_first(Map::new(G::SAVES.fallback));
        }
        Ok(0)
    }

    fn finish_load(&mut self) {
        let Some(PendingLoad { slot, dropped, .. }) = self.shared.story.saves.pending_load.take()
        else {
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
        match &mut self.shared.story.saves.pending_load {
            Some(pending_load) => pending_load.dropped.push(loss.to_string()),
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
            .filter(|_| self.shared.story.saves.is_loading_save());
        place.map(|place| place.player.clone()).filter(|mark| *mark != Value::Null)
    }
}

/// Saves.
impl<G: Game> World<G> {
    /// As [`Cx::slots`].
    pub fn slots(&self) -> &[Slot] {
        &self.shared().story.saves.slots
    }

    /// The slots whose saves wait for the end of a talk.
    pub fn deferred_saves(&self) -> &[Name] {
        &self.shared().story.saves.deferred.0
    }
}
