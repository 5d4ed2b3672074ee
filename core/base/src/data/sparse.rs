use super::{Assign, Data, Hasher, Kind, Value};
use crate::Error;

/// State that is left out of the hash while it has its default.
///
/// Replays hold hashes. State that the engine has gained since they were recorded goes in one of
/// these, so that a game which does not use it keeps its hashes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Sparse<T>(pub T);

impl<T: Data + PartialEq> Data for Sparse<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        if self.0 != T::default() {
            self.0.hash_into(hasher);
        }
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
        self.0.copy_from(&other.0);
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        self.0.assign(value, assign)
    }

    fn kind() -> Kind {
        T::kind()
    }
}
