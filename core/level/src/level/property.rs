use alloc::{string::String, string::ToString, sync::Arc, vec, vec::Vec};
use miniflow_base::{Color, Value};

/// The value of a custom property. An enum is its `Text` or `Int`, as Tiled stores it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number that may have a fraction.
    Float(f64),
    /// Text, with `\n` between lines.
    Text(String),
    /// A colour, unless it is unset.
    Color(Option<Color>),
    /// A path, already resolved against the file that holds it. Empty if unset.
    File(String),
    /// The id of an object of the same map. 0 if unset.
    Object(u32),
    /// A value of a custom class.
    Class {
        /// The class. Empty for a class inside a class when no project says which it is.
        name: String,
        /// Its members, with the project's defaults for those not set.
        members: Properties,
    },
    /// Values in order.
    List(Vec<Property>),
}

impl Property {
    /// The plain value: a colour is `#AARRGGBB`, a file its path and an object its id.
    /// An unset colour or object is null.
    pub fn to_value(&self) -> Value {
        self.to_value_with(&|id| id.into())
    }

    /// Like [`Self::to_value`], with `object` giving the value for each object id.
    #[doc(hidden)]
    pub fn to_value_with(&self, object: &impl Fn(u32) -> Value) -> Value {
        match self {
            Self::Bool(value) => Value::Bool(*value),
            Self::Int(value) => Value::Int(*value),
            Self::Float(value) => Value::Float(*value),
            Self::Text(text) | Self::File(text) => Value::Text(text.clone()),
            Self::Color(None) | Self::Object(0) => Value::Null,
            Self::Color(Some(color)) => Value::Text(color.to_string()),
            Self::Object(id) => object(*id),
            Self::Class { members, .. } => {
                Value::record(members.iter().map(|(name, it)| (name, it.to_value_with(object))))
            }
            Self::List(items) => {
                Value::List(items.iter().map(|item| item.to_value_with(object)).collect())
            }
        }
    }

    /// The text of a text or file property.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::File(text) => Some(text),
            _ => None,
        }
    }
}

/// Custom properties, inherited ones included, sorted by name. Cloning shares them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Option<Arc<[Entry]>>);

/// A name, its value, and the enum that the value is of.
pub(super) type Entry = (String, Property, Option<Arc<Enum>>);

/// A custom enum of a Tiled project.
#[doc(hidden)]
#[derive(Debug, PartialEq)]
pub struct Enum {
    pub(super) values: Vec<String>,
    /// Whether any number of its values may be chosen.
    pub is_flags: bool,
}

impl Enum {
    /// The values that a property has chosen, with their places, unless it has one that is not there.
    pub fn chosen(&self, property: &Property) -> Option<Vec<(usize, &str)>> {
        let at = |place: usize| Some((place, self.values.get(place)?.as_str()));
        let named = |name: &str| at(self.values.iter().position(|it| it == name)?);
        match (property, self.is_flags) {
            (Property::Int(place), false) => Some(vec![at(usize::try_from(*place).ok()?)?]),
            (Property::Text(name), false) => Some(vec![named(name)?]),
            // Tiled writes the 32nd flag as a negative number.
            (Property::Int(bits), true) => {
                let bits = i32::try_from(*bits).map_or(*bits, |it| (it as u32).into());
                (0..64).filter(|bit| bits >> bit & 1 == 1).map(at).collect()
            }
            (Property::Text(names), true) => {
                names.split(',').filter(|it| !it.is_empty()).map(named).collect()
            }
            _ => None,
        }
    }
}

impl Properties {
    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        Some(&self.entry(name)?.1)
    }

    /// The project's enum that the property of this name is of.
    #[doc(hidden)]
    pub fn enum_of(&self, name: &str) -> Option<&Arc<Enum>> {
        self.entry(name)?.2.as_ref()
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        let all = self.entries();
        Some(&all[all.binary_search_by(|entry| entry.0.as_str().cmp(name)).ok()?])
    }

    pub(super) fn entries(&self) -> &[Entry] {
        self.0.as_deref().unwrap_or_default()
    }

    /// Of two with one name the later counts, with the enum of the earlier if it has none.
    pub(super) fn from_entries(mut all: Vec<Entry>) -> Self {
        if !all.is_sorted_by(|a, b| a.0 < b.0) {
            all.reverse();
            miniflow_base::sort::stable_by(&mut all, |a, b| a.0.cmp(&b.0));
            all.dedup_by(|earlier, later| {
                let is_same = earlier.0 == later.0;
                if is_same && later.2.is_none() {
                    later.2 = earlier.2.take();
                }
                is_same
            });
        }
        Self((!all.is_empty()).then(|| all.into()))
    }

    /// Whether a marker such as `solid` is on: true, 1, or text that spells either.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).and_then(|it| it.to_value().as_bool()).unwrap_or(false)
    }

    /// Every name and value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Property)> {
        self.entries().iter().map(|(name, value, _)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

/// Of two with one name, the later counts.
impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(properties: I) -> Self {
        Self::from_entries(
            properties.into_iter().map(|(name, value)| (name, value, None)).collect(),
        )
    }
}
