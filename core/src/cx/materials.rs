//! Materials, screen effects and shadows.

use crate::command::Command;
use crate::frame::{Catalogs, Material};
use crate::visuals::Flash;
use crate::{Color, Cx, Entity, Error, Game};

/// Materials and screen effects. None of them is in the hash or in saves. A material with a mistake,
/// such as an unknown parameter, is one warning and is left out.
impl<G: Game> Cx<'_, G> {
    /// Shades an entity's picture with a material, or with `None` no longer.
    pub fn set_material(
        &mut self,
        entity: impl Into<Entity>,
        material: impl Into<Option<Material>>,
    ) {
        let entity = entity.into();
        match material.into().filter(|it| self.body(entity).is_some() && self.accepts(it)) {
            Some(material) => self.storage.visuals.materials.insert(entity, material),
            None => drop(self.storage.visuals.materials.remove(entity)),
        }
    }

    /// Fills an entity's picture with a colour, which fades within so many seconds of the scene's
    /// clock: a hit. It lies over the entity's material.
    pub fn flash(&mut self, entity: impl Into<Entity>, color: Color, seconds: f32) {
        let entity = entity.into();
        if self.body(entity).is_some() {
            let flash =
                Flash { color, start: self.time.milliseconds(), length: (seconds * 1000.0) as u32 };
            self.storage.visuals.flashes.insert(entity, flash);
        }
    }

    /// Shades the map's tile or image layer of this name, in place of its property `shader`.
    pub fn set_layer_material(&mut self, layer: &str, material: impl Into<Option<Material>>) {
        let layers = self.level().map_or(&[][..], |level| &level.layers);
        let Some(index) = layers.iter().position(|it| it.name == layer) else {
            return self.warn(Error::unknown("layer", layer, layers.iter().map(|it| &it.name)));
        };
        let material = material.into().filter(|it| self.accepts(it));
        let materials = &mut self.storage.visuals.layer_materials;
        materials.retain(|(it, _)| *it != index);
        materials.extend(material.map(|material| (index, material)));
    }

    /// Passes the picture of the world through a material, in this scene and the next, after the
    /// effects that are on already. One with the same shader is replaced where it stands.
    pub fn set_effect(&mut self, material: Material) {
        if self.accepts(&material) {
            self.put_effect(material, false);
        }
    }

    /// As [`set_effect`](Self::set_effect), for the GUI too. These come after all that leave it alone.
    pub fn set_effect_over_gui(&mut self, material: Material) {
        if self.accepts(&material) {
            self.put_effect(material, true);
        }
    }

    /// Turns the effect with this shader off.
    pub fn remove_effect(&mut self, shader: &str) {
        if self.accepts(&Material::new(shader)) {
            self.shared.visuals.effects.retain(|(it, _)| it.shader() != shader);
        }
    }

    /// Turns all effects off.
    pub fn clear_effects(&mut self) {
        self.shared.visuals.effects.clear();
    }

    /// Sets whether this scene's walls cast shadows from its lights.
    pub fn set_shadows(&mut self, on: bool) {
        self.storage.visuals.has_shadows = on;
    }

    fn accepts(&mut self, material: &Material) -> bool {
        self.shared.content.catalogs().check(material).map_err(|error| self.warn(error)).is_ok()
    }

    fn put_effect(&mut self, material: Material, covers_gui: bool) {
        let effects = &mut self.shared.visuals.effects;
        match effects.iter_mut().find(|(it, _)| it.shader() == material.shader()) {
            Some(effect) => *effect = (material, covers_gui),
            None => effects.push((material, covers_gui)),
        }
    }

    pub(crate) fn effect_command(&mut self, command: &Command) -> Result<(), Error> {
        match EffectCommand::read(command, self.shared.content.catalogs())? {
            EffectCommand::Clear => self.clear_effects(),
            EffectCommand::Remove(shader) => self.remove_effect(shader),
            EffectCommand::Set(material, covers_gui) => {
                self.put_effect(material, covers_gui);
                // So that whoever types `effect wipe` sees one.
                self.shared.visuals.begin_scene(self.time.tick());
            }
        }
        Ok(())
    }
}

/// What the command `effect` asks for.
#[expect(clippy::large_enum_variant, reason = "it lives for one call")]
pub(crate) enum EffectCommand<'a> {
    Clear,
    Remove(&'a str),
    Set(Material, bool),
}

impl<'a> EffectCommand<'a> {
    pub(crate) fn read(command: &'a Command, catalogs: Catalogs) -> Result<Self, Error> {
        command.check_count(1..=usize::MAX)?;
        let (name, count) = (command.text(0)?, command.arguments().count());
        if name == "none" {
            return command.check_count(1..=1).map(|()| Self::Clear);
        }
        let mut material = Material::new(name);
        catalogs.check(&material)?;
        // An even number of arguments leaves one word between the name and the pairs.
        let covers_gui = count.is_multiple_of(2);
        match command.text(1).ok().filter(|_| covers_gui) {
            Some("off") if count == 2 => return Ok(Self::Remove(name)),
            Some("gui") | None => {}
            Some(_) => {
                return Err(Error::new(
                    "usage: effect NAME [gui] [PARAMETER VALUE]..., effect NAME off, or effect none",
                ));
            }
        }
        for index in (1 + usize::from(covers_gui)..count).step_by(2) {
            material = catalogs.set(material, command.text(index)?, &command.value(index + 1)?)?;
        }
        catalogs.check(&material).map(|()| Self::Set(material, covers_gui))
    }
}
