use super::{Assign, Data, Hasher, Value};
use crate::Error;

/// Bookkeeping that snapshots copy and the hash leaves out, so that it changes no recorded run.
/// Whatever a game does because of it shows in state that is hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unhashed<T>(pub T);

impl<T: Data> Data for Unhashed<T> {
    fn hash_into(&self, _: &mut Hasher) {}

    fn copy_from(&mut self, other: &Self) {
        self.0.copy_from(&other.0);
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        self.0.assign(value, assign)
    }
}
