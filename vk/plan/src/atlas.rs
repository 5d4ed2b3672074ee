//! Which images are on the GPU, and where. This decides, and the backend copies.

use crate::alpha::premultiply;
use crate::packer::{Packer, TextureRect};
use miniflow_base::{Color, Error};
use miniflow_frame::frame::{Pixels, is_canvas};
use miniflow_level::level::Image;
use std::{cmp::Reverse, collections::HashMap, time::Duration};

const MIB: u64 = 1 << 20;
/// The side of the placeholder. A row of white texels lies beneath it.
pub(crate) const PLACEHOLDER_SIDE: u32 = 16;
const BUILT_IN_SIZE: [u32; 2] = [PLACEHOLDER_SIDE, PLACEHOLDER_SIDE + 1];

/// An image's place in [`Atlas::images`]. It stays the same while the renderer lives.
pub(crate) type ImageId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Residency {
    Absent,
    Missing,
    Present,
}

pub(crate) struct AtlasImage {
    /// Its size is that of its pixels, once they have been seen.
    pub image: Image,
    pub state: Residency,
    /// Its pieces, row by row: one unless it is larger than a page. An absent image may have them
    /// reserved.
    pub rects: Vec<TextureRect>,
    /// Whether the last frame showed it.
    pub needed: bool,
    last_used: Duration,
}

/// Texels that wait to be copied to the GPU: each rectangle, with where its rows start in `bytes`.
#[derive(Default)]
pub(crate) struct Staged {
    pub rects: Vec<(TextureRect, usize)>,
    pub bytes: Vec<u8>,
}

pub(crate) struct Atlas {
    pub images: Vec<AtlasImage>,
    pub staged: Staged,
    /// Rises whenever an image is added, freed or moved.
    pub version: u64,
    /// Set when the glyphs were evicted.
    pub lost_glyphs: bool,
    /// The backend's clock, as of the current call.
    pub now: Duration,
    /// The layers that the backend's texture has.
    texture_pages: u32,
    ids: HashMap<(String, Option<[u8; 3]>), ImageId>,
    glyphs: Vec<TextureRect>,
    packer: Packer,
    side: u32,
    device_pages: u32,
    budget: Option<u64>,
    /// GPU memory that is not the atlas's.
    other_bytes: u64,
}

impl Atlas {
    pub fn new(budget: Option<u64>, device_pages: u32) -> Self {
        // Memory is taken a page at a time, so a small budget gets small pages.
        let side = match budget.map_or(u64::MAX, |bytes| bytes / MIB) {
            ..4 => 256,
            4..16 => 512,
            16.. => 1024,
        };
        let mut atlas = Self {
            images: Vec::new(),
            staged: Staged::default(),
            version: 0,
            lost_glyphs: false,
            now: Duration::ZERO,
            texture_pages: 0,
            ids: HashMap::new(),
            glyphs: Vec::new(),
            packer: new_packer(side),
            side,
            device_pages,
            budget,
            other_bytes: 0,
        };
        let built_in = Pixels::from_fn(BUILT_IN_SIZE[0], BUILT_IN_SIZE[1], |x, y| match y {
            PLACEHOLDER_SIDE => Color::WHITE,
            _ if (x / 4 + y / 4) % 2 == 0 => Color::hex(0xff00ff),
            _ => Color::BLACK,
        });
        atlas.stage(
            TextureRect { layer: 0, corner: [0; 2], size: BUILT_IN_SIZE },
            &built_in,
            [0; 2],
        );
        atlas
    }

    /// A page's side in texels.
    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn page_bytes(&self) -> u64 {
        u64::from(self.side).pow(2) * 4
    }

    pub fn pages(&self) -> u32 {
        self.packer.pages()
    }

    pub fn max_pages(&self) -> u32 {
        let room = self.budget.map_or(u64::MAX, |budget| budget.saturating_sub(self.other_bytes));
        (room / self.page_bytes()).min(self.device_pages.into()) as u32
    }

    /// Chooses how many layers the texture is to have. Each change copies all of them, so it grows
    /// by half and shrinks only to half or less.
    pub fn fit_texture(&mut self) -> u32 {
        let (current, used) = (self.texture_pages, self.pages());
        let pages = if used > current {
            current + current / 2
        } else if used <= current / 2 {
            used
        } else {
            current
        };
        self.texture_pages = pages.min(self.max_pages()).max(used);
        self.texture_pages
    }

    pub fn find(&self, image: &Image) -> Option<ImageId> {
        self.ids.get(&(image.path.clone(), image.color_key)).copied()
    }

    /// The id of an image, which is given one if it is new.
    pub fn id(&mut self, image: &Image) -> ImageId {
        let next = self.images.len();
        let id = *self.ids.entry((image.path.clone(), image.color_key)).or_insert(next);
        if id == next {
            self.images.push(AtlasImage {
                image: image.clone(),
                state: Residency::Absent,
                rects: Vec::new(),
                needed: false,
                last_used: self.now,
            });
        } else if self.images[id].image.embedded != image.embedded {
            self.release(id, Residency::Absent);
            self.images[id].image = image.clone();
        }
        id
    }

    /// Notes which images a frame shows.
    pub fn set_needed(&mut self, ids: impl Iterator<Item = ImageId>) {
        self.images.iter_mut().for_each(|slot| slot.needed = false);
        for id in ids {
            self.images[id].needed = true;
            self.images[id].last_used = self.now;
        }
    }

    pub fn wanted(&self) -> Vec<Image> {
        let wanted = self.images.iter().filter(|it| it.needed && it.state == Residency::Absent);
        wanted.map(|slot| &slot.image).filter(|image| !is_canvas(image)).cloned().collect()
    }

    /// Finds room for an image's pixels. [`Self::stage_piece`] then brings each piece.
    /// An image that is not in sight stays absent if there is no room.
    pub fn place(&mut self, id: ImageId, size: [u32; 2]) -> Result<(), Error> {
        if self.images[id].rects.is_empty() || self.images[id].image.size != size {
            self.release(id, Residency::Absent);
            self.images[id].image.size = size;
            for piece in pieces(size, self.side) {
                let Some(rect) = self.allocate(piece, Some(id)) else {
                    self.release(id, Residency::Absent);
                    if !self.images[id].needed {
                        return Ok(());
                    }
                    self.repack()?;
                    break;
                };
                self.images[id].rects.push(rect);
            }
        }
        self.images[id].state = Residency::Present;
        self.images[id].last_used = self.now;
        self.version += 1;
        Ok(())
    }

    pub fn stage_piece(&mut self, id: ImageId, piece: usize, pixels: &Pixels) {
        let columns = pixels.width.div_ceil(self.side);
        let corner = [piece as u32 % columns * self.side, piece as u32 / columns * self.side];
        self.stage(self.images[id].rects[piece], pixels, corner);
    }

    fn stage(&mut self, rect: TextureRect, pixels: &Pixels, [x, y]: [u32; 2]) {
        let Staged { rects, bytes } = &mut self.staged;
        let start = bytes.len();
        let rows = pixels.rgba.chunks(pixels.width as usize * 4).skip(y as usize);
        for row in rows.take(rect.size[1] as usize) {
            bytes.extend_from_slice(&row[x as usize * 4..][..rect.size[0] as usize * 4]);
        }
        premultiply(&mut bytes[start..]);
        rects.retain(|(staged, _)| *staged != rect);
        rects.push((rect, start));
    }

    pub fn add_glyph(&mut self, pixels: &Pixels) -> Result<TextureRect, Error> {
        let rect = self.allocate([pixels.width, pixels.height], None);
        let rect = rect.ok_or_else(|| self.too_small(self.pages() + 1))?;
        self.stage(rect, pixels, [0; 2]);
        self.glyphs.push(rect);
        Ok(rect)
    }

    pub fn release_glyphs(&mut self) {
        while let Some(rect) = self.glyphs.pop() {
            self.free(rect);
        }
    }

    pub fn release(&mut self, id: ImageId, state: Residency) {
        while let Some(rect) = self.images[id].rects.pop() {
            self.free(rect);
        }
        self.images[id].state = state;
        self.version += 1;
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Image, Duration) -> bool) {
        for id in 0..self.images.len() {
            let AtlasImage { image, state, needed, last_used, .. } = &self.images[id];
            let idle = if *needed { Duration::ZERO } else { self.now.saturating_sub(*last_used) };
            if *state != Residency::Absent && !keep(image, idle) {
                self.release(id, Residency::Absent);
            }
        }
    }

    /// Notes what else takes GPU memory, and gives up pages if the budget then needs it.
    pub fn reserve_bytes(&mut self, other_bytes: u64) -> Result<(), Error> {
        self.other_bytes = other_bytes;
        while self.pages() > self.max_pages() {
            if !self.evict_one(None) {
                return self.repack();
            }
        }
        Ok(())
    }

    fn allocate(&mut self, size: [u32; 2], spare: Option<ImageId>) -> Option<TextureRect> {
        loop {
            let rect = self.packer.allocate(size, self.max_pages());
            if rect.is_some() || !self.evict_one(spare) {
                return rect;
            }
        }
    }

    fn free(&mut self, rect: TextureRect) {
        self.staged.rects.retain(|(staged, _)| *staged != rect);
        self.packer.free(rect);
    }

    /// Frees the image that has been out of sight the longest.
    fn evict_one(&mut self, spare: Option<ImageId>) -> bool {
        let idle = |&id: &ImageId| {
            !self.images[id].needed && !self.images[id].rects.is_empty() && Some(id) != spare
        };
        let oldest =
            (0..self.images.len()).filter(idle).min_by_key(|&id| self.images[id].last_used);
        oldest.map(|id| self.release(id, Residency::Absent)).is_some()
    }

    /// The last resort against fragmentation: reserves new rectangles for all that the frame needs,
    /// largest first. Their pixels are then wanted again.
    fn repack(&mut self) -> Result<(), Error> {
        let needed =
            |&id: &ImageId| self.images[id].needed && self.images[id].state != Residency::Missing;
        let mut ids: Vec<ImageId> = (0..self.images.len()).filter(needed).collect();
        ids.sort_by_key(|&id| Reverse(self.images[id].image.size.into_iter().max()));
        let mut packer = new_packer(self.side);
        let mut reserve = |&id: &ImageId| {
            let pieces = pieces(self.images[id].image.size, self.side);
            pieces.filter_map(|size| packer.allocate(size, u32::MAX)).collect()
        };
        let reserved: Vec<Vec<TextureRect>> = ids.iter().map(&mut reserve).collect();
        if packer.pages() > self.max_pages() {
            return Err(self.too_small(packer.pages()));
        }
        self.release_glyphs();
        self.lost_glyphs = true;
        for id in 0..self.images.len() {
            if self.images[id].state != Residency::Missing {
                self.release(id, Residency::Absent);
            }
        }
        self.packer = packer;
        for (id, rects) in ids.into_iter().zip(reserved) {
            self.images[id].rects = rects;
        }
        Ok(())
    }

    fn too_small(&self, pages: u32) -> Error {
        let need = (u64::from(pages) * self.page_bytes() + self.other_bytes).div_ceil(MIB);
        let limit = match self.budget {
            Some(budget) if pages <= self.device_pages => {
                format!("the budget is {} MiB; raise --gpu-budget", budget as f64 / MIB as f64)
            }
            _ => format!(
                "the atlas holds {} MiB",
                u64::from(self.device_pages) * self.page_bytes() / MIB
            ),
        };
        Error::new(format_args!("one frame needs {need} MiB of GPU memory, but {limit}"))
    }
}

/// A packer whose first page holds the built-in pictures in its corner.
fn new_packer(side: u32) -> Packer {
    let mut packer = Packer::new(side);
    packer.allocate(BUILT_IN_SIZE, 1);
    packer
}

/// The sizes of the pieces that an image is cut into, row by row.
fn pieces(size: [u32; 2], side: u32) -> impl Iterator<Item = [u32; 2]> {
    let cuts =
        move |length: u32| (0..length).step_by(side as usize).map(move |at| side.min(length - at));
    cuts(size[1]).flat_map(move |height| cuts(size[0]).map(move |width| [width, height]))
}
