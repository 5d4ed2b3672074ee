//! Where this system keeps a player's settings and saves.

use std::env;
use std::path::PathBuf;

/// Also for logs and crash replays.
pub fn for_settings(game: &str) -> Option<PathBuf> {
    folder("XDG_CONFIG_HOME", ".config", game)
}

/// There is none without a home folder.
pub fn for_saves(game: &str) -> Option<PathBuf> {
    folder("XDG_DATA_HOME", ".local/share", game)
}

/// Windows and macOS have one folder for both.
fn folder(xdg_variable: &str, in_home: &str, game: &str) -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let base = if cfg!(windows) {
        variable("APPDATA")?
    } else if cfg!(target_os = "macos") {
        env::home_dir()?.join("Library/Application Support")
    } else {
        variable(xdg_variable).or_else(|| Some(env::home_dir()?.join(in_home)))?
    };
    Some(base.join(game))
}
