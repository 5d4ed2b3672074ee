//! The `why` command. It plays the log again from each snapshot, the newest first, until it meets
//! a change, and then plays that once more with a trace.

use super::Runner;
use crate::game::AnyWorld;
use miniflow_core::command::Command;
use miniflow_core::replay::Cursor;
use miniflow_core::{Change, Error, Value};

/// A copy of the world on its way along the log.
struct Search<'a> {
    runner: &'a Runner,
    world: Box<dyn AnyWorld>,
    cursor: Cursor,
}

impl Search<'_> {
    /// Plays a tick with the commands before it, or after the last tick the commands since.
    fn play(&mut self) -> Result<(), Error> {
        let Runner { journal, run, .. } = self.runner;
        self.world.play_tick(&journal.log, &mut self.cursor, &mut |path| run.map(path))?;
        self.world.take_requests(&mut Vec::new());
        Ok(())
    }
}

impl Runner {
    pub(super) fn why(&mut self, command: &Command) -> Result<(), Error> {
        command.check_count(1..=2)?;
        let (subject, goes) = (command.text(0)?, command.argument(1).is_some());
        if goes && command.text(1)? != "go" {
            return Err(Error::unknown("word", command.text(1)?, ["go"]));
        }
        let Some((change, tick)) = self.last_change(subject)? else {
            let Some(value) = self.world.observe(subject) else {
                return Err(self.world.unknown_subject(subject));
            };
            let first = self.journal.first_cursor().tick();
            let state = if is_entity(subject) { "there".into() } else { show(Some(&value)) };
            self.print(format!("{subject} has been {state} since tick {first}").into());
            return Ok(());
        };
        self.print(describe(subject, &change).into());
        if goes {
            self.seek(tick)?;
            self.world.set_paused(!self.run.options.headless);
        }
        Ok(())
    }

    /// With the first tick after which it shows.
    fn last_change(&self, subject: &str) -> Result<Option<(Change, u64)>, Error> {
        let timeline = self.timeline.as_ref().ok_or_else(|| Error::new("why needs --debug"))?;
        let now = self.tick_count();
        // The commands since the last tick count as one more, in a game that is live.
        let mut end = now + u64::from(self.journal.at.is_none());
        for (snapshot, start) in timeline.back_from(now) {
            let begin = || Search { runner: self, world: snapshot.snapshot(), cursor: start };
            let (mut search, mut found) = (begin(), None);
            let mut value = search.world.observe(subject);
            for tick in start.tick() + 1..=end {
                search.play()?;
                let old = std::mem::replace(&mut value, search.world.observe(subject));
                found = if old == value { found } else { Some(tick) };
            }
            if let Some(found) = found {
                let mut search = begin();
                for tick in start.tick() + 1..=found {
                    // A command may have been given in the tick before.
                    if tick == (found - 1).max(start.tick() + 1) {
                        search.world.begin_trace(subject);
                    }
                    search.play()?;
                }
                return Ok(search.world.end_trace(&self.run.files).map(|it| (it, found.min(now))));
            }
            // One tick more, since answers may have come between a tick and its snapshot.
            end = end.min(start.tick() + 1);
        }
        Ok(None)
    }
}

fn is_entity(subject: &str) -> bool {
    !subject.contains([':', '.'])
}

fn show(value: Option<&Value>) -> String {
    match value {
        None => "nothing".into(),
        Some(Value::Text(text)) => format!("{text:?}"),
        Some(value) => value.to_string(),
    }
}

fn describe(subject: &str, Change { tick, old, new, causes }: &Change) -> String {
    let what = match (is_entity(subject), new) {
        (true, Some(_)) => "was spawned".into(),
        (true, None) => "was removed".into(),
        (false, _) => format!("went from {} to {}", show(old.as_ref()), show(new.as_ref())),
    };
    let causes = if causes.is_empty() { "the engine".into() } else { causes.join("\n  from ") };
    format!("at tick {tick}, {subject} {what}\n  by {causes}")
}
