//! Paths such as `party.0.health` into a [`Value`]. A key may itself hold dots.

use crate::Value;
use alloc::vec::Vec;

/// Follows a path as far as it leads: the index of each field or item, and what is left of it.
pub(crate) fn follow<'p>(mut value: &Value, mut path: &'p str) -> (Vec<usize>, Option<&'p str>) {
    let mut indices = Vec::new();
    loop {
        let after = |key: &str| match path.strip_prefix(key)? {
            "" => Some(None),
            rest => rest.strip_prefix('.').map(Some),
        };
        let step = match value {
            Value::Record(fields) => {
                let fitting =
                    fields.iter().enumerate().filter(|(_, (key, _))| after(key).is_some());
                let longest = fitting.max_by_key(|(_, (key, _))| key.len());
                longest.map(|(index, (key, value))| (index, value, key.as_str()))
            }
            Value::List(items) => path.split('.').next().and_then(|word| {
                let index: usize = word.parse().ok()?;
                Some((index, items.get(index)?, word))
            }),
            _ => None,
        };
        let Some((index, inner, key)) = step else { return (indices, Some(path)) };
        indices.push(index);
        let Some(rest) = after(key).flatten() else { return (indices, None) };
        (value, path) = (inner, rest);
    }
}

pub(crate) fn child(value: &Value, index: usize) -> Option<&Value> {
    value.as_record().map_or_else(|| value.as_list()?.get(index), |all| Some(&all.get(index)?.1))
}

pub(crate) fn reach<'a>(value: &'a mut Value, indices: &[usize]) -> Option<&'a mut Value> {
    indices.iter().try_fold(value, |value, index| match value {
        Value::Record(fields) => Some(&mut fields.get_mut(*index)?.1),
        Value::List(items) => items.get_mut(*index),
        _ => None,
    })
}

/// Takes a field or an item out.
pub(crate) fn remove(value: &mut Value, indices: &[usize]) -> Option<Value> {
    let (last, parent) = indices.split_last()?;
    match reach(value, parent)? {
        Value::Record(fields) if *last < fields.len() => Some(fields.remove(*last).1),
        Value::List(items) if *last < items.len() => Some(items.remove(*last)),
        _ => None,
    }
}
