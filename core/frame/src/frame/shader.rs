//! The shaders that materials can name: the built-in ones, and a game's own.

use alloc::{format, string::String, vec::Vec};
use miniflow_base::Error;

/// Where a game keeps its shaders.
pub const SHADER_FOLDER: &str = "assets/shaders";

/// The name of the shader in the file at this path, if it is one. Editors leave hidden files behind.
pub fn shader_name(path: &str) -> Option<&str> {
    let (name, extension) =
        path.strip_prefix(SHADER_FOLDER)?.strip_prefix('/')?.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("wgsl") && !name.starts_with('.') && !name.contains('/'))
        .then_some(name)
}

/// The type of a shader's parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    /// `f32`.
    Number,
    /// `vec2f`.
    Vec2,
    /// `vec4f`.
    Vec4,
    /// `Picture`.
    Picture,
}

impl ParameterType {
    /// By the number that stands for each in a compiled shader.
    const ALL: [Self; 4] = [Self::Number, Self::Vec2, Self::Vec4, Self::Picture];

    /// Its name in WGSL.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Number => "f32",
            Self::Vec2 => "vec2f",
            Self::Vec4 => "vec4f",
            Self::Picture => "Picture",
        }
    }
}

/// The most parameters of one shader: a material notes those that it sets in 16 bits.
pub const MAX_PARAMETERS: usize = 16;

/// The name and the parameters of each shader in `vk/plan/wgsl/built_in`, which a test holds to
/// their sources. The first is that of a material which names none.
pub const BUILT_IN_SHADERS: [(&str, &[(&str, ParameterType)]); 7] = {
    use ParameterType::{Number, Picture, Vec2, Vec4};
    [
        (
            "sprite",
            &[
                ("outline", Vec4),
                ("outline_width", Number),
                ("palette", Picture),
                ("palette_row", Number),
                ("dissolve", Number),
            ],
        ),
        ("bloom", &[("threshold", Number), ("strength", Number), ("radius", Number)]),
        ("crt", &[("curve", Number), ("scanlines", Number), ("mask", Number)]),
        ("grayscale", &[("strength", Number)]),
        ("palette", &[("colors", Picture), ("dither", Number)]),
        ("vignette", &[("strength", Number), ("color", Vec4)]),
        (
            "wipe",
            &[
                ("seconds", Number),
                ("angle", Number),
                ("iris", Number),
                ("center", Vec2),
                ("softness", Number),
            ],
        ),
    ]
};

/// A game's own shader, compiled for every backend.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CompiledShader {
    /// In the order of its file.
    pub parameters: Vec<(String, ParameterType)>,
    /// Whether it samples the last picture of the scene before.
    pub reads_previous_scene: bool,
    /// Its fragment shader for WebGL2.
    pub glsl: String,
    /// The same for Vulkan.
    pub spirv: Vec<u8>,
}

/// Starts the bytes of a compiled shader. No WGSL does, for it may not hold a zero. The last byte
/// is the format's version, which rises whenever the shaders' interface with the renderer changes.
const MAGIC: &[u8; 8] = b"\0shader\x01";

impl CompiledShader {
    /// The form in which a pack holds it:
    ///
    /// ```text
    /// MAGIC, reads_previous_scene: u8, count: u8, count × (type: u8, name), glsl, spirv
    /// ```
    ///
    /// A name or a piece of code is its length as a little-endian `u32`, and then its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        fn push(bytes: &mut Vec<u8>, part: &[u8]) {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        let mut bytes = Vec::from(MAGIC);
        bytes.extend([self.reads_previous_scene.into(), self.parameters.len() as u8]);
        for (name, kind) in &self.parameters {
            bytes.push(*kind as u8);
            push(&mut bytes, name.as_bytes());
        }
        push(&mut bytes, self.glsl.as_bytes());
        push(&mut bytes, &self.spirv);
        bytes
    }

    /// Whether a file holds a compiled shader of any version, and not source.
    pub fn is_compiled(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC[..MAGIC.len() - 1])
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if !Self::is_compiled(bytes) {
            return Err(Error::new(
                "a shader needs compiling; give miniflow-platform the feature \"shaders\" in Cargo.toml",
            ));
        }
        bytes.strip_prefix(MAGIC).and_then(Self::parse).ok_or_else(|| {
            Error::new("this compiled shader is damaged or of another version; make the pack again")
        })
    }

    fn parse(mut rest: &[u8]) -> Option<Self> {
        fn part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
            rest.split_off(..length as usize)
        }
        let text = |rest: &mut &[u8]| str::from_utf8(part(rest)?).ok().map(String::from);
        let reads_previous_scene = *rest.split_off_first()? != 0;
        let count = usize::from(*rest.split_off_first()?);
        let mut parameters = Vec::new();
        for _ in 0..count {
            let kind = *ParameterType::ALL.get(usize::from(*rest.split_off_first()?))?;
            parameters.push((text(&mut rest)?, kind));
        }
        let (glsl, spirv) = (text(&mut rest)?, part(&mut rest)?.into());
        let shader = Self { parameters, reads_previous_scene, glsl, spirv };
        (count <= MAX_PARAMETERS && rest.is_empty()).then_some(shader)
    }
}

/// Every shader of a game, by name. The default has the built-in ones.
// They are numbered from the first built-in one, and the game's own follow.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shaders {
    own: Vec<(String, CompiledShader)>,
}

impl Shaders {
    /// Adds one, which hides any other of its name.
    #[doc(hidden)]
    pub fn add(&mut self, name: &str, shader: CompiledShader) {
        self.own.push((name.into(), shader));
    }

    /// The names of all of them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = BUILT_IN_SHADERS.iter().map(|(name, _)| *name);
        built_in.chain(self.own.iter().map(|(name, _)| name.as_str()))
    }

    /// The game's own shader of a number.
    #[doc(hidden)]
    pub fn own(&self, number: usize) -> Option<&CompiledShader> {
        self.own.get(number.checked_sub(BUILT_IN_SHADERS.len())?).map(|(_, shader)| shader)
    }

    pub(super) fn number(&self, name: &str) -> Result<usize, Error> {
        let found = self.names().enumerate().filter(|(_, it)| *it == name).last();
        found.map(|(number, _)| number).ok_or_else(|| Error::unknown("shader", name, self.names()))
    }

    pub(super) fn parameters(&self, number: usize) -> impl Iterator<Item = (&str, ParameterType)> {
        let built_in = BUILT_IN_SHADERS.get(number).into_iter().flat_map(|(_, all)| *all);
        let own = self.own(number).into_iter().flat_map(|shader| &shader.parameters);
        built_in.copied().chain(own.map(|(name, kind)| (name.as_str(), *kind)))
    }

    /// The place and the type of a shader's parameter.
    pub(super) fn parameter(
        &self,
        number: usize,
        name: &str,
    ) -> Result<(usize, ParameterType), Error> {
        let found = self.parameters(number).enumerate().find(|(_, (it, _))| *it == name);
        found.map(|(place, (_, kind))| (place, kind)).ok_or_else(|| {
            let shader = self.names().nth(number).unwrap_or_default();
            Error::unknown("parameter", name, self.parameters(number).map(|(name, _)| name))
                .at(format!("shader {shader:?}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_of_the_format_is_read_and_no_part_of_it() {
        let stored =
            b"\0shader\x01\x01\x01\x02\x04\0\0\0glow\x02\0\0\0gl\x04\0\0\0\x03\x02\x23\x07";
        let shader = CompiledShader {
            parameters: [("glow".into(), ParameterType::Vec4)].into(),
            reads_previous_scene: true,
            glsl: "gl".into(),
            spirv: [3, 2, 0x23, 7].into(),
        };
        assert_eq!(shader.to_bytes(), stored);
        assert_eq!(CompiledShader::from_bytes(stored), Ok(shader));
        assert!((0..stored.len()).all(|end| CompiledShader::from_bytes(&stored[..end]).is_err()));
    }
}
