use alloc::vec::Vec;
use miniflow_core::prelude::*;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Cave { coins: u32, phases: Vec<Phase> }

    impl Game for Cave {
        fn start(cx: &mut Cx) {
            cx.physics().set_gravity(Vec2::new(0.0, 1000.0));
            cx.walls().add(Wall::polyline(GROUND));
        }
    }

    #[derive(Clone, Default, Data)]
    struct Hero { speed: f32 }

    impl Class for Hero {
        const BODY: Body = Body::rect(8.0, 12.0).walker();

        fn think(&mut self, me: Me, _: &mut Cx) {
            me.set_velocity(Vec2::new(self.speed, me.velocity().y));
        }
    }

    #[derive(Clone, Default, Data)]
    struct Coin;

    impl Class for Coin {
        const BODY: Body = Body::circle(3.0).fixed();
    }

    #[derive(Clone, Default, Data)]
    struct Lift;

    impl Class for Lift {
        const BODY: Body = Body::rect(40.0, 4.0).kinematic().one_way();
    }

    impl Touches<Coin> for Hero {
        fn enter(&mut self, _: Me, _: &mut Coin, it: Me, cx: &mut Cx) {
            cx.state.coins += 1;
            cx.state.phases.push(Phase::Enter);
            it.destroy();
        }

        fn exit(&mut self, _: Me, _: &mut Coin, _: Me, cx: &mut Cx) {
            cx.state.phases.push(Phase::Exit);
        }
    }

    impl Touches<Lift> for Hero {
        const RESPONSE: Response = Response::Block;
    }
}

/// Level, up a slope, level, and a wall.
const GROUND: [Vec2; 5] = [
    Vec2::new(-50.0, 0.0),
    Vec2::new(30.0, 0.0),
    Vec2::new(70.0, -20.0),
    Vec2::new(120.0, -20.0),
    Vec2::new(120.0, -90.0),
];

fn run(world: &mut World, ticks: usize) {
    (0..ticks).for_each(|_| _ = world.tick());
}

#[track_caller]
fn assert_at(world: &World, entity: Entity, wanted: Vec2) {
    let found = world.body(entity).unwrap().position();
    assert!(found.distance(wanted) < 0.02, "found {found}, wanted {wanted}");
}

#[test]
fn a_hero_climbs_a_slope_takes_coins_and_stops_at_a_wall() {
    let mut world = World::default();
    let hero = world.with(|cx| {
        for place in [(20.0, -6.0), (90.0, -26.0), (90.0, -70.0)] {
            cx.spawn(Coin, place.into());
        }
        cx.spawn(Hero { speed: 100.0 }, Vec2::new(0.0, -6.0)).entity()
    });
    run(&mut world, 100);
    assert_at(&world, hero, Vec2::new(116.0, -26.0));
    assert_eq!(world.state().coins, 2);
    assert_eq!(world.state().phases, [Phase::Enter, Phase::Exit, Phase::Enter, Phase::Exit]);
    let touches = world.with(|cx| cx.body(hero).map(|me| (me.is_on_ground(), me.wall_normal())));
    assert_eq!(touches, Some((true, Some(Vec2::LEFT))));
}

#[test]
fn a_lift_carries_a_hero_when_it_is_moved_but_not_when_it_is_teleported() {
    let mut world = World::default();
    let (hero, lift) = world.with(|cx| {
        let hero = cx.spawn(Hero::default(), Vec2::new(0.0, -58.0)).entity();
        (hero, cx.spawn(Lift, Vec2::new(0.0, -50.0)).entity())
    });
    run(&mut world, 2);
    world.with(|cx| cx.body(lift).unwrap().set_position(Vec2::new(5.0, -53.0)));
    run(&mut world, 1);
    assert_at(&world, hero, Vec2::new(5.0, -61.0));
    world.with(|cx| cx.body(lift).unwrap().teleport(Vec2::new(-30.0, -53.0)));
    run(&mut world, 30);
    assert_at(&world, hero, Vec2::new(5.0, -6.0));
}

#[test]
fn a_restored_world_has_its_walls_and_settings_back() {
    let mut world = World::default();
    let hero = world.with(|cx| cx.spawn(Hero { speed: 100.0 }, Vec2::new(0.0, -6.0)).entity());
    let snapshot = world.clone();
    world.with(|cx| {
        cx.walls().add(Wall::polyline([Vec2::new(20.0, 0.0), Vec2::new(20.0, -99.0)]));
        cx.physics().set_gravity(Vec2::ZERO);
    });
    run(&mut world, 100);
    assert_at(&world, hero, Vec2::new(16.0, -6.0));
    world.clone_from(&snapshot);
    run(&mut world, 100);
    assert_at(&world, hero, Vec2::new(116.0, -26.0));
}
