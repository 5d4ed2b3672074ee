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
