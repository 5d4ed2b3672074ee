//! Conditions and effects as fields of a table.

use crate::condition::Condition;
use crate::data::{Assign, Hasher, Note};
use crate::source::shorthand;
use crate::{Data, Error, Value};

macro_rules! condition_field {
    ($(#[$doc:meta])* $name:ident, $read:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            source: Value,
            pub(crate) condition: Condition,
        }

        impl $name {
            /// Whether it was left out.
            pub fn is_empty(&self) -> bool {
                self.source == Value::Null
            }
        }

        impl Data for $name {
            fn hash_into(&self, hasher: &mut Hasher) {
                self.source.hash_into(hasher);
            }

            fn to_value(&self) -> Value {
                self.source.clone()
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                *self = Self { condition: $read(value)?, source: value.clone() };
                assign.note(Note::$name(value.clone()));
                Ok(())
            }
        }
    };
}

condition_field! {
    /// A condition in a table, written as a dialogue's `if`, for [`Cx::holds`](crate::Cx::holds).
    When, |value| shorthand::test(value, "")
}

condition_field! {
    /// Effects and commands in a table, written as a dialogue's `do`, for
    /// [`Cx::apply`](crate::Cx::apply).
    Effects, shorthand::effects
}
