//! Writes instances, and batches them into as few draws as their order allows.

use crate::atlas::Atlas;
use crate::batch::{Batch, Batches, DrawState};
use crate::blend::BlendMode;
use crate::glyphs::GlyphCache;
use crate::level_cache::LevelCache;
use crate::pictures::{PictureTable, from_corner};
use crate::programs::Program;
use crate::tint::is_colored;
use crate::uniforms::{EXPORTED, SMOOTH};
use miniflow_base::{Bounds, Color, Error, Vec2};
use miniflow_frame::frame::{Blend, Frame, Instance, Kind};
use miniflow_level::level::Cell;
use std::ops::Range;

/// The indices of entities in one instance of [`Program::Entities`].
pub(crate) const INDICES: usize = size_of::<Instance>() / size_of::<u32>();
/// Fills up the last such instance.
const NO_ENTITY: u32 = u32::MAX;
/// Entities are looked at in blocks of this many. A block of mixed kinds shares its most general
/// shader, so mixing costs few draws.
const BLOCK: usize = 5 * INDICES;

/// Which of a frame's entities are sprites that [`Program::Entities`] can draw.
///
/// Those go to the GPU as they lie, in a table, and only their indices in the order of drawing. The
/// processor would wait for memory at each, where a GPU does not.
#[derive(Default)]
pub(crate) struct PlainEntities {
    is_plain: Vec<bool>,
    are_all_plain: bool,
}

impl PlainEntities {
    /// Also marks their pictures as used. Without `has_table` none counts as plain.
    pub fn find(&mut self, frame: &Frame, has_table: bool, pictures: &mut PictureTable) {
        let count = if has_table { pictures.sprite_count as usize } else { 0 };
        let (used, is_split) = (&mut pictures.used[..count], &pictures.is_split[..count]);
        self.is_plain.clear();
        self.is_plain.extend(frame.sorted.instances.iter().map(|instance| {
            let picture = instance.source() as usize;
            let is_plain = instance.is_plain() && picture < count && !is_split[picture];
            if is_plain {
                used[picture] = true;
            }
            is_plain
        }));
        self.are_all_plain = self.is_plain.iter().fold(true, |all, it| all & it);
    }

    /// How many from the start of `order` are in whole blocks of plain ones.
    fn leading(&self, order: &[u32]) -> usize {
        let is_plain = |block: &&[u32]| block.iter().all(|index| self.is_plain[*index as usize]);
        match order.len() {
            ..BLOCK => 0,
            count if self.are_all_plain => count,
            _ => order.chunks(BLOCK).take_while(is_plain).map(<[u32]>::len).sum(),
        }
    }
}

/// Copies instances into the GPU's memory and notes the draws for them.
pub(crate) struct Batcher<'a> {
    pub frame: &'a Frame,
    /// It may be uncached memory, so it is never read.
    pub out: &'a mut [Instance],
    pub written: usize,
    /// How many more entities than instances have been drawn by index.
    pub indexed: usize,
    pub batches: &'a mut Batches,
    pub pictures: &'a mut PictureTable,
    pub atlas: &'a mut Atlas,
    pub glyphs: &'a mut GlyphCache,
    pub level_cache: Option<&'a mut LevelCache>,
}

impl Batcher<'_> {
    /// Draws some of the entities, counted from the back.
    pub fn entities(
        &mut self,
        range: Range<usize>,
        plain: &PlainEntities,
        state: DrawState,
    ) -> Result<(), Error> {
        let (instances, mut order) =
            (&self.frame.sorted.instances, &self.frame.sorted.order[range]);
        while !order.is_empty() {
            let (indexed, rest) = order.split_at(plain.leading(order));
            let (block, rest) = rest.split_at(rest.len().min(BLOCK));
            if !indexed.is_empty() {
                self.indices(indexed, state);
            }
            block.iter().try_for_each(|index| self.instance(instances[*index as usize], state))?;
            order = rest;
        }
        Ok(())
    }

    fn indices(&mut self, indices: &[u32], state: DrawState) {
        let start = self.written;
        self.written += indices.len().div_ceil(INDICES);
        self.indexed += indices.len() - (self.written - start);
        let out: &mut [u32] = bytemuck::cast_slice_mut(&mut self.out[start..self.written]);
        out[..indices.len()].copy_from_slice(indices);
        out[indices.len()..].fill(NO_ENTITY);
        let range = start as u32..self.written as u32;
        self.batches.push(Batch {
            program: Program::Entities,
            blend: BlendMode::Over,
            state,
            range,
        });
    }

    /// Draws instances that are each cut to a box, as those of the GUI are.
    pub fn clipped(
        &mut self,
        list: &[(Option<Bounds>, Instance)],
        state: DrawState,
    ) -> Result<(), Error> {
        list.iter().try_for_each(|&(clip, instance)| {
            let scissor = clip.map_or(state.scissor, |clip| state.pixels_of(clip));
            self.instance(instance, DrawState { scissor, ..state })
        })
    }

    pub fn instance(&mut self, instance: Instance, state: DrawState) -> Result<(), Error> {
        let valid = |instance: Instance| match instance.source() < self.pictures.sprite_count {
            true => instance,
            false => instance.with_source(0),
        };
        let (shown, program) = match instance.kind() {
            Kind::Sprite => (valid(instance), Program::Sprites),
            Kind::Slice => (valid(instance), Program::Mixed),
            Kind::Tile => (self.tile(instance), Program::Sprites),
            Kind::Glyph => {
                let scale = state.uniforms.scale;
                (self.glyphs.resolve(instance, scale, self.pictures, self.atlas)?, Program::Mixed)
            }
            shape => {
                let filled =
                    shape == Kind::Triangle || (shape == Kind::Rectangle && instance.source() == 0);
                self.shaded(
                    instance,
                    if filled { Program::Mixed } else { Program::General },
                    state,
                );
                return Ok(());
            }
        };
        self.picture(shown, program, state);
        Ok(())
    }

    /// Draws an instance whose source is a number of the renderer's own table.
    pub fn picture(&mut self, instance: Instance, program: Program, state: DrawState) {
        let picture = instance.source() as usize;
        self.pictures.used[picture] = true;
        let as_tiled = instance.kind() == Kind::Tile
            && (is_colored(instance.tint) || state.uniforms.has(EXPORTED));
        let program = if state.uniforms.has(SMOOTH) {
            Program::SMOOTH
        } else if as_tiled || self.pictures.is_split[picture] {
            Program::General
        } else {
            program
        };
        self.shaded(instance, program, state);
    }

    /// Draws with the instance's material, or else with `program`.
    fn shaded(&mut self, mut instance: Instance, mut program: Program, state: DrawState) {
        let blend = BlendMode::of(instance.blend());
        if instance.material() as usize >= self.frame.materials.texels.len() {
            instance = instance.with_material(0);
        }
        if instance.material() != 0 {
            program =
                Program::Material(self.pictures.mark_material(self.frame, instance.material()));
        } else if blend == BlendMode::Darken {
            program = program.max(Program::General);
        }
        self.append(instance, program, blend, state, true);
    }

    /// Stretches all of the texture that `state` shows over a box.
    pub fn texture(&mut self, area: Bounds, blend: BlendMode, state: DrawState) {
        let cover = from_corner(self.pictures.whole_texture(), area.min, area.size());
        // With no alpha, adding keeps the target's.
        let (cover, blend) = match blend {
            BlendMode::Add => (cover.with_blend(Blend::Add), BlendMode::Over),
            _ => (cover, blend),
        };
        self.append(cover, Program::Sprites, blend, state, false);
    }

    /// Fills all the pixels that `state` may change.
    pub fn fill(&mut self, color: Color, blend: BlendMode, state: DrawState) {
        let state = state.with_uniforms(state.uniforms.covered_by(Vec2::ONE));
        let cover = Instance::rect(Vec2::HALF, Vec2::splat(3.0)).with_tint(color);
        self.append(cover, Program::Mixed, blend, state, false);
    }

    fn tile(&mut self, instance: Instance) -> Instance {
        let picture = match &mut self.level_cache {
            Some(level_cache) => {
                level_cache.free_tile(Cell(instance.source()), self.pictures, self.atlas)
            }
            None => self.pictures.nothing(),
        };
        let size = self.pictures.full_size(picture);
        let mut shown = instance.with_source(picture).growing(instance.growth() / size);
        shown.scale /= size;
        shown
    }

    /// `may_join` lets the instance join a draw whose program is more general than it needs.
    #[inline]
    pub fn append(
        &mut self,
        instance: Instance,
        mut program: Program,
        blend: BlendMode,
        state: DrawState,
        may_join: bool,
    ) {
        let start = self.written;
        self.out[start] = instance;
        self.written += 1;
        if let Some(last) = self.batches.last()
            && may_join
            && last.program.max(program) <= Program::General
            && (last.blend, last.state) == (blend, state)
        {
            program = last.program.max(program);
        }
        self.batches.push(Batch {
            program,
            blend,
            state,
            range: start as u32..self.written as u32,
        });
    }
}
