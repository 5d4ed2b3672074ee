use super::support::{run, ticks};
use alloc::{format, string::String, vec::Vec};
use miniflow_core::prelude::*;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Log { lines: Vec<String>, on: bool }

    impl Game for Log {
        fn before_update(cx: &mut Cx) { note(cx, "before"); }
        fn after_update(cx: &mut Cx) { note(cx, "after"); }
    }

    #[derive(Clone, Default, Data)]
    struct Teller { dies: bool }

    impl Class for Teller {
        const BODY: Body = Body::rect(8.0, 8.0);
        fn create(&mut self, _: Me, cx: &mut Cx) { note(cx, "create"); }
        fn start(&mut self, _: Me, cx: &mut Cx) { note(cx, "start"); }
        fn lazy_think(&mut self, _: Me, cx: &mut Cx) { note(cx, "lazy_think"); }
        fn think(&mut self, me: Me, cx: &mut Cx) {
            note(cx, "think");
            cx.interact(me, me);
        }
        fn interact(&mut self, me: Me, by: Me, cx: &mut Cx) {
            note(cx, if by.entity() == me.entity() { "interact" } else { "used" });
            if self.dies { me.destroy(); }
        }
        fn click(&mut self, me: Me, cx: &mut Cx) { note(cx, &format!("click {}", me.position().y)); }
        fn destroy(&mut self, _: Me, cx: &mut Cx) { note(cx, "destroy"); }
    }

    #[derive(Clone, Default, Data)]
    struct Stone;
    impl Class for Stone { const BODY: Body = Body::rect(8.0, 8.0).fixed(); }

    impl Touches<Stone> for Teller {
        fn enter(&mut self, _: Me, _: &mut Stone, _: Me, cx: &mut Cx) { note(cx, "enter"); }
        fn touch(&mut self, _: Me, _: &mut Stone, _: Me, cx: &mut Cx) { note(cx, "touch"); }
        fn exit(&mut self, _: Me, _: &mut Stone, _: Me, cx: &mut Cx) { note(cx, "exit"); }
    }

    #[rule]
    fn a_rule(cx: &mut Cx) { note(cx, "rule"); }

    #[rule(order = -1)]
    fn an_early_rule(cx: &mut Cx) { note(cx, "early rule"); }

    #[command]
    fn say(cx: &mut Cx, word: &str) { note(cx, word); }

    #[derive(Clone, Default, Data)]
    struct Alarm;
    impl Routine for Alarm {
        fn resume(&mut self, _: Me, cx: &mut Cx) -> Next {
            note(cx, "timer");
            Next::Done
        }
    }

    /// Splits in three on each thought.
    #[derive(Clone, Default, Data)]
    struct Cell { thoughts: u32, age: u32 }

    impl Class for Cell {
        fn think(&mut self, me: Me, cx: &mut Cx) {
            self.thoughts += 1;
            for _ in 0..3 {
                let child = cx.spawn(Cell { thoughts: 0, age: 0 }, me.position() + Vec2::ONE);
                child.set_z(7);
                cx.get_mut::<Cell>(child).unwrap().age = self.age + 1;
                assert_eq!(cx.body(child).unwrap().z(), 7);
            }
            me.destroy();
        }
    }

    #[derive(Clone, Default, Data)]
    struct Sloth { turns: Vec<u64> }
    impl Class for Sloth {
        fn lazy_think(&mut self, _: Me, cx: &mut Cx) { self.turns.push(cx.time.tick()); }
    }

    /// Gives a coin to each of the others, and one to each that it touches.
    #[derive(Clone, Default, Data)]
    struct Giver { coins: u32, met: u32 }

    impl Class for Giver {
        const BODY: Body = Body::circle(4.0);
        fn think(&mut self, me: Me, cx: &mut Cx) {
            assert!(cx.is::<Giver>(me) && cx.get::<Giver>(me).is_none());
            for other in cx.all::<Giver>().filter(|other| other.entity() != me.entity()) {
                cx.get_mut::<Giver>(other).unwrap().coins += 1;
            }
        }
    }

    impl Touches<Self> for Giver {
        fn touch(&mut self, me: Me, other: &mut Giver, it: Me, cx: &mut Cx) {
            (self.met, other.met) = (self.met + 1, other.met + 1);
            for third in cx.all::<Giver>() {
                let is_lent = [me.entity(), it.entity()].contains(&third.entity());
                assert_eq!(cx.get::<Giver>(third).is_none(), is_lent);
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Bullet;
    impl Class for Bullet { const BODY: Body = Body::circle(2.0); }

    impl Touches<Stone> for Bullet {
        fn touch(&mut self, me: Me, _: &mut Stone, it: Me, _: &mut Cx) {
            me.destroy();
            it.destroy();
        }
    }
}

fn note(cx: &mut Cx, line: &str) {
    if cx.state.on {
        cx.state.lines.push(line.into());
    }
}

fn logging() -> World {
    World::new(Log { on: true, lines: Vec::new() }, Default::default())
}

fn take_log(world: &mut World) -> String {
    world.with(|cx| core::mem::take(&mut cx.state.lines).join(", "))
}

#[test]
fn a_tick_runs_in_the_designed_order() {
    let mut world = logging();
    ticks(&mut world, 9);
    world.with(|cx| {
        let teller = cx.spawn(Teller { dies: true }, Vec2::ZERO);
        cx.spawn(Stone, Vec2::ZERO);
        cx.start(teller, Alarm);
    });
    take_log(&mut world);
    world.push("say command".parse().unwrap());
    world.push("click 0 0".parse().unwrap());
    world.tick();
    let expected = "before, command, click 0, timer, lazy_think, think, early rule, rule, \
                    enter, touch, interact, exit, destroy, after";
    assert_eq!(take_log(&mut world), expected);
    assert_eq!(world.entity_count(), 1);
}

#[test]
fn all_are_created_before_any_starts() {
    let mut world = logging();
    world.with(|cx| [(); 2].map(|()| cx.spawn(Teller::default(), Vec2::ZERO).entity()));
    assert_eq!(take_log(&mut world), "create, create, start, start");
}

#[test]
fn spawning_and_destroying_in_a_loop_wait_for_its_end() {
    let mut world = World::default();
    let first = world.with(|cx| cx.spawn(Cell::default(), Vec2::ZERO).entity());
    ticks(&mut world, 6);
    assert_eq!((world.entity_count(), world.body(first).is_none()), (729, true));
    for (me, cell) in world.all::<Cell>() {
        assert_eq!((me.position(), me.z(), cell.age, cell.thoughts), (Vec2::splat(6.0), 7, 6, 0));
    }
}

#[test]
fn lazy_thoughts_come_once_in_ten_ticks_spread_evenly_whatever_the_rows_do() {
    let mut world = World::default();
    let sloths: Vec<_> = world
        .with(|cx| (0..200).map(|_| cx.spawn(Sloth::default(), Vec2::ZERO).entity()).collect());
    for doomed in &sloths[..100] {
        world.with(|cx| cx.destroy(*doomed));
        world.tick();
    }
    let mut per_tick = [0; 101];
    for (_, sloth) in world.all::<Sloth>() {
        assert!(sloth.turns.len() == 10 && sloth.turns.is_sorted_by(|a, b| b - a == 10));
        sloth.turns.iter().for_each(|tick| per_tick[*tick as usize] += 1);
    }
    assert_eq!(per_tick[1..], [10; 100]);
}

#[test]
fn a_hook_reaches_every_row_of_its_class_but_those_that_it_has() {
    let mut world = World::default();
    world.with(|cx| {
        [90.0, 0.0, 50.0, 1.0, 2.0].map(|x| cx.spawn(Giver::default(), Vec2::new(x, 0.0)).entity())
    });
    world.tick();
    let counts: Vec<_> = world.all::<Giver>().map(|(_, giver)| (giver.coins, giver.met)).collect();
    assert_eq!(counts, [(4, 0), (4, 2), (4, 0), (4, 2), (4, 2)]);
}

#[test]
fn one_bullet_hits_one_stone() {
    let mut world = World::default();
    run(&mut world, "spawn Stone 0 0; spawn Stone 1 0; spawn Bullet 0 0").unwrap();
    world.tick();
    assert_eq!((world.all::<Stone>().len(), world.all::<Bullet>().len()), (1, 0));
}

#[test]
fn a_click_goes_to_the_entity_in_front() {
    let mut world = logging();
    run(&mut world, "spawn Teller 20 22; spawn Teller 20 20; spawn Stone 20 23; click 20 21")
        .unwrap();
    world.tick();
    assert!(take_log(&mut world).contains("before, click 22, "));
    run(&mut world, "click 20 40").unwrap();
    world.tick();
    assert!(!take_log(&mut world).contains("click"));
}

#[test]
fn a_disabled_entity_rests_and_a_pause_rests_all() {
    let mut world = logging();
    let teller = world.with(|cx| {
        let teller = cx.spawn(Teller::default(), Vec2::ZERO);
        cx.spawn(Stone, Vec2::ZERO);
        teller.set_velocity(Vec2::ONE);
        teller.set_enabled(false);
        teller.entity()
    });
    take_log(&mut world);
    world.tick();
    assert_eq!(take_log(&mut world), "before, early rule, rule, after");
    world.with(|cx| {
        cx.body(teller).unwrap().set_enabled(true);
        cx.time.paused = true;
    });
    world.tick();
    assert_eq!(take_log(&mut world), "before, after");
    assert_eq!(world.body(teller).unwrap().position(), Vec2::ZERO);
}

#[test]
fn a_body_refuses_what_is_not_a_number() {
    World::default().with(|cx| {
        let me = cx.spawn(Bullet, Vec2::new(f32::NAN, 1.0));
        me.set_velocity(Vec2::ONE);
        for bad in [f32::NAN, f32::INFINITY, -1e30] {
            me.set_position(Vec2::new(1.0, bad));
            me.set_velocity(Vec2::new(bad, 1.0));
            me.set_acceleration(Vec2::splat(bad));
            me.set_scale(Vec2::splat(bad));
            me.set_rotation(bad);
        }
        let vectors = [me.position(), me.velocity(), me.acceleration(), me.scale()];
        assert_eq!((vectors, me.rotation()), ([Vec2::ZERO, Vec2::ONE, Vec2::ZERO, Vec2::ONE], 0.0));
    });
}

#[test]
fn the_nearest_thing_to_use_is_measured_to_its_edge() {
    World::default().with(|cx| assert!(cx.interactive_near(Vec2::ZERO, 100.0).is_none()));
    let mut world = World::default();
    run(&mut world, "spawn Stone 1 0; spawn Teller 30 0; spawn Teller 10 0").unwrap();
    world.with(|cx| {
        assert_eq!(cx.interactive_near(Vec2::ZERO, 6.0).unwrap().position().x, 10.0);
        assert!(cx.interactive_near(Vec2::ZERO, 5.9).is_none());
        assert_eq!(cx.nearest::<Teller>(Vec2::new(25.0, 0.0)).unwrap().position().x, 30.0);
    });
}

#[test]
fn bodies_of_a_class_are_found_while_they_live_and_no_others() {
    let mut world = World::default();
    let (gone, stone) = world.with(|cx| {
        let gone = cx.spawn(Bullet, Vec2::ZERO);
        gone.destroy();
        (gone.entity(), cx.spawn(Stone, Vec2::splat(-100.0)).entity())
    });
    world.tick();
    world.with(|cx| {
        // More than the table has room for, and the first takes the slot of the one that is gone.
        let places = || (0..100_u8).map(|it| Vec2::splat(it.into()));
        let born: Vec<_> = places().map(|at| cx.spawn(Bullet, at).entity()).collect();
        let (bullets, stones) = (cx.bodies::<Bullet>(), cx.bodies::<Stone>());
        assert!(born.iter().map(|it| bullets.get(*it).unwrap().position()).eq(places()));
        assert!(born.iter().all(|it| stones.get(*it).is_none()));
        assert!([gone, stone, Entity::default()].iter().all(|it| bullets.get(*it).is_none()));
        assert_eq!(stones.get(stone).map(Me::entity), Some(stone));
    });
}
