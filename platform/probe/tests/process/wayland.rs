//! A game on SDL's Wayland driver, under a compositor that is itself a window of Xvfb.

use crate::PROBE;
use crate::desktop::{Desktop, Process, Running, eventually};
use crate::project::{Project, RED, look_at};
use miniflow_platform::json;
use std::process::Stdio;

const SOCKET: &str = "wayland-test";

/// Weston fills 1280 × 720 pixels with the game, at two pixels to a unit, as on a HiDPI display.
fn start_weston(desktop: &Desktop) -> Process {
    let mut weston = desktop.command("weston");
    weston.env("XDG_RUNTIME_DIR", desktop.home()).arg(format!("--socket={SOCKET}"));
    weston.args("--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman".split(' '));
    weston.args("--no-config --idle-time=0 --width=640 --height=360 --scale=2".split(' '));
    let mut weston = Process::start(weston.stdout(Stdio::null()).stderr(Stdio::null()));
    eventually("weston's socket", || {
        assert_eq!(weston.0.try_wait().unwrap(), None, "weston has ended");
        desktop.home().join(SOCKET).exists().then_some(())
    });
    let mut focus = desktop.command("xdotool");
    focus.args("search --onlyvisible --class weston windowfocus".split(' '));
    eventually("weston's window", || focus.output().unwrap().status.success().then_some(()));
    weston
}

/// A pixel of the screen, which Xvfb's `-fbdir` keeps in a file of the format XWD.
fn on_screen(desktop: &Desktop, [x, y]: [usize; 2]) -> [u8; 3] {
    let file = std::fs::read(desktop.home().join("Xvfb_screen0")).unwrap();
    let [header, row, colors] =
        [0, 12, 19].map(|field| u32::from_be_bytes(file.as_chunks().0[field]) as usize);
    let [blue, green, red] = *file[header + colors * 12 + y * row + x * 4..].first_chunk().unwrap();
    [red, green, blue]
}

#[test]
fn a_level_is_shown_and_played_on_a_hidpi_wayland_display() {
    let (project, desktop) = (Project::new(), Desktop::with_flags(&["-fbdir", "."]));
    let _weston = start_weston(&desktop);
    let mut command = desktop.command(PROBE);
    command.env_remove("DISPLAY").env("XDG_RUNTIME_DIR", desktop.home());
    command.env("WAYLAND_DISPLAY", SOCKET).env("SDL_VIDEODRIVER", "wayland");
    command.args(["--data", &project.argument(""), "--level", "levels/red.tmj"]);
    let mut game = Running::start(command, &["--state", "state.json", "--screenshot", "exit.png"]);
    assert_eq!(game.wait_for("debug: the window system is"), "wayland");
    game.wait_for("info: ready");
    eventually("the level to fill the screen", || {
        [[8, 8], [1270, 710]].iter().all(|at| on_screen(&desktop, *at) == RED).then_some(())
    });

    desktop.xdotool("keydown d");
    game.wait_for("input: +right");
    game.wait_for("tick:");
    desktop.xdotool("keyup d");
    game.wait_for("input: -right");
    // The virtual screen is shown eight times its size, and a unit of the window is two pixels.
    desktop.xdotool("mousemove 0 0 mousemove 400 200 click 1");
    game.wait_for("input: pointer 50.125 25.125");
    game.wait_for("input: +click");

    game.close();
    assert_eq!(look_at(&desktop.home().join("exit.png"), [0.1, 0.1]), ([1280, 720], RED));
    let state = std::fs::read_to_string(desktop.home().join("state.json")).unwrap();
    let state = json::parse(&state).unwrap();
    let player = &state.get("entities").unwrap().as_list().unwrap()[0];
    let [x, y] = ["x", "y"].map(|axis| player.get(axis).unwrap().as_f64().unwrap());
    assert!(x > 160.0 && y == 160.0, "{x}, {y}");
}
