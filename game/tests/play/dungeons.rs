//! The rules of dungeons, and their puzzles.

use crate::bot::{Bot, Device};
use crate::session::Session;
use miniflow::{Order, Player, Satchel};
use miniflow_core::{Value, Vec2, save::file_name};

const READY: &str =
    "set :chapter 1; quest letter sett; quest supper gather; give poker; give pie 3; give fish";

/// Goes into the Sett by its door, and there wins a fight and changes all that can be changed.
fn raid_the_sett() -> (Bot, Satchel) {
    let mut bot = Bot::on("overworld", READY);
    bot.run("give pumpkin; set player.x 120; set player.y 360; set encounter_wood.enabled false");
    let at_the_door = bot.world.state().satchel.clone();
    bot.go_through("to_sett");
    assert_eq!(bot.world.scene_name(), "sett");
    bot.run("set tangle_1.open true");
    bot.wait(1);
    bot.hunt("encounter_1");
    ["chest_1", "key_1", "locked_door_1"].iter().for_each(|it| bot.visit(it, &[]));
    bot.run("talk things.mushroom mushroom; take pie 2; give winter_coat; pay 5");
    bot.settle();
    bot.wait(2);
    assert_eq!((bot.count("firecracker"), bot.stage("supper")), (2, "cook".into()));
    (bot, at_the_door)
}

fn assert_undone(bot: &mut Bot, at_the_door: &Satchel) {
    assert_eq!(bot.world.scene_name(), "overworld");
    assert!(bot.position().distance(Vec2::new(120.0, 356.0)) < 4.0, "she is at the door");
    assert_eq!(&bot.world.state().satchel, at_the_door);
    assert_eq!(bot.stage("supper"), "gather");
    assert_eq!((bot.world.state().hero.experience, bot.global("enemies_killed")), (9, 3));
    bot.go_through("to_sett");
    assert_eq!(
        [bot.get("chest_1.open"), bot.get("locked_door_1.open")],
        [false, false].map(Value::Bool)
    );
    assert!(["key_1", "mushroom", "encounter_1"].iter().all(|it| bot.find(it).is_some()));
}

#[test]
fn leaving_early_warns_and_then_undoes_all_but_experience() {
    let (mut bot, at_the_door) = raid_the_sett();
    bot.go_through("exit");
    assert!(bot.world.gui().find("question.leave").is_some());
    bot.press("interact");
    assert_eq!(
        (bot.world.scene_name(), bot.count("firecracker")),
        ("sett", 2),
        "staying comes first"
    );
    bot.open_menu("menu.leave_dungeon");
    bot.choose("question.leave_anyway");
    assert_undone(&mut bot, &at_the_door);
}

#[test]
fn the_way_out_of_rime_hall_is_its_own_door_on_the_mountain_road() {
    let mut bot = Bot::on("rime_hall", "");
    bot.open_menu("menu.leave_dungeon");
    bot.choose("question.leave_anyway");
    bot.settle();
    assert_eq!(bot.world.scene_name(), "mountain_road");
    assert_eq!(bot.get("player.y"), bot.get("rime_hall_door.y"));
}

#[test]
fn a_game_over_undoes_all_but_experience() {
    let (mut bot, at_the_door) = raid_the_sett();
    bot.run("set player.health 1");
    bot.wait(1);
    bot.run("fight winter");
    bot.settle();
    assert_eq!(bot.window(), "game_over");
    bot.choose("game_over.get_up");
    assert_eq!(bot.world.state().hero.health, 36);
    assert_undone(&mut bot, &at_the_door);
}

#[test]
fn a_cheat_s_way_out_keeps_nothing_either() {
    let (mut bot, at_the_door) = raid_the_sett();
    bot.run("level levels/inn.tmj");
    assert_undone(&mut bot, &at_the_door);
}

#[test]
fn clearing_keeps_everything_and_gives_nothing_twice() {
    let (mut bot, _) = raid_the_sett();
    bot.run("give sabre; rest; talk brock");
    bot.settle();
    assert_eq!((bot.world.scene_name(), bot.stage("letter")), ("overworld", "envelope".into()));
    assert_eq!([bot.count("envelope"), bot.count("mushroom"), bot.count("winter_coat")], [1; 3]);
    let cleared = bot.world.state().satchel.clone();
    bot.go_through("to_sett");
    assert!(["key_1", "mushroom", "encounter_1"].iter().all(|it| bot.find(it).is_none()));
    bot.run("set player.x 136; set player.y 499");
    ["up", "interact"].iter().for_each(|it| bot.press(it));
    assert_eq!((bot.get("chest_1.open"), bot.count("firecracker")), (Value::Bool(true), 2));
    bot.run("talk brock");
    bot.settle();
    bot.go_through("exit");
    assert_eq!((bot.world.scene_name(), &bot.world.state().satchel), ("overworld", &cleared));
}

#[test]
fn saving_is_refused_inside_and_quitting_loses_only_the_visit() {
    let (mut bot, at_the_door) = raid_the_sett();
    // The notices of the raid would be shown first.
    bot.wait(500);
    bot.expected = Some("not saved");
    bot.run("save 1");
    bot.wait(2);
    assert!(!bot.slots.files.contains_key(&file_name("1", false)));
    assert!(bot.world.gui().find("You cannot save in here.").is_some());
    bot.open_menu("menu.save");
    assert_eq!(bot.window(), "pause");

    let mut again = Bot::new(Session::start(None, 5, bot.slots.clone()), Device::Keys);
    again.choose("title.continue");
    again.wait(20);
    assert_eq!(
        (again.world.scene_name(), &again.world.state().satchel),
        ("overworld", &at_the_door)
    );
    assert_eq!(again.position(), Vec2::new(120.0, 356.0));
}

#[test]
fn a_game_over_outside_costs_nothing() {
    let mut bot = Bot::on("overworld", "give pie; set player.health 1");
    let before = bot.world.state().satchel.clone();
    bot.run("fight winter");
    bot.settle();
    bot.choose("game_over.get_up");
    assert_eq!((bot.world.scene_name(), &bot.world.state().satchel), ("overworld", &before));
    bot.run("fight orchard");
    bot.order(&Order::Move("attack".into()), 1);
}

#[test]
fn a_locked_door_takes_a_key_and_says_so() {
    let mut bot = Bot::on("sett", "");
    bot.visit("locked_door_1", &[]);
    assert_eq!(bot.get("locked_door_1.open"), Value::Bool(false));
    bot.run("give key");
    bot.approach_and_use("locked_door_1");
    assert!(bot.world.line().unwrap().text.contains("Earthy Key"));
    bot.settle();
    assert_eq!((bot.get("locked_door_1.open"), bot.count("key")), (Value::Bool(true), 0));
}

#[test]
fn only_a_shut_chest_has_a_prompt() {
    let mut bot =
        Bot::on("sett", "set encounter_1.enabled false; set player.x 136; set player.y 499");
    let chest = bot.find("chest_1").unwrap();
    let prompts = |bot: &mut Bot| {
        let at = bot.world.body(chest).unwrap().position();
        let is_faced = bot.world.all::<Player>().any(|(_, wren)| wren.faces() == chest);
        [is_faced, bot.world.with(|cx| Player::would_click(at, cx)) == Some(chest)]
    };
    assert_eq!(prompts(&mut bot), [true; 2]);
    bot.press("interact");
    assert_eq!(prompts(&mut bot), [false; 2]);
}

#[test]
fn all_that_can_be_examined_can_be_faced() {
    for map in ["sett", "mill", "rime_hall", "mountain_road"] {
        let mut bot = Bot::on(map, "set :snowing 1");
        let level = bot.world.level().unwrap().clone();
        // What a secret room's cover bears is there only before it opens, and its things only after.
        for is_open in [false, true] {
            bot.run(&format!("set :secret.{map} {}", u8::from(is_open)));
            bot.wait(2);
            for (_, prop) in level.objects().filter(|(_, it)| it.class == "Prop") {
                let Some(thing) = bot.find(&prop.name) else { continue };
                let body = bot.world.body(thing).unwrap().bounds();
                let faces_from = |(side, key): (Vec2, &str)| {
                    let at = body.closest_point(body.center() + side * 100.0) + side * 9.0;
                    bot.run(&format!("set player.x {}; set player.y {}", at.x, at.y));
                    bot.press(key);
                    bot.settle();
                    bot.world.all::<Player>().any(|(_, wren)| wren.faces() == thing)
                };
                let sides = [(Vec2::DOWN, "up"), (Vec2::LEFT, "right"), (Vec2::RIGHT, "left")];
                let mut sides = sides.into_iter().chain([(Vec2::UP, "down")]);
                assert!(sides.any(faces_from), "{} in {map}", prop.name);
            }
        }
    }
}
