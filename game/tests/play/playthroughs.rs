//! The whole game, with each device alone.
//!
//! `MINIFLOW_BLESS=1` writes the scripts anew from the goals in `story`, and any missing save.

use crate::bot::{Bot, Device};
use crate::session::{Session, in_project};
use crate::tactics::{EASY, PLAIN, Style, TIMED};
use miniflow_core::command::{self, Kind};
use miniflow_core::save::{MemorySlots, file_name};
use std::{env, fs, process::Command};

/// The stage of the main quest at which each chapter's save is taken.
const CHAPTERS: [&str; 5] = ["round", "sett", "brambles", "doctor", "hall"];
const HEADER: &str =
    "# Written by scripts/walkthrough from the goals in game/tests/play/story.rs.\n";
const SIDE_QUESTS: [&str; 6] = ["supper", "bees", "poem", "globe", "lure", "dead_letters"];

fn at_title(device: Device, seed: u64, slots: MemorySlots) -> Bot {
    Bot::new(Session::start(None, seed, slots), device)
}

fn blesses() -> bool {
    env::var_os("MINIFLOW_BLESS").is_some()
}

fn report(what: &str, bot: &Bot) {
    let minutes = bot.world.time().absolute() / 60.0;
    let level = bot.world.state().hero.level(bot.world.catalog());
    let (fights, Bot { words, orders, .. }) = (bot.global("battles_won"), bot);
    println!(
        "{what}: {minutes:.1} minutes, {words} words, {fights} fights, {orders} orders, level {level}"
    );
}

/// Plays a script in the real program, after making sure that it holds only what a player can press.
fn play_script(path: &str, last_line: &str) {
    let script = fs::read_to_string(in_project(path)).unwrap();
    assert_eq!(script.lines().last(), Some(last_line));
    for command in script.lines().flat_map(|line| command::parse(line).unwrap()) {
        let is_input = command.action().is_some()
            || command.builtin().is_some_and(|it| it.kind == Kind::Input);
        assert!(
            is_input || ["wait", "expect"].contains(&command.name()),
            "{path} cheats: {command}"
        );
    }
    let mut game = Command::new(env!("CARGO_BIN_EXE_miniflow"));
    let output = game.args(["--headless", "--exec"]).arg(in_project(path)).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}\nIf the game has changed, run scripts/walkthrough.");
    assert!(!log.contains("warning"), "{log}");
}

#[test]
fn script_of_the_walkthrough_wins_with_the_keyboard() {
    const LAST_LINE: &str = "expect :game_won eq 1";
    if blesses() {
        let mut bot = at_title(Device::Keys, 0, MemorySlots::default());
        bot.start_new_game();
        for (chapter, stage) in CHAPTERS.into_iter().enumerate() {
            bot.play_until(stage, false);
            bot.wait(2);
            let save = &bot.slots.files[&file_name("auto", false)];
            // An old save must go on working, so it is never replaced.
            let path = in_project(&format!("game/tests/saves/chapter-{chapter}.json"));
            if !path.exists() {
                fs::write(path, save).unwrap();
            }
        }
        bot.play_until("done", false);
        bot.watch_the_credits();
        report("the walkthrough", &bot);
        fs::write(
            in_project("game/tests/walkthrough.cfg"),
            HEADER.to_owned() + &bot.script(LAST_LINE),
        )
        .unwrap();
    }
    play_script("game/tests/walkthrough.cfg", LAST_LINE);
}

#[test]
fn script_of_every_side_quest_wins_with_the_mouse() {
    let last_line = SIDE_QUESTS.map(|id| format!("expect :quest.{id} eq done")).join("; ");
    if blesses() {
        let mut bot = at_title(Device::Mouse, 0, MemorySlots::default());
        bot.start_new_game();
        bot.do_every_side_quest();
        bot.play_until("done", true);
        bot.watch_the_credits();
        report("with every side quest", &bot);
        let script = bot.script(&format!("expect :game_won eq 1\n{last_line}"));
        fs::write(in_project("game/tests/side_quests.cfg"), HEADER.to_owned() + &script).unwrap();
    }
    play_script("game/tests/side_quests.cfg", &last_line);
}

/// The saves share out the options between them. With timed presses off, the bot hurries its fights.
fn finish_from(chapter: usize, device: Device, Style { is_easy, is_timed }: Style) {
    let save = fs::read(in_project(&format!("game/tests/saves/chapter-{chapter}.json"))).unwrap();
    let mut slots = MemorySlots::default();
    slots.files.insert(file_name("1", false), save);
    let mut bot = at_title(device, chapter as u64, slots);
    bot.run(&format!("option easy_mode {is_easy}; option timed_presses {is_timed}"));
    bot.hurries = !is_timed;
    bot.choose("title.continue");
    assert_eq!(
        (bot.global("chapter"), bot.stage("letter")),
        (chapter as i64, CHAPTERS[chapter].into())
    );
    bot.play_until("done", false);
    assert_eq!(bot.global("game_won"), 1);
}

#[test]
fn the_first_morning_s_save_is_finished_with_a_pad() {
    finish_from(0, Device::Pad, PLAIN);
}

#[test]
fn the_save_from_chapter_1_is_finished() {
    finish_from(1, Device::Keys, Style { is_easy: true, is_timed: true });
}

#[test]
fn the_save_from_chapter_2_is_finished() {
    finish_from(2, Device::Mouse, TIMED);
}

#[test]
fn the_save_from_chapter_3_is_finished() {
    finish_from(3, Device::Pad, EASY);
}

#[test]
fn the_save_from_chapter_4_is_finished() {
    finish_from(4, Device::Keys, PLAIN);
}
