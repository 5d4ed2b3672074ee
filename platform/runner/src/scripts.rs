//! Files of commands that are being run.

use miniflow_core::Error;
use miniflow_core::command::{self, Command, Line};
use std::path::PathBuf;

/// Scripts that run one another. People write two or three.
const DEEPEST: usize = 32;

/// The scripts in progress, innermost last.
#[derive(Default)]
pub(crate) struct Scripts {
    stack: Vec<Running>,
    /// Whether the script of `--exec` is running, whose errors end the run.
    pub is_strict: bool,
    /// The tick count at which the next line runs.
    resume_at: u64,
}

struct Running {
    path: PathBuf,
    canonical_path: Option<PathBuf>,
    lines: std::vec::IntoIter<Line>,
    /// The number of the line that ran last.
    line: usize,
}

impl Scripts {
    /// For the script of `--exec`.
    pub fn strict(script: crate::Script) -> Result<Self, Error> {
        let mut scripts = Self { is_strict: true, ..Self::default() };
        scripts.call(script).map(|()| scripts)
    }

    /// The path of the innermost one.
    pub fn current(&self) -> Option<PathBuf> {
        self.stack.last().map(|script| script.path.clone())
    }

    /// Runs a file before the rest of the current one.
    pub fn call(&mut self, script: crate::Script) -> Result<(), Error> {
        let crate::Script { path, canonical_path, text } = script;
        if canonical_path.is_some()
            && self.stack.iter().any(|it| it.canonical_path == canonical_path)
        {
            let problem = format_args!(
                "exec: {} is running already, so this would never end",
                path.display()
            );
            return Err(Error::new(problem));
        }
        if self.stack.len() == DEEPEST {
            return Err(Error::new(format_args!("exec: scripts nest more than {DEEPEST} deep")));
        }
        let lines = command::parse_file(&text).map_err(|e| e.in_file(path.display()))?;
        self.stack.push(Running { path, canonical_path, lines: lines.into_iter(), line: 0 });
        Ok(())
    }

    /// After an error in the last line. That ends the run, or else with a warning all scripts.
    pub fn fail(&mut self, error: Error) -> Result<(), Error> {
        let error = self.locate(error);
        if self.is_strict {
            return Err(error);
        }
        log::warn!("{error}");
        *self = Self::default();
        Ok(())
    }

    pub fn wait_until(&mut self, tick: u64) {
        self.resume_at = tick;
    }

    /// The tick count goes back from `now` to `then`. A wait that is over stays over.
    pub fn rewind(&mut self, now: u64, then: u64) {
        if self.resume_at <= now {
            self.resume_at = self.resume_at.min(then);
        }
    }

    /// The next command, if it is due when that many ticks have run.
    pub fn next(&mut self, tick: u64) -> Option<Command> {
        while tick >= self.resume_at {
            let script = self.stack.last_mut()?;
            if let Some(line) = script.lines.next() {
                script.line = line.number;
                return Some(line.command);
            }
            self.stack.pop();
            self.is_strict &= !self.stack.is_empty();
        }
        None
    }

    pub fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    /// Whether a command of this name is still to come.
    pub fn will_run(&self, name: &str) -> bool {
        let mut lines = self.stack.iter().flat_map(|script| script.lines.as_slice());
        lines.any(|line| line.command.name() == name)
    }

    pub fn has_commands_left(&self) -> bool {
        self.stack.iter().any(|script| script.lines.len() > 0)
    }

    /// Puts the line that ran last in front of an error.
    pub fn locate(&self, error: Error) -> Error {
        let Some(script) = self.stack.last() else { return error };
        Error::new(error).at(format_args!("line {}", script.line)).in_file(script.path.display())
    }
}
