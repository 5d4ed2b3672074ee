//! The game's end of `miniflow dev`, which talks to it on standard input and output.

use crate::threads::{self, Status};
use miniflow_core::Error;
use miniflow_disk::files::read_bytes;
use miniflow_runner::{Answer, DevMessage, Runner};
use std::io::Write;
use std::sync::{Arc, mpsc::Sender};

pub(super) fn send(message: &DevMessage) {
    _ = std::io::stdout().write_all(message.to_line().as_bytes());
}

fn receive() -> Option<DevMessage> {
    DevMessage::from_line(std::io::stdin().lines().next()?.ok()?.as_bytes()).1
}

/// Waits until the last build has handed its state over, if there was one, and goes on from that.
pub(super) fn connect(
    runner: &mut Runner,
    answers: Sender<Answer>,
    status: &Arc<Status>,
) -> Result<(), Error> {
    let Some(path) = runner.options().dev.clone() else { return Ok(()) };
    send(&DevMessage::Ready);
    receive().ok_or_else(|| Error::new("miniflow dev has ended"))?;
    if path.exists() {
        let resumed = read_bytes(&path).and_then(|file| runner.resume(&file));
        resumed.map_err(|error| error.in_file(path.display()))?;
    }
    let game = Arc::clone(status);
    let listen = move || {
        std::iter::from_fn(receive).for_each(|message| _ = answers.send(Answer::Dev(message)));
        game.end();
    };
    threads::spawn("dev", status, listen).map(drop)
}
