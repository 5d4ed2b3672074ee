//! Maps for worlds that run forward without the loader.

use crate::files::GameFiles;
use miniflow_core::Error;
use miniflow_core::level::Level;
use std::collections::VecDeque;
use std::sync::Arc;

/// More than most games have, and few enough that a large game does not hold all of its own.
const MOST_KEPT: usize = 64;

/// Reads maps, and keeps the last ones.
pub(crate) struct Maps {
    files: Arc<GameFiles>,
    kept: VecDeque<(String, Arc<Level>)>,
}

impl Maps {
    pub fn new(files: &Arc<GameFiles>) -> Self {
        Self { files: Arc::clone(files), kept: VecDeque::new() }
    }

    pub fn get(&mut self, path: &str) -> Result<Arc<Level>, Error> {
        if let Some((_, level)) = self.kept.iter().find(|(kept, _)| kept == path) {
            return Ok(Arc::clone(level));
        }
        let level = Arc::new(Level::read(&*self.files, path)?);
        self.kept.truncate(MOST_KEPT - 1);
        self.kept.push_front((path.into(), Arc::clone(&level)));
        Ok(level)
    }
}
