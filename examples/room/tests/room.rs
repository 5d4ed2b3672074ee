//! The example as a process, which is also how saves are tested against the real disk.

#[allow(dead_code)]
#[path = "../../../platform/probe/tests/process/desktop.rs"]
mod desktop;

use miniflow_platform::{Rng, Value, json};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use tempfile::TempDir;

const ROOM: &str = env!("CARGO_BIN_EXE_room");

/// Asks the keeper about the chest and opens it, with only what a player can press.
const ERRAND: &str = "text_speed 0
    +up; wait 30; -up; +interact; wait 1; -interact; wait 2
    +interact; wait 1; -interact; wait 3
    +interact; wait 1; -interact; wait 3; expect :may_open eq 1
    +right; wait 68; -right; +interact; wait 1; -interact; wait 2; +interact; wait 1; -interact; wait 3";

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, name: &str, script: &str) -> Command {
        fs::write(self.path(name), script).unwrap();
        let mut command = Command::new(ROOM);
        command.current_dir(self.0.path()).args([
            "--headless",
            "--save-dir",
            "saves",
            "--exec",
            name,
        ]);
        command
    }

    fn run(&self, script: &str) -> Output {
        self.command("test.cfg", script).output().unwrap()
    }

    /// Gives what the run logged.
    #[track_caller]
    fn play(&self, script: &str) -> String {
        let Output { status, stderr, .. } = self.run(script);
        let log = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "{log}");
        log
    }

    /// The global `n` of a file in the folder of saves.
    fn number_in(&self, file: &str) -> Option<i64> {
        let save = json::read(&fs::read(self.path("saves").join(file)).ok()?).unwrap();
        save.get("globals")?.get("n").and_then(Value::as_i64)
    }
}

#[test]
fn the_chest_stays_open_after_a_restart() {
    let home = Home::new();
    assert_eq!(home.play(&format!("{ERRAND}\nexpect game.coins eq 3")), "");
    let again = "expect chest.open eq true; expect game.coins eq 3; expect player.x gt 160
        expect :seen.keeper.hello eq 1; talk chest chest; answer; expect game.coins eq 3";
    assert_eq!(home.play(again), "");
}

#[test]
fn without_a_save_dir_a_headless_run_keeps_its_saves_to_itself() {
    let home = Home::new();
    fs::write(
        home.path("test.cfg"),
        "set :n 1; save a; set :n 2; load a; expect :n eq 1; language fr",
    )
    .unwrap();
    let mut command = Command::new(ROOM);
    command.current_dir(home.0.path()).args(["--headless", "--exec", "test.cfg"]);
    let folders = ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.0.path()));
    assert!(command.envs(folders).status().unwrap().success());
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 1);
}

#[test]
fn everything_is_translated_and_the_language_is_kept() {
    let home = Home::new();
    home.play("language fr; export_strings fr fr.json");
    let shipped = fs::read_to_string(home.path("fr.json")).unwrap();
    assert!(shipped.contains("Au revoir.") && !shipped.contains("null"), "{shipped}");
    // The key goes to the other language, so the run must have begun in French.
    home.play("+language; wait 1");
    assert!(
        fs::read_to_string(home.path("saves/settings.cfg"))
            .unwrap()
            .contains("\nsetting language en")
    );
}

#[test]
fn a_damaged_save_is_reported_and_kept_and_the_one_before_it_is_offered() {
    let home = Home::new();
    home.play("set :n 1; save room; set :n 2; save room");
    fs::write(home.path("saves/slot-room.json"), "{\"format\": 1, \"ga").unwrap();
    let log = home.play("expect :n eq 0; answer 1; expect :n eq 1; save room");
    assert!(
        log.contains("slot-room.json: line 1, column") && log.contains("the save is damaged"),
        "{log}"
    );
    assert_eq!(
        fs::read(home.path("saves/slot-room.kept-1.json")).unwrap(),
        b"{\"format\": 1, \"ga"
    );
}

#[test]
fn a_script_whose_save_or_load_fails_ends_with_status_1() {
    let home = Home::new();
    for (script, reason) in
        [("load other", "there is no such save"), ("save ../out", "cannot name a slot")]
    {
        let output = home.run(script);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_harms_nothing() {
    let home = Home::new();
    home.play("set :n 1; save room; set :n 2; save room");
    fs::write(home.path("test.cfg"), "set :n 3; save room").unwrap();
    let limited = format!(
        "trap '' XFSZ; ulimit -f 0; exec '{ROOM}' --headless --save-dir saves --exec test.cfg"
    );
    let output =
        Command::new("sh").args(["-c", &limited]).current_dir(home.0.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("is not saved"), "{output:?}");
    assert_eq!(
        ["slot-room.json", "slot-room.previous.json"].map(|it| home.number_in(it)),
        [Some(2), Some(1)]
    );
}

/// Saves again and again, with `:n` counting up from `first`, and prints each that is done.
fn saving(first: i64, count: i64) -> String {
    (first..first + count).map(|n| format!("set :n {n}; save room; get :n\n")).collect()
}

#[test]
fn killed_at_200_moments_while_saving_it_never_loses_the_last_good_save() {
    let (home, mut rng) = (Home::new(), Rng::new(6));
    home.play(&saving(0, 2));
    let mut interrupted = 0;
    for round in 1..=200 {
        let mut command = home.command("test.cfg", &saving(round * 1000, 200));
        let mut game =
            desktop::Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        let mut done = BufReader::new(game.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = done.next().unwrap();
        std::thread::sleep(Duration::from_micros(rng.range(0..5000_u32).into()));
        game.0.kill().unwrap();
        game.0.wait().unwrap();
        assert_eq!(
            std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap(),
            "",
            "its load failed"
        );

        let last_done: i64 = done.last().unwrap_or(first).parse().unwrap();
        let last = home.number_in("slot-room.json").unwrap();
        assert!(last == last_done || last == last_done + 1, "{last} after {last_done}");
        assert!(home.number_in("slot-room.previous.json").is_some_and(|previous| previous <= last));
        interrupted += usize::from(home.path("saves/.new-0.tmp").exists());
    }
    assert!(interrupted > 0, "no kill came in the middle of a write");
}

#[test]
fn two_copies_do_not_mix_their_writes() {
    let home = Home::new();
    let start = |first: i64| {
        home.command(&format!("{first}.cfg"), &saving(first, 60)).stdout(Stdio::null()).spawn()
    };
    for mut copy in [start(1000).unwrap(), start(200_000_000).unwrap()] {
        assert!(copy.wait().unwrap().success());
    }
    assert!(matches!(home.number_in("slot-room.json"), Some(1059 | 200_000_059)));
    assert!(home.number_in("slot-room.previous.json").is_some());
    assert!(!home.path("saves/slot-room.kept-1.json").exists());
}

#[test]
fn in_a_window_a_talk_is_saved_to_the_usual_folder() {
    let desktop = desktop::Desktop::new();
    fs::write(desktop.home().join("start.cfg"), "talk chest chest").unwrap();
    let game = desktop.play(ROOM, &["--exec", "start.cfg"]);
    let save = desktop::eventually("the save", || {
        desktop.xdotool("key space");
        fs::read(desktop.home().join("room/slot-room.json")).ok()
    });
    game.close();
    assert_eq!(
        json::read(&save).unwrap().get("seen"),
        Some(&Value::record([("chest.start", 1.into())]))
    );
}

#[test]
fn a_monkey_finds_no_fault() {
    let mut game = Command::new(ROOM);
    game.current_dir(env!("CARGO_TARGET_TMPDIR")).args([
        "--headless",
        "--monkey",
        "--ticks",
        "3000",
    ]);
    let output = game.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stdout.starts_with(b"the monkey of seed 0 played 3000 ticks"));
}

#[test]
fn verify_finds_nothing_under_a_monkey_and_changes_no_hash() {
    let [plain, verified] = [None, Some("--verify")].map(|flag| {
        let mut game = Command::new(env!("CARGO_BIN_EXE_room"));
        game.args("--headless --monkey --ticks 1000 --state -".split(' ')).args(flag);
        let output = game.current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    });
    assert!(plain == verified);
}
