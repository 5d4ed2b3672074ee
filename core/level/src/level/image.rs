//! The images that maps and sheets name.

use alloc::{string::String, sync::Arc, vec::Vec};

/// A picture that a level shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Image {
    /// Its path. An image stored inside a map or tileset has that file's, with `#` and a number.
    pub path: String,
    /// The bytes of the image file, if it is stored inside a map or tileset.
    pub embedded: Option<Arc<[u8]>>,
    /// Red, green and blue of the pixels that are to be transparent.
    pub color_key: Option<[u8; 3]>,
    /// Width and height: the file's, or if it cannot be read the ones noted in the map, or zero.
    pub size: [u32; 2],
    #[doc(hidden)]
    pub named_in: Referrer,
}

/// The path of the map, tileset or sheet that names an image, for messages. It is no part of what
/// the image is, so all are equal.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Eq)]
pub struct Referrer(pub Option<Arc<str>>);

impl PartialEq for Referrer {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialOrd for Referrer {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Referrer {
    fn cmp(&self, _: &Self) -> core::cmp::Ordering {
        core::cmp::Ordering::Equal
    }
}

/// In a path, what comes between a file and the part of it that is turned.
const TURNED: &str = "#turned ";

impl Image {
    /// A whole file, of this width and height.
    #[doc(hidden)]
    pub fn from_file(path: &str, size: [u32; 2]) -> Self {
        Self { path: path.into(), embedded: None, color_key: None, size, named_in: Referrer(None) }
    }

    /// The part of it with this corner and size, a quarter turn counterclockwise. The frames that
    /// an atlas holds rotated are upright there, so nothing that draws them need know.
    pub(crate) fn turned_back(&self, [x, y, width, height]: [u32; 4]) -> Self {
        let path = alloc::format!("{}{TURNED}{x} {y} {width} {height}", self.path);
        Self { path, size: [height, width], ..self.clone() }
    }

    /// The path of its file, and the corner and size of the part that it shows turned, if it does.
    #[doc(hidden)]
    pub fn source(&self) -> (&str, Option<[u32; 4]>) {
        let turned = self.path.rsplit_once(TURNED).and_then(|(file, part)| {
            let numbers: Option<Vec<u32>> = part.split(' ').map(|it| it.parse().ok()).collect();
            Some((file, Some(numbers?.try_into().ok()?)))
        });
        turned.unwrap_or((&self.path, None))
    }
}
