//! The maps as a designer meets them: the check, the Tiled project and the manual's room.

use crate::bot::Bot;
use crate::session::in_project;
use miniflow::World;
use std::process::Command;

const ROOM: &str = "docs/levels/room.tmj";

#[test]
fn the_check_finds_nothing() {
    for paths in [&[][..], &[in_project(ROOM)]] {
        let mut game = Command::new(env!("CARGO_BIN_EXE_miniflow"));
        let output = game.arg("check").args(paths).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(output.status.success());
    }
}

#[test]
fn the_tiled_project_has_the_games_classes_and_no_others() {
    let path = in_project("levels/miniflow.tiled-project");
    let is_fresh = std::fs::read_to_string(&path).unwrap() == World::tiled_project(None).unwrap();
    assert!(is_fresh, "delete {} and run `cargo run -- tiled-project`", path.display());
}

#[test]
fn the_manuals_door_opens_after_three_kills() {
    let page = std::fs::read_to_string(in_project("docs/levels.md")).unwrap();
    let mut bot = Bot::on("../docs/levels/room", "give poker; give pie 9");
    let level = bot.world.level().unwrap().clone();
    let condition = level.objects().find_map(|(_, it)| it.properties.get("condition")?.as_str());
    assert!(page.contains(condition.unwrap()));

    bot.hunt("gourd_1");
    bot.hunt("gourd_2");
    bot.run("set player.x 128; set player.y 70");
    bot.send("+up");
    bot.wait(50);
    bot.send("-up");
    assert!(bot.position().y > 48.0 && bot.global("enemies_killed") == 2, "the door is shut");
    bot.hunt("gourd_3");
    bot.go_through("exit");
    assert_eq!(bot.world.scene_name(), "overworld");
}
