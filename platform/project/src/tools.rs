//! Runs other programs, and says how to get one that is missing.

use miniflow_core::Error;
use std::path::Path;
use std::process::{Command, Stdio};

/// Gives what it prints. Its errors go to the terminal.
pub(crate) fn output(command: &mut Command) -> Result<String, Error> {
    let program = command.get_program().display().to_string();
    let first = command.get_args().next().unwrap_or_default().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|why| Error::new(format_args!("cannot run {program}: {why}")))?;
    if !output.status.success() {
        return Err(Error::new(format_args!(
            "`{program} {first}` has failed; its messages are above"
        )));
    }
    String::from_utf8(output.stdout).map_err(Error::new)
}

fn missing(what: &str, install: &str) -> Error {
    Error::new(format_args!("{what} is missing. To install it:\n  {install}"))
}

pub(crate) fn require(program: &str, install: &str) -> Result<(), Error> {
    Command::new(program).arg("--version").output().map(drop).map_err(|_| missing(program, install))
}

/// SDL is compiled into a released game.
pub(crate) fn require_cmake() -> Result<(), Error> {
    let install = match std::env::consts::OS {
        "windows" => "winget install Kitware.CMake",
        "macos" => "brew install cmake",
        _ => "sudo apt-get install cmake make",
    };
    require("cmake", install)
}

/// In a game's folder, which may choose its own toolchain.
pub(crate) fn require_target(folder: &Path, target: &str) -> Result<(), Error> {
    let arguments = ["--print", "target-libdir", "--target", target];
    match Path::new(output(Command::new("rustc").current_dir(folder).args(arguments))?.trim())
        .is_dir()
    {
        true => Ok(()),
        false => Err(missing(
            &format!("Rust's library for {target}"),
            &format!("rustup target add {target}"),
        )),
    }
}

pub(crate) fn host_target(folder: &Path) -> Result<String, Error> {
    Ok(output(Command::new("rustc").current_dir(folder).args(["--print", "host-tuple"]))?
        .trim()
        .into())
}
