//! The size of the game, and that a steady tick of it allocates nothing.

use crate::bot::Bot;
use miniflow_core::frame::Frame;
use std::collections::BTreeSet;

#[test]
fn a_steady_tick_allocates_nothing() {
    for (map, cheats) in [
        ("overworld", "quest supper gather; quest letter round"),
        ("mill", ""),
        ("rime_hall", ""),
        ("inn", "talk marl"),
        ("inn", "give pie; shop marl"),
        ("inn", "fight larder"),
        ("inn", "fight gander"),
    ] {
        let (mut bot, mut frame) = (Bot::on(map, cheats), Frame::default());
        let mut allocations = |ticks| {
            let counted = allocation_counter::measure(|| {
                for _ in 0..ticks {
                    bot.tick();
                    bot.world.draw(&mut frame);
                }
            });
            counted.count_total
        };
        allocations(200);
        assert_eq!(allocations(50), 0, "in {map} after {cheats:?}");
    }
}

#[test]
fn the_tables_hold_a_whole_game() {
    let bot = Bot::on("hut", "");
    let tables = bot.world.catalog();
    let ordinary = tables.enemies.iter().filter(|(_, it)| !it.boss);
    assert!(
        ordinary.map(|(_, it)| format!("{:?}", it.pattern)).collect::<BTreeSet<_>>().len() >= 8
    );
    assert!(tables.items.iter().len() >= 25 && tables.rules.neighbors.iter().len() >= 8);
    assert!(tables.quests.iter().filter(|(_, it)| !it.reward.is_empty()).count() >= 5);
    assert_eq!(tables.places.iter().filter(|(_, it)| it.dungeon).count(), 3);
}
