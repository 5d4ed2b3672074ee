mod player;

use miniflow_platform::prelude::*;

miniflow_platform::include_world!();

/// What outlives a level. Hooks reach it as `cx.state`.
#[derive(Clone, Default, Data)]
pub struct State {}

impl Game for State {
    const CONFIG: Config = Config::new(env!("CARGO_PKG_NAME"));

    fn start(cx: &mut Cx) {
        cx.switch_scene(Map::new("levels/start.tmj"));
    }
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(State::default())
}
