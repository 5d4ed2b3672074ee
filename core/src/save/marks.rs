//! What is remembered of the entities that maps make.

use crate::{Data, Entity, Value, Variables, Vec2};
use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// Marks by map and object id. Each is a record of what differs from what the map makes: `gone`,
/// or `class` and some of `fields`, `components`, `variables`, `x`, `y`, `enabled` and `visible`.
pub(crate) type ByMap = BTreeMap<String, BTreeMap<u32, Value>>;

#[derive(Clone, Default, Data)]
pub(crate) struct Marks {
    pub(crate) by_map: ByMap,
    /// Where the player was last seen in a map.
    pub(crate) place: Option<Place>,
    /// Counts resets. A visit that began before its map's last reset is not recorded.
    pub(crate) resets: u64,
    last_reset_of_all: u64,
    pub(crate) last_resets: BTreeMap<String, u64>,
}

#[derive(Clone, Default, Data)]
pub(crate) struct Place {
    pub(crate) map: String,
    pub(crate) position: Option<Vec2>,
    /// The player's mark, if its class is saved.
    pub(crate) player: Value,
}

/// The marked entities of one scene.
#[derive(Clone, Default, Data)]
pub(crate) struct Visit {
    pub(crate) map: String,
    pub(crate) resets: u64,
    /// Each one's object id, and its description as the map made it.
    pub(crate) entities: Vec<(u32, Entity, Value)>,
}

/// The globals and marks at one moment, from [`Cx::checkpoint`](crate::Cx::checkpoint).
#[derive(Clone, Default, Data)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The globals, with the counts of dialogue seen.
    pub globals: Variables,
    pub(crate) marks: ByMap,
}

impl Marks {
    pub(crate) fn replace(&mut self, by_map: ByMap) {
        self.resets += 1;
        (self.by_map, self.last_reset_of_all) = (by_map, self.resets);
        self.last_resets.clear();
    }

    pub(crate) fn is_current(&self, visit: &Visit) -> bool {
        visit.resets >= *self.last_resets.get(&visit.map).unwrap_or(&self.last_reset_of_all)
    }
}

/// The marks under the paths that `current` gives their maps. Where a map was saved under two, what
/// is gone in either stays gone, and otherwise the marks under its own path count.
pub(crate) fn merge_marks(saved: ByMap, current: impl Fn(&str) -> String) -> ByMap {
    let mut merged = ByMap::new();
    for (saved_path, marks) in saved {
        let path = current(&saved_path);
        let (is_own, all) = (path == saved_path, merged.entry(path).or_default());
        for (id, mark) in marks {
            let rank = |mark: &Value, is_own: bool| (mark.get("gone").is_some(), is_own);
            if all.get(&id).is_none_or(|other| rank(&mark, is_own) > rank(other, false)) {
                all.insert(id, mark);
            }
        }
    }
    merged
}

/// The fields of `now` that are not as in `fresh`, with null for those that it has lost.
fn changes(fresh: &Value, now: &Value) -> Vec<(String, Value)> {
    // By hash, which tells -0 from 0.
    let is_new = |(name, value): &&(String, Value)| {
        fresh.get(name).map(Data::state_hash) != Some(value.state_hash())
    };
    let changed = now.as_record().unwrap_or_default().iter().filter(is_new).cloned();
    let lost =
        fresh.as_record().unwrap_or_default().iter().filter(|(name, _)| now.get(name).is_none());
    changed.chain(lost.map(|(name, _)| (name.clone(), Value::Null))).collect()
}

/// The mark of an entity that has this description now, unless nothing has changed.
pub(crate) fn mark(class: &str, fresh: &Value, now: &Value) -> Option<Value> {
    fn keys(value: &Value) -> impl Iterator<Item = &String> {
        value.as_record().unwrap_or_default().iter().map(|(key, _)| key)
    }
    let mut parts = changes(fresh, now);
    for (name, value) in &mut parts {
        // An enum's variants have different keys, and one replaces another whole.
        let is_by_key = |fresh: &&Value| {
            fresh.as_record().is_some() && (name != "fields" || keys(fresh).eq(keys(value)))
        };
        if let Some(fresh) = fresh.get(name).filter(is_by_key) {
            *value = Value::Record(changes(fresh, value));
        }
    }
    let class = (String::from("class"), class.into());
    (!parts.is_empty()).then(|| Value::Record([class].into_iter().chain(parts).collect()))
}
