//! Tells a player who has no terminal why the game has ended: in a message box, and in a log file.

use crate::threads::Status;
use miniflow_runner::{GameInfo, Options};
use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once};

const LOG: &str = "error.log";
/// Bytes. A longer log is begun anew.
const LONGEST_LOG: u64 = 1 << 20;
/// How many of the last errors and panics are kept.
const KEPT: usize = 8;
/// Characters in a line of the box, which on X11 does not wrap.
const BOX_WIDTH: usize = 100;

static MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn note(message: String) {
    if let Ok(mut messages) = MESSAGES.lock() {
        let excess = messages.len().saturating_sub(KEPT - 1);
        messages.drain(..excess);
        messages.push(message);
    }
}

/// Logs an error that ends the game.
pub(crate) fn report(message: String) {
    log::error!("{message}");
    note(message);
}

/// When this is dropped after a failure, it shows what was reported and any panic.
pub(crate) struct FailureReport {
    game: GameInfo,
    folder: PathBuf,
    /// A box would hold up a script for ever.
    is_attended: bool,
    status: Arc<Status>,
}

impl FailureReport {
    /// There is none for a run without a window.
    pub fn new(game: GameInfo, options: &Options, status: &Arc<Status>) -> Option<Self> {
        static HOOK: Once = Once::new();
        if options.headless {
            return None;
        }
        HOOK.call_once(|| {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                note(panic.to_string());
                usual(panic);
            }));
        });
        let folder =
            options.save_dir.clone().or(miniflow_disk::user_folders::for_settings(game.package));
        Some(Self {
            game,
            folder: folder.unwrap_or_else(std::env::temp_dir),
            is_attended: options.exec.is_none()
                && options.ticks.is_none()
                && options.dev.is_none()
                && !options.is_dry_run(),
            status: Arc::clone(status),
        })
    }

    fn append_to_log(&self, text: &str) -> std::io::Result<PathBuf> {
        let (path, GameInfo { package, version, .. }) = (self.folder.join(LOG), self.game);
        std::fs::create_dir_all(&self.folder)?;
        let mut file = std::fs::File::options().create(true).append(true).open(&path)?;
        if file.metadata()?.len() > LONGEST_LOG {
            file = std::fs::File::create(&path)?;
        }
        let seconds = crate::clock::since_1970().as_secs();
        writeln!(file, "{package} {version}, {seconds} seconds after 1970:\n{text}\n")
            .map(|()| path)
    }
}

impl Drop for FailureReport {
    fn drop(&mut self) {
        if !(std::thread::panicking()
            || self.status.has_panicked()
            || self.status.error().is_some())
        {
            return;
        }
        let mut text =
            MESSAGES.lock().map(|mut it| std::mem::take(&mut *it).join("\n")).unwrap_or_default();
        match self.append_to_log(&text) {
            Ok(path) => text += &format!("\n\nThis is also in {}", path.display()),
            Err(why) => log::warn!("{LOG} cannot be written: {why}"),
        }
        let has_display =
            ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| std::env::var_os(it).is_some());
        if self.is_attended && (has_display || !cfg!(target_os = "linux")) {
            let title = format!("{} has stopped", self.game.config.title);
            _ = show_simple_message_box(MessageBoxFlag::ERROR, &title, &wrapped(&text), None);
        }
    }
}

fn wrapped(text: &str) -> String {
    let (mut result, mut column) = (String::new(), 0);
    for word in text.replace('\0', "").split_inclusive([' ', '\n']) {
        if column > 0 && column + word.chars().count() > BOX_WIDTH {
            result.push('\n');
            column = 0;
        }
        result += word;
        column = if word.ends_with('\n') { 0 } else { column + word.chars().count() };
    }
    result
}
