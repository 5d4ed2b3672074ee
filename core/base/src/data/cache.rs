use super::{Assign, Data, Hasher, Value};
use crate::Error;
use core::fmt;

/// A place in a game's state for what is not state: a noise generator, a flow field, a log file.
///
/// It is not hashed, saved or copied into snapshots, so it may be found empty at any tick, as it
/// is after a load. The rule that keeps a run repeatable: **the game must do the same whether the
/// value was kept or has just been made.** So make it from its key and from content alone, and
/// never let a change to it decide anything later.
///
/// ```
/// use miniflow_core::{Data, data::Cache};
///
/// struct Noise([f32; 256]); // Of any type. It need not be `Clone` or `Default`.
///
/// #[derive(Clone, Default, Data)]
/// struct Planet {
///     seed: u64,
///     noise: Cache<Noise>,
/// }
///
/// let mut planet = Planet::default();
/// let before = planet.state_hash();
/// let noise = planet.noise.get(&planet.seed, |seed| Noise([*seed as f32; 256]));
/// assert_eq!(noise.0[9], 0.0);
/// assert_eq!(planet.state_hash(), before);
/// ```
pub struct Cache<T>(Option<(u64, T)>);

impl<T> Cache<T> {
    /// The value for this key, which is made unless it is the one that is held. For a value that
    /// depends on no state, any constant is a key.
    pub fn get<K: Data>(&mut self, key: &K, make: impl FnOnce(&K) -> T) -> &mut T {
        let hash = key.state_hash();
        self.0.take_if(|(held, _)| *held != hash);
        &mut self.0.get_or_insert_with(|| (hash, make(key))).1
    }

    /// The value for this key, if it is held. It is for `draw` hooks, which can change nothing.
    pub fn peek(&self, key: &impl Data) -> Option<&T> {
        self.0.as_ref().filter(|(held, _)| *held == key.state_hash()).map(|(_, value)| value)
    }
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// A clone is empty.
impl<T> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<T> fmt::Debug for Cache<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl<T: Send + 'static> Data for Cache<T> {
    fn hash_into(&self, _: &mut Hasher) {}

    /// What it holds stays, since its key tells whether that still applies.
    fn copy_from(&mut self, _: &Self) {}

    fn to_value(&self) -> Value {
        Value::Null
    }

    fn assign(&mut self, _: &Value, _: &mut Assign) -> Result<(), Error> {
        Ok(())
    }
}
