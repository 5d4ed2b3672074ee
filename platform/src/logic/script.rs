//! Files of commands that are being run.

use crate::files::read_text;
use miniflow_core::Error;
use miniflow_core::command::{self, Command, Line};
use std::path::{Path, PathBuf};

/// Scripts that run one another. People write two or three.
const DEEPEST: usize = 32;

/// The scripts in progress, innermost last.
#[derive(Default)]
pub(super) struct Scripts {
    stack: Vec<Script>,
    /// The tick count at which the next line runs.
    resume_at: u64,
}

struct Script {
    path: PathBuf,
    lines: std::vec::IntoIter<Line>,
    /// The number of the line that ran last.
    line: usize,
}

impl Scripts {
    /// Runs a file before the rest of the current one. It is sought beside that one first.
    pub fn call(&mut self, path: &Path) -> Result<(), Error> {
        let beside = self.stack.last().and_then(|caller| Some(caller.path.parent()?.join(path)));
        let path = beside.filter(|beside| beside.exists()).unwrap_or_else(|| path.into());
        let real = path.canonicalize().ok();
        if real.is_some() && self.stack.iter().any(|script| script.path.canonicalize().ok() == real)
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
        let lines =
            command::parse_file(&read_text(&path)?).map_err(|e| e.in_file(path.display()))?;
        self.stack.push(Script { path, lines: lines.into_iter(), line: 0 });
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
        }
        None
    }

    pub fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn has_commands_left(&self) -> bool {
        self.stack.iter().any(|script| script.lines.len() > 0)
    }

    /// Puts the line that ran last in front of an error.
    pub fn blame(&self, error: Error) -> Error {
        let Some(script) = self.stack.last() else { return error };
        Error::new(error).at(format_args!("line {}", script.line)).in_file(script.path.display())
    }
}
