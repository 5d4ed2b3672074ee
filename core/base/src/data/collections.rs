//! [`Data`] for values that hold other values.

use super::{Assign, Data, Hasher, Kind, Value};
use crate::Error;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{boxed::Box, vec, vec::Vec};
use smallvec::SmallVec;

fn list<'a, T: Data>(items: impl IntoIterator<Item = &'a T>) -> Value {
    Value::List(items.into_iter().map(T::to_value).collect())
}

fn hash_items<'a, T: Data>(items: impl ExactSizeIterator<Item = &'a T>, hasher: &mut Hasher) {
    hasher.write(items.len() as u64);
    items.for_each(|item| item.hash_into(hasher));
}

fn collect<T: Data, C: Default + Extend<T>>(
    value: &Value,
    assign: &mut Assign,
) -> Result<C, Error> {
    let items = value.as_list().ok_or_else(|| assign.mismatch("a list", value))?;
    let mut all = C::default();
    for (index, value) in items.iter().enumerate() {
        let mut item = T::default();
        assign.part(index, &mut item, value)?;
        all.extend([item]);
    }
    Ok(all)
}

macro_rules! sequences {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> Data for $type {
            fn hash_into(&self, hasher: &mut Hasher) {
                hash_items(self.iter(), hasher);
            }

            fn copy_from(&mut self, other: &Self) {
                self.truncate(other.len());
                self.iter_mut().zip(other).for_each(|(item, other)| item.copy_from(other));
                self.extend(other.iter().skip(self.len()).cloned());
            }

            fn to_value(&self) -> Value {
                list(self)
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                *self = collect::<T, _>(value, assign)?;
                Ok(())
            }
        }
    )*};
}

sequences! {
    [T: Data] Vec<T>;
    [T: Data] VecDeque<T>;
    [T: Data, const N: usize] SmallVec<[T; N]>;
}

impl<T: Data, const N: usize> Data for [T; N]
where
    Self: Default,
{
    fn hash_into(&self, hasher: &mut Hasher) {
        hash_items(self.iter(), hasher);
    }

    fn copy_from(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(item, other)| item.copy_from(other));
    }

    fn to_value(&self) -> Value {
        list(self)
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let mut pairs = self.iter_mut().zip(assign.items(value, N)?).enumerate();
        pairs.try_for_each(|(index, (item, value))| assign.part(index, item, value))
    }
}

impl<T: Data + Ord> Data for BTreeSet<T> {
    fn hash_into(&self, hasher: &mut Hasher) {
        hash_items(self.iter(), hasher);
    }

    fn to_value(&self) -> Value {
        list(self)
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        *self = collect(value, assign)?;
        Ok(())
    }
}

/// A record when every key is text, and otherwise a list of pairs.
impl<K: Data + Ord, V: Data> Data for BTreeMap<K, V> {
    fn hash_into(&self, hasher: &mut Hasher) {
        hash_items(self.keys(), hasher);
        hash_items(self.values(), hasher);
    }

    fn copy_from(&mut self, other: &Self) {
        if self.keys().eq(other.keys()) {
            self.values_mut().zip(other.values()).for_each(|(value, other)| value.copy_from(other));
        } else {
            self.clone_from(other);
        }
    }

    fn to_value(&self) -> Value {
        let field = |(key, value): (&K, &V)| match key.to_value() {
            Value::Text(name) => Some((name, value.to_value())),
            _ => None,
        };
        let pair = |(key, value): (&K, &V)| Value::List(vec![key.to_value(), value.to_value()]);
        match self.iter().map(field).collect() {
            Some(fields) => Value::Record(fields),
            None => Value::List(self.iter().map(pair).collect()),
        }
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let Value::Record(fields) = value else {
            *self = collect::<(K, V), _>(value, assign)?;
            return Ok(());
        };
        self.clear();
        for (name, value) in fields {
            let mut key = K::default();
            assign.part(name, &mut key, &Value::Text(name.clone()))?;
            assign.part(name, self.entry(key).or_default(), value)?;
        }
        Ok(())
    }
}

/// `None` is null and `Some` is its content, which is wrapped in a list only if it could itself
/// be null.
impl<T: Data> Data for Option<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hash_items(self.iter(), hasher);
    }

    fn copy_from(&mut self, other: &Self) {
        match (self, other) {
            (Some(inner), Some(other)) => inner.copy_from(other),
            (this, _) => *this = other.clone(),
        }
    }

    fn to_value(&self) -> Value {
        match self.as_ref().map(T::to_value) {
            Some(inner) if is_wrapped_null(&inner) => Value::List(vec![inner]),
            inner => inner.unwrap_or_default(),
        }
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        match (value, value.as_list()) {
            (Value::Null, _) => *self = None,
            (_, Some([inner])) if is_wrapped_null(inner) => {
                self.get_or_insert_default().assign(inner, assign)?;
            }
            _ => self.get_or_insert_default().assign(value, assign)?,
        }
        Ok(())
    }

    fn kind() -> Kind {
        T::kind()
    }
}

/// Whether this is null, alone or inside lists of one.
fn is_wrapped_null(value: &Value) -> bool {
    *value == Value::Null || matches!(value.as_list(), Some([inner]) if is_wrapped_null(inner))
}

impl<T: Data> Data for Box<T> {
    fn hash_into(&self, hasher: &mut Hasher) {
        T::hash_into(self, hasher);
    }

    fn copy_from(&mut self, other: &Self) {
        T::copy_from(self, other);
    }

    fn to_value(&self) -> Value {
        T::to_value(self)
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        T::assign(self, value, assign)
    }
}

macro_rules! tuples {
    ($($count:literal: $($index:tt $type:ident),*;)*) => {$(
        impl<$($type: Data),*> Data for ($($type,)*) {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                $(self.$index.hash_into(hasher);)*
            }

            fn copy_from(&mut self, other: &Self) {
                $(self.$index.copy_from(&other.$index);)*
            }

            fn to_value(&self) -> Value {
                Value::List(vec![$(self.$index.to_value()),*])
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                let items = assign.items(value, $count)?;
                $(assign.part($index, &mut self.$index, &items[$index])?;)*
                Ok(())
            }
        }
    )*};
}

tuples! {
    2: 0 A, 1 B;
    3: 0 A, 1 B, 2 C;
    4: 0 A, 1 B, 2 C, 3 D;
}
