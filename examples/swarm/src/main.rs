//! The benchmark's `swarm` row in a window. Build it with `--release`. Up and down zoom.

mod swarm;

fn main() -> std::process::ExitCode {
    miniflow_platform::run(swarm::Swarm::default())
}
