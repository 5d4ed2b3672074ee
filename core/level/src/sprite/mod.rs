//! The catalogue of a game's sprites: which pictures there are, and how they are animated.
//!
//! It is built from sizes and metadata alone, so the simulation never waits for pixels.
//!
//! ```
//! use miniflow_core::sprite::{Sprite, Sprites};
//!
//! let mut sprites = Sprites::default();
//! sprites.add_image("coin", "assets/sprites/coin.png", [8, 8])?;
//! let coin = sprites.find("coin")?;
//! assert_eq!(sprites.size(sprites.picture(coin, 0)).x, 8.0);
//! assert_eq!(sprites.get("cone"), None);
//! # Ok::<(), miniflow_core::Error>(())
//! ```

mod grid;
mod json;
mod numbering;
mod playback;
mod sheet;
mod slice;
#[cfg(test)]
mod tests;
mod tileset;

#[doc(hidden)]
pub use sheet::{MAX_FRAMES, Playback, SheetData, SheetFrame, Tag};
pub use slice::{Slice, SliceKeys};

use crate::level::Image;
use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec, vec::Vec};
use miniflow_base::{Data, Error, Vec2};
use slice::SheetSlices;

/// One still picture of a catalogue. The default is the placeholder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub struct Picture(#[doc(hidden)] pub u32);

impl Picture {
    /// A magenta and black check, for what is missing.
    pub const PLACEHOLDER: Self = Self(0);

    /// Its place in [`Sprites::regions`].
    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A still picture or an animation of a catalogue. The default is the placeholder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub struct Sprite(u32);

/// The bit that tells an animation's number from a picture's.
const ANIMATED: u32 = 1 << 31;

impl Sprite {
    /// A magenta and black check, for what is missing.
    pub const PLACEHOLDER: Self = Self(0);

    /// The picture, if it is not animated.
    #[inline]
    pub const fn still(self) -> Option<Picture> {
        if self.0 & ANIMATED == 0 { Some(Picture(self.0)) } else { None }
    }
}

impl From<Picture> for Sprite {
    fn from(picture: Picture) -> Self {
        Self(picture.0)
    }
}

/// Where a picture's pixels are.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// Its image's place in [`Sprites::images`]. The placeholder has none.
    pub image: Option<u32>,
    /// Its top left corner in the image.
    pub corner: [u32; 2],
    /// Its size in the image.
    pub size: [u32; 2],
    /// How much empty margin was trimmed from its left and its top.
    pub trim: [u32; 2],
    /// Its size before trimming.
    pub full_size: [u32; 2],
}

impl Region {
    /// A picture that has all its pixels.
    pub const fn untrimmed(image: Option<u32>, corner: [u32; 2], size: [u32; 2]) -> Self {
        Self { image, corner, size, trim: [0; 2], full_size: size }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Animation {
    /// Each picture, with the millisecond at which it ends. Never empty.
    steps: Vec<(Picture, u64)>,
    /// How long it plays before it rests on its last picture. Without this it loops.
    stops_after: Option<u64>,
}

impl Animation {
    #[inline]
    fn pass_length(&self) -> u64 {
        self.steps.last().map_or(0, |step| step.1)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Sheet {
    whole: Sprite,
    numbered: BTreeMap<u32, Sprite>,
    /// The pages of an atlas share it.
    named: Arc<BTreeMap<String, Sprite>>,
}

impl Sheet {
    fn new(whole: Sprite) -> Self {
        Self { whole, numbered: BTreeMap::new(), named: Arc::default() }
    }

    fn part(&self, part: &str) -> Option<Sprite> {
        self.named.get(part).or_else(|| self.numbered.get(&part.parse().ok()?)).copied()
    }
}

/// Every sprite of a game, by name.
///
/// `hero` is a whole sheet, `hero:walk` one of its animations or named frames, and `hero:3` its
/// fourth frame. Numbers depend on the order in which sheets were added, so saves hold names.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprites {
    images: Vec<Image>,
    /// By path and color key.
    image_numbers: BTreeMap<(String, Option<[u8; 3]>), u32>,
    regions: Vec<Region>,
    animations: Vec<Animation>,
    sheets: BTreeMap<String, Sheet>,
    /// In the order of their pictures.
    slices: Vec<SheetSlices>,
}

impl Default for Sprites {
    /// A catalogue with only the placeholder.
    fn default() -> Self {
        let regions = vec![Region::untrimmed(None, [0; 2], [16; 2])];
        Self {
            images: Vec::new(),
            image_numbers: BTreeMap::new(),
            regions,
            animations: Vec::new(),
            sheets: BTreeMap::new(),
            slices: Vec::new(),
        }
    }
}

impl Sprites {
    /// Adds a whole image, of this width and height, as one picture.
    pub fn add_image(&mut self, name: &str, path: &str, size: [u32; 2]) -> Result<(), Error> {
        self.check_name(name)?;
        let image = self.image_number(Image::from_file(path, size));
        let picture = self.push_region(Region::untrimmed(Some(image), [0; 2], size));
        let mut sheet = Sheet::new(picture.into());
        sheet.numbered.insert(0, picture.into());
        self.push_sheet(name, sheet);
        Ok(())
    }

    /// The sprite of this name.
    pub fn get(&self, name: &str) -> Option<Sprite> {
        match name.split_once(':') {
            Some((sheet, part)) => self.part(sheet, part),
            None => self.sheet(name).map(|sheet| sheet.whole),
        }
    }

    /// The sprite of this name, or an error that suggests another.
    pub fn find(&self, name: &str) -> Result<Sprite, Error> {
        self.get(name).ok_or_else(|| Error::unknown("sprite", name, self.names()))
    }

    /// The sprite `sheet:part`.
    pub fn part(&self, sheet: &str, part: &str) -> Option<Sprite> {
        self.sheet(sheet)?.part(part)
    }

    /// A sheet's frame or tile by its number.
    pub fn numbered(&self, sheet: &str, number: u32) -> Option<Sprite> {
        self.sheet(sheet)?.numbered.get(&number).copied()
    }

    /// The names of all sheets and of their named parts.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.sheets.iter().flat_map(|(name, sheet)| {
            let parts = sheet.named.keys().map(move |part| format!("{name}:{part}"));
            core::iter::once(name.clone()).chain(parts)
        })
    }

    /// What a sprite shows so many milliseconds after it began.
    #[inline]
    pub fn picture(&self, sprite: Sprite, milliseconds: u64) -> Picture {
        sprite.still().unwrap_or_else(|| self.animated_picture(sprite, milliseconds))
    }

    #[inline]
    fn animated_picture(&self, sprite: Sprite, milliseconds: u64) -> Picture {
        let Some(animation) = self.animation(sprite) else { return Picture::PLACEHOLDER };
        let time = animation.stops_after.map_or(milliseconds, |end| milliseconds.min(end - 1));
        let time = time % animation.pass_length();
        let is_over = |step: &(Picture, u64)| step.1 <= time;
        // Counting a few steps is quicker than searching, where each test waits for the last.
        let passed = match animation.steps.len() {
            ..=8 => animation.steps.iter().filter(|step| is_over(step)).count(),
            _ => animation.steps.partition_point(is_over),
        };
        animation.steps[passed].0
    }

    /// In milliseconds: until an animation stops, or one pass if it loops. A still picture has 0.
    #[inline]
    pub fn duration(&self, sprite: Sprite) -> u64 {
        self.animation(sprite).map_or(0, |it| it.stops_after.unwrap_or_else(|| it.pass_length()))
    }

    /// Whether a sprite has played through so many milliseconds after it began.
    #[inline]
    #[doc(hidden)]
    pub fn has_finished(&self, sprite: Sprite, milliseconds: u64) -> bool {
        milliseconds >= self.duration(sprite)
    }

    /// A picture's width and height.
    #[inline]
    pub fn size(&self, picture: Picture) -> Vec2 {
        let [width, height] = self.region(picture).full_size;
        Vec2::new(width as f32, height as f32)
    }

    /// Where a picture's pixels are.
    #[inline]
    pub(crate) fn region(&self, picture: Picture) -> &Region {
        self.regions.get(picture.index()).unwrap_or(&self.regions[0])
    }

    /// The region of every picture.
    #[inline]
    #[doc(hidden)]
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// Every image that the pictures come from.
    #[inline]
    #[doc(hidden)]
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// A catalogue with no names, in which every [`Sprite`] of this one stays what it is. Sheets
    /// that are read again go into it, so that a running game's sprites keep their meaning.
    #[doc(hidden)]
    #[must_use]
    pub fn without_names(&self) -> Self {
        Self { sheets: BTreeMap::new(), ..self.clone() }
    }

    fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.get(name)
    }

    fn push_sheet(&mut self, name: &str, sheet: Sheet) {
        self.sheets.insert(name.into(), sheet);
    }

    #[inline]
    fn animation(&self, sprite: Sprite) -> Option<&Animation> {
        self.animations.get((sprite.0 ^ ANIMATED) as usize)
    }

    fn check_name(&self, name: &str) -> Result<(), Error> {
        if name.contains(':') {
            return Err(Error::new(format_args!("the sheet name {name:?} may not hold a colon")));
        }
        if self.sheets.contains_key(name) {
            return Err(Error::new(format_args!("two sheets are named {name:?}; rename one")));
        }
        Ok(())
    }

    fn image_number(&mut self, image: Image) -> u32 {
        let key = (image.path.clone(), image.color_key);
        let number = *self.image_numbers.entry(key).or_insert(self.images.len() as u32);
        if number as usize == self.images.len() {
            self.images.push(image);
        }
        number
    }

    fn push_region(&mut self, region: Region) -> Picture {
        self.regions.push(region);
        Picture(self.regions.len() as u32 - 1)
    }

    /// Makes an animation of pictures and their milliseconds, which plays so many `passes`
    /// and then rests, or else loops.
    fn push_animation(&mut self, frames: &[(Picture, u32)], passes: Option<u64>) -> Sprite {
        let mut end = 0;
        let steps = frames.iter().map(|&(picture, length)| {
            end += u64::from(length.max(1));
            (picture, end)
        });
        let steps: Vec<_> = steps.collect();
        if steps.is_empty() {
            return Sprite::PLACEHOLDER;
        }
        let stops_after = passes.map(|passes| passes.max(1).saturating_mul(end));
        self.animations.push(Animation { steps, stops_after });
        Sprite((self.animations.len() as u32 - 1) | ANIMATED)
    }
}
