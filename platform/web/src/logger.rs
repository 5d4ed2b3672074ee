//! Sends the `log` crate's messages, and a panic's, to the page.

use crate::bridge::message;
use log::{LevelFilter, Log, Metadata, Record};

struct Logger;

/// A logger that the game has set up already stays, with its own level.
pub(crate) fn install(level: LevelFilter) {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(level);
    }
    std::panic::set_hook(Box::new(|panic| message("panic").text(&panic.to_string()).send()));
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record<'_>) {
        let level = [f64::from(record.level() as u8)];
        message("log").text(&record.args().to_string()).numbers(&level).send();
    }

    fn flush(&self) {}
}
