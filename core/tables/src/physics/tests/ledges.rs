//! Hairlines, joints, steps and corners.

use super::*;
use miniflow_base::Rng;

const BOX: Body = Body::rect(8.0, 12.0);

#[test]
fn a_hairline_in_a_wall_stops_nothing_whichever_way_the_wall_runs() {
    for turn in 0..24 {
        for (step, press) in [(0.05, 0.0), (0.05, 70.0), (0.2, 300.0)] {
            let along = match turn % 6 {
                0 => [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP][turn / 6],
                _ => Vec2::from_angle(turn as f32 * 15f32.to_radians()),
            };
            let (into, mut rig) = (along.perpendicular(), Rig::new(&[BOX]));
            for tile in 0..12 {
                let (x, y) = (tile as f32 * 16.0, if tile % 4 < 2 { step } else { 0.0 });
                let corners = [(x, y), (x + 16.0, y), (x + 16.0, 16.0), (x, 16.0)];
                rig.walls.add(Wall::polygon(corners.map(|(x, y)| along * x + into * y)));
            }
            let depth = step - BOX.collider.hull(Vec2::ONE).reach(into);
            let body = rig.spawn(0, along * 16.0 + into * depth, Vec2::ZERO);
            for _ in 0..50 {
                rig.me(body).set_velocity(along * 130.0 + into * press);
                rig.step();
            }
            let gone = rig.at(body).dot(along) - 16.0;
            // The side of a box rides up a slanting wall's hairline as up a short ramp.
            let loss = if turn % 6 == 0 { 0.01 } else { 8.0 };
            assert!((gone - 130.0).abs() < loss, "turn {turn}, step {step}, press {press}: {gone}");
        }
    }
}

#[test]
fn a_step_that_can_be_seen_stops_a_body_and_so_does_a_bare_corner() {
    let mut rig = Rig::new(&[BOX]).with_floor().with_wall(rect(20.0, -0.5, 40.0, 0.0));
    rig.walls.add(rect(20.0, -100.2, 40.0, -90.0));
    let (walker, flyer) =
        (rig.spawn(0, v(0.0, -6.0), Vec2::ZERO), rig.spawn(0, v(0.0, -106.0), v(99.0, 0.0)));
    rig.me(flyer).set_body(BOX.gravity_scale(0.0));
    (0..30).for_each(|_| rig.walk(walker, 99.0));
    assert_eq!([rig.at(walker).x, rig.at(flyer).x], [16.0; 2]);
}

#[test]
fn a_crate_is_pushed_over_a_hairline() {
    let mut rig = Rig::new(&[BOX]).with_floor().with_pair(0, 0, Response::Block);
    rig.walls.add(rect(30.0, -0.05, 200.0, 0.0));
    let [pusher, pushed] = [0.0, 8.0].map(|x| rig.spawn(0, v(x, -6.0), Vec2::ZERO));
    (0..60).for_each(|_| rig.walk(pusher, 90.0));
    assert!(rig.at(pushed).x > 100.0, "{}", rig.at(pushed));
}

#[test]
fn a_body_that_lands_at_a_joint_keeps_its_speed() {
    let mut rng = Rng::new(3);
    for round in 0..1200 {
        let hero = [BOX, BOX.walker(), Body::circle(6.0)][round % 3];
        let classes = [hero, Body::rect(32.0, 16.0).fixed(), Body::rect(32.0, 16.0).kinematic()];
        let mut rig = Rig::new(&classes).with_gravity();
        rig = rig.with_pair(0, 1, Response::Block).with_pair(2, 0, Response::Block);
        for tile in 0..6 {
            let x = tile as f32 * 32.0 - 64.0;
            match [[1, 1], [1, 2], [1, 0], [0, 1]][round / 3 % 4][tile % 2] {
                0 => _ = rig.walls.add(rect(x, 0.0, x + 32.0, 16.0)),
                class => _ = rig.spawn(class, v(x + 16.0, 8.0), Vec2::ZERO),
            }
        }
        let velocity = v(rng.range(40.0..300.0), rng.range(0.0..600.0));
        let start = v(rng.range(-16.0..0.0), rng.range(-16.0..-6.0));
        let body = rig.spawn(0, start, velocity);
        rig.run(10);
        let wanted = v(start.x + velocity.x * DT * 10.0, -6.0);
        assert!(
            rig.at(body).distance(wanted) < 0.2,
            "round {round}: {}, not {wanted}",
            rig.at(body)
        );
        assert!(rig.me(body).is_on_ground(), "round {round}");
    }
}

#[test]
fn a_walker_takes_stairs_up_to_its_step_height_both_ways() {
    for hero in [BOX, Body::circle(6.0)].map(|it| it.walker().step_height(4.0)) {
        let mut rig = Rig::new(&[hero]).with_floor();
        // The second step is two parts, one on the other, and the last is too high.
        for (left, top, bottom) in
            [(20.0, -4.0, 0.0), (40.0, -6.0, -4.0), (40.0, -8.0, -6.0), (70.0, -13.0, -8.0)]
        {
            rig.walls.add(rect(left, top, 200.0, bottom));
        }
        let walker = rig.spawn(0, v(0.0, -6.0), Vec2::ZERO);
        (0..60).for_each(|_| rig.walk(walker, 100.0));
        assert_near(rig.at(walker), v(if hero.is_circle() { 64.08 } else { 66.0 }, -14.0), 0.1);
        for _ in 0..40 {
            rig.walk(walker, -100.0);
            assert!(hero.is_circle() || rig.me(walker).is_on_ground());
        }
        assert!((rig.at(walker).y + 6.0).abs() < 0.02);
    }
}

#[test]
fn a_step_under_a_low_ceiling_is_not_taken() {
    let mut rig = Rig::new(&[BOX.walker().step_height(4.0)]).with_floor();
    rig.walls.add(rect(20.0, -4.0, 99.0, 0.0));
    rig.walls.add(rect(-99.0, -30.0, 99.0, -14.0));
    let walker = rig.spawn(0, v(0.0, -6.0), Vec2::ZERO);
    (0..30).for_each(|_| rig.walk(walker, 100.0));
    assert_near(rig.at(walker), v(16.0, -6.0), 0.02);
}

#[test]
fn a_body_slides_into_a_doorway_that_it_nearly_fits() {
    for (x, steer, passes) in
        [(2.0, 0.0, true), (9.0, 0.0, true), (0.5, 0.0, false), (2.0, -9.0, false)]
    {
        let mut rig = Rig::new(&[BOX.corner_slide(3.0)]);
        rig.walls.add(rect(-99.0, -16.0, 0.0, 0.0));
        rig.walls.add(rect(10.0, -16.0, 99.0, 0.0));
        let body = rig.spawn(0, v(x, 7.0), Vec2::ZERO);
        for _ in 0..40 {
            let before = rig.at(body);
            rig.me(body).set_velocity(v(steer, -50.0));
            rig.step();
            assert!(rig.at(body).distance(before) < 1.05);
        }
        assert_eq!(rig.at(body).y < -22.0, passes, "from {x}: {}", rig.at(body));
    }
}

#[test]
fn under_gravity_a_jump_slides_past_a_ceiling_and_a_landing_stays_on_its_ledge() {
    let mut rig = Rig::new(&[BOX.walker().corner_slide(3.0)]).with_floor();
    rig.walls.add(rect(-99.0, -32.0, 0.0, -24.0));
    let jumper = rig.spawn(0, v(2.0, -6.0), v(0.0, -300.0));
    let lander = rig.spawn(0, v(3.0, -60.0), Vec2::ZERO);
    rig.run(14);
    assert!(rig.at(jumper).y < -40.0, "{}", rig.at(jumper));
    assert_near(rig.at(lander), v(3.0, -38.0), 0.02);
}

#[test]
fn a_step_of_no_time_keeps_the_ground_the_contact_and_the_place_on_a_lift() {
    let classes = [BOX.walker(), Body::rect(60.0, 8.0).kinematic()];
    let mut rig = Rig::new(&classes).with_gravity().with_pair(0, 1, Response::Block);
    let (rider, lift) =
        (rig.spawn(0, v(0.0, -10.0), Vec2::ZERO), rig.spawn(1, Vec2::ZERO, Vec2::ZERO));
    rig.step();
    rig.me(lift).set_velocity(v(100.0, -30.0));
    for _ in 0..4 {
        rig.run(3);
        for _ in 0..3 {
            rig.physics.step(&rig.tables, &rig.slots, &rig.walls, 0.0);
            assert_eq!(rig.me(rider).ground_entity(), Some(lift));
            assert!(matches!(rig.contacts(), [Contact { phase: crate::physics::Phase::Stay, .. }]));
        }
        assert_near(rig.at(rider) - rig.at(lift), v(0.0, -10.0), 0.02);
    }
}

#[test]
fn air_time_counts_from_the_last_step_on_the_ground() {
    let mut rig = Rig::new(&[BOX.walker()]).with_gravity().with_wall(rect(-99.0, 0.0, 0.0, 9.0));
    let walker = rig.spawn(0, v(0.0, -6.0), Vec2::ZERO);
    assert_eq!(rig.me(walker).air_time(), f32::INFINITY);
    rig.step();
    while rig.me(walker).is_on_ground() {
        assert_eq!(rig.me(walker).air_time(), 0.0);
        rig.walk(walker, 50.0);
    }
    rig.run(4);
    assert!((rig.me(walker).air_time() - 5.0 * DT).abs() < 1e-6);
}
