//! Tiled stores an enum by name, by number or as flags. This gives a variable the form it needs.

use crate::Value;
use crate::level::{Properties, Property};
use alloc::{string::String, vec::Vec};

/// The value of a property with its enums in the form of `like`, the variable's value so far.
/// There is none if it has no enum.
pub(super) fn convert(
    properties: &Properties,
    name: &str,
    like: &Value,
    object: &impl Fn(u32) -> Value,
) -> Option<Value> {
    let property = properties.get(name)?;
    if let Property::Class { members, .. } = property {
        let (mut value, mut has_enum) = (property.to_value_with(object), false);
        let Value::Record(fields) = &mut value else { return None };
        for (name, field) in fields {
            if let Some(converted) =
                convert(members, name, like.get(name).unwrap_or(&Value::Null), object)
            {
                (*field, has_enum) = (converted, true);
            }
        }
        return has_enum.then_some(value);
    }
    let of_enum = properties.enum_of(name)?;
    let chosen = of_enum.chosen(property)?;
    Some(match (like, &chosen[..]) {
        (Value::Int(_), [(place, _)]) if !of_enum.is_flags => Value::Int(*place as i64),
        (Value::Int(_), _) => {
            Value::Int(chosen.iter().fold(0, |bits, it| bits | 1 << it.0.min(62)))
        }
        (Value::Record(fields), _) if of_enum.is_flags => {
            let plain = |name: &str| name.replace(['_', ' '], "").to_lowercase();
            let mut flags: Vec<_> = fields.iter().map(|it| (it.0.clone(), false.into())).collect();
            for (_, name) in chosen {
                match flags.iter_mut().find(|flag: &&mut (String, _)| plain(&flag.0) == plain(name))
                {
                    Some(flag) => flag.1 = true.into(),
                    None => flags.push((name.into(), true.into())),
                }
            }
            Value::Record(flags)
        }
        (Value::Text(_) | Value::Null | Value::Record(_), [(_, name)]) => (*name).into(),
        (Value::Null, []) => Value::Null,
        _ => Value::List(chosen.iter().map(|(_, name)| (*name).into()).collect()),
    })
}
