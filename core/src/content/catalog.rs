//! A game's own tables.

use super::Problems;
use crate::data::{Assign, Hasher, Kind, Note};
use crate::{Data, Error, Name, Value};
use alloc::{string::String, vec::Vec};
use core::ops::Deref;

/// A game's tables: items, enemies, shops. Each field is read from `assets/FIELD.json`.
/// A game has at most one, which hooks reach as [`Cx::catalog`](crate::Cx::catalog).
///
/// ```
/// use miniflow_core::{Content, Setup, content::MemoryFiles, prelude::*};
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Market;
///     impl Game for Market {}
///
///     #[derive(Clone, Default, Data)]
///     struct Books { items: Table<Item> }
///     impl Catalog for Books {}
///
///     #[derive(Clone, Default, Data)]
///     struct Item { name: Text, price: u32 }
/// }
///
/// let files = MemoryFiles::new().with("assets/items.json", r#"{"pie": {"name": "Pie", "price": 3}}"#);
/// let mut setup = Setup::default();
/// setup.content = Content::read::<Market>(&files, Content::default()).0.into();
/// let world = World::new(Market, setup);
/// let pie = world.catalog().items.find("pie")?;
/// assert_eq!(format!("{}: {}", world.text(&pie.name), pie.price), "Pie: 3");
/// # Ok::<(), Error>(())
/// ```
#[allow(unused_variables)]
pub trait Catalog: Data + Sync {
    /// Looks for what the types cannot rule out, such as a shop that sells no known item.
    fn check(&self, problems: &mut Problems) {}
}

impl Catalog for () {}

/// Entries by id, in the order of their file.
#[derive(Clone, Debug, Default)]
pub struct Table<T> {
    entries: Vec<(Name, T)>,
    /// Indices of the entries, in the order of their ids.
    sorted: Vec<usize>,
}

impl<T> Table<T> {
    /// The entry with this id.
    pub fn get(&self, id: &str) -> Option<&T> {
        self.position(id).map(|index| &self.entries[index].1)
    }

    /// As [`get`](Self::get).
    ///
    /// # Errors
    /// If there is none, with the closest id.
    pub fn find(&self, id: &str) -> Result<&T, Error> {
        self.get(id).ok_or_else(|| Error::unknown("id", id, self.iter().map(|(id, _)| id)))
    }

    /// Where an entry stands in its file, from 0.
    pub fn position(&self, id: &str) -> Option<usize> {
        let found = self.sorted.binary_search_by_key(&id, |index| &self.entries[*index].0);
        found.ok().map(|place| self.sorted[place])
    }

    /// Every id and entry.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> + DoubleEndedIterator + Clone {
        self.entries.iter().map(|(id, entry)| (id.as_str(), entry))
    }
}

impl<T: Data> Data for Table<T> {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.entries.hash_into(hasher);
    }

    fn to_value(&self) -> Value {
        Value::record(self.iter().map(|(id, entry)| (id, entry.to_value())))
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let fields = value.as_record().ok_or_else(|| assign.mismatch("entries by id", value))?;
        let entry = |(id, value): &(String, Value)| {
            let mut entry = T::default();
            assign.part(id, &mut entry, value).map(|()| (id.as_str().into(), entry))
        };
        self.entries = fields.iter().map(entry).collect::<Result<_, _>>()?;
        self.sorted = (0..self.entries.len()).collect();
        let entries = &self.entries;
        crate::sort::stable_by_key(&mut self.sorted, |index| entries[*index].0.as_str());
        Ok(())
    }
}

/// Text that a table has in the default language. It dereferences to its key in the string
/// tables, which is its place, such as `items.apple.name`, and as state it is only that key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Name);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// From a key.
impl From<&str> for Text {
    fn from(key: &str) -> Self {
        Self(key.into())
    }
}

impl Data for Text {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.hash_into(hasher);
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let text = value.as_str().ok_or_else(|| assign.mismatch("text", value))?;
        *self = assign.place_in_table().unwrap_or(text).into();
        assign.note(Note::Text(text.into()));
        Ok(())
    }

    fn kind() -> Kind {
        Kind::Text
    }
}
