//! From JSON nodes to a [`Condition`].

use super::{Arm, Condition, Effect, Fork, MAX_DEPTH, NewTile, Operand, Test, Variable};
use crate::json::{self, Step};
use crate::{Error, Value, command, level::Property};
use alloc::{boxed::Box, format, string::String, vec::Vec};

/// Each kind of node and its fields. Any node may also have `next`.
const KINDS: [(&str, &[&str]); 11] = [
    ("if", &["op", "left", "right", "else"]),
    ("all", &["of", "else"]),
    ("any", &["of", "else"]),
    ("not", &["of", "else"]),
    ("delete_self", &[]),
    ("hide", &[]),
    ("show", &[]),
    ("set_tile", &["tile", "tileset"]),
    ("set", &["variable", "value"]),
    ("add", &["variable", "value"]),
    ("run", &["command"]),
];

impl Condition {
    /// Reads JSON text: one node, or a list of nodes. Blank text is a condition that does nothing.
    ///
    /// # Errors
    /// The first mistake, with its line and column in the text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        read(&json::parse(text)?, |path| format!("{}", json::locate(text, path)))
    }

    /// Reads nodes that are part of a larger file.
    ///
    /// # Errors
    /// The first mistake, with the way to it, such as `next[1].op`.
    pub fn from_value(nodes: &Value) -> Result<Self, Error> {
        let step = |step: &Step<'_>| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        };
        read(nodes, |path| path.iter().map(step).collect::<String>().trim_start_matches('.').into())
    }

    /// Reads a Tiled property: text that holds JSON, or a class value with the same fields.
    ///
    /// # Errors
    /// Those of [`Self::parse`] or [`Self::from_value`].
    pub fn from_property(property: &Property) -> Result<Self, Error> {
        match property {
            Property::Text(text) => Self::parse(text),
            other => Self::from_value(&other.to_value()),
        }
    }
}

fn read(nodes: &Value, place: impl FnOnce(&[Step<'_>]) -> String) -> Result<Condition, Error> {
    let mut reader = Reader::default();
    let mut root = Arm::default();
    if let Err(error) = reader.nodes(nodes, &mut root) {
        let place = place(&reader.path);
        return Err(if place.is_empty() { error } else { error.at(place) });
    }
    let mut condition = Condition { root, ..reader.condition };
    for variables in [&mut condition.reads, &mut condition.writes] {
        crate::sort::stable_by(variables, Ord::cmp);
        variables.dedup();
    }
    Ok(condition)
}

#[derive(Default)]
struct Reader<'a> {
    condition: Condition,
    /// The way to the value being read. After an error it leads to the mistake.
    path: Vec<Step<'a>>,
    /// How many arms have been given a bit.
    arms: u32,
}

impl<'a> Reader<'a> {
    fn enter<T>(
        &mut self,
        step: Step<'a>,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.path.len() == MAX_DEPTH {
            return Err(Error::new(format_args!("nodes are nested more than {MAX_DEPTH} deep")));
        }
        self.path.push(step);
        let value = read(self)?;
        self.path.pop();
        Ok(value)
    }

    fn optional<T>(
        &mut self,
        node: &'a Value,
        key: &'a str,
        read: impl FnOnce(&mut Self, &'a Value) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        node.get(key)
            .map(|value| self.enter(Step::Key(key), |reader| read(reader, value)))
            .transpose()
    }

    fn required<T>(
        &mut self,
        node: &'a Value,
        key: &'a str,
        read: impl FnOnce(&mut Self, &'a Value) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.optional(node, key, read)?
            .ok_or_else(|| Error::new(format_args!("{key:?} is missing")))
    }

    /// Reads each item of a list, or a value that stands alone. Null is an empty list.
    fn each<T>(
        &mut self,
        value: &'a Value,
        mut read: impl FnMut(&mut Self, &'a Value) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        match value {
            Value::Null => Ok(Vec::new()),
            Value::List(items) => {
                let item =
                    |(index, item)| self.enter(Step::Index(index), |reader| read(reader, item));
                items.iter().enumerate().map(item).collect()
            }
            one => Ok(alloc::vec![read(self, one)?]),
        }
    }

    fn nodes(&mut self, nodes: &'a Value, arm: &mut Arm) -> Result<(), Error> {
        self.each(nodes, |reader, node| reader.node(node, arm)).map(drop)
    }

    fn node(&mut self, node: &'a Value, arm: &mut Arm) -> Result<(), Error> {
        let kind = self.kind(node)?;
        if let Some(test) = self.test_of_kind(node, kind)? {
            let mut fork = Fork { test, passed: Arm::default(), failed: Arm::default() };
            self.optional(node, "next", |reader, next| reader.nodes(next, &mut fork.passed))?;
            self.optional(node, "else", |reader, other| reader.nodes(other, &mut fork.failed))?;
            arm.forks.push(fork);
            return Ok(());
        }
        if arm.bit == 0 {
            let too_many = || Error::new("more than 64 branches have effects; split the condition");
            arm.bit = 1_u64.checked_shl(self.arms).ok_or_else(too_many)?;
            self.arms += 1;
        }
        let effects = self.effects(node, kind)?;
        self.condition.effects.extend(effects.into_iter().map(|effect| (arm.bit, effect)));
        self.optional(node, "next", |reader, next| reader.nodes(next, arm)).map(drop)
    }

    /// A node's kind, once its fields are seen to suit it.
    fn kind(&mut self, node: &'a Value) -> Result<&'static str, Error> {
        let Some(fields) = node.as_record() else {
            return Err(Error::new(format_args!(
                r#"expected a node such as {{"kind": "hide"}}, found {node}"#
            )));
        };
        let (kind, known) = match (node.get("kind"), node.get("op")) {
            (None, Some(_)) => KINDS[0],
            _ => self.required(node, "kind", |_, kind| {
                let name = text(kind)?.trim();
                let found = KINDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                found.ok_or_else(|| Error::unknown("kind", name, KINDS.map(|(known, _)| known)))
            })?,
        };
        let known = || known.iter().chain(&["kind", "next"]);
        let absent: Vec<_> = known().filter(|key| node.get(key).is_none()).collect();
        // Other fields are a writer's notes, unless they look meant for the engine.
        for (key, value) in fields.iter().filter(|(key, _)| !known().any(|known| known == key)) {
            let error = Error::unknown("field", key, &absent);
            let is_misspelled = error.message().ends_with('?');
            if is_misspelled || holds_nodes(value) {
                self.path.push(Step::Key(key));
                return Err(error);
            }
        }
        Ok(kind)
    }

    fn test_of_kind(&mut self, node: &'a Value, kind: &str) -> Result<Option<Test>, Error> {
        let parts = |reader: &mut Self| {
            reader.required(node, "of", |reader, of| reader.each(of, Self::inner_test))
        };
        Ok(Some(match kind {
            "if" => Test::Compare(
                self.required(node, "left", Self::operand)?,
                self.required(node, "op", |_, op| text(op)?.trim().parse())?,
                self.required(node, "right", Self::operand)?,
            ),
            "all" => Test::All(parts(self)?),
            "any" => Test::Any(parts(self)?),
            "not" => match <[Test; 1]>::try_from(parts(self)?) {
                Ok([test]) => Test::Not(Box::new(test)),
                Err(_) => {
                    return Err(Error::new(
                        "\"not\" takes one test; put several in \"all\" or \"any\"",
                    ));
                }
            },
            _ => return Ok(None),
        }))
    }

    fn inner_test(&mut self, node: &'a Value) -> Result<Test, Error> {
        let kind = self.kind(node)?;
        if let Some(key) = ["next", "else"].into_iter().find(|key| node.get(key).is_some()) {
            return Err(Error::new(format_args!(
                "a test inside \"of\" has no {key:?}; move it outside"
            )));
        }
        self.test_of_kind(node, kind)?.ok_or_else(|| {
            Error::new(format_args!("{kind:?} is an effect; \"of\" takes if, all, any and not"))
        })
    }

    fn effects(&mut self, node: &'a Value, kind: &str) -> Result<Vec<Effect>, Error> {
        Ok(alloc::vec![match kind {
            "delete_self" => Effect::DeleteSelf,
            "hide" => Effect::Hide,
            "show" => Effect::Show,
            "set_tile" => Effect::SetTile(NewTile {
                tileset: self.optional(node, "tileset", |_, name| text(name).map(String::from))?,
                id: self.required(node, "tile", |_, id| {
                    let number = id.as_i64().and_then(|id| id.try_into().ok());
                    number
                        .ok_or_else(|| Error::new(format_args!("expected a tile's id, found {id}")))
                })?,
            }),
            "set" => Effect::Set(
                self.required(node, "variable", Self::target)?,
                self.required(node, "value", Self::operand)?,
            ),
            "add" => Effect::Add(
                self.required(node, "variable", Self::target)?,
                self.optional(node, "value", Self::amount)?.unwrap_or(Operand::Constant(1.into())),
            ),
            _ => return self.required(node, "command", Self::commands),
        }])
    }

    fn commands(&mut self, line: &Value) -> Result<Vec<Effect>, Error> {
        let commands = command::parse(text(line)?)?;
        if commands.is_empty() {
            return Err(Error::new("there is no command"));
        }
        for command in &commands {
            command.check_for_content()?;
            if command.name() == "set" {
                self.condition.writes.push(command.text(0)?.parse()?);
            }
        }
        Ok(commands.into_iter().map(Effect::Run).collect())
    }

    fn target(&mut self, name: &Value) -> Result<Variable, Error> {
        let variable: Variable = text(name)?.parse()?;
        self.condition.writes.push(variable.clone());
        Ok(variable)
    }

    fn amount(&mut self, value: &Value) -> Result<Operand, Error> {
        match self.operand(value)? {
            Operand::Constant(constant) if constant.as_f64().is_none() => {
                Err(Error::new(format_args!("expected a number or a variable, found {value}")))
            }
            operand => Ok(operand),
        }
    }

    fn operand(&mut self, value: &Value) -> Result<Operand, Error> {
        match (value, value.get("text")) {
            (Value::Text(word), _) => match Value::from_word(word) {
                Value::Text(name) => {
                    let variable: Variable = name.parse()?;
                    self.condition.reads.push(variable.clone());
                    Ok(Operand::Variable(variable))
                }
                spelled => Ok(Operand::Constant(spelled)),
            },
            (_, Some(literal @ Value::Text(_))) => Ok(Operand::Constant(literal.clone())),
            (Value::List(_) | Value::Record(_), _) => Err(Error::new(format_args!(
                r#"expected a variable, a number, true, false or {{"text": "..."}}, found {value}"#
            ))),
            _ => Ok(Operand::Constant(value.clone())),
        }
    }
}

fn text(value: &Value) -> Result<&str, Error> {
    value.as_str().ok_or_else(|| Error::new(format_args!("expected text in quotes, found {value}")))
}

fn holds_nodes(value: &Value) -> bool {
    let is_node = |value: &Value| value.get("kind").or(value.get("op")).is_some();
    is_node(value) || value.as_list().is_some_and(|items| items.iter().any(is_node))
}
