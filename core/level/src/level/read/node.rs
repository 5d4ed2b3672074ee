//! One view of JSON objects and XML elements, so that one interpreter reads both.

use crate::level::limits;
use alloc::{borrow::Cow, format, string::String, string::ToString};
use core::{fmt::Display, ops::RangeInclusive};
use miniflow_base::{Color, Error, Value, Vec2, json::Tree};

/// A JSON value or an XML element. Its fields are a JSON object's or the element's attributes.
#[derive(Clone, Copy)]
pub(in crate::level) enum Node<'a> {
    Json(&'a Tree),
    #[cfg(feature = "tiled-formats")]
    Xml(super::xml::Element<'a>),
}

/// What a field holds. Text may spell a number or a boolean, in either format.
#[derive(Clone, Copy)]
pub(in crate::level) enum Field<'a> {
    Text(&'a str),
    /// Never null or text.
    Json(&'a Tree),
}

impl<'a> Field<'a> {
    /// Null is the same as no field.
    pub fn of(tree: &'a Tree) -> Option<Self> {
        match tree {
            Tree::Scalar(Value::Null) => None,
            Tree::Scalar(Value::Text(text)) => Some(Self::Text(text)),
            _ => Some(Self::Json(tree)),
        }
    }

    fn scalar(self) -> Value {
        match self {
            Self::Text(text) => text.parse().map_or_else(|_| Value::from_word(text), Value::Int),
            Self::Json(Tree::Scalar(value)) => value.clone(),
            Self::Json(_) => Value::Null,
        }
    }

    fn is_not(self, expected: impl Display) -> Error {
        let found = match self {
            Self::Text(text) => format!("\"{text:.40}\""),
            Self::Json(Tree::Scalar(value)) => value.to_string(),
            Self::Json(Tree::Record(_)) => "an object".into(),
            Self::Json(_) => "a list".into(),
        };
        Error::new(format_args!("expected {expected}, found {found}"))
    }

    pub fn text(self) -> Result<Cow<'a, str>, Error> {
        match self {
            Self::Text(text) => Ok(text.into()),
            Self::Json(Tree::Scalar(value)) => Ok(value.to_string().into()),
            Self::Json(_) => Err(self.is_not("text")),
        }
    }

    pub fn number(self) -> Result<f64, Error> {
        self.scalar().as_f64().ok_or_else(|| self.is_not("a number such as 2 or 0.5"))
    }

    pub fn float(self) -> Result<f32, Error> {
        let number = self.number()?;
        if number.abs() > limits::NUMBER {
            return Err(self.is_not(format_args!("a number within ±{:e}", limits::NUMBER)));
        }
        Ok(number as f32)
    }

    pub fn integer(self) -> Result<i64, Error> {
        self.scalar().as_i64().ok_or_else(|| self.is_not("a whole number"))
    }

    pub fn integer_in<T>(self, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self.scalar().as_i64().and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.is_not(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn flag(self) -> Result<bool, Error> {
        self.scalar().as_bool().ok_or_else(|| self.is_not("true or false"))
    }

    pub fn color(self) -> Result<Color, Error> {
        let text = self.text()?;
        match text.trim().strip_prefix('#') {
            Some(short) if short.len() == 3 => {
                short.chars().flat_map(|digit| [digit; 2]).collect::<String>().parse()
            }
            _ => text.parse(),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Text(text) if text.trim_start().is_empty())
    }
}

impl<'a> Node<'a> {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json(_))
    }

    /// An element's name or an object's `type`.
    pub fn kind(self) -> &'a str {
        match self {
            Self::Json(_) => match self.field("type") {
                Some(Field::Text(kind)) => kind.trim(),
                _ => "",
            },
            #[cfg(feature = "tiled-formats")]
            Self::Xml(element) => element.name(),
        }
    }

    #[inline]
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        match self {
            Self::Json(tree) => Field::of(tree.get(name)?),
            #[cfg(feature = "tiled-formats")]
            Self::Xml(element) => element.attribute(name).map(Field::Text),
        }
    }

    /// The text between an element's tags. JSON has none.
    pub fn inner_text(self) -> &'a str {
        match self {
            Self::Json(_) => "",
            #[cfg(feature = "tiled-formats")]
            Self::Xml(element) => element.text(),
        }
    }

    /// The element or JSON field of this name inside it.
    #[inline]
    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Json(tree) => tree.get(name).filter(|it| Field::of(it).is_some()).map(Self::Json),
            #[cfg(feature = "tiled-formats")]
            Self::Xml(element) => element.child(name).map(Self::Xml),
        }
    }

    /// The objects in the JSON list `key`, or the elements inside it that have one of these `tags`.
    pub fn children(
        self,
        key: &str,
        tags: &'static [&str],
    ) -> Result<impl Iterator<Item = Self> + Clone + use<'a>, Error> {
        let list = self.child(key).filter(|_| self.is_json());
        list.unwrap_or(self).items(list.is_some(), tags).map_err(|error| error.at(key))
    }

    /// Like [`Self::children`], where XML too has an element around the items.
    pub fn wrapped_children(
        self,
        key: &str,
        tags: &'static [&str],
    ) -> Result<impl Iterator<Item = Self> + Clone + use<'a>, Error> {
        match self.child(key) {
            Some(wrapper) if !self.is_json() => wrapper.children(key, tags),
            _ => self.children(key, &[]),
        }
    }

    /// Its own items, when it `is_list` in JSON.
    pub fn items(
        self,
        is_list: bool,
        tags: &'static [&str],
    ) -> Result<impl Iterator<Item = Self> + Clone + use<'a>, Error> {
        let is_record = |item: &Tree| matches!(item, Tree::Record(_));
        let items = match self {
            Self::Json(Tree::List(items)) if items.iter().all(is_record) => items.as_slice(),
            // Some tools write an empty list as `{}`.
            Self::Json(Tree::Record(fields)) if fields.is_empty() => &[],
            Self::Json(_) if is_list => {
                return Err(Error::new("expected a list of objects, [{...}]"));
            }
            _ => &[],
        };
        Ok(items
            .iter()
            .map(Self::Json)
            .chain(self.elements().filter(|it| tags.contains(&it.kind()))))
    }

    #[cfg(feature = "tiled-formats")]
    fn elements(self) -> impl Iterator<Item = Self> + Clone {
        let element = if let Self::Xml(element) = self { Some(element) } else { None };
        super::xml::children(element).map(Self::Xml)
    }

    #[cfg(not(feature = "tiled-formats"))]
    fn elements(self) -> impl Iterator<Item = Self> + Clone {
        core::iter::empty()
    }

    /// A field as `read` understands it. A blank one counts as missing.
    pub fn get<T>(
        self,
        name: &str,
        read: impl FnOnce(Field<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let field = self.field(name).filter(|field| !field.is_blank());
        field.map(read).transpose().map_err(|error| error.at(name))
    }

    /// Like [`Self::get`] for a field that has no default.
    pub fn require<T>(
        self,
        name: &str,
        read: impl FnOnce(Field<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.get(name, read)?.ok_or_else(|| Error::new(format_args!("{name:?} is missing")))
    }

    /// A field's text, or nothing.
    #[inline]
    pub fn text(self, name: &str) -> Result<Cow<'a, str>, Error> {
        self.field(name).map_or(Ok("".into()), Field::text).map_err(|error| error.at(name))
    }

    #[inline]
    pub fn float(self, name: &str, default: f32) -> Result<f32, Error> {
        Ok(self.get(name, Field::float)?.unwrap_or(default))
    }

    pub fn pair(self, [x, y]: [&str; 2], default: f32) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.float(x, default)?, self.float(y, default)?))
    }

    #[inline]
    pub fn flag(self, name: &str, default: bool) -> Result<bool, Error> {
        Ok(self.get(name, Field::flag)?.unwrap_or(default))
    }

    /// A whole number from 0 to `most`; 0 if it is missing.
    pub fn count(self, name: &str, most: u32) -> Result<u32, Error> {
        Ok(self.get(name, |field| field.integer_in(0..=most))?.unwrap_or(0))
    }

    /// What a field's word stands for; the first choice if it is missing.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let Some(word) = self.get(name, Field::text)? else { return Ok(choices[0].1) };
        let chosen = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim()));
        let unknown = || Error::unknown(name, &word, choices.iter().map(|(known, _)| known));
        chosen.map(|(_, meaning)| *meaning).ok_or_else(unknown)
    }

    /// The class of an object or tile, which Tiled 1.9 alone does not call `type`.
    pub fn class_or_type(self) -> Result<Cow<'a, str>, Error> {
        let class = self.text("class")?;
        if class.is_empty() { self.text("type") } else { Ok(class) }
    }
}
