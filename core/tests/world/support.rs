use alloc::string::{String, ToString};
use alloc::vec::Vec;
use miniflow_core::{Game, Request, Value, World, command};

pub fn ticks<G: Game>(world: &mut World<G>, count: usize) {
    for _ in 0..count {
        world.tick();
    }
}

/// Runs a line of commands, and gives the last answer or the first error.
pub fn run<G: Game>(world: &mut World<G>, line: &str) -> Result<Option<Value>, String> {
    let commands = command::parse(line).unwrap();
    commands
        .iter()
        .try_fold(None, |_, command| world.run(command))
        .map_err(|error| error.to_string())
}

pub fn warnings<G: Game>(world: &mut World<G>) -> Vec<String> {
    let warning = |request| match request {
        Request::Warning(warning) => Some(warning.to_string()),
        _ => None,
    };
    world.requests().filter_map(warning).collect()
}
