use super::support::{run, ticks, warnings};
use alloc::vec::Vec;
use miniflow_core::{command::Op, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Clock { rings: Vec<u64>, beats: u32 }

    impl Game for Clock {
        fn after_update(cx: &mut Cx) { cx.state.beats += u32::from(cx.time.every(0.25)); }
    }

    /// Rings, and again after so many seconds.
    #[derive(Clone, Default, Data)]
    struct Bell(f32);

    impl Routine for Bell {
        fn resume(&mut self, _: Me, cx: &mut Cx) -> Next {
            cx.state.rings.push(cx.time.tick());
            Next::Seconds(self.0)
        }
    }
}

fn started(work: impl FnOnce(Me, &mut Cx) -> Task) -> (World, Entity, Task) {
    let mut world = World::default();
    let (owner, task) = world.with(|cx| {
        let me = cx.spawn_with((), Vec2::ZERO);
        cx.set_name(me, "owner");
        (me.entity(), work(me, cx))
    });
    (world, owner, task)
}

#[test]
fn a_repeating_timer_does_not_drift_and_can_be_cancelled() {
    let (mut world, _, task) = started(|me, cx| cx.start_after(1.0, me, Bell(0.05)));
    ticks(&mut world, 550);
    let rings = &world.state().rings;
    assert_eq!((&rings[..3], rings.len(), rings[200]), (&[50, 53, 55][..], 201, 550));
    world.with(|cx| {
        assert!(cx.is_running(task));
        cx.cancel(task);
        assert!(!cx.is_running(task));
    });
    ticks(&mut world, 10);
    assert_eq!((world.state().rings.len(), world.state().beats), (201, 44));
}

#[test]
fn timers_follow_the_scenes_clock_and_their_owner() {
    let (mut world, owner, task) = started(|me, cx| cx.start_after(0.2, me, Bell(f32::INFINITY)));
    world.with(|cx| cx.time.scale = 0.5);
    ticks(&mut world, 10);
    assert_eq!(
        (world.time().delta(), world.time().seconds(), world.time().absolute()),
        (0.01, 0.1, 0.2)
    );
    run(&mut world, "set owner.enabled false").unwrap();
    ticks(&mut world, 100);
    run(&mut world, "set owner.enabled true").unwrap();
    ticks(&mut world, 100);
    assert_eq!(world.state().rings, [120]);
    world.with(|cx| cx.destroy(owner));
    assert!(!world.with(|cx| cx.is_running(task)));
}

#[test]
fn a_sequence_waits_for_time_ticks_and_conditions_and_repeats() {
    let steps = Sequence::new()
        .wait(0.1)
        .wait_ticks(2)
        .wait_until(":go", Op::Gte, 1)
        .tween(Tween::move_by(Vec2::new(8.0, 0.0), 0.08))
        .run("set :go 0".parse().unwrap())
        .wait_ticks(1)
        .times(2);
    let (mut world, owner, task) = started(|me, cx| cx.start(me, steps));
    let mut xs_after = |command, count| {
        run(&mut world, command).unwrap();
        (0..count)
            .map(|_| (world.tick(), world.body(owner).unwrap().position().x).1)
            .collect::<Vec<_>>()
    };
    assert_eq!(xs_after("set :go 1", 13)[7..], [0.0, 2.0, 4.0, 6.0, 8.0, 8.0]);
    assert_eq!(xs_after("expect :go eq 0", 30)[29], 8.0);
    assert_eq!(xs_after("set :go 1", 7), [8.0, 10.0, 12.0, 14.0, 16.0, 16.0, 16.0]);
    assert!(!world.with(|cx| cx.is_running(task)));
}

#[test]
fn a_sequence_with_no_wait_does_not_hang_and_a_bad_variable_is_a_warning() {
    let (mut world, ..) = started(|me, cx| {
        cx.start(me, Sequence::new().forever());
        cx.start(me, Sequence::new().wait_until("nothing", Op::Eq, 1));
        cx.start(me, Sequence::new().run("set :ran 1".parse().unwrap()).forever())
    });
    ticks(&mut world, 2);
    assert!(world.globals().is_on("ran"));
    assert!(matches!(warnings(&mut world).as_slice(), [only] if only.contains("unknown variable")));
}

#[test]
fn tweens_end_exactly_on_their_goals() {
    for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot, Ease::Bounce] {
        assert_eq!([ease.at(0.0), ease.at(1.0)], [0.0, 1.0]);
        assert!(
            (0..100)
                .all(|step| (ease.at(step as f32 / 100.0) - ease.at((step + 1) as f32 / 100.0))
                    .abs()
                    < 0.05)
        );
        let (goal, tint) = (Vec2::new(0.3, -7.7), Color::rgba(1, 2, 3, 4));
        let tweens = [
            Tween::move_to(goal, 0.33),
            Tween::scale_to(goal, 0.1),
            Tween::rotate_to(2.2, 0.0),
            Tween::tint_to(tint, 0.3),
        ];
        let (mut world, owner, _) =
            started(|me, cx| tweens.map(|tween| cx.start(me, tween.ease(ease)))[0]);
        ticks(&mut world, 18);
        let me = world.body(owner).unwrap();
        assert_eq!((me.position(), me.scale(), me.rotation(), me.tint()), (goal, goal, 2.2, tint));
    }
}
