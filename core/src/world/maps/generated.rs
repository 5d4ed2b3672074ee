//! Maps that code makes. Each is kept as one more mark of its own path.

use crate::level::{Level, LevelBuilder};
use crate::{Cx, Error, Game, Value};
use alloc::sync::Arc;

/// The number of that mark. No object has it as its id.
pub(crate) const LEVEL_MARK: u32 = 0;

impl<G: Game> Cx<'_, G> {
    /// A level that was read, filled in if it is a generated one: from its mark, or else anew.
    pub(super) fn complete_level(&mut self, level: &Arc<Level>) -> Result<Arc<Level>, Error> {
        let path = level.path();
        if !Level::is_generated_path(path) {
            return Ok(level.clone());
        }
        if !G::GENERATES_LEVELS {
            return Err(
                Error::new("a generated map needs the hook `Game::generate_level`").in_file(path)
            );
        }
        let marks = self.shared.story.marks.by_map.get(path);
        if let Some(saved) = marks.and_then(|marks| marks.get(&LEVEL_MARK)) {
            return Level::from_saved(level, saved).map(Arc::new).map_err(|it| it.in_file(path));
        }
        let mut builder = LevelBuilder::new(level);
        G::generate_level(self, &mut builder).map_err(|error| error.in_file(path))?;
        let level = builder.finish();
        let mark = (LEVEL_MARK, level.to_saved(&Default::default()));
        // The marks of its objects were those of another level.
        self.shared.story.marks.by_map.insert(path.into(), [mark].into());
        Ok(Arc::new(level))
    }

    /// The mark of this scene's map as it is now, if that is a generated one.
    pub(crate) fn level_mark(&self) -> Option<(u32, Value)> {
        let level =
            self.level().filter(|it| G::GENERATES_LEVELS && Level::is_generated_path(it.path()))?;
        Some((LEVEL_MARK, level.to_saved(self.storage.walls.changes())))
    }
}
