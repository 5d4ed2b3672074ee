//! A world that is given workers.

use miniflow_core::workers::{Job, Workers};
use miniflow_core::{Setup, frame::Frame, prelude::*};
use std::sync::atomic::{AtomicUsize, Ordering};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Gas;
    impl Game for Gas {}

    #[derive(Clone, Default, Data)]
    struct Ball;
    impl Class for Ball {
        const BODY: Body = Body::circle(1.0).bounciness(1.0);
        const LOOK: Look = Look::circle(1.0, Color::WHITE);
    }
    impl Touches<Ball> for Ball {
        const RESPONSE: Response = Response::Block;
    }
}

/// The hash after two ticks, and what is then drawn. Some of the balls are out of view.
fn play(balls: usize, workers: Workers) -> (u64, Frame) {
    let mut setup = Setup::default();
    setup.workers = workers;
    // A copy keeps the workers.
    let (mut world, mut frame) = (World::new(Gas, setup).clone(), Frame::default());
    world.with(|cx| {
        cx.camera.jump_to(Vec2::ZERO);
        for index in 0..balls {
            let (at, velocity) =
                (cx.rng.direction() * cx.rng.range(0.0..400.0), cx.rng.direction());
            let me = cx.spawn(Ball, at);
            me.set_velocity(velocity * 50.0);
            me.set_z((index % 3) as i16);
        }
    });
    for _ in 0..2 {
        world.tick();
        world.draw(&mut frame);
    }
    (world.hash(), frame)
}

#[test]
fn one_two_and_eight_workers_give_the_same_state_and_frame() {
    static JOBS: AtomicUsize = AtomicUsize::new(0);
    let run = |job: &Job| {
        JOBS.fetch_add(1, Ordering::Relaxed);
        std::thread::scope(|scope| (0..job.workers()).for_each(|_| _ = scope.spawn(|| job.work())));
    };
    let (hash, frame) = play(21_000, Workers::ONE);
    assert!((2000..20_000).contains(&frame.entities().len()), "{}", frame.entities().len());
    for count in [2, 8] {
        let (its_hash, its_frame) = play(21_000, Workers::new(count, run));
        assert_eq!(its_hash, hash);
        assert!(its_frame.entities().eq(frame.entities()));
        assert!(JOBS.swap(0, Ordering::Relaxed) > 10);
    }
}

#[test]
fn a_small_game_has_no_job_for_them() {
    let (_, frame) = play(2000, Workers::new(8, |_| panic!("the workers were woken")));
    assert!(frame.entities().len() > 100);
}
