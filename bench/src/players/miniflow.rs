//! Miniflow, with all its threads. Its logic and its drawing take turns, so that each tick is drawn
//! exactly once, as with the peers. Given any flags, it runs as any game does.

#[expect(dead_code, reason = "the engine plays the animation")]
mod script;

use miniflow_platform::{App, frame::Frame, prelude::*};
use script::{SCREEN, Script, bounce};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Barrier, Mutex};

/// High enough that no tick is waited for. The animations in `balls.json` are timed for it.
const TICK_RATE: u16 = 200;

static TAKES_TURNS: AtomicBool = AtomicBool::new(false);
static TURN: Barrier = Barrier::new(2);
static SCRIPT: Mutex<Script> = Mutex::new(Script::NEW);

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    struct Player;

    impl Game for Player {
        const CONFIG: Config = Config::new("Miniflow").screen(SCREEN[0] as u32, SCREEN[1] as u32);

        fn start(cx: &mut Cx) {
            let mut looks = script::looks().into_iter();
            for [x, y, dx, dy] in script::scene() {
                let velocity = Vec2::new(dx, dy) * f32::from(TICK_RATE);
                let Some(script::Look { angle, spin, tint: [r, g, b, a], first_picture }) = looks.next() else {
                    cx.spawn(Ball, Vec2::new(x, y)).set_velocity(velocity);
                    continue;
                };
                let ball = cx.spawn(Spinner { spin }, Vec2::new(x, y));
                ball.set_velocity(velocity);
                ball.set_rotation(angle);
                ball.set_tint(Color::rgba(r, g, b, a));
                cx.show(ball, &format!("balls:from{first_picture}"));
            }
        }

        fn post_render(frame: &Frame) {
            if TAKES_TURNS.load(Relaxed) && frame.tick > 0 {
                let centers = frame.entities().map(|it| [it.from.x, it.from.y]);
                SCRIPT.lock().unwrap().frame_shown(centers);
                TURN.wait();
                TURN.wait();
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Ball;

    impl Class for Ball {
        const LOOK: Look = Look::sprite("ball");

        fn think(&mut self, me: Me, _: &mut Cx) {
            turn_at_edges(me);
        }
    }

    #[derive(Clone, Default, Data)]
    struct Spinner { spin: f32 }

    impl Class for Spinner {
        fn think(&mut self, me: Me, _: &mut Cx) {
            turn_at_edges(me);
            me.set_rotation(me.rotation() + self.spin);
        }
    }
}

#[inline(always)]
fn turn_at_edges(me: Me) {
    let (at, speed) = (me.position(), me.velocity());
    let (x, y) = (bounce(at.x, speed.x, SCREEN[0]), bounce(at.y, speed.y, SCREEN[1]));
    me.set_velocity(Vec2::new(x, y));
}

fn main() -> ExitCode {
    if std::env::args().len() > 1 {
        return miniflow_platform::run(Player);
    }
    TAKES_TURNS.store(true, Relaxed);
    let flags =
        format!("--data . --tick-rate {TICK_RATE} --input-rate 100 --fps-limit 1000 --log error");
    let Ok(mut app) = App::start_with(Player, flags.split(' ')) else { return ExitCode::FAILURE };
    let mut is_drawn = false;
    while app.tick() {
        if is_drawn {
            TURN.wait();
        }
        TURN.wait();
        is_drawn = true;
    }
    // The render thread is waiting for its turn, and could not be joined.
    std::process::exit(0)
}
