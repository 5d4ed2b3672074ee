use crate::{Entity, Value};
use alloc::string::String;
use core::fmt::Write;

/// JSON on one line, with no spaces.
///
/// Parsing it gives the same value back, floats bit for bit, with two exceptions that JSON has no
/// form for: NaN, infinity and [`Entity::NONE`] become `null`, and other handles text.
pub fn write(value: &Value) -> String {
    let mut out = String::new();
    put(&mut out, value, None);
    out
}

/// Like [`write()`], but indented and ending in a line break. A list of plain values stays on one
/// line.
pub fn write_pretty(value: &Value) -> String {
    let mut out = String::new();
    put(&mut out, value, Some(0));
    out + "\n"
}

fn put(out: &mut String, value: &Value, indent: Option<usize>) {
    // Writing to a string cannot fail.
    let mut number = |number: core::fmt::Arguments<'_>| out.write_fmt(number).unwrap_or_default();
    match value {
        Value::Int(int) => number(format_args!("{int}")),
        // The shortest digits that give these bits, always with a point or an exponent.
        Value::Float(float) if float.is_finite() => number(format_args!("{float:?}")),
        Value::Entity(entity) if *entity != Entity::NONE => number(format_args!("\"{entity:?}\"")),
        Value::Null | Value::Float(_) | Value::Entity(_) => out.push_str("null"),
        Value::Bool(true) => out.push_str("true"),
        Value::Bool(false) => out.push_str("false"),
        Value::Text(text) => out.push_str(&miniserde::json::to_string(text)),
        Value::List(items) => {
            let is_tall = items.iter().any(|it| matches!(it, Value::List(_) | Value::Record(_)));
            put_all(out, ['[', ']'], items.iter().map(|item| (None, item)), indent, is_tall);
        }
        Value::Record(fields) => {
            let members = fields.iter().map(|(name, value)| (Some(name), value));
            put_all(out, ['{', '}'], members, indent, !fields.is_empty());
        }
    }
}

fn put_all<'a>(
    out: &mut String,
    [open, close]: [char; 2],
    members: impl Iterator<Item = (Option<&'a String>, &'a Value)>,
    indent: Option<usize>,
    is_tall: bool,
) {
    let break_line = |out: &mut String, deeper: usize| {
        if let Some(indent) = indent.filter(|_| is_tall) {
            out.push('\n');
            out.extend(core::iter::repeat_n("  ", indent + deeper));
        }
    };
    out.push(open);
    for (index, (name, value)) in members.enumerate() {
        if index > 0 {
            out.push_str(if indent.is_some() && !is_tall { ", " } else { "," });
        }
        break_line(out, 1);
        if let Some(name) = name {
            out.push_str(&miniserde::json::to_string(name));
            out.push_str(if indent.is_some() { ": " } else { ":" });
        }
        put(out, value, indent.map(|indent| indent + 1));
    }
    break_line(out, 0);
    out.push(close);
}
