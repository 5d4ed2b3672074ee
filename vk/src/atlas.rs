//! Which images are on the GPU, and where. It decides; the `gpu` module copies.

use crate::{
    Pixels,
    alpha::premultiply,
    packer::{Packer, Spot},
};
use miniflow_core::{Color, Error, level::Image};
use std::{
    cmp::Reverse,
    collections::HashMap,
    time::{Duration, Instant},
};

const MIB: u64 = 1 << 20;
/// The side of the placeholder. A row of white texels lies beneath it.
pub(crate) const PLACEHOLDER_SIDE: u32 = 16;
const BUILT_IN_SIZE: [u32; 2] = [PLACEHOLDER_SIDE, PLACEHOLDER_SIDE + 1];

/// An image's place in [`Atlas::images`]. It stays the same while the renderer lives.
pub(crate) type ImageId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Absent,
    Missing,
    Present,
}

pub(crate) struct Resident {
    /// Its size is that of its pixels, once they have been seen.
    pub image: Image,
    pub state: State,
    /// Its pieces, row by row: one unless it is larger than a page. An absent image may have them
    /// reserved.
    pub spots: Vec<Spot>,
    /// Whether the last frame showed it.
    needed: bool,
    last_used: Instant,
}

/// Texels that wait to be copied to the GPU: each spot, with where its rows start in `bytes`.
#[derive(Default)]
pub(crate) struct Staged {
    pub spots: Vec<(Spot, usize)>,
    pub bytes: Vec<u8>,
}

pub(crate) struct Atlas {
    pub images: Vec<Resident>,
    pub staged: Staged,
    /// Rises whenever an image comes, goes or moves.
    pub version: u64,
    /// Set when the glyphs' spots were taken away.
    pub lost_glyphs: bool,
    ids: HashMap<(String, Option<[u8; 3]>), ImageId>,
    glyphs: Vec<Spot>,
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
            ids: HashMap::new(),
            glyphs: Vec::new(),
            packer: fresh_packer(side),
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
        atlas.stage(Spot { page: 0, corner: [0; 2], size: BUILT_IN_SIZE }, &built_in, [0; 2]);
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

    pub fn most_pages(&self) -> u32 {
        let room = self.budget.map_or(u64::MAX, |budget| budget.saturating_sub(self.other_bytes));
        (room / self.page_bytes()).min(self.device_pages.into()) as u32
    }

    pub fn find(&self, image: &Image) -> Option<ImageId> {
        self.ids.get(&(image.path.clone(), image.color_key)).copied()
    }

    /// The id of an image, which is given one if it is new.
    pub fn id(&mut self, image: &Image) -> ImageId {
        let next = self.images.len();
        let id = *self.ids.entry((image.path.clone(), image.color_key)).or_insert(next);
        if id == next {
            let (image, last_used) = (image.clone(), Instant::now());
            self.images.push(Resident {
                image,
                state: State::Absent,
                spots: Vec::new(),
                needed: false,
                last_used,
            });
        } else if self.images[id].image.embedded != image.embedded {
            self.release(id, State::Absent);
            self.images[id].image = image.clone();
        }
        id
    }

    /// Notes which images a frame shows.
    pub fn set_needed(&mut self, ids: impl Iterator<Item = ImageId>) {
        self.images.iter_mut().for_each(|resident| resident.needed = false);
        let now = Instant::now();
        for id in ids {
            (self.images[id].needed, self.images[id].last_used) = (true, now);
        }
    }

    pub fn wanted(&self) -> Vec<Image> {
        let wanted = self.images.iter().filter(|it| it.needed && it.state == State::Absent);
        wanted.map(|resident| resident.image.clone()).collect()
    }

    /// Finds room for an image's pixels. [`Self::stage_piece`] then brings each piece.
    /// An image that is not in sight stays absent if there is no room.
    pub fn place(&mut self, id: ImageId, size: [u32; 2]) -> Result<(), Error> {
        if self.images[id].spots.is_empty() || self.images[id].image.size != size {
            self.release(id, State::Absent);
            self.images[id].image.size = size;
            for piece in pieces(size, self.side) {
                let Some(spot) = self.take(piece, Some(id)) else {
                    self.release(id, State::Absent);
                    if !self.images[id].needed {
                        return Ok(());
                    }
                    self.repack()?;
                    break;
                };
                self.images[id].spots.push(spot);
            }
        }
        (self.images[id].state, self.images[id].last_used) = (State::Present, Instant::now());
        self.version += 1;
        Ok(())
    }

    pub fn stage_piece(&mut self, id: ImageId, piece: usize, pixels: &Pixels) {
        let columns = pixels.width.div_ceil(self.side);
        let corner = [piece as u32 % columns * self.side, piece as u32 / columns * self.side];
        self.stage(self.images[id].spots[piece], pixels, corner);
    }

    fn stage(&mut self, spot: Spot, pixels: &Pixels, [x, y]: [u32; 2]) {
        let Staged { spots, bytes } = &mut self.staged;
        let start = bytes.len();
        let rows = pixels.rgba.chunks(pixels.width as usize * 4).skip(y as usize);
        for row in rows.take(spot.size[1] as usize) {
            bytes.extend_from_slice(&row[x as usize * 4..][..spot.size[0] as usize * 4]);
        }
        premultiply(&mut bytes[start..]);
        spots.retain(|(staged, _)| *staged != spot);
        spots.push((spot, start));
    }

    pub fn add_glyph(&mut self, pixels: &Pixels) -> Result<Spot, Error> {
        let spot = self.take([pixels.width, pixels.height], None);
        let spot = spot.ok_or_else(|| self.too_small(self.pages() + 1))?;
        self.stage(spot, pixels, [0; 2]);
        self.glyphs.push(spot);
        Ok(spot)
    }

    pub fn release_glyphs(&mut self) {
        while let Some(spot) = self.glyphs.pop() {
            self.give_back(spot);
        }
    }

    pub fn release(&mut self, id: ImageId, state: State) {
        while let Some(spot) = self.images[id].spots.pop() {
            self.give_back(spot);
        }
        self.images[id].state = state;
        self.version += 1;
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Image, Duration) -> bool) {
        for id in 0..self.images.len() {
            let Resident { image, state, needed, last_used, .. } = &self.images[id];
            let idle = if *needed { Duration::ZERO } else { last_used.elapsed() };
            if *state != State::Absent && !keep(image, idle) {
                self.release(id, State::Absent);
            }
        }
    }

    /// Notes what else takes GPU memory, and gives up pages if the budget then needs it.
    pub fn make_room_for(&mut self, other_bytes: u64) -> Result<(), Error> {
        self.other_bytes = other_bytes;
        while self.pages() > self.most_pages() {
            if !self.evict_one(None) {
                return self.repack();
            }
        }
        Ok(())
    }

    fn take(&mut self, size: [u32; 2], spare: Option<ImageId>) -> Option<Spot> {
        loop {
            let spot = self.packer.take(size, self.most_pages());
            if spot.is_some() || !self.evict_one(spare) {
                return spot;
            }
        }
    }

    fn give_back(&mut self, spot: Spot) {
        self.staged.spots.retain(|(staged, _)| *staged != spot);
        self.packer.give_back(spot);
    }

    /// Frees the image that has been out of sight the longest.
    fn evict_one(&mut self, spare: Option<ImageId>) -> bool {
        let idle = |&id: &ImageId| {
            !self.images[id].needed && !self.images[id].spots.is_empty() && Some(id) != spare
        };
        let oldest =
            (0..self.images.len()).filter(idle).min_by_key(|&id| self.images[id].last_used);
        oldest.map(|id| self.release(id, State::Absent)).is_some()
    }

    /// The last resort against scattered gaps: reserves fresh spots for all that the frame needs,
    /// largest first. Their pixels are then wanted again.
    fn repack(&mut self) -> Result<(), Error> {
        let needed =
            |&id: &ImageId| self.images[id].needed && self.images[id].state != State::Missing;
        let mut ids: Vec<ImageId> = (0..self.images.len()).filter(needed).collect();
        miniflow_core::sort::stable_by_key(&mut ids, |&id| {
            Reverse(self.images[id].image.size.into_iter().max())
        });
        let mut packer = fresh_packer(self.side);
        let mut reserve = |&id: &ImageId| {
            let pieces = pieces(self.images[id].image.size, self.side);
            pieces.filter_map(|size| packer.take(size, u32::MAX)).collect()
        };
        let reserved: Vec<Vec<Spot>> = ids.iter().map(&mut reserve).collect();
        if packer.pages() > self.most_pages() {
            return Err(self.too_small(packer.pages()));
        }
        self.release_glyphs();
        self.lost_glyphs = true;
        for id in 0..self.images.len() {
            if self.images[id].state != State::Missing {
                self.release(id, State::Absent);
            }
        }
        self.packer = packer;
        for (id, spots) in ids.into_iter().zip(reserved) {
            self.images[id].spots = spots;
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
fn fresh_packer(side: u32) -> Packer {
    let mut packer = Packer::new(side);
    packer.take(BUILT_IN_SIZE, 1);
    packer
}

/// The sizes of the pieces that an image is cut into, row by row.
fn pieces(size: [u32; 2], side: u32) -> impl Iterator<Item = [u32; 2]> {
    let cuts =
        move |length: u32| (0..length).step_by(side as usize).map(move |at| side.min(length - at));
    cuts(size[1]).flat_map(move |height| cuts(size[0]).map(move |width| [width, height]))
}
