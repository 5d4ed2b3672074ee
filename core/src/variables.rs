use crate::data::{Assign, Hasher};
use crate::{Data, Error, Name, Value};
use alloc::vec::Vec;
use core::fmt;
use smallvec::SmallVec;

/// Values by name: the globals, which commands and conditions write as `:name`.
///
/// ```
/// let mut globals = miniflow_core::Variables::default();
/// globals.add("enemies_killed", 1);
/// assert_eq!(globals.int("enemies_killed"), 1);
/// assert_eq!(globals.int("never_set"), 0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Variables(Entries);

#[derive(Clone, Default)]
struct Entries {
    /// In no order, so that a new one moves no other.
    entries: Vec<(Name, Value)>,
    /// Indices of the entries, in the order of their names.
    sorted: SmallVec<[u32; 4]>,
}

impl Variables {
    /// The value, if it has been set.
    pub fn find(&self, name: &str) -> Option<&Value> {
        self.0.position(name).ok().map(|index| &self.0.entries[index].1)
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
        match self.0.position(name) {
            Ok(index) => self.0.entries[index].1 = value.into(),
            Err(place) => {
                self.0.sorted.insert(place, self.0.entries.len() as u32);
                self.0.entries.push((name.into(), value.into()));
            }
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
        let place = self.0.place(name).ok()?;
        let (index, last) = (self.0.sorted[place], self.0.place(&self.0.entries.last()?.0).ok()?);
        self.0.sorted[last] = index;
        self.0.sorted.remove(place);
        Some(self.0.entries.swap_remove(index as usize).1)
    }

    /// Every name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.in_order().map(|(name, value)| (name.as_str(), value))
    }
}

impl Entries {
    /// The index of a name's entry, or else its place in `sorted`.
    fn position(&self, name: &str) -> Result<usize, usize> {
        self.place(name).map(|place| self.sorted[place] as usize)
    }

    fn place(&self, name: &str) -> Result<usize, usize> {
        self.sorted.binary_search_by(|index| self.entries[*index as usize].0.as_str().cmp(name))
    }

    fn in_order(&self) -> impl Iterator<Item = &(Name, Value)> {
        self.sorted.iter().map(|index| &self.entries[*index as usize])
    }
}

impl PartialEq for Entries {
    fn eq(&self, other: &Self) -> bool {
        self.in_order().eq(other.in_order())
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.in_order()).finish()
    }
}

/// As a sorted list of names and values.
impl Data for Entries {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(self.entries.len() as u64);
        self.in_order().for_each(|entry| entry.hash_into(hasher));
    }

    fn copy_from(&mut self, other: &Self) {
        self.entries.copy_from(&other.entries);
        self.sorted.copy_from(&other.sorted);
    }

    fn to_value(&self) -> Value {
        Value::List(self.in_order().map(Data::to_value).collect())
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let mut entries = Vec::<(Name, Value)>::new();
        entries.assign(value, assign)?;
        let mut all = Variables::default();
        entries.into_iter().for_each(|(name, value)| all.set(&name, value));
        *self = all.0;
        Ok(())
    }
}

#[test]
fn variables_agree_with_a_sorted_list() {
    let (mut rng, mut variables) = (crate::Rng::new(1), Variables::default());
    let mut model = alloc::collections::BTreeMap::new();
    for step in 0..2000_i64 {
        let name = alloc::format!("g{}", rng.range(0..40));
        if rng.chance(0.4) {
            assert_eq!(variables.remove(&name), model.remove(&name));
        } else {
            variables.set(&name, step);
            model.insert(name, Value::Int(step));
        }
        let list: Vec<_> =
            model.iter().map(|(name, it)| (Name::from(&**name), it.clone())).collect();
        assert_eq!(
            (variables.state_hash(), variables.to_value()),
            (list.state_hash(), list.to_value())
        );
    }
}
