//! A steady tick allocates nothing.

#[allow(dead_code)]
#[path = "world/scenario.rs"]
mod scenario;

use miniflow_core::frame::Frame;

#[test]
fn a_thousand_steady_ticks_with_spawning_contacts_events_and_frames_allocate_nothing() {
    let (mut world, mut frame, keys) = (scenario::begin(false), Frame::default(), scenario::keys());
    let mut allocations_in = |ticks| {
        let before = world.state().clone();
        let counted = allocation_counter::measure(|| {
            for _ in 0..ticks {
                scenario::play(&mut world, 1, &keys);
                world.draw(&mut frame);
            }
        });
        assert!(world.state().hits > before.hits && world.state().popped > before.popped);
        counted.count_total
    };
    assert!(allocations_in(2000) > 0, "the counter does not count");
    assert_eq!(allocations_in(1000), 0);
}

mod menus {
    use super::*;
    use miniflow_core::{command::Command, prelude::*};

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        struct Shop { sold: u32, volume: f32 }

        impl Game for Shop {
            fn after_update(cx: &mut Cx) {
                let sign = cx.find("sign").unwrap_or_else(|| cx.spawn_with((), Vec2::ZERO));
                cx.set_name(sign, "sign");
                cx.set_text(sign, cx.state.sold % 10, TextStyle::default());
                cx.window(Window::modal("shop"), |ui, cx| {
                    ui.label(format_args!("{:05} sold", cx.state.sold));
                    ui.slider("Volume", &mut cx.state.volume, 0.0..=1.0, 0.1);
                    ui.list(4, |ui| {
                        for price in 0..9 {
                            cx.state.sold += u32::from(ui.item("Tea").detail(price).clicked());
                        }
                    });
                });
                if cx.state.sold.is_multiple_of(4) {
                    cx.window(Window::hud("offer"), |ui, _| _ = ui.heading("One free!"));
                }
            }
        }
    }

    #[test]
    fn menus_that_are_worked_opened_and_drawn_allocate_nothing() {
        let keys = "+down; -down; +interact; -interact; +right; -right; wheel 1; click 160 99";
        let keys: Vec<Command> = miniflow_core::command::parse(keys).unwrap();
        let (mut world, mut frame) = (World::default(), Frame::default());
        let mut allocations_in = |ticks| {
            let before = world.state().sold;
            let counted = allocation_counter::measure(|| {
                for key in keys.iter().cycle().take(ticks) {
                    world.push(key.clone());
                    world.tick();
                    world.draw(&mut frame);
                }
            });
            assert!(world.state().sold > before + 4);
            counted.count_total
        };
        allocations_in(400);
        assert_eq!(allocations_in(400), 0);
    }
}

mod queries {
    use miniflow_core::prelude::*;

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        struct Arena { hits: u32 }
        impl Game for Arena {}

        #[derive(Clone, Default, Data)]
        struct Health(i32);
        impl Component for Health {}

        #[derive(Clone, Default, Data)]
        struct Wasp;

        impl Class for Wasp {
            const BODY: Body = Body::circle(4.0).bounciness(1.0);

            fn components() -> impl Bundle<Arena> {
                Health(0)
            }

            fn think(&mut self, me: Me, cx: &mut Cx) {
                for it in cx.query().with::<Health>().bodies_in(me.bounds().grow(9.0)) {
                    hurt(cx, it);
                }
                let prey = cx.query().class::<Wasp>().except(me).nearest(me.position(), 99.0);
                cx.state.hits += prey.map_or(0, |it| cx.space().bodies_at(it.position()).count() as u32);
            }
        }
    }

    fn hurt(cx: &mut Cx, it: Me) {
        cx.component_mut::<Health>(it).unwrap().0 -= 1;
        it.set_position(it.position() + cx.rng.direction() * 0.01);
    }

    #[test]
    fn queries_whose_loops_change_the_world_allocate_nothing() {
        let mut world = World::default();
        world.with(|cx| {
            cx.walls().set_edge(Bounds::new(Vec2::ZERO, Vec2::splat(300.0)));
            for _ in 0..100 {
                let at = Vec2::new(cx.rng.range(9.0..290.0), cx.rng.range(9.0..290.0));
                cx.spawn(Wasp, at).set_velocity(cx.rng.direction() * 99.0);
            }
        });
        let mut allocations_in = |ticks| {
            allocation_counter::measure(|| (0..ticks).for_each(|_| _ = world.tick())).count_total
        };
        assert!(allocations_in(5) > 0);
        assert_eq!(allocations_in(100), 0);
        assert!(world.state().hits > 10_000);
    }
}
