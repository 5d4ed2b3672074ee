//! Neighbors, shops, the satchel, quests and the road.

use crate::bot::{Bot, Device};
use crate::session::Session;
use miniflow::Order;

fn detail(bot: &Bot, name: &str) -> String {
    bot.world.gui().find(name).unwrap().detail.into()
}

fn is_enabled(bot: &Bot, name: &str) -> bool {
    bot.world.gui().find(name).unwrap().enabled
}

fn gold(bot: &Bot) -> u32 {
    bot.world.state().satchel.gold
}

#[test]
fn what_was_said_changes_what_quince_says_and_charges() {
    for (reply, greeting, price) in
        [("(Gently shut", "For you, I'm robbing", 25), ("I count", "Ah, the auditor", 31)]
    {
        let mut bot = Bot::on("shop", "earn 90");
        bot.visit("quince", &[reply]);
        bot.approach_and_use("quince");
        assert!(bot.world.line().unwrap().text.starts_with(greeting));
        bot.will_say(&["Let's trade"]);
        bot.settle();
        bot.buy(&[("raincoat", 1)]);
        assert_eq!((gold(&bot), bot.count("raincoat")), (100 - price, 1));
    }
}

#[test]
fn a_shop_buys_all_but_what_is_needed_or_worn_and_gives_no_credit() {
    let mut bot = Bot::on("shop", "give pie 2; give fish; give poker; shop quince");
    bot.choose("raincoat");
    assert_eq!((gold(&bot), bot.count("raincoat")), (10, 0));
    assert!(bot.world.gui().find("snowball").is_none(), "that comes in chapter 2");
    ["shop.sell", "pie", "agree", "back", "fish", "poker"].iter().for_each(|it| bot.choose(it));
    assert_eq!(bot.window(), "shop");
    assert_eq!((gold(&bot), ["pie", "fish", "poker"].map(|it| bot.count(it))), (16, [1; 3]));
}

#[test]
fn a_shop_names_its_price_and_asks_before_coins_change_hands() {
    for device in [Device::Keys, Device::Mouse] {
        let mut bot = Bot::new(Session::start(Some("shop"), 0, Default::default()), device);
        bot.run("shop quince");
        let mut after = |controls: &[&str]| {
            for control in controls {
                bot.choose(control);
                bot.wait(2);
            }
            let offer = bot.world.gui().find("agree").map_or("", |it| it.text).to_owned();
            (gold(&bot), bot.count("apple"), offer)
        };
        assert_eq!(after(&["apple"]), (10, 0, "Buy one for 4 coins".into()));
        assert_eq!(after(&["back"]), (10, 0, "".into()));
        assert_eq!(after(&["apple", "agree", "agree"]), (2, 2, "".into()), "no third");
        assert_eq!(after(&["shop.sell", "apple"]), (2, 2, "Sell one for 2 coins".into()));
        assert_eq!(after(&["agree", "agree"]), (6, 0, "".into()));
    }
}

#[test]
fn a_shop_describes_only_what_its_list_holds() {
    let mut bot = Bot::on("shop", "give pie; shop quince");
    bot.choose("shop.sell");
    let about = bot.world.gui().find("description").map(|it| it.text);
    assert!(about.is_none_or(|it| it.starts_with("Marl's")), "{about:?}");
}

#[test]
fn the_question_before_a_purchase_says_what_the_item_does() {
    for (item, line) in [("apple", "stat.heals"), ("raincoat", "compare.defense")] {
        let mut bot = Bot::on("shop", "earn 90; shop quince");
        bot.choose(item);
        let lines = bot.world.gui().elements().filter(|it| it.name == line);
        assert_eq!((bot.window(), lines.count()), ("deal", 2), "in the list's description too");
    }
}

#[test]
fn no_number_of_presses_buys_a_second_coat() {
    let mut bot = Bot::on("shop", "earn 90; shop quince");
    ["raincoat", "agree"].iter().for_each(|it| bot.choose(it));
    for _ in 0..4 {
        bot.press("interact");
    }
    assert_eq!(bot.count("raincoat"), 1);
}

#[test]
fn nothing_sells_for_more_than_it_costs_even_between_friends() {
    let mut bot = Bot::on("shop", "like quince 99; set :chapter 4; earn 999; shop quince");
    let stock = bot.world.catalog().shops.find("quince").unwrap().stock.clone();
    let prices: Vec<u32> = stock.iter().map(|it| detail(&bot, &it.item).parse().unwrap()).collect();
    stock.iter().for_each(|it| bot.run(&format!("give {} 2", it.item)));
    bot.choose("shop.sell");
    for (stock, price) in stock.iter().zip(prices) {
        assert!(detail(&bot, &stock.item).parse::<u32>().unwrap() < price, "{}", stock.item);
    }
}

#[test]
fn in_the_village_the_satchel_sorts_and_discards_all_but_quest_items() {
    let mut bot = Bot::on("overworld", "give fish; give poker; give acorn 2; give apple");
    bot.press("satchel");
    ["sort", "acorn", "satchel.discard", "back", "fish", "satchel.discard"]
        .iter()
        .for_each(|it| bot.choose(it));
    let stacks = bot.world.state().satchel.stacks.iter().map(|it| (&*it.item, it.count));
    assert_eq!(stacks.collect::<Vec<_>>(), [("apple", 1), ("acorn", 1), ("poker", 1), ("fish", 1)]);
}

#[test]
fn elsewhere_the_satchel_opens_and_says_why_it_cannot_be_managed() {
    for (map, cheat, place) in [("mill", "", "in here"), ("inn", "fight orchard", "in a fight")] {
        let mut bot = Bot::on(map, &format!("give umbrella; give poker; {cheat}"));
        bot.wait(100);
        bot.press("satchel");
        assert!(
            !is_enabled(&bot, "sort") && bot.world.gui().find("why").unwrap().text.contains(place)
        );
        bot.choose("umbrella");
        assert!(!is_enabled(&bot, "satchel.discard"));
        assert_eq!(is_enabled(&bot, "satchel.wear"), cheat.is_empty());
    }
}

#[test]
fn a_full_satchel_scrolls_to_each_item_and_describes_it() {
    let mut bot = Bot::on("hut", "");
    let tables = bot.world.catalog().clone();
    tables.items.iter().for_each(|(id, _)| bot.run(&format!("give {id}")));
    bot.press("satchel");
    bot.wait(1);
    for (id, item) in tables.items.iter() {
        let (gui, description) = (bot.world.gui(), bot.world.text(&item.description).to_string());
        assert!(gui.find(id).is_some_and(|row| row.visible && row.focused), "{id}");
        assert_eq!(gui.find("description").unwrap().text, description);
        assert!(gui.elements().all(|it| !it.overflows), "{id} does not fit");
        assert_eq!(gui.find("stat.attack").is_some(), item.stats.attack != 0);
        bot.press("down");
    }
}

#[test]
fn food_heals_on_the_road_and_in_a_fight() {
    let mut bot = Bot::on("hut", "give apple 2; give acorn; set player.health 2");
    bot.press("satchel");
    ["apple", "satchel.use", "back", "acorn"].iter().for_each(|it| bot.choose(it));
    assert_eq!((bot.world.state().hero.health, is_enabled(&bot, "satchel.use")), (16, false));
    bot.close_menus();
    bot.run("fight field");
    bot.wait(100);
    bot.order(&Order::Item("apple".into()), 0);
    bot.wait(60);
    assert_eq!((detail(&bot, "health"), bot.count("apple")), ("30 / 30".into(), 0));
}

#[test]
fn the_journal_picks_the_step_on_screen_and_a_reward_comes_once() {
    let mut bot = Bot::on("overworld", "quest bees search; give swarm 2");
    let step = |bot: &Bot| bot.world.gui().find("step").unwrap().text.to_owned();
    assert_eq!(step(&bot), "Report to Odile at the Post Office");
    bot.press("journal");
    assert_eq!((detail(&bot, "bees"), is_enabled(&bot, "lure")), ("0/2".into(), false));
    bot.choose("bees");
    bot.close_menus();
    assert_eq!(step(&bot), "Find the strayed swarms (2/3)");
    bot.run("give swarm");
    bot.wait(2);
    assert_eq!(step(&bot), "Carry the bees home to Tam");
    bot.run("quest bees done; quest bees search; quest bees done");
    bot.wait(2);
    assert_eq!((bot.count("honey"), step(&bot)), (2, "Report to Odile at the Post Office".into()));
}

#[test]
fn the_story_opens_the_bridge_and_the_pass() {
    for (opened_by, beyond) in [("bridge_open", "mill_door"), ("pass_open", "rime_hall_door")] {
        let mut bot = Bot::on("overworld", "");
        let can_reach = |bot: &mut Bot| {
            bot.world.with(|cx| {
                let (wren, goal) = (cx.find("player").unwrap(), cx.find(beyond).unwrap());
                cx.space().find_path(wren.body(), wren.position(), goal.position(), &mut Vec::new())
            })
        };
        assert!(!can_reach(&mut bot), "{beyond}");
        bot.run(&format!("set :{opened_by} 1"));
        bot.wait(1);
        assert!(can_reach(&mut bot), "{beyond}");
    }
}

#[test]
fn neighbors_wander_near_home_or_keep_their_round() {
    let mut bot = Bot::on("overworld", "");
    let ids = ["pip", "sloe", "tam"].map(|name| bot.find(name).unwrap());
    let homes = ids.map(|id| bot.world.body(id).unwrap().position());
    let mut farthest = [0.0_f32; 3];
    for _ in 0..150 {
        bot.wait(10);
        for ((id, home), far) in ids.iter().zip(homes).zip(&mut farthest) {
            *far = far.max(bot.world.body(*id).unwrap().position().distance(home));
        }
    }
    assert!(
        (5.0..40.0).contains(&farthest[0]) && farthest[1] > 40.0 && farthest[2] == 0.0,
        "{farthest:?}"
    );
}

#[test]
fn things_happen_on_the_road_once_the_story_has_begun() {
    for (chapter, happens) in [(0, false), (1, true)] {
        let mut bot = Bot::on("overworld", &format!("set :chapter {chapter}; set :paces 1000"));
        bot.send("+down");
        bot.wait(30);
        assert_eq!(bot.world.line().is_some_and(|it| it.node.starts_with("events.")), happens);
    }
}
