//! The RPG in a real window, played with real key and mouse events.

#[path = "../../../platform/probe/tests/process/desktop.rs"]
#[expect(dead_code, reason = "the platform's own tests use the rest")]
mod desktop;

use desktop::{Desktop, Running, eventually};
use std::time::Duration;

struct Session {
    game: Running,
    desktop: Desktop,
}

impl Session {
    fn on(level: &str) -> Self {
        let desktop = Desktop::new();
        let script = r#"bind f9 "get player.x; get player.y""#;
        std::fs::write(desktop.home().join("test.cfg"), script).unwrap();
        let arguments =
            ["--level", level, "--exec", "test.cfg", "--seed", "1", "--fps-limit", "10"];
        let game = desktop.play(env!("CARGO_BIN_EXE_miniflow"), &arguments);
        desktop.xdotool("getwindowfocus windowmove 0 0");
        Self { game, desktop }
    }

    fn position(&mut self) -> [f32; 2] {
        self.desktop.xdotool("key F9");
        [(); 2].map(|()| self.game.read_until("a number", |line| line.parse().ok()))
    }

    /// Holds something until the player's feet, 10 by 6 pixels, rest at `goal`.
    fn hold(&mut self, press: &str, release: &str, goal: [f32; 2]) {
        self.desktop.xdotool(press);
        let is_there = |at: [f32; 2]| (at[0] - goal[0]).hypot(at[1] - goal[1]) < 0.2;
        eventually(press, || is_there(self.position()).then_some(()));
        std::thread::sleep(Duration::from_millis(150));
        assert!(is_there(self.position()), "the wall gave way to {press}");
        self.desktop.xdotool(release);
    }
}

#[test]
fn keys_and_mouse_walk_the_player_into_walls_before_and_after_a_resize() {
    let mut session =
        Session::on(concat!(env!("CARGO_MANIFEST_DIR"), "/game/tests/window/room.tmj"));
    session.hold("keydown d", "keyup d", [219.0, 112.0]);
    session.hold("keydown Right keydown w", "keyup Right keyup w", [219.0, 83.0]);
    session.hold("mousemove 300 600 mousedown 1", "mouseup 1", [165.0, 141.0]);
    // In the window as it was, this point would be to the left of the room.
    let after_resize = "getwindowfocus windowsize --sync 400 300 mousemove 380 100 mousedown 1";
    session.hold(after_resize, "mouseup 1", [219.0, 83.0]);
    session.game.close();
}

#[test]
fn the_overworld_is_found_from_any_folder_and_can_be_walked() {
    let mut session = Session::on("levels/overworld.tmj");
    let start = session.position();
    session.desktop.xdotool("keydown s");
    eventually("a walk south", || (session.position()[1] > start[1] + 16.0).then_some(()));
    let log = session.game.close();
    let is_complaint =
        |line: &String| line.starts_with("warning") && !line.contains("sound device");
    assert!(!log.iter().any(is_complaint), "{log:#?}");
}
