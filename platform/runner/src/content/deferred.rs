//! Content for a download, in which large images and sounds come after the rest.

use super::{ContentFiles, Pack};
use miniflow_core::Error;
use miniflow_core::content::{Files, MemoryFiles};
use std::io::Cursor;

/// In such a pack: a line for each deferred file, with its address, a space and its path.
pub const DEFERRED_LIST: &str = "download/deferred";
/// In such a pack: the checksum of the whole content, for replays.
pub(super) const CHECKSUM: &str = "download/checksum";
/// Bytes. A smaller file is not worth a request of its own.
const SMALLEST: usize = 4 << 10;

impl ContentFiles {
    /// A pack with all that the simulation reads. Each file that can come later is given to `defer`,
    /// which says its address. Of an image the pack keeps the start, which tells its size.
    pub fn pack_with_deferred(
        &self,
        defer: &mut impl FnMut(&[u8]) -> Result<String, Error>,
    ) -> Result<Vec<u8>, Error> {
        let (mut kept, mut list) = (MemoryFiles::new(), String::new());
        for path in [self.walk("assets")?, self.walk("levels")?].concat() {
            let bytes = self.read(&path)?;
            let length = needed_length(&path, &bytes).filter(|_| bytes.len() >= SMALLEST);
            if length.is_some() {
                list += &format!("{} {path}\n", defer(&bytes)?);
            }
            kept = kept.with(&path, &bytes[..length.unwrap_or(bytes.len())]);
        }
        kept = kept.with(DEFERRED_LIST, list).with(CHECKSUM, self.checksum(None).to_le_bytes());
        let (paths, mut pack) =
            (Vec::from_iter(kept.paths().map(String::from)), Cursor::new(Vec::new()));
        Pack::write(&mut pack, &paths, &|path| Ok(kept.read(path)?.into()), Error::new)?;
        Ok(pack.into_inner())
    }
}

/// How much of a file the simulation needs, unless that is all of it.
fn needed_length(path: &str, bytes: &[u8]) -> Option<usize> {
    if path.to_lowercase().starts_with("assets/sounds/") {
        return Some(0);
    }
    if path.to_lowercase().starts_with(miniflow_media::fonts::FOLDER) {
        return None;
    }
    let is_image = bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8");
    let mut lengths = (6..).map(|power| 1 << power).take_while(|it| is_image && *it < bytes.len());
    lengths
        .find(|length| MemoryFiles::new().with("it", &bytes[..*length]).image_size("it").is_some())
}
