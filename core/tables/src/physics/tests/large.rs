//! Scenes with enough bodies for strips, workers, grids of fixed bodies and partial prediction.

use super::*;
use crate::workers::{Workers, tests::on_new_threads};
use miniflow_base::Rng;

/// Two crowds that are each cut into strips, with giants, fixed bodies, sensors, points and walls.
fn throng() -> Rig {
    let classes = [
        Body::circle(4.0).bounciness(0.8),
        Body::rect(7.0, 5.0).friction(0.5),
        Body::rect(20.0, 8.0).fixed(),
        Body::POINT,
    ];
    let mut rig = Rig::new(&classes).with_gravity().with_wall(rect(500.0, 500.0, 900.0, 520.0));
    rig.walls.set_edge(Bounds::new(Vec2::ZERO, v(4000.0, 3000.0)));
    for (active, passive) in [(0, 0), (1, 0), (1, 2)] {
        rig = rig.with_pair(active, passive, Response::Block);
    }
    rig = rig.with_pair(2, 0, Response::Sense);
    let mut rng = Rng::new(3);
    for (class, count) in [21_000, 20_500, 300, 9000].into_iter().enumerate() {
        for index in 0..count {
            let me = rig.tables[class]
                .spawn(&mut rig.slots, v(rng.unit() * 4000.0, rng.unit() * 3000.0));
            me.set_velocity(rng.direction() * 150.0);
            if class == 1 && index % 10_000 == 0 {
                me.set_body(Body::rect(1500.0, 10.0).mass(50.0));
            }
        }
    }
    rig.settle();
    rig
}

#[test]
fn any_number_of_workers_gives_the_pinned_hash() {
    for count in [1, 2, 8] {
        let mut rig = throng();
        rig.physics.workers = Workers::new(count, on_new_threads);
        rig.run(3);
        assert!(rig.contacts().len() > 1000);
        assert_eq!(rig.hash(), 641_730_257_228_326_808, "{count} workers");
    }
}

#[test]
fn fixed_bodies_are_met_however_they_change() {
    let [mut indexed, mut scanned] = [(); 2].map(|()| {
        let mut rig = Rig::new(&[Body::circle(20.0), Body::circle(3.0).fixed()]);
        let mut rng = Rng::new(1);
        for class in [0, 0].into_iter().chain([1; 1000]) {
            rig.spawn(class, v(rng.unit(), rng.unit()) * 500.0, Vec2::ZERO);
        }
        rig.with_pair(0, 1, Response::Sense)
    });
    // Its rows might now move, so each step reads them all.
    scanned.tables[1].rest.body.motion.cells();
    let mut met = 0;
    for step in 0..400 {
        for rig in [&mut indexed, &mut scanned] {
            let mut rng = Rng::new(step);
            let hero = rig.tables[0].row(step as usize % 2);
            hero.set_position(v(rng.unit(), rng.unit()) * 500.0);
            let (near, coin) = (hero.position(), rig.tables[1].row(rng.range(0..900)));
            // The pause lets the grid be built anew.
            match step % 7 {
                _ if (200..260).contains(&step) => {}
                0 => coin.set_position(near),
                1 => coin.destroy(),
                2 => _ = rig.spawn(1, near, Vec2::ZERO),
                3 if step > 100 => coin.set_scale(Vec2::splat(rng.range(0.0..60.0))),
                4 => coin.set_enabled(false),
                _ => {}
            }
            rig.remove_dead();
            rig.step();
        }
        assert_eq!(indexed.contacts(), scanned.contacts(), "step {step}");
        met += indexed.contacts().len();
    }
    assert!(met > 2000, "{met}");
}

/// How far a prediction has each body of the first table go.
fn predicted(rig: &Rig, view: Bounds) -> Vec<Vec2> {
    let mut travels = alloc::vec![Vec2::ONE; rig.tables[0].active];
    let moves = core::iter::empty();
    rig.physics
        .predict(&rig.tables, &rig.slots, &rig.walls, (DT, view), moves)
        .travel(0, &mut travels);
    travels
}

#[test]
fn a_large_scene_is_predicted_within_the_view() {
    let mut rig = Rig::new(&[Body::circle(4.0).bounciness(1.0)]).with_pair(0, 0, Response::Block);
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        rig.spawn(0, v(rng.unit(), rng.unit()) * 1000.0, rng.direction() * 100.0);
    }
    rig.run(5);
    let view = Bounds::new(v(300.0, 300.0), v(700.0, 700.0));
    let travels = predicted(&rig, view);
    let before: Vec<_> = rig.tables[0].in_play().map(|me| (me.position(), me.velocity())).collect();
    rig.step();
    let mut stopped = 0;
    for ((me, travel), (from, velocity)) in rig.tables[0].in_play().zip(travels).zip(before) {
        if view.grow(-40.0).contains(from) {
            assert_near(me.position(), from + travel, 0.01);
            stopped += usize::from(travel != velocity * DT);
        } else if !view.grow(40.0).contains(from) {
            assert_eq!(travel, velocity * DT);
        }
    }
    assert!(stopped > 10, "{stopped}");
}

#[test]
fn a_pile_is_not_predicted_to_sink_whichever_part_is_in_view() {
    let mut rig = Rig::new(&[Body::rect(16.0, 16.0)]).with_floor().with_pair(0, 0, Response::Block);
    for index in 0..1200_u16 {
        let at = v(f32::from(index / 6) * 20.0, -8.0 - f32::from(index % 6) * 16.0);
        rig.spawn(0, at, Vec2::ZERO);
    }
    rig.run(20);
    let (all, tops) = (v(5000.0, 50.0), v(500.0, -30.0));
    for view in [all, tops].map(|corner| Bounds::new(v(-50.0, -200.0), corner)) {
        for (me, travel) in rig.tables[0].in_play().zip(predicted(&rig, view)) {
            // Unheld, it would fall 0.4 pixels.
            assert!(!view.encloses(me.bounds()) || travel.length() < 0.02, "{me:?} by {travel}");
        }
    }
}
