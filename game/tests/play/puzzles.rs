//! Each dungeon's puzzle can be solved, is not solved by accident, and cannot be spoiled.

use crate::bot::ice::{Cell, STEPS, cell, center};
use crate::bot::{Bot, Device};
use crate::session::{Session, in_project};
use miniflow::{Encounter, Plate};
use miniflow_core::frame::{Frame, Occluder};
use miniflow_core::physics::Body;
use miniflow_core::save::{MemorySlots, file_name};
use miniflow_core::{Bounds, Value, Vec2};
use std::collections::BTreeSet;

const HALL_BUDS: [&str; 3] = ["bud_2", "bud_3", "bud_4"];
const DEVICES: [Device; 3] = [Device::Keys, Device::Mouse, Device::Pad];

fn without_foes(map: &str, device: Device) -> Bot {
    let mut bot = Bot::new(Session::start(Some(map), 0, MemorySlots::default()), device);
    bot.world.with(|cx| cx.all::<Encounter>().for_each(|foe| foe.destroy()));
    bot.wait(60);
    bot
}

impl Bot {
    fn holds(&mut self, variable: &str) -> bool {
        self.get(variable) == Value::Bool(true)
    }

    /// Whether she can walk to just south of a thing.
    fn can_walk_to(&mut self, name: &str) -> bool {
        self.world.with(|cx| {
            let (wren, thing) = (cx.find("player").unwrap(), cx.find(name).unwrap().bounds());
            let goal = Vec2::new(thing.center().x, thing.max.y + 6.0);
            cx.space().find_path(wren.body(), wren.position(), goal, &mut Vec::new())
        })
    }
}

#[test]
fn the_hall_s_three_buds_have_one_path_among_many() {
    let mut bot = without_foes("sett", Device::Keys);
    assert_eq!(bot.plan_turns("sunbeam_1", &["bud_1"]).0, [["mirror_1", "mirror_2", "mirror_3"]]);
    let (plans, sets) = bot.plan_turns("sunbeam_2", &HALL_BUDS);
    // Two of the nine mirrors are off that path, and may lie either way.
    assert_eq!((plans.len(), sets, plans[0].len()), (4, 512, 5));
    assert_eq!(bot.plan_turns("sunbeam_2", &["bud_5"]).0[0].len(), 3);
}

#[test]
fn daylight_opens_the_sett_and_its_secret_with_each_device() {
    for device in DEVICES {
        let mut bot = without_foes("sett", device);
        assert!(!bot.can_walk_to("key_1"));
        bot.light("sunbeam_1", &["bud_1"]);
        ["key_1", "locked_door_1"].iter().for_each(|it| bot.visit(it, &[]));
        assert!(!bot.can_walk_to("key_2") && bot.find("secret_chest").is_none());
        bot.light("sunbeam_2", &HALL_BUDS);
        bot.light("sunbeam_2", &["bud_5"]);
        assert!(!bot.holds("bud_2.lit") && bot.can_walk_to("key_2"), "a tangle stays open");
        bot.visit("secret_chest", &[]);
        assert_eq!(bot.count("honey"), 1);
    }
}

#[test]
fn no_pumping_puts_a_raft_out_of_reach() {
    let mut bot = without_foes("mill", Device::Keys);
    for (hall, tank, pumps) in [("east", 2, 2), ("west", 2, 5), ("great", 2, 6), ("great", 1, 9)] {
        assert_eq!(bot.plan_pumping(hall, tank).len(), pumps, "{hall}");
        let start = bot.tanks(hall).map(|tank| tank.level);
        for levels in bot.pumpings(hall, start).into_keys() {
            assert!(bot.pumpings(hall, levels).contains_key(&start), "{hall} at {levels:?}");
        }
    }
}

#[test]
fn rafts_open_the_mill_and_its_secrets_with_each_device() {
    for device in DEVICES {
        let mut bot = without_foes("mill", device);
        bot.visit("footprints", &["(Lean"]);
        bot.visit("secret_chest", &[]);
        for (hall, lever) in [("great", "main"), ("east", "east"), ("west", "west")] {
            let lever = format!("{lever}_lever");
            assert!(!bot.can_walk_to(&lever) && !bot.holds("sluice_3.open"));
            bot.float_raft(hall, 2);
            bot.visit(&lever, &[]);
        }
        assert!(bot.can_walk_to("boss") && !bot.can_walk_to("ledge_chest"));
        bot.float_raft("great", 1);
        assert!(!bot.can_walk_to("boss"));
        bot.visit("ledge_chest", &[]);
        assert_eq!([bot.count("stew"), bot.count("ink")], [1, 2]);
    }
}

#[test]
fn a_raft_is_no_bridge_from_the_moment_that_its_pump_starts() {
    let mut bot = without_foes("mill", Device::Keys);
    bot.float_raft("east", 2);
    bot.approach_and_use("east_pump_1");
    assert!(!bot.can_walk_to("east_lever"));
}

#[test]
fn a_hint_comes_only_after_many_tries() {
    for (map, thing, hint, tries) in
        [("sett", "mirror_8", "sett.nudge", 14), ("rime_hall", "bell_1", "things.bell", 2)]
    {
        let mut bot = without_foes(map, Device::Keys);
        let at = bot.world.with(|cx| cx.find(thing).unwrap().position());
        bot.run(&format!("set player.x {}; set player.y {}", at.x - 14.0, at.y));
        bot.press("right");
        let has_hinted = |_: &u32| {
            bot.press("interact");
            bot.wait(15);
            bot.world.line().is_some_and(|line| *line.node == *hint)
        };
        assert_eq!((1..20).find(has_hinted), Some(tries), "{map}");
    }
}

#[test]
fn the_fourteenth_pour_earns_a_hint() {
    let mut bot = without_foes("mill", Device::Keys);
    bot.run("set west_tank_2.pours 12");
    for pump in ["west_pump_1", "west_pump_2"] {
        assert_eq!(bot.global("seen.mill.west_hint"), 0);
        bot.visit(pump, &[]);
    }
    assert_eq!(bot.global("seen.mill.west_hint"), 1);
}

#[test]
fn a_released_save_finds_its_cleared_dungeons_open() {
    let mut slots = MemorySlots::default();
    let save = std::fs::read(in_project("game/tests/saves/chapter-4.json")).unwrap();
    slots.files.insert(file_name("1", false), save);
    let mut bot = Bot::new(Session::start(None, 0, slots), Device::Keys);
    bot.choose("title.continue");
    for (map, things) in
        [("sett", ["chest_1", "chest_4", "boss"]), ("mill", ["globe_chest", "chest_3", "boss"])]
    {
        bot.run(&format!("level levels/{map}.tmj entrance"));
        bot.wait(120);
        things.iter().for_each(|it| assert!(bot.can_walk_to(it), "{it} in {map}"));
    }
}

#[test]
fn a_save_on_the_far_ledge_keeps_its_raft() {
    let mut bot = without_foes("mill", Device::Keys);
    bot.float_raft("great", 1);
    bot.run("clear_dungeon");
    bot.visit("ledge_chest", &[]);
    let mut loaded = crate::saves::restarted(&bot);
    loaded.choose("title.continue");
    loaded.wait(60);
    assert!(loaded.position().y < 320.0 && loaded.can_walk_to("notice"));
}

/// Every position of the blocks, with the cells that Wren can walk to there.
#[test]
fn no_pushing_shuts_wren_off_from_the_bell() {
    let mut bot = without_foes("rime_hall", Device::Keys);
    for number in [1, 2] {
        let rink = bot.rink(&format!("rink_{number}"));
        let bell =
            bot.world.with(|cx| cell(cx.find(&format!("bell_{number}")).unwrap().position()));
        let region = |from: Cell, blocks: &BTreeSet<Cell>| {
            let (mut open, mut region) = (vec![from], BTreeSet::new());
            while let Some(at) = open.pop() {
                if rink.ice.contains(&at) && !blocks.contains(&at) && region.insert(at) {
                    open.extend(STEPS.map(|(x, y)| (at.0 + x, at.1 + y)));
                }
            }
            region
        };
        let door = (20, rink.ice.iter().map(|it| it.1).max().unwrap());
        let (mut open, mut seen) = (vec![(rink.blocks.clone(), door)], BTreeSet::new());
        while let Some((blocks, wren)) = open.pop() {
            let region = region(wren, &blocks);
            if seen.insert((blocks.clone(), region.first().copied())) {
                let is_beside = |(x, y): &Cell| region.contains(&(bell.0 + x, bell.1 + y));
                assert!(STEPS.iter().any(is_beside), "blocks at {blocks:?}, Wren at {wren:?}");
                let pushes = rink.pushes(&blocks).into_iter();
                let pushes = pushes.filter(|(_, stand, _)| region.contains(stand));
                open.extend(pushes.map(|(_, stand, moved)| (moved, stand)));
            }
        }
    }
}

#[test]
fn the_bell_puts_the_blocks_back_and_an_opened_gate_stays_open() {
    let mut bot = without_foes("rime_hall", Device::Keys);
    assert_eq!([bot.plan_pushes("rink_1").len(), bot.plan_pushes("rink_2").len()], [4, 8]);
    let home = bot.get("block_1.y");
    bot.push(center((24, 35)), center((24, 36)));
    assert_ne!(bot.get("block_1.y"), home);
    bot.visit("bell_1", &[]);
    assert_eq!(bot.get("block_1.y"), home);
    bot.solve("rink_1");
    assert_eq!(bot.world.all::<Plate>().filter(|(_, plate)| plate.down).count(), 1);
    bot.visit("bell_1", &[]);
    assert!(!bot.holds("plate_1.down") && bot.holds("ice_gate_1.open"));
}

#[test]
fn ice_opens_rime_hall_and_its_secret_with_each_device() {
    for device in DEVICES {
        let mut bot = without_foes("rime_hall", device);
        for rink in ["rink_1", "rink_2"] {
            assert!(!bot.can_walk_to("boss"));
            bot.solve(rink);
        }
        assert!(bot.can_walk_to("boss"));
        bot.visit("banner", &["(Look"]);
        bot.visit("secret_chest", &[]);
        assert_eq!(bot.count("golden_apple"), 1);
    }
}

#[test]
fn the_mountain_road_leads_to_its_glade_to_the_hall_and_home_by_sledge() {
    for device in DEVICES {
        let mut bot = without_foes("mountain_road", device);
        bot.visit("secret_chest", &[]);
        assert_eq!((bot.count("mittens"), bot.global("secret.mountain_road")), (1, 1));
        let mut rider = bot.clone();
        rider.visit("sledge", &["(Ride"]);
        bot.go_through("to_rime_hall");
        assert_eq!([bot.world.scene_name(), rider.world.scene_name()], ["rime_hall", "overworld"]);
    }
}

#[test]
fn nothing_fights_once_it_snows() {
    for map in ["rime_hall", "mountain_road"] {
        assert_ne!(Bot::on(map, "").world.all::<Encounter>().len(), 0);
        assert_eq!(Bot::on(map, "set :snowing 1").world.all::<Encounter>().len(), 0);
    }
}

#[test]
fn a_block_shows_its_arrow_only_if_it_can_slide() {
    let mut bot = without_foes("rime_hall", Device::Keys);
    let has_arrow = |bot: &mut Bot| {
        let block = bot.world.find("block_1").unwrap();
        let (block, below) = (block.entity(), block.position() + Vec2::DOWN * 16.0);
        bot.run(&format!("set player.x {}; set player.y {}", below.x, below.y));
        bot.press("up");
        bot.world.all::<miniflow::Player>().any(|(_, wren)| wren.faces() == block)
    };
    assert!(has_arrow(&mut bot));
    bot.press("interact");
    bot.wait(70);
    assert!(!has_arrow(&mut bot));
}

/// Each wall casts a shadow, so a wall for each cell of water would shade it in steps.
#[test]
fn the_setts_pond_blocks_wren_and_not_its_own_light() {
    let mut bot = Bot::on("sett", "set player.x 560; set player.y 330");
    bot.wait(2);
    let (lamp, mut frame) = (bot.world.find("light_31").unwrap().position(), Frame::default());
    assert!(bot.world.with(|cx| cx.space().is_wall(lamp)));
    bot.world.draw(&mut frame);
    let pond = Bounds::new(Vec2::new(600.0, 296.0), Vec2::new(680.0, 344.0));
    let holds_lamp: Vec<_> = (frame.occluders.iter())
        .filter_map(|occluder| match *occluder {
            Occluder::Box(wall) => wall.intersects(pond).then(|| wall.contains(lamp)),
            Occluder::Side([end, _]) => pond.contains(end).then_some(false),
        })
        .collect();
    assert_eq!(holds_lamp, [true, true]);
}

#[test]
fn a_wall_covers_all_water_in_a_dungeon() {
    for map in ["sett", "mill"] {
        let mut bot = Bot::on(map, "");
        let level = bot.world.level().unwrap().clone();
        for (x, y, _) in level.layer("water").unwrap().tiles().unwrap().iter() {
            // The shore runs through the middle of a cell.
            let is_dry = bot.world.with(|cx| cx.space().fits(Body::rect(4.0, 4.0), center((x, y))));
            assert!(!is_dry, "{map}: {x} {y}");
        }
    }
}
