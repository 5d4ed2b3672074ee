//! Fly a ball on a little fuel, and knock every pin down before the time is up.

mod ball;
mod course;
mod layouts;
mod menu;
mod things;

use miniflow_platform::prelude::*;

miniflow_platform::include_world!();

/// The score is the global `:score`.
#[derive(Clone, Default, Data)]
pub struct Strike {
    best: i64,
}

impl Game for Strike {
    const CONFIG: Config =
        Config::new("Strike").screen(480, 270).window(960, 540).background(Color::hex(0x182433));

    fn start(cx: &mut Cx) {
        cx.switch_scene(menu::Title);
    }
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(Strike::default())
}
