//! A game that says what reaches it, and stalls or panics on command. It has no files of its own.

mod pad;

use miniflow_platform::App;
use miniflow_platform::frame::Frame;
use miniflow_platform::prelude::*;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

static RENDER_MUST_STALL: AtomicBool = AtomicBool::new(false);
static RENDER_MUST_PANIC: AtomicBool = AtomicBool::new(false);
static LOGIC_IS_STALLED: AtomicBool = AtomicBool::new(false);
static TICK_DRAWN: AtomicU64 = AtomicU64::new(0);

/// Blocks until the test makes a file named `go`.
fn stall(thread: &str) {
    eprintln!("stalled: {thread}");
    while std::fs::remove_file("go").is_err() {
        std::thread::sleep(Duration::from_millis(5));
    }
}

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    struct Probe;

    impl Game for Probe {
        const CONFIG: Config = Config::new("Probe")
            .screen(160, 90)
            .window(320, 180)
            .background(Color::hex(0x204060))
            .bindings("bind f +fire");

        fn start(cx: &mut Cx) {
            if let Ok(sound) = std::env::var("PROBE_FIRST_SOUND") {
                cx.play(Sound::effect(&sound));
            }
        }

        fn before_update(cx: &mut Cx) {
            for command in cx.input.commands() {
                eprintln!("input: {command}");
            }
        }

        fn after_update(cx: &mut Cx) {
            if cx.time.tick().is_multiple_of(10) {
                eprintln!("tick: {}", cx.time.tick());
            }
            if cx.globals.iter().any(|(name, _)| name == "settings") {
                cx.settings_screen(&[("Fire", "+fire")]);
            }
            if cx.globals.iter().any(|(name, _)| name == "menu") {
                cx.window(Window::modal("menu"), |ui, _| {
                    for label in ["First", "Second", "Third"] {
                        if ui.button(label).clicked() {
                            eprintln!("chosen: {label}");
                        }
                    }
                });
            }
        }

        fn pre_render(_: &mut Frame) {
            assert!(!RENDER_MUST_PANIC.load(Relaxed), "as asked");
            if RENDER_MUST_STALL.swap(false, Relaxed) {
                stall("render");
            }
        }

        fn post_render(frame: &Frame) {
            TICK_DRAWN.store(frame.tick, Relaxed);
            if LOGIC_IS_STALLED.load(Relaxed) {
                eprintln!("drawn without logic");
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Player;

    impl Class for Player {
        fn think(&mut self, me: Me, cx: &mut Cx) {
            me.set_velocity(cx.input.direction() * 50.0);
        }
    }

    /// Stalls `logic` or `render`.
    #[command]
    fn stall_in(thread: &str) {
        if thread == "render" {
            return RENDER_MUST_STALL.store(true, Relaxed);
        }
        // By then the last frame has come to rest, and is not drawn again without a reason.
        std::thread::sleep(Duration::from_millis(200));
        LOGIC_IS_STALLED.store(true, Relaxed);
        stall("logic");
        LOGIC_IS_STALLED.store(false, Relaxed);
    }

    /// Blocks until the last tick has been drawn.
    #[command]
    fn await_frame(cx: &mut Cx) {
        while TICK_DRAWN.load(Relaxed) < cx.time.tick() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Panics in `logic` or `render`.
    #[command]
    fn panic_in(thread: &str) {
        assert!(thread == "render", "as asked");
        RENDER_MUST_PANIC.store(true, Relaxed);
    }

    /// Works a virtual pad.
    #[command]
    fn pad(what: &str) {
        pad::work(what);
    }

    /// Shakes the first player's pad.
    #[command]
    fn rumble(strength: f32, cx: &mut Cx) {
        cx.rumble(1, strength, 0.5);
    }

    /// Plays an effect.
    #[command]
    fn play(name: &str, pitch: f32, pan: f32, cx: &mut Cx) {
        cx.play(Sound::effect(name).pitch(pitch).pan(pan));
    }

    /// Gives the player a sprite.
    #[command]
    fn wear(sprite: &str, cx: &mut Cx) {
        if let Some(player) = cx.find("player") {
            cx.show(player, sprite);
        }
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).is_none_or(|first| first != "own-loop") {
        return miniflow_platform::run(Probe);
    }
    let mut app = match App::start_with(Probe, std::env::args().skip(2)) {
        Ok(app) => app,
        Err(status) => return status,
    };
    let mut turns = 0;
    while app.tick() {
        turns += 1;
    }
    eprintln!("turns: {turns}");
    app.finish()
}
