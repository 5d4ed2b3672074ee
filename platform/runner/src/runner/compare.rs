//! The `compare` command: where a replay first differs from the build that recorded it.

use super::Runner;
use crate::game::AnyWorld;
use crate::state::{differences, from_bytes, to_bytes};
use crate::{HAS_TOOLS, needs_tools};
use miniflow_core::replay::Cursor;
use miniflow_core::{Error, Value};
use std::ops::RangeInclusive;

/// Runs the other build's `states` command for these ticks, and gives what that wrote.
type OtherBuild<'a> = &'a mut dyn FnMut(RangeInclusive<u64>) -> Result<Vec<u8>, Error>;

impl Runner {
    /// Plays the replay on a copy of the world, which `look` sees at the start and after each tick
    /// for as long as it says so. Gives the place where the run went astray, if it did.
    fn play_copy(&self, look: &mut dyn FnMut(&dyn AnyWorld) -> bool) -> Option<Cursor> {
        let (mut world, mut cursor) = (self.world.snapshot(), self.journal.first_cursor());
        let (log, levels) = (&self.journal.log, &mut |path: &str| self.run.map(path));
        let mut result = world.play_start(log, &mut cursor, levels).map(|()| true);
        while look(&*world) && result == Ok(true) {
            result = world.play_tick(log, &mut cursor, levels);
            world.take_requests(&mut Vec::new());
        }
        result.is_err().then_some(cursor)
    }

    /// For each of these ticks its number, hash and state, and whether the replay held so far.
    fn states_in(&self, ticks: RangeInclusive<u64>) -> (Vec<Value>, bool) {
        let mut states = Vec::new();
        let astray = self.play_copy(&mut |world| {
            let tick = world.time().tick();
            if ticks.contains(&tick) {
                let [tick, hash] = [tick, world.hash()].map(|it| Value::Int(it as i64));
                states.push(Value::List(vec![tick, hash, world.export()]));
            }
            // One more, as the commands after a replay's last tick count too.
            tick <= *ticks.end()
        });
        (states, astray.is_none())
    }

    /// The answer to another build's [`compare`](Self::compare).
    pub fn states(&self, ticks: RangeInclusive<u64>) -> Result<Vec<u8>, Error> {
        match HAS_TOOLS.then(|| self.states_in(ticks)).ok_or_else(|| needs_tools("compare"))? {
            (states, true) => Ok(to_bytes(&Value::List(states))),
            _ => Err(Error::new(
                "this build does not play the replay either; give the one that recorded it, and \
                 with --data the content as it was",
            )),
        }
    }

    /// Plays the replay that it was started with.
    ///
    /// # Errors
    /// If the run differs from the recording: the first tick, and the first fields.
    pub fn compare(&self, other: OtherBuild) -> Result<(), Error> {
        if !HAS_TOOLS {
            return Err(needs_tools("compare"));
        }
        let Some(cursor) = self.play_copy(&mut |_| true) else { return Ok(()) };
        let ticks = cursor.agreed()..=cursor.tick();
        let (theirs, ours) = (from_bytes(&other(ticks.clone())?)?, self.states_in(ticks).0);
        let pairs = ours.iter().zip(theirs.as_list().unwrap_or_default());
        let first = pairs
            .filter_map(|(ours, theirs)| ours.as_list().zip(theirs.as_list()))
            .find_map(|pair| match pair {
                ([tick, hash, ours], [_, other, theirs]) if hash != other => {
                    Some((tick, differences(ours, theirs, ["in this build", "in the other"])))
                }
                _ => None,
            });
        Err(Error::new(match first {
            Some((tick, fields)) => format!("the builds first differ at tick {tick}:{fields}"),
            None => format!(
                "the builds have the same state up to tick {}, and then one asks for a map or a \
                 save and the other does not",
                cursor.tick()
            ),
        }))
    }
}
