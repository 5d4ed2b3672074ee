//! Custom properties in all their forms, and how they are inherited.

use super::{Budget, Field, Node, Reader, Use};
use crate::files::{Files, resolve_path};
use crate::level::{Properties, Property, limits};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Error, Value, json::Tree};

/// Tiled's types of value. XML leaves out `string`.
const TYPES: [(&str, Type); 10] = [
    ("unspecified", Type::Unspecified),
    ("string", Type::Text),
    ("int", Type::Int),
    ("float", Type::Float),
    ("bool", Type::Bool),
    ("color", Type::Color),
    ("file", Type::File),
    ("object", Type::Object),
    ("class", Type::Class),
    ("list", Type::List),
];

#[derive(Clone, Copy)]
enum Type {
    Unspecified,
    Text,
    Int,
    Float,
    Bool,
    Color,
    File,
    Object,
    Class,
    List,
}

impl<F: Files> Reader<'_, F> {
    /// The properties that something has itself.
    pub(super) fn properties(&mut self, owner: Node<'_>) -> Result<Properties, Error> {
        match owner.child("properties") {
            None => Ok(Properties::default()),
            Some(values @ Node::Json(Tree::Record(_))) => {
                self.old_properties(values, owner.child("propertytypes"))
            }
            Some(list) => {
                self.named(list.items(true, &["property"]).map_err(|it| it.at("properties"))?, 0)
            }
        }
    }

    /// Its properties over the defaults of its class.
    pub(super) fn properties_of_class(
        &mut self,
        owner: Node<'_>,
        class: &str,
        used_as: Use,
    ) -> Result<Properties, Error> {
        let own = self.properties(owner)?;
        let Some(defaults) = self.classes.defaults(class, used_as).cloned() else { return Ok(own) };
        self.merge([&defaults, &own])
    }

    /// JSON before Tiled 1.2 has one object of values and another of their types.
    pub(super) fn old_properties(
        &mut self,
        values: Node<'_>,
        types: Option<Node<'_>>,
    ) -> Result<Properties, Error> {
        let Node::Json(Tree::Record(fields)) = values else { return Ok(Properties::default()) };
        let mut properties = Vec::with_capacity(fields.len());
        for (name, value) in fields {
            let name = name.as_str();
            let kind = types.map_or(Ok(Type::Unspecified), |types| types.choice(name, &TYPES))?;
            let value =
                self.typed(kind, Field::of(value), 0).map_err(|error| in_property(error, name))?;
            properties.push((name.into(), value));
        }
        Ok(properties.into_iter().collect())
    }

    /// Properties in the form that XML and today's JSON share: each has a name, type and value.
    pub(super) fn named<'a>(
        &mut self,
        nodes: impl Iterator<Item = Node<'a>>,
        depth: usize,
    ) -> Result<Properties, Error> {
        let property = |node: Node<'_>| {
            let name = node.text("name")?.into_owned();
            let value = self.property(node, depth).map_err(|error| in_property(error, &name))?;
            Ok((name, value, self.classes.enum_of(node)))
        };
        nodes.map(property).collect::<Result<_, _>>().map(Properties::from_entries)
    }

    fn property(&mut self, node: Node<'_>, depth: usize) -> Result<Property, Error> {
        check_depth(depth)?;
        match node.choice("type", &TYPES)? {
            Type::Class => {
                // A project spells it with a capital.
                let name =
                    node.get("propertyType", Field::text)?.map_or(node.text("propertytype"), Ok)?;
                let defaults =
                    self.classes.defaults(&name, Use::Property).cloned().unwrap_or_default();
                let members = if node.is_json() {
                    self.members_in_json(node.field("value"), &defaults, depth + 1)?
                } else {
                    let own =
                        self.named(node.wrapped_children("properties", &["property"])?, depth + 1)?;
                    self.over_defaults(node, &defaults, &own)?
                };
                Ok(Property::Class { name: name.into_owned(), members })
            }
            Type::List if !node.is_json() => {
                let items = node.items(true, &["item"])?.map(|item| self.property(item, depth + 1));
                items.collect::<Result<_, _>>().map(Property::List)
            }
            kind => {
                // XML puts text of several lines between the tags, and its object types say "default".
                let inner = (!node.is_json()).then_some(Field::Text(node.inner_text()));
                self.typed(kind, node.field("value").or(node.field("default")).or(inner), depth)
            }
        }
    }

    /// A value of one of Tiled's types. With no type it is what it looks like.
    fn typed(
        &mut self,
        kind: Type,
        value: Option<Field<'_>>,
        depth: usize,
    ) -> Result<Property, Error> {
        check_depth(depth)?;
        let set = value.filter(|value| !value.is_blank());
        let text = || value.map_or(Ok("".into()), Field::text);
        Ok(match (kind, value) {
            (Type::Bool, _) => Property::Bool(set.map_or(Ok(false), Field::flag)?),
            (Type::Int, _) => Property::Int(set.map_or(Ok(0), Field::integer)?),
            (Type::Float, _) => Property::Float(set.map_or(Ok(0.0), Field::number)?),
            (Type::Color, _) => Property::Color(set.map(Field::color).transpose()?),
            (Type::Object, _) => {
                Property::Object(set.map_or(Ok(0), |id| id.integer_in(0..=u32::MAX))?)
            }
            (Type::File, _) if set.is_none() => Property::File(String::new()),
            (Type::File, _) => Property::File(resolve_path(self.file(), &text()?)),
            (Type::List, None) => Property::List(Vec::new()),
            (_, Some(Field::Json(Tree::Record(_)))) => {
                let members = self.members_in_json(value, &Properties::default(), depth + 1)?;
                Property::Class { name: String::new(), members }
            }
            (_, Some(Field::Json(Tree::List(items)))) => {
                let item = |item: &Tree| match item.get("type").and(item.get("value")) {
                    Some(_) => self.property(Node::Json(item), depth + 1),
                    None => self.typed(Type::Unspecified, Field::of(item), depth + 1),
                };
                Property::List(items.iter().map(item).collect::<Result<_, _>>()?)
            }
            (_, Some(Field::Json(Tree::Numbers(all)))) => {
                Property::List(all.take().into_iter().map(|it| Property::Int(it.into())).collect())
            }
            (Type::Text, _) => Property::Text(text()?.into_owned()),
            (_, Some(Field::Json(Tree::Scalar(Value::Bool(value))))) => Property::Bool(*value),
            (_, Some(Field::Json(Tree::Scalar(Value::Int(value))))) => Property::Int(*value),
            (_, Some(Field::Json(Tree::Scalar(Value::Float(value))))) => Property::Float(*value),
            _ => Property::Text(text()?.into_owned()),
        })
    }

    /// JSON gives the members of a class no types, so they take those of their defaults.
    fn members_in_json(
        &mut self,
        value: Option<Field<'_>>,
        defaults: &Properties,
        depth: usize,
    ) -> Result<Properties, Error> {
        check_depth(depth)?;
        let fields = match value {
            Some(Field::Json(Tree::Record(fields))) => fields.as_slice(),
            Some(other) if !other.is_blank() => {
                return Err(Error::new("expected an object of members"));
            }
            _ => &[],
        };
        let mut own = Vec::with_capacity(fields.len());
        for (name, value) in fields {
            let (name, value) = (name.as_str(), Field::of(value));
            let member = match defaults.get(name) {
                Some(Property::Class { name, members }) => self
                    .members_in_json(value, members, depth + 1)
                    .map(|members| Property::Class { name: name.clone(), members }),
                // A project may have its default by name, and a map the value by number.
                _ if defaults.enum_of(name).is_some() => {
                    self.typed(Type::Unspecified, value, depth)
                }
                default => self.typed(default.map_or(Type::Unspecified, type_of), value, depth),
            };
            own.push((name.into(), member.map_err(|error| in_property(error, name))?));
        }
        self.merge([defaults, &own.into_iter().collect()])
    }

    /// The members that an XML class value sets, over `defaults`. A class inside it starts from
    /// the outer class's default for that member, not only from its own class's.
    fn over_defaults(
        &mut self,
        value: Node<'_>,
        defaults: &Properties,
        own: &Properties,
    ) -> Result<Properties, Error> {
        let mut members = Vec::new();
        for node in value.wrapped_children("properties", &["property"])? {
            let key = node.text("name")?;
            let member = match (defaults.get(&key), own.get(&key)) {
                (
                    Some(Property::Class { members: outer, .. }),
                    Some(Property::Class { name, members }),
                ) => Property::Class {
                    name: name.clone(),
                    members: self.over_defaults(node, outer, members)?,
                },
                (_, Some(member)) => member.clone(),
                (_, None) => continue,
            };
            let of_enum = own.enum_of(&key).cloned();
            members.push((key.into_owned(), member, of_enum));
        }
        self.merge([defaults, &Properties::from_entries(members)])
    }

    /// All the properties of these sets, each set over those before it.
    pub(super) fn merge<const N: usize>(
        &mut self,
        sets: [&Properties; N],
    ) -> Result<Properties, Error> {
        let all = || sets.iter().flat_map(|set| set.iter());
        all().try_for_each(|(name, value)| count(name, value, 0, &mut self.object_bytes))?;
        let mut filled = sets.iter().filter(|set| !set.is_empty());
        Ok(match (filled.next(), filled.next()) {
            (Some(only), None) => (*only).clone(),
            _ => {
                Properties::from_entries(sets.iter().flat_map(|it| it.entries()).cloned().collect())
            }
        })
    }
}

/// Counts a value as if nothing in it were shared, as it is once a game converts it.
fn count(name: &str, value: &Property, depth: usize, budget: &mut Budget) -> Result<(), Error> {
    check_depth(depth)?;
    let text = name.len() + value.as_str().map_or(0, str::len);
    budget.spend((size_of::<(String, Property)>() + text) as u64)?;
    match value {
        Property::Class { name, members } => {
            budget.spend(name.len() as u64)?;
            members.iter().try_for_each(|(name, member)| count(name, member, depth + 1, budget))
        }
        Property::List(items) => {
            items.iter().try_for_each(|item| count("", item, depth + 1, budget))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_depth(depth: usize) -> Result<(), Error> {
    if depth > limits::NESTING {
        let limit = limits::NESTING;
        return Err(Error::new(format_args!(
            "classes and lists are nested more than {limit} deep"
        )));
    }
    Ok(())
}

fn in_property(error: Error, name: &str) -> Error {
    error.at(format_args!("property {name:?}"))
}

fn type_of(property: &Property) -> Type {
    match property {
        Property::Bool(_) => Type::Bool,
        Property::Int(_) => Type::Int,
        Property::Float(_) => Type::Float,
        Property::Text(_) => Type::Text,
        Property::Color(_) => Type::Color,
        Property::File(_) => Type::File,
        Property::Object(_) => Type::Object,
        Property::Class { .. } => Type::Class,
        Property::List(_) => Type::List,
    }
}
