//! Named areas of a picture: hit boxes and attachment points.

use super::{Picture, Sprites};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Bounds, Vec2};

/// A named area that an artist marked on a picture, as Aseprite's slice tool does.
///
/// Positions are in pixels from the top left corner of the picture as it was before trimming,
/// whose size is [`Sprites::size`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its rectangle.
    pub bounds: Bounds,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
    /// The middle part of a nine-slice, if it is one.
    pub center: Option<Bounds>,
}

impl Slice {
    /// Files give the pivot and the center from the slice's own corner. An empty slice is hidden.
    #[doc(hidden)]
    pub fn from_key(bounds: Bounds, pivot: Option<Vec2>, center: Option<Bounds>) -> Option<Self> {
        let (corner, size) = (bounds.min, bounds.size());
        let center = center.map(|it| Bounds::new(it.min + corner, it.max + corner));
        let pivot = pivot.map(|it| it + corner);
        (size.x > 0.0 && size.y > 0.0).then_some(Self { bounds, pivot, center })
    }
}

/// A slice through all the frames of a document.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct SliceKeys {
    /// Several slices may have the same one.
    pub name: String,
    /// What it is from each of these frames on.
    pub keys: Vec<(u32, Option<Slice>)>,
}

impl SliceKeys {
    fn at(&self, frame: u32) -> Option<Slice> {
        self.keys[..self.keys.partition_point(|key| key.0 <= frame)].last()?.1
    }
}

/// The slices of one sheet, whose pictures have consecutive numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SheetSlices {
    first_picture: u32,
    /// Each picture's frame in the document, which is what keys count.
    frames: Vec<u32>,
    /// Sorted by name, and their keys by frame.
    slices: Vec<SliceKeys>,
}

impl SheetSlices {
    pub fn new(first_picture: u32, frames: Vec<u32>, mut slices: Vec<SliceKeys>) -> Self {
        miniflow_base::sort::stable_by(&mut slices, |a, b| a.name.cmp(&b.name));
        for slice in &mut slices {
            miniflow_base::sort::stable_by(&mut slice.keys, |a, b| a.0.cmp(&b.0));
        }
        Self { first_picture, frames, slices }
    }
}

impl Sprites {
    /// A picture's slice of this name, unless it is hidden on that frame. It does not allocate.
    pub fn slice(&self, picture: Picture, name: &str) -> Option<Slice> {
        let (slices, frame) = self.slice_keys(picture);
        let from_name = &slices[slices.partition_point(|it| it.name.as_str() < name)..];
        from_name.iter().take_while(|it| it.name == name).find_map(|it| it.at(frame))
    }

    /// The slices that show on a picture, in the order of their names.
    pub fn slices(&self, picture: Picture) -> impl Iterator<Item = (&str, Slice)> {
        let (slices, frame) = self.slice_keys(picture);
        slices.iter().filter_map(move |it| Some((it.name.as_str(), it.at(frame)?)))
    }

    /// The names of all slices of a picture's sheet, also those that are hidden on its frame.
    pub fn slice_names(&self, picture: Picture) -> impl Iterator<Item = &str> {
        self.slice_keys(picture).0.iter().map(|it| it.name.as_str())
    }

    /// The names of the slices of all sheets.
    #[doc(hidden)]
    pub fn all_slice_names(&self) -> impl Iterator<Item = &str> {
        self.slices.iter().flat_map(|sheet| &sheet.slices).map(|it| it.name.as_str())
    }

    fn slice_keys(&self, picture: Picture) -> (&[SliceKeys], u32) {
        let before = self.slices.partition_point(|it| it.first_picture <= picture.0);
        let found = self.slices[..before].last().and_then(|sheet| {
            let frame = sheet.frames.get((picture.0 - sheet.first_picture) as usize)?;
            Some((&sheet.slices[..], *frame))
        });
        found.unwrap_or((&[], 0))
    }
}
