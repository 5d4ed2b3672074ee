use super::{Answer, Problem, Request, Stamp, file_name};
use crate::content::{Files, MemoryFiles};
use crate::{Error, Game, Loaded, World};
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};

/// Saves that are kept in memory: for tests, and for an owner of the loop that stores them itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MemorySlots {
    /// By [`file_name`].
    pub files: BTreeMap<String, Vec<u8>>,
}

impl MemorySlots {
    /// Does what a world asks.
    pub fn answer(&mut self, stamp: Stamp, request: &Request) -> Answer {
        let read = |slot: &str, previous| match self.files.get(&file_name(slot, previous)) {
            Some(file) => Ok((file.clone(), 0)),
            None => Err((Problem::Missing, Error::new("there is no such save"))),
        };
        match request {
            Request::List => {
                let names = self
                    .files
                    .keys()
                    .filter_map(|file| file.strip_prefix("slot-")?.strip_suffix(".json"));
                let mut names: Vec<_> = names.filter(|name| !name.contains('.')).collect();
                names.sort_unstable();
                Answer::Listed(
                    names.iter().map(|name| stamp.describe(name, |it| read(name, it))).collect(),
                )
            }
            Request::Read { slot, previous } => stamp.read(slot, *previous, |it| read(slot, it)),
            Request::Write { slot, text } => {
                let old = self.files.insert(file_name(slot, false), text.as_bytes().into());
                let good = old.filter(|old| stamp.check(old).is_ok());
                self.files.extend(good.map(|old| (file_name(slot, true), old)));
                Answer::Written(slot.clone())
            }
        }
    }

    /// As [`serve_with`](Self::serve_with), for a game without maps.
    pub fn serve<G: Game>(&mut self, world: &mut World<G>) -> Result<Vec<crate::Request>, Error> {
        self.serve_with(world, &MemoryFiles::new())
    }

    /// Answers a world's requests for saves and maps until it has none, and gives its others.
    ///
    /// # Errors
    /// The first that the world has with an answer. The rest are served all the same.
    pub fn serve_with<G: Game>(
        &mut self,
        world: &mut World<G>,
        files: &impl Files,
    ) -> Result<Vec<crate::Request>, Error> {
        let (mut others, mut result) = (Vec::new(), Ok(()));
        loop {
            let requests: Vec<_> = world.requests().collect();
            if requests.is_empty() {
                return result.map(|()| others);
            }
            for request in requests {
                let loaded = match request {
                    crate::Request::Save(request) => {
                        Loaded::Save(self.answer(Stamp::of::<G>(), &request))
                    }
                    crate::Request::LoadLevel(path) => {
                        Loaded::Level(files.read_tiled_level(&path).map(Arc::new))
                    }
                    other => {
                        others.push(other);
                        continue;
                    }
                };
                result = result.and(world.provide(loaded));
            }
        }
    }
}
