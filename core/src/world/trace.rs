//! Finds what changes a variable, for the `why` command. While a trace is on, the variable is read
//! wherever a cause begins or ends. While it is off, each such place costs one test.

use super::{SharedByScenes, Simulation, World};
use crate::command::Command;
use crate::content::Files;
use crate::source::Source;
use crate::{Cx, Entity, Error, Game, Name, Value};
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};

/// Something that runs, and may change the world.
#[derive(Clone)]
pub(crate) enum Cause {
    /// A class, scene or `Game`, and its function.
    Hook(&'static str, &'static str),
    /// Its kind, such as "the system", and its name, which may be empty.
    Named(&'static str, Name),
    /// With what gave it, if that was earlier.
    Command(Box<Command>, Vec<Cause>),
    /// Its kind, and an error without a message that says where it is.
    Content(&'static str, Error),
    /// A node of dialogue and the index of its op.
    Step(Name, usize),
}

pub(crate) struct Trace {
    subject: String,
    value: Option<Value>,
    /// What is running, the outermost first.
    causes: Vec<Cause>,
    /// The commands that wait, each with what gave it.
    queued: Vec<(Command, Vec<Cause>)>,
    last: Option<(Change, Vec<Cause>)>,
}

/// A change of a variable, or of which entity has a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The tick in which or after which it came.
    pub tick: u64,
    /// `None` if there was no such thing.
    pub old: Option<Value>,
    /// `None` if there is none now.
    pub new: Option<Value>,
    /// What made it, the innermost first.
    pub causes: Vec<String>,
}

impl<G: Game> SharedByScenes<G> {
    /// A web page has no tools, and so is spared all of this.
    #[inline]
    pub(crate) fn is_traced(&self) -> bool {
        !cfg!(target_arch = "wasm32") && self.trace.is_some()
    }

    /// Notes what has given a command that runs later.
    pub(crate) fn trace_queued(&mut self, command: &Command) {
        if self.is_traced()
            && let Some(trace) = &mut self.trace
        {
            trace.queued.push((command.clone(), trace.causes.clone()));
        }
    }
}

impl<G: Game> Cx<'_, G> {
    /// Until the next [`end_cause`](Self::end_cause), changes are this one's.
    #[inline]
    pub(crate) fn begin_cause(&mut self, cause: impl FnOnce(&Self) -> Cause) {
        if self.shared.is_traced() {
            self.change_cause(Some(cause(self)));
        }
    }

    #[inline]
    pub(crate) fn end_cause(&mut self) {
        if self.shared.is_traced() {
            self.change_cause(None);
        }
    }

    /// Gives any change so far to what is running, and then begins a cause or ends the last.
    #[cold]
    fn change_cause(&mut self, mut next: Option<Cause>) {
        let Some(mut trace) = self.shared.trace.take() else { return };
        let new = self.observe(&trace.subject);
        // A hook or a system has its data out of reach until it ends.
        let running = trace.causes.len().saturating_sub(usize::from(next.is_none()));
        let is_out_of_reach = new.is_none() && running > 0 && trace.subject.contains('.');
        if new != trace.value && !is_out_of_reach {
            let old = core::mem::replace(&mut trace.value, new.clone());
            let change = Change { tick: self.time.tick(), old, new, causes: Vec::new() };
            trace.last = Some((change, trace.causes.clone()));
        }
        if let Some(Cause::Command(command, origin)) = &mut next
            && let Some(place) = trace.queued.iter().position(|(it, _)| *it == **command)
        {
            *origin = trace.queued.remove(place).1;
        }
        match next {
            Some(cause) => trace.causes.push(cause),
            None => _ = trace.causes.pop(),
        }
        self.shared.trace = Some(trace);
    }

    /// The value of a variable, or the handle of the entity of this name or address.
    fn observe(&self, subject: &str) -> Option<Value> {
        if let Some(global) = subject.strip_prefix(':') {
            return self.globals.find(global).cloned();
        }
        match self.find(subject).or_else(|| self.body(Entity::from_address(subject)?)) {
            Some(me) => (!me.is_destroyed()).then(|| me.entity().into()),
            None => subject.contains('.').then(|| self.read(subject, None).ok())?,
        }
    }
}

impl<G: Game> Simulation<G> {
    #[inline]
    pub(super) fn begin_hook(&mut self, owner: &'static str, hook: &'static str) {
        if self.shared.is_traced() {
            self.change_cause(Some(Cause::Hook(owner, hook)));
        }
    }

    #[inline]
    pub(super) fn begin_named(&mut self, kind: &'static str, name: &str) {
        if self.shared.is_traced() {
            self.change_cause(Some(Cause::Named(kind, name.into())));
        }
    }

    #[inline]
    pub(super) fn end_cause(&mut self) {
        if self.shared.is_traced() {
            self.change_cause(None);
        }
    }

    #[cold]
    fn change_cause(&mut self, next: Option<Cause>) {
        self.cx().change_cause(next);
    }
}

impl<G: Game> World<G> {
    /// What a trace of this variable or entity would look at.
    #[doc(hidden)]
    pub fn observe(&mut self, subject: &str) -> Option<Value> {
        self.sim.cx().observe(subject)
    }

    /// Why there is nothing to [`observe`](Self::observe).
    #[doc(hidden)]
    pub fn unknown_subject(&mut self, subject: &str) -> Error {
        let cx = self.sim.cx();
        match (subject.strip_prefix(':'), cx.read(subject, None)) {
            (Some(name), _) => Error::unknown("global", name, cx.globals.iter().map(|it| it.0)),
            (_, Err(error)) if subject.contains('.') => error,
            _ => Error::unknown("entity", subject, cx.storage.names.iter().map(|it| it.1.as_str())),
        }
    }

    /// Starts to note what changes a variable, or spawns or removes an entity.
    #[doc(hidden)]
    pub fn begin_trace(&mut self, subject: &str) {
        let (value, (causes, queued, last)) = (self.observe(subject), Default::default());
        let trace = Trace { subject: subject.into(), value, causes, queued, last };
        self.sim.shared.trace = Some(Box::new(trace));
    }

    /// The last change since then. The files are read for the line of a step of dialogue.
    #[doc(hidden)]
    pub fn end_trace(&mut self, files: &impl Files) -> Option<Change> {
        self.sim.end_cause();
        let (mut change, causes) = self.sim.shared.trace.take()?.last?;
        describe(&causes, self.content(), files, &mut change.causes);
        Some(change)
    }
}

fn describe(causes: &[Cause], content: &crate::Content, files: &impl Files, all: &mut Vec<String>) {
    let place = |error: &Error| error.to_string().trim_end_matches([':', ' ']).to_string();
    for cause in causes.iter().rev() {
        all.push(match cause {
            Cause::Hook(owner, hook) => format!("{owner}::{hook}"),
            Cause::Named(kind, name) => format!("{kind} {name}").trim_end().into(),
            Cause::Command(command, _) => format!("the command `{command}`"),
            Cause::Content(kind, error) => format!("{kind} at {}", place(error)),
            Cause::Step(node, index) => {
                let step = content.dialogues.place_of_effects(node, *index);
                let found = step.and_then(|(file, path)| {
                    Some(place(&Source::read(files, file.into()).ok()?.locate(path)))
                });
                let found = found.map(|it| format!(" at {it}")).unwrap_or_default();
                format!("the dialogue node {node}{found}")
            }
        });
        if let Cause::Command(_, origin) = cause {
            describe(origin, content, files, all);
        }
    }
}
