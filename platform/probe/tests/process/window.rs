use crate::PROBE;
use crate::desktop::{Desktop, Process, Running, eventually};
use crate::project::look_at;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// The next input commands that reach the game, apart from typed text and pointer moves.
fn inputs(game: &mut Running, count: usize) -> String {
    let all = std::iter::repeat_with(|| game.wait_for("input:"));
    let commands =
        all.filter(|command| !command.starts_with("text") && !command.starts_with("pointer"));
    commands.take(count).collect::<Vec<_>>().join("; ")
}

fn with_settings(settings: &str) -> Desktop {
    let desktop = Desktop::new();
    let folder = desktop.home().join("miniflow-probe");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("settings.cfg"), settings).unwrap();
    desktop
}

fn release_stall(desktop: &Desktop) {
    std::fs::write(desktop.home().join("go"), "").unwrap();
}

#[test]
fn keys_mouse_and_wheel_arrive_as_commands() {
    let desktop = with_settings("bind f1 \"capture_key; +fire\"\nbind nonsense +up");
    let mut game = desktop.play(PROBE, &["--screenshot", "exit.png"]);
    desktop.xdotool("key --delay 0 w");
    game.wait_for("input: +up");
    assert_eq!([(); 2].map(|()| game.wait_for("input:")), ["text \"w\"", "-up"]);

    desktop.xdotool("getwindowfocus windowmove 0 0 windowsize --sync 800 360");
    // The screen is now four times its size, with 80 pixels of letterbox on the left.
    eventually("the new size", || {
        desktop.xdotool("mousemove 0 0 mousemove 121 81 click 2 click 4");
        let all = std::iter::repeat_with(|| game.wait_for("input:"));
        let last = all.take_while(|command| command != "wheel 1").last();
        last.filter(|last| last == "pointer 10.375 20.375")
    });
    desktop.xdotool("click 1 click 5");
    assert_eq!(inputs(&mut game, 3), "+click; -click; wheel -1");

    // Only a repeat types the letter a second time.
    desktop.xdotool("keydown d");
    assert_eq!([(); 3].map(|()| game.wait_for("input:")), ["+right", "text \"d\"", "text \"d\""]);
    let window = desktop.xdotool("getwindowfocus");
    desktop.xdotool("mousemove 1200 700 search --maxdepth 0 --name .* windowfocus");
    assert_eq!(inputs(&mut game, 1), "-right");
    desktop.xdotool(&format!("keyup d windowfocus --sync {window} key F1"));
    assert_eq!(inputs(&mut game, 2), "+fire; -fire");
    game.wait_for("tick:");
    game.wait_for("tick:");
    desktop.xdotool("key s key a");
    assert_eq!(inputs(&mut game, 2), "reply key s; +left");

    let log = game.close();
    let warnings: Vec<_> = log.iter().filter(|line| line.starts_with("warning")).collect();
    assert!(
        matches!(warnings[..], [a, b] if a.contains("line 2: unknown key") && b.contains("sound")),
        "{log:#?}"
    );
    assert!(!log.iter().any(|line| line.contains("ALSA")), "{log:#?}");
    let picture = desktop.home().join("exit.png");
    assert_eq!(look_at(&picture, [0.5, 0.5]), ([800, 360], [0x20, 0x40, 0x60]));
    assert_eq!(look_at(&picture, [0.05, 0.5]).1, [0, 0, 0]);
}

#[test]
fn the_game_ends_although_drawing_never_returns() {
    let desktop = with_settings("bind f1 stall_in render");
    let mut game = desktop.play(PROBE, &[]);
    desktop.xdotool("key F1");
    game.wait_for("stalled: render");
    let log = game.close();
    assert!(log.iter().any(|line| line.contains("drawing does not end")), "{log:#?}");
}

#[test]
fn ticks_keep_their_pace_while_drawing_is_stalled() {
    let desktop = with_settings("bind f1 stall_in render");
    let started = Instant::now();
    let mut game = desktop.play(PROBE, &[]);
    desktop.xdotool("key F1");
    game.wait_for("stalled: render");
    let stalled = Instant::now();
    let tick: u32 = (0..6).map(|_| game.wait_for("tick:")).last().unwrap().parse().unwrap();
    assert!(started.elapsed() > Duration::from_millis(20) * (tick - 1), "the ticks run too fast");
    // Those 60 ticks take 1.2 s, and the rest is for a busy machine.
    assert!(stalled.elapsed() < Duration::from_secs(3), "{:?}", stalled.elapsed());
    desktop.xdotool("key f");
    assert_eq!(inputs(&mut game, 2), "+fire; -fire");
    release_stall(&desktop);
    game.close();
}

#[test]
fn input_is_kept_in_order_and_the_window_lives_while_logic_is_stalled() {
    let desktop = with_settings("bind f1 stall_in logic");
    let mut game = desktop.play(PROBE, &[]);
    desktop.xdotool("key F1");
    game.wait_for("stalled: logic");
    desktop.xdotool(&format!("type --delay 8 {}", "wasdf".repeat(10)));
    desktop.xdotool("getwindowfocus windowsize 400 300");
    game.wait_for("drawn without logic");
    release_stall(&desktop);
    let round = "+up; -up; +left; -left; +down; -down; +right; -right; +fire; -fire";
    assert_eq!(inputs(&mut game, 100), [round; 10].join("; "));
    game.close();
}

#[test]
fn a_panic_on_any_thread_ends_the_process() {
    let desktop = Desktop::new();
    for thread in ["logic", "render"] {
        std::fs::write(desktop.home().join("test.cfg"), format!("wait 1; panic_in {thread}"))
            .unwrap();
        let log = desktop.start(PROBE, &["--exec", "test.cfg"]).ends_with(101);
        let panics: Vec<_> = log.iter().filter(|line| line.contains("panicked")).collect();
        assert!(matches!(panics[..], [only] if only.contains(thread)), "{log:#?}");
    }
}

#[test]
fn a_paused_game_draws_nothing_and_a_limit_holds() {
    let desktop = with_settings("bind f1 pause off");
    let frames = |log: Vec<String>| -> u32 {
        log.iter()
            .find_map(|line| {
                line.strip_prefix("debug: ")?.strip_suffix(" frames were drawn")?.parse().ok()
            })
            .unwrap()
    };
    std::fs::write(desktop.home().join("test.cfg"), "pause").unwrap();
    let game = desktop.play(PROBE, &["--exec", "test.cfg", "--fps-limit", "500"]);
    std::thread::sleep(Duration::from_millis(500));
    assert!(frames(game.close()) < 10);

    let started = Instant::now();
    let drawn = frames(desktop.start(PROBE, &["--ticks", "30", "--fps-limit", "10"]).ends_with(0));
    assert!(drawn as f32 <= started.elapsed().as_secs_f32() * 10.0 + 1.0, "{drawn}");
}

#[test]
fn fullscreen_and_minimizing_under_a_window_manager() {
    let desktop = Desktop::new();
    let mut openbox = desktop.command("openbox");
    openbox.args(["--startup", "touch managed"]).stdout(Stdio::null());
    let _openbox = Process::start(openbox.stderr(Stdio::null()));
    eventually("openbox", || desktop.home().join("managed").exists().then_some(()));
    let mut game = desktop.play(PROBE, &["--fps-limit", "10"]);
    let window = desktop.xdotool("getactivewindow");
    for size in ["1280x800", "320x180"] {
        desktop.xdotool("key F11");
        eventually(size, || {
            desktop.xdotool(&format!("getwindowgeometry {window}")).contains(size).then_some(())
        });
    }
    desktop.xdotool(&format!("windowminimize --sync {window}"));
    eventually("the ticks to stop", || {
        game.is_silent_for(Duration::from_millis(600)).then_some(())
    });
    desktop.xdotool(&format!("windowactivate --sync {window}"));
    game.wait_for("tick:");
    game.close();
    let settings =
        std::fs::read_to_string(desktop.home().join("miniflow-probe/settings.cfg")).unwrap();
    assert!(settings.ends_with("version 1\nfullscreen off\n"), "{settings}");
}

#[test]
fn a_loop_that_main_owns_has_a_window_too() {
    let desktop = with_settings("bind q quit");
    let mut game = desktop.play(PROBE, &["own-loop"]);
    desktop.xdotool("key f");
    assert_eq!(inputs(&mut game, 2), "+fire; -fire");
    desktop.xdotool("key q");
    game.wait_for("turns:");
    game.ends_with(0);
}
