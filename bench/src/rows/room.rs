//! The tick of a small game: a hero and 29 others in a tile map, and then the same with 100,000
//! coins that nobody is near.

use crate::measure::{Row, Side};
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use miniflow_core::{Loaded, prelude::*};
use std::sync::Arc;

pub const ROW: Row = Row { calls_per_round: 50, ..Row::new("room", None, &[|| ours(0)]) };
pub const PASSIVE: Row =
    Row { calls_per_round: 50, ..Row::new("room-passive-100k", None, &[|| ours(100_000)]) };

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Room { coins_touched: u32 }
    impl Game for Room {}

    #[derive(Clone, Default, Data)]
    struct Hero;
    impl Class for Hero {
        const BODY: Body = Body::rect(10.0, 6.0).drag(8.0);

        fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
            me.set_acceleration(cx.rng.direction() * 600.0);
        }
    }

    #[derive(Clone, Default, Data)]
    struct Villager;
    impl Class for Villager {
        const BODY: Body = Body::circle(5.0).drag(8.0);

        fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
            me.set_acceleration(cx.rng.direction() * 300.0);
        }
    }

    #[derive(Clone, Default, Data)]
    struct Chest;
    impl Class for Chest {
        const BODY: Body = Body::rect(14.0, 10.0).fixed();
    }

    #[derive(Clone, Default, Data)]
    struct Coin;
    impl Class for Coin {
        const BODY: Body = Body::circle(3.0).fixed();
    }

    impl Touches<Villager> for Hero {
        const RESPONSE: Response = Response::Block;
    }
    impl Touches<Chest> for Hero {
        const RESPONSE: Response = Response::Block;
    }
    impl Touches<Coin> for Hero {
        fn enter(&mut self, _: Me, _: &mut Coin, _: Me, cx: &mut Cx) {
            cx.state.coins_touched += 1;
        }
    }
}

/// 40 cells square, with a pillar in every fifth row and column.
fn level() -> Arc<Level> {
    let cells: Vec<_> = (0..1600).map(|i| u8::from(i % 5 == 0 && i / 40 % 5 == 0)).collect();
    let map = format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 40, "height": 40,
        "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "name": "stone", "image": "stone.png", "imagewidth": 16,
            "imageheight": 16, "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1}}],
        "layers": [{{"type": "tilelayer", "width": 40, "height": 40, "data": {cells:?},
            "properties": [{{"name": "solid", "type": "bool", "value": true}}]}}]}}"#
    );
    Arc::new(Level::read(&MemoryFiles::new().with("room.tmj", map), "room.tmj").unwrap())
}

fn ours(distant_coins: u32) -> Side {
    let mut world = World::default();
    world.with(|cx| cx.switch_scene(Map::new("room.tmj")));
    world.provide(Loaded::Level(Ok(level()))).unwrap();
    world.with(|cx| {
        for index in 0..30 {
            let position = Vec2::new(cx.rng.unit(), cx.rng.unit()) * 640.0;
            match index {
                0 => cx.spawn(Hero, position),
                1..10 => cx.spawn(Villager, position),
                10..20 => cx.spawn(Chest, position),
                _ => cx.spawn(Coin, position),
            };
        }
        for _ in 0..distant_coins {
            let position = Vec2::new(cx.rng.unit() + 0.1, cx.rng.unit()) * 10_000.0;
            cx.spawn(Coin, position);
        }
    });
    Side::new(
        "miniflow",
        world,
        |world| _ = world.tick(),
        |world| vec![world.state().coins_touched.into()],
    )
}
