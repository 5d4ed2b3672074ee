//! A game's folder, as Cargo sees it.

use crate::tools::{self, output};
use miniflow_core::{Error, Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Package {
    pub name: String,
    pub version: String,
    pub licence: String,
    pub folder: PathBuf,
    /// Whether it comes from a registry, and so its folder holds nothing else.
    pub is_published: bool,
}

pub(crate) struct Project {
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
    target_folder: PathBuf,
}

fn text(value: &Value, name: &str) -> String {
    value.get(name).and_then(Value::as_str).unwrap_or_default().into()
}

fn packages(metadata: &Value) -> Vec<Package> {
    let package = |it: &Value| Package {
        name: text(it, "name"),
        version: text(it, "version"),
        licence: text(it, "license"),
        folder: Path::new(&text(it, "manifest_path")).with_file_name(""),
        is_published: text(it, "source").starts_with("registry+"),
    };
    metadata.get("packages").and_then(Value::as_list).into_iter().flatten().map(package).collect()
}

fn cargo(folder: &Path, command: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).arg(command);
    cargo
}

fn metadata(folder: &Path, arguments: &[&str]) -> Result<Value, Error> {
    json::read(
        output(cargo(folder, "metadata").arg("--format-version=1").args(arguments))?.as_bytes(),
    )
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let no_game = || {
            Error::new("there is no game's Cargo.toml here; name the folder of a game")
                .in_file(folder.display())
        };
        let real = folder
            .canonicalize()
            .ok()
            .filter(|it| it.join("Cargo.toml").is_file())
            .ok_or_else(no_game)?;
        tools::require("cargo", "see https://rustup.rs")?;
        let metadata = metadata(folder, &["--no-deps"])?;
        let is_it = |it: &Package| it.folder.canonicalize().is_ok_and(|it| it == real);
        let Package { name, version, folder, .. } =
            packages(&metadata).into_iter().find(is_it).ok_or_else(no_game)?;
        Ok(Self {
            name,
            version,
            folder,
            target_folder: text(&metadata, "target_directory").into(),
        })
    }

    /// `NAME-VERSION-` and this, in the target folder.
    pub fn archive_path(&self, end: &str) -> PathBuf {
        self.target_folder.join(format!("{}-{}-{end}", self.name, self.version))
    }

    /// For a file that is made on the way to an archive.
    pub fn work_path(&self, name: &str) -> PathBuf {
        self.target_folder.join("miniflow").join(&self.name).join(name)
    }

    /// The crates that are in the program for a target, the game's own too.
    pub fn crates(&self, target: &str) -> Result<Vec<Package>, Error> {
        let arguments = ["--edges=normal,no-proc-macro", "--prefix=none", "--target", target];
        let tree =
            output(cargo(&self.folder, "tree").args(arguments).args(["--package", &self.name]))?;
        let mut all = packages(&metadata(&self.folder, &["--filter-platform", target])?);
        all.retain(|it| {
            tree.lines()
                .any(|line| line.split(' ').take(2).eq([&it.name, &format!("v{}", it.version)]))
        });
        Ok(all)
    }

    /// Has the game's development build check its content, and gives the pack of that if it has any.
    pub fn checked_pack(&self) -> Result<Option<Vec<u8>>, Error> {
        if !["assets", "levels"].iter().any(|it| self.folder.join(it).is_dir()) {
            return Ok(None);
        }
        let mut build = self.compile("build");
        let program = self.executable(build.arg("--features=miniflow-platform/tools"))?;
        let (pack, game) = (self.work_path("content.pack"), || Command::new(&program));
        let checked = output(game().args(["check", "--data"]).arg(&self.folder));
        eprint!(
            "{}",
            checked.map_err(|_| Error::new("the content has mistakes, so nothing is released"))?
        );
        crate::write(&pack, b"").and_then(|()| std::fs::remove_file(&pack).map_err(Error::new))?;
        output(game().arg("pack").arg(&self.folder).arg(&pack))?;
        crate::read(&pack).map(Some)
    }

    pub fn compile(&self, command: &str) -> Command {
        let mut cargo = cargo(&self.folder, command);
        cargo.args([
            "--package",
            &self.name,
            "--bin",
            &self.name,
            "--message-format=json-render-diagnostics",
        ]);
        cargo
    }

    /// The command for a stripped release build. Arguments after `--` are for the game's own crate.
    pub fn release_build(&self, has_own_pack: bool) -> Command {
        let mut cargo = self.compile("rustc");
        cargo.arg("--release").env("CARGO_PROFILE_RELEASE_STRIP", "true");
        match has_own_pack {
            true => cargo.env("MINIFLOW_SEPARATE_PACK", "1"),
            false => cargo.env_remove("MINIFLOW_SEPARATE_PACK"),
        };
        cargo
    }

    /// Runs a build, and gives the path of its program.
    pub fn executable(&self, build: &mut Command) -> Result<PathBuf, Error> {
        executable_in(&output(build)?)
    }

    /// `assets/icon.png`, if the game has one.
    pub fn icon(&self) -> Result<Option<Vec<u8>>, Error> {
        let path = self.folder.join("assets/icon.png");
        path.is_file().then(|| crate::read(&path)).transpose()
    }
}

/// The path of the program, from what a build has said.
pub(crate) fn executable_in(messages: &str) -> Result<PathBuf, Error> {
    let mut paths = messages
        .lines()
        .rev()
        .flat_map(|line| json::read(line.as_bytes()))
        .map(|it| text(&it, "executable"));
    paths
        .find(|path| !path.is_empty())
        .map(PathBuf::from)
        .ok_or_else(|| Error::new("Cargo has built no program"))
}
