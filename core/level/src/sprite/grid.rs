//! Cuts a plain image into frames of one size, as a few lines of JSON describe.

use super::{MAX_FRAMES, Playback, Region, SheetData, SheetFrame, Slice, SliceKeys, Sprites};
use crate::level::Image;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use miniflow_base::{Bounds, Data, Error, Value, Vec2};

/// For each frame, unless its animation says otherwise.
const DEFAULT_MILLISECONDS: u32 = 100;

#[derive(Clone, Default, Data)]
struct Description {
    /// A frame's width and height.
    grid: [u32; 2],
    /// Pixels at the image's top and left, and between frames.
    margin: u32,
    spacing: u32,
    animations: BTreeMap<String, Clip>,
    slices: BTreeMap<String, Vec<Key>>,
}

#[derive(Clone, Data)]
struct Clip {
    frames: Vec<u32>,
    /// For each frame.
    milliseconds: u32,
    /// How often it plays. Without this it loops.
    repeat: Option<u32>,
}

impl Default for Clip {
    fn default() -> Self {
        Self { frames: Vec::new(), milliseconds: DEFAULT_MILLISECONDS, repeat: None }
    }
}

/// A slice on some frames.
#[derive(Clone, Default, Data)]
struct Key {
    /// With none, all of them.
    frames: Vec<u32>,
    /// Left, top, width and height.
    bounds: [f32; 4],
    /// From the frame's corner.
    pivot: Option<[f32; 2]>,
}

impl Sprites {
    /// Adds an image, of this width and height, cut into frames that are numbered row by row from 0.
    ///
    /// ```
    /// use miniflow_core::{json, sprite::Sprites};
    ///
    /// let sheet = json::parse(r#"{
    ///     "grid": [16, 16],
    ///     "animations": {"swing": {"frames": [4, 5, 6], "milliseconds": 60, "repeat": 1}},
    ///     "slices": {"blade": [{"frames": [5], "bounds": [8, 2, 8, 12]}]}
    /// }"#)?;
    /// let mut sprites = Sprites::default();
    /// sprites.add_grid("hero", "assets/sprites/hero.png", [64, 32], &sheet)?;
    /// let swing = sprites.find("hero:swing")?;
    /// assert_eq!(sprites.duration(swing), 180);
    /// assert!(sprites.slice(sprites.picture(swing, 60), "blade").is_some());
    /// assert!(sprites.slice(sprites.picture(swing, 120), "blade").is_none());
    /// # Ok::<(), miniflow_core::Error>(())
    /// ```
    pub fn add_grid(
        &mut self,
        name: &str,
        path: &str,
        size: [u32; 2],
        json: &Value,
    ) -> Result<(), Error> {
        self.add_sheet(name, &SheetData::from_grid(json, Image::from_file(path, size))?)
    }
}

impl SheetData {
    /// Whether a sheet's JSON is for [`from_grid`](Self::from_grid).
    pub fn is_grid(json: &Value) -> bool {
        json.get("grid").is_some() && json.get("frames").is_none()
    }

    /// Reads the description of a grid over this image.
    pub fn from_grid(json: &Value, image: Image) -> Result<Self, Error> {
        let description = Description::from_value(json)?;
        let Description { grid, margin, spacing, .. } = description;
        let (columns, count) = description.cut(image.size)?;
        let slices = description.slices.iter().map(|(name, keys)| {
            slice_keys(name, keys, count).map_err(|it| it.at(format_args!("slice {name:?}")))
        });
        let slices = slices.collect::<Result<Vec<_>, _>>()?;
        let start = |cell: u32, side: u32| margin + cell * side + cell * spacing;
        let frame = |number: u32| {
            let corner = [start(number % columns, grid[0]), start(number / columns, grid[1])];
            let region = Region::untrimmed(Some(0), corner, grid);
            SheetFrame { name: String::new(), number, region, milliseconds: DEFAULT_MILLISECONDS }
        };
        let frames = (0..count).map(frame).collect();
        let mut data = Self { images: [image].into(), frames, slices, ..Self::default() };
        for (name, clip) in &description.animations {
            data.add_clip(name, clip).map_err(|it| it.at(format_args!("animation {name:?}")))?;
        }
        Ok(data)
    }

    fn add_clip(&mut self, name: &str, clip: &Clip) -> Result<(), Error> {
        if clip.repeat == Some(0) || clip.milliseconds == 0 {
            return Err(Error::new("\"milliseconds\" and \"repeat\" are at least 1"));
        }
        if clip.frames.is_empty() {
            return Err(Error::new("it needs \"frames\", such as [0, 1]"));
        }
        check_frames(&clip.frames, self.frames.len() as u32)?;
        let places = clip.frames.iter().map(|frame| *frame as usize).collect();
        let how = Playback { repeat: clip.repeat.unwrap_or(0), ..Playback::default() };
        let mut tag = self.tag(name, places, how)?;
        tag.milliseconds = Some(clip.milliseconds);
        self.tags.push(tag);
        Ok(())
    }
}

impl Description {
    /// The columns, and the number of frames.
    fn cut(&self, size: [u32; 2]) -> Result<(u32, u32), Error> {
        let fitting = |axis: usize| {
            let room = (u64::from(size[axis]) + u64::from(self.spacing))
                .saturating_sub(self.margin.into());
            room / (u64::from(self.grid[axis]) + u64::from(self.spacing)).max(1)
        };
        let (columns, count) = (fitting(0), fitting(0).saturating_mul(fitting(1)));
        if self.grid.contains(&0) || !(1..=MAX_FRAMES as u64).contains(&count) {
            let ([width, height], [across, down]) = (self.grid, size);
            return Err(Error::new(format_args!(
                "a \"grid\" of {width} × {height} must cut the image, of {across} × {down}, into 1 to {MAX_FRAMES} frames"
            )));
        }
        Ok((columns as u32, count as u32))
    }
}

fn check_frames(frames: &[u32], count: u32) -> Result<(), Error> {
    match frames.iter().find(|frame| **frame >= count) {
        Some(frame) => {
            Err(Error::new(format_args!("frame {frame} is not within 0 to {}", count - 1)))
        }
        None => Ok(()),
    }
}

fn slice_keys(name: &str, keys: &[Key], count: u32) -> Result<SliceKeys, Error> {
    let (mut usual, mut by_frame) = (None, BTreeMap::new());
    for Key { frames, bounds: [x, y, width, height], pivot } in keys {
        check_frames(frames, count)?;
        let corner = Vec2::new(*x, *y);
        let bounds = Bounds::from_corner(corner, Vec2::new(*width, *height));
        let slice = Slice::from_key(bounds, pivot.map(|it| Vec2::from(it) - corner), None);
        let slice =
            slice.ok_or_else(|| Error::new("it needs \"bounds\": [left, top, width, height]"))?;
        usual = if frames.is_empty() { Some(slice) } else { usual };
        by_frame.extend(frames.iter().map(|frame| (*frame, slice)));
    }
    // A key holds until the next, so each frame of its own is followed by the usual one.
    let own =
        by_frame.iter().flat_map(|(frame, slice)| [(*frame, Some(*slice)), (frame + 1, usual)]);
    Ok(SliceKeys { name: name.into(), keys: [(0, usual)].into_iter().chain(own).collect() })
}
