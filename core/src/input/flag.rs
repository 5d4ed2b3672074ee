use crate::data::{Assign, Hasher};
use crate::{Data, Error, Value};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Notes a call that has only `&self`. It is no state: no tick can see it.
#[derive(Debug, Default)]
pub(super) struct Flag(AtomicBool);

impl Flag {
    pub(super) fn set(&self) {
        self.0.store(true, Relaxed);
    }

    /// Not every target can swap.
    pub(super) fn take(&self) -> bool {
        let was_set = self.0.load(Relaxed);
        self.0.store(false, Relaxed);
        was_set
    }
}

impl Clone for Flag {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Flag {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Data for Flag {
    fn hash_into(&self, _: &mut Hasher) {}

    fn to_value(&self) -> Value {
        Value::Null
    }

    fn assign(&mut self, _: &Value, _: &mut Assign) -> Result<(), Error> {
        Ok(())
    }
}
