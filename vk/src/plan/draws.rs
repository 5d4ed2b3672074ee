//! The list of draw calls, and the copying of instances that goes with it.

use super::{Lens, Member, scenery::Scenery, tints};
use crate::{atlas::Atlas, glyphs::Glyphs, gpu::as_members, pictures::Pictures};
use miniflow_core::{
    Error, Vec2,
    frame::{Blend, Instance, Kind},
    level::Cell,
};
use std::{iter, ops::Range};

/// Instances are looked at in blocks of this many. A block of plain sprites is copied whole, and
/// a block of mixed kinds shares its most general shader, so mixing costs few draws.
const BLOCK: usize = 64;

/// A pair of shaders. Among those for instances, and those for strips, a later one draws all that
/// an earlier one does, but more slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    /// Pictures in one piece.
    Sprites,
    /// Also glyphs, panels, triangles and filled rectangles.
    Mixed,
    /// Also curves, outlines, lights, tinted tiles, and pictures that are cut or repeat.
    General,
    /// The members of a crowd, which take the room of half an instance each.
    Crowd,
    Tiles,
    /// Also tiles that are cut, tinted, or half way between pixels.
    GeneralTiles,
}

impl Program {
    pub fn draws_strips(self) -> bool {
        self >= Self::Tiles
    }
}

/// How a pipeline blends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mix {
    /// With premultiplied colours this also adds, where the shader gives no alpha.
    Over,
    Add,
    Multiply,
    /// Shows only where the target is transparent, which completes multiplying there.
    Under,
}

/// What a run of instances or strips is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setting {
    pub lens: Lens,
    /// The corner and size of the pixels that may change.
    pub scissor: [u32; 4],
    /// Whether the light map stands in for the atlas.
    pub light_map: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub program: Program,
    pub mix: Mix,
    pub setting: Setting,
    pub range: Range<u32>,
}

/// Copies instances into the GPU's memory and notes the draws for them.
pub(super) struct Writer<'a> {
    /// It may be uncached memory, so it is never read.
    pub out: &'a mut [Instance],
    pub written: usize,
    pub draws: &'a mut Vec<Draw>,
    pub pictures: &'a mut Pictures,
    pub atlas: &'a mut Atlas,
    pub glyphs: &'a mut Glyphs,
    pub scenery: Option<&'a mut Scenery>,
}

impl Writer<'_> {
    /// `are_plain` says that [`Self::mark_if_plain`] has passed them all.
    pub fn instances(
        &mut self,
        mut instances: impl ExactSizeIterator<Item = Instance> + Clone,
        are_plain: bool,
        setting: Setting,
    ) -> Result<(), Error> {
        while instances.len() > 0 {
            let count = if are_plain { instances.len() } else { instances.len().min(BLOCK) };
            let is_plain = are_plain || self.mark_if_plain(instances.clone().take(count));
            let mut block = instances.by_ref().take(count);
            if is_plain {
                // Going back to the fast shader is worth a draw only for a whole block.
                self.append(block, Program::Sprites, Mix::Over, setting, count < BLOCK);
            } else {
                block.try_for_each(|instance| self.instance(instance, setting))?;
            }
        }
        Ok(())
    }

    /// Draws so many sprites, each given by its ends and the number of its look.
    pub fn crowd(
        &mut self,
        count: usize,
        sprites: impl Iterator<Item = ([Vec2; 2], u32)>,
        setting: Setting,
    ) {
        let start = self.written;
        self.written += count.div_ceil(2);
        for (out, (ends, stamp)) in
            as_members(&mut self.out[start..self.written]).iter_mut().zip(sprites)
        {
            *out = Member { ends, stamp };
        }
        if count > 0 {
            let range = 2 * start as u32..(2 * start + count) as u32;
            self.draw(Draw { program: Program::Crowd, mix: Mix::Over, setting, range });
        }
    }

    /// Marks the pictures of some instances as used, up to one that needs a closer look.
    pub fn mark_if_plain(&mut self, mut instances: impl Iterator<Item = Instance>) -> bool {
        let count = self.pictures.catalogued as usize;
        let (used, cut) = (&mut self.pictures.used[..count], &self.pictures.cut[..count]);
        instances.all(|instance| {
            let picture = instance.source() as usize;
            let plain = instance.is_plain() && picture < count && !cut[picture];
            if plain {
                used[picture] = true;
            }
            plain
        })
    }

    pub fn instance(&mut self, instance: Instance, setting: Setting) -> Result<(), Error> {
        let catalogued = |instance: Instance| match instance.source() < self.pictures.catalogued {
            true => instance,
            false => instance.with_source(0),
        };
        let (shown, program) = match instance.kind() {
            Kind::Sprite => (catalogued(instance), Program::Sprites),
            Kind::Slice => (catalogued(instance), Program::Mixed),
            Kind::Tile => (self.tile(instance), Program::Sprites),
            Kind::Glyph => {
                let scale = setting.lens.scale;
                (self.glyphs.resolve(instance, scale, self.pictures, self.atlas)?, Program::Mixed)
            }
            shape => {
                let filled =
                    shape == Kind::Triangle || (shape == Kind::Rectangle && instance.source() == 0);
                let program = if filled { Program::Mixed } else { Program::General };
                self.append(iter::once(instance), program, mix_of(&instance), setting, true);
                return Ok(());
            }
        };
        self.picture(shown, program, setting);
        Ok(())
    }

    /// Draws an instance whose source is a number of the renderer's own table.
    pub fn picture(&mut self, instance: Instance, program: Program, setting: Setting) {
        let picture = instance.source() as usize;
        self.pictures.used[picture] = true;
        let as_tiled =
            instance.kind() == Kind::Tile && (tints(instance.tint) || setting.lens.is_exported());
        let program =
            if as_tiled || self.pictures.cut[picture] { Program::General } else { program };
        self.append(iter::once(instance), program, mix_of(&instance), setting, true);
    }

    fn tile(&mut self, instance: Instance) -> Instance {
        let picture = match &mut self.scenery {
            Some(scenery) => scenery.loose(Cell(instance.source()), self.pictures, self.atlas),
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
        mix: Mix,
        setting: Setting,
        may_join: bool,
    ) {
        let start = self.written;
        self.written += instances.len();
        self.out[start..self.written].iter_mut().zip(instances).for_each(|(out, it)| *out = it);
        let last = self.draws.last().filter(|last| may_join && last.program <= Program::General);
        let last = last.filter(|last| (last.mix, last.setting) == (mix, setting));
        let program = last.map_or(program, |last| last.program.max(program));
        self.draw(Draw { program, mix, setting, range: start as u32..self.written as u32 });
    }

    /// Adds a draw, or lengthens the last if this one continues it.
    pub fn draw(&mut self, draw: Draw) {
        match self.draws.last_mut() {
            Some(last)
                if (last.program, last.mix, last.range.end)
                    == (draw.program, draw.mix, draw.range.start)
                    && last.setting == draw.setting =>
            {
                last.range.end = draw.range.end;
            }
            _ => self.draws.push(draw),
        }
    }
}

fn mix_of(instance: &Instance) -> Mix {
    if instance.blend() == Blend::Multiply { Mix::Multiply } else { Mix::Over }
}
