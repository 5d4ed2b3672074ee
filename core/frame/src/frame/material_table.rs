//! The materials of one frame, as the GPU reads them.

use super::shader::ParameterType;
use super::{Material, Parameter, Shaders};
use alloc::vec::Vec;
use miniflow_base::{Color, Error, Value};
use miniflow_level::level::{Layer, Property};
use miniflow_level::sprite::Sprites;

/// An instance has 24 bits for its material's number.
const MAX_TEXELS: usize = 1 << 24;

/// Each material is a run of texels, and its number is the place of the first:
///
/// ```text
/// shader, given | pictures << 16, flash, margin     `given` and `pictures` have a bit for each parameter
/// parameter 0                                       up to four `f32`, or a picture's number
/// ...                                               as far as the last that is given
/// ```
///
/// Number 0 stands for no material.
#[derive(Clone, Debug, Default)]
pub struct MaterialTable {
    /// Those of all the materials.
    pub texels: Vec<[u32; 4]>,
    /// Why materials, or other things that were named, were left out.
    pub errors: Vec<Error>,
    last: usize,
}

/// What gives the names in a material their meaning.
#[derive(Clone, Copy)]
pub struct Catalogs<'a> {
    /// For the names of shaders and parameters.
    pub shaders: &'a Shaders,
    /// For the names of pictures.
    pub sprites: &'a Sprites,
    /// The time that animations are at.
    pub milliseconds: u64,
}

impl MaterialTable {
    /// Removes all materials and errors.
    pub fn clear(&mut self) {
        self.texels.clear();
        self.errors.clear();
        self.last = 0;
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.texels.clone_from(&other.texels);
        self.errors.clone_from(&other.errors);
        self.last = other.last;
    }

    /// Gives a material's number, or 0 if it has a mistake.
    pub fn add(&mut self, material: &Material, catalogs: Catalogs) -> u32 {
        if self.texels.is_empty() {
            self.texels.push([0; 4]);
        }
        let start = self.texels.len();
        match self.append(material, catalogs) {
            Ok(()) if self.last > 0 && self.texels[self.last..start] == self.texels[start..] => {
                self.texels.truncate(start);
            }
            Ok(()) => self.last = start,
            Err(error) => {
                self.texels.truncate(start);
                self.report(error);
                return 0;
            }
        }
        self.last as u32
    }

    /// Notes an error, once.
    pub fn report(&mut self, error: Error) {
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    /// Adds all the materials of another table, and gives what their numbers rise by.
    pub(super) fn merge(&mut self, other: &Self) -> u32 {
        let offset = self.texels.len();
        self.texels.extend(&other.texels);
        self.last = 0;
        other.errors.iter().for_each(|error| self.report(error.clone()));
        offset as u32
    }

    fn append(&mut self, material: &Material, catalogs: Catalogs) -> Result<(), Error> {
        let (start, shader) = (self.texels.len(), catalogs.shaders.number(material.shader())?);
        if start >= MAX_TEXELS {
            return Err(Error::new("one frame has too many materials"));
        }
        let Color { r, g, b, a } = material.flash;
        self.texels.push([
            shader as u32,
            0,
            u32::from_le_bytes([r, g, b, a]),
            material.margin.to_bits(),
        ]);
        for (name, value) in &material.parameters {
            let (place, kind, texel) = catalogs.resolve(shader, name, value)?;
            self.texels.resize(self.texels.len().max(start + place + 2), [0; 4]);
            self.texels[start + 1 + place] = texel;
            self.texels[start][1] |= (1 | u32::from(kind == ParameterType::Picture) << 16) << place;
        }
        Ok(())
    }

    /// The number of a material's shader.
    #[inline]
    pub fn shader(&self, material: u32) -> usize {
        self.texels.get(material as usize).map_or(0, |header| header[0] as usize)
    }

    /// The numbers of the pictures that a material gives its shader.
    pub fn pictures(&self, material: u32) -> impl Iterator<Item = u32> {
        let run = self.texels.get(material as usize..).unwrap_or_default();
        let mask = run.first().map_or(0, |header| header[1] >> 16);
        let parameters = run.iter().skip(1).zip(0..u32::BITS - mask.leading_zeros());
        parameters.filter(move |(_, place)| mask >> place & 1 == 1).map(|(texel, _)| texel[0])
    }
}

impl Catalogs<'_> {
    /// Fails if a material names what does not exist, or gives a parameter the wrong type.
    pub fn check(self, material: &Material) -> Result<(), Error> {
        let shader = self.shaders.number(material.shader())?;
        let mut parameters = material.parameters.iter();
        parameters.try_for_each(|(name, value)| self.resolve(shader, name, value).map(drop))
    }

    fn resolve(
        self,
        shader: usize,
        name: &str,
        value: &Parameter,
    ) -> Result<(usize, ParameterType, [u32; 4]), Error> {
        use ParameterType as Type;
        let (place, kind) = self.shaders.parameter(shader, name)?;
        let picture =
            |number: usize| [number.min(self.sprites.regions().len() - 1) as u32, 0, 0, 0];
        let texel = match (kind, value) {
            (Type::Number, Parameter::Number(number)) => [number.to_bits(), 0, 0, 0],
            (Type::Vec2, Parameter::Vec2(vector)) => [vector.x.to_bits(), vector.y.to_bits(), 0, 0],
            (Type::Vec4, Parameter::Vec4(numbers)) => numbers.map(f32::to_bits),
            (Type::Picture, Parameter::Picture(given)) => picture(given.index()),
            (Type::Picture, Parameter::Sprite(sprite)) => {
                picture(self.sprites.picture(self.sprites.find(sprite)?, self.milliseconds).index())
            }
            _ => return Err(mismatch(name, kind)),
        };
        Ok((place, kind, texel))
    }

    /// Sets a parameter to a value that was typed, in a command or in Tiled.
    pub fn set(self, material: Material, name: &str, value: &Value) -> Result<Material, Error> {
        use miniflow_base::Data;
        let (_, kind) = self.shaders.parameter(self.shaders.number(material.shader())?, name)?;
        let parameter = match kind {
            ParameterType::Number => f32::from_value(value).ok().map(Parameter::from),
            ParameterType::Vec2 => miniflow_base::Vec2::from_value(value).ok().map(Parameter::from),
            ParameterType::Vec4 => Color::from_value(value).ok().map(Parameter::from),
            ParameterType::Picture => value.as_str().map(Parameter::from),
        };
        Ok(material.with(name, parameter.ok_or_else(|| mismatch(name, kind))?))
    }

    /// The material of a layer with the property `shader`. Properties that are named as the
    /// shader's parameters set these.
    pub fn of_layer(self, layer: &Layer) -> Option<Result<Material, Error>> {
        let shader = layer.properties.get("shader")?.as_str()?;
        let read = || {
            let mut material = Material::new(shader);
            for (name, _) in self.shaders.parameters(self.shaders.number(shader)?) {
                material = match layer.properties.get(name) {
                    None => material,
                    // These two would allocate as a `Value`.
                    Some(Property::Color(Some(color))) => material.with(name, *color),
                    Some(Property::Text(text)) if self.sprites.get(text).is_some() => {
                        material.with(name, text.as_str())
                    }
                    Some(other) => self.set(material, name, &other.to_value())?,
                };
            }
            self.check(&material).map(|()| material)
        };
        Some(read().map_err(|error| error.at(format_args!("layer {:?}", layer.name))))
    }
}

fn mismatch(name: &str, kind: ParameterType) -> Error {
    let wanted = match kind {
        ParameterType::Number => "a number",
        ParameterType::Vec2 => "two numbers",
        ParameterType::Vec4 => "a colour",
        ParameterType::Picture => "a sprite",
    };
    Error::new(format_args!("the parameter {name:?} is a {}, and takes {wanted}", kind.name()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::string::ToString;

    #[test]
    fn equal_materials_are_shared_and_mistakes_are_named_once() {
        let (shaders, mut sprites) = (Shaders::default(), Sprites::default());
        sprites.add_image("teams", "teams.png", [4, 2]).unwrap();
        let catalogs = Catalogs { shaders: &shaders, sprites: &sprites, milliseconds: 0 };
        let mut table = MaterialTable::default();
        let swap = Material::default().palette("teams", 1);
        let numbers = [&swap, &swap, &Material::new("crt")].map(|it| table.add(it, catalogs));
        assert_eq!(numbers, [1, 1, 6]);
        assert!(table.pictures(1).eq([1]) && table.pictures(6).eq([]));
        for wrong in [
            Material::new("ctr"),
            Material::new("ctr"),
            Material::new("crt").with("curv", 1.0),
            Material::new("crt").with("curve", Color::WHITE),
            Material::default().palette("team", 1),
        ] {
            assert_eq!(table.add(&wrong, catalogs), 0);
        }
        let errors: Vec<_> = table.errors.iter().map(ToString::to_string).collect();
        let parts =
            ["shader \"ctr\"", "did you mean \"curve\"", "takes a number", "sprite \"team\""];
        assert_eq!((errors.len(), table.texels.len()), (parts.len(), 7));
        assert!(errors.iter().zip(parts).all(|(error, part)| error.contains(part)), "{errors:?}");
    }
}
