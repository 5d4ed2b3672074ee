//! A value as bytes. Unlike JSON they hold handles and every float. Their layout is no promise.

use miniflow_core::{Entity, Error, Value};

/// Changes with the layout, here or of the exported world.
const VERSION: u8 = 1;
/// Far more than any state, and little enough for the stack.
const DEEPEST: usize = 500;

/// The version, the value, and a checksum of both.
pub(crate) fn to_bytes(value: &Value) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    put(&mut bytes, value);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Value, Error> {
    let is_whole = |(rest, sum): &(&[u8], &[u8; 4])| crc32fast::hash(rest).to_le_bytes() == **sum;
    let damaged = || Error::new("the state in it is damaged");
    match bytes.split_last_chunk().filter(is_whole).ok_or_else(damaged)?.0 {
        [VERSION, rest @ ..] => take(&mut { rest }, 0).ok_or_else(damaged),
        _ => Err(Error::new("the state in it is from another version of the engine")),
    }
}

fn put(bytes: &mut Vec<u8>, value: &Value) {
    let mut head = |tag: u8, number: u64| {
        bytes.push(tag);
        put_number(bytes, number);
    };
    match value {
        Value::Bool(it) => head(1, (*it).into()),
        Value::Int(it) => head(2, *it as u64),
        // Swapped, the zeros that most floats end in take no room.
        Value::Float(it) => head(3, it.to_bits().swap_bytes()),
        Value::Entity(it) => head(4, it.0),
        Value::Text(text) => put_text(bytes, text),
        Value::List(items) => {
            head(6, items.len() as u64);
            items.iter().for_each(|item| put(bytes, item));
        }
        Value::Record(fields) => {
            head(7, fields.len() as u64);
            for (name, value) in fields {
                put_text(bytes, name);
                put(bytes, value);
            }
        }
        _ => head(0, 0),
    }
}

fn put_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.push(5);
    put_number(bytes, text.len() as u64);
    bytes.extend(text.as_bytes());
}

/// LEB128.
fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

fn take(bytes: &mut &[u8], depth: usize) -> Option<Value> {
    let (tag, number) = (*bytes.split_off_first()?, take_number(bytes)?);
    Some(match tag {
        0 => Value::Null,
        1 => Value::Bool(number != 0),
        2 => Value::Int(number as i64),
        3 => Value::Float(f64::from_bits(number.swap_bytes())),
        4 => Value::Entity(Entity(number)),
        5 => str::from_utf8(bytes.split_off(..usize::try_from(number).ok()?)?).ok()?.into(),
        6 if depth < DEEPEST => {
            Value::List((0..number).map(|_| take(bytes, depth + 1)).collect::<Option<_>>()?)
        }
        7 if depth < DEEPEST => {
            let field = |_| match take(bytes, DEEPEST)? {
                Value::Text(name) => Some((name, take(bytes, depth + 1)?)),
                _ => None,
            };
            Value::Record((0..number).map(field).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniflow_core::Data;

    #[test]
    fn every_kind_of_value_comes_back_and_any_damage_is_refused() {
        let numbers = [f64::NAN, -0.0, 0.1].map(Value::Float);
        let value = Value::record([
            ("numbers", Value::List([&numbers[..], &[i64::MIN.into(), true.into()]].concat())),
            ("é", Value::record([("handle", Entity::new(3, 9).into()), ("", Value::Null)])),
        ]);
        let bytes = to_bytes(&value);
        assert_eq!(from_bytes(&bytes).unwrap().state_hash(), value.state_hash());
        for place in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[place] ^= 1;
            assert!(from_bytes(&changed).is_err() && from_bytes(&bytes[..place]).is_err());
        }
    }
}
