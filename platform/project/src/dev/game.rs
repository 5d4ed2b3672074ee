//! One build of the game, as a process.

use miniflow_core::Error;
use miniflow_runner::DevMessage;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// It is ended, and its program deleted, when this is dropped.
pub(super) struct Game {
    process: Child,
    program: PathBuf,
    messages: Receiver<DevMessage>,
    /// Whether a wait has met the end of its output.
    pub has_ended: bool,
}

impl Game {
    pub fn start(program: PathBuf, state: &Path, flags: &[OsString]) -> Result<Self, Error> {
        let mut command = Command::new(&program);
        command.args(["--debug", "--dev-state"]).arg(state).args(flags);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.map_err(|why| Error::new(why).in_file(program.display()))?;
        let (output, (sender, messages)) = (process.stdout.take(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output?), Vec::new());
            while output.read_until(b'\n', &mut line).ok()? > 0 {
                let (printed, message) = DevMessage::from_line(&line);
                _ = std::io::stdout().write_all(printed);
                message.into_iter().for_each(|message| _ = sender.send(message));
                line.clear();
            }
            Some(())
        });
        Ok(Self { process, program, messages, has_ended: false })
    }

    /// A game that has ended misses it, which the next wait finds.
    pub fn send(&mut self, message: &DevMessage) {
        _ = self.process.stdin.as_mut().map(|input| input.write_all(message.to_line().as_bytes()));
    }

    /// Says whether the message came.
    pub fn wait_for(&mut self, wanted: &DevMessage, patience: Duration) -> bool {
        loop {
            match self.messages.recv_timeout(patience) {
                Ok(message) if message == *wanted => return true,
                Ok(_) => {}
                Err(why) => {
                    self.has_ended = why == RecvTimeoutError::Disconnected;
                    return false;
                }
            }
        }
    }

    /// How it has ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok()?
    }
}

impl Drop for Game {
    /// A game that has handed over has nothing left to write.
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
        _ = self.program.parent().map(std::fs::remove_dir_all);
    }
}
