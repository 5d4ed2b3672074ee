//! Runs the game.

fn main() -> std::process::ExitCode {
    miniflow_platform::run(platformer::Wick::default())
}
