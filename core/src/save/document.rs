//! A save as JSON.

use super::{Problem, Stamp};
use crate::source::path;
use crate::{Data, Error, Value, json};
use alloc::{format, string::String, vec, vec::Vec};

/// The version of the layout that the engine gives a save. The game's own is `version`.
const FORMAT: i64 = 1;
/// The fields that are objects in every save.
const SECTIONS: [&str; 4] = ["state", "globals", "seen", "marks"];
/// JSON has no NaN or infinity, so such a float is an object with this key and its bits.
const BITS: &str = "$bits";

/// A save's JSON, for [`Game::migrate`](crate::Game::migrate) to change. A path is keys and
/// indices with dots between them: `state.party.0.health`, `globals.gold`, `place.map`.
#[derive(Clone, Debug, PartialEq)]
pub struct Document(Value);

pub(super) fn damaged(why: Error) -> (Problem, Error) {
    (Problem::Damaged, why.with_message(format_args!("the save is damaged: {}", why.message())))
}

impl Document {
    /// The value at a path.
    pub fn get(&self, path: &str) -> Option<&Value> {
        self.find(path)?.into_iter().try_fold(&self.0, path::child)
    }

    /// The value at a path, to change.
    pub fn get_mut(&mut self, path: &str) -> Option<&mut Value> {
        let indices = self.find(path)?;
        path::reach(&mut self.0, &indices)
    }

    /// Sets the value at a path, and makes the objects on the way to it.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) {
        let (indices, rest) = path::follow(&self.0, path);
        // What these hold goes by names that have dots of their own.
        let is_flat = indices.len() == 1
            && ["globals.", "seen.", "marks."].iter().any(|it| path.starts_with(it));
        let Some(mut place) = path::reach(&mut self.0, &indices) else { return };
        for key in rest.iter().flat_map(|rest| rest.split(move |it| it == '.' && !is_flat)) {
            let mut fields = if let Value::Record(fields) = core::mem::take(place) {
                fields
            } else {
                Vec::new()
            };
            fields.push((key.into(), Value::Null));
            let last = fields.len() - 1;
            *place = Value::Record(fields);
            let Some(inner) = path::reach(place, &[last]) else { return };
            place = inner;
        }
        *place = value.into();
    }

    /// Takes out the value at a path.
    pub fn remove(&mut self, path: &str) -> Option<Value> {
        let indices = self.find(path)?;
        path::remove(&mut self.0, &indices)
    }

    /// Moves a value to another path, if it is there.
    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(value) = self.remove(from) {
            self.set(to, value);
        }
    }

    fn find(&self, path: &str) -> Option<Vec<usize>> {
        let (indices, rest) = path::follow(&self.0, path);
        rest.is_none().then_some(indices)
    }

    pub(crate) fn fields(&self, path: &str) -> &[(String, Value)] {
        self.get(path).and_then(Value::as_record).unwrap_or_default()
    }

    pub(crate) fn version(&self) -> u32 {
        self.number("version").unwrap_or(0)
    }

    pub(super) fn count(&self, name: &str) -> Option<u64> {
        u64::from_value(self.0.get(name)?).ok()
    }

    pub(super) fn seconds_played(&self) -> f64 {
        self.0.get("seconds_played").and_then(Value::as_f64).unwrap_or(0.0)
    }

    /// Higher in a later save. Those from before saves had a sequence go by their time played.
    pub(super) fn order(&self) -> (u64, f64) {
        (self.count("sequence").unwrap_or(0), self.seconds_played())
    }

    pub(super) fn names_playthrough(&self) -> bool {
        self.count("playthrough").is_some()
    }

    /// The same in all saves since a new game. A save that names none begins its own.
    pub(crate) fn playthrough(&self) -> u64 {
        self.count("playthrough").unwrap_or_else(|| self.0.state_hash())
    }

    fn number(&self, name: &str) -> Option<u32> {
        self.0.get(name)?.as_i64()?.try_into().ok()
    }

    /// The text of a save with these fields.
    pub(crate) fn write<'a>(
        stamp: Stamp,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> String {
        let header = [
            ("format", FORMAT.into()),
            ("game", stamp.game.into()),
            ("version", stamp.version.into()),
        ];
        let mut save = Value::record(header.into_iter().chain(fields));
        encode(&mut save);
        json::write_pretty(&save)
    }

    pub(crate) fn read(text: &str, stamp: Stamp) -> Result<Self, (Problem, Error)> {
        let mut save = Self(json::parse(text).map_err(damaged)?);
        let lacks = |name| damaged(Error::new(format_args!("it has no {name:?}")));
        let format = save.number("format").ok_or_else(|| lacks("format"))?;
        let newer = |what: &str, its: i64, own: i64| {
            let why = format_args!(
                "a newer version of the game wrote this save ({what} {its}, and this one reads up to {own})"
            );
            if its > own { Err((Problem::Newer, Error::new(why))) } else { Ok(()) }
        };
        newer("format", format.into(), FORMAT)?;
        match save.0.get("game").and_then(Value::as_str).ok_or_else(|| lacks("game"))? {
            game if game == stamp.game => {}
            game => {
                return Err((
                    Problem::Damaged,
                    Error::new(format_args!("this is a save of the game {game:?}")),
                ));
            }
        }
        newer(
            "version",
            save.number("version").ok_or_else(|| lacks("version"))?.into(),
            stamp.version.into(),
        )?;
        if let Some(name) =
            SECTIONS.into_iter().find(|name| save.0.get(name).and_then(Value::as_record).is_none())
        {
            return Err(lacks(name));
        }
        decode(&mut save.0);
        Ok(save)
    }
}

/// Replaces what JSON cannot hold. A key of the game's own that begins with `$` gains another.
fn encode(value: &mut Value) {
    match value {
        Value::Entity(_) => *value = Value::Null,
        Value::Float(float) if !float.is_finite() => {
            *value = Value::Record(vec![(BITS.into(), format!("{:x}", float.to_bits()).into())]);
        }
        Value::List(items) => items.iter_mut().for_each(encode),
        Value::Record(fields) => {
            for (key, value) in fields {
                if key.starts_with('$') {
                    key.insert(0, '$');
                }
                encode(value);
            }
        }
        _ => {}
    }
}

fn decode(value: &mut Value) {
    if let Some(bits) = value.get(BITS).and_then(|hex| u64::from_str_radix(hex.as_str()?, 16).ok())
    {
        *value = Value::Float(f64::from_bits(bits));
    }
    match value {
        Value::List(items) => items.iter_mut().for_each(decode),
        Value::Record(fields) => {
            for (key, value) in fields {
                if key.starts_with("$$") {
                    key.remove(0);
                }
                decode(value);
            }
        }
        _ => {}
    }
}
