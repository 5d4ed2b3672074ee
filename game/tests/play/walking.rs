//! Walking, running, and what a click does.

use crate::bot::{Bot, Device};
use crate::session::Session;
use miniflow::Player;
use miniflow_core::prelude::{Body, Bounds, Vec2};

const HOUSES: [&str; 7] = ["post_office", "inn", "shop", "cottage", "smithy", "surgery", "hut"];
const WREN: Body = Body::rect(10.0, 6.0);

fn standing(map: &str, at: Vec2) -> Bot {
    Bot::on(map, &format!("set player.x {}; set player.y {}", at.x, at.y))
}

fn click_on(bot: &mut Bot, point: Vec2) {
    bot.click(bot.world.camera().to_screen(point));
}

fn wait_for_talk(bot: &mut Bot) {
    for _ in 0..400 {
        if !bot.world.is_talking() {
            bot.wait(1);
        }
    }
    bot.wait(1);
}

/// The picture and the foot of each of a map's tiles that blocks, and whose file is so named.
fn furniture(bot: &Bot, name: &str) -> Vec<(Bounds, Bounds)> {
    let level = bot.world.level().unwrap();
    let cells = level.layer("props").into_iter().flat_map(|it| it.tiles().unwrap().iter());
    let cells = cells.filter_map(|(x, y, cell)| Some((cell, level.place_cell(x, y, cell)?)));
    let objects = level.objects().filter_map(|(_, object)| match object.shape {
        miniflow_core::level::Shape::Tile(cell) => Some((cell, level.place_tile_object(object)?)),
        _ => None,
    });
    let pieces = cells.chain(objects).filter_map(|(cell, placement)| {
        let (_, tile) = level.tile(cell)?;
        let shape = tile.shapes.first().filter(|_| level.images[tile.image].path.contains(name))?;
        let foot = Bounds::from_corner(placement.origin + shape.position, shape.size);
        Some((Bounds::from_corner(placement.origin, tile.size()), foot))
    });
    pieces.collect()
}

#[test]
fn interact_needs_facing_and_a_click_walks_up_first() {
    let mut bot = Bot::on("overworld", "set player.x 496; set player.y 408");
    bot.press("interact");
    assert!(bot.is_free(), "her back is to the well");
    bot.press("up");
    bot.press("interact");
    assert_eq!(bot.world.line().unwrap().node, *"things.well");

    let mut bot =
        Bot::new(Session::start(Some("post_office"), 0, Default::default()), Device::Mouse);
    bot.wait(1);
    bot.click(bot.world.camera().to_screen(Vec2::new(184.0, 94.0)));
    assert!(bot.is_free());
    wait_for_talk(&mut bot);
    assert_eq!(bot.world.with(|cx| cx.talk_partner()), bot.find("odile"));
    assert!(bot.position().y > 128.0, "she talks across the counter");
}

#[test]
fn a_button_let_go_and_pressed_again_in_one_tick_leads_her_on() {
    let mut bot = Bot::on("overworld", "set player.x 496; set player.y 440");
    bot.send("pointer 172 108; +click");
    bot.wait(20);
    let turned_at = bot.position();
    bot.send("-click; pointer 212 108; +click");
    bot.wait(50);
    assert!(bot.position().x > turned_at.x + 40.0, "{turned_at} to {}", bot.position());
}

#[test]
fn a_click_takes_her_round_whoever_is_in_the_way() {
    for step in 0..8 {
        let (them, way) = (Vec2::new(504.0, 444.0), Vec2::from_angle(step as f32 * 0.785) * 28.0);
        let mut bot = Bot::on("overworld", &format!("set tam.x {}; set tam.y {}", them.x, them.y));
        bot.run(&format!("set player.x {}; set player.y {}", them.x - way.x, them.y - way.y));
        bot.wait(1);
        bot.click(bot.world.camera().to_screen(them + way * 1.2));
        bot.wait(130);
        assert!(bot.position().distance(them + way * 1.2) < 9.0, "{step}: {}", bot.position());
    }
}

#[test]
fn a_boss_can_be_clicked_on_the_head() {
    let mut bot = Bot::on("sett", "set player.x 384; set player.y 180");
    bot.click(bot.world.camera().to_screen(Vec2::new(384.0, 84.0)));
    wait_for_talk(&mut bot);
    assert_eq!(
        bot.world.with(|cx| cx.talk_partner().map(|it| it == cx.find("boss").unwrap().entity())),
        Some(true)
    );
}

#[test]
fn she_runs_with_the_button_with_the_option_or_to_a_far_click() {
    let speed = |cheats: &str, input: &str| {
        let mut bot = standing("overworld", Vec2::new(400.0, 552.0));
        bot.run(cheats);
        bot.send(input);
        bot.wait(18);
        let wren = bot.world.all::<Player>().next().unwrap().0;
        (wren.velocity().length() / 10.0).round() as u32 * 10
    };
    let (walk, run) = (80, 140);
    assert_eq!(speed("", "+right"), walk);
    assert_eq!(speed("", "+right; +run"), run);
    assert_eq!(speed("option always_run true", "+right"), run);
    assert_eq!(speed("option always_run true", "+right; +run"), walk);
    for click in ["+click", "+click; -click"] {
        assert_eq!(speed("", &format!("pointer 250 108; {click}")), walk);
        assert_eq!(speed("", &format!("pointer 350 108; {click}")), run);
    }
}

#[test]
fn a_run_ends_where_the_click_was() {
    let (mut bot, to) = (standing("overworld", Vec2::new(400.0, 552.0)), Vec2::new(570.0, 560.0));
    click_on(&mut bot, to);
    bot.wait(90);
    assert!(bot.position().distance(to) < 2.5, "{}", bot.position());
}

#[test]
fn a_click_on_someone_brings_her_face_to_face() {
    let them = Vec2::new(504.0, 444.0);
    for step in 0..12 {
        let mut bot = standing("overworld", them + Vec2::from_angle(step as f32 * 0.55) * 30.0);
        bot.run(&format!("set eddy.x {}; set eddy.y {}", them.x, them.y));
        click_on(&mut bot, them);
        wait_for_talk(&mut bot);
        let eddy = bot.find("eddy").unwrap();
        let to_them = bot.world.body(eddy).unwrap().position() - bot.position();
        let facing = bot.world.all::<Player>().next().unwrap().1.facing.vector();
        let is_square = facing.dot(to_them.normalize()) > 0.95;
        assert!(
            bot.world.is_talking() && to_them.length() < 19.0 && is_square,
            "{step}: {to_them}"
        );
    }
}

#[test]
fn a_click_on_anything_tall_never_hides_her_behind_it() {
    for map in HOUSES.into_iter().chain(["overworld"]) {
        let mut bot = Bot::on(map, "");
        for (picture, foot) in furniture(&bot, "") {
            let is_wall = bot.world.with(|cx| cx.space().is_wall(foot.center()));
            let heights = (13..(foot.max.y - picture.min.y) as u32).step_by(6).filter(|_| is_wall);
            for point in heights.map(|it| Vec2::new(foot.center().x, picture.min.y + it as f32)) {
                let to = bot.world.with(|cx| Player::would_walk_to(point, cx));
                assert!(to.y > foot.center().y, "{map}: {point} leads to {to}");
            }
        }
    }
    let mut bot = Bot::on("post_office", "");
    let (clock, foot) = furniture(&bot, "clock")[0];
    click_on(&mut bot, Vec2::new(clock.center().x, clock.min.y + 6.0));
    wait_for_talk(&mut bot);
    assert_eq!(bot.world.line().unwrap().node, *"post_office.clock");
    assert!(bot.position().y > foot.max.y, "{}", bot.position());
}

#[test]
fn she_slides_round_a_crate_that_she_clips() {
    let crate_foot = furniture(&Bot::on("overworld", ""), "apple_crate")
        .into_iter()
        .find_map(|(_, foot)| foot.contains(Vec2::new(408.0, 588.0)).then_some(foot))
        .unwrap();
    for (action, way) in [("+right", Vec2::RIGHT), ("+up", Vec2::UP), ("+down", Vec2::DOWN)] {
        for clip in [1.0, 3.0, 5.0] {
            let across = Vec2::new(way.y.abs(), way.x.abs());
            let reach = (crate_foot.size() / 2.0 + Vec2::new(5.0, 3.0)).dot(across);
            let mut bot =
                standing("overworld", crate_foot.center() + across * (reach - clip) - way * 15.0);
            bot.send(action);
            bot.wait(35);
            assert!((bot.position() - crate_foot.center()).dot(way) > 12.0, "{action} by {clip}");
        }
    }
}

/// A save from before the furniture was moved may have her anywhere on the floor.
#[test]
fn there_is_a_way_out_from_every_spot_in_a_house() {
    for map in HOUSES {
        Bot::on(map, "").world.with(|cx| {
            let (exit, mut path) = (cx.find("exit").unwrap().position(), Vec::new());
            let spots = (0..88 * 40)
                .map(|it| Vec2::new(16.0 + (it % 88 * 4) as f32, 49.5 + (it / 88 * 4) as f32));
            let mut open = vec![exit];
            let mut shut: Vec<_> = spots.filter(|it| cx.space().fits(WREN, *it)).collect();
            while let Some(from) = open.pop() {
                open.extend(shut.extract_if(.., |it| {
                    it.distance(from) < 13.0
                        && cx.space().cast(WREN, from, *it, |_| false).is_none()
                }));
            }
            shut.retain(|it| !cx.space().find_path(WREN, *it, exit, &mut path));
            assert_eq!(shut, [], "{map}");
        });
    }
}

#[test]
fn all_that_a_house_has_to_examine_answers_a_click() {
    let mut silent = Vec::new();
    for map in HOUSES {
        let start = Bot::on(map, "");
        let level = start.world.level().unwrap().clone();
        let props: Vec<_> = level.objects().filter(|(_, it)| it.class == "Prop").collect();
        assert!(props.len() >= 8, "{map}");
        for (_, prop) in props {
            let mut bot = start.clone();
            let thing = bot.find(&prop.name);
            let on_screen = bot.world.camera().to_screen(prop.position);
            assert_eq!(bot.world.with(|cx| Player::would_click(prop.position, cx)), thing);
            bot.click(on_screen);
            wait_for_talk(&mut bot);
            if bot.world.with(|cx| cx.talk_partner()) != thing {
                silent.push(format!("{map}.{}", prop.name));
            }
        }
    }
    assert_eq!(silent, [""; 0]);
}

#[test]
fn a_click_on_someone_behind_a_counter_brings_her_to_its_front() {
    let starts = [
        ("inn", "marl", [(192.0, 192.0), (192.0, 100.0), (150.0, 76.0), (300.0, 110.0)]),
        ("shop", "quince", [(192.0, 192.0), (264.0, 100.0), (110.0, 100.0), (260.0, 70.0)]),
        ("post_office", "odile", [(192.0, 192.0), (240.0, 140.0), (250.0, 120.0), (60.0, 136.0)]),
    ];
    for (map, keeper, starts) in starts {
        for (x, y) in starts {
            let mut bot = standing(map, Vec2::new(x, y));
            let them = bot.world.find(keeper).unwrap().position();
            click_on(&mut bot, them);
            wait_for_talk(&mut bot);
            let is_in_front = bot.position().y > them.y + 20.0;
            assert!(bot.world.is_talking() && is_in_front, "{map}, from {x} {y}");
        }
    }
}

#[test]
fn the_arrow_follows_the_mountain_road() {
    let mut bot = Bot::on("mountain_road", "quest letter hall");
    bot.world.with(|cx| cx.all::<miniflow::Encounter>().for_each(|foe| foe.destroy()));
    let door = bot.world.find("to_rime_hall").unwrap().position();
    for _ in 0..2500 {
        if bot.position().distance(door) < 60.0 {
            return;
        }
        let way = bot.position().direction_to(bot.world.state().arrow_aim().unwrap());
        bot.send(&format!("axis move_x {:.2}; axis move_y {:.2}", way.x, way.y));
        bot.wait(1);
        bot.settle();
    }
    panic!("it has led her to {}", bot.position());
}
