//! The shaders, and which of them the backend has.

use crate::backend::{Backend, Language, ProgramId};
use crate::batcher::INDICES;
use crate::tiles::CHUNK;
use miniflow_base::Error;
use miniflow_frame::frame::{BUILT_IN_SHADERS, Shaders};
use std::sync::Arc;

/// The WGSL that a shader file is compiled with. `miniflow-shader` does that.
pub const SHADER_PRELUDE: &str =
    concat!(include_str!("../wgsl/common.wgsl"), include_str!("../wgsl/material.wgsl"));

macro_rules! compiled {
    ($extension:literal) => {
        compiled!($extension:
            "sprite_vertex" "entity_vertex" "mixed_vertex" "general_vertex" "tile_vertex" "general_tile_vertex"
            "plain_fragment" "general_fragment"
            "sprite" "bloom" "crt" "grayscale" "palette" "vignette" "wipe")
    };
    ($extension:literal: $($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../compiled/", $name, $extension)))),*]
    };
}

static SPIRV: &[(&str, &[u8])] = compiled!(".spv");
static GLSL: &[(&str, &[u8])] = compiled!(".glsl");

/// A pair of shaders.
// Among the first three, a later one draws all that an earlier one does, but more slowly. Batching
// relies on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Program {
    /// Pictures in one piece.
    Sprites,
    /// Also glyphs, panels, triangles and filled rectangles.
    Mixed,
    /// Also curves, outlines, lights, tinted tiles, and pictures that are split or repeat.
    General,
    /// Pictures in one piece, by their indices in the table of entities.
    Entities,
    /// Strips of a tile layer.
    Tiles,
    /// Also tiles that are split, tinted, or half way between pixels.
    GeneralTiles,
    /// Any instance, with the shader of this number.
    Material(usize),
    /// Strips, likewise.
    MaterialTiles(usize),
}

impl Program {
    /// Only materials smooth pictures, so what has none then gets the default one.
    pub const SMOOTH: Self = Self::Material(0);

    pub fn id(self) -> ProgramId {
        ProgramId(match self {
            Self::Sprites => 0,
            Self::Mixed => 1,
            Self::General => 2,
            Self::Tiles => 3,
            Self::GeneralTiles => 4,
            Self::Entities => 5,
            Self::Material(shader) => 6 + 2 * shader,
            Self::MaterialTiles(shader) => 7 + 2 * shader,
        })
    }

    pub fn index_count(self) -> u32 {
        6 * match self {
            Self::Tiles | Self::GeneralTiles | Self::MaterialTiles(_) => CHUNK as u32,
            Self::Entities => INDICES as u32,
            _ => 1,
        }
    }

    #[inline(always)]
    fn code(self, language: Language, shaders: &Shaders) -> [&[u8]; 2] {
        let table = if language == Language::SpirV { SPIRV } else { GLSL };
        let named = |name: &str| table.iter().find(|it| it.0 == name).map_or(&[][..], |it| it.1);
        let material = |number: usize| match (shaders.own(number), language) {
            (Some(shader), Language::SpirV) => shader.spirv.as_slice(),
            (Some(shader), Language::Glsl) => shader.glsl.as_bytes(),
            (None, _) => named(BUILT_IN_SHADERS.get(number).unwrap_or(&BUILT_IN_SHADERS[0]).0),
        };
        match self {
            Self::Sprites => ["sprite_vertex", "plain_fragment"].map(named),
            Self::Entities => ["entity_vertex", "plain_fragment"].map(named),
            Self::Mixed => ["mixed_vertex", "plain_fragment"].map(named),
            Self::General => ["general_vertex", "general_fragment"].map(named),
            Self::Tiles => ["tile_vertex", "plain_fragment"].map(named),
            Self::GeneralTiles => ["general_tile_vertex", "general_fragment"].map(named),
            Self::Material(shader) => [named("general_vertex"), material(shader)],
            Self::MaterialTiles(shader) => [named("general_tile_vertex"), material(shader)],
        }
    }
}

/// The name of a built-in shader, by its number.
pub(crate) fn built_in_name(shader: usize) -> Option<&'static str> {
    BUILT_IN_SHADERS.get(shader).map(|(name, _)| *name)
}

/// The programs that the backend has. Each is made when first drawn with, so a game pays only for
/// those that it uses.
#[derive(Default)]
pub(crate) struct Programs {
    created: Vec<Program>,
    shaders: Arc<Shaders>,
}

impl Programs {
    pub fn create<B: Backend>(
        &mut self,
        backend: &mut B,
        shaders: &Arc<Shaders>,
        needed: impl Iterator<Item = Program>,
    ) -> Result<(), Error> {
        if !Arc::ptr_eq(&self.shaders, shaders) {
            let old = std::mem::replace(&mut self.shaders, shaders.clone());
            self.created.retain(|it| it.code(B::LANGUAGE, &old) == it.code(B::LANGUAGE, shaders));
        }
        for program in needed {
            if !self.created.contains(&program) {
                let [vertex, fragment] = program.code(B::LANGUAGE, shaders);
                backend.create_program(program.id(), vertex, fragment)?;
                self.created.push(program);
            }
        }
        Ok(())
    }
}
