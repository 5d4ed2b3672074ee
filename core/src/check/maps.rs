//! The rules for one map.

use super::conditions::try_variable;
use super::previews::Previews;
use super::{Check, Site};
use crate::component::declared_variables;
use crate::condition::{Condition, Effect, Operand, Variable};
use crate::content::{Files, not_an_image};
use crate::level::{Layer, Level, Object, Properties, Property, Shape};
use crate::schema::ClassVisitor;
use crate::strings::{check_characters, check_shaping};
use crate::world::maps::{ENGINE_PROPERTIES, MapPreview, TRIGGER, WALL, at_object, at_property};
use crate::{Class, Cx, Entity, Error, Game};
use alloc::{format, string::String, vec::Vec};

/// What a trigger has besides the properties of every object.
const TRIGGER_PROPERTIES: [&str; 3] = ["args", "event", "once"];
/// With false, the player need not be able to walk to the object.
pub(super) const REACHABLE: &str = "reachable";
/// The engine's properties of maps, layers and tiles that a typo would silently turn off.
const MARKERS: [&str; 5] = ["ambient", "condition", "one_way", "solid", "ysort"];

pub(super) fn object_site(level: &Level, layer: &Layer, object: &Object) -> Site {
    let place = at_object(Error::new(""), layer, object).in_file(level.path());
    Site { map: Some(level.path().into()), ..Site::at(place) }
}

/// Runs [`Class::check`] on one entity.
struct ClassRules<'v, 'c, 'a, G: Game> {
    cx: &'v Cx<'c, G>,
    entity: Entity,
    check: &'v mut Check<'a, G>,
}

impl<G: Game> ClassVisitor<G> for ClassRules<'_, '_, '_, G> {
    type Output = ();

    fn visit<C: Class<Game = G>>(self) {
        if let Some(data) = self.cx.get::<C>(self.entity) {
            data.check(self.check);
        }
    }
}

impl<G: Game> Check<'_, G> {
    pub(super) fn check_images(&mut self, level: &Level, files: &impl Files) {
        for image in level.images.iter().filter(|image| image.embedded.is_none()) {
            if files.image_size(&image.path).is_none() {
                let why = files.read(&image.path).err();
                let why = why.map_or_else(|| not_an_image(&image.path), |it| it.message().into());
                let mut error = Error::new(why).at(format!("image {:?}", image.path));
                if let Some(file) = image.named_in.0.as_deref().filter(|it| *it != level.path()) {
                    error = error.at(file);
                }
                self.mistakes.push(error.in_file(level.path()));
            }
        }
    }

    /// Runs the rules of each object's class, and notes the commands of triggers.
    pub(super) fn check_objects(&mut self, map: &mut MapPreview<G>) {
        let layout = map.layout();
        let (level, cx) = (&layout.level, &map.cx());
        for (placed, (layer, object)) in layout.objects.iter().zip(level.objects()) {
            let Some(me) = cx.body(placed.entity) else { continue };
            self.within(object_site(level, layer, object), |check| {
                if let Shape::Text(text) = &object.shape {
                    check.report(check_shaping(&text.text, &check.content.fonts));
                    check.report(check_characters(text.text.chars(), &check.content.fonts));
                }
                for (name, property) in object.properties.iter() {
                    check.check_value(name, property, |id| layout.index_of_id(id).is_some());
                }
                G::visit_class(me.table.index(), ClassRules { cx, entity: placed.entity, check })
            });
        }
        for trigger in &layout.triggers {
            let (layer, object) = layout.object(trigger.object);
            let site = Site { trigger: Some(object.id), ..object_site(level, layer, object) };
            self.within(site, |check| trigger.commands.iter().for_each(|it| check.command(it)));
        }
    }

    fn check_value(&mut self, name: &str, property: &Property, has_object: impl Fn(u32) -> bool) {
        let value = property.to_value();
        let problem = match (name, property) {
            (_, Property::Object(id)) if *id != 0 && !has_object(*id) => {
                format!("there is no object {id}; pick one again")
            }
            ("z", _) if value.as_i64().is_none() => {
                format!("expected a whole number, found {value}")
            }
            ("solid" | "one_way" | "ysort" | "saved" | REACHABLE, _)
                if value.as_bool().is_none() =>
            {
                format!("expected true or false, found {value}")
            }
            // Without rules of the game's, text that names a node is taken as a way to it.
            (_, Property::Text(text)) => {
                let node = crate::source::full_name(text);
                return self.references.jumps.push((None, node.as_str().into()));
            }
            _ => return,
        };
        self.fail(at_property(Error::new(problem), name));
    }

    /// Checks the variables and commands of a map's conditions.
    pub(super) fn check_conditions(&mut self, maps: &mut Previews<G>, number: usize) {
        let layout = maps[number].layout();
        for rule in layout.distinct_rules() {
            let program = &layout.rules.programs[rule.program];
            let place = rule.subject.place(Error::new(""), &layout);
            let site = Site { map: Some(layout.level.path().into()), ..Site::at(place) };
            let properties = rule.subject.properties(&layout).cloned().unwrap_or_default();
            let entity = rule.subject.entity(&layout).unwrap_or_default();
            self.within(site, |check| {
                let own = check.check_own(
                    &program.condition,
                    &mut maps[number].cx(),
                    entity,
                    &properties,
                );
                check.check_variables(&program.condition, &own, maps);
                program.commands.iter().for_each(|(_, meant)| check.command(meant));
            });
        }
    }

    /// Checks the bare names in a condition, and lists the variables of its entity if it has one.
    fn check_own(
        &mut self,
        condition: &Condition,
        cx: &mut Cx<G>,
        entity: Entity,
        properties: &Properties,
    ) -> Vec<String> {
        let me = cx.body(entity);
        for variable in condition.reads().iter().filter(|it| !condition.writes().contains(it)) {
            let Variable::Own(name) = variable else { continue };
            match me {
                _ if properties.get(name).is_some() => {}
                Some(me) => _ = self.report(try_variable(cx, me, name, None)),
                None if name == "x" || name == "y" => {}
                None => {
                    self.fail(Error::unknown("property", name, properties.iter().map(|it| it.0)))
                }
            }
        }
        let Some(me) = me else { return Vec::new() };
        for effect in condition.all_effects() {
            // A class's variable may be the only reader of what is set, so it must be there.
            if let Effect::Set(variable @ Variable::Own(name), value) = effect
                && (cx.variable(me, name).is_some()
                    || me.table.index() != 0 && !condition.reads().contains(variable))
            {
                let constant = match value {
                    Operand::Constant(value) => Some(value),
                    Operand::Variable(_) => None,
                };
                self.report(try_variable(cx, me, name, constant));
            }
        }
        cx.variables(me).into_iter().map(|(name, _)| name).collect()
    }

    /// An object with a class may have only properties that something reads. On all else, where
    /// designers keep notes, only misspellings of the engine's own are mistakes.
    pub(super) fn check_properties(&mut self, map: &mut MapPreview<G>) {
        let layout = map.layout();
        let (level, cx) = (&layout.level, map.cx());
        for (placed, (layer, object)) in layout.objects.iter().zip(level.objects()) {
            let Some(me) = cx.body(placed.entity) else { continue };
            let site = object_site(level, layer, object);
            let own = match (object.class.as_str(), me.table.index()) {
                (TRIGGER, _) => TRIGGER_PROPERTIES.to_vec(),
                (WALL, _) => Vec::new(),
                (_, 0) => {
                    self.check_markers(&site, &object.properties);
                    continue;
                }
                (_, table) => declared_variables::<G>(table).collect(),
            };
            let known = || {
                own.iter()
                    .chain(&ENGINE_PROPERTIES)
                    .chain(&["enabled", "name", "x", "y"])
                    .chain(G::COMPONENTS)
            };
            for (name, _) in object.properties.iter() {
                if !known().any(|it| *it == name) && !self.references.properties.contains(name) {
                    let what = format!("property of {}", object.class);
                    self.fail_at(&site, Error::unknown(&what, name, known()));
                }
            }
        }
        let site = |place: String| Site::at(Error::new("").at(place).in_file(level.path()));
        self.check_markers(&site("the map's properties".into()), &level.properties);
        for layer in &level.layers {
            let site = site(format!("layer {:?}", layer.name));
            self.check_markers(&site, &layer.properties);
            let material = self.content.catalogs().of_layer(layer);
            self.mistakes.extend(material.and_then(Result::err).map(|it| it.in_file(level.path())));
            self.within(site, |check| {
                layer.properties.iter().for_each(|(name, it)| check.check_value(name, it, |_| true))
            });
        }
        for (set, tile) in
            level.tilesets.iter().flat_map(|set| set.tiles.iter().map(move |it| (set, it)))
        {
            if !tile.properties.is_empty() {
                self.check_markers(
                    &site(format!("tileset {:?}, tile {}", set.name, tile.id)),
                    &tile.properties,
                );
            }
        }
    }

    fn check_markers(&mut self, site: &Site, properties: &Properties) {
        for (name, _) in properties.iter().filter(|(name, _)| !MARKERS.contains(name)) {
            let meant = MARKERS.into_iter().find(|marker| miniflow_base::typos(name, marker) <= 1);
            if meant.is_some() && !self.references.properties.contains(name) {
                self.fail_at(site, Error::unknown("property", name, meant));
            }
        }
    }
}
