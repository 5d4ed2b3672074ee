//! Where two exported worlds differ.

use miniflow_core::{Data, Value};

/// One cause soon spreads, so the first few say it all.
const MOST: usize = 5;
/// Characters of a value that are shown.
const LONGEST_VALUE: usize = 80;
/// Steps on the way to a field that tell a reader nothing.
const SILENT: [&str; 5] = ["scenes", "entities", "components", "data", "values"];

/// A line for each of the first fields that differ, the game's own before the engine's. `sides`
/// says where each value is, such as "in this build".
pub(crate) fn differences(first: &Value, second: &Value, sides: [&str; 2]) -> String {
    let mut search = Search { sides, lines: Vec::new() };
    search.compare("", Some(first), Some(second));
    match search.lines.is_empty() {
        true => {
            "\n  every field is the same, so classes, fields or variants have another order".into()
        }
        false => search.lines.iter().map(|line| format!("\n  {line}")).collect(),
    }
}

struct Search<'a> {
    sides: [&'a str; 2],
    lines: Vec<String>,
}

impl Search<'_> {
    fn compare(&mut self, path: &str, first: Option<&Value>, second: Option<&Value>) {
        if self.lines.len() == MOST || first.map(Data::state_hash) == second.map(Data::state_hash) {
            return;
        }
        match (first, second) {
            (Some(whole @ Value::Record(fields)), Some(other @ Value::Record(others))) => {
                let added = others.iter().filter(|(name, _)| whole.get(name).is_none());
                for (name, _) in fields.iter().chain(added) {
                    let (first, second) = (whole.get(name), other.get(name));
                    let owners = whole.get("owners").filter(|_| name == "values");
                    match first.and_then(Value::as_list).zip(second.and_then(Value::as_list)) {
                        Some(lists) => self.compare_lists(path, name, lists, owners),
                        None => self.compare(&join(path, name), first, second),
                    }
                }
            }
            (Some(Value::List(first)), Some(Value::List(second))) => {
                self.compare_lists(path, "", (first, second), None);
            }
            _ => {
                let ([here, there], [first, second]) = (self.sides, [first, second].map(show));
                self.lines.push(format!("{path} is {first} {here}, and {second} {there}"));
            }
        }
    }

    /// An item goes by its entity, or else by its index.
    fn compare_lists(
        &mut self,
        path: &str,
        name: &str,
        (first, second): (&[Value], &[Value]),
        owners: Option<&Value>,
    ) {
        let list = join(path, name);
        for index in 0..first.len().max(second.len()) {
            let item = first.get(index).or(second.get(index));
            let entity =
                item.and_then(|it| it.get("entity")).or_else(|| owners?.as_list()?.get(index));
            let path = match (entity, item.and_then(|it| it.get("name")?.as_str())) {
                (Some(Value::Entity(entity)), own) => {
                    let own = own.map(|name| format!(" {name:?}")).unwrap_or_default();
                    let kind = if list.is_empty() { "entity" } else { &list };
                    format!("{kind}{own} {}", entity.address())
                }
                _ if name == "scenes" => String::new(),
                _ => join(&list, &index.to_string()),
            };
            self.compare(&path, first.get(index), second.get(index));
        }
    }
}

fn join(path: &str, name: &str) -> String {
    match path {
        _ if name.is_empty() || SILENT.contains(&name) => path.into(),
        "" => name.into(),
        "globals" => format!(":{name}"),
        _ => format!("{path}.{name}"),
    }
}

fn show(value: Option<&Value>) -> String {
    let text = match value {
        None => return "absent".into(),
        Some(Value::Text(text)) => format!("{text:?}"),
        Some(value) => value.to_string(),
    };
    match text.chars().count() > LONGEST_VALUE {
        true => text.chars().take(LONGEST_VALUE).chain(['…']).collect(),
        false => text,
    }
}
