//! Up to four pilots against waves of hunters, made of components, systems and events alone.

mod combat;
mod display;
mod hunters;
mod pilots;

use miniflow_platform::prelude::*;
use std::process::ExitCode;

miniflow_platform::include_world!();

const ARENA: Bounds = Bounds::new(Vec2::new(0.0, 22.0), Vec2::new(480.0, 270.0));

/// Collision layers.
const PILOTS: u8 = 0;
const HUNTERS: u8 = 1;
const SHOTS: u8 = 2;
const BONUSES: u8 = 3;

/// The score and the wave are the globals `:score` and `:wave`.
#[derive(Clone, Default, Data)]
pub struct Shooter {
    best: i64,
    /// Whether several pilots share one view of the arena. Otherwise each has a part of the screen.
    shares_screen: bool,
}

impl Game for Shooter {
    const CONFIG: Config = Config::new("Shooter")
        .screen(480, 270)
        .window(960, 540)
        .background(Color::hex(0x10121f))
        .touch_controls(&[("", "left_stick"), ("Fire", "pad_a")])
        .bindings(
            "bind space +fire; bind q +leave; bind pad_a +fire; bind pad_b +leave
             bind up as 2 +up; bind down as 2 +down; bind left as 2 +left; bind right as 2 +right
             bind enter as 2 +fire; bind backspace as 2 +leave; bind escape quit; bind tab +split",
        );

    fn start(cx: &mut Cx) {
        cx.walls().set_edge(ARENA);
        cx.physics().declare_layers(HUNTERS, HUNTERS, Response::Block);
        for (active, passive) in [(SHOTS, HUNTERS), (PILOTS, HUNTERS), (PILOTS, BONUSES)] {
            cx.physics().declare_layers(active, passive, Response::Sense);
        }
    }

    fn before_update(cx: &mut Cx) {
        pilots::send_orders(cx);
    }

    fn after_update(cx: &mut Cx) {
        cx.state.shares_screen ^= cx.input.pressed("split");
        display::place_cameras(cx);
    }

    fn draw(&self, brush: &mut Brush<Self>) {
        display::draw(self, brush);
    }
}

/// A browser owns the loop.
#[cfg(target_arch = "wasm32")]
fn main() -> ExitCode {
    miniflow_platform::run(Shooter::default())
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> ExitCode {
    let mut app = match miniflow_platform::App::start(Shooter::default()) {
        Ok(app) => app,
        Err(status) => return status,
    };
    let mut highest_wave = 0;
    while app.tick() {
        highest_wave = highest_wave.max(app.world().globals().int("wave"));
    }
    eprintln!("You reached wave {highest_wave}.");
    app.finish()
}
