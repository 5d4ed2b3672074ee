use crate::Entity;
use alloc::{string::String, vec::Vec};
use core::fmt;

/// Any piece of state with its Rust type taken off: what commands, levels and saves exchange.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: JSON's `null`, Rust's `None`.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number that may have a fraction.
    Float(f64),
    /// Text, or the name of an enum variant without fields.
    Text(String),
    /// A handle. It means something only in the world that gave it out.
    Entity(Entity),
    /// Values in order.
    List(Vec<Value>),
    /// Named values, in the order in which they were written.
    Record(Vec<(String, Value)>),
}

impl Value {
    /// Reads one word as a person means it: a boolean, a finite number, or else text.
    pub fn from_word(word: &str) -> Self {
        Self::scalar(word).unwrap_or_else(|| Self::Text(word.into()))
    }

    fn scalar(word: &str) -> Option<Self> {
        let word = word.trim();
        if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
            return Some(Self::Bool(word.len() == "true".len()));
        }
        let float = || word.parse().ok().filter(|f: &f64| f.is_finite()).map(Self::Float);
        word.parse().ok().map(Self::Int).or_else(float)
    }

    /// The number that this is or spells. Booleans are 0 and 1.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Bool(b) => Some(u8::from(*b).into()),
            Self::Int(i) => Some(*i as f64),
            Self::Float(f) => Some(*f),
            Self::Text(text) => Self::scalar(text)?.as_f64(),
            _ => None,
        }
    }

    /// The whole number that this is or spells. `3.0` counts and `3.5` does not.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        const LIMIT: f64 = i64::MAX as f64;
        match self {
            Self::Bool(b) => Some((*b).into()),
            Self::Int(i) => Some(*i),
            Self::Float(f) => {
                ((-LIMIT..LIMIT).contains(f) && *f as i64 as f64 == *f).then_some(*f as i64)
            }
            Self::Text(text) => Self::scalar(text)?.as_i64(),
            _ => None,
        }
    }

    /// The boolean that this is or spells. 0 and 1 count.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        self.as_i64().filter(|i| matches!(i, 0 | 1)).map(|i| i == 1)
    }

    /// The text, if this is text.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The fields, if this is a record.
    pub fn as_record(&self) -> Option<&[(String, Value)]> {
        match self {
            Self::Record(fields) => Some(fields),
            _ => None,
        }
    }

    /// A record's field.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.as_record()?.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// Of a record, only the fields that are not as in `default`. Assigned over another default,
    /// they leave the rest to that.
    #[doc(hidden)]
    #[must_use]
    pub fn without_defaults(mut self, default: &Self) -> Self {
        if let Self::Record(fields) = &mut self {
            // By hash, which tells -0 from 0.
            let hash = crate::Data::state_hash;
            fields.retain(|(name, value)| default.get(name).map(hash) != Some(hash(value)));
        }
        self
    }

    /// A record of these fields.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

/// For people: text is bare at the top and quoted inside lists and records.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nested = |f: &mut fmt::Formatter<'_>, value: &Value| match value {
            Self::Text(text) => write!(f, "{text:?}"),
            other => write!(f, "{other}"),
        };
        let separator = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(b) => write!(f, "{b}"),
            Self::Int(i) => write!(f, "{i}"),
            // Most floats began as an f32, whose shortest form is the one that was typed.
            Self::Float(x) if f64::from(*x as f32) == *x => write!(f, "{}", *x as f32),
            Self::Float(x) => write!(f, "{x}"),
            Self::Text(text) => f.write_str(text),
            Self::Entity(entity) => write!(f, "{entity:?}"),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(separator(index))?;
                    nested(f, item)?;
                }
                f.write_str("]")
            }
            Self::Record(fields) => {
                f.write_str("{")?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}{name}: ", separator(index))?;
                    nested(f, value)?;
                }
                f.write_str("}")
            }
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f32 => Float, f64 => Float);
value_from!(&str => Text, String => Text, Entity => Entity, Vec<Value> => List);
