//! Plain state: what can be copied, hashed, saved and reached by name.

mod assign;
mod cache;
mod collections;
mod foreign;
mod hasher;
mod scalars;
mod sparse;
mod unhashed;
mod value;

pub use assign::Assign;
#[doc(hidden)]
pub use assign::Note;
pub use cache::Cache;
pub use foreign::Foreign;
pub use hasher::Hasher;
#[doc(hidden)]
pub use sparse::Sparse;
#[doc(hidden)]
pub use unhashed::Unhashed;
pub use value::Value;

use crate::Error;
use alloc::vec::Vec;

/// A type that can be part of a game's state. Derive it: the derive covers every field, and a
/// field that cannot be state (a reference, a closure, a hash map) is an error at its own line.
///
/// ```
/// use miniflow_core::{Data, Value, Vec2};
///
/// #[derive(Clone, Default, Data)]
/// struct Slime {
///     pub health: i32, // `pub` fields are variables, which levels and commands reach by name
///     path: Vec<Vec2>, // private fields are hashed and saved all the same
/// }
///
/// let mut slime = Slime::default();
/// slime.set_variable("health", &Value::Int(3))?;
/// assert_eq!(slime.variable("health"), Some(Value::Int(3)));
/// assert_eq!(slime.variable("path"), None);
/// # Ok::<(), miniflow_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be game state",
    label = "not plain data",
    note = "for a type of your own, add `#[derive(Clone, Default, Data)]`",
    note = "wrap another crate's type in `data::Foreign`, or in `data::Cache` if it is not state",
    note = "state is made of numbers, `bool`, `String`, `Vec2`, `Color`, `Entity`, `Option`, \
            `Vec`, arrays, tuples and B-trees; hold an `Entity` instead of a reference"
)]
pub trait Data: Clone + Default + Send + 'static {
    /// The names of the `pub` fields.
    const VARIABLES: &'static [&'static str] = &[];

    /// Feeds every part of the value to `hasher`.
    fn hash_into(&self, hasher: &mut Hasher);

    /// Becomes equal to `other`, keeping the memory that it already has.
    fn copy_from(&mut self, other: &Self) {
        self.clone_from(other);
    }

    /// The whole value, private fields included, with fields under their names.
    fn to_value(&self) -> Value;

    /// Takes on `value`. Fields that `value` leaves out stay as they are, and those that the type
    /// lacks are noted in `assign`. After an error the value may be partly changed.
    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error>;

    /// What a level editor should offer for this type.
    fn kind() -> Kind {
        Kind::Other
    }

    /// The `pub` field of this name.
    fn variable(&self, _name: &str) -> Option<Value> {
        None
    }

    /// A hash of the `pub` field of this name, by which conditions notice that it has changed.
    #[doc(hidden)]
    fn variable_hash(&self, name: &str) -> Option<u64> {
        self.variable(name).map(|value| value.state_hash())
    }

    /// Sets the `pub` field of this name. After an error nothing has changed.
    fn set_variable(&mut self, name: &str, _value: &Value) -> Result<(), Error> {
        Err(Error::unknown("variable", name, Self::VARIABLES))
    }

    /// The default with `value` laid over it. A field that the type lacks is an error.
    fn from_value(value: &Value) -> Result<Self, Error> {
        let mut result = Self::default();
        Assign::whole(&mut result, value)?;
        Ok(result)
    }

    /// A hash that is the same on every machine and in every build.
    fn state_hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.hash_into(&mut hasher);
        hasher.finish()
    }
}

/// The shape of a [`Data`] type, as far as a level editor can show it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// A check box.
    Bool,
    /// A whole number.
    Int,
    /// Any number.
    Float,
    /// Text.
    Text,
    /// A colour.
    Color,
    /// A reference to another object.
    Entity,
    /// An enum without fields: its name and its variants.
    Choice(&'static str, &'static [&'static str]),
    /// A struct: its name and its variables.
    Record(&'static str, Vec<(&'static str, Kind)>),
    /// Something that an editor has no control for.
    Other,
}
