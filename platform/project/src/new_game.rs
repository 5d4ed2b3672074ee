//! The `new` command, which starts a game of the user's own.

use miniflow_core::Error;
use std::fs;
use std::path::Path;

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_bytes!(concat!("../template/", $path)).as_slice())),*] };
}

const FILES: [(&str, &[u8]); 9] = template![
    "assets/sounds/hit.wav",
    "assets/sprites/player.png",
    "build.rs",
    "levels/start.tmj",
    "levels/tiles.png",
    "src/main.rs",
    "src/player.rs",
    "tests/scripts.rs",
    "tests/walk.cfg"
];

/// Names that Cargo refuses for a program, or that its dependencies have.
const TAKEN: [&str; 7] =
    ["build", "deps", "examples", "incremental", "miniflow-codegen", "miniflow-platform", "test"];

/// Writes a game into a folder that does not exist yet, and says what to do next.
pub fn write(folder: &Path) -> Result<String, Error> {
    let blame = |error: Error| error.in_file(folder.display());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_plain) {
        return Err(blame(Error::new("a name is a letter and then letters, digits, - and _")));
    }
    if TAKEN.contains(&&*name) {
        return Err(blame(Error::new("Cargo does not allow this name; choose another")));
    }
    if folder.exists() {
        return Err(blame(Error::new("it exists already; choose another name")));
    }
    let manifest = manifest(&name);
    let project = include_str!("../template/levels/game.tiled-project").replace("GAME_NAME", &name);
    let workflow = include_str!("../template/release.yml").replace("INSTALL", &install_arguments());
    let own = [
        (".github/workflows/release.yml", workflow.as_bytes()),
        ("assets/icon.png", include_bytes!("../template/assets/sprites/player.png")),
        ("Cargo.toml", manifest.as_bytes()),
        ("levels/game.tiled-project", project.as_bytes()),
        (".gitignore", b"/target\n*.tiled-session\n"),
    ];
    for (path, bytes) in FILES.into_iter().chain(own) {
        crate::write(&folder.join(path), bytes)?;
    }
    Ok(format!("Made {name}. Play it with:\n  cd {} && cargo run", folder.display()))
}

/// The engine comes from where this program came from: a repository, a folder or the registry.
fn dependency(folder: &str) -> String {
    let quoted = |text: &str| miniflow_core::json::write(&text.into());
    // Cargo deletes its own checkouts of repositories, so a game cannot depend on their folders.
    if let Some((url, commit)) = installed().as_deref().and_then(repository) {
        return format!("{{ git = {}, rev = {} }}", quoted(url), quoted(commit));
    }
    let checkout =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).map(|root| root.join(folder));
    match checkout.filter(|path| path.join("Cargo.toml").is_file()) {
        Some(path) => format!("{{ path = {} }}", quoted(&path.to_string_lossy())),
        None => quoted(env!("CARGO_PKG_VERSION")),
    }
}

/// What `cargo install` needs to get this program on another machine.
fn install_arguments() -> String {
    match installed().as_deref().and_then(repository) {
        Some((url, commit)) => format!("--git {url} --rev {commit} miniflow"),
        None => format!("miniflow@{}", env!("CARGO_PKG_VERSION")),
    }
}

/// Cargo's list of what it has installed beside this program.
fn installed() -> Option<String> {
    fs::read_to_string(std::env::current_exe().ok()?.parent()?.with_file_name(".crates.toml")).ok()
}

/// The address and commit that `miniflow` came from, by Cargo's list of what it has installed.
fn repository(installed: &str) -> Option<(&str, &str)> {
    let line = installed.lines().find(|line| line.starts_with("\"miniflow "))?;
    let (url, commit) = line.split_once("(git+")?.1.split_once(")\"")?.0.rsplit_once('#')?;
    Some((url.split_once('?').map_or(url, |(url, _)| url), commit))
}

fn manifest(name: &str) -> String {
    let (platform, codegen) = (dependency("platform"), dependency("core/codegen"));
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[dependencies]
miniflow-platform = {platform}

[build-dependencies]
miniflow-codegen = {codegen}

[workspace]

# Enough for backtraces. A debugger shows variables only with `debug = true`, which builds slower.
[profile.dev]
debug = "line-tables-only"

# For a faster game after a longer first build, add `opt-level = 2` here.
[profile.dev.package."*"]
debug = false
debug-assertions = false
overflow-checks = false
incremental = false

# These loop over entities or pixels.
[profile.dev.package]
crc32fast.opt-level = 1
fdeflate.opt-level = 1
fontdue.opt-level = 1
miniflow-frame.opt-level = 1
miniflow-plan.opt-level = 1
miniflow-tables.opt-level = 2
png.opt-level = 1

# Hooks vectorise only when they are inlined into their loops, which needs one unit.
[profile.release]
codegen-units = 1
"#
    )
}

#[cfg(test)]
mod tests {
    use super::repository;

    #[test]
    fn only_a_program_installed_from_git_has_a_repository() {
        let list = |source| {
            let other = r#""miniflow-x 1.0.0 (git+https://example.org/x#00)" = ["x"]"#;
            format!("[v1]\n{other}\n\"miniflow 0.1.0 ({source})\" = [\"miniflow\"]\n")
        };
        for source in ["git+https://example.org/m#1f", "git+https://example.org/m?branch=b#1f"] {
            assert_eq!(repository(&list(source)), Some(("https://example.org/m", "1f")));
        }
        assert_eq!(repository(&list("path+file:///m")), None);
    }
}
