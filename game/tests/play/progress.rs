//! Nothing that a player has done is lost without a question.

use crate::bot::{Bot, Device};
use crate::saves::restarted;
use crate::session::{Session, in_project};
use miniflow_core::save::{MemorySlots, file_name};
use std::{fs, process::Command};

fn chapter(number: u32) -> String {
    fs::read_to_string(in_project(&format!("game/tests/saves/chapter-{number}.json"))).unwrap()
}

fn at_title(files: &[(&str, &str)]) -> Bot {
    let mut slots = MemorySlots::default();
    slots
        .files
        .extend(files.iter().map(|(slot, text)| (file_name(slot, false), text.as_bytes().into())));
    Bot::new(Session::start(None, 0, slots), Device::Keys)
}

fn continued(bot: &Bot) -> Bot {
    let mut later = restarted(bot);
    later.choose("title.continue");
    later
}

#[test]
fn a_new_game_asks_first_and_the_old_one_stays_under_load() {
    let mut bot = at_title(&[("auto", &chapter(4))]);
    bot.choose("title.new_game");
    bot.choose("question.start_anyway");
    bot.settle();
    bot.play_until("sett", false);
    assert_eq!(continued(&bot).global("chapter"), 1);
    let mut later = restarted(&bot);
    ["menu.load", "auto.kept-1"].iter().for_each(|it| later.choose(it));
    assert_eq!(later.global("chapter"), 4);
}

#[test]
fn loading_in_a_game_asks_first() {
    let mut bot = Bot::on("inn", "save 1; earn 5");
    bot.open_menu("menu.load");
    ["1", "back", "1"].iter().for_each(|it| bot.choose(it));
    assert_eq!(bot.world.state().satchel.gold, 15);
    bot.choose("question.load_anyway");
    assert_eq!(bot.world.state().satchel.gold, 10);
}

#[test]
fn continue_says_that_the_newest_save_is_damaged_and_offers_its_backup() {
    let late = chapter(4);
    let mut bot = at_title(&[("1", &chapter(1)), ("auto", &late[..900]), ("auto.previous", &late)]);
    bot.expected = Some("damaged");
    bot.choose("title.continue");
    assert!(
        bot.world.gui().find("saves.damaged").is_some()
            && bot.world.gui().find("Autosave").is_some()
    );
    bot.choose("question.load_previous");
    assert_eq!(bot.global("chapter"), 4);
}

#[test]
fn a_save_whose_main_quest_has_no_stage_is_refused_and_kept() {
    let lost = chapter(2).replace("brambles", "thorns");
    let mut bot = at_title(&[("auto", &lost)]);
    bot.expected = Some("thorns");
    bot.choose("title.continue");
    assert!(bot.world.gui().find("reason").unwrap().text.contains("\"thorns\""));
    assert_eq!(
        (bot.world.scene_name(), &bot.slots.files["slot-auto.kept-1.json"]),
        ("Title", &lost.into_bytes())
    );
}

#[test]
fn loot_is_saved_before_the_game_says_so_and_as_more_is_found() {
    let mut bot = at_title(&[("1", &chapter(1))]);
    bot.hurries = true;
    bot.choose("title.continue");
    bot.run("level levels/sett.tmj entrance; give sabre; give winter_coat; give pie 9; talk brock");
    while bot.world.line().is_none_or(|line| line.node != *"things.way_out") {
        match bot.window() {
            "dialogue" if bot.world.line().is_some() => bot.read_on(),
            "orders" => bot.give_order(),
            "spoils" => bot.choose("carry_on"),
            _ => bot.wait(1),
        }
    }
    let later = continued(&bot);
    assert_eq!(
        (later.global("cleared.sett"), later.count("envelope"), later.stage("letter")),
        (1, 1, "envelope".into())
    );

    bot.will_say(&["Look around"]);
    bot.settle();
    bot.wait(2);
    bot.run("give skates");
    bot.wait(2);
    assert_eq!(continued(&bot).count("skates"), 1);
    bot.expected = Some("cannot save");
    bot.run("save 2");
    assert!(!bot.slots.files.contains_key(&file_name("2", false)));
}

#[test]
fn the_win_is_saved_before_the_credits_which_can_be_seen_again() {
    let mut bot = at_title(&[("1", &chapter(4))]);
    bot.hurries = true;
    bot.choose("title.continue");
    bot.play_until("home", false);
    let later = continued(&bot);
    assert_eq!((later.global("game_won"), later.stage("letter")), (1, "home".into()));
    bot.play_until("done", false);
    let mut later = continued(&bot);
    assert_eq!(later.stage("letter"), "done");
    later.will_say(&["(Watch"]);
    later.run("talk tam");
    later.settle();
    assert_eq!(later.world.scene_name(), "FirstSnow");
}

#[test]
fn a_hint_names_the_keys_of_the_device_last_used() {
    let mut bot = Bot::on("overworld", "");
    for (reply, hint) in [
        (
            "keyboard up Z left Q down S right D",
            "Tap or click where you want to go, or walk with Z, Q, S, D.",
        ),
        ("pad up Up", "Walk with the stick."),
    ] {
        bot.run(&format!("reply device {reply}"));
        bot.wait(1);
        assert_eq!(bot.world.gui().find("hint").unwrap().text, hint);
    }
}

fn run(folder: &std::path::Path, arguments: &[&str]) -> (bool, String) {
    let mut game = Command::new(env!("CARGO_BIN_EXE_miniflow"));
    let output = game.current_dir(folder).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn check_finds_nothing_dropped_from_any_released_save() {
    let (is_sound, said) = run(&in_project(""), &["check", "game/tests/saves"]);
    assert!(is_sound && said.starts_with("no mistakes"), "{said}");
}

#[test]
fn former_names_of_stages_and_items_bring_an_old_save_into_the_game() {
    fn copy(from: &std::path::Path, to: &std::path::Path) {
        fs::create_dir(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            match (entry.path(), to.join(entry.file_name())) {
                (from, to) if from.is_dir() => copy(&from, &to),
                (from, to) => _ = fs::copy(from, to).unwrap(),
            }
        }
    }
    let folder = tempfile::TempDir::new().unwrap();
    let (folder, write) =
        (folder.path(), |name, text: &str| fs::write(folder.path().join(name), text).unwrap());
    ["assets", "levels"].iter().for_each(|it| copy(&in_project(it), &folder.join(it)));
    write(
        "slot-1.json",
        &chapter(2).replace("\"brambles\"", "\"thorns\"").replace("\"pie\"", "\"pippin\""),
    );
    let check = || run(folder, &["check", "--data", ".", "slot-1.json"]);
    assert!(
        matches!(check(), (false, said) if said.contains("cannot be loaded") && said.contains("thorns"))
    );

    write("assets/former_names.json", r#"{"stages": {"letter.thorns": "letter.brambles"}}"#);
    assert!(
        matches!(check(), (false, said) if said.contains("would be dropped") && said.contains("pippin"))
    );

    let both = r#"{"stages": {"letter.thorns": "letter.brambles"}, "items": {"pippin": "apple"}}"#;
    write("assets/former_names.json", both);
    write("a.cfg", "load 1; get :quest.letter; get items.apple");
    let played = run(folder, &["--headless", "--data", ".", "--save-dir", ".", "--exec", "a.cfg"]);
    assert_eq!((check().0, played), (true, (true, "brambles\n8\n".into())));
}
