//! Writes the `log` crate's messages to standard error.

use log::{Level, LevelFilter, Log, Metadata, Record};
use std::io::Write;

struct Logger;

/// A logger that the game has set up already stays, with its own level.
pub(crate) fn install(level: LevelFilter) {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(level);
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record<'_>) {
        let level = match record.level() {
            Level::Error => "error",
            Level::Warn => "warning",
            Level::Info => "info",
            Level::Debug => "debug",
            Level::Trace => "trace",
        };
        miniflow_runner::note_log(record);
        // One write keeps a line whole, and a closed pipe is no reason to stop a game.
        _ = std::io::stderr().write_all(format!("{level}: {}\n", record.args()).as_bytes());
    }

    fn flush(&self) {}
}
