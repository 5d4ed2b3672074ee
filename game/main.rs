//! Starts the RPG.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    miniflow_platform::run(miniflow::Rpg::default())
}
