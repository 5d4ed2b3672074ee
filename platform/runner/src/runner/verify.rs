//! `--verify`: does all twice, and fails where the two worlds differ.

use super::Runner;
use crate::game::AnyWorld;
use crate::state::{differences, from_bytes, to_bytes};
use crate::{HAS_TOOLS, Options};
use miniflow_core::replay::Log;
use miniflow_core::{Data, Error};
use std::fmt::Display;

/// Ticks between two checks that the state survives being exported, on average.
const EXPORT_EVERY: u64 = 100;
const TWO_RUNS: [&str; 2] = ["the first time", "the second time"];

/// The second world, which is the first as it was before the last thing that it did.
pub(super) type Twin = Option<Box<dyn AnyWorld>>;

impl Runner {
    /// Comes before the world does something.
    pub(super) fn prepare_twin(&mut self) {
        if HAS_TOOLS && let Some(twin) = &mut self.twin {
            twin.restore(&*self.world);
        }
    }

    /// Comes after it, and has the twin do the same with a log of its own.
    pub(super) fn verify(
        &mut self,
        what: impl Display,
        repeat: impl FnOnce(&mut dyn AnyWorld, &mut Log, &Self),
    ) {
        let Some(mut twin) = self.twin.take().filter(|_| HAS_TOOLS) else { return };
        twin.set_paused(false);
        repeat(&mut *twin, &mut Log::default(), self);
        twin.take_requests(&mut Vec::new());
        if twin.hash() == self.world.hash() {
            self.twin = Some(twin);
            return;
        }
        let fields = differences(&self.world.export(), &twin.export(), TWO_RUNS);
        self.fail_verification(Error::new(format_args!(
            "at tick {}, {what} comes out differently when it is run twice; the game may be \
             reading a clock, a static or the order of a hash map:{fields}",
            self.tick_count()
        )));
    }

    /// Now and then, goes on with the world that comes of exporting and importing this one, as a
    /// rebuild under `miniflow dev` does.
    pub(super) fn verify_export(&mut self) {
        let is_due =
            || (self.journal.seed(), self.tick_count()).state_hash().is_multiple_of(EXPORT_EVERY);
        if !HAS_TOOLS || self.twin.is_none() || !is_due() {
            return;
        }
        let (tick, hash, state) = (self.tick_count(), self.world.hash(), self.world.export());
        let result = from_bytes(&to_bytes(&state))
            .and_then(|state| self.world.import(&state, &|path| self.run.map(path)));
        let fault = match result.as_deref() {
            Ok([]) if self.world.hash() == hash => {
                return log::debug!("the state was exported and imported at tick {tick}");
            }
            Ok([]) => differences(&state, &self.world.export(), ["before", "after"]),
            Ok([error, ..]) | Err(error) => format!(" {error}"),
        };
        self.fail_verification(Error::new(format_args!(
            "at tick {tick}, the state does not come back from its own values; some `impl Data` \
             may leave a part out of `to_value` or `assign`:{fault}"
        )));
    }

    /// A game that someone is watching stays, so that they can look around.
    fn fail_verification(&mut self, error: Error) {
        self.twin = None;
        let Options { headless, ticks, .. } = self.run.options;
        if headless || ticks.is_some() || self.scripts.is_strict || !self.tools.remote.has_keys() {
            self.serving.fatal = Some(error);
        } else {
            log::error!("{error}");
            self.world.set_paused(true);
            self.show_notice("--verify has found a difference, and is off now. The log has it.");
        }
    }
}
