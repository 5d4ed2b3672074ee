//! Names and commands as state. Both are saved as their text.

use super::Command;
use crate::data::{Assign, Hasher, Kind};
use crate::{Data, Error, Name, Value};
use alloc::string::{String, ToString};

impl Data for Name {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_bytes(self.bytes());
    }

    fn to_value(&self) -> Value {
        self.as_str().into()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let mut text = String::new();
        text.assign(value, assign)?;
        *self = text.as_str().into();
        Ok(())
    }

    fn kind() -> Kind {
        Kind::Text
    }
}

/// `wheel 0`, which does nothing.
impl Default for Command {
    fn default() -> Self {
        Self::wheel(0.0)
    }
}

impl Data for Command {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.words.hash_into(hasher);
        (self.numbers, self.number_count, self.player).hash_into(hasher);
    }

    fn to_value(&self) -> Value {
        self.to_string().into()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        *self = value.as_str().ok_or_else(|| assign.mismatch("a command", value))?.parse()?;
        Ok(())
    }

    fn kind() -> Kind {
        Kind::Text
    }
}
