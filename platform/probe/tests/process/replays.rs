use crate::VAULT;
use crate::desktop::{Desktop, Running, eventually};
use crate::project::Outcome;
use crate::vault::{IN_HALL, Vault, WALK, offered_replay};
use miniflow_platform::{Value, json};
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub fn read_state(desktop: &Desktop) -> Value {
    json::read(&fs::read(desktop.home().join("state.json")).unwrap()).unwrap()
}

/// Plays in a window from the hall, and says each tick.
pub fn play(desktop: &Desktop, vault: &Vault, arguments: &str) -> Running {
    fs::write(desktop.home().join("loud.cfg"), "set :loud 1").unwrap();
    let data = vault.0.argument("");
    let usual = ["--data", &data, "--level", "levels/hall.tmj", "--exec", "loud.cfg"];
    desktop.play(VAULT, &usual.into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

pub fn await_tick(game: &mut Running, tick: u64) {
    while game.wait_for("tick:").parse::<u64>().unwrap() < tick {}
}

#[test]
fn a_run_with_saves_maps_and_failures_replays_without_its_saves() {
    let vault = Vault::new();
    vault.script("set :rich 7; save old", "--save-dir saves").state();
    let script = format!("load old; {WALK}; save new; text_speed 3; pointer 1.5 2; wait 3; +up");
    let recorded =
        vault.script(&script, "--save-dir saves --record a.replay --seed 9 --tick-rate 60");
    assert_eq!(recorded.state().get("level"), Some(&"cellar".into()));
    assert_eq!(vault.replay("a.replay").state(), recorded.state());
    assert_eq!(vault.replay("a.replay --save-dir empty").state(), recorded.state());
    assert!(!vault.0.path("empty").exists());

    let tick = |arguments| vault.replay(arguments).state().get("tick").and_then(Value::as_i64);
    assert_eq!([tick("a.replay --ticks 9"), tick("a.replay --ticks 400")], [Some(9), Some(400)]);
}

#[test]
fn a_map_that_was_missing_stays_missing_in_the_replay() {
    let vault = Vault::new();
    let cellar = fs::read(vault.0.path("levels/cellar.tmj")).unwrap();
    vault.0.write("levels/cellar.tmj", "{");
    let recorded = vault.script(WALK, "--record a.replay");
    vault.0.write("levels/cellar.tmj", cellar);
    assert_eq!(vault.replay("a.replay").state(), recorded.state());
}

#[test]
fn a_replay_that_goes_astray_names_the_ticks_and_what_has_changed() {
    let vault = Vault::new();
    vault.script(WALK, "--record a.replay").state();
    let cellar = fs::read_to_string(vault.0.path("levels/cellar.tmj")).unwrap();
    vault.0.write("levels/cellar.tmj", cellar.replace("270", "271"));
    let astray = vault.replay("a.replay");
    astray.fails(1, "a.replay: the run went astray between ticks 50 and 100");
    astray.fails(1, "the content has changed, the game's version is the same");
    fs::remove_file(vault.0.path("levels/cellar.tmj")).unwrap();
    vault.replay("a.replay").fails(1, "cellar.tmj: no such file");
}

#[test]
fn what_is_no_replay_of_this_game_is_refused() {
    let vault = Vault::new();
    vault.replay("none.replay").fails(1, "none.replay: no such file");
    vault.replay("levels/hall.tmj").fails(1, "this is not a replay");
    vault.replay("a.replay --seed 1").fails(2, "--seed does not go with --replay");
    vault.script("", "--record no/such/folder").fails(1, "no/such/folder");
    vault.script("wait 5", "--record a.replay").state();
    vault.0.write("meddle.cfg", "wait 2; set :x 1");
    vault.replay("a.replay --exec meddle.cfg").fails(1, "a replay cannot be changed");
    let mut bytes = fs::read(vault.0.path("a.replay")).unwrap();
    let name = bytes.windows(5).position(|it| it == b"probe").unwrap();
    bytes[name] = b'g';
    vault.0.write("a.replay", bytes);
    vault.replay("a.replay").fails(1, "a replay of \"miniflow-grobe\"");
}

#[test]
fn a_panic_is_written_as_a_replay_that_reaches_it_again() {
    let vault = Vault::new();
    let crashed = vault.script(&format!("{WALK}; crash"), "");
    let again = vault.replay(offered_replay(&crashed.stderr));
    for outcome in [&crashed, &again] {
        assert!(outcome.status == 101 && outcome.stderr.contains("as asked"), "{}", outcome.stderr);
    }
    assert!(!again.stderr.contains("--replay"));
}

#[test]
fn a_main_that_owns_the_loop_has_its_commands_recorded_and_its_meddling_noticed() {
    let vault = Vault::new();
    let run = |mode, arguments: &str| Outcome::of(vault.command(arguments).env("VAULT_MAIN", mode));
    let (record, replay) = (format!("{IN_HALL} --ticks 110 --record a"), "--headless --replay a");
    let recorded = run("commands", &record).state();
    assert_eq!(run("commands", replay).state(), recorded);
    assert_eq!(run("", replay).state(), recorded);

    let recorded = run("meddles", &record).state();
    assert_eq!(run("meddles", replay).state(), recorded);
    run("", replay).fails(
        1,
        "between ticks 50 and 100: its state is not the recorded one; the content is the same",
    );
}

#[test]
fn a_run_in_a_window_under_load_and_with_a_resize_replays_headless() {
    let (desktop, vault, is_busy) = (Desktop::new(), Vault::new(), AtomicBool::new(true));
    let mut game = play(&desktop, &vault, "--record a.replay --state state.json");
    std::thread::scope(|scope| {
        let start = std::time::Instant::now();
        let is_busy = &is_busy;
        for _ in 0..2 {
            // The limit ends it if the test fails.
            scope.spawn(move || while is_busy.load(Relaxed) && start.elapsed().as_secs() < 10 {});
        }
        desktop.xdotool("keydown d mousemove 500 330 getwindowfocus windowsize --sync 700 500");
        desktop.xdotool("keydown s sleep 0.2 keyup s keyup d mousemove 520 350 click 1 key Escape");
        desktop.xdotool("sleep 0.3 key Down sleep 0.2 key e");
        let save = desktop.home().join("miniflow-probe/slot-1.json");
        eventually("the save", || save.exists().then_some(()));
        await_tick(&mut game, 60);
        is_busy.store(false, Relaxed);
    });
    game.close();
    let recorded = read_state(&desktop);
    let player = recorded
        .get("entities")
        .unwrap()
        .as_list()
        .unwrap()
        .iter()
        .find(|it| it.get("name") == Some(&"player".into()));
    assert!(player.unwrap().get("x").unwrap().as_f64() > Some(160.0));
    assert_eq!(vault.replay(desktop.home().join("a.replay").to_str().unwrap()).state(), recorded);
}

#[test]
fn a_recording_and_a_crash_s_replay_go_on_after_a_live_reload() {
    let (desktop, vault) = (Desktop::new(), Vault::new());
    let mut game = play(&desktop, &vault, "--debug --record a.replay --state state.json");
    await_tick(&mut game, 52);
    let hall = fs::read_to_string(vault.0.path("levels/hall.tmj")).unwrap();
    vault.0.write("levels/hall.tmj", hall.replace("260", "1260"));
    let notice = game.wait_for("warning: a.replay: the recording begins anew at tick");
    let first: u64 = notice.split(',').next().unwrap().parse().unwrap();
    desktop.xdotool("keydown s");
    await_tick(&mut game, first + 60);
    desktop.xdotool("keyup s key F2");
    game.read_until("a tick that is run again", {
        // The rewind may be the very next line.
        let last = std::cell::Cell::new(first + 60);
        move |line| {
            let tick: u64 = line.strip_prefix("tick: ")?.parse().ok()?;
            (tick <= last.replace(tick)).then_some(())
        }
    });
    game.close();
    let replay = |path: &str| vault.replay(desktop.home().join(path).to_str().unwrap());
    assert_eq!(replay("a.replay").state(), read_state(&desktop));

    fs::write(desktop.home().join("miniflow-probe/settings.cfg"), "bind c crash").unwrap();
    let mut game = play(&desktop, &vault, "--debug");
    vault.0.write("levels/hall.tmj", hall);
    game.wait_for("info: reloaded");
    desktop.xdotool("key c");
    let again = replay(offered_replay(&game.ends_with(101).join("\n")));
    assert!(again.status == 101 && again.stderr.contains("as asked"), "{}", again.stderr);
}

#[test]
fn a_recording_is_usable_after_a_kill() {
    let (desktop, vault) = (Desktop::new(), Vault::new());
    let mut game = play(&desktop, &vault, "--record a.replay");
    await_tick(&mut game, 52);
    drop(game);
    let state = vault.replay(desktop.home().join("a.replay").to_str().unwrap()).state();
    assert!(state.get("tick").unwrap().as_i64() >= Some(50));
}

#[test]
fn a_replay_in_a_window_seeks_steps_and_ignores_the_game_s_keys() {
    let (desktop, vault) = (Desktop::new(), Vault::new());
    vault.script(&format!("set :loud 1; {WALK}; wait 3000"), "--record a.replay").state();
    let (data, file) = (vault.0.argument(""), vault.0.argument("a.replay"));
    let mut game = desktop.play(VAULT, &["--data", &data, "--replay", &file]);
    desktop.xdotool("key w key End");
    await_tick(&mut game, 3170);
    desktop.xdotool("key comma");
    game.read_until("the tick before the last", |line| (line == "tick: 3169").then_some(()));
    desktop.xdotool("key Home key period");
    game.read_until("the first tick", |line| (line == "tick: 1").then_some(()));
    desktop.xdotool("key Up key Up key Up key space");
    await_tick(&mut game, 200);
    game.close();
    assert!(!desktop.home().join("miniflow-probe").exists());
}
