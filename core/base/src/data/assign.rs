use super::{Data, Value};
use crate::Error;
use alloc::{format, string::String, vec::Vec};
use core::fmt::{Display, Write};

/// Follows a [`Data::assign`] down into a value, so that errors can name the field, and collects
/// the fields that had nowhere to go.
#[derive(Debug, Default)]
pub struct Assign {
    path: String,
    unknown: Vec<Error>,
    /// With these, a part that does not fit is noted with its path, and the rest is still assigned.
    notes: Option<Vec<(String, Note)>>,
    is_table: bool,
}

/// What was met on the way through a table or a save.
#[derive(Debug)]
#[doc(hidden)]
pub enum Note {
    Misfit(Error),
    Unknown(Error),
    Text(String),
    /// The source of a condition, which has been found to parse.
    When(Value),
    /// The same for effects.
    Effects(Value),
}

impl Assign {
    #[doc(hidden)]
    pub fn noting(is_table: bool) -> Self {
        Self { notes: Some(Vec::new()), is_table, ..Self::default() }
    }

    #[doc(hidden)]
    pub fn note(&mut self, note: Note) {
        if let Some(notes) = &mut self.notes {
            notes.push((self.path.clone(), note));
        }
    }

    #[doc(hidden)]
    pub fn into_notes(self) -> Vec<(String, Note)> {
        self.notes.unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn place_in_table(&self) -> Option<&str> {
        self.is_table.then_some(&self.path)
    }

    /// One error for each field that the value had and the type has not.
    #[doc(hidden)]
    pub fn unknown_fields(&self) -> &[Error] {
        &self.unknown
    }

    /// Assigns all of `value` or, on an error or an unknown field, none of it.
    #[doc(hidden)]
    pub fn whole<T: Data>(target: &mut T, value: &Value) -> Result<(), Error> {
        let (mut changed, mut assign) = (target.clone(), Self::default());
        changed.assign(value, &mut assign)?;
        assign.first_unknown()?;
        *target = changed;
        Ok(())
    }

    #[inline(never)]
    fn first_unknown(self) -> Result<(), Error> {
        self.unknown.into_iter().next().map_or(Ok(()), Err)
    }

    /// Assigns one field or item.
    pub fn part<T: Data>(
        &mut self,
        name: impl Display,
        target: &mut T,
        value: &Value,
    ) -> Result<(), Error> {
        let outer = self.enter(format_args!("{name}"));
        let result = target.assign(value, self);
        self.leave(outer, result)
    }

    /// Assigns the field of this name, if the record has it. It is for an `Assign` that is
    /// [noting](Self::noting), where nothing fails.
    #[doc(hidden)]
    pub fn field<T: Data>(&mut self, record: &Value, name: &str, target: &mut T) {
        if let Some(value) = record.get(name) {
            _ = self.part(name, target, value);
        }
    }

    /// Returns the length of the path before.
    #[inline(never)]
    fn enter(&mut self, name: core::fmt::Arguments) -> usize {
        let outer = self.path.len();
        // Writing to a String cannot fail.
        let _ = write!(self.path, "{}{name}", if outer == 0 { "" } else { "." });
        outer
    }

    #[inline(never)]
    fn leave(&mut self, outer: usize, mut result: Result<(), Error>) -> Result<(), Error> {
        if let (Some(notes), Err(error)) = (&mut self.notes, &result) {
            notes.push((self.path.clone(), Note::Misfit(error.clone())));
            result = Ok(());
        }
        self.path.truncate(outer);
        result
    }

    /// Notes a field that is none of the `known` ones.
    #[doc(hidden)]
    pub fn skip(&mut self, name: &str, known: &[&str]) {
        let error = self.with_place(Error::unknown("field", name, known));
        if let Some(notes) = &mut self.notes {
            notes.push((format!("{}.{name}", self.path), Note::Unknown(error.clone())));
        }
        self.unknown.push(error);
    }

    /// The error for a value that is not what was `wanted`, such as "a number".
    pub fn mismatch(&self, wanted: impl Display, found: &Value) -> Error {
        let found = match found {
            Value::Text(text) => format!("{text:?}"),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Record(_) => "a record".into(),
            other => format!("{other}"),
        };
        self.with_place(Error::new(format_args!("expected {wanted}, found {found}")))
    }

    /// The fields of a record.
    #[doc(hidden)]
    pub fn fields<'a>(&self, value: &'a Value) -> Result<&'a [(String, Value)], Error> {
        value.as_record().ok_or_else(|| self.mismatch("named fields", value))
    }

    /// The items of a list that must have `count` of them.
    pub fn items<'a>(&self, value: &'a Value, count: usize) -> Result<&'a [Value], Error> {
        let items = value.as_list().filter(|items| items.len() == count);
        items.ok_or_else(|| self.mismatch(format_args!("a list of {count}"), value))
    }

    /// Which of the `known` variants a value is, and what it holds: `"Idle"` or `{"Chase": ...}`.
    /// Letter case and underscores do not matter where that leaves no doubt.
    #[doc(hidden)]
    pub fn variant<'a>(
        &self,
        value: &'a Value,
        known: &[&str],
    ) -> Result<(usize, Option<&'a Value>), Error> {
        let (name, inner) = match (value, value.as_record()) {
            (Value::Text(name), _) => (name, None),
            (_, Some([(name, inner)])) => (name, Some(inner)),
            _ => return Err(self.mismatch(format_args!("one of {}", known.join(", ")), value)),
        };
        let plain = |name: &str| name.replace(['_', ' '], "").to_lowercase();
        let loosely = || {
            let mut alike = (0..known.len()).filter(|&i| plain(known[i]) == plain(name));
            alike.next().filter(|_| alike.next().is_none())
        };
        match known.iter().position(|variant| variant == name).or_else(loosely) {
            Some(index) => Ok((index, inner)),
            None => Err(self.with_place(Error::unknown("choice", name, known))),
        }
    }

    fn with_place(&self, error: Error) -> Error {
        if self.path.is_empty() { error } else { error.at(format_args!("field {:?}", self.path)) }
    }
}
