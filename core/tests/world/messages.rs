use super::support::ticks;
use alloc::vec::Vec;
use miniflow_core::prelude::*;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Post { read: Vec<(u64, u8, Owner)>, calls: Vec<u8>, victim: Subscription }
    impl Game for Post {}

    #[derive(Clone, Default, Data)]
    struct Knock(u8);
    impl Event for Knock {}

    #[rule]
    fn listen(cx: &mut Cx) {
        for (knock, owner) in cx.events::<Knock>() {
            cx.state.read.push((cx.time.tick(), knock.0, *owner));
            if knock.0 == 1 {
                cx.send(Knock(2), Owner::Nobody);
            }
        }
    }

    struct Ring;
    impl Signal for Ring { type Reply = u8; }

    #[derive(Clone, Default, Data)]
    enum Listener { #[default] Plain, Numbered(u8), Unsubscribes, Subscribes, Rings }

    impl Handles<Ring> for Listener {
        fn handle(&mut self, me: Me, _: &Ring, cx: &mut Cx) -> u8 {
            match self {
                Self::Plain => {}
                Self::Numbered(number) => {
                    *number += 1;
                    cx.state.calls.push(*number);
                    return *number;
                }
                Self::Unsubscribes => cx.unsubscribe(cx.state.victim),
                Self::Subscribes => drop(cx.subscribe(me, Self::Numbered(90))),
                Self::Rings => cx.emit(Ring),
            }
            0
        }
    }
}

fn replies(cx: &mut Cx) -> Vec<u8> {
    let mut replies = Vec::new();
    cx.ask(Ring, |reply| replies.push(reply));
    replies
}

#[test]
fn each_event_is_read_once_with_its_owner_and_waits_out_a_pause() {
    let mut world = World::default();
    world.send(Knock(1), Owner::Player(3));
    world.tick();
    world.with(|cx| cx.time.paused = true);
    ticks(&mut world, 3);
    world.with(|cx| cx.time.paused = false);
    ticks(&mut world, 3);
    assert_eq!(world.state().read, [(1, 1, Owner::Player(3)), (5, 2, Owner::Nobody)]);
}

#[test]
fn handlers_reply_in_order_and_keep_their_data() {
    World::default().with(|cx| {
        let me = cx.spawn_with((), Vec2::ZERO);
        let first = cx.subscribe(me, Listener::Numbered(10));
        cx.subscribe(me, Listener::Numbered(20));
        assert_eq!(replies(cx), [11, 21]);
        for ended in [first, first, Subscription::default()] {
            cx.unsubscribe(ended);
        }
        assert_eq!(replies(cx), [22]);
    });
}

#[test]
fn a_handler_may_subscribe_unsubscribe_and_emit() {
    World::default().with(|cx| {
        let me = cx.spawn_with((), Vec2::ZERO);
        cx.state.victim = cx.subscribe(me, Listener::Unsubscribes);
        cx.subscribe(me, Listener::Numbered(0));
        assert_eq!((replies(cx), replies(cx)), ([0, 1].into(), [2].into()));

        let remover = cx.subscribe(me, Listener::Unsubscribes);
        cx.state.victim = cx.subscribe(me, Listener::Numbered(50));
        let adder = cx.subscribe(me, Listener::Subscribes);
        assert_eq!(replies(cx), [3, 0, 0]);
        [remover, adder].into_iter().for_each(|it| cx.unsubscribe(it));

        cx.subscribe(me, Listener::Rings);
        cx.state.calls.clear();
        cx.emit(Ring);
        assert_eq!(cx.state.calls, [4, 91, 5, 92]);
    });
}

#[test]
fn subscriptions_end_with_their_owner() {
    let subscribed = |count| {
        let mut world = World::default();
        world.with(|cx| {
            let me = cx.spawn_with((), Vec2::ZERO);
            cx.subscribe(me, Listener::Numbered(count));
            me.destroy();
            assert!(replies(cx).is_empty());
        });
        world.hash()
    };
    assert_eq!(subscribed(1), subscribed(2), "the handler's data is still in the world");
}
