use super::*;
use crate::files::GameFiles;
use crate::settings::Settings;
use miniflow_core::command::Command;
use miniflow_core::prelude::*;
use sdl2::keyboard::Keycode;
use std::time::{Duration, Instant};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Farm;

    impl Game for Farm {
        const CONFIG: Config = Config::new("Farm").cheats(false);

        fn start(cx: &mut Cx) {
            let hen = cx.spawn(Hen::default(), Vec2::ZERO);
            cx.set_name(hen, "old hen");
            cx.globals.set("eggs_laid", 1);
            cx.globals.set("eggs_sold", 0);
        }
    }

    #[derive(Clone, Default, Data)]
    struct Hen { pub hunger: i32 }
    impl Class for Hen {}
}

fn console() -> Console {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("levels")).unwrap();
    for name in ["yard.tmj", "yard.png"] {
        std::fs::write(data.path().join("levels").join(name), "").unwrap();
    }
    let (settings, files) = (Settings::for_game("").unwrap(), GameFiles::folder(data.path()));
    let mut console = Console::default();
    console.vocabulary = Vocabulary::of(&mut World::default(), &settings, &files);
    console
}

fn press(console: &mut Console, keys: &[Keycode]) -> String {
    Command::join(&keys.iter().flat_map(|key| console.press(*key, false)).collect::<Vec<_>>())
}

#[test]
fn tab_completes_commands_and_their_arguments() {
    let mut console = console();
    for (typed, completed) in [
        ("spa", "spawn "),
        ("spawn h", "spawn Hen "),
        ("pause; as 2 +int", "pause; as 2 +interact "),
        ("get :e", "get :eggs_"),
        ("get :eggs_", "get :eggs_"),
        ("get ol", "get \"old hen."),
        ("get \"old hen.h", "get \"old hen.hunger\" "),
        ("expect :a n", "expect :a ne "),
        ("level ", "level levels/yard.tmj "),
        ("bind pad_sta", "bind pad_start "),
        ("bind f qu", "bind f quit "),
        ("quit é", "quit é"),
    ] {
        console.press(Keycode::U, true);
        console.type_text(typed);
        console.press(Keycode::Tab, false);
        assert_eq!(console.line(), completed);
    }
}

#[test]
fn a_line_is_edited_entered_and_recalled() {
    let mut console = console();
    console.type_text("xet :é 1");
    press(&mut console, &[Keycode::Left, Keycode::Left, Keycode::Backspace]);
    console.type_text("a");
    press(&mut console, &[Keycode::Home, Keycode::Delete]);
    console.type_text("s");
    assert_eq!(press(&mut console, &[Keycode::Return]), "set :a 1");
    console.type_text("text \"open");
    assert_eq!(press(&mut console, &[Keycode::Return, Keycode::Return]), "");

    console.type_text("draft");
    let (up, down) = (Keycode::Up, Keycode::Down);
    for (key, line) in [
        (up, "text \"open"),
        (up, "set :a 1"),
        (up, "set :a 1"),
        (down, "text \"open"),
        (down, "draft"),
        (down, "draft"),
    ] {
        console.press(key, false);
        assert_eq!(console.line(), line);
    }
}

#[test]
fn a_game_without_cheats_refuses_the_overlay() {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("assets")).unwrap();
    let starts = |flag| {
        let arguments =
            ["--headless", "--ticks", "1", "--data", data.path().to_str().unwrap(), flag];
        crate::App::start_with(Farm, arguments).is_ok()
    };
    assert_eq!([starts("--seed=1"), starts("--debug")], [true, false]);
}

#[test]
fn a_meter_shows_the_last_half_second() {
    let (mut meter, start) = (Meter::default(), Instant::now());
    for tick in 0..=25 {
        assert_eq!(meter.to_string(), "–");
        let at = start + Duration::from_millis(20 * tick);
        meter.record(at, at + Duration::from_millis(if tick == 7 { 26 } else { 1 }));
    }
    assert_eq!(meter.to_string(), "2.00 ms, worst 26.00, 50/s");
}
