//! Classes, entities and variables by name, for levels, commands and conditions.

use crate::data::Assign;
use crate::schema::{Schema, table_named, visit};
use crate::table::status;
use crate::{Bundle, Cx, Data, Entity, Error, Game, Me, Value, Vec2};
use alloc::{format, string::String, vec::Vec};

/// The variables that every entity has.
const COMMON: [&str; 5] = ["class", "name", "x", "y", "enabled"];

/// Names and variables.
impl<'a, G: Game> Cx<'a, G> {
    /// Spawns the default of the class that has this name.
    pub fn spawn_named(&mut self, class: &str, position: Vec2) -> Result<Me<'a>, Error> {
        let table = table_named::<G>(class)?;
        if self.tables[table].is_full() {
            return Err(Error::new(format_args!("there is no room for another {class}")));
        }
        let (me, cx) = (self.tables[table].spawn(&mut self.shared.slots, position), self);
        visit!(Class C = table, |cx: &'v mut Cx<'c, G>, me: Me<'v>| -> () {
            C::of_mut(&mut cx.storage.classes).data.push(C::default());
            C::components().attach_to(me, cx);
        });
        Ok(me)
    }

    /// An entity's name, which is empty unless it was given one.
    pub fn name(&self, entity: impl Into<Entity>) -> &str {
        self.storage.names.get(entity.into()).map_or("", |name| name)
    }

    /// Names an entity. Names need not be unique.
    pub fn set_name(&mut self, entity: impl Into<Entity>, name: &str) {
        let entity = entity.into();
        if name.is_empty() {
            self.storage.names.remove(entity);
        } else if self.exists(entity) {
            self.storage.names.insert(entity, name.into());
        }
    }

    /// The oldest entity of this name.
    pub fn find(&self, name: &str) -> Option<Me<'a>> {
        let named = self.storage.names.having(name).filter_map(|entity| self.body(entity));
        let living = named.filter(|me| !me.is_destroyed());
        living.max_by_key(|me| self.shared.slots.age(me.entity()))
    }

    /// Reads `:global`, or `entity.variable` of the entity of that name. With `this`, a bare name
    /// is a variable of that entity. Further dots go into records and lists.
    pub fn read(&self, variable: &str, this: Option<Entity>) -> Result<Value, Error> {
        if let Some(global) = variable.strip_prefix(':') {
            return Ok(self.globals.get(global).clone());
        }
        if let Some(value) = super::game_variable(&*self.state, variable) {
            return Ok(value);
        }
        self.read_path(self.subject(variable, this)?)
    }

    fn read_path(&self, (me, path): (Me, &str)) -> Result<Value, Error> {
        let (name, rest) =
            path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let mut value = self.variable(me, name).ok_or_else(|| self.no_variable(me, name))?;
        for step in rest.iter().flat_map(|rest| rest.split('.')) {
            value = core::mem::take(part(&mut value, step)?);
        }
        Ok(value)
    }

    /// As [`read`](Self::read), without the search for a name to suggest.
    pub(crate) fn try_read(&self, variable: &str, this: Option<Entity>) -> Option<Value> {
        if let Some(global) = variable.strip_prefix(':') {
            return Some(self.globals.get(global).clone());
        }
        let of_entity = || self.read_path(self.find_subject(variable, this)?).ok();
        super::game_variable(&*self.state, variable).or_else(of_entity)
    }

    /// Sets what [`read`](Self::read) reads. After an error nothing has changed.
    pub fn write(
        &mut self,
        variable: &str,
        this: Option<Entity>,
        value: Value,
    ) -> Result<(), Error> {
        if let Some(global) = variable.strip_prefix(':') {
            self.globals.set(global, value);
            return Ok(());
        }
        let (me, path) = self.subject(variable, this)?;
        let mut steps = path.split('.');
        let name = steps.next().unwrap_or_default();
        let mut whole = self.variable(me, name).ok_or_else(|| self.no_variable(me, name))?;
        *steps.try_fold(&mut whole, part)? = value;
        self.set_variable(me, name, whole).map_err(|error| error.at(variable))
    }

    /// The entity that a variable belongs to, and the path within it.
    fn find_subject<'p>(
        &self,
        variable: &'p str,
        this: Option<Entity>,
    ) -> Option<(Me<'a>, &'p str)> {
        let this = this.and_then(|this| self.body(this));
        let Some((first, _)) = variable.split_once('.') else { return Some((this?, variable)) };
        // An entity's name may itself hold dots.
        let find = |name| self.find(name).or_else(|| self.body(Entity::from_address(name)?));
        let named = |(dot, _)| Some((find(&variable[..dot])?, &variable[dot + 1..]));
        let own = this.filter(|me| self.variable(*me, first).is_some()).map(|me| (me, variable));
        own.or_else(|| variable.match_indices('.').find_map(named))
    }

    fn subject<'p>(
        &self,
        variable: &'p str,
        this: Option<Entity>,
    ) -> Result<(Me<'a>, &'p str), Error> {
        self.find_subject(variable, this).ok_or_else(|| match variable.split_once('.') {
            Some((first, _)) => Error::unknown(
                "entity",
                first,
                self.storage.names.iter().map(|(_, name)| name.as_str()),
            ),
            None => Error::new(format_args!(
                "{variable:?} is no variable; write :{variable} or entity.{variable}"
            )),
        })
    }

    fn no_variable(&self, me: Me, name: &str) -> Error {
        Error::unknown("variable", name, self.variables(me).into_iter().map(|(name, _)| name))
    }

    /// An entity's variable: one that every entity has, a `pub` field of its class, a component
    /// by its type's name or a `pub` field of one, or else a property that a level gave it.
    pub fn variable(&self, me: Me, name: &str) -> Option<Value> {
        let (entity, cx) = (me.entity(), self);
        let of_class = || {
            visit!(Class C = me.table.index(), |cx: &'v Cx<'c, G>, entity: Entity, name: &'v str| -> Option<Value> {
                cx.get::<C>(entity)?.variable(name)
            })?
        };
        let of_component = |id| {
            visit!(Component T = id, |cx: &'v Cx<'c, G>, entity: Entity, name: &'v str| -> Option<Value> {
                let component = cx.component::<T>(entity)?;
                if G::COMPONENTS[T::ID] == name { Some(component.to_value()) } else { component.variable(name) }
            })?
        };
        match name {
            "class" => Some(self.class_name(me).into()),
            "name" => Some(self.name(me).into()),
            "x" => Some(me.position().x.into()),
            "y" => Some(me.position().y.into()),
            "enabled" => Some((!me.has_status(status::DISABLED)).into()),
            _ => of_class()
                .or_else(|| self.storage.signatures.ids::<G>(entity).find_map(of_component))
                .or_else(|| self.storage.properties.get(entity)?.find(name).cloned()),
        }
    }

    /// Changes when the [`variable`](Self::variable) does, and never allocates.
    pub(crate) fn variable_hash(&self, me: Me, name: &str) -> Option<u64> {
        let (entity, cx) = (me.entity(), self);
        let of_class = || {
            visit!(Class C = me.table.index(), |cx: &'v Cx<'c, G>, entity: Entity, name: &'v str| -> Option<u64> {
                cx.get::<C>(entity)?.variable_hash(name)
            })?
        };
        let of_component = |id| {
            visit!(Component T = id, |cx: &'v Cx<'c, G>, entity: Entity, name: &'v str| -> Option<u64> {
                let component = cx.component::<T>(entity)?;
                if G::COMPONENTS[T::ID] == name { Some(component.state_hash()) } else { component.variable_hash(name) }
            })?
        };
        match name {
            "class" => Some(me.table.index() as u64),
            "name" => Some(self.storage.names.get(entity).map_or(0, Data::state_hash)),
            "x" | "y" | "enabled" => self.variable(me, name).map(|value| value.state_hash()),
            _ => of_class()
                .or_else(|| self.storage.signatures.ids::<G>(entity).find_map(of_component))
                .or_else(|| Some(self.storage.properties.get(entity)?.find(name)?.state_hash())),
        }
    }

    /// All of an entity's variables, with each component as one.
    pub fn variables(&self, me: Me) -> Vec<(String, Value)> {
        let components = self.storage.signatures.ids::<G>(me.entity()).map(|id| G::COMPONENTS[id]);
        let properties = self.storage.properties.get(me.entity());
        let properties = properties.into_iter().flat_map(|all| all.iter().map(|(name, _)| name));
        let names = COMMON.iter().chain(class_variables::<G>(me)).copied().chain(components);
        let names = names.map(|name| -> &str { name }).chain(properties);
        names.filter_map(|name| Some((name.into(), self.variable(me, name)?))).collect()
    }

    /// Sets an entity's [`variable`](Self::variable). A component's name attaches that component
    /// if need be, and a name that nothing declares is kept as a variable of this entity alone.
    pub fn set_variable(&mut self, me: Me, name: &str, value: Value) -> Result<(), Error> {
        let (entity, position, value) = (me.entity(), me.position(), &value);
        let coordinate = || match f32::from_value(value)? {
            number if Me::accepts(number) => Ok(number),
            number => Err(Error::new(format_args!("{number} is too far away"))),
        };
        match name {
            "class" => return Err(Error::new("an entity's class cannot change")),
            "name" => self.set_name(me, &String::from_value(value)?),
            "x" => me.teleport(Vec2::new(coordinate()?, position.y)),
            "y" => me.teleport(Vec2::new(position.x, coordinate()?)),
            "enabled" => me.set_enabled(bool::from_value(value)?),
            _ => match self.set_declared(me, name, value) {
                Some(result) => result?,
                None => {
                    let mut properties = self.storage.properties.remove(entity).unwrap_or_default();
                    properties.set(name, value.clone());
                    self.storage.properties.insert(entity, properties);
                    self.storage.map.property_changed();
                }
            },
        }
        Ok(())
    }

    /// Sets a variable of the class or of a component, if one declares it.
    fn set_declared(&mut self, me: Me, name: &str, value: &Value) -> Option<Result<(), Error>> {
        let entity = me.entity();
        if class_variables::<G>(me).contains(&name) {
            let cx = self;
            return visit!(Class C = me.table.index(), |cx: &'v mut Cx<'c, G>, entity: Entity, name: &'v str, value: &'v Value| -> Result<(), Error> {
                cx.get_mut::<C>(entity).ok_or_else(in_use)?.set_variable(name, value)
            });
        }
        let declares = |id: &usize| {
            visit!(Component T = *id, | | -> &'static [&'static str] { T::VARIABLES })
                .is_some_and(|all| all.contains(&name))
        };
        let whole = G::COMPONENTS.iter().position(|component| *component == name);
        let id = whole.or_else(|| self.storage.signatures.ids::<G>(entity).find(declares))?;
        let cx = self;
        visit!(Component T = id, |cx: &'v mut Cx<'c, G>, entity: Entity, name: &'v str, value: &'v Value| -> Result<(), Error> {
            if G::COMPONENTS[T::ID] != name {
                return cx.component_mut::<T>(entity).ok_or_else(in_use)?.set_variable(name, value);
            }
            let mut component = cx.component::<T>(entity).cloned().unwrap_or_default();
            Assign::whole(&mut component, value)?;
            cx.attach(entity, component);
            Ok(())
        })
    }
}

/// Whether any entity may have a variable of this name that is not a property.
pub(crate) fn is_declared<G: Game>(name: &str) -> bool {
    let of_classes = G::CLASSES.iter().map(|class| class.variables);
    of_classes.chain([&COMMON[..]]).any(|names| names.contains(&name)) || is_of_component::<G>(name)
}

/// Whether this is the name of a component, or of a variable of one.
pub(crate) fn is_of_component<G: Game>(name: &str) -> bool {
    let variables = |id| visit!(Component T = id, | | -> &'static [&'static str] { T::VARIABLES });
    let lists = (0..G::COMPONENTS.len()).filter_map(variables);
    lists.chain([G::COMPONENTS]).any(|names| names.contains(&name))
}

fn class_variables<G: Schema>(me: Me) -> &'static [&'static str] {
    G::CLASSES[me.table.index()].variables
}

fn in_use() -> Error {
    Error::new("the running hook has this data as a parameter; change it there")
}

/// A record's field or a list's item.
fn part<'v>(value: &'v mut Value, step: &str) -> Result<&'v mut Value, Error> {
    match value {
        Value::Record(fields) => match fields.iter().position(|(name, _)| name == step) {
            Some(index) => Ok(&mut fields[index].1),
            None => Err(Error::unknown("field", step, fields.iter().map(|(name, _)| name))),
        },
        Value::List(items) => {
            let count = items.len();
            let item = step.parse().ok().and_then(|index: usize| items.get_mut(index));
            item.ok_or_else(|| Error::new(format!("no item {step} in a list of {count}")))
        }
        other => Err(Error::new(format_args!("{other} has no field {step:?}"))),
    }
}
