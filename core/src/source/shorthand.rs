//! The short forms of conditions and effects, which become the nodes that levels have.

use crate::command::{self, Op};
use crate::condition::Condition;
use crate::{Error, Value};
use alloc::{format, string::ToString, vec, vec::Vec};

/// What the globals that count nodes of dialogue begin with.
pub(crate) const SEEN: &str = "seen.";
/// Brackets and `not`s inside each other. Reading recurses.
const MAX_DEPTH: usize = 12;

/// Reads an `if`. In `file`, a node may go by its own name alone.
pub(crate) fn test(value: &Value, file: &str) -> Result<Condition, Error> {
    let condition = expand(value, |text| {
        let mut parser = Parser { words: words(text)?, at: 0, file };
        let node = parser.any(0)?;
        match parser.words.get(parser.at) {
            Some(word) => Err(Error::new(format_args!("expected `and` or `or`, found `{word}`"))),
            None => Ok(vec![node]),
        }
    })?;
    if condition.all_effects().next().is_some() {
        return Err(Error::new("a condition has no effects here; put them in \"do\""));
    }
    Ok(condition)
}

/// Reads a `do`.
pub(crate) fn effects(value: &Value) -> Result<Condition, Error> {
    let node = |command: command::Command| {
        if command.name() != "add" {
            return Ok(Value::record([
                ("kind", "run".into()),
                ("command", command.to_string().into()),
            ]));
        }
        command.check_count(1..=2)?;
        let amount = command.argument(1).map_or(Value::Int(1), |amount| amount.value());
        Ok(Value::record([
            ("kind", "add".into()),
            ("variable", command.text(0)?.into()),
            ("value", amount),
        ]))
    };
    expand(value, |text| command::parse(text)?.into_iter().map(node).collect())
}

fn expand(
    value: &Value,
    short: impl Fn(&str) -> Result<Vec<Value>, Error>,
) -> Result<Condition, Error> {
    let (mut nodes, mut is_short) = (Vec::new(), true);
    for item in value.as_list().unwrap_or(core::slice::from_ref(value)) {
        match item {
            Value::Text(text) => nodes.extend(short(text)?),
            Value::Null => {}
            node => {
                is_short = false;
                nodes.push(node.clone());
            }
        }
    }
    let nodes = <[Value; 1]>::try_from(nodes).map_or_else(Value::List, |[node]| node);
    // A place within nodes that the writer never saw would only confuse.
    Condition::from_value(&nodes).map_err(|it| if is_short { Error::new(it.message()) } else { it })
}

fn words(mut text: &str) -> Result<Vec<&str>, Error> {
    let is_sign = |character| "<>=!".contains(character);
    let mut words = Vec::new();
    loop {
        text = text.trim_start();
        let end = match text.chars().next() {
            None => return Ok(words),
            Some(quote @ ('\'' | '"')) => {
                2 + text[1..].find(quote).ok_or_else(|| Error::new("a quote is not closed"))?
            }
            Some('(' | ')') => 1,
            Some(sign) if is_sign(sign) => 1 + usize::from(text[1..].starts_with('=')),
            Some(_) => {
                let end = text.find(|c: char| c.is_whitespace() || is_sign(c) || "()".contains(c));
                end.unwrap_or(text.len())
            }
        };
        words.push(&text[..end]);
        text = &text[end..];
    }
}

struct Parser<'a> {
    words: Vec<&'a str>,
    at: usize,
    file: &'a str,
}

fn group(kind: &str, tests: Vec<Value>) -> Value {
    Value::record([("kind", kind.into()), ("of", tests.into())])
}

fn comparison(left: Value, op: Op, right: Value) -> Value {
    Value::record([("left", left), ("op", op.to_string().into()), ("right", right)])
}

impl Parser<'_> {
    fn eat(&mut self, spellings: &[&str]) -> bool {
        let is_it = |word: &&str| spellings.iter().any(|it| it.eq_ignore_ascii_case(word));
        let found = self.words.get(self.at).is_some_and(is_it);
        self.at += usize::from(found);
        found
    }

    /// One test, or several with one of `joints` between them.
    fn chain(
        &mut self,
        kind: &str,
        joints: &[&str],
        test: impl Fn(&mut Self) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let mut tests = vec![test(self)?];
        while self.eat(joints) {
            tests.push(test(self)?);
        }
        Ok(<[Value; 1]>::try_from(tests).map_or_else(|tests| group(kind, tests), |[test]| test))
    }

    fn any(&mut self, depth: usize) -> Result<Value, Error> {
        self.chain("any", &["or", "||"], |it| it.chain("all", &["and", "&&"], |it| it.one(depth)))
    }

    fn one(&mut self, depth: usize) -> Result<Value, Error> {
        if depth == MAX_DEPTH {
            return Err(Error::new(format_args!(
                "the condition is nested more than {MAX_DEPTH} deep"
            )));
        }
        if self.eat(&["not", "!"]) {
            return Ok(group("not", vec![self.one(depth + 1)?]));
        }
        if self.eat(&["("]) {
            let inner = self.any(depth + 1)?;
            return self.eat(&[")"]).then_some(inner).ok_or_else(|| Error::new("a `)` is missing"));
        }
        let left = self.operand()?;
        let op = self.words.get(self.at).map(|word| if *word == "=" { "==" } else { word });
        if let Some(op) = op.and_then(|op| op.parse().ok()) {
            self.at += 1;
            return Ok(comparison(left, op, self.operand()?));
        }
        let untrue = [Value::Int(0), Value::Null, Value::record([("text", "".into())])];
        Ok(group("all", untrue.map(|it| comparison(left.clone(), Op::Ne, it)).into()))
    }

    fn operand(&mut self) -> Result<Value, Error> {
        let is_node = self.eat(&["seen"]);
        let word = self
            .words
            .get(self.at)
            .filter(|word| !word.starts_with(['<', '>', '=', '!', '(', ')']));
        let word = *word.ok_or_else(|| Error::new("expected a variable, a number or 'text'"))?;
        self.at += 1;
        Ok(match word {
            _ if is_node && (word.contains('.') || self.file.is_empty()) => {
                format!(":{SEEN}{word}").into()
            }
            _ if is_node => format!(":{SEEN}{}.{word}", self.file).into(),
            _ if word.starts_with(['\'', '"']) => {
                Value::record([("text", word[1..word.len() - 1].into())])
            }
            _ => word.into(),
        })
    }
}
