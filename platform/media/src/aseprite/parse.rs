//! The chunks of an Aseprite file. Pixels stay compressed.

use crate::image::{check_size, damaged};
use miniflow_core::level::limits::NESTING;
use miniflow_core::sprite::{Playback, Slice, SliceKeys};
use miniflow_core::{Bounds, Error, Vec2};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Pixels in all visible cels, with a linked one counted on each frame. It bounds the time to draw.
const MOST_CEL_PIXELS: u64 = 1 << 28;
/// Pixels in one cel, and in all tilesets together. It bounds the memory to draw.
const MOST_HELD_PIXELS: u64 = 1 << 26;

pub(super) struct Document<'a> {
    pub size: [u32; 2],
    /// 4 for RGBA, 2 for gray and alpha, 1 for an index into the palette.
    pub pixel_size: usize,
    pub transparent_index: u8,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<(String, RangeInclusive<usize>, Playback)>,
    pub slices: Vec<SliceKeys>,
    flags: u32,
    /// The groups around the next layer, the innermost last.
    open_groups: Vec<usize>,
}

pub(super) struct Layer {
    /// It and all groups around it are visible, and it is not only for reference.
    pub is_shown: bool,
    pub is_background: bool,
    /// The innermost group around it that is flattened before it is blended.
    pub group: Option<usize>,
    pub is_flattened: bool,
    pub blend: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub milliseconds: u32,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The entries of the palette that change here.
    pub colors: Vec<(u8, [u8; 4])>,
    has_new_palette: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub position: [i32; 2],
    pub opacity: u8,
    /// How many layers it is moved towards the front.
    pub z_index: i32,
    /// In pixels, or in tiles.
    pub size: [u32; 2],
    pub data: &'a [u8],
    pub is_compressed: bool,
    pub tiles: Option<TileBits>,
}

/// How a tilemap stores a tile.
#[derive(Clone, Copy)]
pub(super) struct TileBits {
    pub bytes: usize,
    /// For its number, and for its flips across, down and about the diagonal.
    pub masks: [u32; 4],
}

pub(super) struct Tileset<'a> {
    pub tile_size: [u32; 2],
    pub count: u32,
    /// The tiles, one below another, unless they are in another file.
    pub data: Option<&'a [u8]>,
}

/// Little-endian fields.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or_else(|| damaged("a part of it ends early"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn byte(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u32, Error> {
        self.array().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn short(&mut self) -> Result<i32, Error> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    fn dword(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    fn point(&mut self) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.dword()? as i32 as f32, self.dword()? as i32 as f32))
    }

    fn rectangle(&mut self) -> Result<Bounds, Error> {
        Ok(Bounds::from_corner(self.point()?, self.point()?))
    }

    fn text(&mut self) -> Result<String, Error> {
        let length = self.word()? as usize;
        Ok(String::from_utf8_lossy(self.bytes(length)?).into_owned())
    }

    /// A frame or a chunk, whose size counts itself.
    fn section(&mut self) -> Result<Self, Error> {
        let size = self.dword()? as usize;
        self.bytes(size.saturating_sub(4)).map(Self)
    }
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Error> {
        if !crate::image::is_aseprite(file) {
            return Err(Error::new("Aseprite did not write this file; save the sprite again"));
        }
        let mut file = Fields(file);
        let mut header = Fields(&file.bytes(128)?[6..]);
        let (count, size) = (header.word()?, [header.word()?, header.word()?]);
        let (depth, flags, speed) = (header.word()?, header.dword()?, header.word()?);
        if count == 0 || size.contains(&0) || !matches!(depth, 8 | 16 | 32) {
            return Err(damaged("its header is wrong"));
        }
        let mut document = Self {
            size,
            pixel_size: depth as usize / 8,
            transparent_index: header.bytes(9)?[8],
            layers: Vec::new(),
            frames: (0..count).map(|_| Frame::default()).collect(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            flags,
            open_groups: Vec::new(),
        };
        let [width, height] = document.sheet_size();
        check_size(width, height).map_err(|error| error.at("with its frames side by side"))?;
        for number in 0..count as usize {
            let read = file.section().and_then(|frame| document.read_frame(number, frame, speed));
            read.map_err(|error| error.at(format_args!("frame {}", number + 1)))?;
        }
        document.check_work()?;
        Ok(document)
    }

    /// The sheet is about as wide as it is high.
    fn columns(&self) -> u32 {
        let [width, height] = self.size.map(u64::from);
        let count = self.frames.len() as u64;
        (count * height / width).isqrt().clamp(1, count) as u32
    }

    pub fn sheet_size(&self) -> [u32; 2] {
        let rows = (self.frames.len() as u32).div_ceil(self.columns());
        [self.columns() * self.size[0], rows * self.size[1]]
    }

    pub fn corner(&self, frame: u32) -> [u32; 2] {
        [frame % self.columns() * self.size[0], frame / self.columns() * self.size[1]]
    }

    fn read_frame(
        &mut self,
        number: usize,
        mut frame: Fields<'a>,
        speed: u32,
    ) -> Result<(), Error> {
        if frame.word()? != 0xf1fa {
            return Err(damaged("no frame starts here"));
        }
        let (old_count, milliseconds, _, count) =
            (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        self.frames[number].milliseconds = if milliseconds == 0 { speed } else { milliseconds };
        for _ in 0..if count == 0 { old_count } else { count } {
            let mut chunk = frame.section()?;
            match chunk.word()? {
                kind @ (0x0004 | 0x0011) => {
                    self.frames[number].read_old_palette(chunk, kind == 0x0011)?
                }
                0x2004 => self.read_layer(chunk)?,
                0x2005 => self.read_cel(number, chunk)?,
                0x2018 => self.read_tags(chunk)?,
                0x2019 => self.frames[number].read_palette(chunk)?,
                0x2022 => self.read_slice(chunk)?,
                0x2023 => self.read_tileset(chunk)?,
                // Color profiles, user data and the editor's state change no pixel.
                _ => {}
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()? as usize);
        chunk.bytes(4)?;
        let (blend, [opacity, ..], name) =
            (chunk.word()? as u16, chunk.array::<4>()?, chunk.text()?);
        if blend > super::blend::LAST_MODE || kind > 2 {
            return Err(Error::new(format_args!(
                "the layer {name:?} is of a newer kind or blend mode; merge it down, or export a sheet"
            )));
        }
        self.open_groups.truncate(level);
        if self.open_groups.len() > NESTING {
            return Err(Error::new(format_args!("groups are nested more than {NESTING} deep")));
        }
        let parent = self.open_groups.last().map(|index| (*index, &self.layers[*index]));
        let is_background = flags & 8 != 0;
        let layer = Layer {
            is_shown: flags & 1 != 0 && flags & 64 == 0 && parent.is_none_or(|it| it.1.is_shown),
            is_background,
            group: parent
                .and_then(|(index, it)| if it.is_flattened { Some(index) } else { it.group }),
            is_flattened: kind == 1 && self.flags & 2 != 0,
            blend: if is_background { 0 } else { blend },
            opacity: if self.flags & 1 == 0 || is_background { u8::MAX } else { opacity },
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
        };
        self.open_groups.extend((kind == 1).then_some(self.layers.len()));
        self.layers.push(layer);
        Ok(())
    }

    fn read_cel(&mut self, frame: usize, mut chunk: Fields<'a>) -> Result<(), Error> {
        let (layer, position) = (chunk.word()? as usize, [chunk.short()?, chunk.short()?]);
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.bytes(5)?;
        if !self.layers.get(layer).ok_or_else(|| damaged("a cel has no layer"))?.is_shown {
            return Ok(());
        }
        let cel = match kind {
            1 => {
                let linked =
                    self.frames.get(chunk.word()? as usize).and_then(|it| it.cels.get(&layer));
                Cel {
                    position,
                    opacity,
                    z_index,
                    ..*linked.ok_or_else(|| damaged("a cel links to none"))?
                }
            }
            0 | 2 | 3 => {
                let size = [chunk.word()?, chunk.word()?];
                let tiles = (kind == 3).then(|| read_tile_bits(&mut chunk)).transpose()?;
                Cel {
                    position,
                    opacity,
                    z_index,
                    size,
                    data: chunk.0,
                    is_compressed: kind != 0,
                    tiles,
                }
            }
            _ => return Err(Error::new("a cel is of a newer kind; export a sheet")),
        };
        self.frames[frame].cels.insert(layer, cel);
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let count = chunk.word()?;
        chunk.bytes(8)?;
        for _ in 0..count {
            let (frames, direction) =
                (chunk.word()? as usize..=chunk.word()? as usize, chunk.byte()?);
            let playback = Playback {
                is_reverse: matches!(direction, 1 | 3),
                is_ping_pong: matches!(direction, 2 | 3),
                repeat: chunk.word()?,
            };
            chunk.bytes(10)?;
            self.tags.push((chunk.text()?, frames, playback));
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (count, flags, _, name) =
            (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.text()?);
        let mut keys = Vec::new();
        for _ in 0..count {
            let (frame, bounds) = (chunk.dword()?, chunk.rectangle()?);
            let center = (flags & 1 != 0).then(|| chunk.rectangle()).transpose()?;
            let pivot = (flags & 2 != 0).then(|| chunk.point()).transpose()?;
            let center = center.filter(|it| it.size() != Vec2::ZERO);
            keys.push((frame, Slice::from_key(bounds, pivot, center)));
        }
        self.slices.push(SliceKeys { name, keys });
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Fields<'a>) -> Result<(), Error> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let tile_size = [chunk.word()?, chunk.word()?];
        if tile_size.contains(&0) {
            return Err(damaged("its tiles have no size"));
        }
        chunk.bytes(16)?;
        chunk.text()?;
        chunk.bytes(if flags & 1 == 0 { 0 } else { 8 })?;
        let data = (flags & 2 != 0).then(|| chunk.dword().map(|_| chunk.0)).transpose()?;
        self.tilesets.insert(id, Tileset { tile_size, count, data });
        Ok(())
    }

    /// The tileset of a tilemap's layer.
    pub fn tileset(&self, layer: usize) -> Result<(u32, &Tileset<'a>), Error> {
        let found = self.layers[layer].tileset.and_then(|id| Some((id, self.tilesets.get(&id)?)));
        match found {
            Some(found) if found.1.data.is_some() => Ok(found),
            Some(_) => Err(Error::new("a tileset is in another file; embed it, or export a sheet")),
            None => Err(damaged("a tilemap has no tileset")),
        }
    }

    fn check_work(&self) -> Result<(), Error> {
        let pixels = |set: &Tileset| area(set.tile_size).saturating_mul(set.count.into());
        let mut held = self.tilesets.values().map(pixels).fold(0, u64::saturating_add);
        let mut drawn = 0_u64;
        for (layer, cel) in self.frames.iter().flat_map(|frame| &frame.cels) {
            let each =
                if cel.tiles.is_some() { area(self.tileset(*layer)?.1.tile_size) } else { 1 };
            let around = |layer: &usize| self.layers[*layer].group;
            let groups = std::iter::successors(around(layer), around).count() as u64;
            held = held.max(area(cel.size) * each);
            drawn = drawn
                .saturating_add(area(cel.size) * each)
                .saturating_add(groups * area(self.size));
            held = held.max(groups * area(self.size));
        }
        if held > MOST_HELD_PIXELS || drawn > MOST_CEL_PIXELS {
            return Err(Error::new(format_args!(
                "its layers are too large; the most is {MOST_HELD_PIXELS} pixels in a cel or in all \
                 tilesets, and {MOST_CEL_PIXELS} in all cels"
            )));
        }
        Ok(())
    }
}

fn read_tile_bits(chunk: &mut Fields) -> Result<TileBits, Error> {
    let (bits, masks) =
        (chunk.word()?, [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?]);
    chunk.bytes(10)?;
    let bytes = matches!(bits, 8 | 16 | 32).then_some(bits as usize / 8);
    Ok(TileBits { bytes: bytes.ok_or_else(|| damaged("a tilemap's header is wrong"))?, masks })
}

impl Frame<'_> {
    fn read_palette(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (_, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.bytes(8)?;
        // A pixel has one byte, so it cannot name a later entry.
        for index in first..=last.min(u8::MAX.into()) {
            let has_name = chunk.word()? & 1 != 0;
            self.colors.push((index as u8, chunk.array()?));
            has_name.then(|| chunk.text()).transpose()?;
        }
        self.has_new_palette = true;
        Ok(())
    }

    fn read_old_palette(&mut self, mut chunk: Fields, has_six_bits: bool) -> Result<(), Error> {
        let mut index = 0_u8;
        for _ in 0..if self.has_new_palette { 0 } else { chunk.word()? } {
            index = index.wrapping_add(chunk.byte()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] =
                    chunk.array()?.map(|it| if has_six_bits { it << 2 | it >> 4 } else { it });
                self.colors.push((index, [r, g, b, u8::MAX]));
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }
}
