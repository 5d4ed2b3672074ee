//! The custom types of a Tiled project, written from a game's classes.

use super::{TRIGGER, WALL, doors};
use crate::data::Kind;
use crate::schema::visit;
use crate::{Bundle, Data, Error, Game, Value, World, json};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};

/// The colors that Tiled draws objects in: the game's classes take turns.
const CLASS_COLORS: [&str; 5] = ["#ff3fa7d6", "#ff59cd90", "#ffb084cc", "#fff79d84", "#ff4ecdc4"];
const TRIGGER_COLOR: &str = "#fffac05e";
const WALL_COLOR: &str = "#ffee6352";
/// The name of the drop-down of commands.
const EVENTS: &str = "TriggerEvent";

impl<G: Game> World<G> {
    /// The text of a Tiled project that has a custom type for each of the game's classes, and
    /// commands to play and check a map. All else that an `existing` project has is kept, and if
    /// that is up to date its text comes back as it is.
    ///
    /// # Errors
    /// If `existing` is not a Tiled project.
    pub fn tiled_project(existing: Option<&str>) -> Result<String, Error> {
        let before = existing.map(json::parse).transpose()?;
        let mut project = before.clone().unwrap_or_else(|| {
            let folders = ("folders", vec![Value::from(".")].into());
            Value::record([
                ("automappingRulesFile", "".into()),
                ("extensionsPath", "extensions".into()),
                folders,
            ])
        });
        let types = list(&mut project, "propertyTypes")?;
        Types::of::<G>().0.into_iter().try_for_each(|new| merge_type(types, new))?;
        let commands = list(&mut project, "commands")?;
        for (name, words, keys) in
            [("Play map", "--debug --level", "F5"), ("Check map", "check", "F6")]
        {
            if named(commands, &name.into()).is_none() {
                commands.push(command(
                    name,
                    &format!("run -q -p {} -- {words} %mapfile", G::PACKAGE),
                    keys,
                ));
            }
        }
        let unchanged = existing.filter(|_| before.is_some_and(|before| same(&before, &project)));
        Ok(unchanged.map_or_else(|| json::write_pretty(&project), String::from))
    }
}

fn command(name: &str, arguments: &str, shortcut: &str) -> Value {
    Value::record([
        ("arguments", arguments.into()),
        ("command", "cargo".into()),
        ("enabled", true.into()),
        ("name", name.into()),
        ("saveBeforeExecute", true.into()),
        ("shortcut", shortcut.into()),
        ("showOutput", true.into()),
        ("workingDirectory", "%projectpath".into()),
    ])
}

/// The types, and the name that each enum and struct among them has been given.
#[derive(Default)]
struct Types(Vec<Value>, Vec<(Kind, String)>);

impl Types {
    fn of<G: Game>() -> Self {
        let mut types = Self::default();
        let taken = G::CLASSES.iter().map(|class| class.name).chain([TRIGGER, WALL, EVENTS]);
        types.1.extend(taken.map(|name| (Kind::Other, name.into())));
        let blank = |name| member(name, "string", None, "".into());
        let off = |name| member(name, "bool", None, false.into());
        for (table, color) in (1..G::CLASSES.len()).zip(CLASS_COLORS.iter().cycle()) {
            let records = visit!(Class C = table, | | -> Vec<(Kind, Value)> {
                let mut records = vec![(C::kind(), C::default().to_value())];
                C::components().describe(&mut records);
                records
            });
            let mut members = Vec::new();
            for (kind, defaults) in records.unwrap_or_default() {
                let Kind::Record(_, fields) = kind else { continue };
                for (name, kind) in &fields {
                    // Of two with one name, the first is the one that a property sets.
                    if named(&mut members, &(*name).into()).is_none() {
                        let typed = defaults.get(name).and_then(|it| types.member(name, kind, it));
                        members.push(typed.unwrap_or_else(|| blank(name)));
                    }
                }
            }
            members.extend(
                named(&mut members.clone(), &"condition".into())
                    .is_none()
                    .then(|| blank("condition")),
            );
            types.add_class(G::CLASSES[table].name, color, &["object", "tile"], members);
        }
        let events =
            World::<G>::commands().map(|it| it.name).filter(|name| doors::is_for_maps(name));
        // One more would make `check` find every game's project out of date.
        let events = events.filter(|name| !crate::schema::is_default::<G>(name));
        types.add_enum(EVENTS, events);
        let event = member("event", "string", Some(EVENTS), "level".into());
        let trigger = vec![blank("args"), blank("condition"), event, off("once"), off("saved")];
        types.add_class(TRIGGER, TRIGGER_COLOR, &["object"], trigger);
        types.add_class(WALL, WALL_COLOR, &["object"], vec![blank("condition"), off("one_way")]);
        types
    }

    fn add_class(&mut self, name: &str, color: &str, uses: &[&str], mut members: Vec<Value>) {
        crate::sort::stable_by_key(&mut members, |member| member.get("name").map(Value::to_string));
        self.0.push(Value::record([
            ("color", color.into()),
            ("drawFill", true.into()),
            ("id", Value::Null),
            ("members", members.into()),
            ("name", name.into()),
            ("type", "class".into()),
            ("useAs", Value::List(uses.iter().map(|it| (*it).into()).collect())),
        ]));
    }

    fn add_enum<'a>(&mut self, name: &str, values: impl Iterator<Item = &'a str>) {
        self.0.push(Value::record([
            ("id", Value::Null),
            ("name", name.into()),
            ("storageType", "string".into()),
            ("type", "enum".into()),
            ("values", Value::List(values.map(Value::from).collect())),
            ("valuesAsFlags", false.into()),
        ]));
    }

    /// The name of the type for an enum or a struct, which is added if it is new. `sample` shows
    /// which of a struct's fields Tiled can hold.
    fn name(&mut self, wanted: &str, kind: &Kind, sample: &Value) -> String {
        if let Some((_, name)) = self.1.iter().find(|(known, _)| known == kind) {
            return name.clone();
        }
        let mut name = String::from(wanted);
        while self.1.iter().any(|(_, taken)| *taken == name) {
            name.push('_');
        }
        self.1.push((kind.clone(), name.clone()));
        match kind {
            Kind::Choice(_, variants) => self.add_enum(&name, variants.iter().copied()),
            Kind::Record(_, fields) => {
                let member =
                    |(name, kind): &(&str, Kind)| self.member(name, kind, sample.get(name)?);
                let members = fields.iter().filter_map(member).collect();
                self.add_class(&name, CLASS_COLORS[0], &["property"], members);
            }
            _ => {}
        }
        name
    }

    /// A member with its default, if Tiled has a control for it.
    fn member(&mut self, name: &str, kind: &Kind, default: &Value) -> Option<Value> {
        let (storage, custom) = match kind {
            Kind::Bool => ("bool", None),
            Kind::Int => ("int", None),
            Kind::Float => ("float", None),
            Kind::Text => ("string", None),
            Kind::Color => ("color", None),
            Kind::Entity => ("object", None),
            Kind::Choice(wanted, _) => ("string", Some(*wanted)),
            Kind::Record(wanted, _) => ("class", Some(*wanted)),
            _ => return None,
        };
        // Blank stands for `None` where a control can show it.
        let can_be_blank =
            *default == Value::Null && matches!(kind, Kind::Color | Kind::Choice(..));
        let value = stored(kind, default).or_else(|| can_be_blank.then(|| "".into()))?;
        let custom = custom.map(|wanted| self.name(wanted, kind, default));
        Some(member(name, storage, custom.as_deref(), value))
    }
}

/// A value as Tiled stores it, if it can. A struct with a field that it cannot has none.
fn stored(kind: &Kind, value: &Value) -> Option<Value> {
    match (kind, value) {
        (Kind::Entity, _) => Some(Value::Int(0)),
        (Kind::Int, Value::Int(int)) => i32::try_from(*int).ok().map(Value::from),
        (Kind::Float, Value::Float(_)) => value.to_string().parse().ok().map(Value::Float),
        (Kind::Color, Value::Text(_)) => {
            let crate::Color { r, g, b, a } = Data::from_value(value).ok()?;
            Some(format!("#{a:02x}{r:02x}{g:02x}{b:02x}").into())
        }
        (Kind::Bool, Value::Bool(_)) | (Kind::Text | Kind::Choice(..), Value::Text(_)) => {
            Some(value.clone())
        }
        (Kind::Record(_, fields), Value::Record(_)) if !fields.is_empty() => {
            let field = |(name, kind): &(&str, Kind)| {
                Some((String::from(*name), stored(kind, value.get(name)?)?))
            };
            fields.iter().map(field).collect::<Option<_>>().map(Value::Record)
        }
        _ => None,
    }
}

fn member(name: &str, storage: &str, custom: Option<&str>, value: Value) -> Value {
    let custom = custom.map(|custom| ("propertyType", custom.into()));
    let rest = [("type", storage.into()), ("value", value)];
    Value::record([("name", name.into())].into_iter().chain(custom).chain(rest))
}

/// A record's field, which is added as null if it is missing.
fn field<'a>(record: &'a mut Value, key: &str) -> Result<&'a mut Value, Error> {
    let Value::Record(fields) = record else {
        return Err(Error::new(format_args!(
            "expected an object with {key:?}, as a Tiled project has"
        )));
    };
    let place = fields.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
        fields.push((key.into(), Value::Null));
        fields.len() - 1
    });
    Ok(&mut fields[place].1)
}

fn list<'a>(record: &'a mut Value, key: &str) -> Result<&'a mut Vec<Value>, Error> {
    let value = field(record, key)?;
    if *value == Value::Null {
        *value = Value::List(Vec::new());
    }
    match value {
        Value::List(items) => Ok(items),
        _ => Err(Error::new(format_args!("expected {key:?} to be a list"))),
    }
}

fn named<'a>(items: &'a mut [Value], name: &Value) -> Option<&'a mut Value> {
    items.iter_mut().find(|item| item.get("name") == Some(name))
}

/// A type that is there keeps its id, its color, and the members and uses that it has besides.
fn merge_type(types: &mut Vec<Value>, mut new: Value) -> Result<(), Error> {
    let name = field(&mut new, "name")?.clone();
    let enums: Vec<_> =
        types.iter().filter(|it| is_numbered(it) || is_flags(it)).cloned().collect();
    let is_it = |it: &&mut Value| ["name", "type"].iter().all(|key| it.get(key) == new.get(key));
    let Some(old) = types.iter_mut().find(is_it) else {
        let last = types.iter().filter_map(|it| it.get("id")?.as_i64()).max().unwrap_or(0);
        *field(&mut new, "id")? = last.saturating_add(1).into();
        types.push(new);
        return Ok(());
    };
    let place = |error: Error| error.at(format_args!("type {name}"));
    if new.get("values").is_some() {
        // Maps hold the places of a numbered enum's values, so those stay where they are.
        let kept = if is_numbered(old) { usize::MAX } else { 0 };
        let values = list(old, "values").map_err(place)?;
        values.truncate(kept);
        let added = list(&mut new, "values")?;
        added.retain(|it| !values.contains(it));
        values.append(added);
        return Ok(());
    }
    let uses = list(old, "useAs").map_err(place)?;
    let wanted = list(&mut new, "useAs")?;
    wanted.retain(|it| !uses.contains(it));
    uses.append(wanted);
    let members = list(old, "members").map_err(place)?;
    for mut member in list(&mut new, "members")?.drain(..) {
        match named(members, field(&mut member, "name")?) {
            Some(old) if is_stored_otherwise(old, &member, &enums) => {}
            Some(old) => *old = member,
            None => members.push(member),
        }
    }
    Ok(())
}

fn is_numbered(custom_type: &Value) -> bool {
    custom_type.get("storageType").and_then(Value::as_str) == Some("int")
}

fn is_flags(custom_type: &Value) -> bool {
    custom_type.get("valuesAsFlags") == Some(&true.into())
}

/// Whether a member differs from the game's only in that the designer has it as one of these
/// enums, which are flags or are stored as numbers.
fn is_stored_otherwise(old: &Value, new: &Value, enums: &[Value]) -> bool {
    fn means(old: &Value, new: &Value, enums: &[Value]) -> bool {
        let name =
            |of: &Value, place: i64| of.get("values")?.as_list()?.get(place as usize).cloned();
        match (old, new) {
            (Value::Int(place), Value::Text(_)) => {
                enums.iter().any(|it| name(it, *place).as_ref() == Some(new))
            }
            (Value::Record(olds), Value::Record(news)) => {
                let has = |(key, new): &(String, Value)| {
                    old.get(key).is_some_and(|it| means(it, new, enums))
                };
                olds.len() == news.len() && news.iter().all(has)
            }
            _ => same(old, new),
        }
    }
    let custom = old.get("propertyType");
    let values = old.get("value").zip(new.get("value"));
    enums.iter().any(|it| is_flags(it) && it.get("name") == custom)
        || custom.is_some_and(|it| Some(it) == new.get("propertyType"))
            && values.is_some_and(|(old, new)| !same(old, new) && means(old, new, enums))
}

/// Equal but for what Tiled changes when it saves: the order of keys, and `1.0` as `1`.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Record(fields), Value::Record(others)) => {
            fields.len() == others.len()
                && fields.iter().all(|(key, it)| b.get(key).is_some_and(|other| same(it, other)))
        }
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
            a.as_f64().map(|it| it as f32) == b.as_f64().map(|it| it as f32)
        }
        _ => a == b,
    }
}
