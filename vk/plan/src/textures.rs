//! The textures that the backend has: the atlas, the tables, and those that passes draw to.

use crate::backend::{Backend, Format, Limits, TextureId, TextureInfo};
use crate::packer::TextureRect;
use miniflow_base::Error;

/// One opaque black texel, for the slots that a draw does not use.
pub(crate) const BLACK: TextureId = TextureId(0);
pub(crate) const ATLAS: TextureId = TextureId(1);
// The tables. common.wgsl has the layout of each.
pub(crate) const ENTRIES: TextureId = TextureId(2);
pub(crate) const CELLS: TextureId = TextureId(3);
pub(crate) const PIECES: TextureId = TextureId(4);
pub(crate) const MATERIALS: TextureId = TextureId(5);
pub(crate) const ENTITIES: TextureId = TextureId(6);
const FIRST_TARGET: usize = 7;

/// Texels in a table's row, as `table_texel` in the shader has it.
const TABLE_WIDTH: usize = 1024;
/// A table or buffer shrinks only once it is this many times too large, so that it seldom has to
/// grow again.
const SHRINK_AT: usize = 16;

/// What a texture that passes draw to is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Of the camera of this number.
    LightMap(usize),
    LowResolution(usize),
    /// Effects draw from one of two to the other.
    Effect(usize),
    /// One of two holds this scene, and the other the last picture of the one before.
    Scene(usize),
    Bloom,
    /// Of this image of the atlas.
    Canvas(usize),
}

#[derive(Clone, Copy)]
struct Target {
    purpose: Purpose,
    info: TextureInfo,
    is_used: bool,
}

pub(crate) struct Textures {
    /// What the backend has, by id.
    created: Vec<Option<TextureInfo>>,
    /// What plans ask for, from [`FIRST_TARGET`] on.
    targets: Vec<Option<Target>>,
    limits: Limits,
}

pub(crate) fn rgba(size: [u32; 2], layers: u32, is_linear: bool) -> TextureInfo {
    TextureInfo { size, layers, format: Format::Rgba8, is_linear }
}

/// The capacity for `needed` items, given the present one.
pub(crate) fn fit_capacity(present: usize, needed: usize) -> usize {
    let least = needed.next_power_of_two();
    if (least..least * SHRINK_AT).contains(&present) { present } else { least }
}

impl Textures {
    pub fn new(limits: Limits) -> Self {
        Self { created: vec![None; FIRST_TARGET], targets: Vec::new(), limits }
    }

    /// The bytes of all of them.
    pub fn bytes(&self) -> u64 {
        self.created.iter().flatten().map(TextureInfo::bytes).sum()
    }

    pub fn info(&self, id: TextureId) -> Option<TextureInfo> {
        self.created.get(id.0).copied().flatten()
    }

    /// The most texels that a table can have.
    pub fn max_table_texels(&self) -> usize {
        TABLE_WIDTH * self.limits.texture_side as usize
    }

    pub fn begin_frame(&mut self) {
        self.targets.iter_mut().flatten().for_each(|target| target.is_used = false);
    }

    /// Asks for a texture to draw to. It exists after [`Self::update_targets`], until a frame does
    /// not ask for it.
    pub fn target(&mut self, purpose: Purpose, size: [u32; 2], is_linear: bool) -> TextureId {
        let free = || self.targets.iter().position(Option::is_none);
        let place = self.find(purpose).or_else(free).unwrap_or(self.targets.len());
        self.targets.resize(self.targets.len().max(place + 1), None);
        self.targets[place] =
            Some(Target { purpose, info: rgba(size, 1, is_linear), is_used: true });
        TextureId(FIRST_TARGET + place)
    }

    /// Asks for a target as it is, if it exists.
    pub fn keep(&mut self, purpose: Purpose) -> Option<TextureId> {
        let place = self.find(purpose)?;
        self.targets[place].as_mut()?.is_used = true;
        Some(TextureId(FIRST_TARGET + place))
    }

    fn find(&self, purpose: Purpose) -> Option<usize> {
        self.targets.iter().position(|it| it.is_some_and(|it| it.purpose == purpose))
    }

    /// Makes and frees targets, as the frame has asked.
    pub fn update_targets(&mut self, backend: &mut impl Backend) -> Result<(), Error> {
        if self.ensure(backend, BLACK, rgba([1; 2], 1, false), 0)? {
            let whole = TextureRect { layer: 0, corner: [0; 2], size: [1; 2] };
            backend.write_texture(BLACK, &[(whole, 0)], &[0, 0, 0, u8::MAX])?;
        }
        self.created.resize(FIRST_TARGET + self.targets.len(), None);
        for place in 0..self.targets.len() {
            let id = TextureId(FIRST_TARGET + place);
            self.targets[place].take_if(|target| !target.is_used);
            if let Some(target) = self.targets[place] {
                self.ensure(backend, id, target.info, 0)?;
            } else if self.created[id.0].take().is_some() {
                backend.delete_texture(id)?;
            }
        }
        Ok(())
    }

    /// Makes a texture be as described. Tells whether that took a new one.
    pub fn ensure(
        &mut self,
        backend: &mut impl Backend,
        id: TextureId,
        info: TextureInfo,
        kept_layers: u32,
    ) -> Result<bool, Error> {
        if self.created[id.0] == Some(info) {
            return Ok(false);
        }
        let ([width, height], most) = (info.size, self.limits.texture_side);
        if width.max(height) > most {
            return Err(Error::new(format_args!(
                "cannot draw {width} x {height} pixels: each side must be from 1 to {most}"
            )));
        }
        backend.create_texture(id, info, kept_layers)?;
        self.created[id.0] = Some(info);
        Ok(true)
    }

    /// Makes a table hold `texels`. Those before `changed_from` are as in the last call.
    pub fn write_table(
        &mut self,
        backend: &mut impl Backend,
        id: TextureId,
        texels: &[[u32; 4]],
        changed_from: usize,
    ) -> Result<(), Error> {
        let (needed, most) =
            (texels.len().div_ceil(TABLE_WIDTH), self.limits.texture_side as usize);
        if needed > most {
            return Err(Error::new(
                "too many tiles or materials are in view for this GPU; zoom in",
            ));
        }
        let rows =
            fit_capacity(self.info(id).map_or(0, |it| it.size[1] as usize), needed).min(most);
        let size = [TABLE_WIDTH as u32, rows as u32];
        let info = TextureInfo { size, layers: 1, format: Format::Rgba32Uint, is_linear: false };
        let changed_from = if self.ensure(backend, id, info, 0)? { 0 } else { changed_from };
        if changed_from >= texels.len() {
            return Ok(());
        }
        // The whole rows, and then what there is of the last.
        let (first, last) = (changed_from / TABLE_WIDTH, texels.len() / TABLE_WIDTH);
        let part = |row: usize, size: [usize; 2]| {
            let rect =
                TextureRect { layer: 0, corner: [0, row as u32], size: size.map(|it| it as u32) };
            (rect, (row - first) * TABLE_WIDTH * size_of::<[u32; 4]>())
        };
        let parts =
            [part(first, [TABLE_WIDTH, last - first]), part(last, [texels.len() % TABLE_WIDTH, 1])];
        let parts = &parts[usize::from(first == last)..2 - usize::from(parts[1].0.size[0] == 0)];
        backend.write_texture(id, parts, bytemuck::cast_slice(&texels[first * TABLE_WIDTH..]))
    }
}
