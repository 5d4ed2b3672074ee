//! Reads maps.

use crate::ContentFiles;
use miniflow_core::Error;
use miniflow_core::content::Files;
use miniflow_core::level::Level;
use std::collections::VecDeque;
use std::sync::Arc;

/// More than most games have, and few enough that a large game does not hold all of its own.
const MOST_KEPT: usize = 64;

/// Reads a map. If it `needs_images`, a missing one is an error.
pub fn read_level(files: &ContentFiles, path: &str, needs_images: bool) -> Result<Level, Error> {
    let level = files.read_tiled_level(path)?;
    for image in level.images.iter().filter(|image| needs_images && image.embedded.is_none()) {
        if crate::READS_CONTENT && files.image_size(&image.path).is_none() {
            miniflow_media::image::load(files, image)?;
        }
    }
    Ok(level)
}

/// The last maps that were read, for worlds that run forward without their host.
pub(crate) struct Maps {
    files: ContentFiles,
    kept: VecDeque<(String, Arc<Level>)>,
}

impl Maps {
    pub fn new(files: &ContentFiles) -> Self {
        Self { files: files.clone(), kept: VecDeque::new() }
    }

    pub fn get(&mut self, path: &str) -> Result<Arc<Level>, Error> {
        if let Some((_, level)) = self.kept.iter().find(|(kept, _)| kept == path) {
            return Ok(Arc::clone(level));
        }
        let level = Arc::new(self.files.read_tiled_level(path)?);
        self.kept.truncate(MOST_KEPT - 1);
        self.kept.push_front((path.into(), Arc::clone(&level)));
        Ok(level)
    }
}
