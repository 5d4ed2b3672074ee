//! From a world to a save's fields, and back.

use crate::save::{ByMap, Document, Draft, Place, Stamp, merge_marks, salvage};
use crate::source::SEEN;
use crate::{Cx, Data, Error, Game, Value, Variables};
use alloc::{format, string::String, string::ToString, vec::Vec};

/// The fields of the game's state that it wants saved.
fn saved_fields<G: Game>(state: &G) -> Result<Value, Error> {
    let all = state.to_value();
    let field = |name: &&str| match all.get(name) {
        Some(value) => Ok((String::from(*name), value.clone())),
        None => {
            let known = all.as_record().unwrap_or_default().iter().map(|(name, _)| name);
            Err(Error::unknown("field", name, known).at("Game::SAVES"))
        }
    };
    G::SAVES.fields.iter().map(field).collect::<Result<_, _>>().map(Value::Record)
}

/// Saves.
impl<G: Game> Cx<'_, G> {
    /// How long this game has been played, in this run and those before it that it was saved in.
    pub fn seconds_played(&self) -> f64 {
        let (seconds, since) = self.shared.story.saves.played;
        seconds + self.time.tick().saturating_sub(since) as f64 / f64::from(self.time.rate())
    }

    /// Resets all that a save holds, for a new game. The scenes stay as they are.
    pub fn forget_progress(&mut self) {
        self.cancel_deferred_saves();
        self.clear_stage();
        if let Err(error) = self.set_saved_fields(&G::default()) {
            self.warn(error);
        }
        *self.globals = Variables::default();
        let story = &mut self.shared.story;
        story.marks.replace(ByMap::new());
        story.marks.place = None;
        story.saves.played = (0.0, self.time.tick());
        story.saves.playthrough.0 = None;
        story.talks.forget();
    }

    fn set_saved_fields(&mut self, from: &G) -> Result<(), Error> {
        match G::SAVES.fields {
            [] => Ok(()),
            _ => self.state.assign(&saved_fields(from)?, &mut Default::default()),
        }
    }

    pub(crate) fn write_progress(&mut self, draft: Draft) -> Result<String, Error> {
        // Short enough for any reader of JSON.
        let new = (self.rng.clone(), self.time.tick()).state_hash() >> 11;
        let playthrough = *self.shared.story.saves.playthrough.0.get_or_insert(new);
        let marks = &self.shared.story.marks;
        let place = marks.place.clone().map(|place| Place { position: draft.position, ..place });
        let globals = self.globals.iter().filter(|(name, _)| !name.starts_with(SEEN));
        let seen = self
            .globals
            .iter()
            .filter_map(|(name, count)| Some((name.strip_prefix(SEEN)?, count.clone())));
        let of_map = |marks: &alloc::collections::BTreeMap<u32, Value>| {
            Value::Record(marks.iter().map(|(id, mark)| (id.to_string(), mark.clone())).collect())
        };
        let fields = [
            ("playthrough", playthrough.to_value()),
            ("seconds_played", self.seconds_played().into()),
            ("summary", draft.summary),
            ("place", place.to_value()),
            ("state", saved_fields(&*self.state)?),
            ("globals", Value::record(globals.map(|(name, value)| (name, value.clone())))),
            ("seen", Value::record(seen)),
            (
                "marks",
                Value::record(
                    marks.by_map.iter().map(|(map, marks)| (map.as_str(), of_map(marks))),
                ),
            ),
            ("rng", self.rng.to_value()),
        ];
        Ok(Document::write(Stamp::of::<G>(), fields))
    }

    /// Applies all of a save but its map, and gives what the game no longer knows.
    pub(super) fn read_progress(&mut self, save: &Document) -> Result<Vec<Error>, Error> {
        let mut dropped = Vec::new();
        self.forget_progress();
        let (state, unsaved): (Vec<_>, _) = save
            .fields("state")
            .iter()
            .cloned()
            .partition(|(name, _)| G::SAVES.fields.contains(&name.as_str()));
        dropped
            .extend(unsaved.iter().map(|(name, _)| Error::unknown("field", name, G::SAVES.fields)));
        if !state.is_empty() {
            self.set_saved_fields(&salvage(&G::default(), Value::Record(state), &mut dropped))?;
        }
        let content = self.shared.content.clone();
        for (name, value) in save.fields("globals") {
            self.globals.set(content.current_name("globals", name), value.clone());
        }
        for (name, count) in save.fields("seen") {
            match content.current_seen(name) {
                Ok(name) => self.globals.set(&format!("{SEEN}{name}"), count.clone()),
                Err(error) => dropped.push(error),
            }
        }
        let field = |name| save.get(name).cloned();
        let marks = salvage(&ByMap::new(), field("marks").unwrap_or_default(), &mut dropped);
        let mut marks = merge_marks(marks, |map| content.saved_map_path(map));
        marks.retain(|map, _| {
            let is_gone = self.shared.content.lacks_map(map);
            dropped.extend(
                is_gone.then(|| Error::new("the game no longer has this map").in_file(map)),
            );
            !is_gone
        });
        if let Some(rng) = field("rng") {
            *self.rng = salvage(&*self.rng, rng, &mut dropped);
        }
        let story = &mut self.shared.story;
        story.marks.replace(marks);
        story.marks.place = salvage(&None, field("place").unwrap_or_default(), &mut dropped);
        story
            .marks
            .place
            .iter_mut()
            .for_each(|place| place.map = content.saved_map_path(&place.map));
        story.saves.played.0 =
            field("seconds_played").map_or(0.0, |seconds| salvage(&0.0, seconds, &mut dropped));
        G::after_load(self, &mut dropped);
        G::validate_load(self).map(|()| dropped)
    }
}
