use super::*;
use miniflow_base::{Rng, math::max};

const SHAPES: [Body; 2] = [Body::rect(8.0, 8.0), Body::circle(4.0)];

#[test]
fn an_elastic_hit_between_unequal_masses_has_the_known_outcome() {
    for (light, heavy) in SHAPES.into_iter().flat_map(|a| SHAPES.map(|b| (a, b))) {
        let classes = [light.bounciness(1.0), heavy.mass(3.0)];
        let mut rig = Rig::new(&classes).with_pair(0, 1, Response::Block);
        let a = rig.spawn(0, v(-21.3, 0.0), v(100.0, 0.0));
        let b = rig.spawn(1, Vec2::ZERO, v(-20.0, 0.0));
        rig.run(20);
        assert_near(rig.me(a).velocity(), v(-80.0, 0.0), 1e-3);
        assert_near(rig.me(b).velocity(), v(40.0, 0.0), 1e-3);
    }
}

fn momentum_and_energy(rig: &Rig) -> (Vec2, f32) {
    let momenta = || rig.space().bodies().map(|me| (me.velocity() * me.mass(), me.velocity()));
    (momenta().map(|it| it.0).sum(), momenta().map(|it| it.0.dot(it.1) / 2.0).sum())
}

#[test]
fn glancing_elastic_hits_keep_momentum_and_energy() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let classes = [(); 2].map(|()| rng.pick(&SHAPES).unwrap().mass(rng.range(0.1..9.0)));
        let classes = classes.map(|body| body.bounciness(1.0).stickiness(0.0));
        let mut rig = Rig::new(&classes).with_pair(0, 1, Response::Block);
        let (way, speed) = (rng.direction(), rng.range(100.0..5000.0));
        rig.spawn(0, way * -20.0 + way.perpendicular() * rng.range(-7.0..7.0), way * speed);
        let target = rig.spawn(1, Vec2::ZERO, Vec2::ZERO);
        let before = momentum_and_energy(&rig);
        rig.run(20);
        let after = momentum_and_energy(&rig);
        assert_ne!(rig.me(target).velocity(), Vec2::ZERO);
        assert_near(after.0, before.0, before.0.length() * 1e-5);
        assert!((after.1 / before.1 - 1.0).abs() < 1e-4, "{before:?} {after:?}");
    }
}

#[test]
fn a_gas_keeps_its_energy() {
    let ball = Body::circle(4.0).bounciness(1.0).stickiness(0.0);
    let (mut rig, mut rng) = (Rig::new(&[ball]).with_pair(0, 0, Response::Block), Rng::new(2));
    rig.walls.set_edge(Bounds::new(Vec2::ZERO, Vec2::splat(200.0)));
    for i in 0..100 {
        rig.spawn(
            0,
            v((i % 10) as f32, (i / 10) as f32) * 20.0 + v(10.0, 10.0),
            rng.direction() * 100.0,
        );
    }
    let before = momentum_and_energy(&rig).1;
    rig.run(1000);
    let kept = momentum_and_energy(&rig).1 / before;
    assert!((kept - 1.0).abs() < 0.01, "{kept}");
}

#[test]
fn a_stack_of_ten_boxes_is_at_rest_after_a_minute() {
    for (spacing, top_mass) in [(16.0, 1.0), (23.0, 1.0), (16.0, 10.0)] {
        let mut rig = Rig::new(&[Body::rect(16.0, 16.0).friction(0.5)]).with_floor();
        rig = rig.with_pair(0, 0, Response::Block);
        let start = |i: u8| v(f32::from(i % 3), -8.0 - f32::from(i) * spacing);
        let boxes: Vec<_> = (0..10).map(|i| rig.spawn(0, start(i), Vec2::ZERO)).collect();
        let top = rig.me(boxes[9]);
        top.set_body(top.body().mass(top_mass));
        for step in 0..3000 {
            rig.step();
            let sunk = rig.at(boxes[9]).y + 152.0;
            assert!(
                sunk < 2.0 && (step < 150 || sunk.abs() < 0.2),
                "{spacing} {top_mass} {step}: {sunk}"
            );
        }
        for (i, me) in (0..10).zip(boxes.iter().map(|it| rig.me(*it))) {
            assert_near(me.position(), v(start(i).x, -8.0 - f32::from(i) * 16.0), 0.15);
            assert_near(me.velocity(), Vec2::ZERO, 0.01);
            assert_eq!(me.ground_entity(), i.checked_sub(1).map(|below| boxes[usize::from(below)]));
        }
    }
}

#[test]
fn a_deep_pile_settles_without_sinking_into_itself() {
    for shape in SHAPES {
        let mut rig =
            Rig::new(&[shape.friction(0.5)]).with_gravity().with_pair(0, 0, Response::Block);
        rig.walls.set_edge(Bounds::new(v(0.0, -1000.0), v(44.0, 0.0)));
        let mut rng = Rng::new(3);
        for i in 0..160 {
            let x = (i % 4) as f32 * 10.5 + 6.0 + rng.range(-1.0..1.0);
            rig.spawn(0, v(x, -10.0 - (i / 4) as f32 * 10.0), Vec2::ZERO);
        }
        rig.run(300);
        let fastest = rig.space().bodies().map(|me| me.velocity().length()).fold(0.0, max);
        let deepest = rig.contacts().iter().map(|contact| contact.depth).fold(0.0, max);
        assert!(fastest < 1.0 && deepest < 0.25, "{shape:?}: {fastest} {deepest}");
    }
}

#[test]
fn a_box_pushed_against_a_wall_stops_the_pusher() {
    let mut rig = Rig::new(&[Body::rect(8.0, 8.0)]).with_wall(rect(50.0, -99.0, 51.0, 99.0));
    rig = rig.with_pair(0, 0, Response::Block);
    let [pusher, pushed] = [0.0, 20.0].map(|x| rig.spawn(0, v(x, 0.0), Vec2::ZERO));
    (0..100).for_each(|_| rig.walk(pusher, 200.0));
    assert_near(rig.at(pushed), v(46.0, 0.0), 0.011);
    assert_near(rig.at(pusher), v(38.0, 0.0), 0.05);
    assert_eq!(rig.me(pushed).wall_normal(), Some(Vec2::LEFT));
}

#[test]
fn a_kinematic_body_cannot_crush_another_through_a_wall() {
    let classes = [Body::rect(8.0, 8.0), Body::rect(40.0, 400.0).kinematic()];
    let mut rig = Rig::new(&classes).with_wall(Wall::polyline([v(50.0, -999.0), v(50.0, 999.0)]));
    rig = rig.with_pair(0, 1, Response::Block);
    let victim = rig.spawn(0, v(30.0, 0.0), Vec2::ZERO);
    let press = rig.spawn(1, Vec2::ZERO, v(100.0, 0.0));
    for _ in 0..50 {
        rig.step();
        assert!(rig.at(victim).x <= 46.011);
    }
    assert_near(rig.at(press), v(100.0, 0.0), 1e-3);
    assert!(rig.me(victim).velocity().length() <= 100.0, "{}", rig.me(victim).velocity());
}

#[test]
fn bodies_put_on_each_other_part_without_gaining_speed() {
    for shape in SHAPES {
        let mut rig = Rig::new(&[shape]).with_pair(0, 0, Response::Block);
        let [a, b] = [(); 2].map(|()| rig.spawn(0, Vec2::ZERO, Vec2::ZERO));
        rig.run(10);
        assert!((rig.at(a).distance(rig.at(b)) - 8.0).abs() < 0.05);
        assert_eq!(rig.me(a).velocity(), Vec2::ZERO);
    }
}

#[test]
fn a_box_does_not_snag_on_a_row_of_fixed_boxes() {
    for speed in [3.0, 61.0, 700.0] {
        let classes = [Body::rect(8.0, 8.0), Body::rect(16.0, 16.0).fixed()];
        let mut rig = Rig::new(&classes).with_gravity().with_pair(0, 1, Response::Block);
        (0..200u8).for_each(|i| _ = rig.spawn(1, v(f32::from(i) * 16.0, 8.0), Vec2::ZERO));
        let slider = rig.spawn(0, v(0.0, -4.0), v(speed, 0.0));
        rig.run(200);
        assert_near(rig.at(slider), v(speed * 4.0, -4.0), 0.05);
    }
}

#[test]
fn no_shot_passes_through_a_thin_fixed_body() {
    let classes = [Body::circle(1.0), Body::rect(2.0, 2.0), Body::rect(1.0, 1e6).fixed()];
    let mut rig =
        Rig::new(&classes).with_pair(0, 2, Response::Block).with_pair(1, 2, Response::Block);
    rig.spawn(2, Vec2::ZERO, Vec2::ZERO);
    let mut rng = Rng::new(4);
    for shot in 0..1000 {
        let velocity = Vec2::from_angle(rng.range(-1.3..1.3)) * rng.range(500.0..1e5);
        rig.spawn(shot % 2, v(rng.range(-50.0..-2.0), 0.0), velocity);
    }
    rig.run(3);
    assert!(rig.space().bodies().all(|me| me.size().y > 2.0 || me.position().x < -1.48));
}
