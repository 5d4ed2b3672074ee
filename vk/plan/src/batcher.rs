//! Writes instances, and batches them into as few draws as their order allows.

use crate::atlas::Atlas;
use crate::crowd::CrowdSprite;
use crate::draw::{Draw, DrawState};
use crate::glyphs::GlyphCache;
use crate::level_cache::LevelCache;
use crate::pictures::PictureTable;
use crate::pipeline::{BlendMode, Program};
use crate::tint::is_colored;
use miniflow_base::{Error, Vec2};
use miniflow_frame::frame::{Blend, Instance, Kind};
use miniflow_level::level::Cell;
use std::iter;

/// Instances are looked at in blocks of this many. A block of plain sprites is copied whole, and
/// a block of mixed kinds shares its most general shader, so mixing costs few draws.
const BLOCK: usize = 64;

/// Copies instances into the GPU's memory and notes the draws for them.
pub(crate) struct Batcher<'a> {
    /// It may be uncached memory, so it is never read.
    pub out: &'a mut [Instance],
    pub written: usize,
    pub draws: &'a mut Vec<Draw>,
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
        while instances.len() > 0 {
            let count = if are_plain { instances.len() } else { instances.len().min(BLOCK) };
            let is_plain = are_plain || self.mark_if_plain(instances.clone().take(count));
            let mut block = instances.by_ref().take(count);
            if is_plain {
                // Going back to the fast shader is worth a draw only for a whole block.
                self.append(block, Program::Sprites, BlendMode::Over, state, count < BLOCK);
            } else {
                block.try_for_each(|instance| self.instance(instance, state))?;
            }
        }
        Ok(())
    }

    /// Draws so many sprites, each given by its ends and the number of its look.
    pub fn crowd(
        &mut self,
        count: usize,
        sprites: impl Iterator<Item = ([Vec2; 2], u32)>,
        state: DrawState,
    ) {
        let start = self.written;
        self.written += count.div_ceil(2);
        for (out, (ends, look)) in
            bytemuck::cast_slice_mut(&mut self.out[start..self.written]).iter_mut().zip(sprites)
        {
            *out = CrowdSprite { ends, look };
        }
        if count > 0 {
            let range = 2 * start as u32..(2 * start + count) as u32;
            self.draw(Draw { program: Program::Crowd, blend: BlendMode::Over, state, range });
        }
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
                let program = if filled { Program::Mixed } else { Program::General };
                self.append(iter::once(instance), program, blend_mode(&instance), state, true);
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
            && (is_colored(instance.tint) || state.uniforms.is_exported());
        let program =
            if as_tiled || self.pictures.is_split[picture] { Program::General } else { program };
        self.append(iter::once(instance), program, blend_mode(&instance), state, true);
    }

    fn tile(&mut self, instance: Instance) -> Instance {
        let picture = match &mut self.level_cache {
            Some(level_cache) => {
                level_cache.free_tile(Cell(instance.source()), self.pictures, self.atlas)
            }
            None => self.pictures.nothing(),
        };
        let mut shown = instance.with_source(picture);
        shown.scale /= self.pictures.full_size(picture);
        shown
    }

    /// `may_join` lets the instances join a draw whose program is more general than they need.
    fn append(
        &mut self,
        instances: impl ExactSizeIterator<Item = Instance>,
        program: Program,
        blend: BlendMode,
        state: DrawState,
        may_join: bool,
    ) {
        let start = self.written;
        self.written += instances.len();
        self.out[start..self.written].iter_mut().zip(instances).for_each(|(out, it)| *out = it);
        let last = self.draws.last().filter(|last| may_join && last.program <= Program::General);
        let last = last.filter(|last| (last.blend, last.state) == (blend, state));
        let program = last.map_or(program, |last| last.program.max(program));
        self.draw(Draw { program, blend, state, range: start as u32..self.written as u32 });
    }

    /// Adds a draw, or lengthens the last if this one continues it.
    pub fn draw(&mut self, draw: Draw) {
        match self.draws.last_mut() {
            Some(last)
                if (last.program, last.blend, last.range.end)
                    == (draw.program, draw.blend, draw.range.start)
                    && last.state == draw.state =>
            {
                last.range.end = draw.range.end;
            }
            _ => self.draws.push(draw),
        }
    }
}

fn blend_mode(instance: &Instance) -> BlendMode {
    if instance.blend() == Blend::Multiply { BlendMode::Multiply } else { BlendMode::Over }
}
