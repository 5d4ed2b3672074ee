use super::meters::Meter;
use super::*;
use crate::settings::Settings;
use crate::{ContentFiles, GameInfo, Start};
use miniflow_core::command::Command;
use miniflow_core::content::MemoryFiles;
use miniflow_core::prelude::*;
use std::time::Duration;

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
    let files = MemoryFiles::new().with("levels/yard.tmj", "").with("levels/yard.png", "");
    let (settings, files) = (Settings::for_game("").unwrap(), ContentFiles::new(files));
    let mut console = Console::default();
    console.vocabulary = Vocabulary::of(&mut World::default(), &settings, &files);
    console
}

fn press(console: &mut Console, keys: &[&str]) -> String {
    Command::join(&keys.iter().flat_map(|key| console.press(key, false)).collect::<Vec<_>>())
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
        console.press("u", true);
        console.type_text(typed);
        console.press("tab", false);
        assert_eq!(console.line(), completed);
    }
}

#[test]
fn a_line_is_edited_entered_and_recalled() {
    let mut console = console();
    console.type_text("xet :é 1");
    press(&mut console, &["left", "left", "backspace"]);
    console.type_text("a");
    press(&mut console, &["home", "delete"]);
    console.type_text("s");
    assert_eq!(press(&mut console, &["enter"]), "set :a 1");
    console.type_text("text \"open");
    assert_eq!(press(&mut console, &["enter", "enter"]), "");

    console.type_text("draft");
    let (up, down) = ("up", "down");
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
    let starts = |flag| {
        let options = Options::parse(["--headless", "--ticks", "1", flag]).unwrap();
        Start::new(GameInfo::of::<Farm>(), options, ContentFiles::new(MemoryFiles::new())).is_ok()
    };
    assert_eq!([starts("--seed=1"), starts("--debug")], [true, false]);
}

#[test]
fn a_meter_shows_the_last_half_second() {
    let (mut meter, start) = (Meter::default(), Duration::ZERO);
    for tick in 0..=25 {
        assert_eq!(meter.to_string(), "–");
        let at = start + Duration::from_millis(20 * tick);
        meter.record(at, at + Duration::from_millis(if tick == 7 { 26 } else { 1 }));
    }
    assert_eq!(meter.to_string(), "2.00 ms, worst 26.00, 50/s");
}
