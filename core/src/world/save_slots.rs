//! Connects a game's world to the slots that keep its saves.

use crate::content::{Files, MemoryFiles};
use crate::save::{MemorySlots, Stamp};
use crate::{Error, Game, Loaded, Request, World};
use alloc::{sync::Arc, vec::Vec};

impl Stamp {
    /// That of a game.
    pub fn of<G: Game>() -> Self {
        let game = if G::SAVES.name.is_empty() { G::PACKAGE } else { G::SAVES.name };
        Self { game, version: G::SAVES.version, lists_kept: G::SAVES.lists_kept }
    }
}

impl MemorySlots {
    /// As [`serve_with`](Self::serve_with), for a game without maps.
    pub fn serve<G: Game>(&mut self, world: &mut World<G>) -> Result<Vec<Request>, Error> {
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
    ) -> Result<Vec<Request>, Error> {
        let (mut others, mut result) = (Vec::new(), Ok(()));
        loop {
            let requests: Vec<_> = world.requests().collect();
            if requests.is_empty() {
                return result.map(|()| others);
            }
            for request in requests {
                let loaded = match request {
                    Request::Save(request) => Loaded::Save(self.answer(Stamp::of::<G>(), &request)),
                    Request::LoadLevel(path) => {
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
