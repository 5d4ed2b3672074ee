//! [`Data`] for single values.

use super::{Assign, Data, Hasher, Kind, Value};
use crate::{Color, Entity, Error, Vec2};
use alloc::{format, string::String, string::ToString, vec};

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Data for $int {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                hasher.write(*self as u64);
            }

            fn to_value(&self) -> Value {
                match i64::try_from(*self as i128) {
                    Ok(int) => Value::Int(int),
                    Err(_) => Value::Text(self.to_string()),
                }
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                let string_value = value.as_str().and_then(|text| text.parse().ok());
                let int = string_value.or_else(|| Self::try_from(i128::from(value.as_i64()?)).ok());
                *self = int.ok_or_else(|| {
                    let wanted = format!("a whole number from {} to {}", Self::MIN, Self::MAX);
                    assign.mismatch(wanted, value)
                })?;
                Ok(())
            }

            fn kind() -> Kind {
                Kind::Int
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// JSON has no word for NaN or infinity, so those travel as this prefix and their bits in hex.
const BITS_PREFIX: &str = "bits:";

macro_rules! floats {
    ($($float:ty, $bits:ty;)*) => {$(
        impl Data for $float {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                // Processors differ in the sign and payload that they give a NaN.
                hasher.write(if self.is_nan() { u64::MAX } else { self.to_bits().into() });
            }

            fn to_value(&self) -> Value {
                if self.is_finite() {
                    Value::Float((*self).into())
                } else {
                    Value::Text(format!("{BITS_PREFIX}{:x}", self.to_bits()))
                }
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                let bits = value.as_str().and_then(|text| text.strip_prefix(BITS_PREFIX));
                let number = match bits {
                    Some(hex) => <$bits>::from_str_radix(hex, 16).ok().map(Self::from_bits),
                    None => value.as_f64().map(|x| x as Self).filter(|x| x.is_finite()),
                };
                *self = number.ok_or_else(|| assign.mismatch("a finite number", value))?;
                Ok(())
            }

            fn kind() -> Kind {
                Kind::Float
            }
        }
    )*};
}

floats!(f32, u32; f64, u64;);

/// Implements `Data` for a `Copy` type from its hash word and its two conversions.
macro_rules! word {
    ($type:ty, $kind:expr, $wanted:literal, $word:expr, $to:expr, $from:expr) => {
        impl Data for $type {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                hasher.write($word(*self));
            }

            fn to_value(&self) -> Value {
                $to(*self)
            }

            fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
                *self = $from(value).ok_or_else(|| assign.mismatch($wanted, value))?;
                Ok(())
            }

            fn kind() -> Kind {
                $kind
            }
        }
    };
}

word!(bool, Kind::Bool, "true or false", u64::from, Value::Bool, Value::as_bool);
word!((), Kind::Other, "nothing", |()| 0, |()| Value::Null, |_| Some(()));
word!(char, Kind::Text, "one character", u64::from, string_value, |v: &Value| v
    .to_string()
    .parse()
    .ok());
word!(
    Color,
    Kind::Color,
    "a colour, #RRGGBB or #AARRGGBB",
    |c: Color| u32::from_le_bytes([c.r, c.g, c.b, c.a]).into(),
    string_value,
    |value: &Value| value.as_str()?.parse().ok()
);
word!(
    Entity,
    Kind::Entity,
    "an entity",
    |entity: Entity| entity.0,
    |entity| if entity == Entity::NONE { Value::Null } else { Value::Entity(entity) },
    |value: &Value| match value {
        Value::Entity(entity) => Some(*entity),
        Value::Null => Some(Entity::NONE),
        _ => None,
    }
);

fn string_value(value: impl ToString) -> Value {
    Value::Text(value.to_string())
}

impl Data for String {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_bytes(self.as_bytes());
    }

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        match value {
            Value::Text(text) => self.clone_from(text),
            Value::Bool(_) | Value::Int(_) | Value::Float(_) => *self = value.to_string(),
            _ => return Err(assign.mismatch("text", value)),
        }
        Ok(())
    }

    fn kind() -> Kind {
        Kind::Text
    }
}

/// Written as `{"x": 1, "y": 2}`, and read from that, `[1, 2]` or `"1, 2"`.
impl Data for Vec2 {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        (self.x, self.y).hash_into(hasher);
    }

    fn to_value(&self) -> Value {
        Value::record([("x", self.x.to_value()), ("y", self.y.to_value())])
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        match value {
            Value::Record(fields) => {
                for (name, part) in fields {
                    match name.as_str() {
                        "x" => assign.part(name, &mut self.x, part)?,
                        "y" => assign.part(name, &mut self.y, part)?,
                        _ => assign.skip(name, &["x", "y"]),
                    }
                }
            }
            Value::List(_) => {
                let mut pair = (self.x, self.y);
                pair.assign(value, assign)?;
                (self.x, self.y) = pair;
            }
            _ => {
                let parsed = value.as_str().and_then(|text| text.parse().ok());
                *self = parsed.ok_or_else(|| assign.mismatch("two numbers, x and y", value))?;
            }
        }
        Ok(())
    }

    fn kind() -> Kind {
        Kind::Record("Vec2", vec![("x", Kind::Float), ("y", Kind::Float)])
    }
}

impl Data for Value {
    fn hash_into(&self, hasher: &mut Hasher) {
        fn tagged(hasher: &mut Hasher, tag: u64, inner: &impl Data) {
            hasher.write(tag);
            inner.hash_into(hasher);
        }
        match self {
            Self::Null => hasher.write(0),
            Self::Bool(inner) => tagged(hasher, 1, inner),
            Self::Int(inner) => tagged(hasher, 2, inner),
            Self::Float(inner) => tagged(hasher, 3, inner),
            Self::Text(inner) => tagged(hasher, 4, inner),
            Self::Entity(inner) => tagged(hasher, 5, inner),
            Self::List(inner) => tagged(hasher, 6, inner),
            Self::Record(inner) => tagged(hasher, 7, inner),
        }
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn assign(&mut self, value: &Value, _: &mut Assign) -> Result<(), Error> {
        self.clone_from(value);
        Ok(())
    }
}
