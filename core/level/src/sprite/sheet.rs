//! A sheet as its file describes it, whatever the format, and how it enters a catalogue.

use super::{Picture, Region, Sheet, SheetSlices, SliceKeys, Sprite, Sprites};
use crate::level::Image;
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use miniflow_base::Error;

/// Frames in a sheet.
pub const MAX_FRAMES: usize = 1 << 16;
/// Frames in all of a sheet's animations. Tags may overlap, so a small file could ask for billions.
const MAX_STEPS: usize = 1 << 20;
/// A ping-pong tag is written out pass by pass.
const MAX_PING_PONGS: u32 = 256;

/// All that a sheet's file says, but for the pixels.
#[derive(Default)]
pub struct SheetData {
    /// What the regions' numbers stand for.
    pub images: Vec<Image>,
    /// At least one.
    pub frames: Vec<SheetFrame>,
    /// Of two with one name, the first counts.
    pub tags: Vec<Tag>,
    /// Their keys count the frames' `number`.
    pub slices: Vec<SliceKeys>,
    /// The files of the atlas's other pages, relative to this one.
    pub other_pages: Vec<String>,
    /// What is wrong with a part of it. The rest can be used.
    pub problem: Option<Error>,
    /// The animations of each layer or document of a sheet that has several.
    pub(super) tracks: Vec<Tag>,
    /// Animations that list frames by name, which may be on other pages.
    pub(super) sequences: Vec<(String, Vec<String>)>,
    pub(super) steps: usize,
}

/// One picture of a sheet.
pub struct SheetFrame {
    /// May be empty.
    pub name: String,
    /// Its place in the artist's document, which the sheet may not have whole.
    pub number: u32,
    /// Where its pixels are.
    pub region: Region,
    /// How long it shows.
    pub milliseconds: u32,
}

/// How a tag plays.
#[derive(Clone, Copy, Default)]
pub struct Playback {
    /// It starts at its last frame.
    pub is_reverse: bool,
    /// It turns at each end.
    pub is_ping_pong: bool,
    /// How many passes it makes before it rests. 0 is for ever.
    pub repeat: u32,
}

/// An animation of a sheet.
pub struct Tag {
    name: String,
    /// Places in the sheet, in the order of playing.
    order: Vec<usize>,
    passes: Option<u64>,
    /// For each frame, in place of its own.
    pub(super) milliseconds: Option<u32>,
}

impl SheetData {
    /// An animation of the frames at these places, of which there is at least one.
    pub fn tag(&mut self, name: &str, mut pass: Vec<usize>, how: Playback) -> Result<Tag, Error> {
        let turns = how.is_ping_pong && pass.len() > 1;
        let repeat = Some(how.repeat).filter(|times| *times > 0);
        if turns && how.repeat > MAX_PING_PONGS {
            return Err(Error::new(format_args!(
                "a ping-pong repeats at most {MAX_PING_PONGS} times"
            )));
        }
        let ways = if turns { repeat.unwrap_or(2) } else { 1 };
        self.count_steps(pass.len() * ways as usize)?;
        if how.is_reverse {
            pass.reverse();
        }
        let mut order = pass.clone();
        // Each way counts as one repeat, and the frame at a turn shows once.
        for _ in 1..ways {
            pass.reverse();
            order.extend(&pass[1..]);
        }
        if turns && repeat.is_none() {
            order.pop();
        }
        Ok(Tag {
            name: name.into(),
            order,
            passes: repeat.map(|it| if turns { 1 } else { it.into() }),
            milliseconds: None,
        })
    }

    pub(super) fn count_steps(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps > MAX_STEPS {
            return Err(Error::new(format_args!(
                "the sheet's animations have more than {MAX_STEPS} frames together"
            )));
        }
        Ok(())
    }
}

impl Sprites {
    /// Adds a sheet. Each tag becomes an animation, and the sheet's own name plays all frames.
    /// [`join_pages`](Self::join_pages) completes it.
    #[doc(hidden)]
    pub fn add_sheet(&mut self, name: &str, data: &SheetData) -> Result<(), Error> {
        self.check_name(name)?;
        let first = self.regions.len() as u32;
        if !data.slices.is_empty() {
            let numbers = data.frames.iter().map(|frame| frame.number).collect();
            self.slices.push(SheetSlices::new(first, numbers, data.slices.clone()));
        }
        let images: Vec<_> = data.images.iter().map(|it| self.image_number(it.clone())).collect();
        let (mut numbered, mut named) = (BTreeMap::new(), BTreeMap::new());
        for (number, SheetFrame { name, region, .. }) in (0..).zip(&data.frames) {
            let image = region.image.and_then(|it| images.get(it as usize).copied());
            let sprite = Sprite::from(self.push_region(Region { image, ..*region }));
            numbered.insert(number, sprite);
            let stem = crate::files::stem(name);
            if !stem.is_empty() && stem.parse::<u32>().is_err() {
                named.entry(stem.into()).or_insert(sprite);
            }
        }
        let whole = match data.frames.len() {
            1 => Picture(first).into(),
            count => self.push_animation(&steps(data, first, 0..count), None),
        };
        // Backwards, so that of two tags with one name the first stays.
        for tag in data.tags.iter().rev() {
            named.insert(tag.name.clone(), self.push_tag(data, first, tag));
        }
        self.push_sheet(name, Sheet { whole, numbered, named: Arc::new(named) });
        Ok(())
    }

    /// Gives the sheets that are the pages of one atlas, or a sheet alone, each other's names and
    /// their remaining animations. The atlas also goes by `name`, if no sheet does.
    ///
    /// Sprites' numbers are in the state's hash, so this comes after all sheets have been added:
    /// then those that a released game uses stay what they were.
    #[doc(hidden)]
    pub fn join_pages(&mut self, name: &str, pages: &[(&str, &SheetData)]) -> Result<(), Error> {
        let (mut named, mut by_file) = (BTreeMap::new(), BTreeMap::new());
        for (page, data) in pages.iter().rev() {
            let Some(Sprite(first)) = self.numbered(page, 0) else { continue };
            for tag in data.tracks.iter().rev() {
                named.insert(tag.name.clone(), self.push_tag(data, first, tag));
            }
            named.extend(self.sheets[*page].named.iter().map(|(name, it)| (name.clone(), *it)));
            let frames = (first..).zip(&data.frames);
            by_file
                .extend(frames.map(|(number, it)| (&*it.name, (Picture(number), it.milliseconds))));
        }
        let mut result = Ok(());
        for (title, files) in pages.iter().flat_map(|(_, data)| &data.sequences) {
            let find = |file: &String| {
                let unknown = || Error::unknown("frame", file, by_file.keys());
                by_file.get(&**file).copied().ok_or_else(unknown)
            };
            match files.iter().map(find).collect::<Result<Vec<_>, _>>() {
                Ok(steps) if !named.contains_key(title) => {
                    named.insert(title.clone(), self.push_animation(&steps, None));
                }
                Ok(_) => {}
                Err(error) => {
                    result = Err(error.at(format_args!("animation {title:?}")));
                    break;
                }
            }
        }
        let named = Arc::new(named);
        for (page, _) in pages {
            let Some(sheet) = self.sheets.get_mut(*page) else { continue };
            // Where pages have frames of the same name, each keeps its own.
            let is_shadowed = |(name, own): (&String, &Sprite)| named.get(name) != Some(own);
            if !sheet.named.iter().any(is_shadowed) {
                sheet.named = Arc::clone(&named);
            }
        }
        let first = pages.first().and_then(|(page, _)| self.sheet(page));
        if let Some(first) = first.filter(|_| self.check_name(name).is_ok()) {
            self.push_sheet(name, first.clone());
        }
        result
    }

    fn push_tag(&mut self, data: &SheetData, first: u32, tag: &Tag) -> Sprite {
        let mut steps = steps(data, first, tag.order.iter().copied());
        steps.iter_mut().for_each(|step| step.1 = tag.milliseconds.unwrap_or(step.1));
        self.push_animation(&steps, tag.passes)
    }
}

fn steps(data: &SheetData, first: u32, places: impl Iterator<Item = usize>) -> Vec<(Picture, u32)> {
    places.map(|place| (Picture(first + place as u32), data.frames[place].milliseconds)).collect()
}
