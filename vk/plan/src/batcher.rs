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
use std::iter;

/// Instances are looked at in blocks of this many. A block of plain sprites is copied whole, and
/// a block of mixed kinds shares its most general shader, so mixing costs few draws.
const BLOCK: usize = 64;

/// Copies instances into the GPU's memory and notes the draws for them.
pub(crate) struct Batcher<'a> {
    pub frame: &'a Frame,
    /// It may be uncached memory, so it is never read.
    pub out: &'a mut [Instance],
    pub written: usize,
    pub batches: &'a mut Batches,
    pub pictures: &'a mut PictureTable,
    pub atlas: &'a mut Atlas,
    pub glyphs: &'a mut GlyphCache,
    pub level_cache: Option<&'a mut LevelCache>,
}

impl Batcher<'_> {
    /// `are_plain` says that [`Self::mark_if_plain`] has passed them all.
    pub fn instances(
        &mut self,
        mut instances: impl ExactSizeIterator<Item = Instance> + Clone,
        are_plain: bool,
        state: DrawState,
    ) -> Result<(), Error> {
        let program = if state.uniforms.has(SMOOTH) { Program::SMOOTH } else { Program::Sprites };
        if are_plain && instances.len() > 0 {
            let may_join = instances.len() < BLOCK;
            self.append(instances, program, BlendMode::Over, state, may_join);
            return Ok(());
        }
        while instances.len() > 0 {
            let count = instances.len().min(BLOCK);
            let is_plain = self.mark_if_plain(instances.clone().take(count));
            let mut block = instances.by_ref().take(count);
            if is_plain {
                // Going back to the fast shader is worth a draw only for a whole block.
                self.append(block, program, BlendMode::Over, state, count < BLOCK);
            } else {
                block.try_for_each(|instance| self.instance(instance, state))?;
            }
        }
        Ok(())
    }

    /// Marks the pictures of some instances as used, up to one that needs a closer look.
    pub fn mark_if_plain(&mut self, mut instances: impl Iterator<Item = Instance>) -> bool {
        let count = self.pictures.sprite_count as usize;
        let (used, is_split) = (&mut self.pictures.used[..count], &self.pictures.is_split[..count]);
        instances.all(|instance| {
            let picture = instance.source() as usize;
            let plain = instance.is_plain() && picture < count && !is_split[picture];
            if plain {
                used[picture] = true;
            }
            plain
        })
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
        self.append(iter::once(instance), program, blend, state, true);
    }

    /// Stretches all of the texture that `state` shows over a box.
    pub fn texture(&mut self, area: Bounds, blend: BlendMode, state: DrawState) {
        let cover = from_corner(self.pictures.whole_texture(), area.min, area.size());
        // With no alpha, adding keeps the target's.
        let (cover, blend) = match blend {
            BlendMode::Add => (cover.with_blend(Blend::Add), BlendMode::Over),
            _ => (cover, blend),
        };
        self.append(iter::once(cover), Program::Sprites, blend, state, false);
    }

    /// Fills all the pixels that `state` may change.
    pub fn fill(&mut self, color: Color, blend: BlendMode, state: DrawState) {
        let state = state.with_uniforms(state.uniforms.covered_by(Vec2::ONE));
        let cover = Instance::rect(Vec2::HALF, Vec2::splat(3.0)).with_tint(color);
        self.append(iter::once(cover), Program::Mixed, blend, state, false);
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

    /// `may_join` lets the instances join a draw whose program is more general than they need.
    #[inline]
    pub fn append(
        &mut self,
        instances: impl ExactSizeIterator<Item = Instance>,
        mut program: Program,
        blend: BlendMode,
        state: DrawState,
        may_join: bool,
    ) {
        let start = self.written;
        self.written += instances.len();
        self.out[start..self.written].iter_mut().zip(instances).for_each(|(out, it)| *out = it);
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
