use crate::{Data, Name, Value};
use alloc::vec::Vec;

/// Values by name: the globals, which commands and conditions write as `:name`.
///
/// ```
/// let mut globals = miniflow_core::Variables::default();
/// globals.add("enemies_killed", 1);
/// assert_eq!(globals.int("enemies_killed"), 1);
/// assert_eq!(globals.int("never_set"), 0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Variables(Vec<(Name, Value)>);

impl Variables {
    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(key, _)| key.as_str().cmp(name))
    }

    /// The value, if it has been set.
    pub fn find(&self, name: &str) -> Option<&Value> {
        self.position(name).ok().map(|index| &self.0[index].1)
    }

    /// The value, which is 0 until it is set.
    pub fn get(&self, name: &str) -> &Value {
        self.find(name).unwrap_or(&Value::Int(0))
    }

    /// The value as a whole number, or 0 if it is none.
    pub fn int(&self, name: &str) -> i64 {
        self.get(name).as_i64().unwrap_or(0)
    }

    /// Whether the value is true, or a number other than 0.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).as_f64().is_some_and(|number| number != 0.0)
    }

    /// Sets a value.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match self.position(name) {
            Ok(index) => self.0[index].1 = value.into(),
            Err(index) => self.0.insert(index, (name.into(), value.into())),
        }
    }

    /// Adds to a number. What is not a number counts as 0.
    pub fn add(&mut self, name: &str, amount: i64) {
        match *self.get(name) {
            Value::Float(number) => self.set(name, number + amount as f64),
            _ => self.set(name, self.int(name).saturating_add(amount)),
        }
    }

    /// Forgets a value, and returns it.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.position(name).ok().map(|index| self.0.remove(index).1)
    }

    /// Every name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}
