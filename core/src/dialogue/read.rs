//! From `assets/dialogues/` to [`Dialogues`].

use super::direction::Direction;
use super::{Arm, Dialogues, Guard, Op, Speaker};
use crate::command::{self, Command};
use crate::condition::Condition;
use crate::json::{self, Step};
use crate::source::{self, Mention, Problems, SEEN, Source, What, shorthand};
use crate::sprite::Sprites;
use crate::strings::Strings;
use crate::{Data, Error, Name, Value};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};
use miniflow_level::files::{Files, stem};

const FOLDER: &str = "assets/dialogues";
/// The version of the format, which a file may state as `$format`.
const FORMAT: i64 = 1;
const NARRATOR: &str = "narrator";
const FILE_FIELDS: [&str; 5] = ["name", "portrait", "voice", "nodes", "note"];
const STEP_FIELDS: [&str; 14] = [
    "if", "once", "do", "say", "who", "portrait", "key", "then", "random", "choices", "goto",
    "end", "else", "note",
];
/// A speaker of one of these names keeps it, since files from before them could have one.
const LATER_STEP_FIELDS: [&str; 3] = ["stage", "expression", "cancel"];

/// What a file may refer to.
struct Known<'a> {
    speakers: BTreeSet<&'a str>,
    /// Files that are there and could not be read, so that nothing is known of their nodes.
    unread: BTreeSet<&'a str>,
    nodes: BTreeSet<String>,
    /// By speaker.
    portraits: BTreeMap<&'a str, &'a str>,
    check_command: fn(&Command) -> Result<(), Error>,
    sprites: &'a Sprites,
}

impl Known<'_> {
    fn node(&self, name: &str) -> Result<(), Error> {
        let (file, own) = name.split_once('.').unwrap_or((name, ""));
        if self.nodes.contains(name) || self.unread.contains(file) {
            return Ok(());
        }
        let siblings = self.nodes.iter().filter_map(|it| it.strip_prefix(file)?.strip_prefix('.'));
        Err(match self.speakers.contains(file) {
            true => Error::unknown(&format!("node of {file}"), own, siblings),
            false => Error::unknown("dialogue file", file, &self.speakers),
        })
    }
}

impl Dialogues {
    /// Reads the files, and defines the text that is written in them.
    pub(crate) fn read(
        files: &impl Files,
        check_command: fn(&Command) -> Result<(), Error>,
        sprites: &Sprites,
        strings: &mut Strings,
        problems: &mut Problems,
    ) -> Self {
        let names = source::json_files(files, FOLDER);
        let mut sources = Source::read_folder(files, FOLDER, problems);
        // A check notes where everything is, and any run where a line borrows a key.
        let is_located = |it: &&mut Source| problems.mentions.is_some() || it.contains("\"key\"");
        sources.iter_mut().filter(is_located).for_each(Source::index);
        let read: BTreeSet<_> = crate::sort::inserted(sources.iter().map(Source::stem));
        let stems = || names.iter().map(|name| stem(name));
        let nodes = |source: &Source| {
            nodes_of(source)
                .iter()
                .map(|(name, _)| format!("{}.{name}", source.stem()))
                .collect::<Vec<_>>()
        };
        let portraits = sources
            .iter()
            .filter_map(|source| Some((source.stem(), source.value.get("portrait")?.as_str()?)));
        let known = Known {
            portraits: portraits.collect(),
            speakers: stems().chain([NARRATOR]).collect(),
            unread: stems().filter(|stem| !read.contains(stem)).collect(),
            nodes: sources.iter().flat_map(nodes).collect(),
            check_command,
            sprites,
        };
        let mut all = Self::default();
        for source in &sources {
            let (node, ops, path) = Default::default();
            Reader { source, known: &known, all: &mut all, strings, problems, node, ops, path }
                .file();
        }
        let mut cycles = all.cycles();
        for source in &sources {
            for (name, _) in nodes_of(source) {
                if let Some(error) = cycles.remove(&*format!("{}.{name}", source.stem())) {
                    problems
                        .add(source.locate_error(&[Step::Key("nodes"), Step::Key(name)], error));
                }
            }
        }
        all
    }

    /// Once all strings are read: reports those that lines refer to in vain.
    pub(crate) fn check_keys(&mut self, strings: &Strings, problems: &mut Problems) {
        for (key, place) in self.borrowed_keys.drain(..).filter(|(key, _)| !strings.has(key)) {
            if !problems.is_full() {
                problems.add(
                    place.with_message(Error::unknown("string", &key, strings.keys()).message()),
                );
            }
        }
    }

    /// The cycles of jumps that nothing can leave, each under the first by name of its nodes.
    fn cycles(&self) -> BTreeMap<&str, Error> {
        let next = |name: &str| match self.nodes.get(name)?.iter().find(|op| !op.is_silent()) {
            Some(Op::Goto(next)) => Some(next.as_str()),
            _ => None,
        };
        let (mut cycles, mut passed) = (BTreeMap::new(), BTreeSet::new());
        for start in self.nodes().filter(|name| next(name).is_some()) {
            let onward = core::iter::successors(Some(start), |name| next(name));
            let mut way: Vec<_> = onward.take_while(|name| passed.insert(*name)).collect();
            let end = way.last().and_then(|last| next(last));
            let Some(entry) = way.iter().position(|name| Some(*name) == end) else { continue };
            let cycle = &mut way[entry..];
            cycle.rotate_left((0..cycle.len()).min_by_key(|it| cycle[*it]).unwrap_or(0));
            let (first, way) = (cycle[0], cycle.join(" -> "));
            let problem =
                format_args!("these jumps go round with no line in between: {way} -> {first}");
            cycles.insert(first, Error::new(problem));
        }
        cycles
    }
}

fn nodes_of(source: &Source) -> &[(String, Value)] {
    source.value.get("nodes").and_then(Value::as_record).unwrap_or_default()
}

fn text(value: &Value) -> Result<&str, Error> {
    value.as_str().ok_or_else(|| Error::new(format_args!("expected text in quotes, found {value}")))
}

/// What a step is one of.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Step,
    Random,
    Choice,
}

struct Reader<'a, 'b> {
    source: &'a Source,
    known: &'b Known<'b>,
    all: &'b mut Dialogues,
    strings: &'b mut Strings,
    problems: &'b mut Problems,
    /// The full name of the node being read, and its ops so far.
    node: String,
    ops: Vec<Op>,
    path: Vec<Step<'a>>,
}

impl<'a> Reader<'a, '_> {
    /// Reads a part. A mistake in it is reported, and the reading goes on without that part.
    fn inside<T>(
        &mut self,
        step: Step<'a>,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Option<T> {
        self.path.push(step);
        let result = read(self).map_err(|error| self.report(error));
        self.path.pop();
        result.ok()
    }

    /// Tells a check of something at the place that is being read.
    fn mention(&mut self, what: impl FnOnce() -> What) {
        if let Some(mentions) = &mut self.problems.mentions {
            let place = self.source.locate_error(&self.path, Error::new(""));
            mentions.push(Mention { place, node: self.node.clone(), what: what() });
        }
    }

    fn report(&mut self, error: Error) {
        if !self.problems.is_full() {
            self.problems.add(self.source.locate_error(&self.path, error));
        }
    }

    fn field<T>(
        &mut self,
        record: &'a Value,
        key: &'a str,
        read: impl FnOnce(&mut Self, &'a Value) -> Result<T, Error>,
    ) -> Option<T> {
        let value = record.get(key).filter(|value| **value != Value::Null)?;
        self.inside(Step::Key(key), |reader| read(reader, value))
    }

    /// As [`field`](Self::field), for one of [`LATER_STEP_FIELDS`].
    fn later_field<T>(
        &mut self,
        step: &'a Value,
        key: &'a str,
        read: impl FnOnce(&mut Self, &'a Value) -> Result<T, Error>,
    ) -> Option<T> {
        if self.known.speakers.contains(key) { None } else { self.field(step, key, read) }
    }

    fn switch(&mut self, record: &'a Value, key: &'a str) -> bool {
        self.field(record, key, |_, value| bool::from_value(value)).unwrap_or(false)
    }

    fn check_fields(&mut self, record: &'a Value, fields: &[&str], speakers: &BTreeSet<&str>) {
        for (name, _) in record.as_record().unwrap_or_default() {
            if !name.starts_with('$') && !fields.contains(&&**name) && !speakers.contains(&**name) {
                let known = fields.iter().copied().chain(speakers.iter().copied());
                self.inside::<()>(Step::Key(name), |_| Err(Error::unknown("field", name, known)));
            }
        }
    }

    fn file(&mut self) {
        let (root, id) = (&self.source.value, self.source.stem());
        if let Err(error) = self.source.check_format(FORMAT) {
            return self.problems.add(error);
        }
        if root.as_record().is_none() {
            return self.report(Error::new(
                r#"expected an object such as {"nodes": {"start": ["Hello."]}}"#,
            ));
        }
        if id.contains('.') {
            return self.report(Error::new("the file's name is its id, which cannot hold a dot"));
        }
        self.check_fields(root, &FILE_FIELDS, &BTreeSet::new());
        let name = self.field(root, "name", |reader, name| reader.define("name", text(name)?));
        let portrait = self.field(root, "portrait", Self::portrait).unwrap_or_default();
        let voice = self
            .field(root, "voice", |reader, voice| {
                let voice = text(voice)?;
                if !voice.is_empty() {
                    reader.mention(|| What::Sound(voice.into()));
                }
                Ok(Name::from(voice))
            })
            .unwrap_or_default();
        self.all
            .speakers
            .insert(id.into(), Speaker { name: name.unwrap_or_default(), portrait, voice });
        self.field(root, "nodes", |reader, nodes| {
            let nodes = nodes
                .as_record()
                .ok_or_else(|| Error::new("expected an object of nodes by name"))?;
            for (name, steps) in nodes.iter().filter(|(name, _)| !name.starts_with('$')) {
                reader.inside(Step::Key(name), |reader| reader.node(name, steps));
            }
            Ok(())
        });
    }

    fn node(&mut self, name: &str, steps: &'a Value) -> Result<(), Error> {
        if name.is_empty() || name.contains(['.', '#']) {
            return Err(Error::new("a node needs a name without `.` or `#`"));
        }
        self.node = format!("{}.{name}", self.source.stem());
        self.mention(|| What::Node);
        let result = self.steps(steps);
        self.all.nodes.insert(self.node.clone(), core::mem::take(&mut self.ops));
        result
    }

    fn portrait(&mut self, value: &Value) -> Result<Name, Error> {
        self.sprite(text(value)?)
    }

    fn sprite(&self, name: &str) -> Result<Name, Error> {
        // Content that is read without its sprites cannot be checked against them.
        let sprites = self.known.sprites;
        if name.is_empty() || sprites.get(name).is_some() || sprites.images().is_empty() {
            return Ok(name.into());
        }
        Err(Error::unknown("sprite", name, sprites.names()))
    }

    /// Puts text into the string tables, and gives its key.
    fn define(&mut self, name: &str, text: &str) -> Result<String, Error> {
        let key = format!("{}.{name}", self.source.stem());
        if text.contains("{:") {
            self.mention(|| What::Text(key.clone()));
        }
        self.strings.define(&key, text).map(|()| key)
    }

    fn steps(&mut self, steps: &'a Value) -> Result<(), Error> {
        let Value::List(steps) = steps else { return self.step(steps, Role::Step).map(drop) };
        for (index, step) in steps.iter().enumerate() {
            self.inside(Step::Index(index), |reader| reader.step(step, Role::Step));
        }
        Ok(())
    }

    /// Writes a step's ops. The guard of an arm is left to the op that picks among the arms.
    fn step(&mut self, step: &'a Value, role: Role) -> Result<Arm, Error> {
        let mut arm = Arm { start: self.ops.len(), ..Arm::default() };
        match step {
            Value::List(_) if role != Role::Choice => return self.steps(step).map(|()| arm),
            Value::Text(_) | Value::Record(_) => {}
            _ => {
                return Err(Error::new(format_args!("expected a line or an object, found {step}")));
            }
        }
        let line = self.line(step)?;
        arm.guard = self.guard(step, line.as_ref());
        let is_guarded = role == Role::Step && arm.guard != Guard::default();
        // Its place is held until the index to skip to is known.
        self.ops.extend(is_guarded.then_some(Op::End));
        self.ops.extend(arm.guard.once.clone().map(Op::Count));
        let effects = self.field(step, "do", |reader, it| reader.checked(shorthand::effects(it)?));
        if let Some(effects) = effects {
            let step = |step: &Step| match step {
                Step::Key(key) => format!("{key}."),
                Step::Index(index) => format!("{index}."),
            };
            let path = self.path.iter().map(step).collect::<String>() + "do";
            let (node, file) = (self.node.as_str().into(), self.source.path.clone());
            self.all.effects.push((node, self.ops.len(), file, path));
            self.ops.push(Op::Do(effects));
        }
        let has_line = line.is_some() && role != Role::Choice;
        if self.later_field(step, "stage", Self::directions).is_some() && !has_line {
            self.ops.push(Op::Await);
        }
        let is_cancel = self.later_field(step, "cancel", |_, value| match role {
            Role::Choice => bool::from_value(value),
            _ => Err(Error::new("\"cancel\" goes with a choice")),
        });
        arm.is_cancel = is_cancel == Some(true);
        match (role, line) {
            (Role::Choice, Some(Op::Say { key, .. })) => arm.label = key,
            (Role::Choice, _) if step.get("say").is_none() => {
                self.report(Error::new("a choice needs \"say\""))
            }
            (_, line) => self.ops.extend(line),
        }
        self.field(step, "then", Self::steps);
        self.field(step, "random", |reader, arms| reader.arms(arms, Role::Random));
        self.field(step, "choices", |reader, arms| reader.arms(arms, Role::Choice));
        let target = self.field(step, "goto", Self::target);
        self.ops.extend(target.map(Op::Goto));
        if self.switch(step, "end") {
            self.ops.push(Op::End);
        }
        let mut skip_to = self.ops.len();
        self.field(step, "else", |reader, steps| {
            if !is_guarded {
                let has_guard = role == Role::Step && step.get("if").is_some();
                let problem =
                    "\"else\" goes with the \"if\" or \"once\" of a step, and not of a choice";
                return if has_guard { Ok(()) } else { Err(Error::new(problem)) };
            }
            reader.ops.push(Op::End);
            let result = reader.steps(steps);
            reader.ops[skip_to] = Op::Jump(reader.ops.len());
            skip_to += 1;
            result
        });
        if is_guarded {
            self.ops[arm.start] = Op::Unless(arm.guard.clone(), skip_to);
        }
        Ok(arm)
    }

    /// The directions of one text start together, and those of a list one after another.
    fn directions(&mut self, stage: &'a Value) -> Result<(), Error> {
        if let Value::List(list) = stage {
            for (index, part) in list.iter().enumerate() {
                self.inside(Step::Index(index), |reader| reader.directions(part));
            }
            return Ok(());
        }
        self.ops.push(Op::Await);
        for command in command::parse(text(stage)?)? {
            let direction = Direction::read(&command)?;
            self.sprite(direction.sprite())?;
            for name in direction.entities() {
                self.mention(|| What::Entity(name.as_str().into()));
            }
            self.ops.push(Op::Direct(direction));
        }
        Ok(())
    }

    /// The tag of this name in the sheet of a speaker's portrait.
    fn expression(&self, speaker: &str, tag: &str) -> Result<Name, Error> {
        let portrait = self.known.portraits.get(speaker).filter(|it| !it.is_empty());
        let Some(sheet) = portrait.and_then(|it| it.split(':').next()) else {
            return Err(Error::new(format_args!("{speaker} has no portrait to show it")));
        };
        self.sprite(&format!("{sheet}:{tag}"))
    }

    /// The line of a step, if it has one. Reports fields that a step cannot have.
    fn line(&mut self, step: &'a Value) -> Result<Option<Op>, Error> {
        let (known, mut speaker) = (self.known, self.source.stem());
        if let Value::Text(line) = step {
            return Ok(Some(Op::Say {
                key: self.define(line, line)?,
                speaker: speaker.into(),
                portrait: None,
            }));
        }
        self.check_fields(step, &[&STEP_FIELDS[..], &LATER_STEP_FIELDS].concat(), &known.speakers);
        let fields = step.as_record().unwrap_or_default().iter().map(|(name, _)| name.as_str());
        let mut said = fields
            .filter(|it| *it == "say" || !STEP_FIELDS.contains(it) && known.speakers.contains(it));
        let field = said.next().unwrap_or("say");
        if let Some(second) = said.next() {
            return Err(Error::new(format_args!(
                "a step has one line; give {second:?} a step of its own"
            )));
        }
        if field != "say" {
            speaker = field;
        }
        let who = self.field(step, "who", |_, who| match text(who)? {
            who if known.speakers.contains(who) => Ok(who),
            who => Err(Error::unknown("speaker", who, &known.speakers)),
        });
        let portrait = self.field(step, "portrait", Self::portrait);
        let name = self.field(step, "key", |_, key| text(key));
        let key = match (step.get(field), name) {
            (None, Some(key)) => {
                self.all
                    .borrowed_keys
                    .push((key.into(), self.source.locate_error(&self.path, Error::new(""))));
                Some(key.into())
            }
            _ => self.field(step, field, |reader, line| match line {
                Value::List(_) => Err(Error::new("a step has one line; put several in \"then\"")),
                _ => reader.define(name.unwrap_or(text(line)?), text(line)?),
            }),
        };
        let speaker = who.unwrap_or(speaker);
        let expression = self.later_field(step, "expression", |reader, tag| match &portrait {
            Some(_) => Err(Error::new("give \"portrait\" or \"expression\", and not both")),
            None if key.is_none() => Err(Error::new("\"expression\" goes with a line")),
            None => reader.expression(speaker, text(tag)?),
        });
        Ok(key.map(|key| Op::Say {
            key,
            speaker: speaker.into(),
            portrait: portrait.or(expression),
        }))
    }

    fn guard(&mut self, step: &'a Value, line: Option<&Op>) -> Guard {
        let file = self.source.stem();
        let condition =
            self.field(step, "if", |reader, it| reader.checked(shorthand::test(it, file)?));
        // Saves hold this name, so it comes from what the step says and not from where it stands.
        let once = self.switch(step, "once").then(|| {
            let identity =
                if let Some(Op::Say { key, .. }) = line { key.clone() } else { json::write(step) };
            format!("{SEEN}{}{}", self.node, super::step_name(&identity))
        });
        Guard { condition: condition.unwrap_or_default(), once }
    }

    fn checked(&mut self, condition: Condition) -> Result<Condition, Error> {
        self.mention(|| What::Condition(condition.clone()));
        source::check_condition(&condition, self.known.check_command, |node| self.known.node(node))
            .map(|()| condition)
    }

    fn target(&mut self, value: &Value) -> Result<Name, Error> {
        let name = text(value)?.trim();
        let own = Name::concat(&[self.source.stem(), ".", name]);
        let is_elsewhere = name.contains('.')
            || self.known.speakers.contains(name) && !self.known.nodes.contains(&*own);
        let node = if is_elsewhere { super::full_name(name) } else { own };
        self.mention(|| What::Goto(node.as_str().into()));
        self.known.node(&node).map(|()| node)
    }

    fn arms(&mut self, steps: &'a Value, role: Role) -> Result<(), Error> {
        let steps = steps.as_list().filter(|steps| !steps.is_empty());
        let steps = steps.ok_or_else(|| Error::new("expected a list of one or more steps"))?;
        let (fork, mut arms, mut exits) = (self.ops.len(), Vec::new(), Vec::new());
        self.ops.push(Op::End);
        for (index, step) in steps.iter().enumerate() {
            arms.extend(self.inside(Step::Index(index), |reader| reader.step(step, role)));
            exits.push(self.ops.len());
            self.ops.push(Op::End);
        }
        let after = self.ops.len();
        exits.into_iter().for_each(|exit| self.ops[exit] = Op::Jump(after));
        self.ops[fork] =
            if role == Role::Choice { Op::Choose(arms, after) } else { Op::Random(arms, after) };
        Ok(())
    }
}
