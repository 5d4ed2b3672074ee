use super::*;
use crate::physics::Settings;
use miniflow_base::{Data, Rng};

#[test]
fn free_fall_follows_the_parabola_whatever_the_mass() {
    let mut rig = Rig::new(&[Body::POINT, Body::circle(2.0).mass(50.0)]).with_gravity();
    let bodies = [0, 1].map(|class| rig.spawn(class, Vec2::ZERO, v(10.0, 0.0)));
    rig.run(100);
    for body in bodies {
        assert_near(rig.me(body).velocity(), v(10.0, GRAVITY * 2.0), 1e-2);
        // Half of g·t·(t + dt), which is what semi-implicit Euler makes of half of g·t².
        assert_near(rig.at(body), v(20.0, 0.5 * GRAVITY * 2.0 * (2.0 + DT)), 1e-2);
    }
}

#[test]
fn terminal_speed_is_gravity_over_drag_and_coasting_ends_at_rest() {
    let mut rig = Rig::new(&[Body::POINT.drag(4.0), Body::POINT]).with_gravity();
    rig.physics.set_settings(Settings { drag: 500.0, ..rig.physics.settings() });
    let [own, inherited] = [0, 1].map(|class| rig.spawn(class, Vec2::ZERO, v(300.0, 0.0)));
    rig.run(300);
    assert_near(rig.me(own).velocity(), v(0.0, 250.0), 1e-2);
    assert_near(rig.me(inherited).velocity(), v(0.0, 2.0), 1e-4);
    assert_eq!(rig.me(own).velocity().x, 0.0);
}

#[test]
fn forces_last_a_step_and_move_only_dynamic_bodies() {
    let body = Body::rect(4.0, 4.0).mass(4.0).gravity_scale(0.0);
    let mut rig = Rig::new(&[body, body.kinematic(), body.fixed()]).with_gravity();
    let all = [0, 1, 2].map(|class| rig.spawn(class, Vec2::ZERO, v(0.0, 50.0)));
    for me in all.map(|entity| rig.me(entity)) {
        me.add_force(v(300.0, 0.0));
        me.add_force(v(100.0, 0.0));
        me.add_impulse(v(0.0, 40.0));
    }
    rig.run(2);
    assert_eq!(rig.me(all[0]).velocity(), v(2.0, 60.0));
    assert_eq!([rig.at(all[1]), rig.at(all[2])], [v(0.0, 2.0), Vec2::ZERO]);
}

#[test]
fn a_ball_bounces_to_the_square_of_its_bounciness_and_then_sticks() {
    for (height, on_a_body) in [(200.0, false), (173.3, false), (200.0, true)] {
        let classes = [Body::circle(4.0).bounciness(0.8), Body::rect(99.0, 20.0).fixed()];
        let mut rig = Rig::new(&classes).with_gravity().with_pair(0, 1, Response::Block);
        if on_a_body {
            rig.spawn(1, v(0.0, 10.0), Vec2::ZERO);
        } else {
            rig = rig.with_floor();
        }
        let ball = rig.spawn(0, v(0.0, -4.0 - height), Vec2::ZERO);
        let heights: Vec<_> = (0..500).map(|_| (rig.step(), -4.0 - rig.at(ball).y).1).collect();
        let peaks = heights.windows(3).filter(|it| it[0] < it[1] && it[1] >= it[2]);
        let peaks: Vec<_> = peaks.map(|it| it[1] / height).collect();
        assert!((peaks[0] - 0.64).abs() < 0.002 && (peaks[1] - 0.4096).abs() < 0.002, "{peaks:?}");
        assert!(rig.me(ball).is_on_ground() && rig.me(ball).velocity() == Vec2::ZERO);
        assert!(heights[450..].iter().all(|height| height.abs() < 1e-3));
    }
}

#[test]
fn a_bounce_slower_than_the_stickiness_ends_at_rest() {
    let ball = Body::circle(4.0).bounciness(0.5).stickiness(40.0);
    let mut rig = Rig::new(&[ball]).with_wall(rect(10.0, -99.0, 20.0, 99.0));
    let balls = [78.0, 82.0].map(|speed| rig.spawn(0, Vec2::ZERO, v(speed, 0.0)));
    rig.run(10);
    assert_eq!(balls.map(|ball| rig.me(ball).velocity().x), [0.0, -41.0]);
}

#[test]
fn friction_stops_a_box_after_the_known_distance() {
    let mut rig = Rig::new(&[Body::rect(8.0, 8.0).friction(0.2)]).with_floor();
    let slider = rig.spawn(0, v(0.0, -4.0), v(200.0, 0.0));
    rig.run(100);
    let distance = 200.0 * 200.0 / (2.0 * 0.2 * GRAVITY) - 200.0 * DT / 2.0;
    assert_near(rig.at(slider), v(distance, -4.0), 0.01);
    assert_eq!(rig.me(slider).velocity(), Vec2::ZERO);
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let good = Body::rect(8.0, 8.0);
        let built = good.mass(bad).drag(bad).friction(bad).bounciness(bad).stickiness(bad);
        assert_eq!(built.gravity_scale(bad).mass(0.0), good);
        assert_eq!([Body::rect(bad, 1.0), Body::circle(bad)], [Body::POINT; 2]);

        let scene = || Rig::new(&[good]).with_floor().with_pair(0, 0, Response::Block);
        let [mut abused, mut spared] = [scene(), scene()];
        let bodies = [-4.0, -12.0].map(|y| {
            spared.spawn(0, v(0.0, y), Vec2::ZERO);
            abused.spawn(0, v(0.0, y), Vec2::ZERO)
        });
        let (me, vector) = (abused.me(bodies[0]), v(bad, 1.0));
        me.add_force(vector);
        me.add_impulse(vector);
        me.set_size(vector);
        abused.physics.set_gravity(vector);
        abused.physics.set_settings(Settings {
            friction: bad,
            max_slope: bad,
            ..spared.physics.settings()
        });
        abused.walls.set_edge(Bounds::new(vector, vector));
        abused.walls.add(Wall::polygon([Vec2::ZERO, vector, Vec2::ONE]));
        spared.walls.add(Wall::polygon([]));
        abused.run(5);
        spared.run(5);
        assert_eq!(abused.hash(), spared.hash());
        let space = abused.space();
        assert!(space.ray(Vec2::ZERO, vector, |_| true).is_none() && !space.fits(good, vector));
        assert!(!space.find_path(good, vector, Vec2::ZERO, &mut Vec::new()));
    }
}

#[test]
fn extreme_numbers_stay_finite() {
    let mut rng = Rng::new(1);
    let mut wild = || *rng.pick(&[0.0, 1e-30, 1e-6, 1.0, 30.0, 1e6, 1e12]).unwrap();
    for _ in 0..60 {
        let mut rig = Rig::new(&[Body::POINT]).with_map(map(&["#./", "_.#"]));
        rig = rig.with_pair(0, 0, Response::Block).with_pair(0, 0, Response::Sense);
        rig.physics.set_gravity(v(-wild(), wild()));
        for round in 0..24 {
            let shape =
                if round % 2 == 0 { Body::circle(wild()) } else { Body::rect(wild(), wild()) };
            let body = shape.mass(wild()).friction(wild()).bounciness(wild()).gravity_scale(wild());
            let entity = rig.spawn(0, v(wild(), -wild()), v(-wild(), wild()));
            rig.me(entity).set_body(body.blocked_by_walls(round % 3 == 0));
            rig.me(entity).set_scale(v(wild(), -wild()));
        }
        rig.run(4);
        assert!(
            rig.space().bodies().all(|me| me.position().is_finite() && me.velocity().is_finite())
        );
        assert!(rig.space().contacts().all(|it| it.normal.is_finite() && it.depth.is_finite()));
    }
}

/// Bodies of every kind in a room with slopes.
fn crowd() -> Rig {
    let classes = [
        Body::POINT.drag(1.0),
        Body::POINT,
        Body::circle(3.0).bounciness(0.7),
        Body::rect(6.0, 5.0).friction(0.4),
        Body::rect(30.0, 4.0).kinematic(),
        Body::rect(9.0, 9.0).fixed(),
    ];
    let room = ["..........", "..........", "..........", "\\...--.../", "#\\.._.../#"];
    let mut rig = Rig::new(&classes).with_gravity().with_map(map(&room));
    for (active, passive) in [(2, 2), (2, 3), (3, 3), (3, 4), (2, 5)] {
        rig.physics.declare(Group::Table(active), Group::Table(passive), Response::Block);
    }
    rig.physics.declare(Group::Table(3), Group::Table(5), Response::Sense);
    let mut rng = Rng::new(2);
    for (class, count) in [21, 21, 30, 30, 2, 3].into_iter().enumerate() {
        for _ in 0..count {
            rig.spawn(
                class,
                v(rng.range(9.0..150.0), rng.range(9.0..40.0)),
                rng.direction() * 20.0,
            );
        }
    }
    rig
}

#[test]
fn one_scene_has_one_hash_on_every_path() {
    let [mut vector, mut portable, mut varied] = [crowd(), crowd(), crowd()];
    portable.physics.use_vector = false;
    for table in &varied.tables {
        let body = &table.rest.body;
        _ = (
            body.collider.cells(),
            body.motion.cells(),
            body.applied_acceleration.cells(),
            body.ground.cells(),
        );
    }
    [&mut vector, &mut portable, &mut varied].into_iter().for_each(|rig| rig.run(100));
    assert_eq!([portable.hash(), varied.hash()], [vector.hash(); 2]);
    let motions = vector.space().bodies().map(|me| (me.position(), me.velocity()));
    assert_eq!(motions.collect::<Vec<_>>().state_hash(), 4_456_914_457_627_589_287);
}

#[test]
fn a_copy_goes_on_with_the_same_bits() {
    let (mut original, mut copy) = (crowd(), crowd());
    original.run(41);
    copy.run(2);
    copy.tables.iter_mut().zip(&original.tables).for_each(|(it, table)| it.copy_from(table));
    copy.physics.copy_from(&original.physics);
    copy.walls.copy_from(&original.walls);
    original.run(20);
    copy.run(20);
    assert_eq!(original.hash(), copy.hash());
}

#[test]
fn prediction_is_what_the_next_step_does_and_changes_nothing() {
    let (mut rig, mut unwatched) = (crowd(), crowd());
    for _ in 0..60 {
        rig.step();
        let prediction = rig.physics.predict(
            &rig.tables,
            &rig.slots,
            &rig.walls,
            (DT, Bounds::default()),
            core::iter::empty(),
        );
        let mut foreseen = Vec::new();
        for table in &rig.tables {
            let mut travels = alloc::vec![Vec2::ONE; table.active];
            prediction.travel(table.index(), &mut travels);
            foreseen.extend((0..table.active).map(|row| {
                let me = table.row(row);
                (me.entity(), me.position() + travels[row])
            }));
        }
        drop(prediction);
        rig.step();
        foreseen.into_iter().for_each(|(entity, at)| assert_near(rig.at(entity), at, 1e-4));
    }
    unwatched.run(120);
    assert_eq!(rig.hash(), unwatched.hash());
}

#[test]
fn every_row_of_a_large_table_moves_once_a_step() {
    let mut rig = Rig::new(&[Body::POINT]);
    let all: Vec<_> =
        (0..9003).map(|i| rig.spawn(0, Vec2::ZERO, v(50.0, i as f32 * 50.0))).collect();
    rig.run(2);
    all.iter().zip(0..).for_each(|(it, i)| assert_near(rig.at(*it), v(2.0, i as f32 * 2.0), 0.01));
}
